//! Money, refusals, undo and rewind.

use strum::VariantArray;

use super::*;
use crate::{
    geometry::test_rng::TestRng,
    level::Priority,
    sim::{
        core::{BarricadeId, TurretId},
        flow::{give_order, rewind},
        orders::{BattleProgress, History, Order, Refusal, refit_checkpoint},
    },
};

/// A level of three waves with credits, terraces and something of every kind to buy.
const YARD: &str = r#"(
    size: (600, 400), lives: 50, credits: 500, shop: ["sentry", "lance", "hive"], barricades: 3,
    spare_mirrors: 1, flares: 2, lenses: ["prism", "janus", "shutter", "periscope"],
    walls: [[(0, 300), (250, 300)], [(350, 300), (600, 300)], [(100, 60), (100, 140)]], rocks: [(at: (500, 100), radius: 15)],
    terraces: [(area: [(40, 40), (240, 160)]), (area: [(400, 40), (560, 160)])],
    turrets: [(kind: "sentry", at: (200, 100))],
    waves: [(pay: 50, groups: [(troop: "runner", count: 2)]), (pay: 70, groups: [(troop: "runner", count: 3)]), (groups: [(troop: "wasp"), (troop: "runner")])],
)"#;

/// Plays the `YARD` level by giving orders directly. It holds the battle and its level.
struct Player(Battle, Arc<Level>);

impl Player {
    fn new() -> Self {
        let level = level(YARD);
        Self(Battle::before_wave(scenario(&level), 0, BattleProgress::new(&level, 0)), level)
    }

    /// Gives the order that `text` writes in RON.
    fn try_order(&mut self, text: &str) -> Result<(), Refusal> {
        give_order(&mut self.0.world, &ron::from_str(text).unwrap())
    }

    /// Gives each order, asserts that it is accepted, and returns the credits that are left.
    fn give_orders(&mut self, texts: &[&str]) -> u64 {
        texts.iter().for_each(|text| assert_eq!(self.try_order(text), Ok(()), "{text}"));
        self.0.progress().credits(&scenario(&self.1))
    }

    fn finish_wave(&mut self) {
        self.0.run(120.0);
    }
}

const BUILD: &str = r#"Build(kind: "sentry", at: (440, 100))"#;
const UPGRADE: &str = r#"Upgrade(turret: 1, upgrade: "Hot beam")"#;

