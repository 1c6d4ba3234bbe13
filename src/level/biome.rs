//! The region that a level lies in.

use serde::Deserialize;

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
