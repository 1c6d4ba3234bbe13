//! Dodging, sneaking and wandering, and that every gait gets through any maze.

use super::*;
use crate::{
    battle::survey::Survey,
    geometry::{Segment, angle, test_rng::TestRng},
    sim::{orders::BattleProgress, turret::Turret},
};

/// Returns a level in which one runner crosses a field with these rocks.
fn runner_among(rocks: &str) -> Arc<Level> {
    level(&format!(
        r#"(size: (400, 400), rocks: [{rocks}], gates: {{"in": [(200, 300)]}}, waves: [(groups: [(troop: "runner", from: "in")])])"#
    ))
}

#[test]
fn a_runner_looks_ahead_with_its_whole_width() {
    for rocks in [
        "(at: (200, 275), radius: 5)",
        "(at: (208, 275), radius: 5)",
        "(at: (200, 275), radius: 5), (at: (208, 275), radius: 5)",
        // The rock is so close that the runner must back off, and there is another behind it.
        "(at: (200, 278), radius: 15), (at: (200, 322), radius: 15)",
    ] {
        assert!(assert_walks_cleanly(&runner_among(rocks), 20.0)[0] > 0.1, "{rocks}");
    }
}

#[test]
fn a_runner_brakes_curves_and_speeds_up_again() {
    let path =
        path_of(&record_frames(Battle::new(runner_among("(at: (200, 200), radius: 30)")), 20.0), 0);
    let steps: Vec<Vec2> = path.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(steps.iter().any(|step| step.length() < 1.7), "it never braked");
    assert!(steps[0].length() > 1.99 && steps[steps.len() - 3].length() > 1.99);
    assert!(
        steps[..steps.len() - 1]
            .windows(2)
            .all(|pair| angle::between(pair[0], pair[1]).abs() < 6.1)
    );
}

#[test]
fn runners_cross_fifty_rock_fields_and_hardly_ever_touch() {
    let field = |seed| {
        level(&format!(
            r#"(size: (600, 500), seed: {seed}, rock_fields: [(area: [(0, 60), (600, 440)], count: 28, radius: (5, 25), gap: 20)],
                waves: [(groups: [(troop: "runner", count: 10, every: 0)])])"#
        ))
    };
    let clearances: Vec<f32> =
        (0..50).flat_map(|seed| assert_walks_cleanly(&field(seed), 30.0)).collect();
    let touched = clearances.iter().filter(|&&clearance| clearance < 0.1).count();
    assert!(clearances.len() == 500 && touched <= 25, "{touched} touched");
}

