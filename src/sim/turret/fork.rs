//! Forking: a lens effect with which a laser also hits the closest other troops.

use super::{Combat, Shooter, VisibleTroop};
use crate::vision::Eye;

impl Shooter<'_> {
    /// Strikes the other troops that the turret's laser forks to, and returns them, closest first.
    pub(super) fn strike_forks(&mut self, combat: &mut impl Combat) -> Vec<VisibleTroop> {
        let Some((count, fraction)) = self.turret.loadout.fork() else { return Vec::new() };
        let mut others = combat.visible_troops(self.turret, self.eye);
        others.retain(|other| {
            other.troop.id != self.target.troop.id
                && Eye::is_in_range(self.range(), other.sightline.path.distance_squared)
                && combat.survives(other.troop)
        });
        others.sort_unstable_by_key(VisibleTroop::distance_sort_key);
        others.truncate(count as usize);
        others.iter().for_each(|&other| self.strike(other, fraction, combat));
        others
    }
}
