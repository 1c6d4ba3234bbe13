//! Tests of the warnings and reports that are shown before and after a wave.

use super::*;
use crate::{
    battle::Plan,
    game::preview::Ghost,
    launch::{Launch, LevelRequest},
};

#[test]
fn a_loss_while_watching_a_plan_shows_the_leak_report() {
    let home = Home::new();
    let request = LevelRequest { plan: Some(Plan::default()), ..home.request("03-blind-spot") };
    let mut game = home.launch(Launch::Play(request, None));
    game.press("16×").wait_for_text("Overrun");
    assert!(game.shows("Why they leaked") && game.shows("Marcher ×") && game.shows(", unhurt"));
}

#[test]
fn after_a_loss_the_ghost_is_gone_and_enter_rewinds() {
    let home = Home::new();
    let level = r#"(size: (300, 120), lives: 1, credits: 100, shop: ["sentry"], waves: [(groups: [(troop: "runner")])])"#;
    home.write("assets/levels/yard.ron", level);
    let mut game = home.play("yard");
    let pixel = game.pixel_of([100.0, 50.0]);
    assert!(game.send_move(pixel).keys("Space 1").resource::<Ghost>().0.is_some());
    assert_eq!(game.finish_wave().phase(), Phase::Lost);
    assert!(game.resource::<Ghost>().0.is_none());
    assert_eq!(game.keys("Enter").phase(), Phase::Waiting);
    assert!(game.run_frames(2).shows("no light reaches the route") && !game.shows("last wave"));
    assert!(game.press("Last leaks").shows("Runner ×1, unhurt"));
}

#[test]
fn a_lure_that_passes_is_not_reported_as_a_leak() {
    let home = Home::new();
    let level = r#"(size: (300, 60), lives: 1, waves: [(groups: [(troop: "lure", count: 7, every: 0)]), (groups: [(troop: "mite")])])"#;
    home.write("assets/levels/yard.ron", level);
    let mut game = home.play("yard");
    assert_eq!(game.play_wave().progress().tally.leaked, 7);
    assert!(!game.shows("leaks") && !game.shows("7"));
    assert_eq!(game.hover_text("1 life").value_beside("Leaks"), "0");
}

#[test]
fn a_turrets_card_warns_when_a_sweep_is_too_narrow_to_track() {
    let mut game = Home::new().play("02-wide-or-narrow");
    assert!(!game.keys("Tab").shows("only within its sweep"));
    assert!(game.keys("Down Down").shows("only within its sweep"));
}

#[test]
fn a_barricade_placement_is_validated_in_the_background() {
    let home = Home::new();
    let level =
        r#"(size: (70, 200), credits: 99, barricades: 1, waves: [(groups: [(troop: "mite")])])"#;
    home.write("assets/levels/yard.ron", level);
    let mut game = home.play("yard");
    let [middle, side] = [[35.0, 100.0], [2.0, 100.0]].map(|at| game.pixel_of(at));
    game.keys("4").send_move(middle).wait_for_text("Would close the last way");
    game.send_move(side).wait_for_text("drag to turn it");
}

#[test]
fn levels_opens_at_once_with_five_hundred_files_and_loads_only_those_in_view() {
    let home = Home::new();
    home.write("data/save.ron", "(format: 1)");
    for index in 0..500 {
        home.write(
            &format!("assets/levels/own-{index:03}.ron"),
            format!(r#"(name: "Own {index}", size: (99, 99), waves: [])"#),
        );
    }
    let mut game = home.start();
    game.press("Levels").send_move(vec2(600.0, 400.0)).run_frames(1).scroll(-8.0);
    assert!(game.run_frames(2).shows("own-000.ron"));
    game.wait_for_text("Own 0")
        .send_move(vec2(600.0, 400.0))
        .scroll(-500.0)
        .wait_for_text("Own 499");
    assert!(game.resource::<Assets<Image>>().len() < 120);
}

#[test]
fn a_defeat_says_how_many_troops_were_still_on_the_field() {
    let home = Home::new();
    home.write(
        "assets/levels/rout.ron",
        r#"(size: (300, 200), lives: 1, turrets: [(kind: "beacon", at: (20, 20))],
            waves: [(groups: [(troop: "marcher", count: 4, every: 0.5, formation: Column)])])"#,
    );
    let mut game = home.play("rout");
    assert!(game.play_wave().wait_for_text("Overrun").shows("with 3 troops still on the field"));
}
