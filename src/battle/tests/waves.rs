//! Formations, gates, leaks, lives and outcome.

use super::*;

/// Returns the text of a small level with these waves. `rest` adds more fields.
fn level_with_waves(waves: &str, rest: &str) -> String {
    format!(
        r#"(size: (400, 300), gates: {{"line": [(100, 300), (300, 300)], "stop": [(50, 150)]}}, waves: [{waves}],
            troop_kinds: {{"one": (health: 1, speed: 60), "heavy": (like: "one", lives: 3)}}, {rest})"#
    )
}

/// Returns the tick in which each troop of `group` entered, and its position after that tick's
/// step.
fn spawn_points(group: &str) -> Vec<(u64, Vec2)> {
    let frames = play_level(
        &level_with_waves(&format!(r#"(groups: [(troop: "one", from: "line", {group})])"#), ""),
        4.0,
    );
    let first = |id| {
        frames.iter().find_map(|frame| {
            frame.troops.iter().find(|troop| troop.id.0 == id).map(|troop| (frame.tick, troop.at))
        })
    };
    (0..).map_while(first).collect()
}

#[test]
fn formations_enter_where_and_when_they_should() {
    let at = |tick, x| (tick, vec2(x, 299.0));
    assert_eq!(
        spawn_points("count: 3, formation: Column, delay: 1"),
        [at(61, 200.0), at(91, 200.0), at(121, 200.0)]
    );
    assert_eq!(spawn_points("count: 2, formation: Rank"), [at(1, 150.0), at(1, 250.0)]);
    assert_eq!(
        spawn_points("count: 4, formation: Wedge(side: 20, back: 15)"),
        [at(1, 200.0), at(16, 180.0), at(16, 220.0), at(31, 160.0)]
    );
    let scattered = spawn_points("count: 20, every: 0");
    assert!(
        scattered.len() == 20
            && scattered.iter().all(|(tick, at)| *tick == 1 && (100.0..=300.0).contains(&at.x))
    );
    assert!(
        scattered.iter().any(|(_, at)| at.x < 150.0)
            && scattered.iter().any(|(_, at)| at.x > 250.0)
    );
}

#[test]
fn troops_pass_their_gates_in_turn_at_their_pace() {
    let path = path_of(
        &play_level(
            &level_with_waves(
                r#"(groups: [(troop: "one", formation: Column, via: ["stop"], to: "right", pace: 0.5)])"#,
                "",
            ),
            60.0,
        ),
        0,
    );
    assert!(path.iter().any(|at| at.distance(vec2(50.0, 150.0)) < 0.01));
    assert!(path[path.len() - 1].distance(vec2(400.0, 150.0)) < 0.01);
    assert_eq!(path.len(), 425 + 700);
}

#[test]
fn spread_sends_troops_to_different_points_of_their_exit() {
    let frames = play_level(
        &level_with_waves(
            r#"(groups: [(troop: "one", count: 8, formation: Column, spread: true)])"#,
            "",
        ),
        30.0,
    );
    let exits: Vec<f32> = (0..8).map(|id| path_of(&frames, id).pop().unwrap().x).collect();
    assert!(exits.iter().any(|&x| x < 150.0) && exits.iter().any(|&x| x > 250.0));
}

#[test]
fn leaks_cost_lives_until_the_level_is_lost() {
    let waves = r#"(pay: 5, groups: [(troop: "one")]), (groups: [(troop: "heavy", count: 2)])"#;
    let outcome = |rest| {
        let summary = Battle::new(level(&level_with_waves(waves, rest))).run(60.0).summary();
        (summary.outcome, summary.lives, summary.leaked, summary.ticks)
    };
    assert_eq!(outcome(""), (Outcome::Won, None, 3, 630));
    assert_eq!(outcome("lives: 8"), (Outcome::Won, Some(1), 3, 630));
    assert_eq!(outcome("lives: 7"), (Outcome::Lost, Some(0), 3, 630));
    assert_eq!(outcome("lives: 3"), (Outcome::Lost, Some(0), 2, 600));
}

#[test]
fn a_troop_that_respawns_comes_back_under_a_new_id() {
    let frames =
        play_level(&level_with_waves(r#"(groups: [(troop: "one", respawn: "stop")])"#, ""), 9.0);
    assert_eq!((frames[300].troops[0].id.0, frames[300].troops[0].at), (1, vec2(50.0, 149.0)));
    assert!(frames.len() == 540 && frames.iter().all(|frame| frame.troops.len() == 1));
}

#[test]
fn a_wave_plays_the_same_whether_reached_or_started_at() {
    let level = level(&level_with_waves(
        r#"(groups: [(troop: "one", count: 3)]), (groups: [(troop: "one", count: 3)])"#,
        r#"turrets: [(kind: "beacon", at: (200, 0))]"#,
    ));
    let second_wave = |plan: &str| -> Vec<_> {
        let frames =
            record_frames(Battle::following(level.clone(), &Plan::parse(plan).unwrap()), 60.0);
        frames
            .iter()
            .filter(|frame| frame.wave == 2)
            .map(|frame| (frame.troops[0].at, frame.turrets[0].heading))
            .collect()
    };
    assert_eq!(second_wave("(first_wave: 2)").len(), 360);
    assert_eq!(second_wave("(first_wave: 2)"), second_wave("(first_wave: 1)"));
}
