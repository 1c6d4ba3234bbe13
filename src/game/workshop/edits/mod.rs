//! The workshop's edits, as pure functions from a level's text to new text. An edit returns None if
//! it cannot be made.

mod adding;
mod clips;
mod editor;
mod gates;
pub mod kinds;
mod shaping;
mod symmetry;
#[cfg(test)]
mod tests;
mod values;
pub mod waves;

pub use self::{
    adding::Stroke,
    editor::{Editor, Flip},
    values::*,
    waves::BarPart,
};
pub use crate::game::input::KindName;
