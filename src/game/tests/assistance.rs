//! Tests of rewinding, "Show me a way", watching plans, and the ending.

use super::*;
use crate::game::{play::Advice, save::SaveStore};

/// Writes a level with two roads. The home turret defends the west one. The third wave takes the
/// east one, behind a wall, and needs another turret.
fn write_two_roads(home: &Home, name: &str, fields: &str) {
    let wave = |road| format!(r#"(groups: [(troop: "mite", count: 2, pace: 2, from: "{road}")]),"#);
    let text = format!(
        r#"(name: "Two Roads", size: (800, 300), lives: 9, shop: ["sentry"], walls: [[(400, 0), (400, 300)]],
            terraces: [(area: [(200, 100), (320, 140)]), (area: [(480, 100), (600, 140)])],
            gates: {{"west": [(160, 300)], "east": [(680, 300)]}}, {fields}
            turrets: [(kind: "sentry", at: (300, 120), facing: 160, sweep: 60)], waves: [{}])"#,
        ["west", "west", "east", "west"].map(wave).concat()
    );
    home.write(&format!("assets/levels/{name}.ron"), text);
}

/// Leaks in the third wave on two attempts, which makes the game offer help.
fn leak_twice_in_the_third_wave(game: &mut Game) {
    game.play_wave().play_wave().play_wave();
    assert!(game.progress().lives_lost == 2 && !game.shows("Show me a way"));
    assert!(game.keys("h").shows("Help is offered once a wave has cost lives in two attempts"));
    game.keys("Backspace").play_wave();
}

#[test]
fn any_earlier_wave_can_be_rewound_to_even_after_the_game_was_closed() {
    let home = Home::new();
    write_two_roads(&home, "roads", "credits: 200,");
    let mut game = home.play("roads");
    let second = game.play_wave().keys("1").click([220.0, 120.0]).progress().clone();
    game.play_wave().keys("1").click([500.0, 120.0]).play_wave();
    assert_eq!((game.keys("Backspace").progress().wave, game.menu()), (2, Menu::None));
    drop(game);

    let mut game = home.play("roads");
    assert_eq!(game.keys("Backspace").menu(), Menu::Rewind);
    assert!(game.shows("Wave 1") && game.shows("9 lives, 2 turrets"));
    assert!(game.texts().iter().all(|(text, _)| text != "Wave 3"));
    assert_eq!((game.press("Wave 2").progress().clone(), game.menu()), (second, Menu::None));
    game.keys("Escape").press("Rewind to a wave").press("Wave 1");
    assert_eq!((game.progress().wave, game.progress().spent, game.menu()), (0, 0, Menu::None));
}

#[test]
fn a_solution_is_offered_after_two_leaks_and_holds_when_applied() {
    let home = Home::new();
    write_two_roads(&home, "roads", "credits: 100,");
    let mut game = home.play("roads");
    leak_twice_in_the_third_wave(&mut game);
    let before =
        game.press("Show me a way").wait_for_text("A way through wave 3").progress().clone();
    assert_eq!((before.wave, before.lives_lost, before.turrets.len()), (2, 0, 1));
    assert!(game.shows("costs 100 credits"));
    assert!(!game.press("Hide").shows("A way through") && *game.progress() == before);

    // The player's purchase would leave no credits for the solution, so taking the solution undoes
    // it.
    game.keys("h").wait_for_text("Do all").keys("1").click([220.0, 120.0]).keys("y");
    assert!(game.shows("This will hold") && game.progress().turrets[1].placement.at.x > 400.0);
    assert_eq!(game.play_wave().progress().lives_lost, 0);
    assert!(matches!(game.resource(), Advice::None) && !game.shows("Show me a way"));
}

#[test]
fn with_no_solution_from_here_an_earlier_wave_is_suggested_and_solved() {
    let home = Home::new();
    write_two_roads(&home, "roads", "credits: 100,");
    let mut game = home.play("roads");
    leak_twice_in_the_third_wave(game.keys("1").click([220.0, 120.0]));
    game.keys("h").wait_for_text("No way found from here").press("Rewind to wave 1");
    for _ in 0..3 {
        game.wait_for_text("A way through wave 3").keys("y").play_wave();
    }
    assert_eq!((game.progress().wave, game.progress().lives_lost), (3, 0));
}

