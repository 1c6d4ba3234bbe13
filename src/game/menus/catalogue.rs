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
        view::portrait::{Framing, portrait},
    },
    job::{Job, Jobs},
    level::{
        Biome,
        files::{CAMPAIGN, File, LEVELS, Library, Misplaced, NIGHTS},
        night::NightRules,
        pack::Pack,
        text::plain,
    },
    sim::orders::BattleProgress,
};

/// Size of a level's thumbnail, in texels.
pub const THUMBNAIL: Vec2 = vec2(468.0, 270.0);
/// Time between scans of the level folders.
const INTERVAL: Duration = Duration::from_millis(500);
/// Maximum number of levels that load at once, not counting those that have taken longer than
/// `SLOW_LOAD_TIME`.
const QUICK_LOADS: usize = 3;
/// Maximum number of levels that load at once, including slow ones.
const ALL_LOADS: usize = 8;
/// A load that has run for this long no longer counts towards `MAX_QUICK_LOADS`.
const SLOW: Duration = Duration::from_millis(400);

pub(super) fn plugin(app: &mut App) {
    let systems = (list_levels, load_levels).chain().in_set(FrameSystems::React);
    app.init_resource::<Catalogue>()
        .add_systems(OnExit(FieldInUse), restart_listing)
        .add_systems(Update, systems.run_if(not(in_state(FieldInUse))));
}

/// The group in which a level is listed on the Levels or Nights screen.
#[derive(Clone, Copy, PartialEq)]
pub enum Category {
    Campaign,
    Nights,
    /// Shipped levels outside the campaign: small scenes with nothing to lose.
    Studies,
    /// Levels that the player has made or imported.
    Own,
    /// Levels that belong to a level pack.
    Pack,
}

/// One level in the `Catalogue`, with whatever has been loaded about it so far.
pub struct Entry {
    pub file: File,
    /// The key that identifies the level in the save file.
    pub key: String,
    pub category: Category,
    /// The heading of the level's pack. Empty if it is not in a pack.
    pub pack: String,
    /// The level's biome, or None until it is known. For a campaign level it is read immediately,
    /// because it decides where the card goes.
    pub region: Option<Biome>,
    /// The heading of the act that this level begins, or empty if it begins none. For a campaign
    /// level it is read immediately.
    pub act: String,
    /// Whether the level's card is on screen or nearly so. Only such levels are loaded.
    pub is_in_view: bool,
    /// The result of loading the level. None until the first load finishes.
    pub details: Option<Details>,
    /// The level's thumbnail. None until it is drawn, or if the level is broken.
    pub picture: Option<Handle<Image>>,
    /// Whether the level needs loading, because it is new or its files have changed.
    is_stale: bool,
    /// The background job that loads the level and draws its thumbnail.
    loading: Job<(Details, Option<Picture>)>,
    loading_since: Instant,
}

/// What the catalogue learns about a level by loading it.
pub struct Details {
    /// The level's files as they were when loaded, for detecting changes.
    snapshot: FileSnapshot,
    /// The level's name and brief, or an error message if it failed to load.
    pub about: Result<About, String>,
    /// The level's biome and act heading. None if it failed to load.
    setting: Option<(Biome, String)>,
    /// Whether the level has lives and a last wave, and so can earn medals.
    pub can_be_won: bool,
    /// The level's night rules. None if it is not a night, or failed to load.
    pub night: Option<Arc<NightRules>>,
    /// Whether the level differs from its built-in copy.
    pub is_changed: bool,
}

/// A level's name and short description, as shown on its card.
pub struct About {
    pub name: String,
    pub brief: String,
}

/// A level file found by one scan of the folders.
struct Listed {
    category: Category,
    file: File,
    /// Whether the level's files have changed since it was last loaded.
    has_changed: bool,
}

/// Every level that the Levels and Nights screens can show.
#[derive(Resource, Default)]
pub struct Catalogue {
    pub entries: Vec<Entry>,
    /// Files in the levels folder that cannot be used as they are named or placed.
    pub misplaced: Vec<Misplaced>,
    /// The background scan of the level folders.
    listing: Job<(Vec<Listed>, Vec<Misplaced>)>,
    /// The elapsed real time at which the next scan is due.
    next_look: Duration,
}

/// Discards any scan in progress and schedules a new one. A scan that began before a level was
/// played or edited is out of date.
fn restart_listing(mut catalogue: ResMut<Catalogue>) {
    (catalogue.listing, catalogue.next_look) = (default(), Duration::ZERO);
}

/// Merges a finished folder scan into the catalogue, and starts the next scan when it is due. The
/// first scan runs immediately, on this thread.
fn list_levels(
    mut catalogue: ResMut<Catalogue>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    time: Res<Time<Real>>,
) {
    let listing = match catalogue.entries.is_empty() {
        true => Some(list(&files, &HashMap::new())),
        false => catalogue.listing.collect(),
    };
    if let Some((listing, misplaced)) = listing {
        let mut old: HashMap<_, _> =
            catalogue.entries.drain(..).map(|entry| (entry.file.path.clone(), entry)).collect();
        let entries = listing.into_iter().map(|Listed { category, file, has_changed }| {
            match old.remove(&file.path) {
                Some(entry) => Entry { is_stale: entry.is_stale || has_changed, ..entry },
                None => Entry::new(&files, file, category),
            }
        });
        *catalogue = Catalogue {
            entries: entries.collect(),
            misplaced,
            listing: default(),
            next_look: time.elapsed() + INTERVAL,
        };
    }
    if !catalogue.listing.is_pending() && time.elapsed() >= catalogue.next_look {
        let settled = catalogue
            .entries
            .iter()
            .filter(|entry| entry.is_in_view && !entry.loading.is_pending());
        let known = settled.filter_map(|entry| {
            Some((entry.file.path.clone(), entry.details.as_ref()?.snapshot.clone()))
        });
        let (library, known) = (Library::clone(&files), known.collect());
        catalogue.listing = jobs.spawn(move |_| list(&library, &known));
    }
}