#[test]
fn a_refused_order_says_why_and_costs_nothing() {
    let mut player = Player::new();
    player.give_orders(&[BUILD, UPGRADE, r#"Build(kind: "lance", at: (540, 140))"#]);
    let before = player.0.summary();
    for (order, refusal) in [
        (r#"Build(kind: "sentry", at: (300, 200))"#, Refusal::NotOnTerrace),
        (r#"Build(kind: "sentry", at: (100, 100))"#, Refusal::Obstructed),
        (r#"Build(kind: "sentry", at: (500, 100))"#, Refusal::Obstructed),
        (r#"Build(kind: "sentry", at: (153, 100))"#, Refusal::TooCloseToTurret),
        (r#"Build(kind: "sentry", at: (NaN, 100))"#, Refusal::OffField),
        (r#"Build(kind: "sentry", at: (60, 60), sweep: 400)"#, Refusal::BadAngle),
        (r#"Build(kind: "beacon", at: (60, 60))"#, Refusal::NotForSale("beacon".into())),
        (UPGRADE, Refusal::AlreadyUpgraded),
        ("Sell(turret: 0)", Refusal::CannotSellHome),
        ("Sell(turret: 9)", Refusal::NoSuchTurret(9)),
        ("Barricade(at: (200, 105), angle: 0)", Refusal::TurretInTheWay),
        ("AddDrone(turret: 0)", Refusal::OnlyInSandbox),
    ] {
        assert_eq!(player.try_order(order), Err(refusal), "{order}");
        assert_eq!(player.0.summary(), before);
    }
    assert_eq!(player.give_orders(&[r#"Build(kind: "sentry", at: (152, 100))"#]), 60);
    assert_eq!(
        player.try_order(r#"Build(kind: "sentry", at: (60, 60))"#),
        Err(Refusal::NotEnoughCredits(40))
    );
}

#[test]
fn a_barricade_may_not_close_the_last_route() {
    let mut player = Player::new();
    // The first barricade would leave gaps of 9.9 and 10.1, which are too narrow. The second leaves
    // a gap of 20.
    assert_eq!(
        player.try_order("Barricade(at: (299.9, 300), angle: 0)"),
        Err(Refusal::BlocksLastRoute("top".into(), "bottom".into()))
    );
    assert_eq!(player.give_orders(&["Barricade(at: (290, 300), angle: 0)", "Start"]), 460);
    assert_eq!(player.try_order("Dismantle(barricade: 0)"), Err(Refusal::OnlyBetweenWaves));
    player.finish_wave();
    assert_eq!(player.give_orders(&["Dismantle(barricade: 0)"]), 460 + 50 + 28);
}

#[test]
fn mirrors_have_a_stock_of_their_own_and_share_the_ids_and_rules_of_barricades() {
    let mut player = Player::new();
    assert!(matches!(player.try_order("Mirror(at: (300, 300), angle: 0)"), Ok(())));
    assert_eq!(player.try_order("Mirror(at: (300, 200), angle: 0)"), Err(Refusal::NoMirrors));
    assert_eq!(
        player.give_orders(&["Dismantle(barricade: 0)", "Barricade(at: (290, 300), angle: 0)"]),
        460
    );
    let sealing = player.try_order("Mirror(at: (340, 300), angle: 0)");
    assert_eq!(sealing, Err(Refusal::BlocksLastRoute("top".into(), "bottom".into())));
    assert_eq!(player.give_orders(&["Mirror(at: (300, 200), angle: 0)", "Start"]), 410);
    assert_eq!(player.try_order("Dismantle(barricade: 2)"), Err(Refusal::OnlyBetweenWaves));
}

#[test]
fn a_turret_takes_two_useful_lenses_and_they_are_sold_with_it() {
    let mut player = Player::new();
    let fit = |turret, lens| format!(r#"Fit(turret: {turret}, lens: "{lens}")"#);
    player.give_orders(&[BUILD, r#"Build(kind: "lance", at: (540, 140))"#, &fit(1, "prism")]);
    for (order, refusal) in [
        (fit(1, "prism"), Refusal::LensAlreadyFitted),
        (fit(2, "prism"), Refusal::LensHasNoEffect),
        (fit(1, "periscope"), Refusal::LensHasNoEffect),
        (fit(1, "ambush"), Refusal::NotForSale("ambush".into())),
        (fit(7, "janus"), Refusal::NoSuchTurret(7)),
    ] {
        assert_eq!(player.try_order(&order), Err(refusal), "{order}");
    }
    player.give_orders(&[&fit(1, "janus")]);
    assert_eq!(player.try_order(&fit(1, "shutter")), Err(Refusal::LensSlotsFull));
    assert_eq!(player.give_orders(&["Undo", &fit(1, "shutter"), "Sell(turret: 1)"]), 500 - 160);
}

#[test]
fn flares_are_free_and_each_wave_has_its_own() {
    const FLARE: &str = "Flare(at: (300, 200))";
    let mut player = Player::new();
    assert_eq!(player.try_order(FLARE), Err(Refusal::OnlyDuringWaves));
    assert_eq!(player.give_orders(&["Start", FLARE]), 500);
    assert_eq!(player.try_order("Flare(at: (-1, 200))"), Err(Refusal::OffField));
    player.give_orders(&[FLARE]);
    assert_eq!(player.try_order(FLARE), Err(Refusal::NoFlares));
    player.finish_wave();
    player.give_orders(&["Start", FLARE, FLARE]);
}

#[test]
fn no_refund_is_more_than_was_paid() {
    let mut player = Player::new();
    assert_eq!(player.give_orders(&[BUILD, UPGRADE]), 320);
    assert_eq!(player.give_orders(&["Sell(turret: 1)"]), 500);
    assert_eq!(player.try_order("Sell(turret: 1)"), Err(Refusal::NoSuchTurret(1)));
    assert_eq!(player.give_orders(&["Undo"]), 320);
    assert_eq!(player.give_orders(&["Start", "Sell(turret: 1)"]), 320 + 126);
    assert_eq!(player.try_order("Sell(turret: 1)"), Err(Refusal::NoSuchTurret(1)));
    assert_eq!(player.try_order("Undo"), Err(Refusal::OnlyBetweenWaves));
    player.finish_wave();
    assert_eq!(player.try_order("Undo"), Err(Refusal::NothingToUndo));
    assert_eq!(player.0.progress().peak_spent, 180);
}

#[test]
fn rewind_restores_everything_and_a_stale_order_does_nothing() {
    let mut player = Player::new();
    player.give_orders(&["Aim(turret: 0, facing: 270, sweep: 0)"]);
    let before = player.0.summary();
    player.give_orders(&["Start", r#"Build(kind: "lance", at: (440, 100), facing: 270)"#]);
    player.finish_wave();
    assert_eq!(player.0.summary().lives, Some(48));
    rewind(&mut player.0.world, 0).unwrap();
    assert_eq!(player.try_order("Sell(turret: 1)"), Err(Refusal::NoSuchTurret(1)));
    assert_eq!(player.0.summary(), before);
    assert_eq!(player.give_orders(&["Undo"]), 500);
}

#[test]
fn aiming_and_building_during_a_wave_cost_time() {
    let orders = format!(
        "(wave: 1, tick: 10, order: Aim(turret: 0, facing: 270, sweep: 0)), (wave: 1, tick: 10, order: {BUILD})"
    );
    let frames = record_frames(Battle::following(level(YARD), &plan(&orders)), 3.0);
    let dark_ticks = |id: usize| {
        frames
            .iter()
            .filter(|frame| frame.turrets.get(id).is_some_and(|turret| turret.dark))
            .count()
    };
    assert_eq!([dark_ticks(0), dark_ticks(1)], [90, 120]);
}

#[test]
fn an_order_that_no_longer_fits_is_reported_with_its_line() {
    let plan = plan(&format!(
        "\n(wave: 1, order: {BUILD}),\n(wave: 1, order: Build(kind: \"lance\", at: (60, 60))),\n(wave: 1, order: Sell(turret: 2))"
    ));
    let mut battle = Battle::following(level(&YARD.replace("(500, 100)", "(440, 100)")), &plan);
    let report = battle.run(1.0).check_orders(&plan).unwrap_err().to_string();
    assert!(
        report.contains("plan.ron:2:18") && report.contains("a wall or rock is in the way"),
        "{report}"
    );
    assert_eq!(report.matches("error").count(), 1);
}

#[test]
fn an_edited_level_keeps_what_still_fits_and_refunds_the_rest() {
    let mut player = Player::new();
    player.give_orders(&[
        BUILD,
        r#"Build(kind: "lance", at: (60, 60))"#,
        "Aim(turret: 0, facing: 10, sweep: 20)",
        "Start",
    ]);
    player.finish_wave();
    let edited = level(
        &YARD
            .replace("(500, 100)", "(440, 100)")
            .replace("at: (200, 100))", r#"at: (200, 100)), (kind: "beacon", at: (300, 20))"#),
    );
    let refitted = refit_checkpoint(player.0.progress(), default(), &scenario(&edited));
    let turrets: Vec<_> = refitted
        .progress
        .turrets
        .iter()
        .map(|turret| (turret.id.0, turret.placement.kind.as_str(), turret.placement.facing))
        .collect();
    assert_eq!(turrets, [(0, "sentry", 10.0), (1, "beacon", 90.0), (3, "lance", 90.0)]);
    assert_eq!(
        (
            refitted.dropped_count,
            refitted.progress.wave,
            refitted.progress.credits(&scenario(&edited))
        ),
        (1, 1, 500 + 50 - 160)
    );
}

/// Returns a random order for the `YARD` level, which may well be refused.
fn random_order(rng: &mut TestRng) -> Order {
    let (turret, at, facing) = (
        TurretId(rng.below(5) as u32),
        rng.point(600.0) * Vec2::new(1.0, 0.3),
        rng.between(-400.0, 400.0),
    );
    match rng.below(14) {
        0..4 => Order::Build {
            kind: ["sentry", "lance", "hive"][rng.below(3)].into(),
            at,
            facing,
            sweep: rng.between(-20.0, 380.0),
        },
        4 => Order::Aim { turret, facing, sweep: rng.between(0.0, 360.0) },
        5 => Order::Priority { turret, priority: Priority::VARIANTS[rng.below(5)] },
        6 => Order::Upgrade {
            turret,
            upgrade: ["Hot beam", "Five drones", "Short focus"][rng.below(3)].into(),
        },
        7 => Order::Sell { turret },
        8..11 => Order::Barricade { at: rng.point(60.0) + 270.0, angle: rng.between(-30.0, 30.0) },
        11 => Order::Dismantle { barricade: BarricadeId(rng.below(4) as u32) },
        12 => Order::Undo,
        _ => Order::Start,
    }
}

#[test]
fn random_orders_make_no_money_seal_no_route_and_replay_exactly() {
    let mut rng = TestRng::new(7);
    let mut sealing_refusals = 0;
    for _ in 0..25 {
        let Player(mut battle, level) = Player::new();
        for _ in 0..90 {
            sealing_refusals += usize::from(matches!(
                give_order(&mut battle.world, &random_order(&mut rng)),
                Err(Refusal::BlocksLastRoute(..))
            ));
            battle.run(rng.between(0.0, 1.0).into());
            if rng.below(30) == 0 {
                let wave = rng.below(battle.progress().wave + 1);
                rewind(&mut battle.world, wave).ok();
            }
            let progress = battle.progress();
            let receipts = progress
                .turrets
                .iter()
                .map(|turret| turret.receipt)
                .chain(progress.barricades.iter().map(|barricade| barricade.receipt));
            let wealth = progress.credits(&scenario(&level))
                + receipts.map(|receipt| receipt.paid).sum::<u64>();
            assert!(
                wealth <= BattleProgress::new(&level, progress.wave).credits(&scenario(&level))
            );
        }
        for _ in 0..3 {
            give_order(&mut battle.world, &Order::Start).ok();
            battle.run(120.0);
        }
        let saved = Plan::new(0, battle.world.resource::<History>().log.clone()).to_string();
        assert_eq!(battle.summary().outcome, Outcome::Won, "{saved}");
        let mut replayed =
            Battle::following(level, &Plan::parse(&saved).unwrap()).run(600.0).summary();
        // A battle that is given its orders directly keeps no per-wave summary.
        let waves = std::mem::take(&mut replayed.waves);
        assert_eq!(replayed, battle.summary(), "{saved}");
        assert_eq!(waves.iter().map(|wave| wave.troops).sum::<u64>(), replayed.spawned);
    }
    assert!(sealing_refusals > 10);
}

#[test]
fn a_refused_build_keeps_later_turret_ids_valid_and_the_saved_plan_replays() {
    let orders = [
        r#"Build(kind: "sentry", at: (300, 200))"#,
        r#"Build(kind: "sentry", at: (440, 100))"#,
        "Aim(turret: 2, facing: 77, sweep: 10)",
        "Sell(turret: 1)",
    ];
    let written = plan(&orders.map(|order| format!("(wave: 1, order: {order}),")).concat());
    let mut battle = Battle::following(level(YARD), &written);
    let summary = battle.run(120.0).summary();
    assert_eq!(battle.progress().turrets[1].placement.facing, 77.0);
    assert!(
        battle.check_orders(&written).unwrap_err().to_string().contains("there is no turret 1")
    );

    let saved = Plan::new(0, battle.world.resource::<History>().log.clone());
    let mut replay = Battle::following(level(YARD), &saved);
    assert_eq!(replay.run(120.0).summary(), summary);
    assert_eq!(replay.check_orders(&saved), Ok(()));
}

#[test]
fn the_checksum_covers_gait_state() {
    let mut battle = Battle::new(level(YARD));
    let before = battle.run(0.5).summary().checksum;
    let mut runners = battle.world.query::<&mut crate::sim::troop::Steering>();
    runners.iter_mut(&mut battle.world).next().unwrap().throttle /= 2.0;
    assert_ne!(battle.summary().checksum, before);
}
