//! What a turret's modifiers do to one shot, and which charms get the credit.

use smallvec::SmallVec;

use super::{Approach, Combat, Shooter, Situation, VisibleTroop};
use crate::level::{Change, GiverId, Stat};

/// The change that each of a shot's given modifiers makes, with its giver.
pub(super) type GivenChanges = SmallVec<[(GiverId, Change); 8]>;

impl Shooter<'_> {
    /// Returns what the turret's modifiers together do to `stat`, and the parts of that which
    /// charms, the keeper and the rank make. The shot reaches `victim` through `pierced_count`
    /// other troops.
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

/// Credits the givers of `given` with this `share` of the health that has been lost to the wounds
/// from `first_wound` on. They get equal parts.
pub(super) fn credit_wounds(
    given: &GivenChanges,
    share: f32,
    first_wound: usize,
    combat: &mut impl Combat,
) {
    if given.is_empty() || share <= 0.0 {
        return;
    }
    let wounds = combat.effects().wounds[first_wound..].iter();
    let lost: f32 = wounds.map(|wound| wound.health_lost(combat.status(wound.troop).kind)).sum();
    for &(giver, _) in given {
        let record = combat.effects_mut().record_mut(giver);
        record.add_firing();
        record.add_damage(share * lost / given.len() as f32);
    }
}
