//! Tests that progress cannot be lost, and that medals cannot be won unfairly.

use std::fs;

use super::*;
use crate::{
    battle::Plan,
    game::save::SaveStore,
    launch::{Launch, LevelRequest},
};

const YARD: &str = "assets/levels/yard.ron";
const ECLIPSE: &str = "assets/levels/campaign/12-eclipse.ron";
const TEXT: &str = r#"(
    size: (300, 120),
    lives: 9,
    credits: 100,
    shop: ["sentry"],
    walls: [[(10, 60), (30, 60)]],
    turrets: [(kind: "sentry", at: (150, 10), sweep: 0)],
    waves: [(groups: [(troop: "mite", formation: Column)]), (groups: [(troop: "mite", formation: Column)]), (groups: [(troop: "mite", formation: Column)])],
)"#;

/// Returns a game that is about to start its third and last wave, with a second turret built.
fn at_wave_three() -> (Home, Game) {
    let home = Home::new();
    home.write(YARD, TEXT);
    let mut game = home.play("yard");
    game.keys("1").click([250.0, 20.0]).play_wave().play_wave();
    assert_is_at_wave_three(&game);
    (home, game)
}

#[track_caller]
fn assert_is_at_wave_three(game: &Game) {
    assert_eq!((game.progress().wave, game.progress().turrets.len()), (2, 2));
}

#[test]
fn a_checkpoint_is_kept_while_the_files_are_broken() {
    let (home, game) = at_wave_three();
    drop(game);
    home.write("assets/units.ron", "(turret_kinds: oops");
    let mut game = home.start();
    assert!(game.press("Continue").keys("Space r r").shows("has a mistake"));
    fs::remove_file(home.path("assets/units.ron")).unwrap();
    assert_is_at_wave_three(game.wait_for_text("Reloaded").keys("Left"));
    drop(game);
    assert_is_at_wave_three(&home.play("yard"));
}

#[test]
fn reverting_a_file_edit_restores_the_battle() {
    let (home, mut game) = at_wave_three();
    home.write(YARD, "(size: (200, 120), waves: [()])");
    game.wait_for_text("1 thing that you built no longer fits, and was refunded");
    assert!(game.progress().turrets.is_empty());
    home.write(YARD, TEXT);
    assert_is_at_wave_three(
        game.run_until("the original level", |game| game.level().waves.len() == 3),
    );
}

#[test]
fn a_win_is_saved_even_if_the_file_has_gone() {
    let (home, mut game) = at_wave_three();
    fs::remove_file(home.path(YARD)).unwrap();
    game.wait_for_text("has a mistake").play_wave().wait_until_saved();
    assert!(home.read("data/save.ron").contains("\"levels/yard.ron\": 3"));
}

#[test]
fn trying_another_wave_keeps_the_saved_battle() {
    let (_home, mut game) = at_wave_three();
    assert_eq!(game.keys("e n e").play_wave().progress().wave, 1);
    assert_is_at_wave_three(game.keys("e n e"));
    assert!(!game.play_wave().shows("not kept") && game.shows("The line held"));
}

#[test]
fn restart_goes_to_the_first_wave_after_a_visit_to_the_workshop_and_a_reload() {
    let (home, mut game) = at_wave_three();
    game.keys("e e");
    home.write(YARD, TEXT.replace("lives: 9", "lives: 8"));
    assert_is_at_wave_three(game.wait_for_text("Reloaded"));
    assert_eq!(game.keys("r r").progress().wave, 0);
}

