//! Saved progress, which only `SaveStore` writes. The rules:
//!
//! 1. The game never hands over a whole save, only a [`Change`] to one thing in it.
//! 2. A write locks the file, reads it, applies the changes and replaces it in one step. So another
//!    copy of the game loses nothing, and a kill leaves the old file or the new.
//! 3. A damaged file is set aside, never overwritten. A readable set-aside file is merged back.
//! 4. A file that cannot be read, or is from a newer version, is left where it is.
//! 5. Writes happen on another thread. One that fails is tried again, and once more at exit.

mod change;
mod disk;
mod format;
mod logbook;
mod scores;
mod store;
mod unlocks;

pub use self::{change::*, format::*, logbook::LoggedNight, scores::*, store::*, unlocks::*};
