//! Three-dimensional models, built in code from simple solids, and the rasteriser that turns them
//! into textures. The land and every unit are made this way, so the game needs no image files.
//!
//! Models are seen from the south and above, in an oblique projection. A point on the ground stays
//! where it is on the field, and each unit of height moves a point [`HEIGHT_SHEAR`] units up the
//! screen.

mod depth;
mod grid;
mod model;
pub mod noise;
mod shape;
mod solid;
mod surface;
mod units;

pub use self::{
    depth::DepthBuffer,
    grid::TexelGrid,
    model::Model,
    shape::Shape,
    solid::{HEIGHT_SHEAR, Solid, project},
    surface::{Pattern, Surface, rgb},
    units::{TOWER_HEIGHT, UnitModel, muzzle_distance},
};
