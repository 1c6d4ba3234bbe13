//! Kinds of troop.

use super::{Brood, Rgb, Trait};
pub use crate::level::format::{Gait, TroopShape};

/// An index into the kinds of troop in a level's [`super::Units`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TroopKindId(pub u16);

/// A kind of troop: its look, its numbers and its list of traits.
#[derive(Clone, Debug, PartialEq)]
pub struct TroopKind {
    /// The name that files and orders use.
    pub name: String,
    /// The name that players see.
    pub title: String,
    pub description: String,
    pub shape: TroopShape,
    pub color: Rgb,
    pub health: u32,
    /// Its speed on dry ground, in units a second.
    pub speed: f32,
    pub radius: f32,
    pub gait: Gait,
    /// How many lives the player loses when a troop of this kind leaks.
    pub lives: u32,
    pub traits: Vec<Trait>,
}

impl TroopKind {
    #[inline]
    pub fn has(&self, wanted: &Trait) -> bool {
        self.traits.contains(wanted)
    }

    pub fn is_boss(&self) -> bool {
        self.has(&Trait::Boss)
    }

    /// Returns the width of its shield in degrees, or 0 if it has none.
    pub fn shield_arc(&self) -> f32 {
        self.traits
            .iter()
            .map(|own| if let Trait::Shield(arc) = *own { arc } else { 0.0 })
            .fold(0.0, f32::max)
    }

    /// Returns what its armour takes off each hit, or 0 if it has none.
    pub fn armour(&self) -> u32 {
        self.traits
            .iter()
            .map(|own| if let Trait::Armour(armour) = *own { armour } else { 0 })
            .sum()
    }

    /// Returns the troops that it splits into when it dies, if it does.
    pub fn splits_into(&self) -> Option<&Brood> {
        self.traits
            .iter()
            .find_map(|own| if let Trait::Splits(brood) = own { Some(brood) } else { None })
    }

    /// Returns what its traits together multiply its speed by.
    pub fn speed_multiplier(&self, is_seen: bool) -> f32 {
        self.traits.iter().map(|own| own.speed_multiplier(is_seen)).product()
    }

    /// Returns the name of each kind that it splits into or summons, with the most that one troop
    /// can produce.
    pub fn offspring(&self) -> impl Iterator<Item = (&str, f64)> {
        let broods = self.traits.iter().filter_map(Trait::offspring);
        broods.map(|(brood, times)| (&*brood.troop, f64::from(brood.count) * f64::from(times)))
    }

    /// Returns how many lives the player loses when it leaks with `health_left`.
    pub fn leak_cost(&self, health_left: u32) -> u32 {
        if !self.has(&Trait::LeakCostFollowsHealth) {
            return self.lives;
        }
        (u64::from(self.lives) * u64::from(health_left)).div_ceil(self.health.into()) as u32
    }

    /// Returns whether it differs from `other` only in its name and look.
    pub fn plays_like(&self, other: &Self) -> bool {
        let numbers = |kind: &Self| (kind.health, kind.speed, kind.radius, kind.gait, kind.lives);
        numbers(self) == numbers(other) && self.traits == other.traits
    }
}
