//! Mirrors, lenses, flares and bosses, as a player meets them.

use super::*;

/// Starts a level where a sentry looks east from (200, 200). Troops come down the line x = 330,
/// hidden by a hedge above y = 240.
fn play_firing_range(troop: &str) -> (Home, Game) {
    let home = Home::new();
    let level = format!(
        r#"(size: (800, 500), credits: 300, spare_mirrors: 1, flares: 1,
            lenses: ["prism", "janus", "shutter", "afterglow"], hedges: [[(210, 240), (310, 240), (310, 500)]],
            gates: {{"in": [(330, 500)], "out": [(330, 0)]}},
            turrets: [(kind: "sentry", at: (200, 200), facing: 0, sweep: 0)],
            waves: [(groups: [(troop: "{troop}", from: "in", to: "out")]), (groups: [(troop: "mite")])])"#
    );
    home.write("assets/levels/range.ron", level);
    let game = home.play("range");
    (home, game)
}

/// Whether the home turret can see `point` at some time in its sweep.
fn is_watched(game: &mut Game, point: Vec2) -> bool {
    let world = game.app.world_mut();
    let turret = world.query::<&crate::sim::turret::Turret>().single(world).unwrap().clone();
    let scenery = &game.resource::<crate::sim::core::Battlefield>().terrain.scenery;
    turret.sight(&turret.reachable_cone, scenery.occluders()).sees(point)
}

#[test]
fn a_plain_click_angles_a_mirror_at_the_unwatched_route() {
    let (_home, mut game) = play_firing_range("marcher");
    let hidden = vec2(330.0, 255.0);
    assert!(!is_watched(&mut game, hidden));
    game.keys("7").click([365.0, 215.0]);
    assert_eq!(game.progress().barricades[0].material, Material::Mirror);
    // The mirror shows a stretch of the route, and not just its nearest point.
    for point in [hidden, hidden + vec2(0.0, 25.0)] {
        assert!(is_watched(&mut game, point), "{:?}", game.progress().barricades);
    }
}

#[test]
fn a_drag_aims_a_mirror_and_no_more_than_the_limit_can_be_placed() {
    let (_home, mut game) = play_firing_range("marcher");
    game.keys("7").drag([280.0, 200.0], [280.0, 100.0]);
    assert!(is_watched(&mut game, vec2(280.0, 50.0)));
    game.keys("7").click([500.0, 100.0]).wait_for_text("No mirrors are left");
    assert_eq!(game.progress().barricades.len(), 1);
}

#[test]
fn a_turret_takes_two_lenses_from_its_list_and_undo_gives_one_back() {
    let (_home, mut game) = play_firing_range("marcher");
    let fitted = |game: &Game| game.progress().turrets[0].placement.lenses.clone();
    // A click on a lone turret would start the wave, so pointing at it opens its card.
    game.hover(game.pixel_of([200.0, 200.0])).press("Fit a lens").press("Prism").press("Janus");
    assert_eq!(fitted(&game), ["prism", "janus"]);
    assert!(!game.shows("Fit a lens") && !game.shows("Shutter"));
    assert_eq!(fitted(game.keys("Ctrl+z")), ["prism"]);
    assert!(game.keys("l").shows("Shutter") && !game.keys("Escape").shows("Shutter"));
    assert_eq!(game.menu(), Menu::None);
}

#[test]
fn a_flare_is_dropped_while_paused_and_each_wave_brings_another() {
    let (_home, mut game) = play_firing_range("marcher");
    let left = |game: &Game| game.progress().flares_left(game.scenario());
    assert_eq!(left(game.keys("q").click([330.0, 400.0])), 1);
    game.keys("Escape Space Space q").click([330.0, 400.0]);
    assert_eq!((left(&game), game.phase()), (0, Phase::Running));
    assert_eq!(left(game.keys("Space").press("16×").finish_wave()), 1);
}

#[test]
fn a_boss_has_its_title_and_health_across_the_top() {
    let (_home, mut game) = play_firing_range("warden");
    let health =
        game.level().units.troops.iter().find(|kind| kind.name == "warden").unwrap().health;
    let health = crate::game::core::words::format_count(health.into());
    game.keys("Space").run_frames(4);
    let at_top =
        |expected: &str| game.texts().iter().any(|(text, at)| text == expected && at.y < 110.0);
    assert!(at_top("The Warden") && at_top(&health), "{:?}", game.texts());
}

#[test]
fn the_workshop_draws_a_mirror_and_its_probe_follows_the_light() {
    let (home, _) = play_firing_range("marcher");
    let mut game = home.edit("range");
    game.keys("2 k").drag([260.0, 220.0], [300.0, 180.0]).keys("1");
    let pixel = game.pixel_of([280.0, 100.0]);
    game.send_move(pixel).wait_for_text("seen by the mirror at").keys("Ctrl+s");
    let saved = home.read("assets/levels/range.ron");
    assert!(saved.contains("mirrors: [") && saved.contains("[(260, 220), (300, 180)]"), "{saved}");
}

#[test]
fn a_plain_click_gives_the_same_order_however_soon_it_comes() {
    use bevy::input::ButtonState::{Pressed, Released};
    // The second mirror's angle depends on what the first one watches.
    let mirrors_after = |pause: u32| {
        let (home, _) = play_firing_range("marcher");
        let level =
            home.read("assets/levels/range.ron").replace("spare_mirrors: 1", "spare_mirrors: 2");
        home.write("assets/levels/range.ron", level);
        let mut game = home.play("range");
        for at in [[365.0, 215.0], [380.0, 180.0]] {
            let pixel = game.pixel_of(at);
            game.run_frames(pause).send_keys("7").send_move(pixel).run_frames(pause);
            game.send_button(Pressed).send_button(Released);
        }
        game.run_frames(8).progress().barricades.clone()
    };
    let with_pauses = mirrors_after(10);
    assert_eq!(with_pauses.len(), 2);
    assert_eq!(mirrors_after(0), with_pauses);
}

#[test]
fn a_relay_shows_its_supply_and_a_turret_that_is_turned_to_it_adds_to_the_number() {
    let mut game = Home::new().play("relay");
    assert!(game.wait_for_text("a second").shows("0") && !game.shows("14"));
    game.drag([705.0, 290.0], [560.0, 275.0]).wait_for_text("14");
}

#[test]
fn a_timed_wall_says_when_it_falls_and_a_card_describes_its_turrets_effects() {
    let mut game = Home::new().play("mods");
    game.wait_for_text("Falls before wave 4").click([425.0, 240.0]).wait_for_text("When it hits");
}
