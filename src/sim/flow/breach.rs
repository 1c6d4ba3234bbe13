//! The action `Break`: a troop breaks the player's barricades and mirrors, for the rest of the
//! wave.
//!
//! Only the battlefield's terrain changes. The `BattleProgress` keeps them, so they stand again
//! when the field is reset for the next wave.

use bevy::prelude::*;

use crate::{
    geometry::Segment,
    level::Action,
    sim::{
        abilities::SneakRoutes,
        core::{Battlefield, Position},
        effects::{ActionTaken, Recipient},
        orders::BattleProgress,
        troop::{Dodge, March, SpawnQueue, Troop, Walker, Waypoints, wall::NearbyWalls},
    },
};

/// Message sent for each barricade or mirror that a troop breaks.
#[derive(Message, Clone, Copy)]
pub struct Breached(pub Segment);

/// Takes each broken barricade out of the terrain.
pub fn break_barricades(
    mut actions_taken: MessageReader<ActionTaken>,
    progress: Res<BattleProgress>,
    mut battlefield: ResMut<Battlefield>,
    mut breaches: MessageWriter<Breached>,
) {
    for taken in actions_taken.read() {
        let (&Action::Break(distance), Recipient::Troop(troop)) = (&taken.action, taken.to) else {
            continue;
        };
        let reach = distance + battlefield.troop_kind(troop.kind).radius;
        let mut standing = progress.barricade_lines();
        standing.retain(|line| battlefield.terrain.added_lines.contains(line));
        let broken = Vec::from_iter(
            standing.extract_if(.., |(_, line)| line.distance(troop.position) <= reach),
        );
        if !broken.is_empty() {
            battlefield.terrain = battlefield.level.map.terrain(progress.wave, &standing);
            breaches.write_batch(broken.into_iter().map(|(_, line)| Breached(line)));
        }
    }
}

/// After a breach, makes every walker forget what it knew of the old terrain.
pub fn reroute_troops(
    mut breaches: MessageReader<Breached>,
    mut walkers: Query<(
        &Troop,
        &Position,
        &mut Walker,
        &mut NearbyWalls,
        Option<&mut Waypoints>,
        Option<&mut March>,
        Option<&mut Dodge>,
    )>,
    battlefield: Res<Battlefield>,
    mut spawn_queue: ResMut<SpawnQueue>,
    mut sneak_routes: ResMut<SneakRoutes>,
) {
    if breaches.read().count() == 0 {
        return;
    }
    spawn_queue.renew_routes(&battlefield);
    sneak_routes.invalidate();
    for (troop, position, mut walker, mut nearby, waypoints, march, dodge) in &mut walkers {
        (*walker, *nearby) = default();
        if let Some(mut waypoints) = waypoints {
            (_, waypoints.region) =
                spawn_queue.group_of(troop).resolve_spawn_position(&battlefield, position.0);
        }
        if let Some(mut march) = march {
            *march = default();
        }
        if let Some(mut dodge) = dodge {
            *dodge = default();
        }
    }
}
