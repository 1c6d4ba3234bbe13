//! Nights, as a player meets them.

use chrono::NaiveDate;

use super::*;
use crate::{
    battle::{Battle, Outcome, Plan, Summary},
    game::calendar::Tonight,
    night::Night,
};

/// A save in which level 6 is won, which unlocks Nights.
const SAVE_WITH_NIGHTS_UNLOCKED: &str =
    r#"(format: 2, medals: {"levels/campaign/06-enfilade.ron": 1})"#;

/// Returns a home with a night map, "Yard": four waves of one mite each, which the turret stops
/// while it faces north.
pub(super) fn home_with_yard() -> Home {
    let (home, wave) = (Home::new(), "(budget: 0.1, pay: 50),");
    let text = format!(
        r#"(format: 2, name: "Yard", size: (300, 200), lives: 2, gates: {{"arch": [(150, 200)]}},
            turrets: [(kind: "sentry", at: (120, 20), facing: 75, sweep: 0)],
            troop_kinds: {{"marcher": (health: 4, speed: 150), "runner": (health: 4), "mite": (health: 4, speed: 150)}},
            night: (entrances: [(from: "arch", to: "bottom")], waves: [{}], candidates: 2, roster: 1,
                    groups: {{"wasp": (weight: 0), "lurker": (weight: 0), "skulker": (weight: 0), "baited": (weight: 0), "dazzling": (weight: 0)}}))"#,
        wave.repeat(4)
    );
    home.write("assets/levels/nights/yard.ron", text);
    home.write("data/save.ron", SAVE_WITH_NIGHTS_UNLOCKED);
    home
}

impl Game {
    /// Waits until the night's next wave is ready, then plays it to its end.
    pub(super) fn play_night_wave(&mut self) -> &mut Self {
        self.wait_for_text("Start wave").play_wave()
    }

    /// Turns the turret of "Yard" away from the route, so that troops leak.
    pub(super) fn turn_turret_away(&mut self) -> &mut Self {
        self.drag([120.0, 20.0], [10.0, 20.0])
    }

    pub(super) fn summary(&mut self) -> Summary {
        Summary::read_from_world(self.app.world_mut())
    }
}

#[test]
fn nights_open_after_level_six_and_each_dawn_opens_a_rank() {
    let home = home_with_yard();
    home.write("data/save.ron", "(format: 2)");
    assert_eq!(home.start().press("Nights").screen(), Screen::Title);

    home.write("data/save.ron", SAVE_WITH_NIGHTS_UNLOCKED);
    let mut game = home.start();
    game.press("Nights").press("Yard").press("2").press("Mortar").press("Begin");
    let night = game.resource::<Night>();
    assert_eq!(
        (night.rank, &*night.second_kind.name, game.scenario().turrets_for_sale(&[]).len()),
        (1, "mortar", 2)
    );

    game.play_night_wave().play_night_wave().wait_for_text("Start wave");
    assert!(game.shows("Market"));
    game.play_night_wave().play_night_wave().wait_for_text("Damage by turret");
    assert!(game.shows("180 points") && game.shows("Rank 2 is open") && game.shows("Sentry 1"));

    let plan = Plan::parse(&home.read("data/plans/yard.ron")).unwrap();
    let replay =
        Battle::following(home.library().load("yard".as_ref()).unwrap(), &plan).run(99.0).summary();
    assert_eq!((replay.outcome, replay.checksum), (Outcome::Won, game.summary().checksum));
    assert!(game.press("Go on").wait_for_text("Start wave").shows("Wave 5"));
    game.keys("Escape").press("Nights").wait_for_text("180");
    assert_eq!(game.press("2").press("Begin").resource::<Night>().rank, 2);
}

#[test]
fn a_night_has_three_rewinds_and_quitting_does_not_use_one() {
    let home = home_with_yard();
    let mut game = home.play("yard");
    game.turn_turret_away().play_night_wave();
    assert_eq!(game.keys("Backspace").value_beside("Rewinds left tonight"), "3");
    assert!(game.keys("Enter").shows("Rewind ×2") && game.progress().lives_lost == 0);
    assert_eq!(game.play_night_wave().play_night_wave().phase(), Phase::Lost);
    drop(game);

    let mut game = home.play("yard");
    assert!(game.shows("Rewind ×2") && game.phase() == Phase::Lost && game.progress().wave == 1);
    game.keys("Backspace Enter")
        .play_night_wave()
        .keys("Backspace Enter")
        .play_night_wave()
        .wait_for_text("The line broke in wave 2");
    assert_eq!(game.keys("Escape Backspace").phase(), Phase::Lost);
    drop(game);
    assert_eq!(home.play("yard").progress().wave, 0);
}

#[test]
fn a_night_and_a_level_both_continue_and_reloading_tables_keeps_the_wave() {
    let home = home_with_yard();
    home.play("03-blind-spot").keys("Left");
    let mut game = home.play("yard");
    game.play_night_wave().play_night_wave().wait_for_text("Start wave");
    let shown = |game: &Game| {
        let night = game.resource::<Night>();
        let offers = game.scenario().offers_before(2, 0).to_vec();
        (game.scenario().waves[2].clone(), offers, night.scout_report(2).cloned())
    };
    let before = shown(&game);
    home.write("assets/nights.ron", "(budget: 100, lenses: [])");
    assert_eq!(shown(game.wait_for_text("Reloaded")), before);
    drop(game);

    assert_eq!(home.start().press("Continue the level").keys("Left").level().name(), "Blind Spot");
    let mut game = home.start();
    assert_eq!(shown(game.press("Continue the night")), before);
    home.write("assets/nights.ron", r#"(second_kind: "lanse")"#);
    game.wait_for_text("nights.ron:1:15");
}

#[test]
fn a_night_opens_in_the_workshop_and_can_be_tried_from_a_later_wave() {
    let home = home_with_yard();
    let mut game = home.edit("yard");
    assert!(game.keys("n n").shows("Wave 3/4"));
    assert!(game.keys("e").shows("Market") && game.progress().credits(game.scenario()) == 164);
}

#[test]
fn a_turret_that_just_misses_a_small_terrace_is_built_on_it() {
    let mut game = Home::new().edit("crossroads");
    game.keys("e");
    assert_eq!(game.keys("1").click([235.0, 560.0]).progress().turrets.len(), 1);
    let at = game.click([235.0, 535.0]).progress().turrets[1].placement.at;
    assert!(game.level().map.terraces.contains(at) && at.distance(vec2(235.0, 535.0)) < 21.0);
}

#[test]
fn tonight_depends_only_on_the_date_and_cycles_the_built_in_maps() {
    let home = home_with_yard();
    let library = home.library();
    let first = NaiveDate::from_ymd_opt(2026, 12, 28).unwrap();
    let nights = [0, 1, 2, 3, 4, 5]
        .map(|days| Tonight::for_date(&library, first + chrono::Days::new(days)).unwrap());
    let seeds = [20261228, 20261229, 20261230, 20261231, 20270101, 20270102];
    assert_eq!(nights.each_ref().map(|night| night.seed), seeds);
    let maps = nights.map(|night| night.map.stem());
    assert_eq!(maps, ["orangery", "two-valleys", "crossroads", "delta", "old-town", "orangery"]);
}
