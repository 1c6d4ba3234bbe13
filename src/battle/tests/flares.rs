//! The flare.

use super::*;

const KINDS: &str = r#""walker": (like: "dummy", speed: 30)"#;

/// Plays six seconds of a firing range, with a flare dropped at (200, 500) after the first tick.
fn play_with_flare(troops: &[(&str, i32, i32)], rest: &str) -> Vec<TraceFrame> {
    let text = firing_range("", "", troops, KINDS, &format!("flares: 1, {rest}"));
    let plan = plan("(wave: 1, tick: 1, order: Flare(at: (200, 500)))");
    record_frames(Battle::following(level(&text), &plan), 6.0)
}

#[test]
fn a_flare_sees_all_round_with_shadows_and_mirrors() {
    let troops =
        [("dummy", -300, 109), ("dummy", -300, 111), ("dummy", -380, 0), ("dummy", -240, 0)];
    let seen = |rest| {
        Vec::from_iter(play_with_flare(&troops, rest)[5].troops.iter().map(|troop| troop.seen))
    };
    let wall = "walls: [[(230, 495), (230, 505)]]";
    assert_eq!(seen(wall), [true, false, true, false]);
    let with_mirror = format!("{wall}, mirrors: [[(210, 470), (250, 470)]]");
    assert_eq!(seen(&with_mirror), [true, false, true, true]);
}

#[test]
fn a_flare_marks_and_slows_what_it_sees_for_five_seconds() {
    let frames = play_with_flare(&[("walker", -300, 60)], "");
    assert_eq!(frames.iter().filter(|frame| frame.troops[0].seen).count(), 300);
    assert_eq!([0, 150, 330].map(|index| frames[index].troops[0].marked), [false, true, false]);
    assert_eq!([150, 330].map(|index| speed_of(&frames, 0, index)), [15.0, 30.0]);
}

#[test]
fn a_skulker_steers_round_a_flare_until_it_burns_out() {
    let text = r#"(size: (600, 1000), flares: 1, gates: {"in": [(300, 1000)], "out": [(300, 0)]},
        waves: [(groups: [(troop: "skulker", from: "in", to: "out")])])"#;
    // How far to one side the skulker passes a flare at height `y`. The further flare burns out
    // long before the skulker reaches it.
    let clearance = |y: f32| {
        let plan = plan(&format!("(wave: 1, tick: 1, order: Flare(at: (300, {y})))"));
        let path = path_of(&record_frames(Battle::following(level(text), &plan), 30.0), 0);
        (path.into_iter().find(|at| at.y < y).unwrap().x - 300.0).abs()
    };
    assert!(
        clearance(820.0) > 100.0 && clearance(200.0) < 50.0,
        "{} {}",
        clearance(820.0),
        clearance(200.0)
    );
}
