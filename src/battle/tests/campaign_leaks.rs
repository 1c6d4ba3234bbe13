//! Checks the leak report against what happens in every wave of the campaign.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::{
    battle::trace::TurretSnapshot,
    sim::{
        flow::give_due_orders,
        orders::{BattleProgress, OrderLog},
        report::{Cause, LeakReport},
        turret::Turret,
    },
};

/// Waves with more troops than this are thinned, because tracing them would take too much time and
/// memory.
const MAX_WAVE_TROOPS: u32 = 200;

/// Returns each campaign level, with unlimited lives and its largest waves thinned, and its stored
/// solution.
fn thinned_campaign() -> impl Iterator<Item = (Arc<Level>, Plan)> {
    campaign().map(|(mut level, plan)| {
        level.lives = None;
        for wave in level.waves.iter_mut().filter(|wave| wave.troop_count() > MAX_WAVE_TROOPS) {
            let max_count = MAX_WAVE_TROOPS / wave.groups.len() as u32;
            wave.groups.iter_mut().for_each(|group| group.count = group.count.min(max_count));
        }
        (Arc::new(level), plan)
    })
}

/// Plays `battle` a wave at a time, and yields the progress at the start of each wave with that
/// wave's frames.
fn play_waves(battle: &mut Battle) -> impl Iterator<Item = (BattleProgress, Vec<TraceFrame>)> {
    std::iter::from_fn(|| {
        give_due_orders(&mut battle.world);
        let (before, mut frames) = (battle.progress().clone(), Vec::new());
        while battle.progress().wave == before.wave {
            frames.push(battle.step_traced()?.clone());
        }
        Some((before, frames))
    })
}

#[test]
fn on_every_campaign_wave_each_cause_agrees_with_the_trace() {
    let mut causes = BTreeSet::new();
    for (level, stored) in thinned_campaign() {
        let half = Plan::new(
            level.seed,
            OrderLog { orders: stored.order_log.orders[..3].to_vec(), ..default() },
        );
        for plan in [Plan::default(), half] {
            let mut battle = Battle::following(level.clone(), &plan);
            loop {
                battle.world.insert_resource(LeakReport::default());
                let Some((progress, frames)) = play_waves(&mut battle).next() else { break };
                let (turrets, terrain) =
                    (Turret::all(&scenario(&level), &progress), progress.terrain(&level));
                let mut walks = BTreeMap::<_, Vec<_>>::new();
                for (frame, snapshot) in frames
                    .iter()
                    .flat_map(|frame| frame.troops.iter().map(move |snapshot| (frame, snapshot)))
                {
                    walks.entry(snapshot.id).or_default().push((frame, snapshot));
                }
                for leak in &battle.world.resource::<LeakReport>().leaks {
                    let (id, walk) = (leak.troop.id, &walks[&leak.troop.id]);
                    let hits = || {
                        walk.iter().flat_map(|(frame, _)| &frame.hits).filter(|hit| hit.troop == id)
                    };
                    let (was_hit, units) = (hits().next().is_some(), &level.units);
                    let kind = units.troop(units.troop_named(&walk[0].1.kind).unwrap());
                    let was_seen = walk.iter().any(|(_, snapshot)| snapshot.seen);
                    // Whether the troop was ever in some weapon's range and sweep, hidden or not as
                    // `is_hidden` says, while that turret's state met `condition`.
                    let in_range =
                        |is_hidden: bool, condition: &dyn Fn(&TurretSnapshot) -> bool| {
                            walk.iter().any(|(frame, snapshot)| {
                                turrets.iter().zip(&frame.turrets).any(|(turret, state)| {
                                    let band = turret
                                        .loadout
                                        .band_at(turret.position.distance_squared(snapshot.at));
                                    let is_direct =
                                        band.is_some_and(|band| {
                                            turret.loadout.bands[band].act.weapon().is_some()
                                        }) && turret.reachable_cone.contains(snapshot.at)
                                            && terrain
                                                .scenery
                                                .look(&turret.reachable_cone, snapshot.at)
                                                .is_err()
                                                == is_hidden;
                                    let is_indirect = || {
                                        let sight = turret.sight(
                                            &turret.reachable_cone,
                                            terrain.scenery.occluders(),
                                        );
                                        turret.mortar_sightline(snapshot.at).is_some()
                                            || sight.best_line(snapshot.at).is_some_and(
                                                |sightline| turret.weapon(sightline).is_some(),
                                            )
                                    };
                                    condition(state) && (is_direct || !is_hidden && is_indirect())
                                })
                            })
                        };
                    let in_reach = walk.iter().any(|(_, snapshot)| {
                        turrets.iter().any(|turret| turret.reachable_cone.contains(snapshot.at))
                    });
                    let is_in_some_view = walk.iter().any(|(_, snapshot)| {
                        let occluders = terrain.scenery.occluders();
                        turrets.iter().any(|turret| {
                            turret.sight(&turret.reachable_cone, occluders).sees(snapshot.at)
                        })
                    });
                    let agrees = match leak.cause {
                        Cause::TooTough => was_hit && walk.last().unwrap().1.health < kind.health,
                        Cause::Healed => {
                            let damage: u32 = hits().map(|hit| hit.damage).sum();
                            let still_missing = kind.health - walk.last().unwrap().1.health;
                            damage >= kind.health || was_hit && 2 * still_missing <= damage
                        }
                        Cause::Armoured => {
                            hits().any(|hit| hit.absorbed > 0)
                                || kind.armour() > 0 && is_in_some_view
                        }
                        // The campaign has no shield points, no relay and no keeper.
                        Cause::Soaked | Cause::Drained | Cause::Unfed | Cause::Harmless => false,
                        Cause::Shielded => kind.shield_arc() > 0.0 && is_in_some_view,
                        Cause::Unspotted => walk.iter().any(|(_, snapshot)| {
                            !snapshot.seen
                                && turrets
                                    .iter()
                                    .any(|turret| turret.mortar_sightline(snapshot.at).is_some())
                        }),
                        Cause::Smoke => {
                            in_reach
                                && walk.iter().any(|(frame, snapshot)| {
                                    !snapshot.seen && !frame.clouds.is_empty()
                                })
                        }
                        Cause::Busy => in_range(false, &|turret| turret.target.is_some()),
                        Cause::Dark => in_range(false, &|turret| turret.dark),
                        Cause::BetweenSweeps => {
                            in_range(false, &|turret| turret.target.is_none() && !turret.dark)
                        }
                        Cause::TooClose | Cause::Wall => {
                            in_reach && walk.iter().any(|(_, snapshot)| !snapshot.seen)
                        }
                        Cause::OutOfRange => {
                            !was_hit && (in_reach || was_seen) && !in_range(true, &|_| true)
                        }
                        Cause::OutOfSweep => !was_hit && !was_seen && !in_reach,
                    };
                    assert!(
                        agrees,
                        "{}, wave {}: {id:?} is {:?}",
                        level.name,
                        progress.wave + 1,
                        leak.cause
                    );
                    causes.insert(leak.cause);
                }
            }
        }
    }
    assert!(causes.len() >= 6, "{causes:?}");
}
