//! The kinds of turret and troop, as checked. Their numbers come from units.ron and the level.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{math::Vec2, reflect::Reflect};
use serde::Deserialize;

use super::Ticks;
use crate::{
    geometry::{Segment, angle},
    vision::Eye,
};

#[derive(Clone, Debug, Default)]
pub struct Units {
    pub turrets: BTreeMap<String, Arc<TurretKind>>,
    /// Sorted by name, and indexed by [`TroopKindId`].
    pub troops: Vec<TroopKind>,
    pub barricade: Option<BarricadeKind>,
}

impl Units {
    pub fn troop(&self, id: TroopKindId) -> &TroopKind {
        &self.troops[usize::from(id.0)]
    }

    pub fn troop_named(&self, name: &str) -> Option<TroopKindId> {
        let index = self.troops.binary_search_by(|kind| kind.name.as_str().cmp(name));
        index.ok().map(|index| TroopKindId(index as u16))
    }
}

/// sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

#[derive(Clone, Copy, Debug)]
pub struct BarricadeKind {
    pub cost: u32,
    pub length: f32,
}

impl BarricadeKind {
    /// With its middle `at`, running along `degrees`.
    pub fn line(self, at: Vec2, degrees: f32) -> Segment {
        let half = angle::direction(degrees) * self.length / 2.0;
        Segment::new(at - half, at + half)
    }
}

#[derive(Clone, Debug)]
pub struct TurretKind {
    pub name: String,
    pub description: String,
    pub shape: TurretShape,
    pub color: Rgb,
    pub cost: u32,
    pub loadout: Arc<Loadout>,
    /// A turret may take one of these.
    pub upgrades: Vec<Upgrade>,
}

#[derive(Clone, Debug)]
pub struct Upgrade {
    pub name: String,
    pub cost: u32,
    pub loadout: Arc<Loadout>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum TurretShape {
    #[default]
    Barrel,
    Needle,
    Dish,
    Comb,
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
}

impl Loadout {
    pub fn range(&self) -> f32 {
        self.bands.last().map_or(0.0, |band| band.to)
    }

    /// How far its furthest weapon reaches, or 0 if it has none.
    pub fn weapon_range(&self) -> f32 {
        self.bands.iter().rfind(|band| band.act.weapon().is_some()).map_or(0.0, |band| band.to)
    }

    /// Which band holds a squared distance. A border belongs to the nearer band.
    #[inline]
    pub fn band_at(&self, distance_squared: f32) -> Option<usize> {
        self.bands.iter().position(|band| Eye::reaches(band.to, distance_squared))
    }

    /// Whether a troop at this squared distance is in range and not too close to see.
    pub fn can_see_at(&self, distance_squared: f32) -> bool {
        self.band_at(distance_squared).is_some_and(|band| self.bands[band].act != Act::Blind)
    }

    pub fn is_armed(&self) -> bool {
        self.bands.iter().any(|band| band.act.weapon().is_some())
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Laser,
    Pierce,
    Scorch,
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
pub struct TroopKindId(pub u16);

#[derive(Clone, Debug)]
pub struct TroopKind {
    pub name: String,
    pub description: String,
    pub shape: TroopShape,
    pub color: Rgb,
    pub health: u32,
    /// Units a second.
    pub speed: f32,
    pub radius: f32,
    pub gait: Gait,
    /// What its leak costs.
    pub lives: u32,
    pub eyes: Option<Eyes>,
    pub cover: bool,
    pub taunt: bool,
}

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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Gait {
    #[default]
    March,
    Dodge,
    Sneak,
    Fly,
    Wander,
}

#[derive(Clone, Copy, Debug, Reflect)]
pub struct Eyes {
    pub cone: f32,
    pub range: f32,
    /// The wait between dazzles.
    pub every: Ticks,
    /// How long a dazzled turret stays dark.
    pub dark: Ticks,
}
