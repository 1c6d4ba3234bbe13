//! Tests of the tooltips on the field and in the panels.

use super::*;
use crate::{
    game::ui::Tip,
    sim::{core::Position, troop::Troop},
};

/// A level whose sentry faces straight up, and sees no route.
const YARD: &str = r#"(
    size: (1040, 600), lives: 9, credits: 200, shop: ["lance"],
    gates: {"west": [(100, 500)], "east": [(900, 500)], "home": [(100, 50)]},
    turrets: [(kind: "sentry", at: (520, 100), facing: 90, sweep: 0)],
    waves: [(groups: [
        (troop: "bulwark", count: 2, from: "west", to: "home", every: 9),
        (troop: "bulwark", count: 5, from: "east", to: "home", every: 9),
        (troop: "runner", count: 4, from: "east", to: "home", every: 9),
    ])],
)"#;

fn yard() -> (Home, Game) {
    let home = Home::new();
    home.write("assets/levels/yard.ron", YARD);
    let game = home.play("yard");
    (home, game)
}

fn hover_field(game: &mut Game, at: [f32; 2]) -> &mut Game {
    game.hover(game.pixel_of(at))
}

#[test]
fn each_gate_is_labelled_with_its_troops_whose_tooltips_give_their_numbers() {
    let (_home, mut game) = yard();
    for (count, gate) in [("×2", [100.0, 500.0]), ("×5", [900.0, 500.0]), ("×4", [900.0, 500.0])]
    {
        assert!(game.find_text(count).distance(game.pixel_of(gate)) < 150.0, "{count}");
    }
    game.hover_text("Bulwark");
    let values = ["Health", "Speed", "A leak costs"].map(|name| game.value_beside(name));
    assert_eq!(values, ["400", "25", "3 lives"]);
}

#[test]
fn a_gate_lists_its_troops_and_an_exit_is_labelled() {
    let (_home, mut game) = yard();
    // Wait until the gate's first troops have walked clear of it.
    game.keys("Space").run_frames(60).keys("Space");
    assert!(hover_field(&mut game, [900.0, 500.0]).shows("Gate: east") && game.shows("×5"));
    assert!(hover_field(&mut game, [100.0, 50.0]).shows("Exit: home"));
    assert!(!game.shows("Gate: east"));
}

#[test]
fn each_band_has_a_tooltip_and_ground_outside_the_cone_has_none() {
    let (_home, mut game) = yard();
    // The rehearsal's labels have tooltips of their own.
    game.keys("g");
    for (y, band) in [(155.0, "Scorch band"), (250.0, "Laser band"), (370.0, "Watch band")] {
        assert!(hover_field(&mut game, [520.0, y]).shows(band), "{band}");
    }
    assert!(!hover_field(&mut game, [700.0, 150.0]).shows(" band"));
}

#[test]
fn a_troops_tooltip_stays_as_it_moves_and_a_click_dismisses_it() {
    let (_home, mut game) = yard();
    let world = game.keys("Space").run_frames(40).app.world_mut();
    let mut troops = world.query_filtered::<&Position, With<Troop>>();
    let bulwark = troops.iter(world).map(|at| at.0).find(|at| at.x < 200.0).unwrap();
    assert!(hover_field(&mut game, bulwark.into()).run_frames(40).shows("400 of 400"));
    assert!(!game.click(bulwark.into()).run_frames(16).shows("400 of 400"));
}

#[test]
fn a_build_card_lists_its_bands_and_placing_hides_field_tooltips() {
    let (_home, mut game) = yard();
    assert_eq!(game.hover_text("Lance").value_beside("Pierce to 520"), "30 every 2 s");
    assert!(!hover_field(game.keys("3"), [520.0, 250.0]).shows("Laser band"));
}

#[test]
fn every_number_in_the_panels_has_a_tooltip() {
    let mut game = Home::new().play("12-eclipse");
    for keys in ["k", "Space k"] {
        let world = game.keys(keys).app.world_mut();
        let mut texts = world.query::<(Entity, &Text)>();
        let parent = |&entity: &Entity| world.get::<ChildOf>(entity).map(ChildOf::parent);
        // A number within a sentence needs no tooltip.
        let is_number = |text: &Text| text.contains(char::is_numeric) && !text.ends_with('.');
        let numbers: Vec<_> = texts.iter(world).filter(|(_, text)| is_number(text)).collect();
        assert!(numbers.len() > 25);
        for (entity, text) in numbers {
            let mut ancestors = std::iter::successors(Some(entity), parent);
            assert!(ancestors.any(|node| world.get::<Tip>(node).is_some()), "{text:?}");
        }
    }
}
