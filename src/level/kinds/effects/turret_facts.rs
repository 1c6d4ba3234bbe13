//! What effects can ask about a turret that stays true all through a wave.

use strum::VariantArray;

use super::Armament;
use crate::level::{Attack, Loadout};

/// The facts about one turret that change only when the player gives an order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TurretFacts {
    pub armaments: Armaments,
    /// Whether the turret was built after every other.
    pub is_newest: bool,
    /// How many waves the turret has served since it was built or last re-aimed.
    pub unaimed_waves: u32,
}

/// The set of things that a turret fights with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Armaments([bool; Armament::VARIANTS.len()]);

impl Armaments {
    pub fn of(loadout: &Loadout) -> Self {
        Self(std::array::from_fn(|index| loadout.uses(Armament::VARIANTS[index])))
    }

    pub fn contains(self, armament: Armament) -> bool {
        self.0[armament as usize]
    }
}

impl Loadout {
    /// Returns whether the turret fights with `armament`.
    pub fn uses(&self, armament: Armament) -> bool {
        match armament {
            Armament::Laser => self.has_attack(Attack::Laser),
            Armament::Pierce => self.has_attack(Attack::Pierce),
            Armament::Scorch => self.has_attack(Attack::Scorch),
            Armament::Lob => self.has_attack(Attack::Lob),
            Armament::Drones => self.drones.is_some(),
            Armament::Relay => self.is_relay(),
        }
    }
}
