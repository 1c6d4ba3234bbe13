//! The action `Become`: a troop turns into another kind, where it stands.

use bevy::prelude::*;

use super::spawn::spawn_troop;
use crate::{
    level::{Action, Ticks},
    sim::{
        core::{Battlefield, TickCount},
        effects::{ActionTaken, Recipient},
        troop::{ActiveEffects, Health, QueuedTroop, SpawnQueue, Spotted, Troop, Waypoints},
    },
};

/// Replaces each troop that has become another kind, since that may have another gait and size. It
/// keeps its id, its place on its route, its share of health and any mark, and nothing else.
pub fn transform_troops(
    mut commands: Commands,
    mut actions_taken: MessageReader<ActionTaken>,
    troops: Query<(&Troop, &Health, &Spotted, Option<&Waypoints>)>,
    battlefield: Res<Battlefield>,
    spawn_queue: Res<SpawnQueue>,
    now: Res<TickCount>,
    mut effects: ResMut<ActiveEffects>,
) {
    for taken in actions_taken.read() {
        // A troop that has left the field, or has already changed in this tick, has no status.
        if let (Action::Become(name), Recipient::Troop(old)) = (&taken.action, taken.to)
            && let Ok((troop, health, spotted, waypoints)) = troops.get(old.entity)
            && let Some(group) = spawn_queue.offspring_group(&battlefield, troop, name)
            && effects.troops.remove(&old.id).is_some()
        {
            let spawn_group = &spawn_queue.groups[usize::from(group)];
            let queued = QueuedTroop {
                enters_after: Ticks(0),
                group,
                position: spawn_group.offspring_position(&battlefield, old.position, old.position),
                seed: waypoints.map_or(old.id.0, Waypoints::seed),
                leg: waypoints.map_or(0, |waypoints| waypoints.leg),
            };
            let [before, after] =
                [old.kind, spawn_group.group.troop].map(|kind| battlefield.troop_kind(kind).health);
            let health = (u64::from(health.0) * u64::from(after)).div_ceil(before.into()) as u32;
            commands.entity(old.entity).despawn();
            spawn_troop(&mut commands, &battlefield, &spawn_queue, queued, old.id, *now)
                .insert((Health(health), *spotted));
        }
    }
}
