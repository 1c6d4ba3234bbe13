//! Kinds of troop, and their traits.

use bevy::math::Vec2;
use serde::Deserialize;

use super::Rgb;
use crate::{geometry::angle, level::Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TroopKindId(pub u16);

#[derive(Clone, Debug, PartialEq)]
pub struct TroopKind {
    pub name: String,
    /// The name that players see.
    pub title: String,
    /// The format that it came with.
    pub since: u32,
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
    /// Its leak costs only the share of that which it has left of its health.
    pub wanes: bool,
    pub eyes: Option<Eyes>,
    pub cover: bool,
    pub taunt: bool,
    /// The whole arc before it, in degrees, from which beams do nothing.
    pub shield: f32,
    /// Taken off each hit.
    pub armour: u32,
    pub smoke: Option<Smoke>,
    /// Multiplies its speed while it is seen.
    pub shy: f32,
    pub splits: Option<Brood>,
    pub heals: Option<Heals>,
    pub summons: Option<Summons>,
    pub boss: bool,
}

impl TroopKind {
    /// The kinds that come straight from it, each with the most that there can be.
    pub fn offspring(&self) -> impl Iterator<Item = (&str, f64)> {
        let summoned = self.summons.iter().map(|summons| (&summons.brood, summons.times));
        let broods = self.splits.iter().map(|brood| (brood, 1)).chain(summoned);
        broods.map(|(brood, times)| (&*brood.troop, f64::from(brood.count) * f64::from(times)))
    }

    /// Whether its shield stops a beam that comes from the direction `toward` while it faces `ahead`.
    pub fn shields(&self, ahead: Vec2, toward: Vec2) -> bool {
        self.shield > 0.0 && angle::between(ahead, toward).abs() <= self.shield / 2.0
    }

    pub fn leak_cost(&self, health_left: u32) -> u32 {
        let share = u64::from(self.lives) * u64::from(health_left);
        if self.wanes { share.div_ceil(self.health.into()) as u32 } else { self.lives }
    }

    /// What is left of a hit after its armour.
    pub fn past_armour(&self, damage: u32) -> u32 {
        damage.saturating_sub(self.armour).max(damage.min(1))
    }
}

/// The cloud that it leaves where it dies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smoke {
    pub radius: f32,
    pub lasts: Ticks,
}

/// Troops that enter at another's place.
#[derive(Clone, Debug, PartialEq)]
pub struct Brood {
    /// By name, since a level's own kinds change the ids.
    pub troop: String,
    /// At least one.
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summons {
    pub brood: Brood,
    pub every: Ticks,
    /// At least one.
    pub times: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heals {
    pub radius: f32,
    pub amount: u32,
    pub every: Ticks,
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
    Buckler,
    Block,
    Puff,
    Crescent,
    Cluster,
    Cross,
    Crown,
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eyes {
    pub cone: f32,
    pub range: f32,
    /// The wait between dazzles.
    pub every: Ticks,
    /// How long a dazzled turret stays dark.
    pub dark: Ticks,
}
