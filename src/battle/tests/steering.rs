//! Tests of steering a turret by hand.

use super::*;
use crate::geometry::angle;

/// A turret that tracks at one degree a tick, and fires in every tick.
const LAMP: &str =
    "cone: 20, pan: 30, track: 60, bands: [(to: 300, act: Laser(damage: 1, reload: 0.016))]";

/// Plays `text` for ten seconds, giving each order at its tick of the first wave.
fn play_with_orders(text: &str, orders: &[(u32, &str)]) -> Vec<TraceFrame> {
    let orders =
        orders.iter().map(|(tick, order)| format!("(wave: 1, tick: {tick}, order: {order}),"));
    let plan = plan(&String::from_iter(orders));
    record_frames(Battle::following(level(text), &plan), 10.0)
}

/// Returns the heading of the turret `id` after `tick` ticks, in whole degrees.
fn heading(frames: &[TraceFrame], id: usize, tick: usize) -> f32 {
    frames[tick - 1].turrets[id].heading.round() % 360.0
}

#[test]
fn a_steered_turret_leaves_its_sweep_at_its_tracking_speed_and_fires_all_the_while() {
    let text =
        firing_range(LAMP, "facing: 0, sweep: 0", &[("dummy", 100, 0), ("dummy", 0, 100)], "", "");
    let frames = play_with_orders(&text, &[(10, "Steer(turret: 0, facing: 90)")]);
    assert_eq!([10, 40, 100, 600].map(|tick| heading(&frames, 0, tick)), [0.0, 30.0, 90.0, 90.0]);
    assert!(frames.iter().all(|frame| !frame.turrets[0].dark));
    assert!((20..=21).contains(hits_on(&frames, 0).last().unwrap()));
    assert!((91..=92).contains(&hits_on(&frames, 1)[0]) && hits_on(&frames, 1).contains(&600));
}

#[test]
fn a_released_turret_turns_back_to_its_sweep_the_short_way_and_pans_again() {
    let text = firing_range(LAMP, "facing: 0, sweep: 40", &[("dummy", -400, 0)], "", "");
    let orders = [(1, "Steer(turret: 0, facing: 240)"), (200, "Release(turret: 0)")];
    let frames = play_with_orders(&text, &orders);
    assert_eq!([200, 250, 300].map(|tick| heading(&frames, 0, tick)), [240.0, 290.0, 340.0]);
    let offsets = frames[300..].iter().map(|frame| angle::wrap_signed(frame.turrets[0].heading));
    assert_eq!(offsets.map(f32::abs).fold(0.0, f32::max).round(), 20.0);
    assert!(frames[300..].iter().any(|frame| (19.0..21.0).contains(&frame.turrets[0].heading)));
}

#[test]
fn steering_a_second_turret_releases_the_first() {
    let text = firing_range(LAMP, "facing: 0, sweep: 0", &[("dummy", -400, 0)], "", "");
    let text = with_turret(&text, r#"kind: "test", at: (500, 100), facing: 0, sweep: 0"#);
    let orders = [(1, "Steer(turret: 0, facing: 50)"), (100, "Steer(turret: 1, facing: 70)")];
    let frames = play_with_orders(&text, &orders);
    assert_eq!([heading(&frames, 0, 100), heading(&frames, 1, 100)], [50.0, 0.0]);
    assert_eq!([heading(&frames, 0, 200), heading(&frames, 1, 200)], [0.0, 70.0]);
}

#[test]
fn steering_outlasts_a_change_of_priority_but_not_a_new_aim() {
    let text = firing_range(LAMP, "facing: 0, sweep: 0", &[("dummy", -400, 0)], "", "");
    let orders = [
        (1, "Steer(turret: 0, facing: 50)"),
        (100, "Priority(turret: 0, priority: Weakest)"),
        (200, "Aim(turret: 0, facing: 120, sweep: 0)"),
    ];
    let frames = play_with_orders(&text, &orders);
    assert_eq!([199, 600].map(|tick| heading(&frames, 0, tick)), [50.0, 120.0]);
}

#[test]
fn a_steered_mortar_shells_only_where_its_barrel_points() {
    let mortar = "cone: 20, pan: 0, track: 60, bands: [(to: 300, act: Lob(damage: 1, reload: 0.1, splash: 9))]";
    let text = firing_range(mortar, "facing: 0, sweep: 0", &[("dummy", 0, 100)], "", "");
    let text = with_turret(&text, r#"kind: "beacon", at: (500, 800), facing: 270, sweep: 0"#);
    let frames = play_with_orders(&text, &[(1, "Steer(turret: 0, facing: 90)")]);
    let first_shell = frames.iter().find(|frame| !frame.shells.is_empty()).unwrap();
    assert!((81..=84).contains(&first_shell.tick), "{}", first_shell.tick);
}

#[test]
fn a_sneak_changes_sides_to_avoid_a_steered_lamp() {
    let text = r#"(size: (600, 800), walls: [[(100, 400), (480, 400)]],
        gates: {"in": [(300, 800)], "out": [(300, 0)]}, waves: [(groups: [(troop: "skulker", from: "in", to: "out")])],
        turrets: [(kind: "eye", at: (290, 330), facing: 270, sweep: 0)],
        turret_kinds: {"eye": (cone: 60, track: 600, bands: [(to: 300, act: Watch(mark: 0))])})"#;
    let side = |orders| path_of(&play_with_orders(text, orders), 0)[400].x;
    assert!(side(&[(1, "Steer(turret: 0, facing: 0)")]) < 200.0);
    assert!(side(&[(1, "Steer(turret: 0, facing: 180)")]) > 400.0);
}

#[test]
fn steering_is_refused_between_waves_and_for_a_turret_that_cannot_turn() {
    let refusal = |kind: &str, order: &str| {
        let level = level(&firing_range(kind, "", &[("dummy", -400, 0)], "", ""));
        let plan = plan(order);
        Battle::following(level, &plan).run(1.0).check_orders(&plan).unwrap_err().to_string()
    };
    let steer = |tick| format!("(wave: 1, tick: {tick}, order: Steer(turret: 0, facing: 9))");
    assert!(refusal(LAMP, &steer(0)).contains("only during a wave"));
    assert!(refusal(&LAMP.replace("30, track: 60", "0, track: 0"), &steer(5)).contains("steered"));
    assert!(refusal(LAMP, "(wave: 1, tick: 5, order: Release(turret: 7))").contains("no turret 7"));
}
