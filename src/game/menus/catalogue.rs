//! The catalogue of available levels. Files are listed immediately. Levels whose cards are in view
//! are then loaded and given thumbnails on other threads, and reloaded when their files change.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{prelude::*, render::renderer::RenderDevice, window::RequestRedraw};

use crate::{
    game::{
        core::{FieldInUse, Files, FrameSystems},
        paint::{Picture, Studio},
        platform::FileSnapshot,
        save::level_key,
        view::level_picture::{Framing, build_level_picture},
    },
    job::{Job, Jobs},
    level::{
        Biome,
        files::{CAMPAIGN_FOLDER, File, LEVELS_FOLDER, Library, MisplacedFile, NIGHTS_FOLDER},
        night::NightRules,
        pack::Pack,
        text::sanitise,
    },
    sim::orders::BattleProgress,
};

/// Size of a level's thumbnail, in texels.
pub const THUMBNAIL_SIZE: Vec2 = vec2(468.0, 270.0);
/// Time between scans of the level folders.
const SCAN_INTERVAL: Duration = Duration::from_millis(500);
/// Maximum number of levels that load at once, not counting those that have taken longer than
/// `SLOW_LOAD_TIME`.
const MAX_QUICK_LOADS: usize = 3;
/// Maximum number of levels that load at once, including slow ones.
const MAX_LOADS: usize = 8;
/// A load that has run for this long no longer counts towards `MAX_QUICK_LOADS`.
const SLOW_LOAD_TIME: Duration = Duration::from_millis(400);

pub(super) fn plugin(app: &mut App) {
    let systems = (update_level_list, load_levels).chain().in_set(FrameSystems::React);
    app.init_resource::<LevelCatalogue>()
        .add_systems(OnExit(FieldInUse), restart_scan)
        .add_systems(Update, systems.run_if(not(in_state(FieldInUse))));
}

/// The group in which a level is listed on the Levels or Nights screen.
#[derive(Clone, Copy, PartialEq)]
pub enum LevelCategory {
    Campaign,
    Nights,
    /// Shipped levels outside the campaign: small scenes with nothing to lose.
    Studies,
    /// Levels that the player has made or imported.
    Own,
    /// Levels that belong to a level pack.
    Pack,
}

/// One level in the `LevelCatalogue`, with whatever has been loaded about it so far.
pub struct CatalogueEntry {
    pub file: File,
    /// The key that identifies the level in the save file.
    pub key: String,
    pub category: LevelCategory,
    /// The heading of the level's pack. Empty if it is not in a pack.
    pub pack_heading: String,
    /// The level's biome, or None until it is known. For a campaign level it is read immediately,
    /// because it decides where the card goes.
    pub biome: Option<Biome>,
    /// The heading of the act that this level begins, or empty if it begins none. For a campaign
    /// level it is read immediately.
    pub act_heading: String,
    /// Whether the level's card is on screen or nearly so. Only such levels are loaded.
    pub is_in_view: bool,
    /// The result of loading the level. None until the first load finishes.
    pub details: Option<LevelDetails>,
    /// The level's thumbnail. None until it is drawn, or if the level is broken.
    pub thumbnail: Option<Handle<Image>>,
    /// Whether the level needs loading, because it is new or its files have changed.
    is_stale: bool,
    /// The background job that loads the level and draws its thumbnail.
    load_job: Job<(LevelDetails, Option<Picture>)>,
    /// When the latest load began, which is used to tell whether it is a slow one.
    load_started_at: Instant,
}

/// What the catalogue learns about a level by loading it.
pub struct LevelDetails {
    /// The level's files as they were when loaded, for detecting changes.
    snapshot: FileSnapshot,
    /// The level's name and brief, or an error message if it failed to load.
    pub description: Result<LevelDescription, String>,
    /// The level's biome and act heading. None if it failed to load.
    biome_and_act: Option<(Biome, String)>,
    /// Whether the level has lives and a last wave, and so can earn medals.
    pub can_be_won: bool,
    /// The level's night rules. None if it is not a night, or failed to load.
    pub night_rules: Option<Arc<NightRules>>,
    /// Whether the level differs from its built-in copy.
    pub is_changed: bool,
}

