//! Three-dimensional models, built in code from simple solids, and the means to turn them into
//! textures. The land and every unit are made this way, so the game needs no image files.
//!
//! A model is seen from the south and above. Its feet stay where they are on the field, and each
//! unit of height moves a point [`LEAN`] units up the screen.

mod depth;
mod lattice;
mod model;
pub mod noise;
mod shape;
mod solid;
mod surface;
mod units;

pub use self::{
    depth::DepthBuffer,
    lattice::Lattice,
    model::Model,
    shape::Shape,
    solid::{LEAN, Solid, project},
    surface::{Pattern, Surface, rgb},
    units::{TOWER_HEIGHT, UnitModel, lamp_reach},
};
