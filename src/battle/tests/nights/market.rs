//! Prices, rerolls, holding an offer, interest, charm slots and loose lenses.

use super::*;

/// Returns a player with 2,000 credits at the first market of a night. `tables` are added to the
/// night.
fn shopper(seed: u64, tables: &str) -> Player {
    let level =
        level(&night_level(&format!("{TOWER} credits: 2000,"), &format!("{TINY_WAVES} {tables}")));
    let mut player = Player::new(&level, seed, 1);
    player.play_waves(1);
    player
}

/// Night tables in which only charms are offered.
const ONLY_CHARMS: &str =
    "turrets: [], lenses: [], bargains: [], spare_mirrors: 0, barricades: 0, flares: 0, lives: 0,";

#[test]
fn an_offer_costs_its_price_can_be_bought_once_and_can_be_undone() {
    let mut player = shopper(1, &format!(r#"{ONLY_CHARMS} charms: ["vow", "dread"]"#));
    let (before, vow) = (
        player.0.progress().clone(),
        player.offers().iter().position(|offer| *offer == Offer::Charm("vow".into())).unwrap(),
    );
    let credits = player.credits();
    assert_eq!(credits - player.order(Order::Pick { offer: vow }).credits(), 240);
    assert_eq!(player.0.progress().reaims_left(player.0.scenario()), Some(0));
    assert_eq!(player.attempt(Order::Pick { offer: vow }), Err(Refusal::NoSuchOffer(vow)));
    assert_eq!(credits - player.order(Order::Pick { offer: 1 - vow }).credits(), 370);
    assert_eq!(*player.order(Order::Undo).order(Order::Undo).0.progress(), before);
    assert!(player.0.scenario().givers.is_empty());
}

#[test]
fn a_reroll_costs_more_each_time_shows_new_offers_and_cannot_be_undone() {
    let mut player = shopper(2, "");
    let (credits, mut seen) = (player.credits(), player.offers());
    for spent in [15, 40, 75] {
        assert_eq!(credits - player.order(Order::Reroll).credits(), spent);
        assert!(
            player.offers().len() == 4 && player.offers().iter().all(|offer| !seen.contains(offer))
        );
        seen.extend(player.offers());
        assert_eq!(player.attempt(Order::Undo), Err(Refusal::NothingToUndo));
    }
    player.order(Order::Pick { offer: 0 }).play_waves(1);
    assert_eq!(player.0.progress().reroll_price(player.0.scenario()), Some(15));
    player.assert_replays();
}

#[test]
fn a_rewind_does_not_refund_the_rerolls_that_it_takes_back() {
    let [mut rewinder, mut other] = [(); 2].map(|()| shopper(3, "market: (interest: 0)"));
    let aim = Order::Aim { turret: TurretId(0), facing: 10.0, sweep: 0.0 };
    let seen = rewinder.order(aim).play_waves(1).order(Order::Reroll).order(Order::Reroll).offers();
    rewind(&mut rewinder.0.world, 1).unwrap();
    assert_eq!(rewinder.order(Order::Undo).attempt(Order::Undo), Err(Refusal::NothingToUndo));
    assert_eq!(other.play_waves(1).credits() - rewinder.play_waves(1).credits(), 40);
    rewinder.assert_replays();
    assert_eq!(rewinder.order(Order::Reroll).order(Order::Reroll).offers(), seen);
}

#[test]
fn one_offer_can_be_held_through_rerolls_and_into_the_next_market() {
    let mut player = shopper(4, "");
    let [first, second] = [0, 1].map(|index| player.offers()[index].clone());
    player.order(Order::Hold { offer: 0 }).order(Order::Hold { offer: 1 }).order(Order::Reroll);
    assert!(player.offers().contains(&second) && !player.offers().contains(&first));
    let offer = player.play_waves(1).offers().iter().position(|offer| *offer == second).unwrap();
    assert!(!player.order(Order::Hold { offer }).play_waves(1).offers().contains(&second));
    player.assert_replays();
}

#[test]
fn unspent_credits_earn_interest_up_to_a_cap_and_unused_reaims_pay() {
    for (credits, earned) in [(0, 12), (100, 20), (2000, 32)] {
        let level = level(&night_level(&format!("{TOWER} credits: {credits},"), TINY_WAVES));
        assert_eq!(Player::new(&level, 0, 1).play_waves(1).0.progress().earned, earned);
    }
}

#[test]
fn five_charms_fill_the_slots_and_one_sells_for_half_and_loses_its_growth() {
    let mut player = shopper(5, ONLY_CHARMS);
    (0..4).for_each(|offer| assert_eq!(player.attempt(Order::Pick { offer }), Ok(())));
    player.order(Order::Reroll).order(Order::Pick { offer: 0 }).play_waves(1);
    assert_eq!(player.attempt(Order::Pick { offer: 0 }), Err(Refusal::CharmSlotsFull));
    let (charm, credits) =
        (player.0.scenario().charms(&player.0.progress().picks).remove(0), player.credits());
    let (sell, record_count) =
        (Order::SellCharm { charm: charm.name.clone() }, player.0.progress().giver_records.len());
    assert_eq!(player.order(sell.clone()).credits() - credits, u64::from(charm.cost) / 2);
    assert_eq!(player.0.progress().giver_records.len(), record_count - 1);
    assert_eq!(player.attempt(sell), Err(Refusal::NoSuchCharm(charm.name.clone())));
    player.order(Order::Pick { offer: 0 }).play_waves(1).assert_replays();
}

#[test]
fn two_more_slots_can_be_bought_and_the_second_costs_twice_the_first() {
    let mut player = shopper(5, &format!("{ONLY_CHARMS} market: (charm_slots: 1)"));
    let (before, credits) = (player.0.progress().clone(), player.credits());
    assert_eq!(credits - player.order(Order::BuySlot).credits(), 350);
    assert_eq!(*player.order(Order::Undo).0.progress(), before);
    assert_eq!(credits - player.order(Order::BuySlot).order(Order::BuySlot).credits(), 1050);
    assert_eq!(player.attempt(Order::BuySlot), Err(Refusal::NoSlotsForSale));
    (0..3).for_each(|offer| assert_eq!(player.attempt(Order::Pick { offer }), Ok(())));
    assert_eq!(player.attempt(Order::Pick { offer: 3 }), Err(Refusal::CharmSlotsFull));
    player.play_waves(1).assert_replays();
}

#[test]
fn a_charm_takes_two_upgrades_and_each_adds_half_of_its_bonus() {
    let mut player = shopper(1, &format!(r#"{ONLY_CHARMS} charms: ["vow"]"#));
    let (upgrade, credits) = (Order::UpgradeCharm { charm: "vow".into() }, player.credits());
    let state = |player: &mut Player| {
        let turrets = crate::sim::turret::Turret::all(player.0.scenario(), player.0.progress());
        (credits - player.credits(), turrets[0].loadout.drones.unwrap().damage)
    };
    assert_eq!(player.attempt(upgrade.clone()), Err(Refusal::NoSuchCharm("vow".into())));
    assert_eq!(state(player.order(Order::Pick { offer: 0 })), (240, 10_000));
    assert_eq!(state(player.order(upgrade.clone())), (720, 12_500));
    assert_eq!(state(player.order(upgrade.clone())), (1440, 15_000));
    assert_eq!(player.attempt(upgrade), Err(Refusal::CharmCannotBeUpgraded));
    assert_eq!(player.attempt(Order::Pick { offer: 0 }), Err(Refusal::NoSuchOffer(0)));
    assert_eq!(state(player.order(Order::SellCharm { charm: "vow".into() })), (720, 5_000));
    assert_eq!(state(player.order(Order::Undo).order(Order::Undo)), (720, 12_500));
    player.play_waves(1).assert_replays();
}

#[test]
fn no_trade_can_take_away_a_reaim_that_has_been_used() {
    let tables = format!(
        r#"{ONLY_CHARMS} charms: ["vow", "feint"], ranks: [(budget: 1, cunning: 0, reaims: 0), (budget: 1, cunning: 0, reaims: 0)]"#
    );
    let mut player = shopper(1, &tables);
    let [vow, feint] = ["vow", "feint"].map(|name| Order::Pick {
        offer: player
            .offers()
            .iter()
            .position(|offer| *offer == Offer::Charm(name.into()))
            .unwrap(),
    });
    player.order(feint).order(Order::Aim { turret: TurretId(0), facing: 10.0, sweep: 0.0 });
    let before = player.0.progress().clone();
    for trade in [vow.clone(), Order::SellCharm { charm: "feint".into() }] {
        assert_eq!(player.attempt(trade), Err(Refusal::ReaimsAlreadyUsed));
    }
    assert_eq!(*player.0.progress(), before);
    assert_eq!(player.order(Order::Undo).attempt(vow), Ok(()));
}

#[test]
fn a_lens_comes_with_one_to_fit_and_can_be_moved_for_nothing() {
    let mut player = shopper(
        6,
        &format!(r#"{} charms: []"#, ONLY_CHARMS.replace("lenses: []", r#"lenses: ["patience"]"#)),
    );
    let fit = |id| Order::Fit { turret: TurretId(id), lens: "patience".into() };
    let build =
        Order::Build { kind: "sentry".into(), at: vec2(100.0, 40.0), facing: 0.0, sweep: 0.0 };
    let credits = player.order(build).credits();
    assert_eq!(credits - player.order(Order::Pick { offer: 0 }).order(fit(0)).credits(), 45);
    assert_eq!(
        credits
            - player
                .order(Order::Unfit { turret: TurretId(0), lens: "patience".into() })
                .order(fit(1))
                .credits(),
        45
    );
    // Selling the turret refunds the turret alone, and leaves its lens.
    assert_eq!(
        player.order(Order::Sell { turret: TurretId(1) }).order(fit(0)).credits(),
        credits + 100 - 45
    );
    player.play_waves(1).assert_replays();
}

#[test]
fn a_night_from_format_2_keeps_its_draft_and_has_no_limit_on_reaims() {
    let level = level(&night_level(TOWER, TINY_WAVES));
    let mut player =
        Player::from_plan(&level, &Plan::parse("(format: 2, night: (rank: 5))").unwrap());
    assert!(player.play_waves(1).offers().is_empty());
    let credits = player.play_waves(1).credits();
    assert_eq!((player.offers().len(), credits, player.0.scenario().base_reaims), (3, 270, None));
    assert_eq!(
        [Order::Reroll, Order::Hold { offer: 0 }].map(|order| player.attempt(order)),
        [Err(Refusal::NoRerolls), Err(Refusal::CannotHold)]
    );
    assert_eq!(player.order(Order::Pick { offer: 0 }).credits(), credits);
    assert_eq!(player.attempt(Order::Pick { offer: 1 }), Err(Refusal::NoSuchOffer(1)));
    player.play_waves(1).assert_replays();
}

#[test]
fn skipping_waves_leaves_the_player_no_poorer_than_playing_them() {
    let level = level(&night_level(&format!("{TOWER} credits: 900,"), TINY_WAVES));
    let played = Player::new(&level, 0, 1).play_waves(3).credits();
    let skipped = Player::from_plan(&level, &Plan::parse("(first_wave: 4)").unwrap()).credits();
    assert_eq!([played, skipped], [900 + 510 + 3 * (20 + 12); 2]);
}

#[test]
fn skipping_the_waves_of_a_plan_pays_what_its_charms_earned_in_them() {
    let farm = r#"charms: ["farm"], charm_kinds: {"farm": (effects: [(on: WaveEnd, do: [Pay(credits: 300)])])},"#;
    let level = level(&night_level(&format!("{TOWER} {farm}"), TINY_WAVES));
    let mut player = Player::new(&level, 0, 1);
    let played = player.play_waves(3).credits();
    let plan = Plan::parse(&player.0.to_plan().to_string()).unwrap().starting_at(3);
    assert!(played > 3 * 300);
    assert_eq!(Player::from_plan(&level, &plan).credits(), played);
}

#[test]
fn with_every_slot_full_the_market_favours_the_families_that_the_player_has() {
    for seed in 0..6 {
        let mut player = shopper(seed, &format!("{ONLY_CHARMS} market: (charm_slots: 1)"));
        let offers = player.order(Order::Pick { offer: 0 }).play_waves(1).offers();
        let scenario = player.0.scenario();
        let families = scenario.charms(&player.0.progress().picks)[0].families.clone();
        let is_related = |offer: &&Offer| matches!(offer, Offer::Charm(name) if scenario.units.charms[name].families.iter().any(|family| families.contains(family)));
        assert!(offers.iter().filter(is_related).count() >= 2, "{families:?}: {offers:?}");
    }
}
