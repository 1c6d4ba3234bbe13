//! Tests that a night replays identically from its plan.

use super::*;
use crate::battle::solve::night::NightSearch;

const DEFENCE: &str = r#"credits: 300, turrets: [(kind: "sentry", at: (300, 60), sweep: 120)],"#;
/// Night tables for a night of four waves.
const SHORT_NIGHT: &str = "waves: [(budget: 60, pay: 50), (budget: 90, pay: 50, parts: 2), (budget: 120, opens: true), (budget: 150, parts: 2)],";

/// Plays a four-wave night that includes a pick and an order in the middle of a wave.
fn play_short_night(level: &Arc<Level>) -> Battle {
    let mut player = Player::new(level, 7, 4);
    player.play_waves(2).order(Order::Pick { offer: 2 }).order(Order::Start).0.run(2.0);
    player.order(Order::Aim { turret: TurretId(0), facing: 120.0, sweep: 60.0 }).0.run(600.0);
    player.play_waves(1);
    player.0
}

#[test]
fn a_night_replays_from_its_orders_alone_and_its_plan_survives_new_tables() {
    let level = level(&night_level(DEFENCE, SHORT_NIGHT));
    let mut battle = play_short_night(&level);
    let (summary, text) = (battle.summary(), battle.to_plan().to_string());
    assert_eq!(summary.cleared, Some(4));
    let replay = |level: &Arc<Level>, text: &str| {
        let plan = Plan::parse(text).unwrap();
        let mut battle = Battle::following(level.clone(), &plan);
        battle.run(3600.0).check_orders(&plan).unwrap();
        (battle.summary(), battle.to_plan().to_string())
    };
    let orders_only = format!("{}))", text.split("waves: [").next().unwrap());
    assert_eq!(replay(&level, &orders_only), (summary.clone(), text.clone()));

    let retuned = super::level(&night_level(
        DEFENCE,
        r#"budget: 3, bargains: [], groups: {"runner": (weight: 0)}"#,
    ));
    assert_eq!(replay(&retuned, &text), (summary.clone(), text.clone()));
    assert_ne!(replay(&retuned, &orders_only).0.checksum, summary.checksum);
}

#[test]
fn another_seed_or_rank_draws_other_waves() {
    let level = level(&night_level(DEFENCE, SHORT_NIGHT));
    let plan = play_short_night(&level).to_plan();
    let spawned =
        |plan: Plan| Battle::following(level.clone(), &plan).run(3600.0).summary().spawned;
    let at_rank = |rank| {
        plan.clone().with_overrides(Some(7), &NightSettings { rank: Some(rank), ..default() })
    };
    let original_count = spawned(plan.clone());
    assert!(
        spawned(at_rank(4)) == original_count
            && spawned(at_rank(0)) < original_count
            && spawned(plan.clone().with_seed(8)) != original_count
    );
}

#[test]
fn a_wave_that_no_longer_fits_is_reported_by_its_line_and_drawn_again() {
    let text = play_short_night(&level(&night_level(DEFENCE, SHORT_NIGHT))).to_plan().to_string();
    let renamed = level(&night_level(DEFENCE, SHORT_NIGHT).replace("home", "hall"));
    let plan = Plan::parse(&text).unwrap();
    let mut battle = Battle::following(renamed, &plan);
    let report = battle.run(3600.0).check_orders(&plan).unwrap_err().to_string();
    let line = 1 + text.lines().position(|line| line.contains("\"home\"")).unwrap();
    assert!(
        report.starts_with("error: there is no gate named \"home\"")
            && report.contains(&format!("plan.ron:{line}:")),
        "{report}"
    );
    assert_eq!(battle.summary().cleared, Some(4));
}

#[test]
fn the_solver_plays_a_night_to_dawn_and_its_plan_replays() {
    let level = level(&night_level(DEFENCE, SHORT_NIGHT).replace("lives: 1000", "lives: 3"));
    assert_eq!(Battle::new(level.clone()).run(3600.0).summary().outcome, Outcome::Lost);
    let search = NightSearch { effort: 0.2, may_buy: &|_| true, buys_charms: true };
    let mut solved = search.play(level.clone(), &Plan::default(), |_| ());
    assert_eq!(solved.summary().outcome, Outcome::Won);
    assert_eq!(Battle::following(level, &solved.to_plan()).run(3600.0).summary(), solved.summary());
}

#[test]
fn a_plan_that_is_begun_at_a_later_wave_keeps_the_picks_of_the_waves_that_it_skips() {
    let level = level(&night_level(DEFENCE, SHORT_NIGHT));
    let picks = |battle: &Battle| {
        Vec::from_iter(
            battle
                .scenario()
                .picked_offers(&battle.progress().picks)
                .map(|(wave, offer)| (wave, offer.clone())),
        )
    };
    let original = play_short_night(&level);
    let mut plan = original.to_plan().starting_at(3);
    // The plan that is saved from such a battle must keep them too.
    for _ in 0..2 {
        let mut battle = Battle::following(level.clone(), &plan);
        battle.run(3600.0).check_orders(&plan).unwrap();
        assert_eq!((picks(&battle), battle.summary().waves.len()), (picks(&original), 1));
        plan = Plan::parse(&battle.to_plan().to_string()).unwrap();
    }
}

#[test]
fn the_order_in_which_bargains_are_taken_does_not_matter() {
    let level = level(&night_level("", SHORT_NIGHT));
    let march = r#"(name: "March", credits: 1, pace: 1.1)"#;
    let nest = r#"(name: "Nest", credits: 1, joins: (troop: "wasp", count: 6))"#;
    for bargains in [[march, nest], [nest, march]] {
        let waves = bargains.map(|bargain| {
            format!(r#"(offers: [Bargain({bargain})], groups: [(troop: "runner", from: "west", to: "home")]),"#)
        });
        let text = format!(
            "(orders: [(wave: 1, order: Pick(offer: 0)), (wave: 2, order: Pick(offer: 0))], night: (dawn: 2, waves: [{}]))",
            waves.concat()
        );
        let mut battle = Battle::following(level.clone(), &Plan::parse(&text).unwrap());
        let scenario = battle.run(3600.0).scenario();
        let speeds = scenario.waves[1]
            .groups
            .iter()
            .map(|group| group.speed(scenario.units.troop(group.troop)).round());
        assert_eq!(Vec::from_iter(speeds), [132.0, 99.0]);
    }
}

#[test]
fn a_turret_is_credited_with_the_health_that_it_took_and_not_with_overkill() {
    let level = level(&night_level(TOWER, "waves: [(budget: 60)]"));
    let mut battle = Battle::new(level);
    let wave = battle.run(3600.0).summary().waves.remove(0);
    let damage: u64 = battle.world.resource::<Night>().damage_by_turret().into_values().sum();
    assert_eq!((damage, wave.leaked), (wave.health, 0));
}
