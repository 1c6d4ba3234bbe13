//! How the field is drawn: everything goes into one of a few meshes, a draw call each, however many
//! troops there are.

mod canvas;
mod flat;
pub mod glyph;
mod layers;
mod lighting;
mod quality;
mod raster;

use bevy::prelude::*;

pub use self::{
    canvas::{Canvas, Ring, blazing},
    flat::Flat,
    layers::{Paint, PaintSystems},
    lighting::{LandTexture, Lighting},
    quality::Quality,
    raster::Raster,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((layers::plugin, lighting::plugin, quality::plugin));
}
