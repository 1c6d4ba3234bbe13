//! Leaving a night and coming back to it, and where its score goes.

use chrono::Days;

use super::{nights::home_with_yard, *};
use crate::{
    game::{
        calendar::{Today, Tonight},
        save::{Leaderboard, SaveStore},
    },
    launch::{Launch, LevelRequest},
    sim::orders::{History, Order},
};

const YARD: &str = "assets/levels/nights/yard.ron";

/// Returns a home whose night has no rewinds and a large budget, so that its troops leak one after
/// another.
fn home_with_lane() -> Home {
    let (home, ranks) = (home_with_yard(), "(budget: 1, cunning: 0, rewinds: 0),".repeat(6));
    let text =
        home.read(YARD).replace("lives: 2", "lives: 3").replace("budget: 0.1", "budget: 150");
    home.write(YARD, text.replace("candidates: 2", &format!("candidates: 1, ranks: [{ranks}]")));
    home
}

#[test]
fn a_wave_resumes_at_the_tick_where_it_was_left_however_it_was_left() {
    let home = home_with_lane();
    let mut game = home.play("yard");
    game.turn_turret_away()
        .keys("Space Up")
        .run_until("a leak", |game| game.progress().lives_lost == 1);
    let left = game.keys("Space").summary();

    assert_eq!(game.keys("e").screen(), Screen::Workshop);
    assert_eq!(game.keys("e").run_frames(5).summary(), left);
    home.write(YARD, home.read(YARD) + "// A comment.");
    assert_eq!(game.wait_for_text("Reloaded").summary(), left);
    assert_eq!(game.keys("Escape").press("Nights").press("Yard").press("Continue").summary(), left);
    drop(game);
    let mut game = home.play("yard");
    assert_eq!(game.summary(), left);
    assert!(game.shows("Paused") && game.shows("Rewind ×0"));

    // Quitting while it runs keeps the very tick too.
    game.keys("Space").app.world_mut().write_message(AppExit::Success);
    let left = game.run_frames(1).summary();
    drop(game);
    assert_eq!(home.play("yard").summary(), left);
}

#[test]
fn a_life_that_was_lost_stays_lost_after_a_kill_or_an_edit_that_would_have_saved_it() {
    let home = home_with_lane();
    let mut game = home.play("yard");
    game.turn_turret_away()
        .keys("Space")
        .run_until("a leak", |game| game.progress().lives_lost == 1);
    game.run_frames(1).kill();
    drop(game);
    let (left, text) = (home.play("yard").summary(), home.read(YARD));
    assert_eq!(left.lives, Some(2));
    home.write(YARD, text.replace("speed: 150", "speed: 1").replace("(health: 4)", "(speed: 1)"));
    let edited = home.play("yard").run_frames(30).summary();
    assert_eq!((edited.lives, edited.leaked), (Some(2), 0));

    // Nothing was played on the edited map, so taking the edit back brings everything back.
    home.write(YARD, text);
    assert_eq!(home.play("yard").summary(), left);
}

#[test]
fn a_finished_night_stays_finished_and_caps_the_lives_lost_shown() {
    let home = home_with_lane();
    home.write(YARD, home.read(YARD).replace("(health: 4", "(lives: 2, health: 4"));
    let mut game = home.play("yard");
    game.turn_turret_away().play_night_wave().wait_for_text("Lives lost: 3 in wave 1.");
    assert_eq!(game.progress().lives_lost, 4);
    assert_eq!(game.keys("Escape e e").phase(), Phase::Lost);
    assert!(game.run_frames(2).resource::<SaveStore>().battles.is_empty());
}

#[test]
fn a_night_that_was_given_up_gets_no_rewinds_back_by_way_of_the_workshop() {
    let mut game = home_with_yard().play("yard");
    game.turn_turret_away()
        .play_night_wave()
        .play_night_wave()
        .press("End it")
        .wait_for_text("The line broke");
    game.keys("Escape e e Backspace");
    assert_eq!((game.phase(), game.menu()), (Phase::Lost, Menu::None));
}

