//! The region that a level lies in, and the colours that it changes.

use serde::Deserialize;

use super::Rgb;

/// It changes how the level looks and sounds, and no rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename = "Scenery")]
pub enum Biome {
    #[default]
    Moor,
    Marsh,
    Ruins,
    Snow,
}

/// A level's `palette`. Each colour that it gives replaces its region's own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tints {
    pub ground: Option<Rgb>,
    pub foliage: Option<Rgb>,
    pub stone: Option<Rgb>,
    pub water: Option<Rgb>,
    /// The hue of the moonlight.
    pub night: Option<Rgb>,
}
