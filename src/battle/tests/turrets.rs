//! Targeting, turning and the bands.

use super::*;
use crate::{geometry::angle, sim::troop::DamageSource};

const LASER: &str = "cone: 360, bands: [(to: 300, act: Laser(damage: 1, reload: 0))]";

/// Returns the id of the troop that a firing range's turret targets in the first tick, if any.
fn first_target(
    turret_kind: &str,
    placement: &str,
    troops: &[(&str, i32, i32)],
    kinds: &str,
    rest: &str,
) -> Option<u32> {
    play_level(&firing_range(turret_kind, placement, troops, kinds, rest), 0.02)[0].turrets[0]
        .target
        .map(|id| id.0)
}

/// Returns the ids of the troops that were hit in `frame`.
fn hit_troop_ids(frame: &TraceFrame) -> Vec<u32> {
    frame.hits.iter().map(|hit| hit.troop.0).collect()
}

#[test]
fn no_damage_from_the_tick_that_the_target_steps_behind_a_wall() {
    let frames = play_level(
        &firing_range(
            LASER,
            "",
            &[("walker", 200, 100)],
            r#""walker": (like: "dummy", speed: 60)"#,
            "walls: [[(600, 500), (600, 400)]]",
        ),
        4.0,
    );
    let (in_view, hidden): (Vec<_>, Vec<_>) =
        frames.iter().partition(|frame| frame.troops[0].at.y > 500.0);
    assert!(in_view.len() > 90 && in_view.iter().all(|frame| frame.hits.len() == 1));
    assert!(hidden.len() > 90 && hidden.iter().all(|frame| frame.hits.is_empty()));
}

#[test]
fn the_nearest_seen_is_shot_and_ties_go_to_the_lower_id() {
    assert_eq!(
        first_target(
            LASER,
            "",
            &[("dummy", 60, 0), ("dummy", 0, 90)],
            "",
            "walls: [[(530, 490), (530, 510)]]"
        ),
        Some(1)
    );
    assert_eq!(
        first_target(LASER, "", &[("dummy", 0, 91), ("dummy", 90, 0), ("dummy", -90, 0)], "", ""),
        Some(1)
    );
}

#[test]
fn sight_starts_at_the_pivot() {
    assert_eq!(
        first_target(LASER, "", &[("dummy", 0, 100)], "", "walls: [[(490, 510), (510, 510)]]"),
        None
    );
}

#[test]
fn a_turret_goes_the_long_way_round_rather_than_leave_its_sweep() {
    // The turret stays on one troop at 130 degrees, and then turns to one at -130.
    let turret_kind = "cone: 360, track: 240, bands: [(to: 300, act: Laser(damage: 1, reload: 0))]";
    let frames = play_level(
        &firing_range(
            turret_kind,
            "facing: 0, sweep: 270",
            &[("frail", -64, 77), ("dummy", -129, -153)],
            r#""frail": (health: 60, speed: 0)"#,
            "",
        ),
        3.0,
    );
    let headings: Vec<f32> =
        frames.iter().map(|frame| angle::wrap_signed(frame.turrets[0].heading)).collect();
    assert!((headings[59] - 130.0).abs() < 0.5 && (headings[179] + 130.0).abs() < 0.5);
    assert!(headings[59..124].windows(2).all(|pair| (pair[0] - pair[1] - 4.0).abs() < 0.01));
}

#[test]
fn panning_starts_anticlockwise_and_never_overshoots() {
    let headings = |turret_kind: &str, placement| -> Vec<f32> {
        play_level(&firing_range(turret_kind, placement, &[("dummy", 400, 400)], "", ""), 10.0)
            .iter()
            .map(|frame| frame.turrets[0].heading)
            .collect()
    };
    let swept = headings("pan: 125", "facing: 90, sweep: 90");
    assert!(swept[0] > 90.0 && swept.iter().all(|heading| (45.0..=135.0).contains(heading)));
    assert!(
        swept.iter().any(|&heading| heading < 47.0) && swept.iter().any(|&heading| heading > 133.0)
    );
    assert_eq!(headings("pan: 60", "facing: 0, sweep: 360")[399], 40.0);
    assert!(headings("pan: 60", "facing: -90, sweep: 0").iter().all(|&heading| heading == 270.0));
}

