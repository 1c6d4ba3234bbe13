//! Applies orders to the battle, and takes them back.

use bevy::prelude::*;

use super::{sandbox::add_troop, setup::reset_field};
use crate::{
    level::Ticks,
    sim::{
        abilities::{SneakRoutes, sync_drones},
        core::{Battlefield, Phase, PhaseChanged, TickCount, TurretId},
        orders::{BattleProgress, History, Order, Refusal},
        turret::{Dark, Heading, Target, Turret},
    },
};

/// How long a turret is dark after it is built or aimed during a wave.
pub const WAKING: Ticks = Ticks::from_seconds(2.0);
pub const REAIMING: Ticks = Ticks::from_seconds(1.5);

/// Obeys `order` at once, which is the same as at the start of the next tick. A refused order
/// changes nothing.
pub fn give_order(world: &mut World, order: &Order) -> Result<(), Refusal> {
    let (battlefield, phase, now) = (
        world.resource::<Battlefield>().clone(),
        *world.resource::<Phase>(),
        *world.resource::<TickCount>(),
    );
    let before = world.resource::<BattleProgress>().clone();
    let after = before.after(order, &battlefield.level, phase)?;
    match order {
        Order::Undo => return undo(world),
        Order::AddTroop { kind, at } => add_troop(world, &battlefield, kind, *at)?,
        _ => {}
    }
    let built = before.next_turret();
    world.insert_resource(after);
    world.resource_mut::<History>().note(order, before, now, phase);
    match *order {
        Order::Start => start_wave(world),
        _ if phase == Phase::Waiting => reset_field(world),
        Order::Build { .. } => refresh_turret(world, built, Some(WAKING)),
        Order::Aim { turret, .. } => refresh_turret(world, turret, Some(REAIMING)),
        Order::Priority { turret, .. }
        | Order::Upgrade { turret, .. }
        | Order::Sell { turret }
        | Order::AddDrone { turret } => {
            refresh_turret(world, turret, None);
        }
        Order::Undo
        | Order::Barricade { .. }
        | Order::Dismantle { .. }
        | Order::AddTroop { .. } => {}
    }
    Ok(())
}

/// Returns to just before the wave in hand, or the one last played, was started.
pub fn rewind(world: &mut World) -> Result<(), Refusal> {
    let progress = world.resource_mut::<History>().rewind().ok_or(Refusal::NothingToRewind)?;

    world.insert_resource(progress);
    reset_field(world);
    world.write_message(PhaseChanged::Reset);
    Ok(())
}

fn undo(world: &mut World) -> Result<(), Refusal> {
    let progress = world.resource_mut::<History>().undo().ok_or(Refusal::NothingToUndo)?;
    world.insert_resource(progress);
    reset_field(world);
    Ok(())
}

fn start_wave(world: &mut World) {
    reset_field(world);
    world.insert_resource(Phase::Running);
    world.write_message(PhaseChanged::Started);
}

/// Brings a turret in line with its orders during a wave. One that `goes_dark` also swings to
/// its facing.
fn refresh_turret(world: &mut World, id: TurretId, goes_dark: Option<Ticks>) {
    let level = &world.resource::<Battlefield>().level;
    let turret =
        world.resource::<BattleProgress>().turret(id).and_then(|placed| Turret::new(level, placed));
    let next_tick = world.resource::<TickCount>().0 + Ticks(1);
    world.resource_mut::<SneakRoutes>().outdate();
    sync_drones(world, id, turret.as_ref());
    let mut turrets = world.query::<(Entity, &Turret)>();
    let found = turrets.iter(world).find(|(_, turret)| turret.id == id).map(|(entity, _)| entity);
    let entity = found.unwrap_or_else(|| world.spawn_empty().id());
    let mut entity = world.entity_mut(entity);
    let Some(turret) = turret else { return entity.despawn() };
    // Its bands may have changed, so what it saw in them is forgotten until the next tick.
    entity.insert((turret, Target::default()));
    if let Some(time) = goes_dark {
        let until = entity.get::<Dark>().map_or(next_tick, |dark| dark.until).max(next_tick + time);
        entity.insert((Dark { until }, Heading::default()));
    }
}
