//! Choosing a level: the campaign by region, the studies and the player's own.

use bevy::{prelude::*, ui_widgets::ScrollArea};

use super::{
    catalogue::{Catalogue, Category, Entry, THUMBNAIL},
    level_card::{RIM, level_card},
};
use crate::{
    game::{
        core::{Files, FrameSystems, Layout, Menu, Navigate, Screen, theme, words::elide},
        platform::{Save, SaveStore},
        ui::{Element, Icon, Panels, column, row, text, widgets::*},
    },
    level::{Biome, files::LEVELS, text::Source},
};

/// Cards across the page, and the most in one region's column.
const ACROSS: usize = 4;
const DOWN: usize = 3;
/// UI pixels.
const WIDEST_PAGE: f32 = 1700.0;
const MARGIN: f32 = 24.0;
const GAP: f32 = 10.0;
const HEADING: f32 = 24.0;

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Levels).and_then(in_state(Menu::None));
    app.add_systems(Update, describe_levels.in_set(FrameSystems::Draw).run_if(is_showing));
}

/// The sizes that follow from the window's.
#[derive(Clone, Copy)]
struct Grid {
    /// A card's picture.
    face: Vec2,
    /// From one card to the next.
    pitch: Vec2,
}

impl Grid {
    fn new(layout: &Layout) -> Self {
        let room = layout.size.x.min(WIDEST_PAGE) - 2.0 * MARGIN + GAP;
        let width = ((room / ACROSS as f32).floor() - GAP - 2.0 * RIM).max(1.0);
        let face = vec2(width, (width * THUMBNAIL.y / THUMBNAIL.x).round());
        Self { face, pitch: face + 2.0 * RIM + GAP }
    }

    fn width(self) -> f32 {
        ACROSS as f32 * self.pitch.x - GAP
    }

    /// Of a heading and the `rows` under it.
    fn height(self, rows: usize) -> f32 {
        HEADING + GAP + rows as f32 * self.pitch.y
    }
}

fn describe_levels(
    mut panels: ResMut<Panels>,
    mut catalogue: ResMut<Catalogue>,
    scrolled: Query<&ScrollPosition, With<ScrollArea>>,
    files: Res<Files>,
    save: Res<SaveStore>,
    layout: Res<Layout>,
) {
    let grid = Grid::new(&layout);
    let campaign = catalogue.entries.iter().filter(|entry| entry.category == Category::Campaign);
    let campaign: Vec<_> = campaign.collect();
    let head = page_head(&campaign, &save).width(grid.width());
    let (acts, height) = acts(&campaign, &save, grid);

    // From the top of what is in view to the top of the next shelf.
    let mut top = height - scrolled.single().map_or(0.0, |position| position.y);
    let mut shelf = |category: Category, name: &str, note: String| {
        let mut cards = Vec::new();
        for entry in catalogue.entries.iter_mut().filter(|entry| entry.category == category) {
            let y = top + grid.height(cards.len() / ACROSS);
            entry.is_in_view = (-2.0 * grid.pitch.y..2.0 * layout.size.y).contains(&y);
            cards.push(level_card(entry, &save, true, grid.face));
        }
        top += grid.height(cards.len().div_ceil(ACROSS));
        let title = shelf_title(name, theme::TEXT).with(text(note).quiet());
        column().fixed().gap(GAP).with(title).all(in_rows(cards))
    };
    let folder = elide(&Source::shorten(&files.assets.join(LEVELS)), 44);
    let shelves = [
        shelf(Category::Studies, "Studies", "Small scenes with nothing to lose".into()),
        shelf(
            Category::Own,
            "Your levels",
            format!("Run `sightline new NAME`, or put a file in {folder}"),
        ),
    ];
    let content = column().fixed().width(grid.width()).gap(GAP).all(acts).all(shelves);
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
    panels.menu = Some(page.with(list).with(row().fixed().centred().with(head)));
}

