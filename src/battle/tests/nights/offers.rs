//! Offers, and what picking one does.

use std::collections::BTreeSet;

use super::*;
use crate::level::format::Bargain;

/// Night tables in which the only offer is the bargain "Haste", and one offer may be taken for
/// nothing after every second wave.
const HASTE: &str = r#"market: (every: 2, purchases: 1, prices: 0, interest: 0, reaim_pay: 0),
    turrets: [], lenses: [], charms: [], spare_mirrors: 0, barricades: 0, flares: 0, lives: 0,
    bargains: [(name: "Haste", credits: 70, pace: 1.5, joins: (troop: "wasp", count: 4))],"#;

#[test]
fn every_wave_but_the_first_has_four_offers_and_none_is_owned_or_useless() {
    let level = level(&night_level(
        &format!("{TOWER} credits: 9000,"),
        &format!("{TINY_WAVES} market: (charm_slots: 8)"),
    ));
    for seed in 0..6 {
        let (mut player, mut picked) = (Player::new(&level, seed, 1), Vec::new());
        for wave in 1..=15 {
            let offers = player.offers();
            assert_eq!(offers.len(), if wave > 1 { 4 } else { 0 });
            for (index, offer) in offers.iter().enumerate() {
                let has_mirrors =
                    player.0.scenario().supplies(&player.0.progress().picks).mirrors > 0;
                assert!(!picked.contains(offer) && !offers[..index].contains(offer));
                assert!(
                    !matches!(offer, Offer::Turret(name) if name == "sentry" || name == "lance")
                );
                assert!(
                    has_mirrors
                        || ![Offer::Lens("silvered".into()), Offer::Charm("vanity".into())]
                            .contains(offer)
                );
            }
            let index = (seed as usize + wave) % 4;
            if let Some(offer) = offers
                .get(index)
                .filter(|_| player.0.progress().free_charm_slots(player.0.scenario()) > 0)
            {
                player.order(Order::Pick { offer: index });
                picked.push(offer.clone());
            }
            player.play_waves(1);
        }
    }
}

