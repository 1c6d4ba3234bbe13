//! Laser firing: each loaded turret fires at the target that `target.rs` chose for it.

use std::iter::once;

use bevy::prelude::*;

use super::{
    Combat, Fired, Reloads, Shooter, Target, Turret,
    combat::BattleCombat,
    shot::{Beams, FULL_DAMAGE},
};
use crate::{
    level::Attack,
    sim::{core::TickCount, troop::DamageCarry},
};

/// Fires each loaded laser, piercing beam or scorch at its turret's target. Mortars fire in
/// `mortar.rs`. The hits are queued, and `apply_damage` lowers `Health` later in the tick.
///
/// No shot is wasted on a troop that the hits already queued will kill. The order of firing
/// therefore matters, so turrets fire in the order of their ids.
pub fn fire_lasers(
    mut turrets: Query<(&Turret, &Target, &mut Reloads, &mut DamageCarry)>,
    mut combat: BattleCombat,
    now: Res<TickCount>,
    mut fired: MessageWriter<Fired>,
) {
    let mut turrets = Vec::from_iter(&mut turrets);
    turrets.sort_unstable_by_key(|(turret, ..)| turret.id);
    for (turret, target, mut reloads, mut carry) in turrets {
        if let Some(shooter) = Shooter::if_loaded(turret, target, &mut reloads, &mut carry, *now) {
            let beams = shooter.fire_beam(&mut combat);
            fired.write_batch(beams);
        }
    }
}

impl Shooter<'_> {
    /// Fires a weapon that hits at once, and returns the beams to draw.
    pub fn fire_beam(self, combat: &mut impl Combat) -> Beams {
        match self.weapon.attack {
            Attack::Laser => self.fire_laser(combat),
            Attack::Pierce => self.fire_piercing_beam(combat),
            Attack::Scorch => self.fire_scorch(combat),
            // A mortar has no beam. See `fire_shell`.
            Attack::Lob => Beams::new(),
        }
    }

    /// Fires a laser, which hits the target and, with a forking lens, other troops too.
    fn fire_laser(mut self, combat: &mut impl Combat) -> Beams {
        let target = self.target;
        if !combat.survives(target.troop) {
            return Beams::new();
        }
        self.strike(target, FULL_DAMAGE, combat);
        let forked = self.strike_forks(combat);
        self.splash_others(once(&target).chain(&forked), combat);
        self.start_reloading(combat);
        self.beams_to_draw(self.beam_to(target), &forked)
    }
}
