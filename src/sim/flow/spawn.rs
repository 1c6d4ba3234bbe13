//! Puts the troops that are due onto the field, each with the components of its gait and traits.

use bevy::prelude::*;

use crate::{
    geometry::angle,
    level::{Gait, TICKS_PER_SECOND, Ticks, TroopKind},
    sim::{
        abilities::{Dazzler, Sneak},
        core::{Battlefield, Position, TickCount, TroopId},
        orders::BattleProgress,
        troop::{
            Body, Cover, Creep, Dodge, Fly, Healer, Health, Intent, March, QueuedTroop, Runner,
            Shy, Slows, SpawnQueue, Summoner, Troop, Walker, Wander, Waypoints,
        },
    },
};

pub fn spawn_troops(
    mut commands: Commands,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut spawn_queue: ResMut<SpawnQueue>,
    mut progress: ResMut<BattleProgress>,
) {
    let rivers = battlefield.level.map.rivers.iter();
    let slowest_river = rivers.fold(1.0, |slowest, &(_, pace)| pace.min(slowest));
    let slowest_pace = slowest_river * battlefield.level.slowest_pace;
    while let Some(queued) = spawn_queue.pop_due(now.0) {
        let id = TroopId(progress.tally.spawned as u32);
        progress.tally.spawned += 1;
        spawn_troop(&mut commands, &battlefield, &spawn_queue, queued, id, slowest_pace, now.0);
    }
}

fn spawn_troop(
    commands: &mut Commands,
    battlefield: &Battlefield,
    spawn_queue: &SpawnQueue,
    queued: QueuedTroop,
    id: TroopId,
    slowest_pace: f32,
    now: Ticks,
) {
    let spawn_group = &spawn_queue.groups[usize::from(queued.group)];
    let (group, kind) = (&spawn_group.group, battlefield.level.troop_kind(&spawn_group.group));
    let (at, region) = spawn_group.settle(battlefield, queued.place);
    let share = queued.luck as f32 / u32::MAX as f32;
    let ahead = match kind.gait {
        Gait::Wander => angle::direction(360.0 * share),
        _ => spawn_group.heading(at, queued.leg),
    };
    let speed = group.speed(kind) / TICKS_PER_SECOND;
    let common = (
        Troop { id, kind: group.troop, group: queued.group },
        Body { radius: kind.radius, speed },
        Health(kind.health),
        Position(at),
        Intent::rest(ahead),
    );
    let (waypoints, walker) = (Waypoints::new(group, queued.leg, region, share), Walker::default());
    let mut troop = match kind.gait {
        Gait::March => commands.spawn((common, waypoints, walker, March::default())),
        Gait::Dodge => {
            commands.spawn((common, waypoints, walker, Runner::new(ahead), Dodge::default()))
        }
        Gait::Sneak => commands.spawn((common, waypoints, walker, Sneak::default())),
        Gait::Fly => commands.spawn((common, waypoints, Fly)),
        Gait::Wander => {
            commands.spawn((common, walker, Runner::new(ahead), Wander::new(ahead, queued.luck)))
        }
    };
    let least_speed = speed * slowest_pace * kind.shy.min(1.0);
    if let Some(creep) = Creep::if_needed(least_speed).filter(|_| speed > 0.0) {
        troop.insert(creep);
    }
    if battlefield.level.slowest_pace < 1.0 {
        troop.insert(Slows::default());
    }
    add_traits(&mut troop, kind, now);
}

fn add_traits(troop: &mut EntityCommands, kind: &TroopKind, now: Ticks) {
    if kind.cover {
        troop.insert(Cover);
    }
    if kind.shy != 1.0 {
        troop.insert(Shy(kind.shy));
    }
    if let Some(eyes) = kind.eyes {
        troop.insert(Dazzler::new(eyes));
    }
    if let Some(heals) = kind.heals {
        troop.insert(Healer { heals, ready_at: now + heals.every });
    }
    if let Some(summons) = &kind.summons {
        troop.insert(Summoner { ready_at: now + summons.every, times_left: summons.times });
    }
}
