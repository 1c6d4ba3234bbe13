//! The flare.

use super::*;

const KINDS: &str = r#""walker": (like: "dummy", speed: 30)"#;

/// With a flare dropped at (200, 500) after the first tick.
fn flared(troops: &[(&str, i32, i32)], rest: &str) -> Vec<Frame> {
    let text = range("", "", troops, KINDS, &format!("flares: 1, {rest}"));
    let plan = plan("(wave: 1, tick: 1, order: Flare(at: (200, 500)))");
    film(Battle::following(level(&text), &plan), 6.0)
}

#[test]
fn a_flare_sees_all_round_with_shadows_and_mirrors() {
    let troops =
        [("dummy", -300, 109), ("dummy", -300, 111), ("dummy", -380, 0), ("dummy", -240, 0)];
    let seen = |rest| Vec::from_iter(flared(&troops, rest)[5].troops.iter().map(|it| it.seen));
    let wall = "walls: [[(230, 495), (230, 505)]]";
    assert_eq!(seen(wall), [true, false, true, false]);
    let round_it = format!("{wall}, mirrors: [[(210, 470), (250, 470)]]");
    assert_eq!(seen(&round_it), [true, false, true, true]);
}

#[test]
fn what_it_sees_is_marked_and_moves_at_half_pace_for_five_seconds() {
    let frames = flared(&[("walker", -300, 60)], "");
    assert_eq!(frames.iter().filter(|frame| frame.troops[0].seen).count(), 300);
    assert_eq!([0, 150, 330].map(|index| frames[index].troops[0].marked), [false, true, false]);
    assert_eq!([150, 330].map(|index| speed_of(&frames, 0, index)), [15.0, 30.0]);
}
