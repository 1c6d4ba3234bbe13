//! Bakes the land: the ground, and all that stands still on it. Nothing here changes a rule.
//!
//! A [`Site`] is what follows from a level alone, such as its worn tracks and its houses. To bake a
//! view of it, `soil` colours the ground, `scenery` builds the solids that stand on it, `shadows`
//! works out where the sky reaches, and `bake` puts them together texel by texel.

mod bake;
mod baker;
mod bridges;
mod entrances;
mod houses;
mod palette;
mod scalar_grid;
mod scenery;
mod shadows;
mod site;
mod soil;
#[cfg(test)]
mod tests;
mod tracks;
mod variation;

pub use self::{
    bake::{Bake, Pass},
    baker::{ShownSite, TerrainBaker, bake_land},
    entrances::Entrance,
    houses::{House, Square},
    palette::Palette,
    site::Site,
    variation::PositionRng,
};
