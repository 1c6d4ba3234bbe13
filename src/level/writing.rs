//! Writing files so that nothing is lost.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

/// Replaces the file in one step, so that a crash leaves the old contents or the new. Makes its
/// folder if need be, and keeps a link a link.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&path).is_ok_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let mut draft = draft_beside(&path)?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}

/// Writes a file that must not exist yet, making its folder if need be. A failure leaves no file.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = draft_beside(path)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path).map(drop).map_err(|error| error.error)
}

/// It is deleted when dropped.
fn draft_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened the ordinary way, so that it gets ordinary permissions.
    tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))
}

/// `name.ron` in `folder`, or else the first of `name-2.ron`, `name-3.ron` ... that is not taken.
pub fn unused_path(folder: &Path, name: &str) -> PathBuf {
    try_names(name, |name| Some(folder.join(format!("{name}.ron"))).filter(|path| !path.exists()))
}

/// Tries `name`, `name-2`, `name-3` ... until `attempt` gives something.
pub fn try_names<T>(name: &str, mut attempt: impl FnMut(&str) -> Option<T>) -> T {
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
}
