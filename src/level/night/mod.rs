//! A night's validated tables, from which the `night` module generates its map, waves and offers.

mod difficulty;
mod layout;
mod market;
mod rules;

pub use self::{difficulty::*, layout::*, market::*, rules::*};
