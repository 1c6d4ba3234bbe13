//! A night plays the same again.

use super::*;
use crate::{battle::solve::night::NightSearch, sim::core::TurretId};

const DEFENCE: &str = r#"credits: 300, turrets: [(kind: "sentry", at: (300, 60), sweep: 120)],"#;
const SHORT: &str = "waves: [(budget: 60, pay: 50), (budget: 90, pay: 50, parts: 2), (budget: 120, opens: true), (budget: 150, parts: 2)],";

/// With a pick, and an order in the middle of a wave.
fn played(level: &Arc<Level>) -> Battle {
    let mut player = Player::new(level, 7, 4);
    player.play_waves(2).order(Order::Pick { offer: 2 }).order(Order::Start).0.run(2.0);
    player.order(Order::Aim { turret: TurretId(0), facing: 120.0, sweep: 60.0 }).0.run(600.0);
    player.play_waves(1);
    player.0
}

#[test]
fn its_orders_alone_bring_the_same_night_and_its_plan_survives_new_tables() {
    let level = level(&field(DEFENCE, SHORT));
    let mut battle = played(&level);
    let (end, text) = (battle.summary(), battle.plan().to_string());
    assert_eq!(end.cleared, Some(4));
    let replay = |level: &Arc<Level>, text: &str| {
        let plan = Plan::parse(text).unwrap();
        let mut battle = Battle::following(level.clone(), &plan);
        battle.run(3600.0).check_orders(&plan).unwrap();
        (battle.summary(), battle.plan().to_string())
    };
    let bare = format!("{}))", text.split("waves: [").next().unwrap());
    assert_eq!(replay(&level, &bare), (end.clone(), text.clone()));

    let retuned = super::level(&field(
        DEFENCE,
        r#"budget: 3, bargains: [], groups: {"runner": (weight: 0)}"#,
    ));
    assert_eq!(replay(&retuned, &text), (end.clone(), text.clone()));
    assert_ne!(replay(&retuned, &bare).0.checksum, end.checksum);
}

#[test]
fn another_seed_or_rank_draws_other_waves() {
    let level = level(&field(DEFENCE, SHORT));
    let plan = played(&level).plan();
    let spawned =
        |plan: Plan| Battle::following(level.clone(), &plan).run(3600.0).summary().spawned;
    let at = |rank| plan.clone().varied(Some(7), &Terms { rank: Some(rank), kind: None });
    let own = spawned(plan.clone());
    assert!(
        spawned(at(4)) == own && spawned(at(0)) < own && spawned(plan.clone().with_seed(8)) != own
    );
}

#[test]
fn a_wave_that_no_longer_fits_is_reported_by_its_line_and_drawn_again() {
    let text = played(&level(&field(DEFENCE, SHORT))).plan().to_string();
    let renamed = level(&field(DEFENCE, SHORT).replace("home", "hall"));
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
    let level = level(&field(DEFENCE, SHORT).replace("lives: 1000", "lives: 3"));
    assert_eq!(Battle::new(level.clone()).run(3600.0).summary().outcome, Outcome::Lost);
    let search = NightSearch { effort: 0.2, may_buy: &|_| true };
    let mut solved = search.play(level.clone(), &Plan::default(), |_| ());
    assert_eq!(solved.summary().outcome, Outcome::Won);
    assert_eq!(Battle::following(level, &solved.plan()).run(3600.0).summary(), solved.summary());
}
