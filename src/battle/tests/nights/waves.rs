//! Tests which troops a night sends, when, and by which gate.

use std::collections::BTreeSet;

use super::*;
use crate::{level::limits, night::continue_after_dawn};

#[test]
fn a_night_opens_more_gates_varies_its_leading_troop_and_ends_at_dawn() {
    let (level, mut gate_orders) = (level(&night_level(TOWER, "candidates: 2")), BTreeSet::new());
    for seed in 0..3 {
        let mut player = Player::new(&level, seed, 1);
        let (mut gates, mut leader, mut bosses) = (Vec::new(), String::new(), Vec::new());
        let (mut score, mut hordes) = (0, Vec::new());
        for wave in 1..=15 {
            let groups = player.next_groups();
            for (troop, gate) in &groups {
                if !gates.contains(gate) {
                    assert_eq!(wave, [1, 4, 7][gates.len()]);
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
            assert_ne!(std::mem::replace(&mut leader, groups[0].0.clone()), leader, "wave {wave}");
            if player.night().rules.waves[wave as usize - 1].is_horde {
                assert!(player.next_wave().troop_count() > 150, "wave {wave}");
                hordes.push(wave);
            }
            score += 10 * (wave + player.play_waves(1).0.summary().lives.unwrap());
        }
        assert!(matches!(bosses[..], [(4..=6, _), (9..=11, _), (15, _)]), "{bosses:?}");
        assert!(matches!(hordes[..], [7..=9, 12..=14]), "{hordes:?}");
        assert_eq!(BTreeSet::from_iter(bosses.iter().map(|boss| &boss.1)).len(), 3);
        let summary = player.0.summary();
        assert_eq!((summary.outcome, summary.cleared, summary.medals), (Outcome::Won, Some(15), 0));
        assert_eq!(summary.score, Some(score));
        gate_orders.insert(gates);
    }
    assert!(gate_orders.len() > 1);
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
            .find(|group| group.troop == id && !group.is_horde && group.escort.is_none())
            .unwrap()
            .price
    };
    for (defence, rank, seed) in [(TOWER, 1, 0), ("", 1, 0), (TOWER, 3, 1), ("", 0, 2)] {
        let level = level(&night_level(defence, tables));
        let mut player = Player::new(&level, seed, rank);
        let counts = player
            .play_waves(1)
            .next_wave()
            .groups
            .iter()
            .map(|group| group.count as f32)
            .collect::<Vec<_>>();
        let spent: f32 = player
            .next_groups()
            .iter()
            .zip(counts)
            .map(|(group, count)| count * price(&group.0, &level))
            .sum();
        let budget = 600.0 * player.night().rank_rules().budget_multiplier;
        // The leader gets the rest of the budget, rounded to the nearest troop.
        let rounding = price(&player.next_groups()[0].0, &level) / 2.0;
        assert!((spent - budget).abs() <= rounding, "{spent} of {budget}");
    }
}

#[test]
fn a_rewind_keeps_its_wave_and_offers_and_has_the_next_scouted_again() {
    let guns = r#"credits: 1000, turrets: [(kind: "sentry", at: (300, 20))],"#;
    let mut player = Player::new(&level(&night_level(guns, "")), 3, 5);
    let (second, third) =
        (player.play_waves(1).next_wave_preview(), player.play_waves(1).next_wave_preview());
    let offers = player.offers();
    player.play_waves(1);
    rewind(&mut player.0.world, 1).unwrap();
    assert_eq!(
        (player.next_wave_preview(), player.play_waves(1).next_wave_preview()),
        (second, third.clone())
    );

    rewind(&mut player.0.world, 1).unwrap();
    for x in [150.0, 220.0, 380.0, 450.0, 300.0] {
        player.order(Order::Build {
            kind: "sentry".into(),
            at: vec2(x, 120.0),
            facing: 90.0,
            sweep: 180.0,
        });
    }
    assert_ne!(player.play_waves(1).next_wave_preview(), third);
    assert_eq!(player.offers(), offers);
}

#[test]
fn a_night_continues_after_dawn_within_the_wave_and_troop_limits() {
    let level = level(&night_level(
        TOWER,
        "waves: [(budget: 10, pay: 1000000000)], candidates: 1, growth: 1",
    ));
    let mut player = Player::new(&level, 0, 1);
    assert_eq!(player.play_waves(1).0.summary().outcome, Outcome::Won);
    continue_after_dawn(&mut player.0.world);
    let summary = player.play_waves(limits::MAX_NIGHT_WAVES - 1).0.summary();
    assert_eq!((summary.outcome, summary.cleared), (Outcome::Won, Some(100)));
    continue_after_dawn(&mut player.0.world);
    assert_eq!(*player.0.world.resource::<Phase>(), Phase::Won);

    let level = super::level(&night_level("", "growth: 100, budget: 100"));
    for first_wave in [16, 18, 60, 100] {
        let plan =
            Plan::parse(&format!("(first_wave: {first_wave}, night: (goes_on: true))")).unwrap();
        let player = Player(Battle::following(level.clone(), &plan));
        let size = |group: &crate::level::Group| {
            f64::from(group.count) * level.units.family_size(group.troop, &mut default())
        };
        let bought =
            player.next_wave().groups.iter().filter(|group| !level.troop_kind(group).is_boss());
        let troops: f64 = bought.map(size).sum();
        assert!((4900.0..=5010.0).contains(&troops), "{troops} in wave {first_wave}");
        let end_times = player
            .next_wave()
            .groups
            .iter()
            .map(|group| group.delay + group.interval.times(group.count));
        assert!(end_times.max().unwrap().seconds() < 40.0);
    }
}

#[test]
fn a_barricade_must_leave_a_route_for_every_future_troop() {
    // A gap of 150 in a wall across the field. The first wave is of small troops, and bosses come
    // later.
    let fields =
        "credits: 100, barricades: 2, walls: [[(0, 100), (225, 100)], [(375, 100), (600, 100)]],";
    let mut player = Player::new(&level(&night_level(fields, "")), 0, 1);
    player.order(Order::Barricade { at: vec2(265.0, 100.0), angle: 0.0 });
    let narrowing = Order::Barricade { at: vec2(305.0, 100.0), angle: 0.0 };
    let refusal = give_order(&mut player.0.world, &narrowing).unwrap_err();
    assert!(refusal.to_string().starts_with("would close the last way"));
}

#[test]
fn boss_health_scales_by_wave_and_its_leak_cost_by_health_left() {
    let tables = r#"waves: [(budget: 0.01, bosses: ["ogre"], boss_health: 0.5), (budget: 1)], groups: {"lure": (price: 0.01)}"#;
    let ogre = r#"troop_kinds: {"ogre": (health: 600, speed: 99, lives: 10, boss: true)},"#;
    let cost = |damage: u32| {
        let gun = format!(
            r#"{ogre} turrets: [(kind: "gun", at: (300, 0), priority: Strongest)], turret_kinds: {{"gun":
                (cone: 360, bands: [(to: 20, act: Laser(damage: {damage}, reload: 99))])}},"#
        );
        let mut player = Player::new(&level(&night_level(&gun, tables)), 0, 1);
        let units = &player.play_waves(1).0.scenario().units;
        assert_eq!(units.troop(units.troop_named("ogre").unwrap()).health, 300);
        1000 - player.0.summary().lives.unwrap()
    };
    assert_eq!([0, 160, 299, 300].map(cost), [15, 7, 1, 0]);
}
