//! Tests of input: rebound keys, keyboard-only play, touchpads, touch screens and losing the focus.

use bevy::{
    input::{
        ButtonState,
        gestures::PinchGesture,
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    window::WindowFocused,
};

use super::*;
use crate::{game::core::Viewport, sim::orders::History};

const YARD: &str = r#"(size: (1000, 600), lives: 9, credits: 900, shop: ["sentry"], barricades: 2, lenses: ["janus", "prism"],
    terraces: [(area: [(100, 100), (200, 200)]), (area: [(700, 100), (800, 200)])],
    turrets: [(kind: "sentry", at: (500, 100), sweep: 60)], waves: [(groups: [(troop: "marcher")]), ()])"#;

/// Starts playing the `YARD` level.
fn yard() -> (Home, Game) {
    let home = Home::new();
    home.write("assets/levels/yard.ron", YARD);
    let game = home.play("yard");
    (home, game)
}

/// Returns the number of orders given so far.
fn order_count(game: &Game) -> usize {
    game.resource::<History>().log.orders.len()
}

#[test]
fn keys_alone_build_turn_fit_a_lens_and_sell() {
    let (_home, mut game) = yard();
    game.keys("1 Tab Tab Enter 1 Tab Up , Enter");
    let [first, second] = [1, 2].map(|nth| game.progress().turrets[nth].placement.clone());
    assert!(first.at == vec2(750.0, 150.0) && second.at.x == 150.0 && second.at.y > 160.0);
    assert_eq!(game.phase(), Phase::Waiting);

    game.keys("l F6 Down Down Enter Escape");
    assert_eq!(game.progress().turrets[2].placement.lenses.len(), 1);
    game.keys("4 Up Up Up Up Up Up Up Up Up Up , , , Enter");
    let [a, b] = game.progress().barricades[0].ends;
    assert!(((b - a).x - (b - a).y).abs() < 0.01, "{a} {b}");
    assert!(game.keys("Tab x").progress().barricades.is_empty());
    assert_eq!(game.keys("Space").phase(), Phase::Running);
}

#[test]
fn a_key_is_changed_shown_in_conflict_kept_and_reset() {
    let (home, mut game) = yard();
    assert!(game.keys("Escape").press("Settings").press("Keys").press("F").shows("Press a key"));
    assert!(game.keys("Escape").shows("Choose a key") && game.menu() == Menu::Keys);
    assert!(game.press("Space, Enter").keys("t").shows("also Change target"));
    assert!(!game.keys("Enter /").shows("in conflict"));
    game.wait_until_saved();
    drop(game);

    let mut game = home.play("yard");
    assert_eq!(
        (game.value_beside("Start wave"), game.keys("Space").phase()),
        ("/".into(), Phase::Waiting)
    );
    assert_eq!(game.keys("/").phase(), Phase::Running);
    assert!(
        game.keys("Escape")
            .press("Settings")
            .press("Keys")
            .press("Reset all")
            .shows("Space, Enter")
    );
}

#[test]
fn a_touchpad_scroll_on_a_high_dpi_screen_is_one_order() {
    let (_home, mut game) = yard();
    let window = game.window;
    game.app.world_mut().get_mut::<Window>(window).unwrap().resolution.set_scale_factor(2.0);
    let pixel = game.run_frames(2).pixel_of([500.0, 300.0]);
    game.send_move(pixel).run_frames(1);
    for _ in 0..10 {
        game.send(MouseWheel {
            unit: MouseScrollUnit::Pixel,
            x: 0.0,
            y: 20.0,
            window,
            phase: TouchPhase::Moved,
        });
        game.run_frames(1);
    }
    assert_eq!(
        (game.run_frames(8).progress().turrets[0].placement.sweep, order_count(&game)),
        (85.0, 1)
    );
}

/// Sends a touch event for the finger `id`, and runs two frames.
fn touch(game: &mut Game, id: u64, phase: TouchPhase, position: Vec2) {
    game.send(TouchInput { phase, position, window: game.window, force: None, id });
    game.run_frames(2);
}

#[test]
fn a_finger_presses_buttons_and_builds_and_two_fingers_or_a_pinch_zoom() {
    use TouchPhase::*;
    let (_home, mut game) = yard();
    let (card, [site, north]) =
        (game.find_text("100"), [[150.0, 150.0], [150.0, 400.0]].map(|point| game.pixel_of(point)));
    for (phase, at) in
        [(Started, card), (Ended, card), (Started, site), (Moved, north), (Ended, north)]
    {
        touch(&mut game, 1, phase, at);
    }
    let built = &game.progress().turrets[1].placement;
    assert_eq!((built.at, built.facing), (vec2(150.0, 150.0), 90.0));

    let initial_scale = game.resource::<Viewport>().scale;
    let zoom =
        |game: &Game| (game.resource::<Viewport>().scale / initial_scale * 10.0).round() / 10.0;
    for (id, phase, at) in [
        (1, Started, site),
        (2, Started, site + Vec2::X * 100.0),
        (2, Moved, site + Vec2::X * 200.0),
        (1, Ended, site),
    ] {
        touch(&mut game, id, phase, at);
    }
    assert_eq!((zoom(&game), order_count(&game)), (2.0, 1));
    game.send(PinchGesture(0.5));
    assert_eq!(zoom(game.run_frames(2)), 3.0);
}

