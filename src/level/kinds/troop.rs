//! Kinds of troop.

use super::{Action, Ailment, Brood, Effects, Rgb, Trait};
use crate::level::Ticks;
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
    /// The text that is shown in a wave's preview.
    pub description: String,
    /// The creature that the troop is drawn as.
    pub shape: TroopShape,
    pub color: Rgb,
    /// The health that each troop starts with.
    pub health: u32,
    /// The speed on dry ground, in units per second.
    pub speed: f32,
    /// The radius of the troop's body, in field units.
    pub radius: f32,
    /// How the troop moves and finds its way.
    pub gait: Gait,
    /// How many lives the player loses when a troop of this kind leaks.
    pub lives: u32,
    /// The troop's special abilities, such as a shield or healing.
    pub traits: Vec<Trait>,
    pub effects: Effects,
}

impl TroopKind {
    /// Returns whether this kind has exactly the trait `wanted`.
    #[inline]
    pub fn has_trait(&self, wanted: &Trait) -> bool {
        self.traits.contains(wanted)
    }

    pub fn is_boss(&self) -> bool {
        self.has_trait(&Trait::Boss)
    }

    /// Returns the width of this kind's shield in degrees, or 0 if it has none.
    pub fn shield_arc(&self) -> f32 {
        self.traits
            .iter()
            .map(|troop_trait| if let Trait::Shield(arc) = *troop_trait { arc } else { 0.0 })
            .fold(0.0, f32::max)
    }

    /// Returns the damage that this kind's armour takes off each hit, or 0 if it has none.
    pub fn armour(&self) -> u32 {
        self.traits
            .iter()
            .map(|troop_trait| if let Trait::Armour(armour) = *troop_trait { armour } else { 0 })
            .sum()
    }

    /// Returns for how long this kind drinks supply beams, which is 0 if it does not.
    pub fn drinking_time(&self) -> Ticks {
        let times = self.traits.iter().map(|troop_trait| {
            if let Trait::Drinks(time) = *troop_trait { time } else { Ticks(0) }
        });
        times.max().unwrap_or_default()
    }

    /// Returns the troops that this kind splits into when it dies, if any.
    pub fn splits_into(&self) -> Option<&Brood> {
        self.traits.iter().find_map(|troop_trait| {
            if let Trait::Splits(brood) = troop_trait { Some(brood) } else { None }
        })
    }

    /// Returns the combined multiplier that this kind's traits apply to its speed.
    pub fn speed_multiplier(&self, is_seen: bool) -> f32 {
        self.traits.iter().map(|troop_trait| troop_trait.speed_multiplier(is_seen)).product()
    }

    /// Returns whether `ailment` does nothing to this kind.
    pub fn is_immune_to(&self, ailment: Ailment) -> bool {
        self.traits.iter().any(
            |troop_trait| matches!(troop_trait, Trait::Immune(list) if list.contains(&ailment)),
        )
    }

    /// Returns the name of each kind that this one splits into, summons, spawns or becomes, with
    /// the most that one troop can produce.
    pub fn offspring(&self) -> impl Iterator<Item = (&str, f64)> {
        let broods = self.traits.iter().filter_map(Trait::offspring);
        let of_traits = broods.map(|(brood, times)| (&*brood.troop, brood.count, times));
        let of_effects = self.effects.actions().filter_map(|(effect, action)| match action {
            Action::Spawn(brood) => Some((&*brood.troop, brood.count, effect.max_firings()?)),
            Action::Become(kind) => Some((&**kind, 1, 1)),
            _ => None,
        });
        let all = of_traits.chain(of_effects);
        all.map(|(name, count, times)| (name, f64::from(count) * f64::from(times)))
    }

    /// Returns how many lives the player loses when a troop of this kind leaks with `health_left`.
    pub fn leak_cost(&self, health_left: u32) -> u32 {
        if !self.has_trait(&Trait::LeakCostFollowsHealth) {
            return self.lives;
        }
        (u64::from(self.lives) * u64::from(health_left)).div_ceil(self.health.into()) as u32
    }

    /// Returns whether this kind differs from `other` only in its name and look.
    pub fn plays_like(&self, other: &Self) -> bool {
        let numbers = |kind: &Self| (kind.health, kind.speed, kind.radius, kind.gait, kind.lives);
        numbers(self) == numbers(other)
            && (&self.traits, &self.effects) == (&other.traits, &other.effects)
    }
}
