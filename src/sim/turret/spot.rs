//! Spotting: what the turrets know between them of each troop.

use bevy::prelude::*;
use fixedbitset::FixedBitSet;

use super::components::{Sighting, Target, Turret};
use crate::{
    level::Ticks,
    sim::{
        core::{Battlefield, TickCount},
        troop::{Covers, Slows, Spotted, TroopIndex},
    },
    vision,
};

/// No troop is marked after this tick.
#[derive(Resource, Default)]
pub struct LatestMark(pub Ticks);

impl LatestMark {
    /// Marks a troop for this tick and `lasts` more, unless that is none.
    pub fn mark(&mut self, spotted: &mut Spotted, lasts: Ticks, now: TickCount) {
        if lasts > Ticks(0) {
            spotted.marked_until = spotted.marked_until.max(now.0 + lasts);
            self.0 = self.0.max(spotted.marked_until);
        }
    }
}

/// Notes on each troop that it was seen, and marks those seen in a `Watch` band. A turret does not
/// look for a troop of which it could tell nothing new.
pub fn spot_troops(
    turrets: Query<(&Turret, &Target)>,
    mut troops: Query<(Entity, &mut Spotted)>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    troop_index: Res<TroopIndex>,
    now: Res<TickCount>,
    mut latest_mark: ResMut<LatestMark>,
) {
    let sight = vision::Sight::new(&battlefield.terrain.scenery, &covers);
    // Both are by a troop's slot. `marks` stays empty unless some turret can mark.
    let mut seen = FixedBitSet::with_capacity(troop_index.slot_count());
    let mut marks = Vec::new();
    for (turret, target) in &turrets {
        // A turret that chose nobody sees nobody.
        let Some(eye) = target.eye.filter(|_| target.chosen.is_some()) else { continue };
        let (gaze, loadout) = (sight.gaze(&eye), &*turret.loadout);
        let mark_in = |band: usize| loadout.bands[band].act.mark().max(loadout.optics.mark);
        let longest = (0..loadout.bands.len()).map(mark_in).max().unwrap_or_default();
        for &Sighting { troop, view } in &target.indirect {
            if let Ok((_, mut spotted)) = troops.get_mut(troop.entity) {
                spotted.see(*now);
                latest_mark.mark(&mut spotted, mark_in(view.band), *now);
            }
        }
        if longest > Ticks(0) {
            marks.resize(seen.len(), Ticks(0));
        }
        let is_news = |slot| !seen[slot] || marks.get(slot).is_some_and(|&mark| mark < longest);
        let is_worth_a_look = |slot, at| is_news(slot as usize) && eye.contains(at);
        for (slot, at) in troop_index.slots_matching(eye.bounds(), is_worth_a_look) {
            let band = loadout.band_seeing(turret.at.distance_squared(at));
            if let Some(band) = band.filter(|_| !gaze.is_blocked(at)) {
                seen.insert(slot as usize);
                if let Some(mark) = marks.get_mut(slot as usize)
                    && !target.sees_indirectly(troop_index.troop(slot))
                {
                    *mark = mark_in(band).max(*mark);
                }
            }
        }
    }
    let entity = |slot| troop_index.troop(slot as u32).entity;
    for (slot, &mark) in marks.iter().enumerate().filter(|&(_, &mark)| mark > Ticks(0)) {
        if let Ok((_, mut spotted)) = troops.get_mut(entity(slot)) {
            latest_mark.mark(&mut spotted, mark, *now);
        }
    }
    // In a large battle, one pass over all the troops is quicker than looking up each that was seen.
    let entities: Vec<_> = seen.ones().map(|slot| entity(slot).index_u32() as usize).collect();
    let seen = FixedBitSet::from_iter(entities);
    troops.iter_mut().for_each(|(entity, mut spotted)| {
        if seen.contains(entity.index_u32() as usize) {
            spotted.see(*now);
        }
    });
}

/// For turrets whose lenses slow all that they see.
pub fn slow_seen_troops(
    turrets: Query<(&Turret, &Target)>,
    mut troops: Query<&mut Slows>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    troop_index: Res<TroopIndex>,
    now: Res<TickCount>,
) {
    let sight = vision::Sight::new(&battlefield.terrain.scenery, &covers);
    for (turret, target) in turrets.iter().filter(|(_, target)| target.chosen.is_some()) {
        let Some(slow) = turret.loadout.optics.slow else { continue };
        for seen in target.sightings(turret, turret.loadout.range(), sight, &troop_index) {
            if let Ok(mut slows) = troops.get_mut(seen.troop.entity) {
                slows.add(slow, *now);
            }
        }
    }
}
