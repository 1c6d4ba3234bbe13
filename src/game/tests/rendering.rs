//! Tests of what is handed to the renderer.

use super::*;
use crate::game::{
    core::Settings,
    paint::{FigureStyle, Figures, Lighting, Particles},
    sculpt::UnitModel,
};

/// Starts a level with one wide-coned turret that faces the approaching `groups`.
fn play(scenery: &str, damage: u32, groups: &str) -> Game {
    let home = Home::new();
    let level = format!(
        r#"(format: 2, size: (1040, 600), lives: 5000, scenery: {scenery},
        turret_kinds: {{"lamp": (cone: 60, pan: 0, track: 0, bands: [(to: 900, act: Laser(damage: {damage}, reload: 0.1))])}},
        turrets: [(kind: "lamp", at: (520, 200), facing: 90, sweep: 0)],
        gates: {{"gap": [(520, 600)]}}, waves: [(groups: [{groups}])])"#
    );
    home.write("assets/levels/yard.ron", level);
    home.play("yard")
}

/// Returns the number of troops that are drawn in `style`.
fn count_troops(game: &Game, style: FigureStyle) -> usize {
    let shown = game.resource::<Figures>().shown.iter();
    shown
        .filter(|figure| matches!(figure.model, UnitModel::Troop { .. }) && figure.style == style)
        .count()
}

#[test]
fn three_thousand_troops_are_all_creatures_and_those_seen_look_different() {
    let mut game = play("Moor", 1, r#"(troop: "marcher", count: 3000, formation: Rank)"#);
    game.keys("Space").run_frames(5);
    let [seen, unseen] =
        [FigureStyle::SeenTroop, FigureStyle::UnseenTroop].map(|style| count_troops(&game, style));
    assert_eq!(seen + unseen, 3000);
    // The cone covers 450 of the field's 1,040 units of width where the troops enter.
    assert!((1200..1400).contains(&seen), "{seen}");
}

#[test]
fn a_scorch_mark_outlasts_the_embers_and_a_win_brings_full_day_within_three_seconds() {
    let mut game = play(
        "Moor",
        999,
        r#"(troop: "marcher", from: "gap"), (troop: "mite", from: "gap", delay: 5)"#,
    );
    let counts = |game: &Game| {
        let Particles { ground, air } = game.resource::<Particles>();
        (ground.len(), air.len())
    };
    let (ground, air) = counts(game.run_frames(2));
    game.keys("Space").run_until("a kill", |game| game.progress().tally.killed == 1).run_frames(2);
    assert!(counts(&game).1 > air + 10);
    assert_eq!(counts(game.run_frames(60)), (ground + 1, air));

    // Each frame stands for a twentieth of a second.
    game.run_until("the win", |game| game.phase() == Phase::Won).run_frames(58);
    assert_eq!((game.resource::<Lighting>().dawn, counts(&game).0), (1.0, 0));
}

#[test]
fn reduced_motion_stops_the_snow_and_the_troops_legs() {
    let mut game = play("Snow", 1, r#"(troop: "marcher", from: "gap")"#);
    let moving = |game: &Game| {
        let flakes = game.resource::<Particles>().air.len();
        (
            flakes > 100,
            game.resource::<Figures>().shown.iter().any(|figure| figure.walk_cycles != 0.0),
        )
    };
    assert_eq!(moving(game.keys("Space").run_frames(5)), (true, true));
    game.app.world_mut().resource_mut::<Settings>().reduced_motion = true;
    assert_eq!(moving(game.run_frames(20)), (false, false));
}

#[test]
fn a_click_on_the_home_turrets_lamp_starts_the_wave() {
    let mut game = play("Moor", 1, r#"(troop: "marcher")"#);
    assert_eq!(game.click([520.0, 229.0]).phase(), Phase::Running);
}