#[test]
fn at_dawn_the_plan_is_saved_at_once_and_the_night_is_kept_until_it_is_declined() {
    let home = home_with_yard();
    home.write(YARD, home.read(YARD).replacen("(budget: 0.1, pay: 50),", "", 3));
    let mut game = home.play("yard");
    game.keys("Space").run_until("dawn", |game| game.phase() == Phase::Won);
    assert!(home.path("data/plans/yard.ron").exists());
    drop(game);

    let mut game = home.start();
    game.press("Continue").wait_for_text("Go on");
    assert_eq!((game.phase(), home.library().saved_plans().len()), (Phase::Won, 1));
    assert!(game.press("New night").resource::<SaveStore>().battles.is_empty());
}

/// Plays the night of the day from `days_ago` days ago, until it is lost.
fn lose_tonight(home: &Home, days_ago: u64) -> Game {
    let Tonight { map, seed, .. } =
        Tonight::for_date(&home.library(), TODAY - Days::new(days_ago)).unwrap();
    let mut game = home.launch(Launch::Play(LevelRequest { seed: Some(seed), ..map.into() }, None));
    game.press("16×");
    while game.phase() != Phase::Lost {
        game.wait_for_text("Start wave").play_wave();
    }
    game
}

#[test]
fn finishing_yesterdays_night_keeps_todays_best() {
    let home = Home::new();
    let best =
        |game: Game| game.resource::<SaveStore>().best_score("watchman", &Leaderboard::Tonight, 1);
    let today = best(lose_tonight(&home, 0));
    assert_eq!(today.map(|best| best.seed), Some(20261230));
    assert_eq!(best(lose_tonight(&home, 1)), today);
}

#[test]
fn a_night_with_changed_units_scores_only_on_the_changed_leaderboard() {
    for (field, is_changed) in [("cost: 1", true), (r##"color: "#FFFFFF""##, false)] {
        let home = Home::new();
        home.write("assets/units.ron", format!(r#"(turret_kinds: {{"sentry": ({field})}})"#));
        let game = lose_tonight(&home, 0);
        let map = "levels/nights/crossroads.ron";
        let boards = [
            Leaderboard::for_map(map, true),
            Leaderboard::for_map(map, false),
            Leaderboard::Tonight,
        ];
        let has_score = boards
            .map(|board| game.resource::<SaveStore>().best_score("watchman", &board, 1).is_some());
        assert_eq!(has_score, [is_changed, !is_changed, !is_changed]);
    }
}

#[test]
fn tonight_changes_at_midnight_while_its_screen_is_open() {
    let mut game = home_with_yard().start();
    game.press("Nights").wait_for_text("30 December");
    game.app.insert_resource(Today(TODAY + Days::new(1)));
    assert!(game.run_frames(2).shows("31 December"));
}

#[test]
fn a_night_that_is_left_while_steering_resumes_at_that_moment_and_lets_go() {
    let home = home_with_yard();
    let mut game = home.play("yard");
    let west = game.pixel_of([10.0, 60.0]);
    game.turn_turret_away().wait_for_text("Start wave").keys("Space").send_move(west).run_frames(1);
    game.send_button(bevy::input::ButtonState::Pressed).run_frames(4);
    game.keys("Escape Escape").press("Nights");
    let left_at = game.resource::<SaveStore>().battle_to_continue().unwrap().night.clone();
    let ticks = left_at.unwrap().interrupted.unwrap().ticks;
    drop(game);

    let mut game = home.play("yard");
    let last_order =
        |game: &Game| game.resource::<History>().log.orders.last().unwrap().order.clone();
    assert!(game.progress().tally.ticks == ticks && last_order(&game).is_steering());
    assert!(matches!(last_order(game.keys("Space")), Order::Release { .. }));
}
