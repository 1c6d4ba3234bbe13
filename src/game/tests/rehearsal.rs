//! The rehearsal as the player sees it, and the gestures that change it.

use bevy::input::ButtonState::{Pressed, Released};

use super::{nights::home_with_yard, *};
use crate::{
    game::{core::Navigate, preview::RehearsalPreview},
    geometry::angle,
    night::NightSettings,
};

/// Two sentries that face north. Two marchers come down the road to the east of both.
const YARD: &str = r#"(size: (1000, 600), lives: 9, credits: 100, shop: ["sentry"], gates: {"east": [(700, 600)]},
    turrets: [(kind: "sentry", at: (200, 200), facing: 90, sweep: 0), (kind: "sentry", at: (600, 200), facing: 135, sweep: 0)],
    waves: [(groups: [(troop: "marcher", count: 2, from: "east", every: 5)]), ()])"#;

fn yard() -> (Home, Game) {
    let home = Home::new();
    home.write("assets/levels/yard.ron", YARD);
    let mut game = home.play("yard");
    game.run_frames(3);
    (home, game)
}

#[test]
fn the_rehearsal_says_who_gets_through_and_why_and_the_wave_goes_so() {
    let (_home, mut game) = yard();
    for words in ["Marcher", "×2", "2 get through", "no light reaches the route", "Costs 2 lives"]
    {
        assert!(game.shows(words), "{words}");
    }
    assert_eq!(game.press("16×").play_wave().progress().lives_lost, 2);
}

#[test]
fn it_follows_the_drag_of_an_unselected_cone_and_a_stale_result_is_never_shown_as_current() {
    let (_home, mut game) = yard();
    let [cone, road] = [[520.0, 280.0], [700.0, 330.0]].map(|at| game.pixel_of(at));
    game.send_move(cone)
        .run_frames(1)
        .send_button(Pressed)
        .run_frames(1)
        .send_move(road)
        .run_frames(1);
    let preview = game.resource::<RehearsalPreview>();
    assert!(preview.current().is_none() && preview.shown().unwrap().fade > 0.0);
    assert!(!game.shows("Costs") && game.shows("Rehearsing"));
    assert!(game.run_frames(1).shows("Costs no lives") && !game.shows("get through"));
    assert_eq!(game.progress().turrets[1].placement.facing, 135.0);

    // Dropping it changes nothing further, so the result stays current.
    assert!(game.send_button(Released).run_frames(1).shows("Costs no lives"));
    assert_eq!([0, 1].map(|id| game.progress().turrets[id].placement.facing), [90.0, 50.0]);
    assert!(game.send_keys("Ctrl+z").run_frames(1).shows("Costs 2 lives"));
}

#[test]
fn it_follows_a_turret_that_is_being_placed_and_can_be_hidden() {
    let (home, mut game) = yard();
    let site = game.pixel_of([760.0, 300.0]);
    assert!(game.keys("1").send_move(site).run_frames(3).shows("Costs no lives"));
    assert!(game.keys("Escape").shows("Costs 2 lives"));
    assert!(!game.keys("g").shows("Costs") && !game.shows("get through") && game.shows("Marcher"));
    assert!(game.shows("Result hidden") && game.press("Rehearsal").shows("2 get through"));
    game.keys("g").wait_until_saved();
    drop(game);
    assert!(home.play("yard").shows("Result hidden"));
}

#[test]
fn a_night_is_rehearsed_only_at_rank_0() {
    let home = home_with_yard();
    for (rank, is_rehearsed) in [(0, true), (1, false)] {
        let mut game = home.start();
        let night_settings = NightSettings { rank: Some(rank), ..default() };
        let level = home.request("yard").file;
        game.app.world_mut().write_message(Navigate::Night { level, seed: 1, night_settings });
        game.wait_for_text("Start wave").run_frames(3);
        assert_eq!((game.shows("Costs no lives"), game.shows("×1")), (is_rehearsed, true));
    }
}

#[test]
fn a_click_on_the_home_turret_starts_the_wave_only_once_it_is_selected() {
    let (_home, mut game) = yard();
    assert!(game.click([200.0, 200.0]).shows("Hot beam") && game.phase() == Phase::Waiting);
    assert_eq!(game.click([600.0, 200.0]).click([200.0, 200.0]).phase(), Phase::Waiting);
    assert_eq!(game.click([200.0, 200.0]).phase(), Phase::Running);
}

#[test]
fn a_handle_moves_only_its_own_end_of_the_sweep_even_past_the_other() {
    let (_home, mut game) = yard();
    let turret = game.pixel_of([200.0, 200.0]);
    let mut drag_handle = |from: f32, to: f32| {
        let [from, to] = [from, to].map(|degrees| turret + 105.0 * angle::direction(-degrees));
        let placement = &game.drag_pixels(from, to).progress().turrets[0].placement;
        (placement.facing, placement.sweep)
    };
    assert_eq!(drag_handle(90.0, 150.0), (120.0, 60.0));
    assert_eq!(drag_handle(90.0, 50.0), (100.0, 100.0));
    assert_eq!(drag_handle(150.0, 10.0), (30.0, 40.0));
}
