//! Which campaign level comes next.

use super::state::Session;
use crate::{
    game::platform::{SavedProgress, level_key},
    level::files::{CAMPAIGN, File, Library},
    sim::orders::History,
};

/// The one that a win in this session opens.
pub fn level_after(library: &Library, session: &Session, history: &History) -> Option<File> {
    let file = session.earns_medals(history).then_some(&session.request.file)?;
    let levels = library.levels_in(CAMPAIGN).into_iter();
    levels.skip_while(|other| level_key(library, other) != level_key(library, file)).nth(1)
}

pub fn first_unwon_level(library: &Library, saved: &SavedProgress) -> Option<File> {
    let mut levels = library.levels_in(CAMPAIGN).into_iter();
    levels.find(|file| !saved.medals.contains_key(&level_key(library, file)))
}