fn page_head(campaign: &[&Entry], save: &Save) -> Element {
    let won: u32 = campaign.iter().map(|entry| u32::from(save.medals_in(&entry.key, false))).sum();
    let tally = row()
        .gap(8.0)
        .with(Icon::Medal(true).sized(20.0, 20.0))
        .with(text(format!("{won} of {} medals", 3 * campaign.len())).font(16.0))
        .tip(medals_tip());
    let right = row()
        .fixed()
        .gap(24.0)
        .with(tally)
        .with(button("Watch a plan", Navigate::OpenMenu(Menu::Plans)))
        .with(button("Back", Navigate::Title));
    spread(text("Levels").font(28.0).bold(), right).height(60.0)
}

/// Each act's heading and rows of regions, and the height of it all.
fn acts(campaign: &[&Entry], save: &Save, grid: Grid) -> (Vec<Element>, f32) {
    let (mut parts, mut height, mut is_next_open) = (Vec::new(), 0.0, true);
    for act in campaign.chunk_by(|_, next| next.act.is_empty()) {
        if !act[0].act.is_empty() {
            let rule = row().grow().height(1.0).fill(theme::EDGE);
            let name = text(elide(&act[0].act, 60)).font(16.0).bold().quiet();
            parts.push(row().fixed().height(HEADING).pad(RIM, 0.0).gap(14.0).with(name).with(rule));
            height += HEADING + GAP;
        }
        let (columns, depths): (Vec<_>, Vec<_>) =
            region_columns(act, save, grid, &mut is_next_open).into_iter().unzip();
        height += depths
            .chunks(ACROSS)
            .map(|row| grid.height(row.iter().copied().fold(0, usize::max)))
            .sum::<f32>();
        parts.extend(in_rows(columns));
    }
    (parts, height)
}

/// A column for each run of levels that share their scenery, with how many cards it has.
fn region_columns(
    act: &[&Entry],
    save: &Save,
    grid: Grid,
    is_next_open: &mut bool,
) -> Vec<(Element, usize)> {
    let mut columns: Vec<(Biome, Vec<Element>)> = Vec::new();
    for entry in act {
        // A win opens the level after it. A broken level cannot be won, so it bars nothing.
        let is_open = *is_next_open || save.has_won(&entry.key);
        let is_broken = entry.details.as_ref().is_some_and(|details| details.about.is_err());
        *is_next_open = save.has_won(&entry.key) || is_open && is_broken;
        let card = level_card(entry, save, is_open, grid.face);
        match columns.last_mut() {
            Some((region, cards))
                if cards.len() < DOWN && entry.region.is_none_or(|own| own == *region) =>
            {
                cards.push(card)
            }
            _ => columns.push((entry.region.unwrap_or_default(), vec![card])),
        }
    }
    let describe = |(region, cards): (_, Vec<_>)| {
        let (name, color) = match region {
            Biome::Moor => ("The Moor", Color::srgb_u8(0xB9, 0xD9, 0x8A)),
            Biome::Ruins => ("The Ruins", Color::srgb_u8(0xF0, 0xB9, 0x8D)),
            Biome::Marsh => ("The Marsh", Color::srgb_u8(0x7F, 0xDB, 0xC4)),
            Biome::Snow => ("The Snow", Color::srgb_u8(0xCF, 0xE2, 0xFF)),
        };
        let depth = cards.len();
        (column().fixed().gap(GAP).with(shelf_title(name, color)).all(cards), depth)
    };
    columns.into_iter().map(describe).collect()
}

fn shelf_title(name: &str, color: Color) -> Element {
    let name = text(name).font(18.0).bold().color(color);
    row().fixed().height(HEADING).pad(RIM, 0.0).gap(14.0).align(AlignItems::Baseline).with(name)
}

/// Not left to wrapping, which rounding could break a card early.
fn in_rows(cells: Vec<Element>) -> impl Iterator<Item = Element> {
    let (rows, mut cells) = (cells.len().div_ceil(ACROSS), cells.into_iter());
    (0..rows).map(move |_| {
        row().fixed().gap(GAP).align(AlignItems::Start).all(cells.by_ref().take(ACROSS))
    })
}
