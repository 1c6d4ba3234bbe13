//! The Levels screen, which lists the campaign by region, the studies, the player's own levels, and
//! each pack.

use bevy::prelude::*;

use super::{
    catalogue::{Catalogue, Category, Entry},
    level_card::{RIM, level_card},
    level_grid::{ACROSS, Act, GAP, Grid, HEADING, MARGIN, Shelf, acts, campaign, shelves},
    level_scrolling::ShowOwnLevels,
};
use crate::{
    game::{
        core::{FrameSystems, Layout, Menu, Navigate, Screen, theme, words::elide},
        platform::OpenLevelsFolder,
        save::{Save, SaveStore},
        ui::{Element, Icon, Panels, column, row, text, widgets::*},
    },
    level::{Biome, files::Misplaced, text::plain},
};

/// Maximum number of misplaced files that the screen lists. `sightline check` lists them all.
const MAX_MISPLACED: usize = 3;

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Levels).and_then(in_state(Menu::None));
    app.add_systems(Update, describe_levels.in_set(FrameSystems::Draw).run_if(is_showing));
}

/// Builds the Levels screen.
fn describe_levels(
    mut panels: ResMut<Panels>,
    catalogue: Res<Catalogue>,
    save: Res<SaveStore>,
    layout: Res<Layout>,
) {
    let (entries, grid) = (&catalogue.entries, Grid::new(&layout));
    let head = page_head(&campaign(entries), &save).width(grid.width());
    let content = column()
        .fixed()
        .width(grid.width())
        .gap(GAP)
        .all(describe_acts(acts(entries), &save, grid))
        .all(
            shelves(entries, grid).iter().map(|shelf| describe_shelf(shelf, entries, &save, grid)),
        );
    let list = column()
        .grow()
        .scrolling()
        .align(AlignItems::Center)
        .with(content)
        .with(row().fixed().height(MARGIN));
    let sky = LinearGradient::to_bottom(vec![theme::SURROUND.into(), theme::GROUND.into()]);
    // The list comes first in the tree, so that the keyboard starts on the first level.
    let page = column().style(|node| node.flex_direction = FlexDirection::ColumnReverse);
    let page = page.key(Screen::Levels).fill(theme::SURROUND).gradient(sky);
    panels.menu = Some(
        page.with(list)
            .with(misplaced_files(&catalogue.misplaced, grid))
            .with(row().fixed().centred().with(head)),
    );
}

/// Builds a warning line for each file in the levels folder that cannot be used because of its name
/// or location.
fn misplaced_files(files: &[Misplaced], grid: Grid) -> Element {
    let name_in_folder = |file: &Misplaced| {
        let parts = Vec::from_iter(file.path.iter().map(|part| part.to_string_lossy()));
        elide(&plain(&parts[parts.len().saturating_sub(2)..].join("/")), 80)
    };
    let named = files.iter().take(MAX_MISPLACED);
    let lines =
        named.map(|file| format!("{} {}: {}.", name_in_folder(file), file.problem, file.fix));
    let rest = (files.len() > MAX_MISPLACED)
        .then(|| format!("And {} more like these.", files.len() - MAX_MISPLACED));
    let lines = lines
        .chain(rest)
        .map(|line| row().pad(RIM, 3.0).with(text(line).color(theme::SIGHT).wrap()));
    row().fixed().centred().with(column().width(grid.width()).all(lines))
}

/// Formats the medals won in `entries`, as in "7 of 60 medals".
fn medal_count(entries: &[&Entry], save: &Save) -> String {
    let won: u32 = entries.iter().map(|entry| u32::from(save.medals_in(&entry.key, false))).sum();
    format!("{won} of {} medals", 3 * entries.len())
}