#[test]
fn an_answer_to_each_threat_is_offered_before_it_can_come() {
    let level = level(&night_level("", &format!(r#"{TINY_WAVES} second_kind: "beacon""#)));
    for seed in 0..40 {
        let plan = Plan::parse(&format!("(seed: {seed}, first_wave: 9)")).unwrap();
        let player = Player(Battle::following(level.clone(), &plan));
        let offered = |last_wave: usize, answers: &[&str]| {
            let offers = format!(
                "{:?}",
                Vec::from_iter(
                    (0..last_wave).map(|wave| player.0.scenario().offers_before(wave, 0))
                )
            );
            assert!(
                answers.iter().any(|answer| offers.contains(answer)),
                "{answers:?} in {offers}"
            );
        };
        // The Warden, who may be the first boss, has both armour and a shield.
        let waves = &player.night().rules.waves;
        let boss_wave = 1 + waves.iter().position(|wave| !wave.bosses.is_empty()).unwrap();
        offered(boss_wave, &["lance", "mortar"]);
        offered(boss_wave, &["hive", "mortar", "Mirrors"]);
        offered(1 + waves.iter().position(|wave| wave.is_horde).unwrap(), &["mortar", "prism"]);
    }
}

#[test]
fn a_pick_goes_on_sale_can_be_undone_and_is_forfeited_by_starting() {
    let custom_lens = r#"credits: 500, lens_kinds: {"mine": (cost: 5, range: 2)},"#;
    let level = level(&night_level(
        &format!("{TOWER} {custom_lens}"),
        &format!("{TINY_WAVES} {}", HASTE.replace("lenses: []", r#"lenses: ["mine"]"#)),
    ));
    let mut player = Player::new(&level, 0, 1);
    let fit = Order::Fit { turret: TurretId(0), lens: "mine".into() };
    let mut attempt = |order: &Order| give_order(&mut player.0.world, order);
    assert_eq!(attempt(&Order::Pick { offer: 0 }), Err(Refusal::NoSuchOffer(0)));

    assert_eq!(player.play_waves(2).offers()[0], Offer::Lens("mine".into()));
    let mut attempt = |order: &Order| give_order(&mut player.0.world, order);
    let not_sold = Err(Refusal::NotForSale("mine".into()));
    let [first, second] = [0, 1].map(|offer| Order::Pick { offer });
    assert_eq!([&fit, &first, &fit].map(&mut attempt), [not_sold.clone(), Ok(()), Ok(())]);
    assert_eq!(attempt(&second), Err(Refusal::NoSuchOffer(1)));
    assert_eq!([&Order::Undo, &Order::Undo, &fit].map(&mut attempt), [Ok(()), Ok(()), not_sold]);
    assert_eq!([&Order::Start, &first].map(&mut attempt), [Ok(()), Err(Refusal::OnlyBetweenWaves)]);
    player.0.run(600.0);
    assert_eq!(give_order(&mut player.0.world, &first), Err(Refusal::NoSuchOffer(0)));
}

#[test]
fn lives_are_offered_after_the_first_boss_and_count_from_then_on() {
    let tables = HASTE.split("lives: 0").next().unwrap();
    let mut player = Player::new(
        &level(&night_level(
            TOWER,
            &format!(
                r#"{TINY_WAVES} {tables} bargains: [], waves: [{} (budget: 1, bosses: ["warden"]), {}]"#,
                "(budget: 1),".repeat(4),
                "(budget: 1),".repeat(3)
            ),
        )),
        0,
        1,
    );
    assert!(player.play_waves(4).offers().is_empty());
    assert_eq!(player.play_waves(2).offers(), [Offer::Lives(4)]);
    let before = player.0.summary();
    let picked = player.order(Order::Pick { offer: 0 }).0.summary();
    assert_eq!((picked.lives, picked.score), (before.lives.map(|lives| lives + 4), before.score));
    let after = player.play_waves(1).0.summary();
    assert_eq!(after.score.unwrap() - before.score.unwrap(), 10 * (7 + picked.lives.unwrap()));
}

#[test]
fn modded_kinds_are_offered_without_being_listed_in_the_tables() {
    let level = level(&night_level(
        &format!(
            r#"{TOWER} lens_kinds: {{"mine": (range: 2)}}, charm_kinds: {{"ours": (like: "vow")}},"#
        ),
        TINY_WAVES,
    ));
    let offers = String::from_iter((0..10).map(|seed| {
        let plan = Plan::parse(&format!("(seed: {seed}, first_wave: 15)")).unwrap();
        Battle::following(level.clone(), &plan).to_plan().to_string()
    }));
    assert!(
        offers.contains(r#"Turret("tower")"#)
            && offers.contains(r#"Lens("mine")"#)
            && offers.contains(r#"Charm("ours")"#)
    );
}

#[test]
fn a_bargain_pays_now_and_worsens_this_wave_and_every_later_one() {
    let level = level(&night_level(TOWER, &format!("{TINY_WAVES} {HASTE}")));
    let [mut without_bargain, mut with_bargain] = [(); 2].map(|()| Player::new(&level, 0, 1));
    without_bargain.play_waves(2);
    assert!(matches!(
        with_bargain.play_waves(2).offers()[..],
        [Offer::Bargain(Bargain { credits: 70, .. })]
    ));
    with_bargain.order(Order::Pick { offer: 0 });
    for _ in 0..2 {
        let [before, after] = [&without_bargain, &with_bargain]
            .map(|player| (player.0.progress().credits(player.0.scenario()), player.next_wave()));
        assert_eq!((after.0, after.1.troop_count()), (before.0 + 70, before.1.troop_count() + 4));
        assert_eq!(after.1.groups[0].pace, 1.5 * before.1.groups[0].pace);
        without_bargain.play_waves(1);
        with_bargain.play_waves(1);
    }
    let [without_bargain, with_bargain] =
        [without_bargain, with_bargain].map(|mut player| player.0.summary().score.unwrap());
    assert_eq!(with_bargain - without_bargain, 1003 + 1004);
}

/// Returns the offers of each wave of the night with this `seed`, for a player who buys nothing.
fn offers_by_wave(level: &Arc<Level>, seed: u64) -> Vec<Vec<Offer>> {
    let plan = Plan::parse(&format!("(seed: {seed}, first_wave: 15)")).unwrap();
    Battle::following(level.clone(), &plan)
        .scenario()
        .offers
        .iter()
        .map(|rolls| rolls.concat())
        .collect()
}

#[test]
fn each_night_offers_only_some_of_the_lenses() {
    let tables = r#"charms: [], lenses: ["janus", "patience", "ambush", "shutter", "prism"]"#;
    let level = level(&night_level(TOWER, &format!("{TINY_WAVES} {tables}")));
    let stocks = BTreeSet::from_iter((0..12).map(|seed| {
        let offers = offers_by_wave(&level, seed).concat().into_iter();
        BTreeSet::from_iter(
            offers.filter(|offer| matches!(offer, Offer::Lens(_))).map(|lens| lens.name()),
        )
    }));
    assert!(stocks.len() > 3 && stocks.iter().all(|stock| stock.len() == 3), "{stocks:?}");
    assert_eq!(BTreeSet::from_iter(stocks.iter().flatten()).len(), 5);
}

#[test]
fn a_charm_is_not_offered_too_late_to_grow_or_for_mirrors_that_the_player_cannot_lay() {
    let tables = HASTE
        .replace("every: 2", "every: 1")
        .replace("charms: []", r#"charms: ["witness", "quicksilver"]"#);
    let offered_before = |fields: &str, name: &str| {
        let level =
            level(&night_level(&format!("{TOWER} {fields}"), &format!("{TINY_WAVES} {tables}")));
        offers_by_wave(&level, 0)
            .iter()
            .rposition(|offers| offers.contains(&Offer::Charm(name.into())))
            .map(|index| index + 1)
    };
    assert_eq!(offered_before("", "witness"), Some(12));
    assert_eq!(offered_before("mirrors: [[(100, 50), (140, 50)]],", "quicksilver"), None);
    assert_eq!(offered_before("spare_mirrors: 1,", "quicksilver"), Some(15));
}

#[test]
fn a_rare_charm_is_offered_as_soon_as_the_player_has_three_of_its_family() {
    let first_offers = |charms: &str, seed| {
        offers_by_wave(
            &level(&night_level(&format!("{TOWER} charms: [{charms}],"), TINY_WAVES)),
            seed,
        )
    };
    let rare = Offer::Charm("basilisk".into());
    for seed in 0..4 {
        assert!(!first_offers(r#""grudge", "hermit", "dread""#, seed).concat().contains(&rare));
        assert!(first_offers(r#""grudge", "hermit", "medusa""#, seed)[1].contains(&rare));
    }
}

#[test]
fn a_turret_or_a_bargain_is_offered_twice_at_most_and_no_bargain_near_dawn() {
    let level = level(&night_level(TOWER, &format!("{TINY_WAVES} lenses: []")));
    for seed in 0..6 {
        let waves = offers_by_wave(&level, seed);
        let offers = waves.concat();
        for offer in
            offers.iter().filter(|offer| matches!(offer, Offer::Turret(_) | Offer::Bargain(_)))
        {
            assert!(offers.iter().filter(|&other| other == offer).count() <= 2, "{offer:?}");
        }
        assert!(!waves[9..].concat().iter().any(|offer| matches!(offer, Offer::Bargain(_))));
    }
}
