//! What each edit does to a level's text. Pure. An edit gives none if it cannot be made.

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
    waves::Grip,
};
pub use crate::game::input::KindName;