/// Builds the header of the Levels screen: its title, the campaign's medal count, and its buttons.
fn page_head(campaign: &[&Entry], save: &Save) -> Element {
    let tally = row()
        .gap(8.0)
        .with(Icon::Medal(true).sized(20.0, 20.0))
        .with(text(medal_count(campaign, save)).font(16.0))
        .tip(medals_tip());
    let right = row()
        .fixed()
        .gap(8.0)
        .with(tally.pad(12.0, 0.0))
        .with(bare_button("Yours").on_press(ShowOwnLevels))
        .with(bare_button("New level").on_press(Navigate::OpenMenu(Menu::NewLevel)))
        .with(button("Watch a plan", Navigate::OpenMenu(Menu::Plans)))
        .with(button("Back", Navigate::Title));
    spread(text("Levels").font(28.0).bold(), right).height(60.0)
}

/// Builds each act's heading and rows of regions. A level is locked until the one before it is won.
fn describe_acts(acts: Vec<Act>, save: &Save, grid: Grid) -> Vec<Element> {
    let mut is_next_open = true;
    let mut next_card = |entry: &Entry| {
        // A win unlocks the next level. A broken level cannot be won, so it does not block the
        // next.
        let is_open = is_next_open || save.has_won(&entry.key);
        let is_broken = entry.details.as_ref().is_some_and(|details| details.about.is_err());
        is_next_open = save.has_won(&entry.key) || is_open && is_broken;
        level_card(entry, save, is_open, grid.face)
    };
    let mut parts = Vec::new();
    for act in acts {
        if !act.title.is_empty() {
            let rule = row().grow().height(1.0).fill(theme::EDGE);
            let name = text(elide(act.title, 60)).font(16.0).bold().quiet();
            parts.push(row().fixed().height(HEADING).pad(RIM, 0.0).gap(14.0).with(name).with(rule));
        }
        let columns = act.regions.into_iter().map(|region| {
            let cards = region.entries.into_iter().map(&mut next_card);
            column().fixed().gap(GAP).with(region_title(region.biome)).all(cards)
        });
        parts.extend(in_rows(columns.collect()));
    }
    parts
}

fn region_title(biome: Biome) -> Element {
    match biome {
        Biome::Moor => shelf_title("The Moor", Color::srgb_u8(0xB9, 0xD9, 0x8A)),
        Biome::Ruins => shelf_title("The Ruins", Color::srgb_u8(0xF0, 0xB9, 0x8D)),
        Biome::Marsh => shelf_title("The Marsh", Color::srgb_u8(0x7F, 0xDB, 0xC4)),
        Biome::Snow => shelf_title("The Snow", Color::srgb_u8(0xCF, 0xE2, 0xFF)),
    }
}

/// Builds a shelf's heading and its rows of level cards.
fn describe_shelf(shelf: &Shelf, entries: &[Entry], save: &Save, grid: Grid) -> Element {
    let entries = Vec::from_iter(shelf.cards.iter().map(|&index| &entries[index]));
    let title = match shelf.category {
        Category::Studies => shelf_title("Studies", theme::TEXT)
            .with(text("Small scenes with nothing to lose").quiet()),
        Category::Pack => shelf_title(&elide(&entries[0].pack, 50), theme::SIGHT)
            .with(text(medal_count(&entries, save)).quiet()),
        _ => shelf_title("Your levels", theme::TEXT)
            .with(text("Drop a level or a pack's folder on the window to add it").quiet())
            .with(button("Open the folder", OpenLevelsFolder).height(HEADING).small()),
    };
    let cards = entries.iter().map(|entry| level_card(entry, save, true, grid.face));
    column().fixed().gap(GAP).with(title).all(in_rows(cards.collect()))
}

fn shelf_title(name: &str, color: Color) -> Element {
    let name = text(name).font(18.0).bold().color(color);
    row().fixed().height(HEADING).pad(RIM, 0.0).gap(14.0).align(AlignItems::Baseline).with(name)
}

/// Arranges `cells` in rows of `COLUMNS`. Flex wrapping is not used, because rounding could make it
/// wrap one card early.
fn in_rows(cells: Vec<Element>) -> impl Iterator<Item = Element> {
    let (rows, mut cells) = (cells.len().div_ceil(ACROSS), cells.into_iter());
    (0..rows).map(move |_| {
        row().fixed().gap(GAP).align(AlignItems::Start).all(cells.by_ref().take(ACROSS))
    })
}
