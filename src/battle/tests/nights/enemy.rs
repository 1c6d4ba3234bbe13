//! Tests that the enemy chooses waves that exploit the defence that it scouted.

use super::*;

/// How many seeds each test tries.
const SEED_COUNT: u64 = 24;
/// Night tables with four waves: the first, two that open gates, and then one that is scouted. Any
/// troop can lead the fourth.
const WAVES: &str = "waves: [(budget: 1), (budget: 1, opens: true), (budget: 1, opens: true), (budget: 100)], candidates: 4, roster: 1,
    ranks: [(budget: 1, cunning: 0), (budget: 1, cunning: 0.5), (budget: 1, cunning: 1),
            (budget: 1, cunning: 1), (budget: 1, cunning: 1), (budget: 1, cunning: 1)],";

/// Returns night tables in which marchers open the night, and only `groups` can lead its fourth
/// wave.
fn tables_with_groups(groups: &str) -> String {
    let built_in = level(&night_level("", "")).night.clone().unwrap().groups.len();
    let names = [
        "marcher",
        "file",
        "runner",
        "mite",
        "wasp",
        "lurker",
        "skulker",
        "shieldman",
        "ironclad",
        "brood",
    ];
    let names = names
        .into_iter()
        .chain(["baited", "dazzling", "smoking", "shadowed", "mended", "flood", "nest"]);
    assert_eq!(names.clone().count(), built_in);
    let dropped = String::from_iter(names.map(|name| format!(r#""{name}": (weight: 0),"#)));
    format!(r#"{WAVES} groups: {{{dropped} "opener": (troop: "marcher", price: 10), {groups}}}"#)
}

/// Returns each seed's fourth wave, as its leading troop, its gate and the text of the scout's
/// report.
fn fourth_waves(text: &str, rank: u8) -> Vec<(String, String, String)> {
    let level = level(text);
    let fourth = |seed| {
        let mut player = Player::new(&level, seed, rank);
        let (troop, gate) = player.play_waves(3).next_groups().remove(0);
        (troop, gate, player.scout_report())
    };
    (0..SEED_COUNT).map(fourth).collect()
}

/// Asserts that at the top rank the scout nearly always picks a wave that `is_exploit`, far more
/// often than chance, with a report that ends in `report_ending`. At the lowest rank it must hold
/// that wave back, and say so.
#[track_caller]
fn assert_exploits(text: &str, is_exploit: impl Fn(&str, &str) -> bool, report_ending: &str) {
    let count = |waves: &[(String, String, String)]| {
        waves.iter().filter(|wave| is_exploit(&wave.0, &wave.1)).count()
    };
    let by_chance = count(&fourth_waves(&text.replace("candidates: 4", "candidates: 1"), 5));
    let scouted = fourth_waves(text, 5);
    assert!(count(&scouted) >= 22 && by_chance <= 12, "{by_chance} by chance, and {scouted:?}");
    assert!(
        scouted.iter().filter(|wave| wave.2.ends_with(report_ending)).count() >= 22,
        "{scouted:?}"
    );
    let lowest_rank = fourth_waves(text, 0);
    let is_warned = |wave: &&(_, _, String)| {
        wave.2.starts_with("The scout held back") && wave.2.ends_with(report_ending)
    };
    assert!(
        count(&lowest_rank) <= 2 && lowest_rank.iter().filter(is_warned).count() >= 22,
        "{lowest_rank:?}"
    );
}

/// A kind of turret with a short, strong laser that sees all round.
const GUN: &str = r#"turret_kinds: {"gun": (cone: 360, track: 0, bands: [(to: 150, act: Laser(damage: 30, reload: 0.2))])},"#;
/// Three groups that can lead the fourth wave. A test may add one more.
const FOUR_TROOPS: &str = r#""a": (troop: "runner", price: 20, first_wave: 4), "b": (troop: "wasp", price: 20, first_wave: 4),
    "c": (troop: "lurker", price: 20, first_wave: 4),"#;

#[test]
fn the_enemy_uses_an_unwatched_gate() {
    let guns = format!(
        r#"{GUN} turrets: [(kind: "gun", at: (280, 270)), (kind: "gun", at: (560, 230))],"#
    );
    let text = night_level(&guns, &tables_with_groups(FOUR_TROOPS));
    assert_exploits(&text, |_, gate| gate == "west", "from the west gets through unseen.");
}

#[test]
fn the_enemy_sends_shields_against_frontal_fire() {
    let guns = format!(r#"{GUN} turrets: [(kind: "gun", at: (300, 0))],"#);
    let groups = format!(r#"{FOUR_TROOPS} "d": (troop: "shieldman", price: 20, first_wave: 4)"#);
    assert_exploits(
        &night_level(&guns, &tables_with_groups(&groups)),
        |troop, _| troop == "shieldman",
        "takes your fire on its shield.",
    );
}

#[test]
fn the_enemy_sends_a_swarm_against_a_defence_with_no_splash() {
    let guns = format!(r#"{GUN} turrets: [(kind: "gun", at: (300, 0))],"#);
    let groups =
        format!(r#"{FOUR_TROOPS} "d": (troop: "mite", price: 2, every: 0.05, first_wave: 4)"#);
    let text = night_level(&guns, &tables_with_groups(&groups));
    assert_exploits(&text, |troop, _| troop == "mite", "while your turrets are busy.");

    let splashing = fourth_waves(&text.replace("reload: 0.2", "reload: 0.2, splash: 60"), 5);
    assert!(
        splashing.iter().all(|(.., report)| report.starts_with("The scout liked how far")),
        "{splashing:?}"
    );
}

#[test]
fn the_enemy_scouts_the_defence_halfway_through_the_previous_wave() {
    let guns = r#"turret_kinds: {"gun": (cone: 60, track: 0, bands: [(to: 400, act: Laser(damage: 60, reload: 0.2))])},
        turrets: [(kind: "gun", at: (300, 0), facing: 150, sweep: 0), (kind: "gun", at: (300, 60), facing: 90, sweep: 0)],"#;
    let level = level(&night_level(
        guns,
        &tables_with_groups(FOUR_TROOPS).replace(
            "(budget: 1, opens: true), (budget: 100)",
            "(budget: 100, opens: true), (budget: 100)",
        ),
    ));
    // The first turret turns from west to east once `removed_count` of the third wave's ten troops
    // have died or leaked.
    let gate_after = |removed_count: u64| {
        let mut player = Player::new(&level, 1, 5);
        let tally =
            |player: &Player| player.0.progress().tally.killed + player.0.progress().tally.leaked;
        let before = tally(player.play_waves(2));
        player.order(Order::Start);
        while tally(&player) < before + removed_count {
            player.0.step();
        }
        player.order(Order::Aim { turret: TurretId(0), facing: 30.0, sweep: 0.0 }).0.run(600.0);
        wait_for_scout(&mut player.0.world);
        player.next_groups().remove(0).1
    };
    assert_eq!([1, 7, 10].map(gate_after), ["west", "east", "east"]);
}

#[test]
fn the_scout_report_does_not_call_a_partly_covered_gate_unwatched() {
    let level = level(
        r#"(format: 2, size: (1040, 600), lives: 1000, gates: {"pass": [(100, 600), (900, 600)]},
        turrets: [(kind: "sentry", at: (150, 450), facing: 90, sweep: 0)],
        night: (entrances: [(from: "pass", to: "bottom")], waves: [(budget: 22), (budget: 22)], candidates: 1))"#,
    );
    let reports = (0..4).map(|seed| Player::new(&level, seed, 1).play_waves(1).scout_report());
    let reports = Vec::from_iter(reports);
    assert!(
        reports.iter().any(|report| report.ends_with("from the pass gets through unseen.")),
        "{reports:?}"
    );
    assert!(reports.iter().all(|report| !report.contains("nothing watches")), "{reports:?}");
}
