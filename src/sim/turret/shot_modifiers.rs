//! What a turret's modifiers do to one shot, and which charms get the credit.

use smallvec::SmallVec;

use super::{Approach, Combat, Shooter, Situation, VisibleTroop};
use crate::level::{Change, GiverId, Stat};

/// The change that each of a shot's given modifiers makes, with its giver.
type GivenChanges = SmallVec<[(GiverId, Change); 8]>;

impl Shooter<'_> {
    /// Returns what the turret's modifiers together do to `stat`, in a shot at `victim`.
    pub(super) fn change(&self, stat: Stat, victim: VisibleTroop, combat: &impl Combat) -> Change {
        self.change_by_giver(stat, victim, 0, combat).0
    }

    /// Returns the same as [`Self::change`], and the parts of it that charms, the keeper and the
    /// rank make. The shot has gone through `pierced_count` troops first.
    pub(super) fn change_by_giver(
        &self,
        stat: Stat,
        victim: VisibleTroop,
        pierced_count: u32,
        combat: &impl Combat,
    ) -> (Change, GivenChanges) {
        let (modifiers, mut given) = (&self.turret.loadout.effects.modifiers, GivenChanges::new());
        if modifiers.is_empty() && !combat.effects().is_in_use {
            return (Change::NONE, given);
        }
        let approach = Approach {
            origin: victim.sightline.origin(self.turret),
            bounce_count: victim.sightline.path.bounces.len() as u8,
            pierced_count,
        };
        let situation = Situation {
            turret: Some(self.turret),
            troop: Some(victim.troop),
            approach: Some(approach),
            activity: self.activity,
            now: self.now,
        };
        let total = situation
            .total_by_giver(modifiers, stat, combat, |giver, change| given.push((giver, change)));
        (total, given)
    }

    /// Credits each giver with the damage that a hit on `victim` would lack without its change.
    /// `total` is the whole change to the weapon's damage.
    pub(super) fn credit_givers(
        &self,
        given: &GivenChanges,
        total: Change,
        victim: VisibleTroop,
        combat: &mut impl Combat,
    ) {
        for &(giver, change) in given {
            let health = combat.status(victim.troop).health_points();
            let without = Change { add: total.add - change.add, times: total.times / change.times };
            let [with, without] =
                [total, without].map(|change| change.apply(self.weapon.damage as f32));
            let record = combat.effects_mut().record_mut(giver);
            record.add_firing();
            if with > without {
                record.add_damage(with.min(health) * (1.0 - without / with));
            }
        }
    }
}
