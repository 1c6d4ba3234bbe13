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
    pub ground: Option<Rgb>,
    pub foliage: Option<Rgb>,
    pub stone: Option<Rgb>,
    pub water: Option<Rgb>,
    /// The hue of the moonlight.
    pub night: Option<Rgb>,
}
