//! Marching, wading, sliding and flying.

use super::*;
use crate::{
    geometry::Segment,
    sim::{
        core::{Position, Tick, TickSystems},
        troop::{Intent, Troop, river, slow},
    },
};

/// Returns a 400 by 400 level in which one troop, with the fields `kind`, walks from (200, 400) to
/// the bottom.
fn single_troop_level(kind: &str, rest: &str) -> Arc<Level> {
    level(&format!(
        r#"(size: (400, 400), waves: [(groups: [(troop: "one", formation: Column)])], troop_kinds: {{"one": (health: 1, {kind})}}, {rest})"#
    ))
}

/// Returns the path of the troop in a `single_troop_level`, after asserting that it walks cleanly.
fn walked_path(kind: &str, rest: &str) -> Vec<Vec2> {
    let level = single_troop_level(kind, rest);
    assert_walks_cleanly(&level, 120.0);
    path_of(&record_frames(Battle::new(level), 120.0), 0)
}

#[test]
fn a_wall_in_a_river_slows_and_stops() {
    let path = walked_path(
        "speed: 60",
        "rivers: [(area: [(0, 150), (400, 250)])], walls: [[(100, 200), (260, 200)]]",
    );
    let wading: Vec<_> =
        path.windows(2).filter(|pair| (150.0..=250.0).contains(&pair[0].y)).collect();
    assert!(wading.len() > 300 && wading.iter().all(|pair| pair[0].distance(pair[1]) < 0.305));
    assert!(path.iter().any(|at| at.x > 265.0));
}

#[test]
fn the_slowest_of_overlapping_rivers_counts() {
    let path = walked_path(
        "speed: 60",
        "rivers: [(area: [(0, 0), (400, 400)], pace: 0.5), (area: [(200, 300), (400, 400), (0, 400)], pace: 0.25)]",
    );
    assert_eq!([path[0].y, path[399].y, path[410].y], [399.75, 300.0, 294.75]);
}

#[test]
fn a_troop_keeps_its_side_of_a_wall_written_either_way() {
    let (down, up) = (
        walked_path("speed: 60", "walls: [[(150, 250), (250, 200)]]"),
        walked_path("speed: 60", "walls: [[(250, 200), (150, 250)]]"),
    );
    assert_eq!(down, up);
    assert!(down.iter().all(|at| at.x > 250.0 || at.y > 250.0 - (at.x - 150.0) / 2.0));

    let from_below = r#"(size: (400, 400), walls: [[(150, 250), (250, 200)]], waves: [(groups: [(troop: "marcher", from: "bottom", to: "top", formation: Column)])])"#;
    let path = path_of(&play_level(from_below, 60.0), 0);
    assert!(
        path.iter().all(|at| at.x < 150.0 || at.y < 250.0 - (at.x - 150.0) / 2.0)
            && path[path.len() - 1].y == 400.0
    );
}

#[test]
fn a_marcher_walks_into_a_slanted_wall_and_slides_along_it() {
    let path = walked_path("speed: 60", "walls: [[(150, 300), (300, 150)]]");
    assert_eq!(path[139], vec2(200.0, 260.0));
    assert!((path[200] - path[199]).distance(vec2(0.5, -0.5)) < 0.01);
}

#[test]
fn a_troop_goes_round_the_end_of_a_wall() {
    assert!(
        walked_path("speed: 60", "walls: [[(100, 200), (197, 200)]]")
            .iter()
            .any(|at| at.x >= 202.0)
    );
}

#[test]
fn no_speed_gets_through_a_wall() {
    for speed in [900, 20_000] {
        assert!(
            walked_path(&format!("speed: {speed}"), "walls: [[(0, 8), (300, 8)]]")
                .iter()
                .any(|at| at.x >= 305.0)
        );
    }
}

#[test]
fn a_flat_wall_is_left_by_its_nearer_end_and_then_it_marches_again() {
    let path =
        walked_path("speed: 60", "walls: [[(120, 300), (380, 300)], [(90, 150), (200, 100)]]");
    assert!(path.iter().any(|at| at.x < 115.0) && path.iter().all(|at| at.x < 210.0));
    let second = Segment::new(vec2(90.0, 150.0), vec2(200.0, 100.0));
    assert!(path.iter().filter(|&&at| second.distance(at) < 5.01).count() > 100);
}

