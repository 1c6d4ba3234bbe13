//! Why troops leaked.

use super::*;
use crate::sim::report::Cause;

const KINDS: &str = r#""walker": (like: "dummy", speed: 120), "glare": (like: "walker", eyes: (cone: 360, range: 600, every: 0.1, dark: 1))"#;
const LASER: &str = "bands: [(to: 300, act: Laser(damage: 1, reload: 1))]";

/// Plays the level in `text` for 20 seconds, and returns how many troops leaked for each cause.
fn leak_causes(text: &str) -> Vec<(Cause, u64)> {
    let mut battle = Battle::new(level(text));
    battle.record_leak_causes();
    battle.run(20.0).summary().leak_causes.unwrap().into_iter().collect()
}

#[test]
fn each_leak_cause_is_distinguished() {
    let all_round = format!("cone: 360, {LASER}");
    let passing_troop = [("walker", 100, 400)];
    for (cause, text) in [
        (Cause::TooTough, firing_range(&all_round, "", &passing_troop, KINDS, "")),
        (
            Cause::Busy,
            firing_range(&all_round, "", &[("walker", 100, 400), ("dummy", 20, 0)], KINDS, ""),
        ),
        (Cause::Dark, firing_range(&all_round, "", &[("glare", 100, 400)], KINDS, "")),
        (
            Cause::BetweenSweeps,
            firing_range(
                &format!("pan: 0, {LASER}"),
                "facing: 180, sweep: 360",
                &passing_troop,
                KINDS,
                "",
            ),
        ),
        (
            Cause::TooClose,
            firing_range(
                "cone: 360, bands: [(to: 280, act: Blind), (to: 300, act: Laser(damage: 1, reload: 1))]",
                "",
                &passing_troop,
                KINDS,
                "",
            ),
        ),
        (
            Cause::Wall,
            firing_range(
                &all_round,
                "",
                &passing_troop,
                KINDS,
                "walls: [[(550, 380), (550, 620)]]",
            ),
        ),
        (
            Cause::OutOfSweep,
            firing_range(LASER, "facing: 180, sweep: 90", &passing_troop, KINDS, ""),
        ),
    ] {
        assert_eq!(leak_causes(&text), [(cause, 1)]);
    }
}

