//! What a line on the map is made of.

use serde::{Deserialize, Serialize};

/// What a line on the map is made of, which decides what it blocks.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr,
)]
pub enum Material {
    /// Blocks walking, sight and shots.
    #[default]
    Wall,
    /// Blocks walking, and reflects sight and shots on both faces.
    Mirror,
    /// Blocks only walking.
    Glass,
    /// Blocks only sight and shots.
    Hedge,
}

impl Material {
    /// Every material, in the order of declaration, so that `material as usize` is its index.
    pub const ALL: [Self; 4] = [Self::Wall, Self::Mirror, Self::Glass, Self::Hedge];

    /// Returns the name of the field of a level file that lists the lines of this material.
    pub fn field_name(self) -> &'static str {
        match self {
            Self::Wall => "walls",
            Self::Mirror => "mirrors",
            Self::Glass => "glass",
            Self::Hedge => "hedges",
        }
    }

    /// Returns the word that messages use for one line of this material.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Mirror => "mirror",
            Self::Glass => "glass",
            Self::Hedge => "hedge",
        }
    }
}
