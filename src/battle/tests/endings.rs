//! Every wave ends, whatever the speed, pace, river and gates.

use bevy::math::ops;

use super::*;
use crate::{
    geometry::{angle, test_rng::TestRng},
    level::{Material, limits},
};

#[test]
fn a_runner_does_not_circle_a_gate_that_is_a_point() {
    let level = level(
        r#"(size: (600, 400), gates: {"s": [(300, 300)], "a": [(300, 200)], "b": [(310, 182)]},
            waves: [(groups: [(troop: "runner", pace: 2, from: "s", via: ["a"], to: "b")])])"#,
    );
    assert_eq!(Battle::new(level).run(2.0).summary().outcome, Outcome::Won);
}

#[test]
fn the_slowest_troops_keep_their_speed_far_from_the_origin() {
    for (speed, expected) in [(0.04, 0.04), (1e-30, limits::MIN_SPEED), (0.0, 0.0)] {
        let text = format!(
            r#"(size: (20000, 20000), gates: {{"in": [(19990, 19990)], "out": [(19960, 19950)]}},
                troop_kinds: {{"snail": (health: 1, speed: {speed:e})}},
                waves: [(groups: [(troop: "snail", from: "in", to: "out")])])"#
        );
        let walked = path_of(&play_level(&text, 50.0), 0)[2999] - 19_990.0;
        let error = walked.distance(vec2(-0.6, -0.8) * 50.0 * expected);
        assert!(error <= 2.5 * expected, "{walked} at {speed}");
    }
}

/// Returns a random number between `min` and `max`, spread evenly over the orders of magnitude.
fn log_uniform(rng: &mut TestRng, min: f32, max: f32) -> f32 {
    ops::exp(rng.between(ops::ln(min), ops::ln(max))).clamp(min, max)
}

