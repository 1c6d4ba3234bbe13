//! How the field is drawn: everything goes into one of a few meshes, a draw call each, however many
//! troops there are.

mod canvas;
mod flat;
pub mod glyph;

mod layers;
mod raster;

pub(super) use self::layers::plugin;
pub use self::{
    canvas::{Canvas, Ring},
    flat::Flat,
    layers::{Paint, PaintSystems},
};
