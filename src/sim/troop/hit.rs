//! What one hit does to one troop. [`resolve_hit`] is the only place where defences meet damage:
//! the battle, the leak report and the solver all call it.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    geometry::angle,
    level::{Attack, Drones, Slow, Trait, TroopKind, Weapon},
    sim::core::{DroneId, TurretId},
};

/// What a weapon does to a troop that it hits, before the troop's defences.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    /// The turret that dealt the blow, itself or through one of its drones.
    pub turret: TurretId,
    /// The drone that fired it, if one did.
    pub drone: Option<DroneId>,
    pub source: DamageSource,
    /// The health that this one hit takes from a troop with no shield or armour.
    pub damage: u32,
    /// The slowing effect that the hit inflicts, if any.
    pub slow: Option<Slow>,
}

/// The sort of weapon that dealt a [`Blow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageSource {
    Laser,
    Pierce,
    Scorch,
    Drone,
    Lob,
}

/// What is left of a [`Blow`] after the troop's defences.
#[derive(Clone, Copy, Default)]
pub struct HitOutcome {
    /// The damage that gets past the shield and armour. It may exceed the troop's health.
    pub damage: u32,
    /// The slowing effect on the troop. `None` if the blow has none, or a shield stopped it.
    pub slow: Option<Slow>,
    /// The troop's shield stopped the whole blow.
    pub is_shielded: bool,
    /// How much damage the troop's armour took off.
    pub absorbed: u32,
}

impl Blow {
    /// Returns the blow of one of a turret's weapons, before any bonus to its damage.
    pub fn from_weapon(turret: TurretId, weapon: Weapon) -> Self {
        let source = match weapon.attack {
            Attack::Laser => DamageSource::Laser,
            Attack::Pierce => DamageSource::Pierce,
            Attack::Scorch => DamageSource::Scorch,
            Attack::Lob => DamageSource::Lob,
        };
        Self { turret, drone: None, source, damage: weapon.damage, slow: weapon.slow }
    }

    /// Returns the blow of a projectile from one of a turret's drones.
    pub fn from_drone(turret: TurretId, drone: Option<DroneId>, stats: Drones) -> Self {
        Self { turret, drone, source: DamageSource::Drone, damage: stats.damage, slow: stats.slow }
    }

    /// Returns whether the blow travels along the ground. Shells and drones' shots come from above.
    pub fn is_beam(self) -> bool {
        match self.source {
            DamageSource::Laser | DamageSource::Pierce | DamageSource::Scorch => true,
            DamageSource::Drone | DamageSource::Lob => false,
        }
    }
}

/// Passes `blow` through each trait of a troop of `kind`, in order.
///
/// `facing` is the direction in which the troop faces, and `to_attacker` is the direction that the
/// blow comes from. Neither vector needs to be normalised.
#[inline]
pub fn resolve_hit(blow: Blow, kind: &TroopKind, facing: Vec2, to_attacker: Vec2) -> HitOutcome {
    let mut outcome = HitOutcome { damage: blow.damage, slow: blow.slow, ..default() };
    for troop_trait in &kind.traits {
        match *troop_trait {
            Trait::Shield(arc)
                if blow.is_beam() && angle::between(facing, to_attacker).abs() <= arc / 2.0 =>
            {
                return HitOutcome { is_shielded: true, ..default() };
            }
            Trait::Armour(armour) => {
                // At least one point of damage always gets through.
                outcome.absorbed = armour.min(outcome.damage.saturating_sub(1));
                outcome.damage -= outcome.absorbed;
            }
            _ => {}
        }
    }
    outcome
}
