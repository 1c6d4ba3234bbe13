//! What each keeper has and lacks.

use super::*;
use crate::sim::troop::Hit;

/// Returns the damage of each hit by each turret in 8 seconds, as `keeper` meets one slow troop
/// that walks south through the middle of the field. `orders` are given first.
fn hits(keeper: &str, orders: &[&str]) -> Vec<Vec<u32>> {
    let level = level(&night_level(
        r#"credits: 900, turrets: [(kind: "sentry", at: (300, 40), sweep: 0)], troop_kinds: {"ox": (health: 9000, speed: 1)},"#,
        "",
    ));
    let orders =
        String::from_iter(orders.iter().map(|order| format!("(wave: 1, order: {order}),")));
    let wave = r#"(groups: [(troop: "ox", from: "north", to: "home", formation: Column)])"#;
    let plan = Plan::parse(&format!(
        r#"(orders: [{orders}], night: (keeper: "{keeper}", waves: [{wave}]))"#
    ))
    .unwrap();
    let (mut battle, mut hits) = (Battle::following(level, &plan), vec![Vec::new(); 3]);
    for _ in 0..480 {
        battle.step();
        for hit in battle.world.resource::<Messages<Hit>>().iter_current_update_messages() {
            hits[hit.turret.unwrap().0 as usize].push(hit.damage);
        }
    }
    battle.check_orders(&plan).unwrap();
    hits
}

/// Builds a sentry that sees the troop from 200 to the west.
const SENTRY: &str = r#"Build(kind: "sentry", at: (100, 290), facing: 0, sweep: 0)"#;

/// Returns the names of the turrets that `keeper` starts with, and the text of every offer of 20
/// nights.
fn start_and_offers(keeper: &str) -> (Vec<String>, String) {
    let level = level(&night_level("", TINY_WAVES));
    let battles = (0..20).map(|seed| {
        Battle::following(
            level.clone(),
            &Plan::parse(&format!(
                r#"(seed: {seed}, first_wave: 15, night: (keeper: "{keeper}"))"#
            ))
            .unwrap(),
        )
    });
    let scenarios = Vec::from_iter(battles.map(|battle| battle.scenario().clone()));
    (
        scenarios[0].turrets_for_sale(&[]).iter().map(|kind| kind.name.clone()).collect(),
        scenarios.iter().map(|scenario| format!("{:?}", scenario.offers)).collect(),
    )
}

#[test]
fn the_watchman_is_the_default_and_has_the_plain_start() {
    let (start, offers) = start_and_offers("watchman");
    assert!(start == ["sentry", "lance"] && offers.contains(r#"Turret("relay")"#));
    assert_eq!(hits("watchman", &[SENTRY])[1][..2], [2, 2]);
    assert_eq!(Player::new(&level(&night_level("", "")), 0, 1).night().keeper.name, "watchman");
}

#[test]
fn the_lighthouses_turrets_do_no_damage_but_feed_its_relay_while_they_spot() {
    let hits =
        hits("lighthouse", &[r#"Build(kind: "sentry", at: (200, 170), facing: 0, sweep: 140)"#]);
    assert!(hits[0].len() > 20 && hits[0].iter().all(|&damage| damage == 11), "{hits:?}");
    assert!(!hits[1].is_empty() && hits[1].iter().all(|&damage| damage == 0));
}

#[test]
fn the_poacher_ambushes_and_then_its_troops_harden() {
    let hits = hits("poacher", &[SENTRY]).remove(1);
    assert_eq!([hits[0], hits[20], hits[40]], [6, 2, 1]);
    assert_eq!(start_and_offers("poacher").0, ["sentry", "hive"]);
}

#[test]
fn the_glazier_hurts_only_by_mirrors_which_are_free() {
    assert!(hits("glazier", &[SENTRY])[1].iter().all(|&damage| damage == 0));
    let away = r#"Build(kind: "sentry", at: (200, 290), facing: 180, sweep: 0)"#;
    assert_eq!(
        hits("glazier", &[away, "Mirror(at: (105, 265), angle: 90)"])[1][..5],
        [3, 3, 3, 3, 4]
    );
    let mut player = Player::from_plan(
        &level(&night_level("credits: 500,", "")),
        &Plan::parse(r#"(night: (keeper: "glazier"))"#).unwrap(),
    );
    let build =
        |x| Order::Build { kind: "sentry".into(), at: vec2(x, 100.0), facing: 0.0, sweep: 0.0 };
    let mirror = |x| Order::Mirror { at: vec2(x, 100.0), angle: 90.0 };
    let too_close = Err(Refusal::MirrorTooClose(90));
    assert_eq!(
        [build(100.0), mirror(189.0), mirror(191.0), build(280.0), build(282.0)]
            .map(|order| player.attempt(order)),
        [Ok(()), too_close.clone(), Ok(()), too_close, Ok(())]
    );
    assert_eq!(
        (player.0.scenario().units.mirror.cost, player.0.scenario().supplies(&[]).mirrors),
        (0, 12)
    );
}

#[test]
fn the_gunner_has_quick_mortars_and_is_never_offered_a_laser() {
    let (start, offers) = start_and_offers("gunner");
    assert!(
        start == ["mortar", "beacon"]
            && ["sentry", "lance", "relay"].iter().all(|name| !offers.contains(name))
    );
    let shots = [20, 360].map(|sweep| {
        let build = format!(r#"Build(kind: "mortar", at: (100, 290), facing: 0, sweep: {sweep})"#);
        let hits = hits("gunner", &[&build]);
        (hits[0].len(), hits[1].len())
    });
    assert_eq!(shots, [(0, 7), (0, 4)]);
}

#[test]
fn a_modders_keeper_and_rank_take_part() {
    let tables = r#"keepers: {"miser": (gives: (turrets: ["hive"], credits: 70), effects: [(on: WaveEnd, do: [Pay(credits: 5)])])},
        ranks: [(budget: 0.1, cunning: 0, effects: [(on: WaveStart, do: [Pay(credits: 100)])]), (budget: 0.1, cunning: 0)], market: (interest: 0)"#;
    let mut player = Player::from_plan(
        &level(&night_level(TOWER, tables)),
        &Plan::parse(r#"(night: (keeper: "miser"))"#).unwrap(),
    );
    assert_eq!((player.credits(), player.play_waves(1).0.progress().earned), (70, 105));
}
