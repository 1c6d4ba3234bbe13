//! Kinds of turret, and what they see and fight with.

use std::sync::Arc;

use super::{LensEffect, Rgb, UpgradeEffect};
pub use crate::level::format::TurretShape;
use crate::{level::Ticks, vision::Eye};

#[derive(Clone, Debug, PartialEq)]
pub struct TurretKind {
    pub name: String,
    /// The name that players see.
    pub title: String,

    pub description: String,
    pub shape: TurretShape,
    pub color: Rgb,
    pub cost: u32,
    pub loadout: Arc<Loadout>,
    /// A turret may take one of these.
    pub upgrades: Vec<Upgrade>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Upgrade {
    pub name: String,
    pub cost: u32,
    pub effects: Vec<UpgradeEffect>,
}

/// What a turret sees and fights with.
#[derive(Clone, Debug, PartialEq)]
pub struct Loadout {
    /// The whole width, in degrees.
    pub cone: f32,
    /// Degrees a second with no target.
    pub pan: f32,
    /// Degrees a second with one; 0 never follows it.
    pub track: f32,
    /// Outward from the turret.
    pub bands: Vec<Band>,
    pub drones: Option<Drones>,
    /// The effects of its lenses, stacked. Those on range and cone are in the numbers above.
    pub effects: Vec<LensEffect>,
}

impl Loadout {
    pub fn range(&self) -> f32 {
        self.bands.last().map_or(0.0, |band| band.to)
    }

    /// How far its furthest weapon reaches, or 0 if it has none.
    pub fn weapon_range(&self) -> f32 {
        self.bands.iter().rfind(|band| band.act.weapon().is_some()).map_or(0.0, |band| band.to)
    }

    /// That, or how far it sees if it has no weapon.
    pub fn useful_range(&self) -> f32 {
        if self.is_armed() { self.weapon_range() } else { self.range() }
    }

    /// Which band holds a squared distance. A border belongs to the nearer band.
    #[inline]
    pub fn band_at(&self, distance_squared: f32) -> Option<usize> {
        self.bands.iter().position(|band| Eye::reaches(band.to, distance_squared))
    }

    /// The same, if it sees in that band.
    #[inline]
    pub fn band_seeing(&self, distance_squared: f32) -> Option<usize> {
        self.band_at(distance_squared).filter(|&band| self.bands[band].act.sees())
    }

    pub fn has_sight(&self) -> bool {
        self.bands.iter().any(|band| band.act.sees())
    }

    pub fn has(&self, attack: Attack) -> bool {
        self.weapons().any(|weapon| weapon.attack == attack)
    }

    pub fn weapons(&self) -> impl Iterator<Item = Weapon> {
        self.bands.iter().filter_map(|band| band.act.weapon())
    }

    /// Returns the strongest slow that the turret can put on a troop, as a multiplier of speed.
    pub fn slowest_pace(&self) -> f32 {
        let on_sight = self.effects.iter().map(|effect| match *effect {
            LensEffect::Slow(slow) => Some(slow),
            _ => None,
        });
        let on_hit =
            self.weapons().map(|weapon| weapon.slow).chain(self.drones.map(|drones| drones.slow));
        on_sight.chain(on_hit).flatten().fold(1.0, |slowest, slow| slow.pace.min(slowest))
    }

    pub fn is_armed(&self) -> bool {
        self.weapons().next().is_some()
    }

    pub fn drone_count(&self) -> usize {
        self.drones.map_or(0, |drones| drones.count as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub to: f32,
    pub act: Act,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Blind,
    Watch { mark: Ticks },
    Attack(Weapon),
}

impl Act {
    /// A lob goes by the sight of others.
    #[inline]
    pub fn sees(self) -> bool {
        !matches!(self, Self::Blind | Self::Attack(Weapon { attack: Attack::Lob, .. }))
    }

    /// How long a troop that is seen here stays marked.
    pub fn mark(self) -> Ticks {
        if let Self::Watch { mark } = self { mark } else { Ticks(0) }
    }

    pub fn weapon(self) -> Option<Weapon> {
        match self {
            Self::Attack(weapon) => Some(weapon),
            Self::Blind | Self::Watch { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weapon {
    pub attack: Attack,
    pub damage: u32,
    /// At least one tick.
    pub reload: Ticks,
    pub slow: Option<Slow>,
    /// How far round its target it also hurts; 0 for not at all.
    pub splash: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slow {
    /// Multiplies a troop's speed. It is more than 0 and less than 1.
    pub pace: f32,
    /// At least one tick.
    pub lasts: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Laser,
    Pierce,
    Scorch,
    Lob,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drones {
    /// At least one.
    pub count: u32,
    /// Units a second.
    pub speed: f32,
    /// How far from their turret they may fly.
    pub leash: f32,
    /// How long they hunt a troop after any turret last saw it.
    pub memory: Ticks,
    pub damage: u32,
    pub reload: Ticks,
    /// How far a projectile flies.
    pub range: f32,
    /// A projectile's units a second.
    pub shot_speed: f32,
    pub slow: Option<Slow>,
    pub splash: f32,
}
