//! Where levels, units and solutions are found: on disk if there, else inside the binary.

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
};

use super::{
    Error, Level, check, format,
    pack::Pack,
    shipped,
    text::{Source, plain, suggestion},
};

pub const UNITS: &str = "units.ron";
pub const NIGHT_TABLES: &str = "nights.ron";
pub const LEVELS: &str = "levels";
pub const CAMPAIGN: &str = "levels/campaign";
pub const NIGHTS: &str = "levels/nights";

/// The files that levels lie over, as they were at one moment.
#[derive(Clone, PartialEq)]
pub struct SharedFiles {
    pub units: Result<Source, Error>,
    /// Of a level in a pack that has a units.ron.
    pub pack_units: Option<Result<Source, Error>>,
    /// Only a night is stopped by a mistake in it.
    pub nights: Result<Source, Error>,
}

impl SharedFiles {
    /// Those inside the binary.
    pub fn built_in() -> Self {
        let [units, nights] = [UNITS, NIGHT_TABLES].map(|name| {
            let path = Path::new(name);
            Source::decode(path, shipped::bytes_of(path).unwrap_or_default())
        });
        Self { units, pack_units: None, nights }
    }
}

/// The assets folder, backed by the files that ship inside the binary.
#[derive(Clone, Debug)]
pub struct Library {
    /// It need not exist.
    pub assets: PathBuf,
    /// Where progress and settings live.
    pub data: PathBuf,
}

/// A file that is read from disk while it is there, and otherwise from its shipped copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub path: PathBuf,
    shipped: Option<&'static [u8]>,
}

impl File {
    pub fn on_disk(path: &Path) -> Self {
        Self { path: path.to_owned(), shipped: None }
    }

    /// The RON files directly in `folder`, in no order.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let files = paths.filter(|path| !path.is_dir() && is_level_name(path));
        files.map(|path| Self::on_disk(&PathBuf::from_iter(path.components()))).collect()
    }

    pub fn is_built_in(&self) -> bool {
        self.shipped.is_some() && !self.path.exists()
    }

    /// The file's name without `.ron`.
    pub fn stem(&self) -> String {
        stem(&self.path)
    }

    /// What a command calls it: its stem, after its pack's name and a slash if it is in one.
    pub fn short_name(&self) -> String {
        let pack = Pack::around(&self.path).map(|pack| pack.name() + "/");
        pack.unwrap_or_default() + &self.stem()
    }

    /// As a level that has been parsed, and not checked.
    pub fn written_level(&self) -> Option<format::Level> {
        self.read().and_then(|text| text.parse(|level: &format::Level| level.format)).ok()
    }

    /// The name that players see, without loading the level.
    pub fn level_name(&self) -> String {
        plain(&self.written_level().and_then(|level| level.name).unwrap_or_else(|| self.stem()))
    }

    /// Of `levels`, the one that this plan's [`plan_heading`] names, or else that its own name begins with.
    pub fn level_of_plan<'a>(&self, levels: &'a [Self]) -> Option<&'a Self> {
        let (text, name) = (
            self.read().map(|source| source.text).unwrap_or_default(),
            format!("{}-", self.stem()),
        );
        let named = levels.iter().find(|level| text.starts_with(&plan_heading(level)));
        let alike = levels.iter().filter(|level| name.starts_with(&format!("{}-", level.stem())));
        named.or_else(|| alike.max_by_key(|level| level.stem().len()))
    }

    /// Checks it as a units.ron.
    pub fn check_units(&self) -> Result<(), Error> {
        check::units(&self.read()?).map(drop)
    }

    /// The copy inside the binary, whatever is on disk.
    pub fn built_in_copy(&self) -> Option<Source> {
        Source::decode(&self.path, self.shipped?).ok()
    }

    pub fn read(&self) -> Result<Source, Error> {
        match self.shipped.filter(|_| self.is_built_in()) {
            Some(bytes) => Source::decode(&self.path, bytes),
            None => Source::read(&self.path),
        }
    }
}

/// The first line of a plan that the game saves.
pub fn plan_heading(level: &File) -> String {
    format!("// Replay with: sightline play {} --plan THIS_FILE", plain(&level.short_name()))
}