#[test]
fn shields_armour_menders_smoke_and_a_mortar_with_no_spotter_have_causes_of_their_own() {
    let kinds = r#""walker": (like: "dummy", speed: 120), "guard": (like: "walker", shield: 360),
        "plated": (like: "walker", armour: 9), "frail": (like: "walker", health: 12, taunt: true),
        "nurse": (like: "dummy", heals: (radius: 2000, amount: 9, every: 0.1)),
        "puff": (health: 1, speed: 0, smoke: (radius: 95, lasts: 99))"#;
    let laser = "cone: 360, bands: [(to: 300, act: Laser(damage: 6, reload: 0.5))]";
    let facing_east = laser.replace("360", "140");
    for (cause, turret_kind, troops) in [
        (Cause::Shielded, laser, &[("guard", 100, 400)][..]),
        (Cause::Armoured, laser, &[("plated", 100, 400)]),
        (Cause::Armoured, laser, &[("plated", 100, 400), ("dummy", -20, 0)]),
        (Cause::Healed, laser, &[("frail", 100, 400), ("nurse", -400, 0)]),
        (Cause::Smoke, &facing_east, &[("walker", 200, 400), ("puff", 100, 0)]),
        (Cause::Unspotted, r#"like: "mortar", cone: 360"#, &[("walker", 200, 400)]),
    ] {
        assert_eq!(
            leak_causes(&firing_range(turret_kind, "facing: 0, sweep: 0", troops, kinds, "")),
            [(cause, 1)]
        );
    }
}

#[test]
fn a_column_of_shields_is_not_blamed_on_a_busy_turret() {
    let laser = "cone: 20, bands: [(to: 300, act: Laser(damage: 6, reload: 0.1))]";
    let guard = r#""guard": (like: "dummy", speed: 120, shield: 200)"#;
    let column = [310, 330, 350].map(|y| ("guard", 20, y));
    assert_eq!(
        leak_causes(&firing_range(laser, "sweep: 0", &column, guard, "")),
        [(Cause::Shielded, 3)]
    );
}

#[test]
fn a_troop_that_was_hit_in_a_mirror_was_too_tough_and_not_out_of_every_sweep() {
    // The turret looks north-west, and the mirror reflects its view east.
    let mirror = "mirrors: [[(440, 520), (475, 605)]]";
    let laser = "cone: 20, bands: [(to: 300, act: Laser(damage: 1, reload: 0.1))]";
    let text =
        |rest| firing_range(laser, "facing: 135, sweep: 0", &[("walker", 100, 400)], KINDS, rest);
    assert_eq!(leak_causes(&text("")), [(Cause::OutOfSweep, 1)]);
    assert_eq!(leak_causes(&text(mirror)), [(Cause::TooTough, 1)]);
}

#[test]
fn a_wall_is_still_blamed_when_only_an_unarmed_turret_saw_the_troop() {
    let text = firing_range(
        &format!("cone: 360, {LASER}"),
        "",
        &[("walker", 100, 400)],
        KINDS,
        "walls: [[(550, 380), (550, 620)]]",
    );
    assert_eq!(
        leak_causes(&text.replace(", )],", r#"), (kind: "beacon", at: (600, 300), sweep: 0)],"#)),
        [(Cause::Wall, 1)]
    );
}

#[test]
fn a_troop_that_drones_could_not_kill_was_too_tough() {
    let text = firing_range(
        &format!("cone: 360, {LASER}"),
        "",
        &[("walker", 100, 400)],
        KINDS,
        "walls: [[(550, 380), (550, 620)]]",
    );
    let hunters = r#"), (kind: "beacon", at: (600, 900), facing: 270, sweep: 0), (kind: "hive", at: (700, 600))],"#;
    assert_eq!(leak_causes(&text.replace(", )],", hunters)), [(Cause::TooTough, 1)]);
}

#[test]
fn a_wall_is_not_blamed_for_a_troop_that_later_crossed_swept_ground_unhurt() {
    let looking_away = format!("pan: 0, {LASER}");
    for (lowest, cause) in [(300, Cause::BetweenSweeps), (100, Cause::Wall)] {
        let wall = format!("walls: [[(590, 900), (590, {lowest})]]");
        let text = firing_range(
            &looking_away,
            "facing: 180, sweep: 360",
            &[("walker", 100, 400)],
            KINDS,
            &wall,
        );
        assert_eq!(leak_causes(&text), [(cause, 1)]);
    }
}

#[test]
fn leak_details_name_the_busy_turret_and_its_target() {
    let text = firing_range(
        &format!("cone: 360, {LASER}"),
        "",
        &[("walker", 100, 400), ("dummy", 20, 0)],
        KINDS,
        "",
    );
    let mut battle = Battle::new(level(&text));
    battle.record_leak_causes();
    assert_eq!(
        battle.run(20.0).leak_details(Cause::Busy),
        ["walker ×1, unhurt; turret 0 was busy with a dummy"]
    );
}

#[test]
fn a_hit_in_the_first_tick_of_a_wave_counts() {
    let one_shot = "cone: 360, bands: [(to: 300, act: Laser(damage: 1, reload: 99))]";
    let text = firing_range(one_shot, "", &[("walker", 100, 0)], KINDS, "");
    assert_eq!(leak_causes(&text), [(Cause::TooTough, 1)]);
}

#[test]
fn a_troop_whose_damage_was_healed_is_not_called_too_tough() {
    let kinds = r#""walker": (like: "dummy", speed: 120, health: 900, taunt: true),
        "nurse": (like: "dummy", heals: (radius: 2000, amount: 9, every: 0.1))"#;
    let laser = format!("cone: 360, {LASER}");
    let text = firing_range(&laser, "", &[("walker", 100, 400), ("nurse", -400, 0)], kinds, "");
    assert_eq!(leak_causes(&text), [(Cause::Healed, 1)]);
}

#[test]
fn a_blind_band_is_not_blamed_for_a_troop_that_was_shot_nearly_dead() {
    let lance =
        "cone: 360, bands: [(to: 280, act: Blind), (to: 300, act: Laser(damage: 45, reload: 1))]";
    for (health, cause) in [(100, Cause::TooTough), (1000, Cause::TooClose)] {
        let walker = format!(r#""walker": (like: "dummy", speed: 120, health: {health})"#);
        assert_eq!(
            leak_causes(&firing_range(lance, "", &[("walker", 100, 400)], &walker, "")),
            [(cause, 1)]
        );
    }
}

#[test]
fn a_troop_that_was_hit_between_the_samples_of_a_crowd_was_not_out_of_every_sweep() {
    let one_shot = "cone: 360, bands: [(to: 101, act: Laser(damage: 1, reload: 99))]";
    let mut troops = vec![("dummy", -400, 0); 100];
    troops.push(("walker", 100, 0));
    let mut battle = Battle::new(level(&firing_range(one_shot, "", &troops, KINDS, "")));
    battle.world.insert_resource(crate::sim::report::LeakReport::with_sampling(1));
    assert_eq!(
        battle.run(20.0).leak_details(Cause::TooTough),
        ["walker ×1, 999999 of 1000000 health left"]
    );
}

#[test]
fn a_boss_that_leaked_unhurt_is_still_unhurt_once_a_later_wave_has_stronger_bosses() {
    let mut battle = Battle::new(level(
        r#"(format: 2, size: (400, 300), lives: 1000, night: (entrances: [(from: "top", to: "bottom")], waves: [
            (budget: 1, bosses: ["warden"], boss_health: 0.6), (budget: 1, bosses: ["warden"], boss_health: 1.1)]))"#,
    ));
    battle.record_leak_causes();
    let lines = battle.run(600.0).leak_details(Cause::OutOfSweep);
    assert!(lines.contains(&"warden ×2, unhurt".into()), "{lines:?}");
}

#[test]
fn a_troop_that_only_crosses_a_watch_band_was_out_of_range() {
    let mut battle = Battle::new(level(
        r#"(size: (600, 400), gates: {"in": [(370, 400)], "out": [(370, 0)]}, turrets: [(kind: "sentry", at: (100, 200), facing: 0, sweep: 0)],
        waves: [(groups: [(troop: "marcher", from: "in", to: "out")])])"#,
    ));
    battle.record_leak_causes();
    assert_eq!(battle.run(60.0).summary().leak_causes.unwrap(), [(Cause::OutOfRange, 1)].into());
}

#[test]
fn light_that_does_no_damage_is_not_called_too_little_firepower() {
    let causes = |effect: &str| {
        main_causes(&format!(
            r#"(size: (600, 600), lives: 9, gates: {{"a": [(300, 590)], "b": [(300, 10)]}},
            turrets: [(kind: "sentry", at: (200, 300), facing: 0, sweep: 120)],
            troop_kinds: {{"ox": (health: 9000, speed: 80)}},
            charms: ["rule"], charm_kinds: {{"rule": (effects: [(change: Damage, {effect})])}},
            waves: [(groups: [(troop: "ox", from: "a", to: "b")])])"#
        ))
    };
    assert_eq!(causes("times: 0"), [Cause::Harmless]);
    assert_eq!(causes("times: 0, unless: [InMirror]"), [Cause::Harmless]);
    assert_eq!(causes("times: 0, when: [InMirror]"), [Cause::TooTough]);
}