#[test]
fn with_no_tracking_it_fires_and_keeps_panning() {
    let frames = play_level(
        &firing_range(&format!("pan: 60, track: 0, {LASER}"), "", &[("dummy", 100, 0)], "", ""),
        0.5,
    );
    assert_eq!((frames[29].turrets[0].heading, hits_on(&frames, 0).len()), (120.0, 30));
}

#[test]
fn a_reload_of_a_second_fires_sixty_times_a_minute_and_stores_no_burst() {
    let turret_kind = "cone: 360, bands: [(to: 300, act: Laser(damage: 1, reload: 1))]";
    let text = firing_range(turret_kind, "", &[("dummy", 100, 0)], "", "");
    assert_eq!(hits_on(&play_level(&text, 60.0), 0).len(), 60);
    assert_eq!(
        hits_on(&play_level(&text.replace("from:", "delay: 10, from:"), 12.0), 0),
        [601, 661]
    );
}

#[test]
fn a_border_belongs_to_the_nearer_band() {
    let turret_kind = "cone: 360, bands: [(to: 50, act: Blind), (to: 100, act: Laser(damage: 1, reload: 1)), (to: 200, act: Watch(mark: 0))]";
    let outcome = |distance| {
        let frame =
            play_level(&firing_range(turret_kind, "", &[("dummy", distance, 0)], "", ""), 0.02)
                .remove(0);
        (frame.troops[0].seen, frame.hits.len(), frame.troops[0].marked)
    };
    assert_eq!(
        [50, 51, 100, 101, 200, 201].map(outcome),
        [
            (false, 0, false),
            (true, 1, false),
            (true, 1, false),
            (true, 0, false),
            (true, 0, false),
            (false, 0, false)
        ]
    );
}

#[test]
fn an_attacking_band_comes_before_a_nearer_watch() {
    let turret_kind = "cone: 360, bands: [(to: 100, act: Watch(mark: 0)), (to: 300, act: Laser(damage: 1, reload: 1))]";
    assert_eq!(
        first_target(turret_kind, "", &[("dummy", 50, 0), ("dummy", 200, 0)], "", ""),
        Some(1)
    );
}

#[test]
fn a_pierce_hits_every_body_on_its_line_up_to_a_wall_or_its_end() {
    let turret_kind = "cone: 360, bands: [(to: 300, act: Pierce(damage: 9, reload: 1))]";
    let column = [
        ("dummy", 100, 0),
        ("dummy", 150, 4),
        ("dummy", 160, 6),
        ("dummy", 250, 0),
        ("dummy", 320, 0),
    ];
    let open = play_level(&firing_range(turret_kind, "", &column, "", ""), 0.02);
    assert_eq!(
        (hit_troop_ids(&open[0]), open[0].hits[0].by),
        (vec![0, 1, 3], DamageSource::Pierce)
    );
    assert_eq!(
        hit_troop_ids(
            &play_level(
                &firing_range(turret_kind, "", &column, "", "walls: [[(700, 480), (700, 520)]]"),
                0.02
            )[0]
        ),
        [0, 1]
    );
}

#[test]
fn a_scorch_hits_all_who_are_seen_in_its_band() {
    let turret_kind = "cone: 90, bands: [(to: 70, act: Scorch(damage: 3, reload: 1)), (to: 300, act: Laser(damage: 1, reload: 0))]";
    let troops = [
        ("dummy", 0, 30),
        ("dummy", 20, 50),
        ("dummy", 0, -30),
        ("dummy", 0, 90),
        ("dummy", -30, 55),
    ];
    let frames = play_level(
        &firing_range(turret_kind, "", &troops, "", "rocks: [(at: (480, 538), radius: 4)]"),
        0.5,
    );
    assert_eq!(
        (hit_troop_ids(&frames[0]), frames[0].hits[0].by),
        (vec![0, 1], DamageSource::Scorch)
    );
    assert!(hits_on(&frames, 3).is_empty());
}

