//! Tests of editing in the workshop, and of switching between it and play.

use bevy::input::ButtonState;

use super::*;
use crate::game::{input::Action, workshop::Document};

const CLASSIC: &str = "assets/levels/classic.ron";

#[test]
fn a_visit_to_the_workshop_keeps_the_battle() {
    let mut game = Home::new().play("03-blind-spot");
    game.keys("1").click([400.0, 290.0]).press("16×").play_wave();
    let checkpoint = game.progress().clone();
    assert_eq!(game.keys("e").screen(), Screen::Workshop);
    assert!(game.shows("Wave 2/") && game.progress().turrets.len() == 1);
    assert_eq!(game.keys("e").screen(), Screen::Play);
    assert_eq!(*game.progress(), checkpoint);
}

#[test]
fn an_edit_is_tried_before_it_is_saved_and_leaving_asks() {
    let home = Home::new();
    let mut game = home.edit("classic");
    game.drag([280.0, 180.0], [331.0, 99.0]).keys("e");
    assert_eq!(
        (game.screen(), game.level().map.lines(Material::Wall)[0][1]),
        (Screen::Play, vec2(330.0, 100.0))
    );
    assert_eq!(game.keys("Escape").press("Levels").menu(), Menu::Unsaved);
    assert!(game.press("Stay").menu() == Menu::Pause && !home.path(CLASSIC).exists());
    assert_eq!(game.press("Levels").press("Save and leave").screen(), Screen::Levels);
    assert_eq!(home.read(CLASSIC), read_repo_file(CLASSIC).replace("(280, 180)", "(330, 100)"));
    assert!(!game.app.world().contains_resource::<Document>());
}

#[test]
fn a_text_field_takes_the_keys_and_keeps_its_caret_while_the_panels_change() {
    let home = Home::new();
    let mut game = home.edit("classic");
    let (_, field) = game.press("Level").text_field("Name");
    game.click_pixel(field).keys("e x \" m Left Left");
    // The pointer's coordinates appear in the top bar, which changes the panels.
    let pixel = game.pixel_of([245.0, 250.0]);
    game.send_move(pixel).wait_for_text("(245, 250)").send_keys("3 Enter").run_frames(4);
    assert_eq!((game.screen(), game.level().name()), (Screen::Workshop, "ex3\"m"));
    assert!(!game.shows("Sound off") && !game.shows("at its centre"));

    game.click_pixel(field).keys("z Escape");
    assert_eq!((game.text_field("Name").0.as_str(), game.menu()), ("ex3\"m", Menu::None));
    game.click_pixel(field).keys("O k").press("Save");
    assert!(home.read(CLASSIC).contains("name: \"Ok\""), "{}", home.read(CLASSIC));
}

#[test]
fn a_level_with_no_waves_keeps_night_lighting() {
    let mut game = Home::new().edit("sight-lab");
    assert_eq!(game.run_frames(10).resource::<crate::game::paint::Lighting>().dawn, 0.0);
}

#[test]
fn tab_and_clicks_commit_a_field_and_non_numbers_are_refused() {
    let mut game = Home::new().edit("01-first-light");
    game.press("Level").type_in("Lives", "7").keys("Tab 5 5").type_in("Par", "lots").keys("Enter");
    assert_eq!((game.level().lives, game.level().credits), (Some(7), 55));
    assert!(game.shows("not a number") && game.level().par == Some(0));
    assert_eq!(game.type_in("Lives", "").keys("Backspace Enter").level().lives, None);
}

const YARD: &str = r#"(size: (1000, 600), walls: [[(100, 300), (200, 300)], [(300, 300), (400, 300)], [(600, 300), (700, 300)]],
    waves: [(groups: [(troop: "mite"), (troop: "marcher", count: 5, every: 1), (troop: "runner")])])"#;

fn yard() -> (Home, Game) {
    let home = Home::new();
    home.write("assets/levels/yard.ron", YARD);
    let game = home.edit("yard");
    (home, game)
}

/// Returns the y coordinate of each wall's first point.
fn wall_y_positions(game: &Game) -> Vec<f32> {
    game.level().map.lines(Material::Wall).iter().map(|wall| wall[0].y).collect()
}

#[test]
fn box_and_shift_selections_move_together_and_escape_deselects() {
    let (_home, mut game) = yard();
    assert!(game.drag([50.0, 350.0], [450.0, 250.0]).shows("2 things"));
    game.send_key("Shift", ButtonState::Pressed);
    assert!(game.click([650.0, 300.0]).click([150.0, 300.0]).shows("2 things"));
    game.send_key("Shift", ButtonState::Released);
    assert_eq!(wall_y_positions(game.drag([350.0, 300.0], [350.0, 400.0])), [300.0, 400.0, 400.0]);
    assert_eq!(wall_y_positions(game.keys("Ctrl+d Down")), [300.0, 400.0, 400.0, 370.0, 370.0]);
    assert_eq!(wall_y_positions(game.keys("x")), [300.0, 400.0, 400.0]);
    assert!(game.keys("Ctrl+a").shows("3 things") && !game.keys("Escape").shows("3 things"));
    assert_eq!((game.menu(), game.keys("Escape").menu()), (Menu::None, Menu::Pause));
}

