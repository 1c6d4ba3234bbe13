//! The systems that fire effects in the ECS world, and carry out what they do.

use bevy::prelude::*;

use super::{ActionTaken, EffectRunner, Recipient};
use crate::{
    level::{Action, FlareKind, Ticks, limits},
    sim::{
        abilities::{Dazzler, Flare},
        core::{Battlefield, Position, TickCount},
        orders::BattleProgress,
        troop::{
            ActiveEffects, Body, Health, IndexedTroop, Intent, Knockback, Slows, SpawnQueue,
            Spotted, Troop, TroopIndex, Waypoints, step_accumulator::StepAccumulator,
        },
        turret::{BattleCombat, Dark, Target, Turret, in_id_order, spot::LatestMark},
    },
};

/// Fires the effects of time passing, and of troops entering or leaving the dark.
pub fn fire_timed_effects(
    mut combat: BattleCombat,
    turrets: Query<(&Turret, &Target)>,
    troops: Query<(Entity, &Troop, &Position, &Spotted)>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut actions_taken: MessageWriter<ActionTaken>,
) {
    let turrets = in_id_order(&turrets);
    let runner = EffectRunner::new(&mut combat, &battlefield.scenario.units, &turrets, *now);
    let emerging = troops_by_id(&troops, |spotted| spotted.left_dark_at == now.0);
    let previous = TickCount(now.since(Ticks(1)));
    actions_taken.write_batch(runner.run_before_weapons(
        &troops_by_id(&troops, |_| true),
        &emerging,
        previous,
    ));
}

/// Fires the effects of this tick's hits, deaths and leaks or, once the field is empty, those of
/// the wave's end.
pub fn fire_hit_effects(
    mut combat: BattleCombat,
    turrets: Query<(&Turret, &Target)>,
    troops: Query<(Entity, &Troop, &Position, &Waypoints)>,
    troop_index: Res<TroopIndex>,
    spawn_queue: Res<SpawnQueue>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut actions_taken: MessageWriter<ActionTaken>,
) {
    let turrets = in_id_order(&turrets);
    let runner = EffectRunner::new(&mut combat, &battlefield.scenario.units, &turrets, *now);
    actions_taken.write_batch(match troop_index.len() + spawn_queue.waiting_count() {
        0 => runner.run_at_wave_end(),
        _ => runner.run_after_weapons(&troops_by_id(&troops, |waypoints| waypoints.has_arrived)),
    });
}

/// Returns the troops whose component `C` passes `is_wanted`, in order of id.
fn troops_by_id<C: Component>(
    troops: &Query<(Entity, &Troop, &Position, &C)>,
    is_wanted: impl Fn(&C) -> bool,
) -> Vec<IndexedTroop> {
    let mut found = Vec::new();
    troops.iter().for_each(|(entity, troop, position, component)| {
        if is_wanted(component) {
            found.push(IndexedTroop::new(entity, troop, position.0));
        }
    });
    found.sort_unstable_by_key(|troop| troop.id);
    found
}

/// Slows, marks, heals and pushes troops, and queues what they spawn. This runs after damage, and
/// never revives a dead troop.
pub fn carry_out_on_troops(
    mut commands: Commands,
    mut actions_taken: MessageReader<ActionTaken>,
    mut troops: Query<(&Troop, &Intent, Option<&Waypoints>, &mut Health, &mut Spotted, &mut Slows)>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    now: Res<TickCount>,
    mut spawn_queue: ResMut<SpawnQueue>,
    mut latest_mark: ResMut<LatestMark>,
) {
    for taken in actions_taken.read() {
        let Recipient::Troop(to) = taken.to else { continue };
        let Ok((troop, intent, waypoints, mut health, mut spotted, mut slows)) =
            troops.get_mut(to.entity)
        else {
            continue;
        };
        match taken.action {
            Action::Slow(slow) => slows.add(slow, *now),
            Action::Mark(duration) => {
                spotted.mark(duration, *now);
                latest_mark.extend_to(&spotted);
            }
            Action::Heal(amount) if health.0 > 0 => {
                health.0 =
                    health.0.saturating_add(amount).min(battlefield.troop_kind(to.kind).health);
            }
            Action::Push { distance, .. } => {
                // A troop that pushes itself goes the way that it is heading.
                let away = (to.position - taken.from).normalize_or(intent.direction);
                commands.entity(to.entity).insert(Knockback::new(away * distance, *now));
            }
            Action::Spawn(ref brood) => {
                let (leg, on_field) =
                    (waypoints.map_or(0, |waypoints| waypoints.leg), progress.tally.on_field());
                spawn_queue.queue_offspring(&battlefield, brood, troop, to.position, leg, on_field);
            }
            _ => {}
        }
    }
}

/// Pays credits, leaves lights, and darkens the turrets that are stunned.
pub fn carry_out_on_defence(
    mut commands: Commands,
    mut actions_taken: MessageReader<ActionTaken>,
    mut turrets: Query<(&Turret, &mut Dark)>,
    flares: Query<(), With<Flare>>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut progress: ResMut<BattleProgress>,
) {
    let mut light_count = flares.count();
    for taken in actions_taken.read() {
        match (&taken.action, taken.to) {
            (&Action::Pay(credits), _) => progress.earn(&battlefield.scenario, credits),
            (&Action::Light { range, duration }, to) if light_count < limits::MAX_LIGHTS => {
                let kind = FlareKind { range, duration, speed_multiplier: 1.0 };
                commands.spawn(Flare::lit(kind, to.position(), *now));
                light_count += 1;
            }
            (&Action::Stun { duration, .. }, Recipient::Turret(id, _)) => {
                let stunned = turrets
                    .iter_mut()
                    .find(|(turret, _)| turret.id == id && Dazzler::can_dazzle(turret));
                if let Some((_, mut dark)) = stunned {
                    dark.until = dark.until.max(now.0 + Ticks(1) + duration);
                }
            }
            _ => {}
        }
    }
}

/// Scales the `Intent` of each troop whose speed a modifier changes.
pub fn apply_speed_modifiers(
    mut commands: Commands,
    mut troops: Query<(&Body, &mut Intent, Has<StepAccumulator>)>,
    effects: Res<ActiveEffects>,
) {
    for status in effects.troops.values().filter(|status| status.speed_multiplier != 1.0) {
        if let Ok((body, mut intent, has_accumulator)) = troops.get_mut(status.entity) {
            intent.speed *= status.speed_multiplier;
            if status.speed_multiplier < 1.0 && body.speed > 0.0 && !has_accumulator {
                commands.entity(status.entity).insert(StepAccumulator::default());
            }
        }
    }
}

/// Holds each stunned troop still.
pub fn hold_stunned_troops(
    mut troops: Query<&mut Intent>,
    effects: Res<ActiveEffects>,
    now: Res<TickCount>,
) {
    for status in effects.troops.values().filter(|status| status.is_stunned(*now)) {
        if let Ok(mut intent) = troops.get_mut(status.entity) {
            intent.speed = 0.0;
        }
    }
}