#[test]
fn priorities_choose_among_the_seen() {
    let kinds = r#""big": (health: 900, speed: 1), "small": (health: 9, speed: 1), "quick": (health: 50, speed: 99), "plain": (health: 50, speed: 1),
                   "best": (health: 9999, speed: 999)"#;
    let troops = [
        ("plain", 0, 40),
        ("plain", 90, -200),
        ("big", 0, 100),
        ("small", 0, 120),
        ("quick", 0, 140),
        ("best", -100, -200),
        ("big", 0, 160),
    ];
    let wall = "walls: [[(420, 400), (490, 400)]]";
    let chosen = ["Closest", "First", "Strongest", "Weakest", "Fastest"]
        .map(|name| first_target(LASER, &format!("priority: {name}"), &troops, kinds, wall));
    assert_eq!(chosen, [0, 1, 2, 3, 4].map(Some));
}

#[test]
fn the_first_priority_measures_the_route_round_a_wall() {
    let troops = [("dummy", -200, -50), ("dummy", 200, 0)];
    assert_eq!(
        first_target(LASER, "priority: First", &troops, "", "walls: [[(0, 400), (600, 400)]]"),
        Some(1)
    );
}

#[test]
fn a_mark_turns_an_idle_turret_and_then_expires() {
    let text = |mark, wall| {
        format!(
            r#"(size: (1000, 1000), walls: [{wall}], gates: {{"here": [(700, 520)]}}, waves: [(groups: [(troop: "dummy", from: "here")])],
                turrets: [(kind: "gun", at: (500, 500), sweep: 180), (kind: "spotter", at: (700, 400))],
                turret_kinds: {{"gun": (pan: 0, track: 240, bands: [(to: 300, act: Laser(damage: 1, reload: 1))]),
                               "spotter": (pan: 30, track: 0, bands: [(to: 300, act: Watch(mark: {mark}))])}},
                troop_kinds: {{"dummy": (health: 1000, speed: 0)}})"#
        )
    };
    let frames = play_level(&text(0.5, ""), 2.0);
    assert_eq!(hits_on(&frames, 0)[0], 18);
    // The spotter's cone leaves the troop after tick 41.
    assert_eq!(frames.iter().filter(|frame| frame.troops[0].marked).count(), 41 + 30);
    assert!(hits_on(&play_level(&text(0.0, ""), 2.0), 0).is_empty());
    assert_eq!(
        play_level(&text(0.5, "[(600, 480), (600, 560)]"), 1.0)[59].turrets[0].heading,
        90.0
    );
}

#[test]
fn a_troop_that_two_turrets_see_gets_the_longer_mark_whichever_looks_first() {
    for (first, second) in [(0.25, 1.0), (1.0, 0.25)] {
        let text = format!(
            r#"(size: (1000, 1000), gates: {{"here": [(700, 520)]}}, waves: [(groups: [(troop: "dummy", from: "here")])],
                turrets: [(kind: "first", at: (700, 400)), (kind: "second", at: (700, 640), facing: -90)],
                turret_kinds: {{"first": (pan: 30, track: 0, bands: [(to: 300, act: Watch(mark: {first}))]),
                               "second": (pan: 30, track: 0, bands: [(to: 300, act: Watch(mark: {second}))])}},
                troop_kinds: {{"dummy": (health: 1000, speed: 0)}})"#
        );
        let frames = play_level(&text, 2.0);
        // Both cones leave the troop after tick 41.
        assert_eq!(frames.iter().filter(|frame| frame.troops[0].marked).count(), 41 + 60);
    }
}

