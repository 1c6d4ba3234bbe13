//! Crowds: walkers that take up room.

use super::*;

/// Returns a level in which `groups` walk south, with a wall across it that has a `gap` in its
/// middle.
fn funnel(crowd: bool, gap: u32, groups: &str) -> String {
    let (left, right) = (300 - gap / 2, 300 + gap / 2);
    format!(
        r#"(size: (600, 600), crowd: {crowd}, walls: [[(0, 250), ({left}, 250)], [({right}, 250), (600, 250)]],
        gates: {{"spot": [(300, 450)], "door": [(300, 60)], "post": [(200, 150)]}},
        troop_kinds: {{"statue": (like: "mite", speed: 0), "giant": (like: "marcher", radius: 16)}},
        waves: [(groups: [{groups}])])"#
    )
}

/// Returns the median distance from each troop in `frame` to its nearest neighbour.
fn median_spacing(frame: &TraceFrame) -> f32 {
    let nearest = frame.troops.iter().map(|troop| {
        let others = frame.troops.iter().filter(|other| other.id != troop.id);
        others.map(|other| other.at.distance(troop.at)).fold(f32::MAX, f32::min)
    });
    let mut spacings = Vec::from_iter(nearest);
    spacings.sort_by(f32::total_cmp);
    spacings[spacings.len() / 2]
}

#[test]
fn a_horde_piles_up_behind_a_gap_pours_through_and_fans_out() {
    let horde = r#"(troop: "mite", count: 800, every: 0.01)"#;
    let [ghosts, crowd] = [false, true].map(|crowd| play_level(&funnel(crowd, 30, horde), 200.0));
    let [ghostly, crowded] = [&ghosts[700], &crowd[900]].map(median_spacing);
    assert!(ghostly < 5.0 && crowded > 6.0, "{ghostly} and {crowded} apart, for bodies 8 wide");

    let width_at = |frame: &TraceFrame, y: f32| {
        let row = frame
            .troops
            .iter()
            .filter(|troop| (troop.at.y - y).abs() < 40.0)
            .map(|troop| troop.at.x);
        row.clone().fold(0.0, f32::max) - row.fold(600.0, f32::min)
    };
    let [heap, beyond] = [300.0, 100.0].map(|y| width_at(&crowd[1300], y));
    assert!(heap > 120.0 && beyond > 70.0, "{heap} wide behind the gap, and {beyond} beyond it");
    assert!(crowd.len() > 3 * ghosts.len() / 2 && crowd.len() < 90 * 60, "{} ticks", crowd.len());
}

#[test]
fn a_crowd_that_enters_at_one_point_spreads_out_and_comes_to_rest() {
    let frames = play_level(
        &funnel(true, 30, r#"(troop: "statue", count: 300, from: "spot", every: 0)"#),
        40.0,
    );
    let [.., before, last] = &frames[..] else { panic!("the wave ended") };
    assert!(median_spacing(last) > 7.0);
    assert!(before.troops.iter().zip(&last.troops).all(|(before, after)| before.at == after.at));
}

#[test]
fn those_who_wait_in_a_heap_do_not_shake() {
    let frames = play_level(&funnel(true, 16, r#"(troop: "mite", count: 500, every: 0.01)"#), 25.0);
    let (mut steps, mut reversals) = (0, 0);
    for troop in (0..500).step_by(5) {
        for points in path_of(&frames[1200..], troop).windows(3) {
            let (first, second) = (points[1] - points[0], points[2] - points[1]);
            reversals +=
                usize::from(first.dot(second) < 0.0 && first.length().min(second.length()) > 0.1);
            steps += 1;
        }
    }
    assert!(steps > 10_000 && reversals * 200 < steps, "{reversals} of {steps} steps turn back");
}

#[test]
fn a_heavy_body_shoves_light_ones_aside() {
    let ticks_to_cross = |kind: &str| {
        let groups = format!(
            r#"(troop: "{kind}", formation: Column, to: "door"), (troop: "statue", count: 120, from: "spot", every: 0)"#
        );
        path_of(&play_level(&funnel(true, 200, &groups), 100.0), 0).len()
    };
    let alone = 540 * 60 / 40;
    let [giant, marcher] = ["giant", "marcher"].map(ticks_to_cross);
    assert!(
        giant < alone * 5 / 4 && giant < marcher,
        "{giant} and {marcher} ticks, against {alone} alone"
    );
}

#[test]
fn every_gait_gets_through_a_gap_past_a_point_and_against_the_stream() {
    for kind in ["marcher", "runner", "skulker"] {
        let groups = format!(
            r#"(troop: "{kind}", count: 120, every: 0.02, via: ["post"], to: "door"),
            (troop: "{kind}", count: 120, every: 0.02, from: "bottom", to: "spot"), (troop: "giant", count: 2)"#
        );
        let summary = Battle::new(level(&funnel(true, 70, &groups))).run(110.0).summary();
        assert_eq!(summary.leaked, 242, "{kind}");
    }
}

#[test]
fn a_plug_that_cannot_be_shoved_out_of_a_gap_delays_a_walker_but_does_not_trap_it() {
    let text = r#"(size: (100, 300), crowd: true, gates: {"plug": [(50, 150)]},
        walls: [[(0, 100), (40, 100)], [(60, 100), (100, 100)]],
        troop_kinds: {"boulder": (health: 1, speed: 0, radius: 49, gait: Wander)},
        waves: [(groups: [(troop: "boulder", from: "plug"), (troop: "mite", formation: Column)])])"#;
    assert_eq!(Battle::new(level(text)).run(300.0).summary().leaked, 1);
}
