//! Where each card lies on the Levels screen: the campaign by act and region, and then the shelves.

use bevy::prelude::*;

use super::{
    catalogue::{Category, Entry},
    level_card::{RIM, face_size},
};
use crate::{game::core::Layout, level::Biome};

/// Cards across the page, and the most in one region's column.
pub const ACROSS: usize = 4;
const DOWN: usize = 3;
/// UI pixels.
const WIDEST_PAGE: f32 = 1700.0;
pub const MARGIN: f32 = 24.0;
pub const GAP: f32 = 10.0;
pub const HEADING: f32 = 24.0;

/// The sizes that follow from the window's, in UI pixels.
#[derive(Clone, Copy)]
pub struct Grid {
    /// A card's picture.
    pub face: Vec2,
    /// From one card to the next.
    pub pitch: Vec2,
}

impl Grid {
    pub fn new(layout: &Layout) -> Self {
        let room = layout.size.x.min(WIDEST_PAGE) - 2.0 * MARGIN + GAP;
        let face = face_size((room / ACROSS as f32).floor() - GAP);
        Self { face, pitch: face + 2.0 * RIM + GAP }
    }

    pub fn width(self) -> f32 {
        ACROSS as f32 * self.pitch.x - GAP
    }

    /// Of a heading and the `rows` under it.
    pub fn height(self, rows: usize) -> f32 {
        HEADING + GAP + rows as f32 * self.pitch.y
    }
}

/// A part of the campaign.
pub struct Act<'a> {
    /// Only the first act's can be empty.
    pub title: &'a str,
    pub regions: Vec<Region<'a>>,
}

/// A column of levels that share their scenery.
pub struct Region<'a> {
    pub biome: Biome,
    pub entries: Vec<&'a Entry>,
}

impl Act<'_> {
    fn height(&self, grid: Grid) -> f32 {
        let title = if self.title.is_empty() { 0.0 } else { HEADING + GAP };
        let deepest = |row: &[Region]| row.iter().map(|it| it.entries.len()).max().unwrap_or(0);
        title + self.regions.chunks(ACROSS).map(|row| grid.height(deepest(row))).sum::<f32>()
    }
}

pub fn campaign(entries: &[Entry]) -> Vec<&Entry> {
    entries.iter().filter(|entry| entry.category == Category::Campaign).collect()
}

pub fn acts(entries: &[Entry]) -> Vec<Act<'_>> {
    campaign(entries)
        .chunk_by(|_, next| next.act.is_empty())
        .map(|levels| Act { title: &levels[0].act, regions: regions(levels) })
        .collect()
}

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

/// A heading with rows of cards under it.
pub struct Shelf {
    pub category: Category,
    /// Indices into the catalogue's entries.
    pub cards: Vec<usize>,
    /// UI pixels from the top of the list down to its heading.
    pub top: f32,
}

/// The studies, the player's own levels, and then each pack.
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
