//! Tests of what stays consistent from level to level, and of when prompts are shown.

use super::*;
use crate::{
    game::{core::Navigate, preview::Ghost, session::Clock},
    sim::orders::Order,
};

const YARD: &str = "assets/levels/yard.ron";
const PROMPT: &str = "Click the turret";

/// Writes a level of four waves, with the extra RON `fields`.
fn write_yard(home: &Home, fields: &str) {
    let waves = r#"(groups: [(troop: "runner")]),"#.repeat(4);
    home.write(YARD, format!("(size: (1040, 600), {fields}, waves: [{waves}])"));
}

/// Returns the kind of turret that `key` selects for building, if any.
fn kind_for(game: &mut Game, key: &str) -> Option<String> {
    let ghost = game.send_move(vec2(500.0, 300.0)).keys(key).resource::<Ghost>();
    let kind = match &ghost.0.as_ref()?.order {
        Order::Build { kind, .. } => Some(kind.clone()),
        _ => None,
    };
    game.keys(key);
    kind
}

#[test]
fn a_kind_of_turret_keeps_its_key_whatever_the_shop_sells() {
    let home = Home::new();
    let added = r#"turret_kinds: {"arc": (like: "sentry"), "zap": (like: "sentry")}"#;
    let keys = [("1", "sentry"), ("2", "beacon"), ("3", "lance"), ("5", "hive"), ("7", "zap")];
    for shop in [vec!["zap", "hive", "lance", "arc", "beacon", "sentry"], vec!["zap", "lance"]] {
        write_yard(&home, &format!("credits: 999, shop: {shop:?}, {added}"));
        let mut game = home.play("yard");
        for (key, kind) in keys {
            assert_eq!(kind_for(&mut game, key).as_deref(), shop.contains(&kind).then_some(kind));
        }
    }
}

#[test]
fn the_speed_carries_over_to_the_next_level_but_not_to_the_title() {
    let home = Home::new();
    let mut game = home.play("classic");
    game.press("4×").keys("Escape").press("Levels").keys("Escape");
    assert_eq!((game.screen(), game.resource::<Clock>().speed), (Screen::Title, 1));
    for level in ["01-first-light", "02-wide-or-narrow"] {
        game.app.world_mut().write_message(Navigate::Level(home.request(level).file));
        assert_eq!(game.run_frames(2).resource::<Clock>().speed, 4);
    }
}

#[test]
fn the_start_prompt_is_never_shown_again_after_two_waves() {
    let home = Home::new();
    write_yard(&home, r#"turrets: [(kind: "sentry", at: (500, 60))]"#);
    assert!(home.play("yard").press("16×").play_wave().shows(PROMPT));
    assert!(!home.play("yard").press("16×").play_wave().shows(PROMPT));
    assert!(!home.play("01-first-light").shows(PROMPT));

    home.write("data/save.ron", read_repo_file("tests/fixtures/release-1/save.ron"));
    assert!(!home.play("01-first-light").shows(PROMPT));
}

#[test]
fn the_start_prompt_covers_no_turret() {
    for positions in [
        vec![[500.0, 300.0], [590.0, 300.0]],
        vec![[500.0, 300.0], [590.0, 300.0], [410.0, 300.0], [500.0, 250.0]],
        vec![[1030.0, 10.0], [940.0, 10.0]],
    ] {
        let home = Home::new();
        let turrets =
            positions.iter().map(|[x, y]| format!(r#"(kind: "sentry", at: ({x}, {y})),"#));
        write_yard(&home, &format!("turrets: [{}]", turrets.collect::<String>()));
        let mut game = home.play("yard");
        let label = game.click(positions[0]).parent_bounds(PROMPT).inflate(16.0);
        assert!(positions.iter().all(|&at| !label.contains(game.pixel_of(at))), "{positions:?}");
    }
}

#[test]
fn the_pause_menu_names_the_file_of_any_level_outside_the_campaign() {
    let home = Home::new();
    let mut game = home.play("03-blind-spot");
    assert!(!game.shows("sightline ") && !game.keys("Escape").shows(".ron"));
    assert!(home.play("classic").keys("Escape").shows("classic.ron is built in"));
    write_yard(&home, "lives: 1");
    assert!(home.play("yard").keys("Escape").shows("yard.ron reloads it"));
}

#[test]
fn a_win_and_a_loss_both_report_their_leaks() {
    for (lives, verdict) in [(1, "Overrun"), (9, "The line held")] {
        let home = Home::new();
        let waves = r#"waves: [(groups: [(troop: "runner")])]"#;
        home.write(YARD, format!("(size: (300, 99), lives: {lives}, {waves})"));
        let mut game = home.play("yard");
        assert!(game.play_wave().shows(verdict) && game.shows("Why they leaked"));
    }
}

#[test]
fn the_start_prompt_goes_when_the_hint_asks_for_something_else() {
    let mut game = Home::new().play("01-first-light");
    assert!(game.shows(PROMPT) && !game.press("16×").play_wave().shows(PROMPT));
    assert!(!Home::new().play("02-wide-or-narrow").shows(PROMPT));
}
