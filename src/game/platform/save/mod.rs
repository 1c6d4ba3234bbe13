//! Progress, and its one owner. The rules:
//!
//! 1. The game never hands over a whole save, only a [`Change`] to one thing in it.
//! 2. A write locks the file, reads it, applies the changes and replaces it in one step. So another
//!    copy of the game loses nothing, and a kill leaves the old file or the new.
//! 3. A file that cannot be understood is set aside first, as is one that cannot be read at launch.
//!    Neither is ever overwritten.
//! 4. Writes happen on another thread. One that fails is tried again, and once more at exit.

mod change;
mod disk;
mod format;
mod scores;
mod store;

pub use self::{change::*, format::*, scores::*, store::*};
