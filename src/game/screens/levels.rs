//! Choosing a level: the campaign, the studies and the player's own, each pictured from its file.

use std::{sync::Arc, time::Duration};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    window::RequestRedraw,
};

use super::{Menus, title};
use crate::{
    game::{
        Files, Frame, Screen,
        hud::{self, notice},
        on,
        paint::Canvas,
        reload::Reading,
        save::{self, Save},
        session, theme,
        ui::{El, Icon, Layout, Ui, column, row, text, widgets::*},
        view::{cones, map, turrets},
        workshop,
    },
    level::{
        Level,
        files::{CAMPAIGN, File, LEVELS, Library},
        text::{Source, plain},
    },
    sim::{Standing, turret::Turret},
};

/// In texels.
const THUMBNAIL: Vec2 = vec2(312.0, 180.0);
/// The wait between looks at the folders.
const INTERVAL: Duration = Duration::from_millis(500);
/// UI pixels.
const NARROWEST_CARD: f32 = 186.0;
const GAP: f32 = 10.0;
const MARGIN: f32 = 24.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Catalogue>()
        .add_systems(
            Update,
            refresh.in_set(Frame::Follow).run_if(on(Screen::Levels).or_else(on(Screen::Title))),
        )
        .add_systems(Update, describe.in_set(Frame::Draw).run_if(on(Screen::Levels)));
}