/// A level's name and short description, as shown on its card.
pub struct LevelDescription {
    pub name: String,
    /// The level's short description.
    pub brief: String,
}

/// A level file found by one scan of the folders.
struct ScannedLevel {
    category: LevelCategory,
    file: File,
    /// Whether the level's files have changed since it was last loaded.
    has_changed: bool,
}

/// Every level that the Levels and Nights screens can show.
#[derive(Resource, Default)]
pub struct LevelCatalogue {
    pub entries: Vec<CatalogueEntry>,
    /// Files in the levels folder that cannot be used as they are named or placed.
    pub misplaced: Vec<MisplacedFile>,
    /// The background scan of the level folders.
    scan_job: Job<(Vec<ScannedLevel>, Vec<MisplacedFile>)>,
    /// The elapsed real time at which the next scan is due.
    next_scan_at: Duration,
}

/// Discards any scan in progress and schedules a new one. A scan that began before a level was
/// played or edited is out of date.
fn restart_scan(mut catalogue: ResMut<LevelCatalogue>) {
    (catalogue.scan_job, catalogue.next_scan_at) = (default(), Duration::ZERO);
}

/// Merges a finished folder scan into the catalogue, and starts the next scan when it is due. The
/// first scan runs immediately, on this thread.
fn update_level_list(
    mut catalogue: ResMut<LevelCatalogue>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    time: Res<Time<Real>>,
) {
    let scanned = match catalogue.entries.is_empty() {
        true => Some(scan_folders(&files, &HashMap::new())),
        false => catalogue.scan_job.collect(),
    };
    if let Some((levels, misplaced)) = scanned {
        let mut old_entries: HashMap<_, _> =
            catalogue.entries.drain(..).map(|entry| (entry.file.path.clone(), entry)).collect();
        let entries =
            levels.into_iter().map(
                |ScannedLevel { category, file, has_changed }| match old_entries.remove(&file.path)
                {
                    Some(entry) => {
                        CatalogueEntry { is_stale: entry.is_stale || has_changed, ..entry }
                    }
                    None => CatalogueEntry::new(&files, file, category),
                },
            );
        *catalogue = LevelCatalogue {
            entries: entries.collect(),
            misplaced,
            scan_job: default(),
            next_scan_at: time.elapsed() + SCAN_INTERVAL,
        };
    }
    if !catalogue.scan_job.is_pending() && time.elapsed() >= catalogue.next_scan_at {
        let loaded = catalogue
            .entries
            .iter()
            .filter(|entry| entry.is_in_view && !entry.load_job.is_pending());
        let snapshots = loaded.filter_map(|entry| {
            Some((entry.file.path.clone(), entry.details.as_ref()?.snapshot.clone()))
        });
        let (library, snapshots) = (Library::clone(&files), snapshots.collect());
        catalogue.scan_job = jobs.spawn(move |_| scan_folders(&library, &snapshots));
    }
}

impl CatalogueEntry {
    /// Creates an entry that has yet to be loaded. A campaign level's file is parsed at once, for
    /// its biome and act.
    fn new(library: &Library, file: File, category: LevelCategory) -> Self {
        let written = (category == LevelCategory::Campaign).then(|| file.parse_level()).flatten();
        Self {
            key: level_key(library, &file),
            pack_heading: Pack::containing(&file.path)
                .map(|pack| pack.heading())
                .unwrap_or_default(),
            biome: written.as_ref().map(|level| level.scenery),
            act_heading: written.map(|level| sanitise(&level.act)).unwrap_or_default(),
            file,
            category,
            is_in_view: !matches!(category, LevelCategory::Own | LevelCategory::Pack),
            details: None,
            thumbnail: None,
            is_stale: true,
            load_job: default(),
            load_started_at: Instant::now(),
        }
    }
}

