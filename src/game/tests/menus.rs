//! Menus, by keyboard and by pointer.

use super::*;
use crate::game::core::{Graphics, Settings};

#[test]
fn menus_stack_and_pause_the_battle() {
    let mut game = Home::new().play("classic");
    assert_eq!(game.keys("Space Escape").menu(), Menu::Pause);
    let ticks = game.progress().tally.ticks;
    assert_eq!(game.press("Settings").keys("F1").menu(), Menu::Controls);
    assert_eq!(game.keys("Escape").menu(), Menu::Settings);
    assert_eq!(game.keys("F1 F1").menu(), Menu::Settings);
    assert_eq!(game.keys("Escape").menu(), Menu::Pause);
    assert_eq!(game.progress().tally.ticks, ticks);
    // Space presses Resume, and does not go on to pause.
    assert_eq!(game.keys("Space").menu(), Menu::None);
    assert!(game.run_frames(2).progress().tally.ticks > ticks + 3);
}

#[test]
fn the_keyboard_moves_through_a_menu_and_its_settings_are_kept() {
    let home = Home::new();
    home.write("data/save.ron", "(format: 1)");
    let mut game = home.start();
    assert_eq!(game.keys("Down Down Down Tab Enter").menu(), Menu::Settings);
    game.keys("Enter Enter Right Enter Tab Space Escape Shift+Tab")
        .send_keys("Enter")
        .run_frames(1);
    assert_eq!(game.app.should_exit(), Some(AppExit::Success));
    drop(game);
    assert_eq!(
        *home.start().resource::<Settings>(),
        Settings { volume: 80, muted: true, ..default() }
    );
}

#[test]
fn music_effects_and_graphics_are_set_separately_and_saved() {
    let home = Home::new();
    home.write("data/save.ron", "(format: 1)");
    let mut game = home.start();
    let minus = game.press("Settings").find_text("−").x;
    for setting in ["Music", "Music", "Music", "Effects"] {
        let line = game.find_text(setting).y;
        game.click_pixel(vec2(minus, line));
    }
    game.press("Low");
    drop(game);
    assert_eq!(
        *home.start().resource::<Settings>(),
        Settings { music: 50, effects: 90, graphics: Graphics::Low, ..default() }
    );
}

#[test]
fn a_long_list_scrolls_to_the_focus_and_by_the_wheel() {
    let home = Home::new();
    home.write("data/save.ron", "(format: 1)");
    for index in 0..8 {
        home.write(
            &format!("assets/levels/{index}.ron"),
            format!(r#"(name: "Own {index}", size: (99, 99), waves: [])"#),
        );
    }
    let mut game = home.start();
    let hidden = game.press("Levels").find_text("Your levels").y;
    assert!(hidden > 720.0, "{hidden}");
    assert!(game.keys(&["Down"; 9].join(" ")).find_text("Own 7").y < 720.0);
    assert_eq!(game.send_move(vec2(600.0, 400.0)).scroll(40.0).find_text("Your levels").y, hidden);
}

#[test]
fn the_yours_button_scrolls_to_the_players_own_levels() {
    let home = Home::new();
    home.write("data/save.ron", "(format: 1)");
    let mut game = home.start();
    assert!(game.press("Levels").find_text("Your levels").y > 720.0);
    assert!(game.press("Yours").find_text("Your levels").y < 720.0);
}

#[test]
fn every_line_of_the_controls_names_its_keys() {
    let mut game = Home::new().play("classic");
    game.keys("F1");
    for line in [
        "V, B, N or [,]",
        "Z, C",
        "click the home turret, Space",
        "drag a cone or turret, ← →",
        "+ − or Ctrl+wheel, W A S D",
        "M, F11",
    ] {
        assert!(game.shows(line), "{line}");
    }
    assert!(game.keys("Escape e F1").shows("Ctrl+Z, Ctrl+Y"));
}

#[test]
fn the_title_opens_on_a_battle_that_is_under_way() {
    let home = Home::new();
    home.write("data/save.ron", "(format: 1)");
    let game = home.start();
    assert_eq!((game.screen(), game.phase()), (Screen::Title, Phase::Running));
    assert!(game.level().source.path.ends_with("title.ron") && game.progress().tally.killed > 0);
}
