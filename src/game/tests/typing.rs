//! Text fields, in frames so slow that several keys and clicks fall within one.

use bevy::input::ButtonState::{Pressed, Released};

use super::*;

const YARD: &str =
    r#"(name: "Yard", size: (900, 600), lives: 9, credits: 1100, par: 50, waves: [])"#;

/// Opens a level in the workshop, on the Level page.
fn level_page() -> (Home, Game) {
    let home = Home::new();
    home.write("assets/levels/yard.ron", YARD);
    let mut game = home.edit("yard");
    game.press("Level");
    (home, game)
}

#[test]
fn a_key_that_follows_a_confirm_or_a_cancel_at_once_lands_in_the_right_place() {
    for frames_between in 0..3 {
        for ending in ["Enter", "Escape", "Tab"] {
            let (_home, mut game) = level_page();
            let (_, name) = game.text_field("Name");
            // The caret is left beyond the end of the text that comes back.
            game.click_pixel(name)
                .type_text("ééééééééé")
                .send_keys(ending)
                .run_frames(frames_between);
            game.send_move(name).send_button(Pressed).send_button(Released);
            game.send_keys("ü ß Enter").run_frames(6);
            assert_eq!(game.level().name(), "üß", "{ending} and {frames_between} frames");
        }
    }
}

#[test]
fn a_name_that_is_refused_stays_in_its_field_and_can_be_typed_on() {
    let (_home, mut game) = level_page();
    game.keys("Ctrl+n").send_keys("c l a s s i c Enter é").run_frames(4);
    assert!(game.shows("There is already a level named classic"));
    assert_eq!(game.keys("Enter").run_frames(2).level().name(), "classicé");
}

#[test]
fn a_value_that_changes_while_focused_is_shown_and_typed_over() {
    let (home, mut game) = level_page();
    let (_, name) = game.text_field("Name");
    game.click_pixel(name).keys("Right");
    home.write("assets/levels/yard.ron", YARD.replace("Yard", "aaaé"));
    game.run_until("the reload", |game| game.level().name() == "aaaé");
    assert_eq!(game.send_keys("x Enter").run_frames(3).level().name(), "x");
}

#[test]
fn keys_and_clicks_within_one_frame_reach_the_fields_in_the_order_that_they_came() {
    let (_home, mut game) = level_page();
    let (_, credits) = game.text_field("Credits");
    game.type_in("Lives", "1").send_move(credits).run_frames(1);
    game.send_keys("2").send_button(Pressed).send_button(Released).send_keys("8 0 0 Tab 7 Enter");
    let level = game.run_frames(6).level();
    assert_eq!((level.lives, level.credits, level.par), (Some(12), 800, Some(7)));
}

#[test]
fn rename_and_save_as_open_with_the_levels_name() {
    let (_home, mut game) = level_page();
    game.press("Map");
    for choice in ["Save as", "Rename, or move to a pack"] {
        assert_eq!(game.press("File").press(choice).text_field("Name").0, "Yard");
        game.keys("Escape Escape");
    }
}
