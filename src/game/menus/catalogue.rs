//! The levels that there are, each pictured from its file and kept up to date with it.

use std::{sync::Arc, time::Duration};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};

use crate::{
    game::{
        core::{FieldInUse, Files, FrameSystems, theme},
        paint::Canvas,
        platform::FileSnapshot,
        view::{cones, map, turrets},
    },
    level::{
        Level,
        files::{CAMPAIGN, File, LEVELS, Library},
    },
    sim::{orders::BattleProgress, turret::Turret},
};

/// In texels.
pub const THUMBNAIL: Vec2 = vec2(312.0, 180.0);
/// The wait between looks at the folders.
const INTERVAL: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    let is_wanted = not(in_state(FieldInUse));
    app.init_resource::<Catalogue>()
        .add_systems(Update, refresh_catalogue.in_set(FrameSystems::React).run_if(is_wanted));
}

#[derive(Clone, Copy, PartialEq)]
pub enum Category {
    Campaign,
    Studies,
    Own,
}

pub struct Entry {
    pub file: File,
    pub category: Category,
    snapshot: FileSnapshot,
    /// Its name and brief, or what is wrong with it.
    pub about: Result<(String, String), String>,
    pub can_be_won: bool,
}

#[derive(Resource, Default)]
pub struct Catalogue {
    pub entries: Vec<(Arc<Entry>, Option<Handle<Image>>)>,
    task: Option<Task<Vec<(Arc<Entry>, Option<Image>)>>>,
    next_look: Duration,
}

fn refresh_catalogue(
    mut catalogue: ResMut<Catalogue>,
    mut images: ResMut<Assets<Image>>,
    files: Res<Files>,
    time: Res<Time<Real>>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    if catalogue.entries.is_empty() {
        redraws.write(RequestRedraw);
    }
    if let Some(found) = catalogue.task.as_mut().and_then(check_ready) {
        let old_picture = |entry: &Arc<Entry>| {
            catalogue.entries.iter().find(|(old, _)| Arc::ptr_eq(old, entry))?.1.clone()
        };
        let entries = found.into_iter().map(|(entry, image)| {
            (image.map(|image| images.add(image)).or_else(|| old_picture(&entry)), entry)
        });
        *catalogue = Catalogue {
            entries: entries.map(|(picture, entry)| (entry, picture)).collect(),
            task: None,
            next_look: time.elapsed() + INTERVAL,
        };
    }
    if catalogue.task.is_none() && time.elapsed() >= catalogue.next_look {
        let (library, known) = (
            Library::clone(&files),
            catalogue.entries.iter().map(|(entry, _)| entry.clone()).collect(),
        );
        catalogue.task =
            Some(AsyncComputeTaskPool::get().spawn(async move { scan(&library, known) }));
    }
}

/// Only levels whose files have changed are loaded and pictured again.
fn scan(library: &Library, known: Vec<Arc<Entry>>) -> Vec<(Arc<Entry>, Option<Image>)> {
    let campaign = library.levels_in(CAMPAIGN).into_iter().map(|file| (Category::Campaign, file));
    let others = library.levels_in(LEVELS).into_iter().map(|file| {
        (if Library::is_shipped(&file) { Category::Studies } else { Category::Own }, file)
    });
    let look = |(category, file): (Category, File)| {
        let snapshot = FileSnapshot::of(&file, &library.units());
        if let Some(entry) =
            known.iter().find(|entry| entry.file == file && entry.snapshot == snapshot)
        {
            return (entry.clone(), None);
        }
        let level = snapshot.build();
        let about = level
            .as_ref()
            .map(|level| (level.name.clone(), level.brief.clone()))
            .map_err(|error| gist(&error.to_string()));
        let can_be_won =
            level.as_ref().is_ok_and(|level| level.lives.is_some() && !level.is_endless());
        (
            Arc::new(Entry { file, category, snapshot, about, can_be_won }),
            level.ok().map(|level| thumbnail(&level)),
        )
    };
    campaign.chain(others).map(look).collect()
}

/// The first mistake of a report and its place, without the folders.
fn gist(report: &str) -> String {
    let place = report
        .lines()
        .nth(1)
        .and_then(|line| line.rsplit(['/', '\\', '>']).next())
        .unwrap_or_default();
    format!(
        "{}\n{}",
        place.trim(),
        report.lines().next().unwrap_or_default().trim_start_matches("error: ")
    )
}

fn thumbnail(level: &Level) -> Image {
    let size = level.map.size;
    let mut canvas = Canvas::with_pixel((size / THUMBNAIL).max_element());
    let area = Rect::from_center_size(size / 2.0, THUMBNAIL * canvas.pixel);
    canvas.rectangle(area, theme::GROUND);
    map::floor(&mut canvas, &level.map);
    let turrets = Turret::all(level, &BattleProgress::new(level, 0));
    let terrain = level.map.terrain(&[]);
    for turret in turrets.iter().take(200) {
        cones::cone(
            &mut canvas,
            terrain.scenery.without_cover(),
            turret,
            turret.eye(turret.facing),
            1.5,
        );
    }
    map::obstacles(&mut canvas, &level.map);
    map::gates(&mut canvas, level, level.waves.len().saturating_sub(1));
    for turret in &turrets {
        turrets::figure(&mut canvas, turret, turret.facing, theme::color(turret.kind.color));
    }
    canvas.rasterize(area)
}
