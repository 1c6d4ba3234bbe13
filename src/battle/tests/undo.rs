//! Tests that an order between waves changes only what it should, and that undo restores exactly
//! that.

use strum::VariantArray;

use super::*;
use crate::{
    geometry::test_rng::TestRng,
    level::Priority,
    sim::{
        core::{BarricadeId, TurretId},
        flow::{give_order, rewind},
        orders::{BattleProgress, Order},
    },
};

/// Returns a random order that could be given between waves.
fn random_order(rng: &mut TestRng, progress: &BattleProgress) -> Order {
    // Some orders name a turret or barricade that does not exist.
    let turret = progress.turrets.get(rng.below(8)).map_or(TurretId(999), |turret| turret.id);
    let barricade =
        progress.barricades.get(rng.below(3)).map_or(BarricadeId(999), |barricade| barricade.id);
    let (at, facing, choice) = (rng.point(420.0), rng.between(0.0, 360.0), rng.below(2));
    match rng.below(11) {
        0 | 1 => Order::Build { kind: ["sentry", "hive"][choice].into(), at, facing, sweep: 40.0 },
        2 => Order::Aim { turret, facing, sweep: rng.between(0.0, 400.0) },
        3 => Order::Priority { turret, priority: Priority::VARIANTS[rng.below(5)] },
        4 => Order::Upgrade { turret, upgrade: ["Hot beam", "Five drones"][choice].into() },
        5 => Order::Sell { turret },
        6 => Order::Barricade { at, angle: facing },
        7 => Order::Dismantle { barricade },
        8 => Order::AddDrone { turret },
        _ => Order::Undo,
    }
}

#[test]
fn after_any_orders_and_undos_the_field_matches_a_newly_built_one() {
    let level = level(
        r#"(size: (400, 400), credits: 900, shop: ["sentry", "hive"], barricades: 2, sandbox: true,
            turrets: [(kind: "sentry", at: (200, 20))], waves: [(groups: [(troop: "marcher")])])"#,
    );
    let mut battle = Battle::before_wave(scenario(&level), 0, BattleProgress::new(&level, 0));
    let (mut rng, mut earlier, mut counts) = (TestRng::new(16), Vec::new(), [0; 3]);
    for round in 0..400 {
        let before = battle.progress().clone();
        let order = random_order(&mut rng, &before);
        if round % 50 == 0 {
            give_order(&mut battle.world, &Order::Start).unwrap();
            rewind(&mut battle.run(0.1).world, 0).unwrap();
        }
        match give_order(&mut battle.world, &order) {
            Err(_) => {
                assert_eq!(*battle.progress(), before, "{order:?}");
                counts[0] += 1;
            }
            Ok(()) if order == Order::Undo => {
                assert_eq!(Some(battle.progress()), earlier.pop().as_ref());
                counts[1] += 1;
            }
            Ok(()) => {
                earlier.push(before);
                counts[2] += 1;
            }
        }
        let mut fresh = Battle::before_wave(scenario(&level), 0, battle.progress().clone());
        assert_eq!(battle.summary(), fresh.summary(), "{order:?}");
    }
    assert!(counts.iter().all(|&count| count > 40), "{counts:?}");
}
