//! What a line on the map is made of.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Material {
    /// Stops feet, sight and shots.
    #[default]
    Wall,
    /// Stops feet, and reflects sight and shots by both faces.
    Mirror,
    /// Stops only feet.
    Glass,
    /// Stops only sight and shots.
    Hedge,
}

impl Material {
    pub const ALL: [Self; 4] = [Self::Wall, Self::Mirror, Self::Glass, Self::Hedge];

    /// The field of a level that lists them.
    pub fn field(self) -> &'static str {
        match self {
            Self::Wall => "walls",
            Self::Mirror => "mirrors",
            Self::Glass => "glass",
            Self::Hedge => "hedges",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Mirror => "mirror",
            Self::Glass => "glass",
            Self::Hedge => "hedge",
        }
    }
}
