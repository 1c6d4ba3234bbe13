//! The fields of a kind that are a choice of one word. They need no check, so the checked kinds use
//! them as they are.

use serde::Deserialize;

/// Which model a turret is drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum TurretShape {
    #[default]
    Barrel,
    Needle,
    Dish,
    Comb,
    Bowl,
}

/// Which creature a troop is drawn as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum TroopShape {
    #[default]
    Chevron,
    Dart,
    Dot,
    Star,
    Wing,
    Kite,
    Lens,
    Shield,
    Buckler,
    Block,
    Puff,
    Crescent,
    Cluster,
    Cross,
    Crown,
}

/// How a troop finds its way. Each gait has its own steering system in `sim`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Gait {
    #[default]
    March,
    Dodge,
    Sneak,
    Fly,
    Wander,
}
