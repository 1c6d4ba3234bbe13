//! Laser firing: each loaded turret fires at the target that `target.rs` chose for it.

use bevy::prelude::*;

use super::{
    Combat, DamageCarry, Fired, Reloads, Shooter, Target, Turret, combat::BattleCombat, shot::Beams,
};
use crate::sim::core::TickCount;

/// Fires the beam of each turret that has a target and is loaded. Mortars fire in `mortar.rs`.
///
/// A turret holds its fire if earlier shots in this tick will kill its target. The order of firing
/// therefore matters, so turrets fire in the order of their ids.
pub fn fire_lasers(
    mut turrets: Query<(&Turret, &Target, &mut Reloads, &mut DamageCarry)>,
    mut combat: BattleCombat,
    now: Res<TickCount>,
    mut fired: MessageWriter<Fired>,
) {
    let in_id_order = turrets.iter_mut().sort_by_key::<&Turret, _>(|turret| turret.id);
    for (turret, target, mut reloads, mut carry) in in_id_order {
        if let Some(shooter) = Shooter::if_loaded(turret, target, &mut reloads, &mut carry, *now) {
            fired.write_batch(shooter.fire_beam(&mut combat));
        }
    }
}

impl Shooter<'_> {
    /// Fires a laser, which hits the target and, with a forking lens, other troops too.
    pub(super) fn fire_laser(mut self, combat: &mut impl Combat) -> Beams {
        let target = self.target;
        if !combat.survives(target.troop) {
            return Beams::new();
        }
        self.strike(target, 1.0, combat);
        let forked = self.strike_forks(combat);
        self.finish_shot(self.beam_to(target), &[target], &forked, combat)
    }
}
