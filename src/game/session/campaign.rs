//! Which level comes next, in the campaign or in a pack.

use super::state::{BattleOrigin, Session};
use crate::{
    game::platform::{Save, level_key},
    level::files::{CAMPAIGN, File, Library},
};

/// The one that a win in this battle opens.
pub fn level_after(library: &Library, session: &Session, origin: &BattleOrigin) -> Option<File> {
    let levels = library.series_of(&session.file).into_iter();
    levels
        .skip_while(|other| level_key(library, other) != session.key)
        .nth(1)
        .filter(|_| origin.earns_medals())
}

pub fn first_unwon_level(library: &Library, save: &Save) -> Option<File> {
    library.levels_in(CAMPAIGN).into_iter().find(|file| !save.has_won(&level_key(library, file)))
}
