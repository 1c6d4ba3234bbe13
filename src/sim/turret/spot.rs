//! Spotting: what being seen does to a troop. Every turret and drone shares what any turret sees.

use bevy::prelude::*;

use super::{Sightline, Target, Turret, Vision};
use crate::{
    level::{LensEffect, Ticks},
    sim::{
        core::TickCount,
        troop::{IndexedTroop, Slows, Spotted},
    },
};

/// The last tick in which any troop is marked. After it, idle turrets need not search for marks.
#[derive(Resource, Default)]
pub struct LatestMark(Ticks);

impl LatestMark {
    /// Extends the latest mark to cover the mark in `spotted`. Call this after marking a troop.
    pub fn extend_to(&mut self, spotted: &Spotted) {
        self.0 = self.0.max(spotted.marked_until);
    }

    /// Returns whether any troop may be marked in the tick `now`.
    pub fn is_active(&self, now: TickCount) -> bool {
        now.0 <= self.0
    }
}

/// Notes in [`Spotted`] that a troop was seen in this tick, for every troop that any turret sees.
/// Turrets that mark or slow what they see are left to [`apply_sight_effects`].
pub fn spot_troops(
    turrets: Query<(&Turret, &Target)>,
    mut troops: Query<&mut Spotted>,
    vision: Vision,
    now: Res<TickCount>,
) {
    let eyes =
        turrets.iter().filter_map(|(turret, target)| Some((turret, target.eye_if_seeing()?)));
    let seen = vision.troops_seen_by_any(eyes.filter(|(turret, _)| !turret.has_sight_effects()));
    let mut seen_troops = troops.iter_many_mut(seen);
    while let Some(mut spotted) = seen_troops.fetch_next() {
        spotted.record_seen(*now);
    }
}

/// Spots, marks and slows the troops that are seen by turrets whose sight does that.
pub fn apply_sight_effects(
    turrets: Query<(&Turret, &Target)>,
    mut troops: Query<(&mut Spotted, &mut Slows)>,
    vision: Vision,
    now: Res<TickCount>,
    mut latest_mark: ResMut<LatestMark>,
) {
    // When each troop's mark ends, by entity index, for the troops that were marked in this tick.
    let mut mark_ends = Vec::new();
    for (turret, target) in &turrets {
        let Some(eye) = target.eye_if_seeing().filter(|_| turret.has_sight_effects()) else {
            continue;
        };
        let (longest_mark, has_other_effects) =
            (turret.longest_mark(), turret.has_other_sight_effects());
        // Where cones overlap, most troops already have as long a mark as this turret can give.
        let can_affect = |troop: IndexedTroop| {
            let mark_end = mark_ends.get(troop.entity.index_u32() as usize);
            has_other_effects || mark_end.is_none_or(|&end| end < now.0 + longest_mark)
        };
        for seen in vision.visible_troops(turret, eye, can_affect) {
            if let Ok((mut spotted, mut slows)) = troops.get_mut(seen.troop.entity) {
                spotted.record_seen(*now);
                turret.apply_sight_effects(seen.sightline, &mut spotted, &mut slows, *now);
                latest_mark.extend_to(&spotted);
                let index = seen.troop.entity.index_u32() as usize;
                mark_ends.resize(mark_ends.len().max(index + 1), Ticks(0));
                mark_ends[index] = spotted.marked_until;
            }
        }
    }
}

impl Turret {
    /// Returns whether being seen by this turret can mark or slow a troop.
    pub fn has_sight_effects(&self) -> bool {
        self.longest_mark() > Ticks(0) || self.has_other_sight_effects()
    }

    /// Returns the longest mark that any of the turret's bands or lenses puts on a troop it sees.
    fn longest_mark(&self) -> Ticks {
        let from_bands = self.loadout.bands.iter().map(|band| band.act.mark_duration());
        let from_lenses = self.loadout.optics.iter().filter_map(|effect| match *effect {
            LensEffect::Mark(duration) => Some(duration),
            _ => None,
        });
        from_bands.chain(from_lenses).max().unwrap_or_default()
    }

    /// Returns whether being seen by this turret does anything to a troop besides marking it.
    fn has_other_sight_effects(&self) -> bool {
        self.loadout.optics.iter().any(|effect| matches!(effect, LensEffect::Slow(_)))
    }

    /// Marks and slows one troop that the turret sees along `sightline`, as its band and lenses
    /// say.
    pub fn apply_sight_effects(
        &self,
        sightline: Sightline,
        spotted: &mut Spotted,
        slows: &mut Slows,
        now: TickCount,
    ) {
        spotted.mark(self.act(sightline).mark_duration(), now);
        for effect in &self.loadout.optics {
            match *effect {
                LensEffect::Mark(duration) => spotted.mark(duration, now),
                LensEffect::Slow(slow) => slows.add(slow, now),
                _ => {}
            }
        }
    }
}
