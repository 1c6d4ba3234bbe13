//! Relays, their supply, and the moths that drink it.

use super::*;

/// A sentry south-west of the relay, which looks east at it and so sees nothing to the north.
const FEEDER: &str = r#"kind: "sentry", at: (300, 500), facing: 0, sweep: 0"#;
/// A second feeder, on the other side.
const OTHER_FEEDER: &str = r#"kind: "sentry", at: (700, 500), facing: 180, sweep: 0"#;
/// A beacon that watches the ground north of the relay.
const SPOTTER: &str = r#"kind: "beacon", at: (500, 950), facing: 270, sweep: 0"#;

/// Returns a firing range with a relay in the middle that faces north, and these other `turrets`.
/// The first troop should stand north of it.
fn network(turrets: &[&str], troops: &[(&str, i32, i32)], kinds: &str, rest: &str) -> String {
    let text = firing_range(r#"like: "relay""#, "sweep: 90", troops, kinds, rest);
    turrets.iter().fold(text, |text, turret| with_turret(&text, turret))
}

/// Returns the damage that a troop north of the relay takes in five seconds, which is ten shots.
fn damage(turrets: &[&str], others: &[(&str, i32, i32)], kinds: &str, rest: &str) -> u32 {
    let troops = [&[("dummy", 0, 200)], others].concat();
    damage_to(&play_level(&network(turrets, &troops, kinds, rest), 5.0), 0)
}

#[test]
fn a_relay_passes_on_seven_tenths_of_what_its_feeders_would_deal() {
    let with = |turrets: &[&str]| damage(turrets, &[], "", "");
    assert_eq!(
        [with(&[SPOTTER]), with(&[FEEDER, SPOTTER]), with(&[FEEDER, OTHER_FEEDER, SPOTTER])],
        [0, 70, 140]
    );
    // It has no lamp.
    assert_eq!(with(&[FEEDER]), 0);
}

#[test]
fn a_feeder_needs_the_relay_in_its_sweep_its_range_and_its_sight() {
    let fed_by = |feeder: &str, rest: &str| damage(&[feeder, SPOTTER], &[], "", rest);
    assert_eq!(fed_by(&FEEDER.replace("facing: 0", "facing: 300"), ""), 0);
    assert_eq!(fed_by(&FEEDER.replace("facing: 0, sweep: 0", "facing: 300, sweep: 90"), ""), 70);
    assert_eq!(fed_by(&FEEDER.replace("300", "250"), ""), 0);
    assert_eq!(fed_by(FEEDER, "hedges: [[(400, 450), (400, 550)]]"), 0);
    let by_mirror = r#"kind: "sentry", at: (400, 400), facing: 0, sweep: 0"#;
    assert_eq!(
        [fed_by(by_mirror, ""), fed_by(by_mirror, "mirrors: [[(480, 380), (520, 420)]]")],
        [0, 70]
    );
    // The relay needs a line of its own too.
    assert_eq!(fed_by(FEEDER, "walls: [[(450, 600), (550, 600)]]"), 0);
}

#[test]
fn the_relays_lenses_apply_and_its_feeders_do_not() {
    let lens = r#"lens_kinds: {"hot": (effects: [(change: Damage, times: 2)])}"#;
    assert_eq!(damage(&[&format!(r#"{FEEDER}, lenses: ["hot"]"#), SPOTTER], &[], "", lens), 70);
    let text = network(&[FEEDER, SPOTTER], &[("dummy", 0, 200)], "", lens)
        .replace("sweep: 90", r#"lenses: ["hot"]"#);
    assert_eq!(damage_to(&play_level(&text, 5.0), 0), 140);
}

#[test]
fn one_relay_feeds_another_but_never_in_a_loop() {
    let (far_feeder, link) = (
        r#"kind: "sentry", at: (500, 50), sweep: 0"#,
        r#"kind: "relay", at: (500, 250), sweep: 0"#,
    );
    let wall = "walls: [[(495, 600), (505, 600)]]";
    // The link has no line to the troop, so it passes on its supply. Each step keeps 70%.
    let text = network(&[far_feeder, link, SPOTTER], &[("dummy", 40, 300)], "", wall);
    let hits = Vec::from_iter(play_level(&text, 6.0).into_iter().flat_map(|frame| frame.hits));
    assert_eq!(hits[..10].iter().map(|hit| hit.damage).sum::<u32>(), 49);

    let ring =
        [(400, 300), (600, 300)].map(|at| format!(r#"kind: "relay", at: {at:?}, sweep: 360"#));
    let text = network(&[&ring[0], &ring[1]], &[("dummy", 0, 490)], "", "")
        .replace("sweep: 90", "sweep: 360");
    assert!(play_level(&text, 1.0).iter().all(|frame| frame.supply.len() == 2));
}

#[test]
fn smoke_a_bulwark_or_a_dazzler_cuts_a_supply_and_a_lure_steals_a_feeder() {
    let kinds = r#""block": (like: "bulwark", speed: 0), "bait": (like: "lure", speed: 0),
        "glare": (like: "dummy", eyes: (cone: 360, range: 150, every: 0.1, dark: 1)),
        "puff": (like: "smoker", speed: 0, effects: [(on: Enters, do: [Damage(amount: 99)])])"#;
    // This feeder is blind for most of the way, so it does not simply shoot at what is there.
    let lance = r#"kind: "lance", at: (300, 500), facing: 0, sweep: 0"#;
    let beams = |feeder: &str, troop| {
        let frames =
            play_level(&network(&[feeder, SPOTTER], &[("dummy", 0, 200), troop], kinds, ""), 1.0);
        frames.last().unwrap().supply.len()
    };
    assert_eq!(beams(lance, ("dummy", -100, 0)), 1);
    assert_eq!(["block", "glare", "puff"].map(|kind| beams(lance, (kind, -100, 0))), [0; 3]);
    assert_eq!([beams(FEEDER, ("bait", -100, 90)), beams(FEEDER, ("bait", -100, 20))], [1, 0]);
}

#[test]
fn a_moth_flies_to_the_nearest_beam_and_drinks_until_it_has_had_its_fill() {
    let lances = [(360, 360, 45), (700, 500, 180)].map(|(x, y, facing)| {
        format!(r#"kind: "lance", at: ({x}, {y}), facing: {facing}, sweep: 0"#)
    });
    let text = network(
        &[&lances[0], &lances[1], SPOTTER],
        &[("dummy", 0, 200), ("moth", 120, -70)],
        "",
        "",
    );
    let frames = play_level(&text, 30.0);
    let drained = |tick: usize| {
        Vec::from_iter(
            frames[tick].supply.iter().filter(|beam| beam.drained).map(|beam| beam.feeder.0),
        )
    };
    assert_eq!(
        [drained(10), drained(100), drained(1100), drained(1300)],
        [vec![], vec![2], vec![2], vec![]]
    );
    assert_eq!([100, 1300].map(|tick| damage_to(&frames[tick..tick + 120], 0)), [21, 42]);
    assert!(path_of(&frames, 1).last().unwrap().y < 2.0);
}

#[test]
fn the_leak_report_says_why_a_relay_did_not_fire() {
    let causes = |turrets: &[&str], others: &[(&str, i32, i32)]| {
        let troops = [&[("wasp", 30, 400)], others].concat();
        let text = network(turrets, &troops, "", "")
            .replace(r#"from: "0""#, r#"from: "0", to: "end", pace: 0.5"#);
        main_causes(&text.replace("gates: {", r#"gates: {"end": [(530, 620)],"#))[0]
    };
    let lance = r#"kind: "lance", at: (300, 500), facing: 0, sweep: 0"#;
    assert_eq!(causes(&[FEEDER], &[]), Cause::Unspotted);
    assert_eq!([causes(&[SPOTTER], &[]), causes(&[], &[])], [Cause::Unfed; 2]);
    assert_eq!(causes(&[lance, SPOTTER], &[("moth", -100, 0)]), Cause::Drained);
}

#[test]
fn a_moth_that_keeps_distracting_its_feeder_still_leaves_on_time() {
    let kinds = r#""tough": (like: "moth", health: 1000000)"#;
    let feeder = FEEDER.replace("sweep: 0", "sweep: 60");
    let frames = play_level(&network(&[&feeder], &[("tough", -100, -150)], kinds, ""), 40.0);
    assert!((20 * 60..29 * 60).contains(&frames.len()), "{} ticks", frames.len());
}

#[test]
fn a_relay_stays_on_its_target_when_a_closer_troop_appears_unless_that_is_a_lure() {
    let last_target = |late: &str| {
        let kinds = r#""bait": (like: "lure", speed: 0)"#;
        let text = network(&[FEEDER, SPOTTER], &[("dummy", 0, 250), (late, 20, 150)], kinds, "");
        let frames = play_level(&text.replace(r#"from: "1""#, r#"from: "1", delay: 1"#), 2.0);
        frames.last().unwrap().turrets[0].target.unwrap().0
    };
    assert_eq!(["dummy", "bait"].map(last_target), [0, 1]);
}

#[test]
fn a_relays_fire_is_shared_among_the_turrets_that_feed_it() {
    let mut battle = Battle::new(level(&network(
        &[FEEDER, OTHER_FEEDER, SPOTTER],
        &[("dummy", 0, 200)],
        "",
        "",
    )));
    battle.run(1.0);
    let supply = battle.world.resource::<crate::sim::turret::Supply>();
    let shares = supply.shares_of(supply.beams[0].relay);
    assert_eq!(Vec::from_iter(shares.iter().map(|&(_, share)| share)), [0.5, 0.5]);
    assert!(
        shares.iter().all(|&(turret, _)| supply.beams.iter().any(|beam| beam.feeder == turret))
    );
}
