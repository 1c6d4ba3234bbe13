//! Checks the rehearsal and the routes against what happens in the real wave.

use super::*;
use crate::{
    battle::{
        rehearsal::{LaneEnd, Rehearsal, WaveRoutes},
        survey::Survey,
    },
    sim::{
        core::Phase,
        flow::give_due_orders,
        orders::{BattleProgress, History, Order},
        report::Cause,
        turret::Turret,
    },
};

/// Rehearses the first wave of the level in `text`.
fn rehearse(text: &str) -> Option<Rehearsal> {
    let level = level(text);
    Rehearsal::play(scenario(&level), level.seed, BattleProgress::new(&level, 0), || false)
}

/// Plays `plan` on `level`, asserting that each wave ends as its rehearsal did. Returns how many
/// waves were played, and how many of them leaked.
fn assert_rehearsals_are_exact(level: Level, plan: &Plan) -> [usize; 2] {
    let (mut battle, mut counts) = (Battle::following(level, plan), [0, 0]);
    loop {
        give_due_orders(&mut battle.world);
        if *battle.world.resource::<Phase>() != Phase::Running {
            return counts;
        }
        let before =
            battle.world.resource::<History>().wave_starts().last().unwrap().progress.clone();
        let seed = plan.seed.unwrap_or(battle.level().seed);
        let rehearsal =
            Rehearsal::play(battle.scenario().clone(), seed, before.clone(), || false).unwrap();
        while battle.progress().wave == before.wave && battle.step() {}

        let (after, is_lost) =
            (battle.progress(), *battle.world.resource::<Phase>() == Phase::Lost);
        assert_eq!(
            (rehearsal.killed, rehearsal.leaked, rehearsal.lives_lost, rehearsal.is_defeat),
            (
                after.tally.killed - before.tally.killed,
                after.tally.leaked - before.tally.leaked,
                after.lives_lost - before.lives_lost,
                is_lost
            ),
            "{}, wave {}",
            battle.level().name,
            before.wave + 1
        );
        let on_lanes: u64 =
            rehearsal.lanes.iter().filter_map(|lane| lane.leak()).map(|leak| leak.count).sum();
        let costly = rehearsal.leaked - (after.tally.let_pass - before.tally.let_pass);
        assert!(on_lanes == costly || is_lost && on_lanes > costly, "{on_lanes} and {costly}");
        counts = [counts[0] + 1, counts[1] + usize::from(costly > 0)];
    }
}

#[test]
fn every_campaign_wave_goes_as_rehearsed_with_the_stored_plan() {
    for (level, mut plan) in campaign() {
        // A rehearsal cannot know of orders that are given during the wave.
        plan.order_log.orders.retain(|given| given.tick.0 == 0);
        let wave_count = level.waves.len();
        assert_eq!(assert_rehearsals_are_exact(level, &plan)[0], wave_count);
    }
}

#[test]
fn every_campaign_wave_goes_as_rehearsed_with_a_poor_plan() {
    for (level, mut plan) in campaign() {
        let is_kept = |order: &Order| {
            !matches!(order, Order::Aim { .. } | Order::Upgrade { .. } | Order::Fit { .. })
        };
        plan.order_log.orders.retain(|given| given.tick.0 == 0 && is_kept(&given.order));
        let (name, wave_count) = (level.name.clone(), level.waves.len());
        let with_lives = |lives| {
            let mut level = level.clone();
            level.lives = lives;
            level
        };
        let [played, leaked] = assert_rehearsals_are_exact(with_lives(None), &plan);
        assert!(played == wave_count && leaked > 0, "{name}");
        // With one life, the first wave that leaks is cut short.
        assert_eq!(assert_rehearsals_are_exact(with_lives(Some(1)), &plan)[1], 1);
    }
}

/// A sentry that watches the west road and not the east one, with `groups` as the only wave.
fn two_roads(groups: &str) -> String {
    format!(
        r#"(size: (800, 400), lives: 3, turrets: [(kind: "sentry", at: (100, 50), facing: 90, sweep: 0)],
        gates: {{"west": [(100, 400)], "east": [(700, 400)]}}, waves: [(groups: [{groups}])])"#
    )
}

