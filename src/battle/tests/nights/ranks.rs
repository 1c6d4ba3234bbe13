//! The rule that each rank adds. The tests of re-aims cover ranks 1 and 10.

use super::*;
use crate::{
    night::ScoutReport,
    sim::{
        troop::{Health, Troop},
        turret::Turret,
    },
};

/// Returns the results of `measure` at the rank below `rank`, and at `rank` itself.
fn before_and_at<T>(rank: u8, text: &str, measure: impl Fn(Player) -> T) -> [T; 2] {
    let level = level(text);
    [rank - 1, rank].map(|rank| measure(Player::new(&level, 1, rank)))
}

/// Returns the frames of the first 4 seconds at the rank below `rank` and at `rank`, in which three
/// troops of 1,000 health walk south in a column.
fn oxen(rank: u8, turret: &str) -> [Vec<TraceFrame>; 2] {
    let level = level(&night_level(
        &format!(r#"troop_kinds: {{"ox": (health: 1000, speed: 30)}}, {turret}"#),
        "crowd: false",
    ));
    let wave = r#"(groups: [(troop: "ox", count: 3, every: 0.5, from: "north", to: "home", formation: Column)])"#;
    [rank - 1, rank].map(|rank| {
        record_frames(
            Battle::following(
                level.clone(),
                &Plan::parse(&format!("(night: (rank: {rank}, waves: [{wave}]))")).unwrap(),
            ),
            4.0,
        )
    })
}

/// A turret that takes 600 health from the first troop at once, and then sees nothing more.
const ONE_SHOT: &str = r#"turrets: [(kind: "bolt", at: (250, 280))], turret_kinds: {"bolt": (cone: 360,
    bands: [(to: 90, act: Laser(damage: 600, reload: 99))], effects: [(on: Hit, to: Itself, do: [Stun(lasts: 99)])])},"#;

#[test]
fn every_rank_above_0_says_what_it_adds() {
    let level = level(&night_level("", ""));
    let ranks = &level.night.as_ref().unwrap().ranks;
    assert_eq!(
        Vec::from_iter(ranks.iter().map(|rank| rank.rules.descriptions.len())),
        Vec::from_iter(0..=10)
    );
}

#[test]
fn from_rank_2_troops_march_three_abreast() {
    let first_ranks = before_and_at(2, &night_level("", "waves: [(budget: 200)]"), |mut player| {
        let world = &mut player.order(Order::Start).0.run(0.1).world;
        world.query::<&Troop>().iter(world).count()
    });
    assert_eq!(first_ranks, [1, 3]);
}

#[test]
fn from_rank_3_a_piercing_beam_fades_with_each_body() {
    let rod = r#"turrets: [(kind: "rod", at: (300, 40), sweep: 0)], turret_kinds: {"rod": (cone: 10, bands: [(to: 600, act: Pierce(damage: 100, reload: 2))])},"#;
    let second_shots =
        oxen(3, rod).map(|frames| Vec::from_iter(frames[120].hits.iter().map(|hit| hit.damage)));
    assert_eq!(second_shots, [[100, 100, 100], [100, 80, 64]]);
}

#[test]
fn from_rank_4_one_group_is_hidden_until_the_wave_starts() {
    let counts = before_and_at(
        4,
        &night_level(TOWER, "waves: [(budget: 200, parts: 2), (budget: 200, parts: 2)]"),
        |mut player| {
            let shown = player.next_wave().troop_count();
            let sent = player.order(Order::Start).next_wave().troop_count();
            player.0.run(600.0);
            player.assert_replays();
            sent - shown
        },
    );
    assert!(counts[0] == 0 && counts[1] > 0, "{counts:?}");
}

#[test]
fn from_rank_5_the_market_charges_a_quarter_more() {
    assert_eq!(
        before_and_at(5, &night_level("", ""), |player| player
            .0
            .scenario()
            .price_of(&Offer::Charm("vow".into()))),
        [240, 300]
    );
}

/// Level fields for two deadly turrets, one on the way from the west and one on the way from the
/// north. The second looks the other way.
const GUARDS: &str = r#"turret_kinds: {"guard": (cone: 170, pan: 0, track: 0, bands: [(to: 90, act: Scorch(damage: 5000, reload: 0.1))])},
    turrets: [(kind: "guard", at: (100, 190), facing: 210, sweep: 0), (kind: "guard", at: (340, 230), facing: 0, sweep: 0)],"#;
/// Night tables whose third wave is scouted, and may come from the west or the north.
const TWO_GATES: &str = r#"entrances: [(from: "west", to: "home"), (from: "north", to: "home")], roster: 1, candidates: 8,
    waves: [(budget: 30), (budget: 60, opens: true), (budget: 60)], groups: {"wasp": (weight: 0), "lurker": (weight: 0)}"#;

/// Returns the text of a night with `GUARDS` and `TWO_GATES`. `fields` are added to the level.
fn guarded_night(fields: &str) -> String {
    let text = night_level(&format!("{GUARDS} {fields}"), "§");
    format!("{}{TWO_GATES}))", &text[..text.find("entrances").unwrap()])
}

