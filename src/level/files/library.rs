//! The assets folder: where it is, and which levels and packs it holds.

use std::{
    collections::BTreeMap,
    env,
    path::{self, Path, PathBuf},
};

use super::{
    file::File,
    names::{
        CAMPAIGN_FOLDER, LEVELS_FOLDER, NIGHTS_FILE, NIGHTS_FOLDER, UNITS_FILE,
        is_same_ignoring_case, path_ignoring_case, stem, visible_entries,
    },
    pack::Pack,
    shared::SharedFiles,
};
use crate::level::{
    shipped,
    text::{Error, suggestion},
};

/// The assets folder, backed by the files that ship inside the binary.
#[derive(Clone, Debug)]
pub struct Library {
    /// The assets folder, which need not exist.
    pub assets: PathBuf,
    /// The folder that holds progress and settings.
    pub data: PathBuf,
}

/// A level that is about to be written.
#[derive(Default)]
pub struct NewLevel<'a> {
    /// The name of the level's file, without `.ron`.
    pub stem: &'a str,
    /// Whether the level is a night, which affects the folder that it goes in.
    pub is_night: bool,
    /// The pack to put the level in, if any.
    pub pack: Option<&'a Pack>,
    /// The file that the level is being moved from. The level may reuse that name.
    pub moved_from: Option<&'a Path>,
}

/// The error for a name that is already in use. It holds the level that has the name.
pub struct NameTaken(pub File);

