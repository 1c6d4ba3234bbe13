//! The region that a level is set in, and the colours that the level overrides.

use serde::Deserialize;

use super::Rgb;

/// A level's `scenery`. It decides how the level looks and sounds, and affects no rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename = "Scenery")]
pub enum Biome {
    #[default]
    Moor,
    Marsh,
    Ruins,
    Snow,
}

/// A level's `palette`. Each colour that is set replaces the biome's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct PaletteOverrides {
    /// The colour of the ground. `None` keeps the biome's.
    pub ground: Option<Rgb>,
    /// The colour of plants. `None` keeps the biome's.
    pub foliage: Option<Rgb>,
    /// The colour of stone. `None` keeps the biome's.
    pub stone: Option<Rgb>,
    /// The colour of water. `None` keeps the biome's.
    pub water: Option<Rgb>,
    /// The hue of the moonlight.
    pub night: Option<Rgb>,
}
