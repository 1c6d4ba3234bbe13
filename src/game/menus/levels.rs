//! The Levels screen, which lists the campaign by region, the studies, the player's own levels, and
//! each pack.

use bevy::prelude::*;

use super::{
    catalogue::{CatalogueEntry, LevelCatalogue, LevelCategory},
    level_card::{CARD_BORDER, level_card},
    level_grid::{
        COLUMNS, CampaignAct, CardGrid, GAP, HEADING_HEIGHT, MARGIN, Shelf, campaign_entries,
        group_into_acts, lay_out_shelves,
    },
    level_scrolling::ShowOwnLevels,
};
use crate::{
    game::{
        core::{FrameSystems, Layout, Menu, Navigate, Screen, theme, words::elide},
        platform::OpenLevelsFolder,
        save::{Save, SaveStore},
        ui::{Element, Icon, Panels, column, row, text, title, widgets::*},
    },
    level::{Biome, files::MisplacedFile, text::sanitise},
};

/// Maximum number of misplaced files that the screen lists. `sightline check` lists them all.
const MAX_MISPLACED_FILES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Levels).and_then(in_state(Menu::None));
    app.add_systems(Update, describe_levels.in_set(FrameSystems::Draw).run_if(is_showing));
}

/// Builds the Levels screen.
fn describe_levels(
    mut panels: ResMut<Panels>,
    catalogue: Res<LevelCatalogue>,
    save: Res<SaveStore>,
    layout: Res<Layout>,
) {
    let (entries, grid) = (&catalogue.entries, CardGrid::new(&layout));
    let header = page_header(&campaign_entries(entries), &save).width(grid.width());
    let content = column()
        .no_shrink()
        .width(grid.width())
        .gap(GAP)
        .with_all(describe_acts(group_into_acts(entries), &save, grid))
        .with_all(
            lay_out_shelves(entries, grid)
                .iter()
                .map(|shelf| describe_shelf(shelf, entries, &save, grid)),
        );
    let list = column()
        .grow()
        .scrolling()
        .align(AlignItems::Center)
        .with(content)
        .with(row().no_shrink().height(MARGIN));
    let background = LinearGradient::to_bottom(vec![theme::BACKDROP.into(), theme::GROUND.into()]);
    // The list comes first in the tree, so that the keyboard starts on the first level.
    let page = column().style(|node| node.flex_direction = FlexDirection::ColumnReverse);
    let page = page.key(Screen::Levels).fill(theme::BACKDROP).gradient(background);
    panels.menu = Some(
        page.with(list)
            .with(misplaced_file_warnings(&catalogue.misplaced, grid))
            .with(row().no_shrink().centred().with(header)),
    );
}

/// Builds a warning line for each file in the levels folder that cannot be used because of its name
/// or location.
fn misplaced_file_warnings(files: &[MisplacedFile], grid: CardGrid) -> Element {
    let name_in_folder = |file: &MisplacedFile| {
        let parts = Vec::from_iter(file.path.iter().map(|part| part.to_string_lossy()));
        elide(&sanitise(&parts[parts.len().saturating_sub(2)..].join("/")), 80)
    };
    let listed = files.iter().take(MAX_MISPLACED_FILES);
    let lines =
        listed.map(|file| format!("{} {}: {}.", name_in_folder(file), file.problem, file.fix));
    let rest = (files.len() > MAX_MISPLACED_FILES)
        .then(|| format!("And {} more like these.", files.len() - MAX_MISPLACED_FILES));
    let lines = lines
        .chain(rest)
        .map(|line| row().pad(CARD_BORDER, 3.0).with(text(line).color(theme::SIGHT).wrap()));
    row().no_shrink().centred().with(column().width(grid.width()).with_all(lines))
}

/// Formats the medals won in `entries`, as in "7 of 60 medals".
fn format_medal_count(entries: &[&CatalogueEntry], save: &Save) -> String {
    let won: u32 = entries.iter().map(|entry| u32::from(save.medals_in(&entry.key, false))).sum();
    format!("{won} of {} medals", 3 * entries.len())
}

/// Builds the header of the Levels screen: its title, the campaign's medal count, and its buttons.
fn page_header(campaign: &[&CatalogueEntry], save: &Save) -> Element {
    let medal_counter = row()
        .gap(8.0)
        .with(Icon::Medal(true).sized(20.0, 20.0))
        .with(text(format_medal_count(campaign, save)).font_size(16.0))
        .tip(medals_tip());
    let controls = row()
        .no_shrink()
        .gap(8.0)
        .with(medal_counter.pad(12.0, 0.0))
        .with(bare_button("Yours").on_press(ShowOwnLevels))
        .with(bare_button("New level").on_press(Navigate::OpenMenu(Menu::NewLevel)))
        .with(button("Watch a plan", Navigate::OpenMenu(Menu::Plans)))
        .with(button("Back", Navigate::Title));
    space_between(title("Levels", 38.0), controls).height(60.0)
}

