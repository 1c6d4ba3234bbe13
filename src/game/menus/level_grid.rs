//! The layout of the Levels screen: the campaign by act and region, and then the shelves of other
//! levels.

use bevy::prelude::*;

use super::{
    catalogue::{Category, Entry},
    level_card::{RIM, face_size},
};
use crate::{game::core::Layout, level::Biome};

/// Number of cards across the page.
pub const ACROSS: usize = 4;
/// Maximum number of cards in one region's column.
const DOWN: usize = 3;
/// Maximum width of the page, in UI pixels.
const WIDEST_PAGE: f32 = 1700.0;
/// Margin round the page, in UI pixels.
pub const MARGIN: f32 = 24.0;
/// Space between cards, in UI pixels.
pub const GAP: f32 = 10.0;
/// Height of a heading, in UI pixels.
pub const HEADING: f32 = 24.0;

/// The size and spacing of level cards for the current window size, in UI pixels.
#[derive(Clone, Copy)]
pub struct Grid {
    /// Size of a card's picture.
    pub face: Vec2,
    /// Distance from the start of one card to the start of the next, across and down.
    pub pitch: Vec2,
}

impl Grid {
    pub fn new(layout: &Layout) -> Self {
        let room = layout.size.x.min(WIDEST_PAGE) - 2.0 * MARGIN + GAP;
        let face = face_size((room / ACROSS as f32).floor() - GAP);
        Self { face, pitch: face + 2.0 * RIM + GAP }
    }

    /// Returns the width of a full row of cards, in UI pixels.
    pub fn width(self) -> f32 {
        ACROSS as f32 * self.pitch.x - GAP
    }

    /// Returns the height of a heading with `rows` rows of cards under it, in UI pixels.
    pub fn height(self, rows: usize) -> f32 {
        HEADING + GAP + rows as f32 * self.pitch.y
    }
}

/// One act of the campaign, with its levels grouped into regions.
pub struct Act<'a> {
    /// The act's heading. Only the first act can have an empty one.
    pub title: &'a str,
    pub regions: Vec<Region<'a>>,
}

/// A column of consecutive campaign levels that share a biome.
pub struct Region<'a> {
    pub biome: Biome,
    pub entries: Vec<&'a Entry>,
}

impl Act<'_> {
    /// Returns the height of the act's title and cards, in UI pixels.
    fn height(&self, grid: Grid) -> f32 {
        let title = if self.title.is_empty() { 0.0 } else { HEADING + GAP };
        let deepest = |row: &[Region]| row.iter().map(|it| it.entries.len()).max().unwrap_or(0);
        title + self.regions.chunks(ACROSS).map(|row| grid.height(deepest(row))).sum::<f32>()
    }
}

/// Returns the entries that belong to the campaign, in order.
pub fn campaign(entries: &[Entry]) -> Vec<&Entry> {
    entries.iter().filter(|entry| entry.category == Category::Campaign).collect()
}

/// Splits the campaign into acts. Each level that has an act heading starts a new one.
pub fn acts(entries: &[Entry]) -> Vec<Act<'_>> {
    campaign(entries)
        .chunk_by(|_, next| next.act.is_empty())
        .map(|levels| Act { title: &levels[0].act, regions: regions(levels) })
        .collect()
}

/// Splits an act's levels into columns, starting a new one when the biome changes or a column is
/// full.
fn regions<'a>(act: &[&'a Entry]) -> Vec<Region<'a>> {
    let mut regions: Vec<Region> = Vec::new();
    for &entry in act {
        match regions.last_mut() {
            Some(last)
                if last.entries.len() < DOWN && entry.region.is_none_or(|it| it == last.biome) =>
            {
                last.entries.push(entry)
            }
            _ => regions
                .push(Region { biome: entry.region.unwrap_or_default(), entries: vec![entry] }),
        }
    }
    regions
}

/// A section of the Levels screen below the campaign: a heading with rows of cards under it.
pub struct Shelf {
    pub category: Category,
    /// Indices into the catalogue's entries.
    pub cards: Vec<usize>,
    /// Distance from the top of the list to the shelf's heading, in UI pixels.
    pub top: f32,
}

/// Lays out the shelves below the campaign: the studies, the player's own levels, and then one for
/// each pack.
pub fn shelves(entries: &[Entry], grid: Grid) -> Vec<Shelf> {
    let all_of = |category: Category| {
        Vec::from_iter((0..entries.len()).filter(|&index| entries[index].category == category))
    };
    let mut top: f32 = acts(entries).iter().map(|act| act.height(grid)).sum();
    let mut shelves = Vec::new();
    let mut add = |category: Category, cards: Vec<usize>| {
        let height = grid.height(cards.len().div_ceil(ACROSS));
        shelves.push(Shelf { category, cards, top });
        top += height;
    };
    add(Category::Studies, all_of(Category::Studies));
    add(Category::Own, all_of(Category::Own));
    let folder = |index: usize| entries[index].file.path.parent();
    for pack in all_of(Category::Pack).chunk_by(|&a, &b| folder(a) == folder(b)) {
        add(Category::Pack, pack.to_vec());
    }
    shelves
}
