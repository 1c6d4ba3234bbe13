//! Scorching: a weapon that hits every troop that the turret sees in one band.

use super::{Combat, Shooter, shot::Beams};

impl Shooter<'_> {
    /// Fires at all the troops that the turret sees in the same band as its target.
    pub(super) fn fire_scorch(self, combat: &mut impl Combat) -> Beams {
        let mut in_band = combat.visible_troops(self.turret, self.eye);
        in_band.retain(|seen| seen.sightline.band == self.target.sightline.band);
        let beam = self.beam_to(self.target);
        self.fire_at_all(in_band, beam, combat)
    }
}
