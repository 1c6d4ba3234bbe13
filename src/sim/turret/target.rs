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
            target.seen.extend(visible.into_iter().filter_map(|troop| turret.sighting(troop)));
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
) {
    seen.clear();
    for (turret, target) in &turrets {
        for &Sighting { troop, band } in &target.seen {
            seen.grow_and_insert(troop.entity.index_u32() as usize);
            if let Act::Watch { mark } = turret.loadout.bands[band].act
                && mark > Ticks(0)
                && let Ok((_, mut spotted)) = troops.get_mut(troop.entity)
            {
                spotted.marked_until = spotted.marked_until.max(now.0 + mark);
            }
        }
    }
    // In a large battle, one pass over all the troops is quicker than looking up each that was seen.
    troops.iter_mut().for_each(|(entity, mut spotted)| {
        if seen.contains(entity.index_u32() as usize) {
            spotted.last_seen = now.0;
        }
    });
}
