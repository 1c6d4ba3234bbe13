//! Spotting: what being seen does to a troop. Every turret and drone shares what any turret sees.

use bevy::prelude::*;
use fixedbitset::FixedBitSet;

use super::{Sightline, Target, Turret, Vision};
use crate::{
    level::{LensEffect, Ticks},
    sim::{
        core::TickCount,
        troop::{Slows, Spotted},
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
pub fn spot_troops(
    turrets: Query<(&Turret, &Target)>,
    mut troops: Query<(Entity, &mut Spotted)>,
    vision: Vision,
    now: Res<TickCount>,
) {
    let eyes =
        turrets.iter().filter_map(|(turret, target)| Some((turret, target.eye_if_seeing()?)));
    let seen = vision.troops_seen_by_any(eyes);
    // In a large battle, one pass over all the troops is quicker than looking up each that was
    // seen.
    let seen = FixedBitSet::from_iter(seen.iter().map(|entity| entity.index_u32() as usize));
    troops.iter_mut().for_each(|(entity, mut spotted)| {
        if seen.contains(entity.index_u32() as usize) {
            spotted.record_seen(*now);
        }
    });
}

/// Marks and slows the troops that are seen by turrets whose sight does that.
pub fn apply_sight_effects(
    turrets: Query<(&Turret, &Target)>,
    mut troops: Query<(&mut Spotted, &mut Slows)>,
    vision: Vision,
    now: Res<TickCount>,
    mut latest_mark: ResMut<LatestMark>,
) {
    for (turret, target) in turrets.iter().filter(|(turret, _)| turret.has_sight_effects()) {
        let Some(eye) = target.eye_if_seeing() else { continue };
        for seen in vision.visible_troops(turret, eye, |_| true) {
            if let Ok((mut spotted, mut slows)) = troops.get_mut(seen.troop.entity) {
                turret.apply_sight_effects(seen.sightline, &mut spotted, &mut slows, *now);
                latest_mark.extend_to(&spotted);
            }
        }
    }
}

impl Turret {
    /// Returns whether merely being seen by this turret can mark or slow a troop.
    fn has_sight_effects(&self) -> bool {
        self.loadout.bands.iter().any(|band| band.act.mark_duration() > Ticks(0))
            || self
                .loadout
                .effects
                .iter()
                .any(|effect| matches!(effect, LensEffect::Mark(_) | LensEffect::Slow(_)))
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
        for effect in &self.loadout.effects {
            match *effect {
                LensEffect::Mark(duration) => spotted.mark(duration, now),
                LensEffect::Slow(slow) => slows.add(slow, now),
                _ => {}
            }
        }
    }
}