pub fn open(world: &mut World) {
    workshop::before_leaving(world, |world| {
        world.remove_resource::<workshop::Bench>();
        world.remove_resource::<crate::sim::inquest::Inquest>();
        world.insert_resource(Menus::default());
        world.insert_resource(Screen::Levels);
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Shelf {
    Campaign,
    Studies,
    Own,
}

struct Entry {
    file: File,
    shelf: Shelf,
    reading: Reading,
    /// Its name and brief, or what is wrong with it.
    about: Result<(String, String), String>,
    can_be_won: bool,
}

#[derive(Resource, Default)]
struct Catalogue {
    entries: Vec<(Arc<Entry>, Option<Handle<Image>>)>,
    task: Option<Task<Vec<(Arc<Entry>, Option<Image>)>>>,
    next_look: Duration,
}

fn refresh(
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
    let campaign = library.levels_in(CAMPAIGN).into_iter().map(|file| (Shelf::Campaign, file));
    let others = library
        .levels_in(LEVELS)
        .into_iter()
        .map(|file| (if Library::is_shipped(&file) { Shelf::Studies } else { Shelf::Own }, file));
    let look = |(shelf, file): (Shelf, File)| {
        let reading = Reading::of(&file, &library.units());
        if let Some(entry) =
            known.iter().find(|entry| entry.file == file && entry.reading == reading)
        {
            return (entry.clone(), None);
        }
        let level = reading.build();
        let about = level
            .as_ref()
            .map(|level| (level.name.clone(), level.brief.clone()))
            .map_err(|error| gist(&error.to_string()));
        let can_be_won = level.as_ref().is_ok_and(|level| {
            level.lives.is_some() && !level.waves.iter().any(|wave| wave.is_endless())
        });
        (
            Arc::new(Entry { file, shelf, reading, about, can_be_won }),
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
    let turrets: Vec<_> = Standing::new(level, 0)
        .turrets
        .iter()
        .filter_map(|turret| Turret::new(level, turret))
        .collect();
    let terrain = level.map.terrain(&[]);
    for turret in turrets.iter().take(200) {
        cones::cone(&mut canvas, terrain.scenery.alone(), turret, turret.eye(turret.facing), 1.5);
    }
    map::obstacles(&mut canvas, &level.map);
    map::gates(&mut canvas, level, level.waves.len().saturating_sub(1));
    for turret in &turrets {
        turrets::figure(&mut canvas, turret, turret.facing, theme::color(turret.kind.color));
    }
    canvas.rasterize(area)
}

fn describe(
    mut ui: ResMut<Ui>,
    catalogue: Res<Catalogue>,
    (files, save, layout, menus): (Res<Files>, Res<Save>, Res<Layout>, Res<Menus>),
) {
    if menus.is_open() {
        return;
    }
    let room = layout.size.x.min(1500.0) - 2.0 * MARGIN + GAP;
    let width = (room / (room / (NARROWEST_CARD + GAP)).floor().max(1.0) - GAP).floor() - 1.0;
    let medals_of =
        |entry: &Entry| save.medals.get(&save::key(&files, &entry.file)).copied().unwrap_or(0);
    let shelf = |shelf: Shelf, name: &str, note: String| {
        // A win opens the level after it. A broken level cannot be won, so it bars nothing.
        let mut is_next_open = true;
        let cards = catalogue.entries.iter().filter(|(entry, _)| entry.shelf == shelf).map(
            |(entry, picture)| {
                let medals = medals_of(entry);
                let is_open = is_next_open || medals > 0 || shelf != Shelf::Campaign;
                is_next_open = medals > 0 || is_open && entry.about.is_err();
                level_card(entry, picture.clone(), medals, is_open, width)
            },
        );
        let title = row().gap(12.0).with(heading(name)).with(text(note).font(12.0).quiet());
        column()
            .fixed()
            .gap(8.0)
            .width(room - GAP)
            .with(title)
            .with(row().flowing().gap(GAP).align(AlignItems::Stretch).all(cards))
    };
    let campaign = catalogue.entries.iter().filter(|(entry, _)| entry.shelf == Shelf::Campaign);
    let (earned, count) = campaign.fold((0, 0), |(earned, count), (entry, _)| {
        (earned + u32::from(medals_of(entry)), count + 3)
    });
    let folder = Source::shorten(&files.assets.join(LEVELS));
    let shelves = [
        shelf(Shelf::Campaign, "Campaign", format!("{earned} of {count} medals")),
        shelf(Shelf::Studies, "Studies", "Small scenes with nothing to lose".into()),
        shelf(
            Shelf::Own,
            "Your levels",
            format!("Run `sightline new NAME`, or put a file in {}", elide(&folder, 70)),
        ),
    ];
    let head =
        row().fixed().height(56.0).pad(MARGIN, 0.0).with(
            spread(text("Levels").font(22.0).bold(), button("Back", "Esc", title::open)).grow(),
        );
    let list = column()
        .grow()
        .scrolling()
        .align(AlignItems::Center)
        .gap(20.0)
        .all(shelves)
        .with(row().fixed().height(4.0));
    // The list comes first in the tree, so that the keyboard starts on the first level.
    ui.menu = Some(
        column()
            .style(|node| node.flex_direction = FlexDirection::ColumnReverse)
            .backing(theme::SURROUND)
            .with(list)
            .with(head),
    );
}

fn level_card(
    entry: &Entry,
    picture: Option<Handle<Image>>,
    medals_won: u8,
    is_open: bool,
    width: f32,
) -> El {
    let (stem, file) = (plain(&entry.file.stem()), entry.file.clone());
    let (inner, height) = (width - 10.0, ((width - 10.0) * THUMBNAIL.y / THUMBNAIL.x).round());
    let blank = row().size(inner, height).fixed().clip().centred().pad(8.0, 4.0).fill(theme::PANEL);
    let face = match (&entry.about, picture) {
        (Err(mistake), _) => blank.with(
            text(elide(mistake, 130)).font(11.0).color(theme::ENEMY).wrap().width(inner - 16.0),
        ),
        (Ok(_), Some(picture)) => {
            let veil = row()
                .size(inner, height)
                .centred()
                .fill(theme::PANEL.with_alpha(0.85))
                .with(text("Locked").quiet());
            row().size(inner, height).fixed().with(Icon::Ready(picture).sized(inner, height)).all(
                (!is_open).then(|| veil.style(|node| node.position_type = PositionType::Absolute)),
            )
        }
        (Ok(_), None) => blank,
    };
    let (name, brief) = entry
        .about
        .clone()
        .unwrap_or_else(|_| (stem.clone(), "Open it to see every mistake.".into()));
    let number = hud::level_number(&stem).map(|number| text(number).bold().quiet());
    let name = row().gap(6.0).all(number).with(text(elide(&name, 24)).bold());
    let title = spread(
        name,
        if entry.can_be_won && medals_won > 0 { medals(medals_won, 13.0) } else { row() },
    )
    .gap(2.0);
    let words = column()
        .pad(4.0, 2.0)
        .gap(2.0)
        .with(title)
        .with(text(elide(&brief, 64)).font(11.0).quiet().wrap().width(inner - 8.0));
    let card = card()
        .style(|node| node.flex_direction = FlexDirection::Column)
        .align(AlignItems::Stretch)
        .size(width, height + 66.0)
        .clip()
        .pad(4.0, 4.0)
        .gap(4.0)
        .with(face)
        .with(words);
    card.ready(is_open).on_press(move |world| match is_open {
        true => session::play(world, file.clone().into()),
        false => notice::post(world, "Win the level before it to open this one."),
    })
}