#[test]
fn a_wall_that_blocks_three_groups_gives_one_error_and_one_undo_step() {
    let (_home, mut game) = yard();
    game.keys("2").click([0.0, 100.0]).click([500.0, 500.0]).keys("Backspace");
    game.click([500.0, 150.0]).click([1000.0, 100.0]).keys("Enter");
    let lines =
        Vec::from_iter(game.texts().into_iter().filter(|(text, _)| text.contains("no way")));
    assert_eq!(lines.len(), 1);
    assert_eq!(lines[0].0, r#"Wave 1: a mite has no way from "top" to "bottom""#);
    assert!(game.click_pixel(lines[0].1).shows("Group 1"));
    assert!(!game.keys("Ctrl+z").shows("no way") && !game.resource::<Document>().is_unsaved());
}

#[test]
fn a_bar_on_the_timeline_is_dragged_as_one_step_of_undo() {
    let (_home, mut game) = yard();
    let [start, ten] = ["0 s", "10 s"].map(|mark| game.press("Waves").parent_bounds(mark).min.x);
    let bar = vec2(start + 5.0, game.find_text("Marcher ×5").y);
    game.drag_pixels(bar, bar.with_x(ten + 5.0)).run_frames(2);
    assert_eq!(game.level().waves[0].groups[1].delay.seconds(), 10.0);
    assert_eq!(game.text_field("Delay").0, "10");
    assert!(!game.keys("Ctrl+z").resource::<Document>().is_unsaved());
}

#[test]
fn reverting_keeps_the_changed_level_as_a_copy() {
    let home = Home::new();
    let mut game = home.edit("classic");
    assert!(!game.shows("Changed"));
    assert!(game.drag([280.0, 180.0], [331.0, 99.0]).press("Save").shows("Changed"));
    assert!(!game.press("File").press("Revert to the original").shows("Changed"));
    assert_eq!(home.read(CLASSIC), read_repo_file(CLASSIC));
    assert!(home.read("assets/levels/classic-changed.ron").contains("(330, 100)"));
}

#[test]
fn the_sight_lab_shows_one_named_eye_at_a_time() {
    let mut game = Home::new().play("sight-lab");
    assert!(game.shows("Range and cone") && game.shows("Plain eye") && !game.shows("Wide eye"));
    assert!(game.press("Next").shows("behind the wall") && !game.shows("Plain eye"));
    assert_eq!(game.progress().turrets.len(), 1);
    assert!(game.keys(". . . . .").shows("6 of 6") && game.progress().turrets.len() == 4);
    assert!(!game.resource::<Document>().is_unsaved());
}

#[test]
fn the_watchers_report_of_an_earlier_save_is_not_taken_for_an_outside_change() {
    // The second save falls at each point of the watcher's cycle in turn.
    for frames_between in 0..6 {
        let mut game = Home::new().edit("classic");
        game.drag([280.0, 180.0], [331.0, 99.0]).keys("Ctrl+s").run_frames(frames_between);
        for action in [Action::UndoEdit, Action::SaveLevel] {
            game.app.world_mut().trigger(action);
            game.app.world_mut().flush();
        }
        for _ in 0..8 {
            assert!(!game.run_frames(1).shows("Changed"), "after {frames_between} frames");
        }
    }
}

#[test]
fn a_wall_can_be_made_to_stand_for_only_some_waves_and_for_all_again() {
    let mut game = Home::new().edit("classic");
    let wall_count = game.level().map.lines(Material::Wall).len();
    game.click([240.0, 160.0]).press_in_side_panel("Only some waves");
    game.fill_field("Last wave", "2");
    let map = &game.level().map;
    assert_eq!(map.lines(Material::Wall).len(), wall_count - 1);
    assert_eq!(map.timed_walls[0].waves, 0..2);

    game.press_in_side_panel("Every wave");
    let map = &game.level().map;
    assert_eq!((map.lines(Material::Wall).len(), map.timed_walls.len()), (wall_count, 0));
}

#[test]
fn an_effect_is_added_to_a_kind_described_and_removed() {
    let mut game = Home::new().edit("classic");
    game.press("Kinds").send_move(vec2(1150.0, 400.0)).scroll(-40.0).press("Burn");
    game.wait_for_text("it burns that troop for 3 damage a second").scroll(-40.0);
    assert!(!game.press_in_side_panel("Remove").shows("it burns that troop"));
}

#[test]
fn the_field_follows_a_drag_and_is_up_to_date_as_soon_as_it_ends() {
    let mut game = Home::new().edit("classic");
    let wall_end = |game: &Game| game.level().map.lines(Material::Wall)[0][1];
    let [start, first, second, last] =
        [[280.0, 180.0], [300.0, 150.0], [320.0, 120.0], [330.0, 100.0]]
            .map(|at| game.pixel_of(at));
    game.send_move(start).run_frames(1).send_button(ButtonState::Pressed).run_frames(1);
    game.send_move(first).run_frames(1).send_move(second).run_frames(3);
    assert_eq!(wall_end(&game), vec2(320.0, 120.0));

    game.send_move(last).run_frames(1).send_button(ButtonState::Released).run_frames(1);
    assert_eq!(wall_end(&game), vec2(330.0, 100.0));

    // A build that is still running when the drag is cancelled is never shown.
    game.send_button(ButtonState::Pressed).run_frames(1);
    game.send_move(first).send_keys("Escape").run_frames(4);
    assert_eq!(wall_end(&game), vec2(330.0, 100.0));
}