/// Scans the folders for levels and misplaced files. A level is marked as changed if it differs
/// from its snapshot in `snapshots`.
fn scan_folders(
    library: &Library,
    snapshots: &HashMap<PathBuf, FileSnapshot>,
) -> (Vec<ScannedLevel>, Vec<MisplacedFile>) {
    let campaign =
        library.levels_in(CAMPAIGN_FOLDER).into_iter().map(|file| (LevelCategory::Campaign, file));
    let nights =
        library.levels_in(NIGHTS_FOLDER).into_iter().map(|file| (LevelCategory::Nights, file));
    let others = library.levels_in(LEVELS_FOLDER).into_iter().map(|file| {
        (if file.is_shipped() { LevelCategory::Studies } else { LevelCategory::Own }, file)
    });
    let to_scanned = |(category, file): (LevelCategory, File)| {
        let has_changed =
            snapshots.get(&file.path).is_some_and(|old| *old != FileSnapshot::read(&file, library));
        ScannedLevel { category, file, has_changed }
    };
    let packs = library.packs();
    let pack_levels = packs.iter().flat_map(Pack::levels).map(|file| (LevelCategory::Pack, file));
    (
        campaign.chain(nights).chain(others).chain(pack_levels).map(to_scanned).collect(),
        library.misplaced_files(),
    )
}

/// Collects finished level loads, and starts new ones for stale levels whose cards are in view.
fn load_levels(
    mut catalogue: ResMut<LevelCatalogue>,
    mut images: ResMut<Assets<Image>>,
    mut studio: ResMut<Studio>,
    renderer: Option<Res<RenderDevice>>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    for entry in &mut catalogue.entries {
        if let Some(Ok((details, picture))) = entry.load_job.try_collect() {
            if let Some((biome, act)) = details.biome_and_act.clone() {
                (entry.biome, entry.act_heading) = (Some(biome), act);
            }
            (entry.details, entry.thumbnail) =
                (Some(details), picture.map(|picture| studio.request(picture, &mut images)));
        }
    }
    let loads = catalogue.entries.iter().filter(|entry| entry.load_job.is_pending());
    let (load_count, mut quick_load_count) = (
        loads.clone().count(),
        loads.filter(|entry| entry.load_started_at.elapsed() < SLOW_LOAD_TIME).count(),
    );
    let due = catalogue
        .entries
        .iter_mut()
        .filter(|entry| entry.is_in_view && entry.is_stale && !entry.load_job.is_pending());
    for entry in
        due.take(MAX_QUICK_LOADS.saturating_sub(quick_load_count).min(MAX_LOADS - load_count))
    {
        let (file, library) = (entry.file.clone(), Library::clone(&files));
        let framing = if entry.category == LevelCategory::Campaign {
            Framing::Action
        } else {
            Framing::Whole
        };
        let framing = renderer.is_some().then_some(framing);
        (entry.is_stale, entry.load_started_at) = (false, Instant::now());
        entry.load_job = jobs.spawn(move |_| load_details(&file, &library, framing));
        quick_load_count += 1;
    }
    if quick_load_count > 0 {
        redraws.write(RequestRedraw);
    }
}

/// Loads a level's details. Also draws its thumbnail, if `framing` is given and the level is valid.
fn load_details(
    file: &File,
    library: &Library,
    framing: Option<Framing>,
) -> (LevelDetails, Option<Picture>) {
    let snapshot = FileSnapshot::read(file, library);
    let level = snapshot.build();
    let description = level
        .as_ref()
        .map(|level| LevelDescription { name: level.name.clone(), brief: level.brief.clone() })
        .map_err(|error| error.summary());
    let level = level.ok();
    let can_be_won =
        level.as_ref().is_some_and(|level| level.lives.is_some() && !level.is_endless());
    let is_changed =
        level.as_ref().is_some_and(|level| level.differs_from(file.built_in_copy().as_ref()));
    let night_rules = level.as_ref().and_then(|level| level.night.clone());
    let biome_and_act = level.as_ref().map(|level| (level.scenery, level.act.clone()));
    (
        LevelDetails { snapshot, description, biome_and_act, can_be_won, night_rules, is_changed },
        level.zip(framing).map(|(level, framing)| {
            let start = BattleProgress::new(&level, 0);
            build_level_picture(Arc::new(level), &start, THUMBNAIL_SIZE, framing)
        }),
    )
}