#[test]
fn a_lane_ends_where_its_last_troop_falls_or_says_how_many_get_through_and_why() {
    let text = two_roads(
        r#"(troop: "marcher", count: 2, from: "west"), (troop: "marcher", from: "west", delay: 9),
        (troop: "runner", count: 5, from: "east", delay: 20), (troop: "lure", from: "east")"#,
    );
    let rehearsal = rehearse(&text).unwrap();
    let [marchers, runners, lure] = &rehearsal.lanes[..] else { panic!("{:?}", rehearsal.lanes) };
    let frames = play_level(&text, 60.0);
    let marcher_heights =
        frames.iter().flat_map(|frame| &frame.troops).filter(|troop| troop.kind == "marcher");
    let lowest = marcher_heights.map(|troop| troop.at.y).fold(f32::MAX, f32::min);
    assert_eq!(
        (marchers.count, marchers.end, marchers.path.last().unwrap().y),
        (3, LaneEnd::Falls, lowest)
    );

    // The third leak ends the real wave, but the lane shows all five.
    let leak = runners.leak().unwrap();
    assert_eq!((leak.count, leak.cause, leak.position.x), (5, Cause::OutOfSweep, 700.0));
    assert_eq!((rehearsal.leaked, rehearsal.lives_lost, rehearsal.is_defeat), (4, 3, true));
    assert_eq!((lure.end, rehearsal.falls.len()), (LaneEnd::Passes, 3));
}

#[test]
fn offspring_have_a_lane_of_their_own_that_starts_where_their_parent_fell() {
    let text = two_roads(r#"(troop: "brood", from: "west", pace: 0.3)"#);
    let rehearsal = rehearse(&text).unwrap();
    let [parent, offspring] = &rehearsal.lanes[..] else { panic!("{:?}", rehearsal.lanes) };
    assert!(offspring.is_offspring && offspring.count == 0 && parent.end == LaneEnd::Falls);
    assert!(offspring.path[0].distance(*parent.path.last().unwrap()) < 30.0);
}

#[test]
fn a_wave_that_never_ends_has_no_rehearsal_and_neither_has_a_cancelled_one() {
    assert!(rehearse(&two_roads(r#"(troop: "mite", from: "west", respawn: "west")"#)).is_none());
    assert!(rehearse(&firing_range("", "", &[("dummy", 400, 0)], "", "")).is_none());
    let level = level(&two_roads(r#"(troop: "mite")"#));
    assert!(
        Rehearsal::play(scenario(&level), 0, BattleProgress::new(&level, 0), || true).is_none()
    );
}

#[test]
fn the_routes_of_a_rank_are_its_middle_and_its_two_flanks() {
    let group = r#"(troop: "marcher", count: 5, formation: Rank)"#;
    let turret = r#"(kind: "sentry", at: (500, 50), sweep: 0)"#;
    let level = level(&format!(
        "(size: (1000, 600), turrets: [{turret}], waves: [(groups: [{group}, {group}])])"
    ));
    let (scenario, progress) = (scenario(&level), BattleProgress::new(&level, 0));
    let survey = Survey::of_every_route(scenario.clone(), 0, &progress);
    let routes = WaveRoutes::new(&survey, 0, &[&Turret::all(&scenario, &progress)[0]]);
    let [lane] = &routes.lanes[..] else { panic!("{:?}", routes.lanes) };
    assert!(lane.count == 10 && lane.path.iter().all(|point| point.x == 500.0));
    assert_eq!(Vec::from_iter(lane.side_paths.iter().map(|path| path[0].x)), [100.0, 900.0]);
    let watched = Vec::from_iter(routes.points.iter().filter(|point| point.is_watched));
    assert!(watched.len() > 20 && watched.iter().all(|point| point.position.x == 500.0));
}

#[test]
fn a_wide_front_that_leaks_on_both_sides_shows_each_path_and_the_health_left() {
    let front = |kind: &str| {
        let text = format!(
            r#"(size: (1000, 600), turrets: [(kind: "sentry", at: (500, 50), sweep: 0)],
            waves: [(groups: [(troop: "{kind}", count: 5, formation: Rank)])])"#
        );
        rehearse(&text).unwrap().lanes.remove(0)
    };
    let marchers = front("marcher");
    let starts = marchers.side_paths.iter().chain([&marchers.path]).map(|path| path[0].x as u32);
    assert_eq!(std::collections::BTreeSet::from_iter(starts), [100, 300, 700, 900].into());
    assert_eq!(marchers.leak().map(|leak| (leak.count, leak.health_left)), Some((4, 1.0)));
    let bulwarks = front("bulwark").leak().unwrap();
    assert!(bulwarks.count == 5 && (0.8..0.99).contains(&bulwarks.health_left), "{bulwarks:?}");
}