impl Library {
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
        let here = Path::new("assets").join(LEVELS).is_dir().then(|| "assets".into());
        let beside = env::current_exe().ok().map(|binary| binary.with_file_name("assets"));
        let found = [package, here, beside].into_iter().flatten().find(|dir| dir.is_dir());
        Ok(Self { assets: assets.or(found).unwrap_or_else(|| data.join("assets")), data })
    }

    /// A path inside the assets folder, or an absolute one.
    pub fn file(&self, relative: impl AsRef<Path>) -> File {
        File { path: self.assets.join(&relative), shipped: shipped::bytes_of(relative.as_ref()) }
    }

    pub fn units(&self) -> File {
        self.file(UNITS)
    }

    pub fn night_tables(&self) -> File {
        self.file(NIGHT_TABLES)
    }

    /// Those that the level at `path` lies over.
    pub fn shared(&self, path: &Path) -> SharedFiles {
        self.shared_in(Pack::around(path).as_ref())
    }

    pub fn shared_in(&self, pack: Option<&Pack>) -> SharedFiles {
        SharedFiles {
            units: self.units().read(),
            pack_units: pack.and_then(Pack::units).map(|file| file.read()),
            nights: self.night_tables().read(),
        }
    }

    /// Every file that the level at `path` is made from.
    pub fn inputs_of(&self, path: &Path) -> Vec<PathBuf> {
        let pack_units = Pack::around(path).and_then(|pack| pack.units());
        let shared = [self.units(), self.night_tables()].into_iter().chain(pack_units);
        shared.map(|file| file.path).chain([path.to_owned()]).collect()
    }

    /// The levels directly in `folder`, on disk or shipped, in the order of their names.
    pub fn levels_in(&self, folder: &str) -> Vec<File> {
        let shipped = shipped::paths_in(Path::new(folder)).map(Path::to_owned);
        let on_disk = File::all_in(&self.assets.join(folder)).into_iter().map(|file| file.path);
        // On disk comes last, so it wins even when it is spelled `.RON`.
        let by_stem: BTreeMap<_, _> = shipped
            .chain(on_disk)
            .filter_map(|path| {
                Some((stem(&path), self.file(Path::new(folder).join(path.file_name()?))))
            })
            .collect();
        by_stem.into_values().collect()
    }

    /// Those in no pack.
    pub fn loose_levels(&self) -> Vec<File> {
        [LEVELS, CAMPAIGN, NIGHTS].into_iter().flat_map(|folder| self.levels_in(folder)).collect()
    }

    pub fn levels(&self) -> Vec<File> {
        let packs = self.packs();
        self.loose_levels().into_iter().chain(packs.iter().flat_map(Pack::levels)).collect()
    }

    pub fn plans_folder(&self) -> PathBuf {
        self.data.join("plans")
    }

    pub fn saved_plans(&self) -> Vec<File> {
        File::all_in(&self.plans_folder())
    }

    /// The plans that come with a campaign level.
    pub fn solutions(&self, level: &File) -> impl Iterator<Item = File> + use<> {
        let plans =
            ["", "-2"].map(|suffix| self.file(format!("solutions/{}{suffix}.ron", level.stem())));
        plans.into_iter().filter(|plan| plan.shipped.is_some() || plan.path.is_file())
    }

    /// Whether a file of this name comes with the game.
    pub fn is_shipped(file: &File) -> bool {
        file.shipped.is_some()
    }

    /// `level` is a path, or a level's file name with or without `.ron`, perhaps after its pack's.
    pub fn find(&self, level: &Path) -> Result<File, Error> {
        let levels = self.levels();
        if level.is_file() {
            return Ok(File::on_disk(level));
        }
        let is_bare = level.components().count() == 1;
        let is_named = |file: &&File| {
            let path = file.path.as_path();
            [path, &path.with_extension("")].iter().any(|path| path.ends_with(level))
                && (is_bare || level.components().count() == 2 && Pack::around(path).is_some())
        };
        let named = Vec::from_iter(levels.iter().filter(is_named));
        match named.first() {
            Some(first) if named.len() > 1 && Pack::around(&first.path).is_some() => {
                let names = Vec::from_iter(named.iter().map(|file| file.short_name()));
                let name = level.to_string_lossy();
                Err(Error::new(format!("several packs have a level named \"{name}\""))
                    .with_help(&format!("say which: {}", names.join(", "))))
            }
            Some(&file) => Ok(file.clone()),
            None if !is_bare || level.exists() => Ok(File::on_disk(level)),
            None => {
                let (name, stems) =
                    (level.to_string_lossy(), levels.iter().map(File::stem).collect::<Vec<_>>());
                let help = suggestion(&name, stems.iter().map(String::as_str), '"');
                Err(Error::new(format!("there is no level or file named \"{name}\""))
                    .with_help(&help))
            }
        }
    }

    /// A plan's file. A path that is not there but begins `assets` may name one that is built in.
    pub fn find_plan(&self, path: &Path) -> File {
        let shipped = path.strip_prefix("assets").ok().map(|inside| self.file(inside));
        shipped
            .filter(|file| Self::is_shipped(file) && !path.exists())
            .unwrap_or_else(|| File::on_disk(path))
    }

    pub fn open(&self, file: &File) -> Result<Level, Error> {
        Level::build(file.read()?, &self.shared(&file.path))
    }

    pub fn load(&self, level: &Path) -> Result<Level, Error> {
        self.open(&self.find(level)?)
    }
}

impl Level {
    /// Whether it differs from its built-in `copy` in more than comments and layout, or is a night
    /// whose tables do.
    pub(crate) fn differs_from(&self, copy: Option<&Source>) -> bool {
        let meaning =
            |text: &Source| format!("{:?}", text.parse(|level: &format::Level| level.format).ok());
        copy.is_some_and(|copy| {
            copy.text != self.source.text && meaning(copy) != meaning(&self.source)
        }) || self.night.as_ref().is_some_and(|rules| rules.is_retuned)
    }
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn is_level_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        && !is_hidden(path)
}

/// Editors leave `.x.ron.swp`, `x.ron~`, `#x.ron#`, `.#x.ron` and `~$x.ron`, and macOS `._x.ron`.
pub(super) fn is_hidden(path: &Path) -> bool {
    stem(path).starts_with(['.', '#', '~'])
}