#[test]
fn a_solution_is_shown_one_order_at_a_time_each_with_its_reason() {
    let home = Home::new();
    write_two_roads(&home, "roads", "credits: 100,");
    let mut game = home.play("roads");
    game.play_wave().play_wave().keys("1").click([220.0, 120.0]).play_wave();
    game.keys("Backspace").play_wave().keys("h").wait_for_text("That frees 100 credits");
    assert!(
        game.shows("Step 1 of") && game.shows("Sell the ringed sentry") && !game.shows("Build a")
    );
    assert_eq!(game.press("Do it").progress().turrets.len(), 1);
    assert!(game.shows("Step 2 of") && !game.shows("Sell the ringed"));
    let mut has_stopped_mites = false;
    while !game.shows("This will hold") {
        has_stopped_mites |= game.shows("That stops Mite ×2 from the east");
        game.keys("j");
    }
    assert!(has_stopped_mites && game.run_frames(2).shows("Costs no lives"));
}

#[test]
fn an_unsolvable_wave_is_reported() {
    let home = Home::new();
    write_two_roads(&home, "roads", "");
    let mut game = home.play("roads");
    leak_twice_in_the_third_wave(&mut game);
    game.keys("h").wait_for_text("could not hold wave 3");
    assert!(game.press("Close").shows("Show me a way"));
}

#[test]
fn no_solution_is_offered_after_a_win_even_if_the_last_wave_leaked() {
    let home = Home::new();
    let level = r#"(size: (300, 99), lives: 9, waves: [(groups: [(troop: "runner")])])"#;
    home.write("assets/levels/yard.ron", level);
    let mut game = home.play("yard");
    game.play_wave().keys("Backspace").play_wave();
    assert!(game.shows("The line held") && !game.shows("Show me a way"));
    assert!(game.keys("h").phase() == Phase::Won && game.shows("already won"));
    assert!(game.keys("Backspace").shows("Show me a way"));
}

#[test]
fn a_saved_plan_is_watched_from_the_menus_and_a_bad_one_says_why_not() {
    let home = Home::new();
    write_two_roads(&home, "roads", "credits: 100,");
    write_two_roads(&home, "roads-2", "");
    home.write("data/plans/roads-broken.ron", "(orders: 4)");
    home.write("data/plans/elsewhere.ron", "()");
    let mut game = home.play("roads");
    let built = game.keys("1").click([500.0, 120.0]).keys("Ctrl+s Ctrl+s").progress().turrets[1]
        .placement
        .clone();

    game.keys("Escape").press("Levels").press("Watch a plan");
    assert!(game.shows("No such level") && game.press("roads-broken").shows("roads-broken.ron:1:"));
    // This plan's name is also the name of another level.
    game.press("roads-2").wait_for_text("watching a plan");
    assert!(game.level().source.path.ends_with("roads.ron"));
    assert_eq!((game.phase(), &game.progress().turrets[1].placement), (Phase::Running, &built));
}

#[test]
fn the_stored_plan_of_a_campaign_level_is_listed_once_it_has_been_won() {
    let home = Home::new();
    home.write(
        "data/save.ron",
        r#"(format: 1, medals: {"levels/campaign/01-first-light.ron": 1})"#,
    );
    let mut game = home.start();
    game.press("Levels").press("Watch a plan");
    assert!(!game.shows("02-wide-or-narrow"));
    assert_eq!(game.press("01-first-light").level().name, "First Light");
    assert_eq!((game.screen(), game.phase()), (Screen::Play, Phase::Running));
}

#[test]
fn the_last_win_shows_the_sunrise_then_the_epilogue_and_campaign_totals() {
    let home = Home::new();
    let key = "levels/campaign/01-first-light.ron";
    let win = "(killed: 1500, lives_lost: 1, spent: 70, ticks: 7200)";
    home.write(
        "data/save.ron",
        format!(r#"(format: 2, medals: {{"{key}": 1}}, wins: {{"{key}": {win}}})"#),
    );
    write_two_roads(&home, "campaign/20-dawn", r#"epilogue: "All is well.","#);
    let mut game = home.play("20-dawn");
    game.play_wave().play_wave().play_wave().play_wave();
    assert!(game.screen() == Screen::Ending && !game.shows("All is well."));
    assert!(!game.wait_for_text("All is well.").shows("Troops stopped"));
    let totals = ["Troops stopped", "Lives lost", "Credits spent", "Medals", "Time under attack"];
    assert_eq!(
        totals.map(|name| game.value_beside(name)),
        ["1,506", "3", "70", "2 of 60", "2 minutes"]
    );
    assert!(game.resource::<SaveStore>().has_won("levels/campaign/20-dawn.ron"));
    assert_eq!(game.keys("Escape").run_frames(9).screen(), Screen::Play);
}