#[test]
fn unsaved_edits_are_offered_after_a_kill_until_they_are_saved_or_thrown_away() {
    let home = Home::new();
    home.write(YARD, TEXT);
    home.edit("yard").drag([30.0, 60.0], [60.0, 90.0]).wait_until_saved().kill();
    assert_eq!(home.start().press("Decide later").menu(), Menu::None);

    let mut game = home.start();
    assert_eq!(game.press("Open them").level().map.lines(Material::Wall)[0][1], vec2(60.0, 90.0));
    game.keys("Ctrl+s").drag([60.0, 90.0], [90.0, 90.0]);
    drop(game);
    assert_eq!(home.start().press("Throw them away").menu(), Menu::None);
    assert_eq!(home.read(YARD), TEXT.replace("(30, 60)", "(60, 90)"));

    home.edit("yard")
        .drag([60.0, 90.0], [90.0, 90.0])
        .keys("Escape Escape")
        .press("Levels")
        .press("Leave");
    assert_eq!(home.start().menu(), Menu::None);
}

#[test]
fn recovered_edits_do_not_overwrite_a_file_that_has_changed_since() {
    let home = Home::new();
    home.write(YARD, TEXT);
    home.edit("yard").drag([30.0, 60.0], [60.0, 90.0]);
    home.write(YARD, TEXT.replace("lives: 9", "lives: 5"));
    home.edit("yard").press("Merge them").keys("Ctrl+s");
    assert_eq!(
        home.read(YARD),
        TEXT.replace("lives: 9", "lives: 5").replace("(30, 60)", "(60, 90)")
    );
}

#[test]
fn undoing_an_outside_change_says_what_it_undid() {
    let home = Home::new();
    home.write(YARD, TEXT);
    let mut game = home.edit("yard");
    home.write(YARD, TEXT.replace("credits: 100", "credits: 777"));
    game.run_until("the reload", |game| game.level().credits == 777);
    assert!(game.keys("Ctrl+z").shows("line 4, `credits: 777,`"));
    assert_eq!(game.keys("Ctrl+y").level().credits, 777);
}

#[test]
fn a_replay_earns_no_medals_even_by_way_of_the_workshop() {
    let home = Home::new();
    home.write(YARD, TEXT);
    let mut game = home.launch(Launch::Play(
        LevelRequest { plan: Some(Plan::default()), ..home.request("yard") },
        None,
    ));
    game.run_until("the last wave", |game| game.progress().wave == 2).keys("e e").play_wave();
    assert!(game.phase() == Phase::Won && game.shows("These are not kept"));
    assert!(game.resource::<SaveStore>().medals.is_empty());
}

#[test]
fn a_changed_levels_medals_are_recorded_separately() {
    let (home, key) = (Home::new(), "levels/campaign/12-eclipse.ron");
    home.write(ECLIPSE, TEXT);
    let mut game = home.play("12-eclipse");
    assert!(game.play_wave().play_wave().play_wave().shows("kept apart"));
    game.keys("Escape").press("Levels").wait_for_text("Changed");
    // Adding a comment does not count as changing the level.
    home.write(ECLIPSE, format!("// Mine.\n{}", read_repo_file(ECLIPSE)));
    game.run_until("the mark to go", |game| !game.shows("Changed"));
    let store = game.resource::<SaveStore>();
    assert_eq!((store.medals_in(key, false), store.medals_in(key, true)), (0, 3));
    assert!(game.shows("0 of 60 medals"));
}

#[test]
fn restart_asks_before_it_discards_a_lost_battle() {
    let home = Home::new();
    home.write(
        YARD,
        TEXT.replace("lives: 9", "lives: 1")
            .replace("sweep: 0", "facing: 270, sweep: 0")
            .replace("(150, 10)", "(10, 10)"),
    );
    let mut game = home.play("yard");
    assert!(game.play_wave().keys("r").phase() == Phase::Lost && game.shows("Restart the level?"));
    assert_eq!(game.keys("r").phase(), Phase::Waiting);
}

#[test]
fn a_campaign_battle_with_changed_units_counts_as_changed() {
    let (home, key) = (Home::new(), "levels/campaign/01-first-light.ron");
    home.write("assets/units.ron", r#"(turret_kinds: {"sentry": (cone: 360)})"#);
    let mut game = home.play("01-first-light");
    let saved = game.keys("Left").resource::<SaveStore>().battle_in(key);
    assert!(saved.is_some_and(|battle| battle.was_changed));
}