#[test]
fn a_drag_is_cancelled_when_the_window_loses_the_focus() {
    let (_home, mut game) = yard();
    let [turret, east] = [[500.0, 100.0], [900.0, 100.0]].map(|point| game.pixel_of(point));
    game.send_move(turret).run_frames(1).send_button(ButtonState::Pressed).run_frames(1);
    assert!(game.send_move(east).run_frames(2).shows("sweeps 60°"));
    game.send(WindowFocused { window: game.window, focused: false });
    assert!(!game.run_frames(2).shows("sweeps 60°"));
    assert_eq!(order_count(game.send_button(ButtonState::Released).run_frames(2)), 0);
}

#[test]
fn the_mouse_alone_zooms_with_the_right_button_held() {
    let (_home, mut game) = yard();
    let (initial_scale, window) = (game.resource::<Viewport>().scale, game.window);
    game.send_move(vec2(400.0, 300.0)).run_frames(1);
    game.send(bevy::input::mouse::MouseButtonInput {
        button: MouseButton::Right,
        state: ButtonState::Pressed,
        window,
    });
    assert!(
        game.scroll(1.0).resource::<Viewport>().scale > initial_scale && order_count(&game) == 0
    );
}

#[test]
fn a_shortcut_pressed_and_released_within_one_frame_types_nothing() {
    let mut game = Home::new().edit("01-first-light");
    game.press("Level").type_in("Lives", "12").keys("Ctrl+a 7 Enter");
    assert_eq!(game.level().lives, Some(7));
}

#[test]
fn tapping_another_field_commits_typed_text() {
    let mut game = Home::new().edit("01-first-light");
    let (_, other) = game.press("Level").type_in("Lives", "7").text_field("Par");
    touch(&mut game, 1, TouchPhase::Started, other);
    touch(&mut game, 1, TouchPhase::Ended, other);
    assert_eq!(game.level().lives, Some(7));
}

#[test]
fn the_selection_survives_a_rewind() {
    let (_home, mut game) = yard();
    game.keys("1").click([150.0, 150.0]).press("16×").play_wave().keys("Backspace");
    let facings = |game: &Game| [0, 1].map(|nth| game.progress().turrets[nth].placement.facing);
    let [home, built] = facings(&game);
    assert_eq!(facings(game.keys("Left")), [home, (built + 5.0) % 360.0]);
}

#[test]
fn hidden_sweep_handles_cannot_be_dragged() {
    for (size, sweep) in [("(1000, 600)", 75.0), ("(4000, 2400)", 60.0)] {
        let home = Home::new();
        home.write("assets/levels/yard.ron", YARD.replace("(1000, 600)", size));
        let mut game = home.play("yard");
        let turret = game.pixel_of([500.0, 100.0]);
        let [handle, wider] = [60.0, 45.0]
            .map(|degrees| turret + 105.0 * crate::geometry::angle::direction(-degrees));
        assert_eq!(game.drag_pixels(handle, wider).progress().turrets[0].placement.sweep, sweep);
    }
}

#[test]
fn a_hint_names_the_key_that_the_player_has_chosen() {
    let home = Home::new();
    home.write("data/save.ron", r#"(format: 2, settings: (keys: {"card-1": "g"}))"#);
    assert!(home.play("02-wide-or-narrow").shows("Press G to build a sentry"));
}

#[test]
fn a_key_that_the_player_chose_wins_over_a_default_that_uses_it() {
    let home = Home::new();
    home.write("data/save.ron", r#"(format: 2, settings: (keys: {"workshop": "g"}))"#);
    assert_eq!(home.play("02-wide-or-narrow").keys("g").screen(), Screen::Workshop);
}

#[test]
fn a_long_hint_is_shown_whole_and_covers_none_of_the_field() {
    let hint = "Watch the northern road, and mind the wasps. ".repeat(30);
    let home = Home::new();
    home.write(
        "assets/levels/yard.ron",
        YARD.replace("(groups:", &format!(r#"(hint: "{hint}", groups:"#)),
    );
    let mut game = home.play("yard");
    let panel = game.run_frames(2).parent_bounds(&hint);
    let world = game.app.world_mut();
    let mut texts = world.query::<(&Text, &ComputedNode)>();
    let (_, text_node) = texts.iter(world).find(|(text, _)| text.0 == hint).unwrap();
    assert!(
        (100.0..=panel.height()).contains(&text_node.size().y),
        "{} in {panel:?}",
        text_node.size()
    );
    assert!(game.pixel_of([0.0, 0.0]).y <= panel.min.y);
}