/// Builds each act's heading and rows of regions. A level is locked until the one before it is won.
fn describe_acts(acts: Vec<CampaignAct>, save: &Save, grid: CardGrid) -> Vec<Element> {
    let mut is_next_unlocked = true;
    let mut next_card = |entry: &CatalogueEntry| {
        // A win unlocks the next level. A broken level cannot be won, so it does not block the
        // next.
        let is_unlocked = is_next_unlocked || save.has_won(&entry.key);
        let is_broken = entry.details.as_ref().is_some_and(|details| details.description.is_err());
        is_next_unlocked = save.has_won(&entry.key) || is_unlocked && is_broken;
        level_card(entry, save, is_unlocked, grid.picture_size)
    };
    let mut parts = Vec::new();
    for act in acts {
        if !act.title.is_empty() {
            let divider = row().grow().height(1.0).fill(theme::BORDER);
            let name = text(elide(act.title, 60)).font_size(16.0).bold().dim();
            parts.push(
                row()
                    .no_shrink()
                    .height(HEADING_HEIGHT)
                    .pad(CARD_BORDER, 0.0)
                    .gap(14.0)
                    .with(name)
                    .with(divider),
            );
        }
        let columns = act.regions.into_iter().map(|region| {
            let cards = region.entries.into_iter().map(&mut next_card);
            column().no_shrink().gap(GAP).with(region_title(region.biome)).with_all(cards)
        });
        parts.extend(arrange_in_rows(columns.collect()));
    }
    parts
}

/// Builds the heading of a campaign region, named and coloured after its biome.
fn region_title(biome: Biome) -> Element {
    match biome {
        Biome::Moor => shelf_title("The Moor", Color::srgb_u8(0xB9, 0xD9, 0x8A)),
        Biome::Ruins => shelf_title("The Ruins", Color::srgb_u8(0xF0, 0xB9, 0x8D)),
        Biome::Marsh => shelf_title("The Marsh", Color::srgb_u8(0x7F, 0xDB, 0xC4)),
        Biome::Snow => shelf_title("The Snow", Color::srgb_u8(0xCF, 0xE2, 0xFF)),
    }
}

/// Builds a shelf's heading and its rows of level cards.
fn describe_shelf(
    shelf: &Shelf,
    entries: &[CatalogueEntry],
    save: &Save,
    grid: CardGrid,
) -> Element {
    let entries = Vec::from_iter(shelf.entry_indices.iter().map(|&index| &entries[index]));
    let title = match shelf.category {
        LevelCategory::Studies => shelf_title("Studies", theme::TEXT)
            .with(text("Small scenes with nothing to lose").dim()),
        LevelCategory::Pack => shelf_title(&elide(&entries[0].pack_heading, 50), theme::SIGHT)
            .with(text(format_medal_count(&entries, save)).dim()),
        _ => shelf_title("Your levels", theme::TEXT)
            .with(text("Drop a level or a pack's folder on the window to add it").dim())
            .with(button("Open the folder", OpenLevelsFolder).height(HEADING_HEIGHT).small()),
    };
    let cards = entries.iter().map(|entry| level_card(entry, save, true, grid.picture_size));
    column().no_shrink().gap(GAP).with(title).with_all(arrange_in_rows(cards.collect()))
}

/// Builds the heading row above a group of level cards.
fn shelf_title(name: &str, color: Color) -> Element {
    let name = text(name).font_size(18.0).bold().color(color);
    row()
        .no_shrink()
        .height(HEADING_HEIGHT)
        .pad(CARD_BORDER, 0.0)
        .gap(14.0)
        .align(AlignItems::Baseline)
        .with(name)
}

/// Arranges `cells` in rows of `COLUMNS`. Flex wrapping is not used, because rounding could make it
/// wrap one card early.
fn arrange_in_rows(cells: Vec<Element>) -> impl Iterator<Item = Element> {
    let (rows, mut cells) = (cells.len().div_ceil(COLUMNS), cells.into_iter());
    (0..rows).map(move |_| {
        row().no_shrink().gap(GAP).align(AlignItems::Start).with_all(cells.by_ref().take(COLUMNS))
    })
}
