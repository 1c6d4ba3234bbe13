//! Tests the search on small levels, and compares the sketch with the real rules.

use std::{ops::ControlFlow, path::Path, sync::Arc};

use super::{Search, advice::*, candidate::Defence, sketch::Sketcher, trial};
use crate::{
    battle::{Battle, Plan},
    level::{
        Level,
        files::{CAMPAIGN_FOLDER, Library},
    },
    sim::{
        core::{Phase, Scenario, TurretId},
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
fn after_order(scenario: &Scenario, progress: &BattleProgress, order: &str) -> BattleProgress {
    let progress =
        progress.with_order(&ron::from_str(order).unwrap(), scenario, Phase::Waiting).unwrap();
    progress.with_order(&Order::Start, scenario, Phase::Waiting).unwrap()
}

/// Plays the advice by the real rules, and returns the lives lost.
fn lives_lost(scenario: &Arc<Scenario>, advice: &AdvicePlan) -> u64 {
    let mut battle =
        Battle::before_wave(scenario.clone(), scenario.level.seed, advice.start.clone());
    for orders in &advice.orders {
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
        ..after_order(&scenario, &BattleProgress::new(&scenario.level, 0), BUILD_WEST)
    };
    let advice = find_advice(&scenario, scenario.level.seed, &start, 1, &|| false).unwrap();
    let sales = advice.orders[0].iter().filter(|order| matches!(order, Order::Sell { .. }));
    assert_eq!(Vec::from_iter(sales), [&Order::Sell { turret: TurretId(1) }]);
    assert_eq!(lives_lost(&scenario, &advice), 0);
}

#[test]
fn advice_asks_for_nothing_if_the_defence_already_holds() {
    let scenario = two_roads(500, 0);
    let start = after_order(
        &scenario,
        &BattleProgress::new(&scenario.level, 0),
        "Aim(turret: 0, facing: 150, sweep: 60)",
    );
    assert_eq!(
        find_advice(&scenario, scenario.level.seed, &start, 0, &|| false).unwrap().orders,
        [[]]
    );
}

#[test]
fn advice_for_an_unwinnable_position_goes_back_to_before_the_credits_were_wasted() {
    let scenario = two_roads(100, 0);
    let first = BattleProgress::new(&scenario.level, 0);
    let [second, third] =
        [1, 2].map(|wave| BattleProgress { wave, ..after_order(&scenario, &first, BUILD_WEST) });
    assert_eq!(find_advice(&scenario, scenario.level.seed, &third, 2, &|| false), None);
    let earlier = [first, second];
    let advice =
        find_earlier_advice(&scenario, scenario.level.seed, &earlier, 2, &|| false).unwrap();
    assert_eq!((advice.start.wave, advice.orders.len(), lives_lost(&scenario, &advice)), (0, 3, 0));
    assert_eq!(find_earlier_advice(&scenario, scenario.level.seed, &earlier, 2, &|| true), None);
}

/// Returns the orders, as RON, of the advice for all the waves of the level in `text`. Checks that
/// they lose no life by the real rules.
fn advice_for(text: &str) -> String {
    let scenario = Arc::new(Scenario::new(Level::parse(text).unwrap().into()));
    let (start, last_wave) = (BattleProgress::new(&scenario.level, 0), scenario.waves.len() - 1);
    let advice = find_advice(&scenario, scenario.level.seed, &start, last_wave, &|| false).unwrap();
    assert_eq!(lives_lost(&scenario, &advice), 0);
    ron::to_string(&advice.orders).unwrap()
}

#[test]
fn the_solver_buys_the_lens_whose_effect_answers_the_wave() {
    let orders = advice_for(
        r#"(size: (400, 400), lives: 9, credits: 50, lenses: ["hot", "venom"],
            gates: {"in": [(200, 400)]}, turrets: [(kind: "sentry", at: (300, 100), facing: 135)],
            lens_kinds: {"hot": (effects: [(change: Damage, times: 2)]),
                "venom": (effects: [(on: Hit, do: [Burn(damage: 10, lasts: 5, stacks: 8)])])},
            troop_kinds: {"tank": (health: 300, speed: 30, armour: 99)},
            waves: [(groups: [(troop: "tank", from: "in")])])"#,
    );
    assert!(orders.contains("venom"), "{orders}");
}

#[test]
fn the_solver_builds_a_farm_to_pay_for_a_later_turret() {
    let orders = advice_for(
        r#"(size: (400, 400), lives: 9, credits: 20, shop: ["sentry", "mill"], gates: {"in": [(200, 400)]},
            turret_kinds: {"mill": (cost: 20, effects: [(on: WaveEnd, do: [Pay(credits: 100)])])},
            waves: [(groups: [(troop: "lure", from: "in")]), (groups: [(troop: "marcher", from: "in")])])"#,
    );
    assert!(orders.contains("mill") && orders.contains("sentry"), "{orders}");
}

