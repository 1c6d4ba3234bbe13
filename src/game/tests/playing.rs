//! From the first launch to a medal, and coming back another day.

use bevy::input::ButtonState;

use super::*;

#[test]
fn the_first_launch_opens_level_01_and_nothing_moves_until_the_turret_is_clicked() {
    let mut game = Home::new().start();
    assert_eq!((game.screen(), game.level().name()), (Screen::Play, "First Light"));
    assert!(game.run_frames(20).shows("Click the turret"));
    assert_eq!(game.click([300.0, 300.0]).progress().tally.ticks, 0);
    assert_eq!(game.click([520.0, 62.0]).phase(), Phase::Running);
    assert!(game.progress().tally.ticks > 0);
}

#[test]
fn a_win_earns_medals_that_are_kept_and_opens_the_next_level() {
    let home = Home::new();
    let mut game = home.start();
    game.press("16×").play_wave();
    game.drag([520.0, 130.0], [290.0, 230.0]).play_wave();
    game.drag([430.0, 120.0], [750.0, 230.0]).play_wave();
    game.drag([520.0, 62.0], [520.0, 300.0]).scroll(8.0).play_wave().play_wave();
    assert!(game.phase() == Phase::Won && game.shows("The line held"));
    assert_eq!(game.keys("Enter").level().name(), "Wide or Narrow");
    drop(game);

    let mut game = home.start();
    assert!(game.screen() == Screen::Title && game.shows("Wide or Narrow"));
    game.press("Levels").wait_for_text("3 of 60 medals");
    assert!(game.press("Blind Spot").shows("Win the level before it"));
    assert_eq!(game.press("Wide or Narrow").screen(), Screen::Play);
}

#[test]
fn continue_returns_to_the_start_of_the_wave_that_was_left() {
    let home = Home::new();
    let mut game = home.play("03-blind-spot");
    game.keys("1").click([400.0, 290.0]).keys("1").click([640.0, 260.0]).press("16×").play_wave();
    let checkpoint = game.progress().clone();
    assert_eq!((checkpoint.wave, checkpoint.turrets.len()), (1, 3));
    assert_ne!(*game.keys("Space Left").progress(), checkpoint);
    game.wait_until_saved().kill();

    let mut game = home.start();
    assert!(game.shows("Blind Spot, wave 2"));
    assert_eq!(*game.press("Continue").progress(), checkpoint);
    assert_eq!((game.screen(), game.phase()), (Screen::Play, Phase::Waiting));
}

#[test]
fn the_first_releases_save_continues_with_nothing_lost() {
    let home = Home::new();
    home.write("data/save.ron", read_repo_file("tests/fixtures/release-1/save.ron"));
    let mut game = home.start();
    let progress = game.press("Continue").progress().clone();
    assert_eq!((game.level().name(), progress.wave, progress.spent), ("The Ford", 1, 220));
    assert_eq!(
        (progress.turrets[1].upgrade.as_deref(), progress.barricades.len()),
        (Some("Hot beam"), 1)
    );
    assert!(game.keys("Escape").press("Settings").shows("40%") && game.shows("120%"));
    game.keys("Escape").press("Levels").wait_for_text(" of 60 medals");
    assert!(!game.shows("0 of 60 medals"));
}

#[test]
fn restarting_needs_a_confirmation_that_expires() {
    let mut game = Home::new().play("03-blind-spot");
    game.keys("1").click([400.0, 290.0]);
    assert!(game.keys("r").shows("R confirms"));
    game.run_until("the question to go", |game| !game.shows("R confirms"));
    assert_eq!(game.keys("r").progress().turrets.len(), 2);
    assert_eq!(game.keys("r").progress().turrets.len(), 1);
    assert!(!game.shows("R confirms"));
}

#[test]
fn keys_and_gestures_within_one_slow_frame_are_applied_in_order() {
    let mut game = Home::new().play("03-blind-spot");
    let [from, to] = [[400.0, 290.0], [480.0, 370.0]].map(|at| game.pixel_of(at));
    game.send_keys("1").send_move(from).send_button(ButtonState::Pressed).send_move(to);
    // The second E leaves the workshop, and so Space starts the wave.
    game.send_button(ButtonState::Released).send_keys("Up e e Space").run_frames(8);
    let built = &game.progress().turrets[1].placement;
    assert_eq!((built.at, built.facing, built.sweep), (vec2(400.0, 290.0), 45.0, 50.0));
    assert_eq!((game.screen(), game.phase()), (Screen::Play, Phase::Running));
}

#[test]
fn a_panel_over_the_field_takes_the_click() {
    let home = Home::new();
    let level = r#"(size: (600, 400), credits: 100, shop: ["sentry"], waves: [(groups: [(troop: "mite")])])"#;
    home.write("assets/levels/yard.ron", level);
    let mut game = home.play("yard");
    home.write("assets/levels/yard.ron", "(size: 4)");
    let banner = game.find_text("The level has a mistake. Its last good version is shown.");
    assert!(game.keys("1").click_pixel(banner + vec2(0.0, 40.0)).progress().turrets.is_empty());
    home.write("assets/levels/yard.ron", level);
    game.wait_for_text("Reloaded");
    assert_eq!(game.keys("1").click_pixel(banner + vec2(0.0, 40.0)).progress().turrets.len(), 1);
}

#[test]
fn a_menu_ends_a_drag_and_a_choice_from_it_needs_no_confirming() {
    let mut game = Home::new().play("03-blind-spot");
    let site = game.pixel_of([400.0, 290.0]);
    game.keys("1").send_move(site).send_button(ButtonState::Pressed).keys("F1");
    assert_eq!(game.send_button(ButtonState::Released).keys("Escape").progress().turrets.len(), 1);
    assert_eq!(game.click([400.0, 290.0]).progress().turrets.len(), 2);
    assert_eq!(game.keys("Escape").press("Restart").progress().turrets.len(), 1);
}

#[test]
fn a_button_from_the_previous_screen_does_nothing_in_the_workshop() {
    let mut game = Home::new().play("03-blind-spot");
    let start = game.find_text("Start wave");
    game.send_keys("f f e")
        .run_frames(1)
        .send_move(start)
        .send_button(ButtonState::Pressed)
        .run_frames(5);
    assert_eq!((game.screen(), game.phase()), (Screen::Workshop, Phase::Waiting));
}

#[test]
fn motion_demos_start_running_and_classic_waits() {
    let phases = ["drones", "boulders", "classic"].map(|study| Home::new().play(study).phase());
    assert_eq!(phases, [Phase::Running, Phase::Running, Phase::Waiting]);
}
