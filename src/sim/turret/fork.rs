//! Forking: a lens effect with which a laser also hits the closest other troops.

use std::iter::repeat_n;

use super::{Combat, Shooter, VisibleTroop};
use crate::vision::Eye;

impl Shooter<'_> {
    /// Strikes the other troops that the turret's laser forks to, and returns them, closest first.
    pub(super) fn strike_forks(&mut self, combat: &mut impl Combat) -> Vec<VisibleTroop> {
        let Some((count, fraction)) = self.turret.loadout.fork() else { return Vec::new() };
        let mut others = combat.visible_troops(self.turret, self.eye);
        others
            .retain(|other| Eye::is_in_range(self.range(), other.sightline.path.distance_squared));
        others.sort_unstable_by_key(VisibleTroop::distance_sort_key);
        let each_survivor = |other: VisibleTroop| {
            let is_target = other.troop.id == self.target.troop.id;
            repeat_n(other, combat.survivor_count(other.troop).saturating_sub(is_target.into()))
        };
        let forked =
            Vec::from_iter(others.into_iter().flat_map(each_survivor).take(count as usize));
        forked.iter().for_each(|&other| self.strike(other, fraction, combat));
        forked
    }
}
