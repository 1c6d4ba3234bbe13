//! Lets the benchmarks run the solver and single steps of a tick. This is not part of the public
//! API.

use std::{ops::ControlFlow, sync::Arc};

use bevy::prelude::*;

use crate::{
    battle::{
        Battle, Plan,
        balance::{Balance, BalanceUpdate},
        rehearsal::Rehearsal,
        solve::{Search, advice::find_advice, night::NightSearch},
    },
    level::Level,
    night::{Night, NightSettings},
    sim::{
        core::{Battlefield, Position},
        flow::give_due_orders,
        troop::{Body, SmokeCloud, Troop, gait::march, index, movement, wall},
        turret::{Heading, Target, Turret, spot, target},
    },
};

/// Runs one whole tick.
pub fn tick(battle: &mut Battle) {
    battle.step();
}

/// Indexes the troops, and has every turret choose a target and spot troops.
pub fn choose_targets(battle: &mut Battle) -> Result {
    battle.world.run_system_cached(index::index_troops)?;
    battle.world.run_system_cached(target::choose_targets)?;
    Ok(battle.world.run_system_cached(spot::spot_troops)?)
}

/// Steers and moves every marcher one step, with its wall contacts and sliding.
pub fn move_marchers(battle: &mut Battle) -> Result {
    battle.world.run_system_cached(march::steer_marchers)?;
    battle.world.run_system_cached(movement::set_velocities)?;
    battle.world.run_system_cached(wall::slide_along_walls)?;
    Ok(battle.world.run_system_cached(movement::move_troops)?)
}

/// Returns each troop's id and position, and whether an obstacle is within `margin` of its body.
pub fn troop_states(battle: &mut Battle, margin: f32) -> Vec<(u32, Vec2, bool)> {
    let mut troops = battle.world.query::<(&Troop, &Position, &Body)>();
    let solid = &battle.world.resource::<Battlefield>().terrain.ground.obstacles;
    let touches = |at, radius| solid.clearance(at, radius) < radius;
    troops
        .iter(&battle.world)
        .map(|(troop, at, body)| (troop.id.0, at.0, touches(at.0, body.radius + margin)))
        .collect()
}

/// Returns the number of smoke clouds on the field.
pub fn cloud_count(battle: &mut Battle) -> usize {
    battle.world.query::<&SmokeCloud>().iter(&battle.world).count()
}

/// Returns each turret's position, its heading in degrees, and the id of its target.
pub fn turret_states(battle: &mut Battle) -> Vec<(Vec2, f32, Option<u32>)> {
    let mut turrets = battle.world.query::<(&Turret, &Heading, &Target)>();
    turrets
        .iter(&battle.world)
        .map(|(turret, heading, target)| {
            (
                turret.position,
                heading.degrees(turret),
                target.chosen.map(|chosen| chosen.troop.id.0),
            )
        })
        .collect()
}

/// Returns whether the solver finds a plan for the whole level that loses no lives.
pub fn finds_flawless_plan(level: &Arc<Level>, seed: u64) -> bool {
    Search { seed, ..Search::new(level.clone()) }.find_flawless(|| false).is_some()
}

/// Returns one closure per wave, which searches for advice and says whether it found any. Each
/// starts from the state that `plan` reaches before that wave's orders.
pub fn advice_requests(level: &Arc<Level>, plan: &Plan) -> Vec<impl FnOnce() -> bool + use<>> {
    let mut battle = Battle::following(level.clone(), plan);
    let request = |wave| {
        while battle.progress().wave < wave && battle.step() {}
        let (scenario, start) = (battle.scenario().clone(), battle.progress().clone());
        move || find_advice(&scenario, scenario.level.seed, &start, wave, &|| false).is_some()
    };
    (0..level.waves.len()).map(request).collect()
}

/// Returns one closure per wave, which rehearses it and returns how many troops it had. The defence
/// is the one that `plan` has built for that wave or, if `is_behind`, for the wave before.
pub fn rehearsals(
    level: &Arc<Level>,
    plan: &Plan,
    is_behind: bool,
) -> Vec<impl Fn() -> u64 + use<>> {
    let mut battle = Battle::following(level.clone(), plan);
    let rehearsal = |wave| {
        while battle.progress().wave < wave && battle.step() {}
        let before_orders = battle.progress().clone();
        give_due_orders(&mut battle.world);
        let start = if is_behind { before_orders } else { battle.progress().clone() };
        let scenario = battle.scenario().clone();
        move || {
            let rehearsal =
                Rehearsal::play(scenario.clone(), scenario.level.seed, start.clone(), || false);
            rehearsal.map_or(0, |rehearsal| rehearsal.lanes.iter().map(|lane| lane.count).sum())
        }
    };
    (0..level.waves.len()).map(rehearsal).collect()
}

/// Solves a night at `rank`, and returns a new battle that follows the solver's orders. Its waves
/// are not recorded, so the enemy must scout them again.
pub fn solved_night(level: &Arc<Level>, rank: u8) -> Battle {
    let start =
        Plan::default().with_overrides(Some(1), &NightSettings { rank: Some(rank), ..default() });
    let search = NightSearch { effort: 0.4, may_buy: &|_| true, buys_charms: true };
    let mut plan = search.play(level.clone(), &start, |_| ()).to_plan();
    plan.night.clear_waves();
    Battle::following(level.clone(), &plan)
}

/// Whether the enemy is still choosing its next wave.
pub fn is_scouting(battle: &Battle) -> bool {
    battle.world.resource::<Night>().is_scout_running()
}

/// Runs the battle until the enemy starts scouting. Returns false if the night ends first.
pub fn play_until_scouting(battle: &mut Battle) -> bool {
    while !is_scouting(battle) && battle.step() {}
    is_scouting(battle)
}

/// Balances each of `versions` of a level in turn, as an author who edits it would. `report` is
/// told of each verdict: whether it is the last for its version, the lives lost and the credits
/// spent.
pub fn balance_in_turn(versions: &[Arc<Level>], mut report: impl FnMut(bool, u64, u64)) {
    let mut earlier = None;
    for level in versions {
        earlier = Balance::measure(level, earlier.as_ref(), |update| {
            if let BalanceUpdate::BestSoFar(balance) = update {
                report(false, balance.lives_lost(), balance.peak_spent());
            }
            ControlFlow::Continue(())
        });
        if let Some(balance) = &earlier {
            report(true, balance.lives_lost(), balance.peak_spent());
        }
    }
}
