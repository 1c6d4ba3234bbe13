//! Writes and renames files in ways that cannot lose data.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

/// The names of temporary files and folders begin with this.
const TEMPORARY_PREFIX: &str = ".sightline-";
/// No write takes this long, so an older temporary file was left by a program that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);
/// How often a rename is retried while the file is in use. With [`RETRY_WAIT`], it keeps the pause
/// to about a third of a second.
const RENAME_RETRIES: u32 = 10;
/// The pause between attempts to rename a file that is in use.
const RETRY_WAIT: Duration = Duration::from_millis(30);
/// Windows's `ERROR_SHARING_VIOLATION`, which has no [`io::ErrorKind`].
const FILE_IN_USE_ERROR_CODE: i32 = 32;

/// Replaces the file in one step, so that a crash leaves either the old contents or the new.
/// Creates the folder if needed. If `path` is a symbolic link, its target is replaced.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&path).is_ok_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let mut temporary = temporary_file_beside(&path)?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    rename(&temporary.into_temp_path(), &path)
}

/// Renames a file or folder, retrying briefly while it is in use. Windows refuses to move or
/// replace a file while anything is reading it, such as the game's own file watcher or a virus
/// scanner.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_in_use(|| fs::rename(from, to))
}

/// Calls `attempt`, and again after a pause if the file seems to be in use, up to
/// [`RENAME_RETRIES`] more times.
fn retry_while_in_use(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let is_in_use = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(FILE_IN_USE_ERROR_CODE)
    };
    for _ in 0..RENAME_RETRIES {
        match attempt() {
            Err(error) if is_in_use(&error) => thread::sleep(RETRY_WAIT),
            outcome => return outcome,
        }
    }
    attempt()
}

/// Writes a file that must not exist yet, making its folder if need be. A failure leaves no file.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut temporary = temporary_file_beside(path)?;
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist_noclobber(path).map(drop).map_err(|error| error.error)
}

/// Saves `bytes` beside the file at `path` as `NAME.old`, which the game never reads.
/// Returns the path of the backup.
pub fn write_backup(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let backup = try_numbered_names("old", |extension| {
        Some(path.with_added_extension(extension)).filter(|path| !path.exists())
    });
    write_new(&backup, bytes).map(|()| backup)
}

/// Creates a temporary file in the folder of `path`. It is deleted when dropped.
fn temporary_file_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    // `tempfile` would make the file private, so it is opened by hand to get the usual permissions.
    let open = |path: &Path| fs::File::create_new(path);
    tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(prepare_folder_of(path)?, open)
}

/// Creates a temporary folder in the folder of `path`. It is deleted when dropped.
pub fn temporary_folder_beside(path: &Path) -> io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix(TEMPORARY_PREFIX).tempdir_in(prepare_folder_of(path)?)
}

/// Makes the folder that `path` is in, and deletes any abandoned temporary files there.
fn prepare_folder_of(path: &Path) -> io::Result<&Path> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)
            && age() > Some(ABANDONED_AFTER)
        {
            fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path())).ok();
        }
    }
    Ok(folder)
}

/// Returns the first path in `folder` that is free, of `name.ron`, `name-2.ron`, `name-3.ron` ...
pub fn unused_path(folder: &Path, name: &str) -> PathBuf {
    try_numbered_names(name, |name| {
        Some(folder.join(format!("{name}.ron"))).filter(|path| !path.exists())
    })
}

/// Calls `attempt` with `name`, `name-2`, `name-3` ... and returns its first result that is `Some`.
pub fn try_numbered_names<T>(name: &str, mut attempt: impl FnMut(&str) -> Option<T>) -> T {
    let (mut numbered, mut number) = (name.to_owned(), 1_u64);
    loop {
        if let Some(found) = attempt(&numbered) {
            return found;
        }
        number += 1;
        numbered = format!("{name}-{number}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_file_that_cannot_be_written_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.ron");
        write_new(&path, b"first").unwrap();
        assert_eq!(write_new(&path, b"second").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_write_deletes_abandoned_temporary_files_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("save.ron");
        let [abandoned, in_use] =
            [(); 2].map(|()| temporary_file_beside(&path).unwrap().keep().unwrap().1);
        let other = folder.path().join(".notes");
        for old in [&abandoned, &other] {
            fs::File::create(old).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        write_atomically(&path, b"new").unwrap();
        assert_eq!([abandoned, in_use, other].map(|path| path.exists()), [false, true, true]);
    }

    #[test]
    fn a_file_that_is_in_use_is_tried_again_and_any_other_failure_is_not() {
        let outcome = |errors: Vec<io::Error>| {
            let mut errors = errors.into_iter();
            retry_while_in_use(|| errors.next().map_or(Ok(()), Err)).map_err(|error| error.kind())
        };
        let denied = || io::Error::from(io::ErrorKind::PermissionDenied);
        assert_eq!(
            outcome(vec![denied(), io::Error::from_raw_os_error(FILE_IN_USE_ERROR_CODE)]),
            Ok(())
        );
        assert_eq!(outcome(vec![io::ErrorKind::NotFound.into()]), Err(io::ErrorKind::NotFound));
        assert_eq!(outcome((0..99).map(|_| denied()).collect()), Err(denied().kind()));
    }
}