impl Library {
    /// Finds the assets and data folders, except those that are given.
    ///
    /// The data folder is `SIGHTLINE_DATA_DIR`, or else the system's usual one. The assets folder
    /// is the first that exists of the Cargo package's, the working folder's and the one next to
    /// the program, or else `assets` in the data folder.
    pub fn locate(assets: Option<PathBuf>, data: Option<PathBuf>) -> Result<Self, Error> {
        if let Some(file) = assets.as_ref().filter(|path| path.exists() && !path.is_dir()) {
            return Err(Error::new(format!(
                "--assets needs a folder, and {} is a file",
                file.display()
            )));
        }
        let data = data
            .or_else(|| {
                env::var_os("SIGHTLINE_DATA_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from)
            })
            .or_else(|| {
                Some(directories::ProjectDirs::from("", "", "Sightline")?.data_dir().to_owned())
            })
            .unwrap_or_else(|| "sightline-data".into());
        // Cargo sets these for whichever package it runs, which may be one that uses this library.
        let is_ours = env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
        let package = env::var_os("CARGO_MANIFEST_DIR")
            .filter(|_| is_ours)
            .map(|dir| Path::new(&dir).join("assets"));
        let in_working_folder =
            Path::new("assets").join(LEVELS_FOLDER).is_dir().then(|| "assets".into());
        let beside_program = env::current_exe().ok().map(|binary| binary.with_file_name("assets"));
        let found = [package, in_working_folder, beside_program]
            .into_iter()
            .flatten()
            .find(|dir| dir.is_dir());
        Ok(Self { assets: assets.or(found).unwrap_or_else(|| data.join("assets")), data })
    }

    /// Returns the file at a path that is relative to the assets folder, or absolute.
    pub fn file(&self, relative: impl AsRef<Path>) -> File {
        File { path: self.assets.join(&relative), shipped: shipped::bytes_of(relative.as_ref()) }
    }

    /// Returns the game's units.ron.
    pub fn units(&self) -> File {
        self.top_level_file(UNITS_FILE)
    }

    /// Returns the game's nights.ron.
    pub fn night_tables(&self) -> File {
        self.top_level_file(NIGHTS_FILE)
    }

    /// Returns a file at the top of the assets folder, in whatever letter case it has on disk.
    fn top_level_file(&self, name: &str) -> File {
        File { path: path_ignoring_case(&self.assets, name), ..self.file(name) }
    }

    /// Reads the shared files that apply to the level at `path`.
    pub fn shared_files_for(&self, path: &Path) -> SharedFiles {
        self.shared_files_in(Pack::containing(path).as_ref())
    }

    /// Reads the shared files that apply to a level in `pack`, or in no pack.
    pub fn shared_files_in(&self, pack: Option<&Pack>) -> SharedFiles {
        SharedFiles {
            units: self.units().read(),
            pack_units: pack.and_then(Pack::units).map(|file| file.read()),
            nights: self.night_tables().read(),
            pack_nights: pack.and_then(Pack::night_tables).map(|file| file.read()),
        }
    }

    /// Lists the levels directly in `folder`, on disk or shipped, sorted by name.
    pub fn levels_in(&self, folder: &str) -> Vec<File> {
        let shipped = shipped::paths_in(Path::new(folder)).map(Path::to_owned);
        let on_disk = File::all_in(&self.assets.join(folder)).into_iter().map(|file| file.path);
        // Files on disk come last, so that they replace shipped ones even when spelled `.RON`.
        let by_stem: BTreeMap<_, _> = shipped
            .chain(on_disk)
            .filter_map(|path| {
                Some((stem(&path), self.file(Path::new(folder).join(path.file_name()?))))
            })
            .collect();
        by_stem.into_values().collect()
    }

    /// Lists the levels that are in no pack.
    pub fn loose_levels(&self) -> Vec<File> {
        [LEVELS_FOLDER, CAMPAIGN_FOLDER, NIGHTS_FOLDER]
            .into_iter()
            .flat_map(|folder| self.levels_in(folder))
            .collect()
    }

    /// Lists every level: the loose ones, then those of each pack.
    pub fn levels(&self) -> Vec<File> {
        let packs = self.packs();
        self.loose_levels().into_iter().chain(packs.iter().flat_map(Pack::levels)).collect()
    }

    /// Returns the pack called `name`, which need not exist. Letter case is ignored, as it would be
    /// if the pack were shared with someone on Windows or macOS.
    pub fn pack(&self, name: &str) -> Pack {
        let as_typed = Pack { folder: self.assets.join(LEVELS_FOLDER).join(name) };
        if as_typed.folder.is_dir() {
            return as_typed;
        }
        let matches_name = |pack: &Pack| is_same_ignoring_case(&pack.name(), name);
        self.packs().into_iter().find(matches_name).unwrap_or(as_typed)
    }

    /// Lists the packs, sorted by name. A pack may have no levels.
    pub fn packs(&self) -> Vec<Pack> {
        let folders = visible_entries(&self.assets.join(LEVELS_FOLDER))
            .into_iter()
            .filter(|path| path.is_dir());
        let mut packs =
            Vec::from_iter(folders.filter_map(|folder| Pack::containing(&folder.join(UNITS_FILE))));
        packs.sort_by_cached_key(|pack| (pack.name().to_lowercase(), pack.name()));
        packs
    }

    /// Lists in order the series that `level` belongs to: the campaign or its pack. Empty for any
    /// other level.
    pub fn series_of(&self, level: &File) -> Vec<File> {
        let absolute = |path: &Path| path::absolute(path).unwrap_or_default();
        match Pack::containing(&level.path) {
            Some(pack) => pack.levels(),
            None if absolute(&level.path)
                .starts_with(absolute(&self.assets.join(CAMPAIGN_FOLDER))) =>
            {
                self.levels_in(CAMPAIGN_FOLDER)
            }
            None => Vec::new(),
        }
    }

    /// Returns the path at which to save a new level. Its name must be unused in its pack or, if it
    /// has no pack, among all loose levels, because a file with a shipped level's name would hide
    /// that level.
    pub fn path_for_new_level(&self, level: NewLevel) -> Result<PathBuf, NameTaken> {
        let (folder, others) = match level.pack {
            Some(pack) => (pack.folder.clone(), pack.levels()),
            None if level.is_night => (self.assets.join(NIGHTS_FOLDER), self.loose_levels()),
            None => (self.assets.join(LEVELS_FOLDER), self.loose_levels()),
        };
        let has_same_name = |other: &File| {
            is_same_ignoring_case(&other.stem(), level.stem)
                && Some(&*other.path) != level.moved_from
        };
        match others.into_iter().find(has_same_name) {
            Some(other) => Err(NameTaken(other)),
            None => Ok(folder.join(format!("{}.ron", level.stem))),
        }
    }

    /// Finds a level by its path, or by its file name with or without `.ron`. The name may follow a
    /// pack's name and a slash.
    pub fn find(&self, level: &Path) -> Result<File, Error> {
        if level.is_file() {
            return Ok(File::on_disk(level));
        }
        let levels = self.levels();
        let is_bare_name = level.components().count() == 1;
        let matches_name = |file: &&File| {
            let path = file.path.as_path();
            [path, &path.with_extension("")].iter().any(|path| path.ends_with(level))
                && (is_bare_name
                    || level.components().count() == 2 && Pack::containing(path).is_some())
        };
        let named = Vec::from_iter(levels.iter().filter(matches_name));
        match named.first() {
            Some(first) if named.len() > 1 && Pack::containing(&first.path).is_some() => {
                let names = Vec::from_iter(named.iter().map(|file| file.short_name()));
                let name = level.to_string_lossy();
                Err(Error::new(format!("several packs have a level named \"{name}\""))
                    .with_help(&format!("say which: {}", names.join(", "))))
            }
            Some(&file) => Ok(file.clone()),
            None if !is_bare_name || level.exists() => Ok(File::on_disk(level)),
            None => {
                let (name, stems) =
                    (level.to_string_lossy(), levels.iter().map(File::stem).collect::<Vec<_>>());
                let mut misplaced = self.misplaced_files().into_iter();
                let help = match misplaced.find(|file| file.is_meant_by(&name)) {
                    Some(file) => file.to_string(),
                    None => suggestion(&name, stems.iter().map(String::as_str), '"'),
                };
                Err(Error::new(format!("there is no level or file named \"{name}\""))
                    .with_help(&help))
            }
        }
    }
}
