//! Tests which troops a night sends, when, and by which gate.

use std::collections::BTreeSet;

use super::*;
use crate::{level::limits, night::go_on};

#[test]
fn a_night_grows_its_front_changes_its_leader_and_ends_at_dawn() {
    let (level, mut fronts) = (level(&field(TOWER, "candidates: 2")), BTreeSet::new());
    for seed in 0..3 {
        let mut player = Player::new(&level, seed, 1);
        let (mut gates, mut leader, mut bosses) = (Vec::new(), String::new(), Vec::new());
        let mut score = 0;
        for wave in 1..=15 {
            let coming = player.coming();
            for (troop, gate) in &coming {
                if !gates.contains(gate) {
                    assert_eq!(wave, [1, 4, 8][gates.len()]);
                    assert!(player.scout_report().contains(if wave == 1 {
                        "blind"
                    } else {
                        "not scouted"
                    }));
                    gates.push(gate.clone());
                }
                if level.units.troop(level.units.troop_named(troop).unwrap()).is_boss() {
                    bosses.push((wave, troop.clone()));
                }
            }
            assert_ne!(std::mem::replace(&mut leader, coming[0].0.clone()), leader, "wave {wave}");
            assert_eq!(player.wave().troop_count() > 200, [7, 13].contains(&wave), "wave {wave}");
            score += 10 * (wave + player.play_waves(1).0.summary().lives.unwrap());
        }
        assert_eq!(Vec::from_iter(bosses.iter().map(|it| it.0)), [5, 10, 15]);
        assert_eq!(BTreeSet::from_iter(bosses.iter().map(|it| &it.1)).len(), 3);
        let end = player.0.summary();
        assert_eq!((end.outcome, end.cleared, end.medals), (Outcome::Won, Some(15), 0));
        assert_eq!(end.score, Some(score));
        fronts.insert(gates);
    }
    assert!(fronts.len() > 1);
}

#[test]
fn every_candidate_spends_the_budget_and_rank_alone_changes_it() {
    let tables =
        r#"waves: [(budget: 300), (budget: 600, parts: 3)], groups: {"file": (weight: 0)},"#;
    let price = |troop: &str, level: &Level| {
        let id = level.units.troop_named(troop).unwrap();
        level
            .night
            .as_ref()
            .unwrap()
            .groups
            .iter()
            .find(|it| it.troop == id && !it.is_horde && it.escort.is_none())
            .unwrap()
            .price
    };
    for (defence, rank, seed) in [(TOWER, 1, 0), ("", 1, 0), (TOWER, 5, 1), ("", 0, 2)] {
        let level = level(&field(defence, tables));
        let mut player = Player::new(&level, seed, rank);
        let counts =
            player.play_waves(1).wave().groups.iter().map(|it| it.count as f32).collect::<Vec<_>>();
        let spent: f32 = player
            .coming()
            .iter()
            .zip(counts)
            .map(|(it, count)| count * price(&it.0, &level))
            .sum();
        let budget = 600.0 * player.night().rank_rules().budget;
        // The leader gets the rest of the budget, rounded to the nearest troop.
        let rounding = price(&player.coming()[0].0, &level) / 2.0;
        assert!((spent - budget).abs() <= rounding, "{spent} of {budget}");
    }
}

#[test]
fn a_rewind_keeps_its_wave_and_offers_and_has_the_next_scouted_again() {
    let guns = r#"credits: 1000, turrets: [(kind: "sentry", at: (300, 20))],"#;
    let mut player = Player::new(&level(&field(guns, "")), 3, 5);
    let (second, third) = (player.play_waves(1).shown(), player.play_waves(1).shown());
    let offers = player.offers();
    player.play_waves(1);
    rewind(&mut player.0.world, 1).unwrap();
    assert_eq!((player.shown(), player.play_waves(1).shown()), (second, third.clone()));

    rewind(&mut player.0.world, 1).unwrap();
    for x in [150.0, 220.0, 380.0, 450.0, 300.0] {
        player.order(Order::Build {
            kind: "sentry".into(),
            at: vec2(x, 120.0),
            facing: 90.0,
            sweep: 180.0,
        });
    }
    assert_ne!(player.play_waves(1).shown(), third);
    assert_eq!(player.offers(), offers);
}

#[test]
fn after_dawn_it_goes_on_to_a_ceiling_and_no_wave_passes_its_limit() {
    let level =
        level(&field(TOWER, "waves: [(budget: 10, pay: 1000000000)], candidates: 1, growth: 1"));
    let mut player = Player::new(&level, 0, 1);
    assert_eq!(player.play_waves(1).0.summary().outcome, Outcome::Won);
    go_on(&mut player.0.world);
    let end = player.play_waves(limits::NIGHT_WAVES - 1).0.summary();
    assert_eq!((end.outcome, end.cleared), (Outcome::Won, Some(100)));
    go_on(&mut player.0.world);
    assert_eq!(*player.0.world.resource::<Phase>(), Phase::Won);

    let level = super::level(&field("", "growth: 100, budget: 100"));
    for first in [16, 18, 60, 100] {
        let plan = Plan::parse(&format!("(first_wave: {first}, night: (goes_on: true))")).unwrap();
        let player = Player(Battle::following(level.clone(), &plan));
        let size = |it: &crate::level::Group| {
            f64::from(it.count) * level.units.family_size(it.troop, &mut default())
        };
        let bought = player.wave().groups.iter().filter(|it| !level.troop_kind(it).is_boss());
        let troops: f64 = bought.map(size).sum();
        assert!((4900.0..=5010.0).contains(&troops), "{troops} in wave {first}");
        let last = player.wave().groups.iter().map(|it| it.delay + it.every.times(it.count));
        assert!(last.max().unwrap().seconds() < 40.0);
    }
}

#[test]
fn a_barricade_must_leave_a_way_for_all_that_may_yet_come() {
    // A gap of 150 in a wall across the field. The first wave is of small troops, and bosses come later.
    let fields =
        "credits: 100, barricades: 2, walls: [[(0, 100), (225, 100)], [(375, 100), (600, 100)]],";
    let mut player = Player::new(&level(&field(fields, "")), 0, 1);
    player.order(Order::Barricade { at: vec2(265.0, 100.0), angle: 0.0 });
    let narrowing = Order::Barricade { at: vec2(305.0, 100.0), angle: 0.0 };
    let refusal = give_order(&mut player.0.world, &narrowing).unwrap_err();
    assert!(refusal.to_string().starts_with("would close the last way"));
}

#[test]
fn a_boss_has_its_waves_share_of_health_and_its_leak_costs_by_what_is_left() {
    let tables = r#"waves: [(budget: 0.01, bosses: ["ogre"], boss_health: 0.5), (budget: 1)], groups: {"lure": (price: 0.01)}"#;
    let ogre = r#"troop_kinds: {"ogre": (health: 600, speed: 99, lives: 10, boss: true)},"#;
    let cost = |damage: u32| {
        let gun = format!(
            r#"{ogre} turrets: [(kind: "gun", at: (300, 0), priority: Strongest)], turret_kinds: {{"gun":
                (cone: 360, bands: [(to: 20, act: Laser(damage: {damage}, reload: 99))])}},"#
        );
        let mut player = Player::new(&level(&field(&gun, tables)), 0, 1);
        let units = &player.play_waves(1).0.scenario().units;
        assert_eq!(units.troop(units.troop_named("ogre").unwrap()).health, 300);
        1000 - player.0.summary().lives.unwrap()
    };
    assert_eq!([0, 160, 299, 300].map(cost), [15, 7, 1, 0]);
}
