//! Laser firing: each loaded turret fires at the target that `target.rs` chose for it.

use bevy::prelude::*;

use super::{DamageCarry, Fired, Reloads, Shooter, Target, Turret, combat::BattleCombat};
use crate::{level::Attack, sim::core::TickCount};

/// Fires every weapon that hits at once: lasers, piercing beams and scorches. [`Shooter::fire_beam`]
/// says whom each one hits. Mortars are fired by `mortar.rs`.
///
/// Turrets fire in the order of their ids, so none wastes a shot on a troop that an earlier one killed.
pub fn fire_lasers(
    mut turrets: Query<(&Turret, &Target, &mut Reloads, &mut DamageCarry)>,
    mut combat: BattleCombat,
    now: Res<TickCount>,
    mut fired: MessageWriter<Fired>,
) {
    for (turret, target, mut reloads, mut carry) in
        turrets.iter_mut().sort_by_key::<&Turret, _>(|turret| turret.id)
    {
        if let Some(shooter) = Shooter::if_loaded(turret, target, &mut reloads, &mut carry, *now)
            && shooter.weapon.attack != Attack::Lob
        {
            fired.write_batch(shooter.fire_beam(&mut combat));
        }
    }
}
