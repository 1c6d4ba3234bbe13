//! The layout of the Levels screen: the campaign by act and region, and then the shelves of other
//! levels.

use bevy::prelude::*;

use super::{
    catalogue::{CatalogueEntry, LevelCategory},
    level_card::{CARD_BORDER, card_picture_size},
};
use crate::{game::core::Layout, level::Biome};

/// Number of cards across the page.
pub const COLUMNS: usize = 4;
/// Maximum number of cards in one region's column.
const MAX_CARDS_PER_REGION: usize = 3;
/// Maximum width of the page, in UI pixels.
const MAX_PAGE_WIDTH: f32 = 1700.0;
/// Margin round the page, in UI pixels.
pub const MARGIN: f32 = 24.0;
/// Space between cards, in UI pixels.
pub const GAP: f32 = 10.0;
/// Height of a heading, in UI pixels.
pub const HEADING_HEIGHT: f32 = 24.0;

/// The size and spacing of level cards for the current window size, in UI pixels.
#[derive(Clone, Copy)]
pub struct CardGrid {
    /// Size of a card's picture.
    pub picture_size: Vec2,
    /// Distance from the start of one card to the start of the next, across and down.
    pub stride: Vec2,
}

impl CardGrid {
    /// Sizes the cards so that `COLUMNS` of them fit across the page.
    pub fn new(layout: &Layout) -> Self {
        let available_width = layout.size.x.min(MAX_PAGE_WIDTH) - 2.0 * MARGIN + GAP;
        let picture_size = card_picture_size((available_width / COLUMNS as f32).floor() - GAP);
        Self { picture_size, stride: picture_size + 2.0 * CARD_BORDER + GAP }
    }

    /// Returns the width of a full row of cards, in UI pixels.
    pub fn width(self) -> f32 {
        COLUMNS as f32 * self.stride.x - GAP
    }

    /// Returns the height of a heading with `rows` rows of cards under it, in UI pixels.
    pub fn height(self, rows: usize) -> f32 {
        HEADING_HEIGHT + GAP + rows as f32 * self.stride.y
    }
}

/// One act of the campaign, with its levels grouped into regions.
pub struct CampaignAct<'a> {
    /// The act's heading. Only the first act can have an empty one.
    pub title: &'a str,
    pub regions: Vec<Region<'a>>,
}

/// A column of consecutive campaign levels that share a biome.
pub struct Region<'a> {
    pub biome: Biome,
    /// The region's levels, from top to bottom.
    pub entries: Vec<&'a CatalogueEntry>,
}

impl CampaignAct<'_> {
    /// Returns the height of the act's title and cards, in UI pixels.
    fn height(&self, grid: CardGrid) -> f32 {
        let title = if self.title.is_empty() { 0.0 } else { HEADING_HEIGHT + GAP };
        let longest_column =
            |row: &[Region]| row.iter().map(|region| region.entries.len()).max().unwrap_or(0);
        title
            + self.regions.chunks(COLUMNS).map(|row| grid.height(longest_column(row))).sum::<f32>()
    }
}

/// Returns the entries that belong to the campaign, in order.
pub fn campaign_entries(entries: &[CatalogueEntry]) -> Vec<&CatalogueEntry> {
    entries.iter().filter(|entry| entry.category == LevelCategory::Campaign).collect()
}

/// Splits the campaign into acts. Each level that has an act heading starts a new one.
pub fn group_into_acts(entries: &[CatalogueEntry]) -> Vec<CampaignAct<'_>> {
    campaign_entries(entries)
        .chunk_by(|_, next| next.act_heading.is_empty())
        .map(|levels| CampaignAct {
            title: &levels[0].act_heading,
            regions: group_into_regions(levels),
        })
        .collect()
}

/// Splits an act's levels into columns, starting a new one when the biome changes or a column is
/// full.
fn group_into_regions<'a>(act: &[&'a CatalogueEntry]) -> Vec<Region<'a>> {
    let mut regions: Vec<Region> = Vec::new();
    for &entry in act {
        match regions.last_mut() {
            Some(last)
                if last.entries.len() < MAX_CARDS_PER_REGION
                    && entry.biome.is_none_or(|biome| biome == last.biome) =>
            {
                last.entries.push(entry)
            }
            _ => regions
                .push(Region { biome: entry.biome.unwrap_or_default(), entries: vec![entry] }),
        }
    }
    regions
}

/// A section of the Levels screen below the campaign: a heading with rows of cards under it.
pub struct Shelf {
    pub category: LevelCategory,
    /// Indices into the catalogue's entries.
    pub entry_indices: Vec<usize>,
    /// Distance from the top of the list to the shelf's heading, in UI pixels.
    pub top: f32,
}

/// Lays out the shelves below the campaign: the studies, the player's own levels, and then one for
/// each pack.
pub fn lay_out_shelves(entries: &[CatalogueEntry], grid: CardGrid) -> Vec<Shelf> {
    let indices_of = |category: LevelCategory| {
        Vec::from_iter((0..entries.len()).filter(|&index| entries[index].category == category))
    };
    let mut top: f32 = group_into_acts(entries).iter().map(|act| act.height(grid)).sum();
    let mut shelves = Vec::new();
    let mut add_shelf = |category: LevelCategory, entry_indices: Vec<usize>| {
        let height = grid.height(entry_indices.len().div_ceil(COLUMNS));
        shelves.push(Shelf { category, entry_indices, top });
        top += height;
    };
    add_shelf(LevelCategory::Studies, indices_of(LevelCategory::Studies));
    add_shelf(LevelCategory::Own, indices_of(LevelCategory::Own));
    let folder = |index: usize| entries[index].file.path.parent();
    for pack in indices_of(LevelCategory::Pack).chunk_by(|&a, &b| folder(a) == folder(b)) {
        add_shelf(LevelCategory::Pack, pack.to_vec());
    }
    shelves
}