/// Returns the text of a level with random walls, dead ends and rocks, so that gaps of every width
/// occur.
fn random_maze(rng: &mut TestRng) -> String {
    let mut walls = String::new();
    for _ in 0..4 + rng.below(8) {
        let (mut at, mut bearing) = (rng.point(400.0), rng.between(0.0, 360.0));
        let points = (0..2 + rng.below(3)).map(|_| {
            bearing += rng.between(60.0, 175.0);
            at += angle::direction(bearing) * rng.between(20.0, 130.0);
            format!("({}, {}),", at.x, at.y)
        });
        walls += &format!("[{}],", points.collect::<String>());
    }
    let rocks: String = (0..rng.below(9))
        .map(|_| (rng.point(400.0), rng.between(3.0, 30.0)))
        .map(|(at, radius)| format!("(at: ({}, {}), radius: {radius}),", at.x, at.y))
        .collect();
    let (stop, speed, radius) = (rng.point(400.0), rng.between(60.0, 300.0), rng.between(3.0, 8.0));
    let groups: String = ["March", "Dodge", "Sneak"]
        .map(|gait| format!(r#"(troop: "{gait}", count: 3, every: 0), (troop: "{gait}", via: ["stop"], to: "left", spread: true),"#))
        .concat();
    let kinds: String = ["March", "Dodge", "Sneak"]
        .map(|gait| {
            format!(r#""{gait}": (health: 1, speed: {speed}, radius: {radius}, gait: {gait}),"#)
        })
        .concat();
    format!(
        r#"(size: (400, 400), walls: [{walls}], rocks: [{rocks}], gates: {{"stop": [({}, {})]}}, waves: [(groups: [{groups}])], troop_kinds: {{{kinds}}})"#,
        stop.x, stop.y
    )
}

#[test]
fn every_gait_gets_through_two_hundred_mazes() {
    let mut rng = TestRng::new(6);
    let count = std::env::var("SIGHTLINE_MAZES").map_or(200, |count| count.parse().unwrap());
    let open_mazes =
        std::iter::repeat_with(|| Level::parse(&random_maze(&mut rng))).filter_map(|maze| {
            maze.inspect_err(|error| assert!(error.to_string().contains("has no way"), "{error}"))
                .ok()
        });
    for maze in open_mazes.take(count) {
        assert_walks_cleanly(&Arc::new(maze), 180.0);
    }
}

/// A level in which a skulker can pass either side of a wall, and a turret watches one side.
const TWO_ROUTES: &str = r#"(
    size: (600, 400), walls: [[(300, 330), (300, 120)]], gates: {"in": [(300, 400)], "out": [(300, 20)]},
    turrets: [(kind: "eye", at: (300, 70), facing: 140, sweep: 40)], turret_kinds: {"eye": (track: 0, bands: [(to: 400, act: Watch(mark: 0))])},
    waves: [(groups: [(troop: "skulker", from: "in", to: "out")])],
)"#;

/// Which side of the wall in [`TWO_ROUTES`] a path passes: 1 for the right, or -1 for the left.
fn side_taken(path: &[Vec2]) -> f32 {
    let beside = path.iter().filter(|at| (130.0..320.0).contains(&at.y));
    let sides: Vec<f32> = beside.map(|at| (at.x - 300.0).signum()).collect();
    assert!(sides.len() > 60 && sides.iter().all(|&side| side == sides[0]), "{path:?}");
    sides[0]
}

#[test]
fn a_skulker_walks_the_surveyed_route_for_each_turret_aim() {
    for (facing, side) in [("140", 1.0), ("40", -1.0)] {
        let level = level(&TWO_ROUTES.replace("140", facing));
        let progress = BattleProgress::new(&level, 0);
        let turret = Turret::new(&scenario(&level), &progress.turrets[0]).unwrap();
        let shown = Survey::new(scenario(&level), 0, &progress, 1).routes(&[&turret]).remove(0);
        let walked = path_of(&record_frames(Battle::new(level), 30.0), 0);
        assert!(
            walked
                .iter()
                .all(|&at| Segment::polyline(&shown).any(|segment| segment.distance(at) < 1.0))
        );
        assert_eq!(side_taken(&walked), side);
    }
}

#[test]
fn a_skulker_plans_again_when_a_turret_is_aimed() {
    let battle = Battle::following(
        level(TWO_ROUTES),
        &plan("(wave: 1, tick: 20, order: Aim(turret: 0, facing: 40, sweep: 40))"),
    );
    assert_eq!(side_taken(&path_of(&record_frames(battle, 30.0), 0)), -1.0);
}

#[test]
fn a_wanderer_wraps_round_the_field_and_touches_nothing() {
    let level = level(
        r#"(size: (400, 300), rock_fields: [(area: [(0, 0), (400, 300)], count: 10)], waves: [(groups: [(troop: "stray", count: 4, every: 0)])],
            troop_kinds: {"stray": (like: "runner", gait: Wander)})"#,
    );
    let (frames, terrain) =
        (record_frames(Battle::new(level.clone()), 40.0), level.map.terrain(0, &[]));
    for path in (0..4).map(|id| path_of(&frames, id)) {
        assert_eq!(path.len(), 2400);
        assert!(path.iter().all(|&at| terrain.ground.is_free(at, 5.1)));
        let wraps: Vec<_> = path
            .windows(2)
            .map(|pair| (pair[1] - pair[0]).abs())
            .filter(|step| step.length() > 2.01)
            .collect();
        assert!(wraps.len() >= 3 && wraps.iter().all(|wrap| wrap.x > 397.0 || wrap.y > 297.0));
    }
}