#[test]
fn a_dead_troop_takes_no_more_shots_and_dies_once() {
    let text =
        firing_range(LASER, "", &[("frail", 100, 0)], r#""frail": (health: 1, speed: 0)"#, "")
            .replace("turrets: [", r#"turrets: [(kind: "test", at: (600, 600)), "#);
    assert_eq!(play_level(&text, 1.0)[0].hits.len(), 1);
    assert_eq!(Battle::new(level(&text)).run(1.0).summary().killed, 1);
}

/// There are so many troops that each query of the spatial index skips most of them.
#[test]
fn in_a_crowd_turrets_see_and_pierce_just_what_a_full_scan_finds() {
    use crate::{geometry::Segment, vision::Eye};

    let level = level(
        r#"(size: (2000, 900), walls: [[(400, 700), (520, 740)], [(1500, 600), (1560, 700)]], rocks: [(at: (900, 760), radius: 20)],
            turrets: [(kind: "gun", at: (450, 600), facing: 70), (kind: "gun", at: (1000, 700), facing: 160), (kind: "gun", at: (1400, 720), facing: -20)],
            turret_kinds: {"gun": (cone: 25, pan: 200, track: 0, bands: [(to: 280, act: Pierce(damage: 0, reload: 0))])},
            waves: [(groups: [(troop: "wasp", count: 500, every: 0.01), (troop: "mite", count: 900, every: 0), (troop: "marcher", count: 99, every: 0, pace: 2)])])"#,
    );
    let (frames, terrain) =
        (record_frames(Battle::new(level.clone()), 5.0), level.map.terrain(0, &[]));
    for pair in frames.windows(2) {
        let eyes: Vec<_> = level
            .turrets
            .iter()
            .zip(&pair[0].turrets)
            .map(|(placement, turret)| Eye::new(placement.at, turret.heading, 25.0, 280.0))
            .collect();
        for troop in &pair[1].troops {
            assert_eq!(
                troop.seen,
                eyes.iter().any(|eye| terrain.scenery.look(eye, troop.at).is_ok())
            );
        }
        for (turret, eye) in pair[1].turrets.iter().zip(&eyes) {
            let Some(target) = pair[1].troops.iter().find(|troop| Some(troop.id) == turret.target)
            else {
                continue;
            };
            let direction = (target.at - eye.position).normalize();
            let end = terrain.scenery.occluders().trace_shot(&eye.with_range(280.0), direction).end;
            let shot = Segment::new(eye.position, end);
            let crossed = pair[1].troops.iter().filter(|troop| {
                shot.distance(troop.at) <= if troop.kind == "mite" { 4.0 } else { 5.0 }
            });
            assert!(
                crossed.map(|troop| troop.id).eq(pair[1]
                    .hits
                    .iter()
                    .filter(|hit| hit.turret == Some(turret.id))
                    .map(|hit| hit.troop))
            );
        }
    }
    assert!(frames.iter().map(|frame| frame.hits.len()).sum::<usize>() > 500);
}

/// Checks an optimisation: a turret searches only as far as a troop could be and still displace its
/// last target.
#[test]
fn each_turret_picks_what_a_full_scan_does_among_ties_walls_blind_bands_and_lures() {
    use crate::vision::Eye;

    for lures in ["", r#"(troop: "lure", count: 12, every: 0.5)"#] {
        let level = level(&format!(
            r#"(size: (900, 600), walls: [[(180, 430), (230, 440)], [(640, 420), (700, 400)]], gates: {{"heap": [(450, 600)]}},
                turrets: [(kind: "gun", at: (200, 400), facing: 90), (kind: "gun", at: (450, 400), facing: 90), (kind: "gun", at: (680, 380), facing: 90)],
                turret_kinds: {{"gun": (cone: 90, bands: [(to: 30, act: Blind), (to: 60, act: Watch(mark: 0)),
                    (to: 150, act: Laser(damage: 1, reload: 0)), (to: 250, act: Watch(mark: 0))])}},
                waves: [(groups: [(troop: "marcher", count: 200, every: 0.03), (troop: "runner", count: 40, every: 0, from: "heap"), {lures}])])"#,
        ));
        let (frames, terrain) =
            (record_frames(Battle::new(level.clone()), 9.0), level.map.terrain(0, &[]));
        let mut urgencies = [0; 3];
        for pair in frames.windows(2) {
            for (index, placement) in level.turrets.iter().enumerate() {
                let eye = Eye::new(placement.at, pair[0].turrets[index].heading, 90.0, 250.0);
                let ranks = pair[1].troops.iter().filter_map(|troop| {
                    let distance_squared = troop.at.distance_squared(eye.position);
                    let within = |range| Eye::is_in_range(range, distance_squared);
                    let is_in_reach = within(150.0) && !within(60.0);
                    let urgency = if is_in_reach { usize::from(troop.kind != "lure") } else { 2 };
                    (terrain.scenery.look(&eye, troop.at).is_ok() && !within(30.0)).then_some((
                        urgency,
                        distance_squared.to_bits(),
                        troop.id,
                    ))
                });
                let best = ranks.min().inspect(|&(urgency, ..)| urgencies[urgency] += 1);
                assert_eq!(pair[1].turrets[index].target, best.map(|(.., id)| id));
            }
        }
        assert!(urgencies[usize::from(lures.is_empty())..].iter().all(|&ticks| ticks > 20));
    }
}

