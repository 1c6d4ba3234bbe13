//! Effects: the building blocks of lenses, upgrades and troops' traits.
//!
//! Each of those is a list of effects. One file holds everything about one sort of effect: how it
//! is read from a kind's fields and checked, how it stacks, and how it is described to the player.

mod bonus;
mod fact;
mod lens;
mod reader;
mod traits;
mod upgrade;

pub use self::{
    bonus::*,
    fact::{
        Fact, elide, format_change, format_decimal, format_percent, format_seconds, format_whole,
    },
    lens::*,
    traits::*,
    upgrade::*,
};