#[test]
fn the_solver_builds_a_relay_and_feeds_it_when_only_a_heavy_beam_will_do() {
    let orders = advice_for(
        r#"(size: (600, 400), lives: 9, credits: 80, shop: ["relay"], gates: {"in": [(100, 400)], "out": [(100, 0)]},
            terraces: [(area: [(300, 150), (380, 250)])],
            turrets: [(kind: "beacon", at: (160, 30), facing: 110), (kind: "sentry", at: (500, 120), facing: 0),
                (kind: "sentry", at: (500, 280), facing: 0)],
            troop_kinds: {"tank": (health: 150, speed: 25, armour: 3)},
            waves: [(groups: [(troop: "tank", from: "in", to: "out")])])"#,
    );
    assert!(orders.contains("relay") && orders.contains("Aim"), "{orders}");
}

#[test]
fn twice_the_effort_searches_twice_as_long_after_the_last_improvement() {
    let rounds_after_last_improvement = |effort| {
        let mut rounds = 0;
        let best =
            Search { effort, ..Search::new(two_roads(900, 0).level.clone()) }.run(|progress| {
                rounds = if progress.has_improved { 0 } else { rounds + 1 };
                ControlFlow::Continue(())
            });
        assert_eq!(best.map(|best| (best.lives_lost, best.spent())), Some((0, 100)));
        rounds
    };
    let [single, double] = [0.05, 0.1].map(rounds_after_last_improvement);
    // The search runs whole rounds, so twice the effort may give one round fewer than twice as
    // many.
    assert!(
        single >= 3 && (2 * single - 1..=2 * single).contains(&double),
        "{single} and {double}"
    );
}

#[test]
fn a_level_with_no_waves_has_an_empty_plan() {
    let level = Level::parse("(size: (99, 99), waves: [])").unwrap();
    let best = Search::new(level.into()).run(|_| ControlFlow::Continue(())).unwrap();
    assert_eq!((best.is_flawless(), best.orders().count()), (true, 0));
}

/// The stored plans only just hold, so each is tried with half of its turrets, and with every
/// turret doubled.
#[test]
fn the_sketch_mostly_agrees_with_the_rules_on_whether_a_campaign_wave_leaks() {
    let library = Library { assets: "none".into(), data: "none".into() };
    let mut counts = [[0; 2]; 2];
    for file in library.levels_in(CAMPAIGN_FOLDER) {
        let level = Arc::new(library.open(&file).unwrap());
        let plan = library.file(Path::new("solutions").join(file.path.file_name().unwrap()));
        let mut battle =
            Battle::following(level.clone(), &Plan::from_source(plan.read().unwrap()).unwrap());
        while battle.progress().wave < level.waves.len() / 2 {
            assert!(battle.step());
        }
        give_due_orders(&mut battle.world);
        let (search, stored) = (Search::new(level), battle.progress());
        let duplicates = stored.turrets.iter().cloned().map(|mut duplicate| {
            duplicate.id.0 += 1000;
            duplicate
        });
        let half = stored.turrets[..stored.turrets.len() / 2].to_vec();
        for turrets in [half, stored.turrets.iter().cloned().chain(duplicates).collect()] {
            let progress = BattleProgress { turrets: turrets.clone(), ..stored.clone() };
            let defence =
                Defence { turrets, obstacles: stored.barricade_lines(), mirrors: Vec::new() };
            let mut sketcher = Sketcher::new(&search, stored.wave);
            sketcher.learn_sneak_routes(&defence, &mut 0);
            let (real, sketched) =
                (trial::play_wave(&search, &progress, &mut 0), sketcher.sketch(&defence, &mut 0));
            counts[usize::from(real.is_harmless())][usize::from(sketched.damage.is_harmless())] +=
                1;
        }
    }
    let [[both_leak, too_optimistic], [too_pessimistic, both_hold]] = counts;
    assert!(
        both_leak >= 15 && both_hold >= 15 && too_optimistic + too_pessimistic <= 3,
        "{counts:?}"
    );
}
