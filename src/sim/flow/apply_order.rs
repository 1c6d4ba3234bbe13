//! Applies the player's orders to the world, and handles undo and rewind.

use bevy::prelude::*;

use super::{sandbox::add_troop, setup::reset_field};
use crate::{
    level::{LensEffect, Ticks},
    sim::{
        abilities::{Flare, SneakRoutes, sync_drones},
        core::{Battlefield, Phase, PhaseChanged, TickCount, TurretId},
        orders::{BattleProgress, History, Order, Refusal},
        turret::{Dark, Heading, Reloads, Steered, Target, Turret},
    },
};

/// How long a turret is dark after it is built during a wave.
const BUILD_DARK_TIME: Ticks = Ticks::from_seconds(2.0);
/// How long a turret is dark after it is aimed during a wave.
const AIM_DARK_TIME: Ticks = Ticks::from_seconds(1.5);

/// Returns how long `order` leaves `turret` dark, if it is given during a wave.
pub fn dark_time_after(order: &Order, turret: &Turret) -> Option<Ticks> {
    match order {
        Order::Build { .. } => Some(BUILD_DARK_TIME),
        Order::Aim { .. } if !turret.loadout.has_effect(LensEffect::Steady) => Some(AIM_DARK_TIME),
        _ => None,
    }
}

/// Applies `order` immediately, which is equivalent to applying it at the start of the next tick. A
/// refused order changes nothing.
pub fn give_order(world: &mut World, order: &Order) -> Result<(), Refusal> {
    let battlefield = world.resource::<Battlefield>().clone();
    let phase = *world.resource::<Phase>();
    let now = *world.resource::<TickCount>();
    let mut progress = world.resource_mut::<BattleProgress>();
    let wave = progress.wave;
    let checkpoint = (*order == Order::Start).then(|| progress.clone());
    let undo_record = progress.apply_order(order, &battlefield.scenario, phase)?;
    // These two orders do not change `BattleProgress`, so there is nothing to roll back if they are
    // refused.
    match order {
        Order::Undo => return undo(world),
        Order::AddTroop { kind, at } => add_troop(world, &battlefield, kind, *at)?,
        _ => {}
    }
    let turret = undo_record.turret();
    let mut history = world.resource_mut::<History>();
    match checkpoint {
        Some(checkpoint) => history.record_wave_start(checkpoint),
        None => history.record_order(order, undo_record, wave, now, phase),
    }
    // Undoing a reroll would show its offers for nothing.
    if matches!(order, Order::Reroll | Order::Forfeit { .. }) {
        history.clear_undo_stack();
    }
    match (order, turret) {
        (Order::Start, _) => start_wave(world),
        (&Order::Flare { at }, _) => light_flare(world, at),
        (&Order::Steer { turret, facing }, _) => steer_turret(world, turret, facing),
        (&Order::Release { turret }, _) => release_turret(world, turret),
        _ if phase == Phase::Waiting => refresh_field(world, turret),
        (_, Some(turret)) => {
            refresh_turret(world, turret, Some(order));
            refresh_neighbours(world);
        }
        (_, None) => {}
    }
    Ok(())
}

/// Rewinds the battle to just before `wave` was started. `wave` counts from 0. Rerolls that were
/// made after that are not refunded.
pub fn rewind(world: &mut World, wave: usize) -> Result<(), Refusal> {
    let mut progress =
        world.resource_mut::<History>().rewind(wave).ok_or(Refusal::NothingToRewind)?;
    let credits = world
        .resource::<BattleProgress>()
        .market
        .reroll_spending
        .saturating_sub(progress.market.reroll_spending);
    if credits > 0 {
        let forfeit = Order::Forfeit { credits };
        progress.apply_order(
            &forfeit,
            &world.resource::<Battlefield>().scenario,
            Phase::Waiting,
        )?;
        world.resource_mut::<History>().record_lasting_order(forfeit, wave);
    }
    world.insert_resource(progress);
    reset_field(world);
    world.write_message(PhaseChanged::Reset);
    Ok(())
}

/// Undoes the last order that was given between waves.
fn undo(world: &mut World) -> Result<(), Refusal> {
    let undo_record = world.resource_mut::<History>().pop_undo().ok_or(Refusal::NothingToUndo)?;
    let turret = undo_record.turret();
    undo_record.restore(&mut world.resource_mut());
    refresh_field(world, turret);
    Ok(())
}

/// Updates the field after an order between waves. The result is the same as that of `reset_field`,
/// but it is cheaper when the order changed only `turret`. `None` means that anything may have
/// changed.
fn refresh_field(world: &mut World, turret: Option<TurretId>) {
    let scenario = &world.resource::<Battlefield>().scenario;
    // With effects, one turret can change its neighbours.
    let Some(id) = turret.filter(|_| !scenario.units.has_effects) else {
        return reset_field(world);
    };
    let loadout =
        world.resource::<BattleProgress>().turret(id).and_then(|placed| placed.loadout(scenario));
    let drones = loadout.and_then(|loadout| loadout.drones);
    // Drone ids are shared by all turrets, so a change to one turret's drones renumbers the others.
    if drones == find_turret(world, id).and_then(|(_, turret)| turret.loadout.drones) {
        refresh_turret(world, id, None);
    } else {
        reset_field(world);
    }
}