/// Returns the text of a level with random obstacles and gates, in a patch small enough for its
/// troops to cross quickly, and the seconds that a crossing takes at their slowest speed. It has no
/// wanderers, because they never leave.
fn random_course(rng: &mut TestRng) -> (String, f64) {
    let (pace, river) = (log_uniform(rng, 0.001, 100.0), log_uniform(rng, 0.001, 100.0));
    let river = if rng.below(2) == 0 { 1.0 } else { river };
    let speed = if rng.below(12) == 0 { 1e-40 } else { log_uniform(rng, 1.0, 100_000.0) };
    let slowest = (speed * pace * river.min(1.0)).max(limits::MIN_SPEED);
    let side = (slowest * 10.0).clamp(4.0, 400.0);
    let radius = (side / rng.between(30.0, 200.0)).max(0.5);
    // The patch is all of a small field, or the far corner of the largest.
    let (size, corner) = if rng.below(2) == 0 { (side, 0.0) } else { (20_000.0, 20_000.0 - side) };
    let text = |at: Vec2| format!("({:?}, {:?})", corner + at.x, corner + at.y);

    let mut lines = Material::ALL.map(|_| String::new());
    for _ in 0..rng.below(2 + (side / radius / 10.0) as usize) {
        let (mut at, mut bearing) = (rng.point(side), rng.between(0.0, 360.0));
        let points = (0..2 + rng.below(3)).map(|_| {
            bearing += rng.between(60.0, 175.0);
            at += angle::direction(bearing) * side * rng.between(0.05, 0.3);
            text(at)
        });
        let line = format!("[{}],", points.collect::<Vec<_>>().join(","));
        lines[rng.below(lines.len())] += &line;
    }
    let lines: String = (Material::ALL.iter().zip(lines))
        .map(|(material, lines)| format!("{}: [{lines}],", material.field_name()))
        .collect();
    let rocks: String = (0..rng.below(4))
        .map(|_| (text(rng.point(side)), side * rng.between(0.01, 0.08)))
        .map(|(at, radius)| format!("(at: {at}, radius: {radius}),"))
        .collect();
    let mut last = Vec2::ZERO;
    let gates = ["a", "b", "c", "d"].map(|name| {
        // A gate close to the last one takes the tightest turn.
        let step = (rng.point(2.0) - 1.0) * log_uniform(rng, 0.01, side);
        last = if rng.below(2) == 0 { rng.point(side) } else { last + step };
        last = last.clamp(Vec2::ZERO, Vec2::splat(side * 0.999));
        let end = if rng.below(3) == 0 { text(rng.point(side * 0.999)) } else { String::new() };
        format!(r#""{name}": [{}, {end}],"#, text(last))
    });
    let gaits = ["March", "Dodge", "Sneak", "Fly"];
    let kinds = gaits.map(|gait| {
        format!(r#""{gait}": (health: 1, speed: {speed:e}, radius: {radius}, gait: {gait}),"#)
    });
    let groups = gaits.map(|gait| {
        let group = format!(r#"troop: "{gait}", pace: {pace}, every: 0"#);
        format!(
            r#"({group}, count: 2, from: "a", via: ["b", "c"], to: "d"),
               ({group}, count: 2, from: "d", to: "a", spread: true, formation: Wedge(side: 1, back: 1)),"#
        )
    });
    let river_corner = rng.point(side / 2.0);
    let level = format!(
        "(size: ({size}, {size}), {lines} rocks: [{rocks}], gates: {{{}}},
          rivers: [(area: [{}, {}], pace: {river})], troop_kinds: {{{}}}, waves: [(groups: [{}])])",
        gates.concat(),
        text(river_corner),
        text(river_corner + side / 2.0),
        kinds.concat(),
        groups.concat(),
    );
    (level, f64::from(side / slowest))
}

#[test]
fn every_gait_gets_out_at_any_speed_and_pace_through_any_river() {
    let mut rng = TestRng::new(15);
    let count = std::env::var("SIGHTLINE_COURSES").map_or(200, |count| count.parse().unwrap());
    let passable = std::iter::repeat_with(|| random_course(&mut rng)).filter_map(
        |(text, crossing_seconds)| {
            let is_closed =
                |error: &_| assert!(format!("{error}").contains("has no way"), "{error}");
            Some((Level::parse(&text).inspect_err(is_closed).ok()?, text, crossing_seconds))
        },
    );
    let stuck: Vec<_> = passable
        .take(count)
        .filter_map(|(level, text, crossing_seconds)| {
            let mut battle = Battle::new(level);
            let frame = battle.run(120.0 + 60.0 * crossing_seconds).step_traced()?;
            Some(format!("{:?} in\n{text}", frame.troops))
        })
        .collect();
    assert!(stuck.is_empty(), "{} never ended:\n{}", stuck.len(), stuck.join("\n\n"));
}

#[test]
fn every_shipped_troop_gets_out_or_dies_among_all_materials_and_lenses() {
    let (mut rng, units) = (TestRng::new(16), level("(size: (9, 9), waves: [])").units.clone());
    let groups: String = (units.troops.iter())
        .map(|kind| format!(r#"(troop: "{}", count: 2, pace: 2),"#, kind.name))
        .collect();
    let (lenses, mut played) = (Vec::from_iter(units.lenses.keys()), 0);
    while played < 12 {
        let mut lines = String::new();
        for material in Material::ALL {
            let mut line = || {
                let (a, bearing) = (rng.point(400.0) + 100.0, rng.between(0.0, 360.0));
                let b = a + angle::direction(bearing) * rng.between(30.0, 150.0);
                format!("[({}, {}), ({}, {})]", a.x, a.y, b.x, b.y)
            };
            lines += &format!("{}: [{}, {}, {}],", material.field_name(), line(), line(), line());
        }
        let mut turrets = String::new();
        for kind in units.turrets.keys() {
            let (at, first) = (rng.point(600.0), rng.below(lenses.len() - 1));
            let pair = &lenses[first..first + 2];
            turrets += &format!(
                r#"(kind: "{kind}", at: ({}, {}), sweep: 360, lenses: {pair:?}),"#,
                at.x, at.y
            );
        }
        let text = format!(
            "(size: (600, 600), {lines} turrets: [{turrets}], waves: [(groups: [{groups}])])"
        );
        let Ok(level) = Level::parse(&text) else { continue };
        let summary = Battle::new(level).run(600.0).summary();
        assert_eq!(
            (summary.outcome, summary.killed + summary.leaked),
            (Outcome::Won, summary.spawned),
            "{text}"
        );
        played += 1;
    }
}