/// The search measures the route only of troops that could be first, and tests walls only for those
/// that could be best.
#[test]
fn under_every_priority_a_turret_picks_the_best_of_all_that_it_sees() {
    use bevy::ecs::system::RunSystemOnce;

    use crate::sim::turret::{
        Target, TargetRank, TargetRanker, Turret, Vision, target::choose_targets,
    };

    let turrets = ["Closest", "First", "Strongest", "Weakest", "Fastest"].iter().zip(1..).map(
        |(priority, index)| {
            format!(
                r#"(kind: "gun", at: ({}, 330), facing: 90, priority: {priority}),"#,
                150 * index
            )
        },
    );
    let mut battle = Battle::new(level(&format!(
        r#"(size: (900, 600), walls: [[(100, 430), (420, 400)], [(480, 380), (800, 450)], [(250, 200), (900, 200)]],
            mirrors: [[(20, 560), (60, 330)]], gates: {{"corner": [(0, 100)]}}, turrets: [{}],
            turret_kinds: {{"gun": (cone: 200, bands: [(to: 180, act: Laser(damage: 1, reload: 0.2)), (to: 320, act: Watch(mark: 0))])}},
            waves: [(groups: [(troop: "marcher", count: 60, every: 0.1, via: ["corner"]), (troop: "runner", count: 30, every: 0.3),
                (troop: "lure", count: 2, delay: 8)])])"#,
        String::from_iter(turrets)
    )));
    let compare = |turrets: Query<(&Turret, &Target)>, vision: Vision, ranker: TargetRanker| {
        let rival_counts = turrets.iter().map(|(turret, target)| {
            let visible = vision.visible_troops(turret, &target.eye.unwrap(), |_| true);
            let best = TargetRank::best(&visible, |seen| ranker.rank(turret, seen));
            let [found, best] = [target.chosen, best]
                .map(|seen| seen.map(|seen| (seen.troop.id, seen.sightline.path)));
            assert_eq!(found, best, "{:?}", turret.priority);
            visible.len()
        });
        rival_counts.sum::<usize>()
    };
    let mut rival_count = 0;
    for _ in 0..200 {
        let world = &mut battle.run(0.1).world;
        // Troops that left in the last tick are still in the index.
        world.run_system_once(crate::sim::troop::index::index_troops).unwrap();
        world.run_system_once(choose_targets).unwrap();
        rival_count += world.run_system_once(compare).unwrap();
    }
    assert!(rival_count > 5000, "{rival_count}");
}
