//! How drones share troops, fly and shoot.

use super::*;
use crate::sim::troop::DamageSource;

/// Returns the fields of a turret kind that sees all round and has `count` drones.
fn hive(count: usize) -> String {
    format!(
        "cone: 360, bands: [(to: 400, act: Watch(mark: 0))], drones: (count: {count}, leash: 320)"
    )
}

/// Returns how many drones are targeting each of the first three troops.
fn drones_per_troop(frame: &TraceFrame) -> [usize; 3] {
    [0, 1, 2].map(|id| {
        frame
            .drones
            .iter()
            .filter(|drone| drone.target.is_some_and(|target| target.0 == id))
            .count()
    })
}

#[test]
fn drones_split_evenly_and_the_nearest_spare_one_meets_a_newcomer() {
    for count in [3, 4, 6] {
        let text = firing_range(
            &hive(count),
            "",
            &[("dummy", -150, 0), ("dummy", 150, 0), ("dummy", 200, 150)],
            "",
            "",
        );
        let frames = play_level(&text.replace(r#"from: "2""#, r#"from: "2", delay: 4"#), 5.0);
        let ([left, right, _], before) = (drones_per_troop(&frames[239]), &frames[239]);
        assert!(left + right == count && left.abs_diff(right) <= 1);

        let is_spare = |target: u32| drones_per_troop(before)[target as usize] > 1;
        let spare = before.drones.iter().filter(|drone| is_spare(drone.target.unwrap().0));
        let nearest =
            spare.min_by_key(|drone| drone.at.distance(vec2(700.0, 650.0)).to_bits()).unwrap();
        assert_eq!(frames[240].drones[nearest.id.0 as usize].target.map(|id| id.0), Some(2));
        let after = drones_per_troop(&frames[269]);
        assert!(after.iter().max().unwrap() - after.iter().min().unwrap() <= 1, "{after:?}");
    }
}

#[test]
fn a_drone_alone_on_its_troop_stays_with_it() {
    let text = firing_range(&hive(1), "", &[("dummy", 250, 0), ("dummy", 30, 0)], "", "")
        .replace(r#"from: "1""#, r#"from: "1", delay: 0.2"#);
    assert!(play_level(&text, 3.0).iter().all(|frame| drones_per_troop(frame) == [1, 0, 0]));
}

#[test]
fn drones_do_no_damage_without_a_spotter() {
    let frames = play_level(&firing_range(r#"like: "hive""#, "", &[("dummy", 70, 0)], "", ""), 5.0);
    assert!(frames.iter().all(|frame| frame.hits.is_empty()
        && frame.drones.len() == 3
        && drones_per_troop(frame) == [0; 3]));
}

#[test]
fn drones_accelerate_smoothly_keep_their_distance_and_hit_a_moving_troop() {
    let text = firing_range(
        &hive(1),
        "",
        &[("walker", 200, 240)],
        r#""walker": (like: "dummy", speed: 70)"#,
        "",
    );
    let frames = play_level(&text, 14.0);
    let flight: Vec<Vec2> = frames.iter().map(|frame| frame.drones[0].at).collect();
    assert!(
        flight
            .windows(3)
            .all(|three| ((three[2] - three[1]) - (three[1] - three[0])).length() < 0.2)
    );
    assert!(flight.iter().all(|at| at.distance(Vec2::splat(500.0)) <= 320.01));
    let gap = frames[330].drones[0].at.distance(frames[330].troops[0].at);
    assert!((20.0..45.0).contains(&gap), "{gap}");
    let hits: Vec<_> = frames.iter().flat_map(|frame| &frame.hits).collect();
    assert!(
        hits.len() >= 6
            && hits.iter().all(|hit| (hit.by, hit.turret.map(|id| id.0), hit.damage)
                == (DamageSource::Drone, Some(0), 6))
    );
    assert!(flight[flight.len() - 1].distance(Vec2::splat(500.0)) < 21.0, "it went home");
}

#[test]
fn a_shot_hits_the_first_troop_that_it_touches() {
    // The second troop stands in the line of fire, inside the blind band, so only the first is
    // seen.
    let turret_kind = "cone: 360, bands: [(to: 60, act: Blind), (to: 400, act: Watch(mark: 0))], drones: (count: 1, speed: 0)";
    let frames = play_level(
        &firing_range(turret_kind, "", &[("dummy", 0, 100), ("dummy", 0, 55)], "", ""),
        1.0,
    );
    assert_eq!((hits_on(&frames, 0), hits_on(&frames, 1)), (vec![], vec![6, 54]));
}

#[test]
fn drones_chase_a_hidden_troop_until_their_memory_expires() {
    let text = firing_range(
        &hive(1),
        "",
        &[("walker", 100, 1)],
        r#""walker": (like: "dummy", speed: 30)"#,
        "walls: [[(550, 500), (550, 100)]]",
    );
    assert_eq!(
        play_level(&text, 8.0).iter().filter(|frame| drones_per_troop(frame)[0] == 1).count(),
        1 + 240
    );
}

#[test]
fn selling_a_hive_releases_its_drones_targets() {
    let text = firing_range(
        &hive(2),
        "",
        &[("dummy", -150, 0), ("dummy", 150, 0), ("dummy", 0, 150)],
        "",
        "",
    )
    .replace(", )],", r#"), (kind: "test", at: (500, 400))],"#);
    let frames = record_frames(
        Battle::following(level(&text), &plan("(wave: 1, tick: 60, order: Sell(turret: 1))")),
        2.0,
    );
    assert_eq!(drones_per_troop(&frames[59]).iter().sum::<usize>(), 4);
    assert_eq!(frames[119].drones.len(), 2);
    assert_eq!(drones_per_troop(&frames[119]).into_iter().max(), Some(1));
}

#[test]
fn shots_that_arrive_together_kill_once() {
    let text =
        firing_range(&hive(6), "", &[("frail", 0, 0)], r#""frail": (health: 1, speed: 0)"#, "");
    assert_eq!(play_level(&text, 1.0).iter().map(|frame| frame.hits.len()).sum::<usize>(), 1);
    assert_eq!(Battle::new(level(&text)).run(1.0).summary().killed, 1);
}
