//! The land in its true colours, as daylight would show it: soil, water, paving and plants.
//! All of it is flat, and nothing in it changes a rule.

mod baking;
mod bridges;
mod features;
mod palette;
mod picture;
mod plane;
mod plants;
mod soil;
#[cfg(test)]
mod tests;
mod variation;

pub use self::{
    baking::{Baker, bake_land},
    features::Land,
    palette::Palette,
    variation::{dice, scale_of, seed_of},
};
