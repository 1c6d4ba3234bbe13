//! Targeting: each turret asks `vision` which troops it sees, and picks one. Unless it is told
//! otherwise, that is the closest.

use bevy::prelude::*;
use fixedbitset::FixedBitSet;

use super::components::{Dark, Heading, Sighting, Target, Turret};
use crate::{
    level::{Act, Priority, Ticks},
    sim::{
        core::{Battlefield, TickCount, TroopId},
        troop::{
            Covers, Health, IndexedTroop, Intent, SpawnQueue, Spotted, Troop, TroopIndex, Waypoints,
        },
    },
    vision,
};

/// A turret targets the troop that ranks lowest, by these in turn.
#[derive(PartialEq, PartialOrd)]
struct Rank {
    urgency: Urgency,
    /// By the turret's priority. It is the same for all under `Closest`.
    preference: f64,
    distance_squared: f32,
    id: TroopId,
}

#[derive(PartialEq, PartialOrd)]
enum Urgency {
    Taunting,
    InReach,
    Watched,
}

/// Fills each turret's [`Target`] with the troops that it sees, and the one of lowest [`Rank`].
pub fn choose_targets(
    mut turrets: Query<(&Turret, &Heading, &Dark, &mut Target)>,
    troops: Query<(&Troop, &Health, &Intent, Option<&Waypoints>)>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    troop_index: Res<TroopIndex>,
    spawn_queue: Res<SpawnQueue>,
    now: Res<TickCount>,
) {
    let sight = vision::Sight::new(&battlefield.terrain.scenery, &covers);
    for (turret, heading, dark, mut target) in &mut turrets {
        target.seen.clear();
        if !dark.is_active(*now) {
            let eye = turret.eye(heading.degrees(turret));
            let gaze = sight.gaze(&eye);
            let visible = troop_index.matching(eye.bounds(), |at| gaze.sees(at));
            let seen = &mut target.seen;
            for troop in visible {
                if let Some(sighting) = turret.sighting(troop) {
                    seen.push(sighting);
                }
            }
        }
        let rank = |&Sighting { troop, band }: &Sighting| {
            let urgency = match turret.loadout.bands[band].act.weapon() {
                Some(_) if battlefield.level.units.troop(troop.kind).taunt => Urgency::Taunting,
                Some(_) => Urgency::InReach,
                None => Urgency::Watched,
            };
            let preference = preference(turret.priority, troop, &troops, &spawn_queue);
            Rank {
                urgency,
                preference,
                distance_squared: troop.at.distance_squared(turret.at),
                id: troop.id,
            }
        };
        let ranked = target.seen.iter().map(|sighting| (rank(sighting), *sighting));
        let best = ranked.reduce(|best, other| if other.0 < best.0 { other } else { best });
        target.chosen = best.map(|(_, sighting)| sighting);
    }
}

/// The lowest is preferred.
#[inline]
fn preference(
    priority: Priority,
    seen: IndexedTroop,
    troops: &Query<(&Troop, &Health, &Intent, Option<&Waypoints>)>,
    spawn_queue: &SpawnQueue,
) -> f64 {
    let details = (priority != Priority::Closest).then(|| troops.get(seen.entity).ok()).flatten();
    details.map_or(0.0, |(troop, health, intent, waypoints)| match priority {
        Priority::Closest => 0.0,
        Priority::First => waypoints.map_or(f64::MAX, |waypoints| {
            waypoints.distance_left(spawn_queue.group_of(troop), seen.at).into()
        }),
        Priority::Strongest => -f64::from(health.0),
        Priority::Weakest => f64::from(health.0),
        Priority::Fastest => -f64::from(intent.speed),
    })
}

/// Notes on each troop that it was seen, and marks those seen in a `Watch` band.
pub fn spot_troops(
    turrets: Query<(&Turret, &Target)>,
    mut troops: Query<(Entity, &mut Spotted)>,
    now: Res<TickCount>,
    mut seen: Local<FixedBitSet>,
    mut marks: Local<Vec<Ticks>>,
) {
    // Both are by the index of a troop's entity.
    seen.clear();
    marks.clear();
    for (turret, target) in &turrets {
        for &Sighting { troop, band } in &target.seen {
            let index = troop.entity.index_u32() as usize;
            seen.grow_and_insert(index);
            if let Act::Watch { mark } = turret.loadout.bands[band].act
                && mark > Ticks(0)
            {
                if marks.len() <= index {
                    marks.resize(index + 1, Ticks(0));
                }
                marks[index] = marks[index].max(now.0 + mark);
            }
        }
    }
    // In a large battle, one pass over all the troops is quicker than looking up each that was seen.
    troops.iter_mut().for_each(|(entity, mut spotted)| {
        let index = entity.index_u32() as usize;
        if seen.contains(index) {
            spotted.last_seen = now.0;
            if let Some(&until) = marks.get(index) {
                spotted.marked_until = spotted.marked_until.max(until);
            }
        }
    });
}
