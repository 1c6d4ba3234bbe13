//! What the player's wins have unlocked.

use super::format::{Save, level_key};
use crate::level::files::{CAMPAIGN_FOLDER, File, Library};

/// Nights open once this many of the campaign's levels are won.
pub const LEVELS_BEFORE_NIGHTS: usize = 6;

/// Whether the player has won the campaign level that opens Nights, or any later one.
pub fn are_nights_unlocked(library: &Library, save: &Save) -> bool {
    let mut later = library.levels_in(CAMPAIGN_FOLDER).into_iter().skip(LEVELS_BEFORE_NIGHTS - 1);
    later.any(|level| save.has_won(&level_key(library, &level)))
}

/// Returns the first level of the campaign that the player has yet to win.
pub fn first_unwon_level(library: &Library, save: &Save) -> Option<File> {
    library
        .levels_in(CAMPAIGN_FOLDER)
        .into_iter()
        .find(|file| !save.has_won(&level_key(library, file)))
}