fn find_turret(world: &mut World, id: TurretId) -> Option<(Entity, &Turret)> {
    world.query::<(Entity, &Turret)>().iter(world).find(|(_, turret)| turret.id == id)
}

/// Rebuilds the field, and sets the current wave running.
fn start_wave(world: &mut World) {
    reset_field(world);
    world.insert_resource(Phase::Running);
    world.write_message(PhaseChanged::Started);
}

/// Spawns a burning flare at `at`, and makes sneaks plan their routes again.
fn light_flare(world: &mut World, at: Vec2) {
    let kind = world.resource::<Battlefield>().scenario.units.flare;
    world.spawn(Flare::lit(kind, at, *world.resource::<TickCount>()));
    world.resource_mut::<SneakRoutes>().invalidate();
}

/// Steers the turret `id` toward `facing`, and releases any other.
fn steer_turret(world: &mut World, id: TurretId, facing: f32) {
    let mut steered = world.query_filtered::<&Turret, With<Steered>>();
    let others = steered.iter(world).map(|turret| turret.id).filter(|&other| other != id);
    for other in Vec::from_iter(others) {
        release_turret(world, other);
    }
    set_steering(world, id, Steered::Toward(facing));
}

/// Sends the turret `id` back to its sweep. Does nothing unless it is being steered.
fn release_turret(world: &mut World, id: TurretId) {
    let entity = find_turret(world, id).map(|(entity, _)| entity);
    if let Some(Steered::Toward(_)) = entity.and_then(|entity| world.get(entity)) {
        set_steering(world, id, Steered::Returning);
    }
}

/// Sets how the turret `id` is steered, and makes sneaks plan their routes again. They avoid where
/// it is pointed or, from the moment that it is let go, its sweep.
fn set_steering(world: &mut World, id: TurretId, steered: Steered) {
    let (Some(mut turret), Some((entity, _))) = (build_turret(world, id), find_turret(world, id))
    else {
        return;
    };
    turret.ignore_sweep(steered, world.get::<Heading>(entity).copied().unwrap_or_default());
    world.entity_mut(entity).insert((turret, steered));
    world.resource_mut::<SneakRoutes>().invalidate();
}

/// Builds the component of the turret `id` from `BattleProgress`. None if there is no such turret.
fn build_turret(world: &World, id: TurretId) -> Option<Turret> {
    let (progress, scenario) =
        (world.resource::<BattleProgress>(), &world.resource::<Battlefield>().scenario);
    Turret::among(scenario, progress.turret(id)?, &progress.neighbourhood(scenario))
}

/// Updates each turret whose stats have changed because of an order to one of its neighbours.
fn refresh_neighbours(world: &mut World) {
    let scenario = &world.resource::<Battlefield>().scenario;
    if !scenario.units.has_effects {
        return;
    }
    for turret in Turret::all(scenario, world.resource()) {
        if find_turret(world, turret.id)
            .is_some_and(|(_, old)| (&old.loadout, old.facts) != (&turret.loadout, turret.facts))
        {
            refresh_turret(world, turret.id, None);
        }
    }
}

/// Spawns, updates or despawns a turret's entity to match `BattleProgress`. `order_in_wave` is
/// the order that changed it, if a wave is running.
fn refresh_turret(world: &mut World, id: TurretId, order_in_wave: Option<&Order>) {
    let turret = build_turret(world, id);
    let next_tick = world.resource::<TickCount>().0 + Ticks(1);
    world.resource_mut::<SneakRoutes>().invalidate();
    sync_drones(world, id, turret.as_ref());
    let old = find_turret(world, id).map(|(entity, turret)| (entity, turret.loadout.clone()));
    let mut entity = match old {
        Some((entity, _)) => world.entity_mut(entity),
        None => world.spawn_empty(),
    };
    let Some(turret) = turret else { return entity.despawn() };
    if let Some(((_, loadout), mut reloads)) = old.zip(entity.get_mut::<Reloads>()) {
        reloads.carry_over(&loadout.bands, &turret.loadout.bands);
    }
    let dark_time = order_in_wave.and_then(|order| dark_time_after(order, &turret));
    // The turret's bands may have changed, so its target is cleared until the next tick.
    entity.insert((turret, Target::default()));
    if let Some(Order::Build { .. } | Order::Aim { .. }) = order_in_wave {
        entity.insert(Heading::default()).remove::<Steered>();
    }
    if let Some(duration) = dark_time {
        let until =
            entity.get::<Dark>().map_or(next_tick, |dark| dark.until).max(next_tick + duration);
        entity.insert(Dark { until });
    }
    if let Some(&steered) = entity.get::<Steered>() {
        set_steering(world, id, steered);
    }
}