#[test]
fn a_feint_fools_the_scout_until_rank_6_when_it_remembers() {
    let level = level(&guarded_night(""));
    let west_count = |rank| {
        (0..12)
            .filter(|&seed| {
                let mut player = Player::new(&level, seed, rank);
                // The north is always open. The feint opens the west too, once the wave has begun.
                player.play_waves(1).order(Order::Start);
                player
                    .order(Order::Aim { turret: TurretId(0), facing: 30.0, sweep: 0.0 })
                    .0
                    .run(600.0);
                wait_for_scout(&mut player.0.world);
                player.next_groups()[0].1 == "west"
            })
            .count()
    };
    let counts = [5, 6].map(west_count);
    assert!(counts[0] >= 4 && counts[1] == 0, "{counts:?}");
}

#[test]
fn the_scout_does_not_see_the_turret_behind_a_false_front_and_never_calls_a_wave_safe() {
    let reports = ["", r#"charms: ["false front"],"#].map(|charms| {
        let mut player = Player::new(&level(&night_level(&format!("{TOWER} {charms}"), "")), 0, 1);
        assert!(
            !player.play_waves(1).night().scout_replay(1).unwrap().ghosts.is_empty()
                || charms.is_empty()
        );
        player.night().scout_report(1).unwrap().clone()
    });
    assert!(matches!(reports, [ScoutReport::Liked(_), ScoutReport::Noticed(_)]), "{reports:?}");
}

#[test]
fn from_rank_7_troops_heal_in_the_dark() {
    let level = level(&night_level(
        &format!(r#"troop_kinds: {{"ox": (health: 1000, speed: 1)}}, {ONE_SHOT}"#),
        "",
    ));
    let healths = [6, 7].map(|rank| {
        let wave = r#"(groups: [(troop: "ox", from: "north", to: "home")])"#;
        let plan = Plan::parse(&format!("(night: (rank: {rank}, waves: [{wave}]))")).unwrap();
        let mut battle = Battle::following(level.clone(), &plan);
        battle.run(3.5).world.query::<&Health>().single(&battle.world).unwrap().0
    });
    assert_eq!(healths, [400, 480]);
}

#[test]
fn from_rank_8_a_boss_puts_out_the_terrace_that_has_dealt_the_most_damage() {
    let terraces =
        "credits: 300, terraces: [(area: [(280, 80), (320, 120)]), (area: [(20, 20), (60, 60)])],";
    let tables =
        r#"terraces: 1, waves: [(budget: 50), (budget: 1, bosses: ["warden"]), (budget: 1)]"#;
    let tower = TOWER.replace("(300, 40)", "(300, 100)");
    let armed =
        before_and_at(8, &night_level(&format!("{tower} {terraces}"), tables), |mut player| {
            player.order(Order::Build {
                kind: "sentry".into(),
                at: vec2(40.0, 40.0),
                facing: 270.0,
                sweep: 0.0,
            });
            [(); 2].map(|()| {
                let battle = &player.play_waves(1).0;
                Vec::from_iter(
                    Turret::all(battle.scenario(), battle.progress())
                        .iter()
                        .map(|turret| turret.loadout.is_armed()),
                )
            })
        });
    assert_eq!(armed, [[[true, true], [true, true]], [[false, true], [true, true]]]);
}

#[test]
fn from_rank_9_wounded_troops_run() {
    assert_eq!(
        oxen(9, ONE_SHOT).map(|frames| [0, 1].map(|troop| speed_of(&frames, troop, 50))),
        [[30.0, 30.0], [40.0, 30.0]]
    );
}

#[test]
fn a_boss_spares_the_home_turret_of_a_keeper_who_brings_one() {
    let tables = r#"waves: [(budget: 50), (budget: 1, bosses: ["warden"])], keepers: {"watchman": (home: "tower")}"#;
    let mut player = Player::new(&level(&night_level(TOWER, tables)), 0, 8);
    let battle = &player.play_waves(1).0;
    assert!(Turret::all(battle.scenario(), battle.progress())[0].loadout.is_armed());
}

#[test]
fn a_ranks_late_health_rises_evenly_through_the_second_half_of_the_night() {
    let health_by_wave = |wave: &str, late_health: u32| {
        let tables = format!(
            "candidates: 1, waves: [{}], ranks: [(budget: 1, cunning: 0, late_health: {late_health})]",
            wave.repeat(5)
        );
        let mut player = Player::new(&level(&night_level(TOWER, &tables)), 1, 0);
        let healths = [(); 5].map(|()| {
            let units = &player.0.scenario().units;
            let health = units.troop(units.troop_named("marcher").unwrap()).health;
            player.play_waves(1);
            health
        });
        player.assert_replays();
        healths
    };
    assert_eq!(health_by_wave("(budget: 1),", 3), [60, 60, 60, 120, 180]);
    assert_eq!(health_by_wave("(budget: 1, health: 50),", 9), [3000, 3000, 3000, 6000, 6000]);
}
