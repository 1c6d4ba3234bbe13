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
    Prism,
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
    Moth,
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

/// A number that an effect can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
pub enum Stat {
    Damage,
    /// The seconds between shots.
    Reload,
    Splash,
    /// How many other troops a laser also strikes.
    Forks,
    Range,
    Cone,
    /// How fast a turret pans and tracks.
    Turning,
    Bounces,
    Cost,
    Speed,
    Armour,
    DamageTaken,
}

/// Something done to a troop that a kind can be immune to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Ailment {
    Burn,
    Slow,
    Stun,
    Push,
}
