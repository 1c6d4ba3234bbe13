//! The limit on how many turrets may be re-aimed for one wave.

use super::{BattleProgress, PlacedTurret, Refusal, validate::check_aim};
use crate::sim::core::{Scenario, TurretId};

impl BattleProgress {
    /// Returns how many more turrets may be re-aimed before this wave ends, or `None` if there is
    /// no limit.
    pub fn reaims_left(&self, scenario: &Scenario) -> Option<u32> {
        Some(scenario.max_reaims(&self.picks)?.saturating_sub(self.reaims_used))
    }

    /// Returns whether `turret` can be aimed without using a re-aim: it is new, or has already used
    /// one for this wave.
    pub fn aims_free(&self, turret: &PlacedTurret) -> bool {
        !turret.receipt.has_served || turret.aimed_in_wave == self.wave
    }

    /// Fails if the player has used more re-aims than their charms now allow.
    pub(super) fn check_reaims_are_covered(&self, scenario: &Scenario) -> Result<(), Refusal> {
        match scenario.max_reaims(&self.picks) {
            Some(allowed) if self.reaims_used > allowed => Err(Refusal::ReaimsAlreadyUsed),
            _ => Ok(()),
        }
    }

    /// Changes a turret's facing and sweep, and uses up a re-aim if that needs one.
    pub(super) fn aim_turret(
        &mut self,
        scenario: &Scenario,
        id: TurretId,
        facing: f32,
        sweep: f32,
    ) -> Result<(), Refusal> {
        check_aim(facing, sweep)?;
        let turret = self.turret(id).ok_or(Refusal::NoSuchTurret(id.0))?;
        if (turret.placement.facing, turret.placement.sweep) == (facing, sweep) {
            return Ok(());
        }
        match self.reaims_left(scenario).filter(|_| !self.aims_free(turret)) {
            Some(0) => return Err(Refusal::NoReaims),
            Some(_) => self.reaims_used += 1,
            None => {}
        }
        let wave = self.wave;
        let turret = self.turret_mut(id)?;
        (turret.placement.facing, turret.placement.sweep, turret.aimed_in_wave) =
            (facing, sweep, wave);
        Ok(())
    }
}