impl Entry {
    fn new(library: &Library, file: File, category: Category) -> Self {
        let written = (category == Category::Campaign).then(|| file.written_level()).flatten();
        Self {
            key: level_key(library, &file),
            pack: Pack::around(&file.path).map(|pack| pack.heading()).unwrap_or_default(),
            region: written.as_ref().map(|level| level.scenery),
            act: written.map(|level| plain(&level.act)).unwrap_or_default(),
            file,
            category,
            is_in_view: !matches!(category, Category::Own | Category::Pack),
            details: None,
            picture: None,
            is_stale: true,
            loading: default(),
            loading_since: Instant::now(),
        }
    }
}

/// Scans the folders for levels and misplaced files. A level is marked as changed if it differs
/// from its snapshot in `known`.
fn list(
    library: &Library,
    known: &HashMap<PathBuf, FileSnapshot>,
) -> (Vec<Listed>, Vec<Misplaced>) {
    let campaign = library.levels_in(CAMPAIGN).into_iter().map(|file| (Category::Campaign, file));
    let nights = library.levels_in(NIGHTS).into_iter().map(|file| (Category::Nights, file));
    let others = library
        .levels_in(LEVELS)
        .into_iter()
        .map(|file| (if file.is_shipped() { Category::Studies } else { Category::Own }, file));
    let check = |(category, file): (Category, File)| {
        let has_changed =
            known.get(&file.path).is_some_and(|old| *old != FileSnapshot::of(&file, library));
        Listed { category, file, has_changed }
    };
    let packs = library.packs();
    let packed = packs.iter().flat_map(Pack::levels).map(|file| (Category::Pack, file));
    (campaign.chain(nights).chain(others).chain(packed).map(check).collect(), library.misplaced())
}

/// Collects finished level loads, and starts new ones for stale levels whose cards are in view.
fn load_levels(
    mut catalogue: ResMut<Catalogue>,
    mut images: ResMut<Assets<Image>>,
    mut studio: ResMut<Studio>,
    renderer: Option<Res<RenderDevice>>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    for entry in &mut catalogue.entries {
        if let Some(Ok((details, picture))) = entry.loading.try_collect() {
            if let Some((scenery, act)) = details.setting.clone() {
                (entry.region, entry.act) = (Some(scenery), act);
            }
            (entry.details, entry.picture) =
                (Some(details), picture.map(|picture| studio.order(picture, &mut images)));
        }
    }
    let loads = catalogue.entries.iter().filter(|entry| entry.loading.is_pending());
    let (all, mut quick) =
        (loads.clone().count(), loads.filter(|entry| entry.loading_since.elapsed() < SLOW).count());
    let due = catalogue
        .entries
        .iter_mut()
        .filter(|entry| entry.is_in_view && entry.is_stale && !entry.loading.is_pending());
    for entry in due.take(QUICK_LOADS.saturating_sub(quick).min(ALL_LOADS - all)) {
        let (file, library) = (entry.file.clone(), Library::clone(&files));
        let framing =
            if entry.category == Category::Campaign { Framing::Action } else { Framing::Whole };
        let framing = renderer.is_some().then_some(framing);
        (entry.is_stale, entry.loading_since) = (false, Instant::now());
        entry.loading = jobs.spawn(move |_| load(&file, &library, framing));
        quick += 1;
    }
    if quick > 0 {
        redraws.write(RequestRedraw);
    }
}

/// Loads a level's details. Also draws its thumbnail, if `framing` is given and the level is valid.
fn load(file: &File, library: &Library, framing: Option<Framing>) -> (Details, Option<Picture>) {
    let snapshot = FileSnapshot::of(file, library);
    let level = snapshot.build();
    let about = level
        .as_ref()
        .map(|level| About { name: level.name.clone(), brief: level.brief.clone() })
        .map_err(|error| error.gist());
    let level = level.ok();
    let can_be_won =
        level.as_ref().is_some_and(|level| level.lives.is_some() && !level.is_endless());
    let is_changed =
        level.as_ref().is_some_and(|it| it.differs_from(file.built_in_copy().as_ref()));
    let night = level.as_ref().and_then(|level| level.night.clone());
    let setting = level.as_ref().map(|level| (level.scenery, level.act.clone()));
    (
        Details { snapshot, about, setting, can_be_won, night, is_changed },
        level.zip(framing).map(|(level, framing)| {
            let start = BattleProgress::new(&level, 0);
            portrait(Arc::new(level), &start, THUMBNAIL, framing)
        }),
    )
}
