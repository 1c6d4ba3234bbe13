//! Forking: a laser with forks also hits the closest other troops.

use std::iter::repeat_n;

use super::{Combat, Shooter, VisibleTroop, shot_modifiers::credit_wounds};
use crate::{
    level::{Stat, limits},
    vision::Eye,
};

/// The share of a laser's damage that each fork does, if only a modifier has given it forks.
const DEFAULT_FORK_SHARE: f32 = 0.5;
/// The most forks that a laser has, however many modifiers add to them.
const MAX_FORKS: u32 = limits::MAX_RECIPIENTS as u32;

impl Shooter<'_> {
    /// Strikes the other troops that the turret's laser forks to, and returns them, closest first.
    pub(super) fn strike_forks(&mut self, combat: &mut impl Combat) -> Vec<VisibleTroop> {
        let (own_count, fraction) = self.turret.loadout.fork().unwrap_or((0, DEFAULT_FORK_SHARE));
        let (change, given) = self.change_by_giver(Stat::Forks, self.target, 0, combat);
        let count = change.apply_to_whole(own_count).min(MAX_FORKS);
        if count == 0 {
            return Vec::new();
        }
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
        let first_wound = combat.effects().wounds.len();
        forked.iter().for_each(|&other| self.strike(other, fraction, combat));
        credit_wounds(&given, 1.0 - own_count as f32 / count as f32, first_wound, combat);
        forked
    }
}