#[test]
fn a_troop_comes_out_of_a_corner_without_shaking() {
    for wall in [
        "[(113, 250), (200, 200), (287, 250)]",
        "[(182.5, 300), (200, 100), (217.5, 300)]",
        "[(120, 250), (207, 200), (294, 250)]",
    ] {
        let path = walked_path("speed: 60", &format!("walls: [{wall}]"));
        let reversals = path
            .windows(3)
            .filter(|three| (three[1] - three[0]).dot(three[2] - three[1]) < -0.01)
            .count();
        assert!(reversals <= 2, "{reversals} in {wall}");
    }
}

#[test]
fn a_narrow_dead_end_does_not_trap_a_troop() {
    // The passage is wide enough to squeeze into, has a bend, and leads to a sealed room.
    walked_path(
        "speed: 60",
        "walls: [[(150, 380), (194.5, 340), (194.5, 280), (230, 220), (150, 220), (150, 100), (330, 100), (330, 220), (243, 220), (205.5, 283), (205.5, 340), (250, 380)]]",
    );
}

#[test]
fn terraces_block_walkers_and_nothing_blocks_fliers() {
    let obstacles = "terraces: [(area: [(150, 250), (230, 300)])], rocks: [(at: (200, 150), radius: 20)], rivers: [(area: [(0, 0), (400, 100)])]";
    assert!(walked_path("speed: 60", obstacles).iter().any(|at| at.x >= 235.0));
    let flight = path_of(
        &record_frames(Battle::new(single_troop_level("speed: 60, gait: Fly", obstacles)), 60.0),
        0,
    );
    assert!(flight.len() == 400 && flight.iter().all(|at| at.x == 200.0));
}

#[test]
fn a_marcher_walks_the_same_however_late_it_enters() {
    let path = |delay: f64| {
        let mut battle = Battle::new(level(&format!(
            r#"(size: (400, 400), walls: [[(150, 250), (260, 200)]], waves: [(groups: [(troop: "marcher", formation: Column, delay: {delay})])])"#
        )));
        battle.run(delay);
        path_of(&record_frames(battle, 60.0), 0)
    };
    assert!(path(0.0).len() > 600);
    assert_eq!(path(1090.0), path(0.0));
}

#[test]
fn marchers_get_round_a_wall_as_quickly_in_the_far_corner_of_the_largest_field() {
    let ticks = |corner: u32| {
        let at = |x: u32, y: u32| format!("({}, {})", corner + x, corner + y);
        let level = level(&format!(
            r#"(size: (20000, 20000), walls: [[{}, {}]], gates: {{"in": [{}, {}], "out": [{}, {}]}},
            waves: [(groups: [(troop: "marcher", count: 40, every: 0, from: "in", to: "out")])])"#,
            at(100, 200),
            at(300, 230),
            at(110, 300),
            at(290, 300),
            at(0, 100),
            at(400, 100),
        ));
        assert_walks_cleanly(&level, 60.0);
        Battle::new(level).run(60.0).summary().ticks
    };
    // The nav grid falls differently there, so the detours are not quite the same.
    let (near, far) = (ticks(0), ticks(19_500));
    assert!(far.abs_diff(near) < near / 10, "{far} ticks, against {near}");
}

#[test]
fn an_added_movement_system_affects_every_troop_once_per_tick() {
    fn halve_speed(mut troops: Query<&mut Intent>) {
        troops.iter_mut().for_each(|mut intent| intent.speed /= 2.0);
    }
    let mut battle = Battle::new(level(
        r#"(size: (400, 400), waves: [(groups: [(troop: "one", count: 300, every: 0)])], troop_kinds: {"one": (health: 1, speed: 60)})"#,
    ));
    let beside_river = halve_speed.after(river::slow_in_rivers).before(slow::slow_troops);
    battle
        .world
        .resource_mut::<Schedules>()
        .add_systems(Tick, beside_river.in_set(TickSystems::Move));
    let last = record_frames(battle, 2.0).pop().unwrap();
    assert_eq!(last.troops.iter().map(|troop| troop.at.y).collect::<Vec<_>>(), [340.0; 300]);
}

#[test]
fn a_troop_that_another_system_has_moved_is_stopped_by_the_walls_there() {
    let mut battle =
        Battle::new(single_troop_level("speed: 60", "walls: [[(0, 100), (300, 100)]]"));
    battle.run(0.1);
    let mut troops = battle.world.query_filtered::<&mut Position, With<Troop>>();
    troops.single_mut(&mut battle.world).unwrap().0 = vec2(200.0, 107.0);
    let path = path_of(&record_frames(battle, 1.0), 0);
    assert!(path.len() == 60 && path.iter().all(|at| at.y >= 105.0), "{path:?}");
}
