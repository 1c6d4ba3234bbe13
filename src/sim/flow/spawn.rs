//! Puts the troops that are due onto the field, each with the components of its gait and traits.

use bevy::prelude::*;

use crate::{
    geometry::angle,
    level::{Gait, TICKS_PER_SECOND, Trait, TroopKind},
    sim::{
        abilities::{Dazzler, Drinker, Sneak},
        core::{Battlefield, Position, TickCount, TroopId},
        orders::BattleProgress,
        troop::{
            Body, Cover, Dodge, Fly, HasSpeedTrait, Healer, Health, InCrowd, Intent, March,
            QueuedTroop, Slows, SpawnQueue, Steering, Summoner, Troop, Walker, Wander, Waypoints,
        },
    },
};

/// Spawns every troop in the `SpawnQueue` that is due in this tick.
pub fn spawn_troops(
    mut commands: Commands,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut spawn_queue: ResMut<SpawnQueue>,
    mut progress: ResMut<BattleProgress>,
) {
    while let Some(queued) = spawn_queue.pop_due(now.0) {
        let id = TroopId(progress.tally.spawned as u32);
        progress.tally.spawned += 1;
        spawn_troop(&mut commands, &battlefield, &spawn_queue, queued, id, *now);
    }
}

/// Spawns one queued troop, with the components of its gait and traits.
pub(super) fn spawn_troop<'a>(
    commands: &'a mut Commands,
    battlefield: &Battlefield,
    spawn_queue: &SpawnQueue,
    queued: QueuedTroop,
    id: TroopId,
    now: TickCount,
) -> EntityCommands<'a> {
    let spawn_group = &spawn_queue.groups[usize::from(queued.group)];
    let (group, kind) = (&spawn_group.group, battlefield.troop_kind(spawn_group.group.troop));
    let (position, region) = spawn_group.resolve_spawn_position(battlefield, queued.position);
    let random_fraction = queued.seed as f32 / u32::MAX as f32;
    let direction = match kind.gait {
        Gait::Wander => angle::direction(360.0 * random_fraction),
        _ => spawn_group.direction_to_gate(position, queued.leg),
    };
    let speed = group.speed(kind) / TICKS_PER_SECOND;
    let common_components = (
        Troop { id, kind: group.troop, group: queued.group },
        Body { radius: kind.radius, speed },
        Health(kind.health),
        Slows::for_kind(kind),
        Position(position),
        Intent::stationary(direction),
    );
    let (waypoints, walker) =
        (Waypoints::new(group, queued.leg, region, random_fraction), Walker::default());
    let mut troop = match kind.gait {
        Gait::March => commands.spawn((common_components, waypoints, walker, March::default())),
        Gait::Dodge => commands.spawn((
            common_components,
            waypoints,
            walker,
            Steering::new(direction),
            Dodge::default(),
        )),
        Gait::Sneak => commands.spawn((common_components, waypoints, walker, Sneak::default())),
        Gait::Fly => commands.spawn((common_components, waypoints, Fly)),
        Gait::Wander => commands.spawn((
            common_components,
            walker,
            Steering::new(direction),
            Wander::new(direction, queued.seed),
        )),
    };
    if spawn_queue.is_crowd && kind.gait != Gait::Fly {
        troop.insert(InCrowd::default());
    }
    add_trait_components(&mut troop, kind, now);
    troop
}

/// Gives a troop a component for each trait that has a system of its own.
fn add_trait_components(troop: &mut EntityCommands, kind: &TroopKind, now: TickCount) {
    if [true, false].into_iter().any(|is_seen| kind.speed_multiplier(is_seen) != 1.0) {
        troop.insert(HasSpeedTrait);
    }
    for troop_trait in &kind.traits {
        match troop_trait {
            Trait::Cover => troop.insert(Cover),
            Trait::Eyes(eyes) => troop.insert(Dazzler::new(*eyes)),
            Trait::Drinks(time) => {
                troop.insert(Drinker { time_left: *time, has_begun: false, is_drinking: false })
            }
            Trait::Heals(heals) => troop.insert(Healer::new(*heals, now)),
            Trait::Summons(summons) => troop.insert(Summoner::new(summons, now)),
            _ => continue,
        };
    }
}
