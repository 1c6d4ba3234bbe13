//! What one hit does to one troop. [`resolve_hit`] is the only place where defences meet damage:
//! the battle, the leak report and the solver all call it.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    geometry::angle,
    level::{Attack, Change, Drones, Slow, Trait, TroopKind, Weapon},
    sim::core::{DroneId, TurretId},
};

/// What a weapon does to a troop that it hits, before the troop's defences.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    /// The turret that dealt the blow, itself or through one of its drones or effects. `None` if a
    /// troop's effect did.
    pub turret: Option<TurretId>,
    /// The drone that fired it, if one did.
    pub drone: Option<DroneId>,
    pub source: DamageSource,
    /// The health that this one hit takes from a troop with no shield or armour.
    pub damage: u32,
    /// The slowing effect that the hit inflicts, if any.
    pub slow: Option<Slow>,
    /// How the troop's armour is changed for this one hit.
    pub armour: Change,
    /// How many mirrors the blow has bounced off.
    pub bounce_count: u8,
    /// How many troops a piercing beam went through before it dealt the blow.
    pub pierced_count: u32,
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
    /// The action `Damage`.
    Effect,
    /// The action `Burn`.
    Burn,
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
    /// How much damage the troop's shield points took off, after its armour.
    pub soaked: u32,
}

impl Blow {
    /// Returns a blow that only deals `damage`.
    pub fn new(turret: Option<TurretId>, source: DamageSource, damage: u32) -> Self {
        let armour = Change::NONE;
        Self {
            turret,
            drone: None,
            source,
            damage,
            slow: None,
            armour,
            bounce_count: 0,
            pierced_count: 0,
        }
    }

    /// Returns whether a weapon dealt the blow, and not an effect.
    pub fn is_from_weapon(self) -> bool {
        !matches!(self.source, DamageSource::Effect | DamageSource::Burn)
    }

    /// Returns the blow of one of a turret's weapons, before any bonus to its damage.
    pub fn from_weapon(turret: TurretId, weapon: Weapon) -> Self {
        let source = match weapon.attack {
            Attack::Laser => DamageSource::Laser,
            Attack::Pierce => DamageSource::Pierce,
            Attack::Scorch => DamageSource::Scorch,
            Attack::Lob => DamageSource::Lob,
        };
        Self { slow: weapon.slow, ..Self::new(Some(turret), source, weapon.damage) }
    }

    /// Returns the blow of a projectile from one of a turret's drones.
    pub fn from_drone(turret: TurretId, drone: Option<DroneId>, stats: Drones) -> Self {
        Self {
            drone,
            slow: stats.slow,
            ..Self::new(Some(turret), DamageSource::Drone, stats.damage)
        }
    }

    /// Returns whether the blow travels along the ground. Shells and drones' shots come from above.
    pub fn is_beam(self) -> bool {
        match self.source {
            DamageSource::Laser | DamageSource::Pierce | DamageSource::Scorch => true,
            DamageSource::Drone | DamageSource::Lob | DamageSource::Effect | DamageSource::Burn => {
                false
            }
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
    let mut armour = 0;
    for troop_trait in &kind.traits {
        match *troop_trait {
            Trait::Shield(arc)
                if blow.is_beam() && angle::between(facing, to_attacker).abs() <= arc / 2.0 =>
            {
                return HitOutcome { is_shielded: true, ..default() };
            }
            Trait::Armour(points) => armour = points,
            _ => {}
        }
    }
    if blow.source != DamageSource::Burn {
        // At least one point of damage always gets through.
        outcome.absorbed = blow.armour.apply_to_whole(armour).min(outcome.damage.saturating_sub(1));
        outcome.damage -= outcome.absorbed;
    }
    outcome
}

/// The fraction of a point of damage that earlier hits lost to rounding. It is added to the next
/// hit, so that a small modifier on a weak laser is not lost.
#[derive(Component, Debug, Default)]
pub struct DamageCarry(pub f64);

impl DamageCarry {
    /// Returns `damage` after `change` in whole points, and keeps the fraction for the next hit.
    pub fn scale(&mut self, damage: u32, change: Change) -> u32 {
        if change == Change::NONE {
            return damage;
        }
        let added = (f64::from(damage) + f64::from(change.add)).max(0.0);
        let exact = added * f64::from(change.times) + self.0;
        self.0 = exact.fract();
        exact as u32
    }
}
