//! Tests the search on small levels, and compares the sketch with the real rules.

use std::{ops::ControlFlow, path::Path, sync::Arc};

use super::{Search, advice::*, candidate::Defence, sketch::Sketcher, trial};
use crate::sim::core::Scenario;
use crate::{
    battle::{Battle, Plan},
    level::{
        Level,
        files::{CAMPAIGN, Library},
    },
    sim::{
        core::{Phase, TurretId},
        flow::{give_due_orders, give_order},
        orders::{BattleProgress, Order},
    },
};

/// Returns a level with two terraces, a wall between them, and a road beside each. The first wave
/// takes the west road, and the other two take the east.
fn two_roads(credits: u32, pay: u32) -> Arc<Scenario> {
    let wave = |pay, road| {
        format!(r#"(pay: {pay}, groups: [(troop: "marcher", count: 3, every: 4, from: "{road}")])"#)
    };
    let text = format!(
        r#"(size: (800, 400), lives: 9, credits: {credits}, shop: ["sentry"], walls: [[(400, 0), (400, 400)]],
            terraces: [(area: [(200, 100), (320, 140)]), (area: [(480, 100), (600, 140)])],
            gates: {{"west": [(120, 400)], "east": [(680, 400)]}}, turrets: [(kind: "sentry", at: (300, 120))],
            waves: [{}, {}, {}])"#,
        wave(pay, "west"),
        wave(0, "east"),
        wave(0, "east")
    );
    Arc::new(Scenario::new(Level::parse(&text).unwrap().into()))
}

/// Returns `progress` after giving `order`, which is written in RON, and starting the wave.
fn after(scenario: &Scenario, progress: &BattleProgress, order: &str) -> BattleProgress {
    let progress =
        progress.after(&ron::from_str(order).unwrap(), scenario, Phase::Waiting).unwrap();
    progress.after(&Order::Start, scenario, Phase::Waiting).unwrap()
}

/// Plays the advice by the real rules, and returns the lives lost.
fn lives_lost(scenario: &Arc<Scenario>, way: &Way) -> u64 {
    let mut battle = Battle::waiting(scenario.clone(), scenario.level.seed, way.start.clone());
    for orders in &way.orders {
        for order in orders.iter().chain([&Order::Start]) {
            give_order(&mut battle.world, order).unwrap();
        }
        battle.run(600.0);
    }
    battle.progress().lives_lost
}

const BUILD_WEST: &str = r#"Build(kind: "sentry", at: (220, 120))"#;

#[test]
fn advice_sells_a_turret_that_is_in_the_wrong_place_but_never_the_home_one() {
    let scenario = two_roads(100, 30);
    let start = BattleProgress {
        wave: 1,
        ..after(&scenario, &BattleProgress::new(&scenario.level, 0), BUILD_WEST)
    };
    let way = find_way(&scenario, scenario.level.seed, &start, 1, &|| false).unwrap();
    let sales = way.orders[0].iter().filter(|order| matches!(order, Order::Sell { .. }));
    assert_eq!(Vec::from_iter(sales), [&Order::Sell { turret: TurretId(1) }]);
    assert_eq!(lives_lost(&scenario, &way), 0);
}

#[test]
fn advice_asks_for_nothing_if_the_defence_already_holds() {
    let scenario = two_roads(500, 0);
    let start = after(
        &scenario,
        &BattleProgress::new(&scenario.level, 0),
        "Aim(turret: 0, facing: 150, sweep: 60)",
    );
    assert_eq!(
        find_way(&scenario, scenario.level.seed, &start, 0, &|| false).unwrap().orders,
        [[]]
    );
}

#[test]
fn with_no_way_from_here_advice_goes_back_to_before_the_credits_were_wasted() {
    let scenario = two_roads(100, 0);
    let first = BattleProgress::new(&scenario.level, 0);
    let [second, third] =
        [1, 2].map(|wave| BattleProgress { wave, ..after(&scenario, &first, BUILD_WEST) });
    assert_eq!(find_way(&scenario, scenario.level.seed, &third, 2, &|| false), None);
    let earlier = [first, second];
    let way = find_way_back(&scenario, scenario.level.seed, &earlier, 2, &|| false).unwrap();
    assert_eq!((way.start.wave, way.orders.len(), lives_lost(&scenario, &way)), (0, 3, 0));
    assert_eq!(find_way_back(&scenario, scenario.level.seed, &earlier, 2, &|| true), None);
}

#[test]
fn twice_the_effort_searches_twice_as_long_after_the_last_gain() {
    let rounds_after_last_gain = |effort| {
        let mut rounds = 0;
        let best =
            Search { effort, ..Search::new(two_roads(900, 0).level.clone()) }.run(|progress| {
                rounds = if progress.has_gained { 0 } else { rounds + 1 };
                ControlFlow::Continue(())
            });
        assert_eq!(best.map(|best| (best.lives_lost, best.spent())), Some((0, 100)));
        rounds
    };
    let [some, double] = [0.05, 0.1].map(rounds_after_last_gain);
    // The search runs whole rounds, so twice the effort may give one round fewer than twice as
    // many.
    assert!(some >= 3 && (2 * some - 1..=2 * some).contains(&double), "{some} and {double}");
}

#[test]
fn a_level_with_no_waves_has_an_empty_plan() {
    let level = Level::parse("(size: (99, 99), waves: [])").unwrap();
    let best = Search::new(level.into()).run(|_| ControlFlow::Continue(())).unwrap();
    assert_eq!((best.is_clean(), best.orders().count()), (true, 0));
}

/// The stored plans only just hold, so each is tried with half of its turrets, and with every
/// turret doubled.
#[test]
fn the_sketch_mostly_agrees_with_the_rules_on_whether_a_campaign_wave_leaks() {
    let library = Library { assets: "none".into(), data: "none".into() };
    let mut counts = [[0; 2]; 2];
    for file in library.levels_in(CAMPAIGN) {
        let level = Arc::new(library.open(&file).unwrap());
        let plan = library.file(Path::new("solutions").join(file.path.file_name().unwrap()));
        let mut battle =
            Battle::following(level.clone(), &Plan::read(plan.read().unwrap()).unwrap());
        while battle.progress().wave < level.waves.len() / 2 {
            assert!(battle.step());
        }
        give_due_orders(&mut battle.world);
        let (search, stored) = (Search::new(level), battle.progress());
        let twins = stored.turrets.iter().cloned().map(|mut twin| {
            twin.id.0 += 1000;
            twin
        });
        let half = stored.turrets[..stored.turrets.len() / 2].to_vec();
        for turrets in [half, stored.turrets.iter().cloned().chain(twins).collect()] {
            let progress = BattleProgress { turrets: turrets.clone(), ..stored.clone() };
            let defence =
                Defence { turrets, obstacles: stored.barricade_lines(), mirrors: Vec::new() };
            let mut sketcher = Sketcher::new(&search, stored.wave);
            sketcher.learn_way(&defence, &mut 0);
            let (real, sketched) =
                (trial::play(&search, &progress, &mut 0), sketcher.sketch(&defence, &mut 0));
            counts[usize::from(real.is_none())][usize::from(sketched.damage.is_none())] += 1;
        }
    }
    let [[both_leak, too_kind], [too_harsh, both_hold]] = counts;
    assert!(both_leak >= 15 && both_hold >= 15 && too_kind + too_harsh <= 3, "{counts:?}");
}
