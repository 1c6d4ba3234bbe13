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
    /// The share of its supply that a relay passes on.
    Supply,
    /// The share of its fire that a turret feeds to a relay while it has a target.
    Feeding,
    /// Whether a night's scout sees the turret. At 0 it does not.
    Visibility,
    /// How many eyes a turret's effects count on a troop.
    Eyes,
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

/// Something that a turret may fight with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::VariantArray)]
pub enum Armament {
    Laser,
    Pierce,
    Scorch,
    Lob,
    Drones,
    Relay,
}

/// A way of thinking about light that a charm rewards.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
pub enum Family {
    Dark,
    Crossfire,
    Mirror,
    Stare,
    Supply,
    Rumour,
}
