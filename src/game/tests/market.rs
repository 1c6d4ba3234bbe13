//! A night's market, keepers, seeds and logbook, as a player meets them.

use super::{nights::home_with_yard, *};
use crate::{game::save::SaveStore, night::Night};

/// Returns a home whose "Yard" has credits to spend, and a market that sells only these two charms.
fn home_with_market() -> Home {
    let home = home_with_yard();
    let yard = home.read("assets/levels/nights/yard.ron");
    home.write("assets/levels/nights/yard.ron", yard.replace("lives: 2", "lives: 2, credits: 500"));
    home.write(
        "assets/nights.ron",
        r#"(charms: ["grudge", "hermit"], turrets: [], lenses: [], bargains: [],
            spare_mirrors: 0, barricades: 0, flares: 0, lives: 0)"#,
    );
    home
}

impl Game {
    fn credits(&self) -> u64 {
        self.progress().credits(self.scenario())
    }

    fn charm_names(&self) -> Vec<String> {
        let charms = self.scenario().charms(&self.progress().picks);
        charms.iter().map(|charm| charm.name.clone()).collect()
    }
}

#[test]
fn an_offer_is_bought_held_and_rerolled_by_keys_and_only_the_reroll_cannot_be_undone() {
    let mut game = home_with_market().play("yard");
    assert!(!game.keys("v Ctrl+v").shows("no offer"));
    let credits = game.play_night_wave().wait_for_text("Market").credits();
    assert!(game.shows("Grudge") && game.shows("Hermit"));
    assert!(game.keys("v").charm_names().len() == 1 && game.credits() < credits);
    assert!(game.keys("Ctrl+z").charm_names().is_empty() && game.credits() == credits);
    assert!(game.keys("Ctrl+b").shows("Held"));
    assert_eq!(game.keys("z Ctrl+z").credits(), credits - 15);
    assert!(game.shows("Held"));
    assert!(!game.keys("c v").shows("Reroll") && game.charm_names().is_empty());
    assert!(game.press("Market").shows("Reroll"));
}

#[test]
fn the_end_screen_and_the_logbook_keep_the_charms_and_the_typed_seed() {
    let home = home_with_market();
    let mut game = home.start();
    game.press("Nights").press("Yard").fill_field("Seed", "owl");
    assert!(game.shows("seed is a whole number"));
    game.keys("Backspace Backspace Backspace").type_text("4711").keys("Enter").press("Begin");
    assert_eq!(game.resource::<Night>().seed, 4711);
    game.play_night_wave().wait_for_text("Market").keys("v b");
    game.play_night_wave().play_night_wave().play_night_wave().wait_for_text("Damage by turret");
    assert!(game.shows("seed 4711") && game.shows("Grudge") && game.shows("Hermit"));
    drop(game);

    let mut game = home.start();
    game.press("Nights").press("Logbook");
    assert!(game.shows("2 of 2 charms found") && game.shows("Yard, rank 1, seed 4711"));
    let save = game.resource::<SaveStore>();
    assert_eq!(Vec::from_iter(&save.logbook.at_dawn), ["grudge", "hermit"]);
    assert_eq!(["watchman", "gunner"].map(|keeper| save.highest_unlocked_rank(keeper)), [2, 1]);
}

#[test]
fn a_rerolled_market_and_a_bought_charm_are_the_same_after_quitting() {
    let home = home_with_market();
    home.write("assets/nights.ron", "()");
    let mut game = home.play("yard");
    game.play_night_wave().wait_for_text("Market").keys("z v");
    let state = |game: &Game| {
        (game.progress().shown_offers(game.scenario()).to_vec(), game.charm_names(), game.credits())
    };
    let before = state(&game);
    assert_eq!(before.1.len(), 1);
    drop(game);
    assert_eq!(state(home.play("yard").wait_for_text("Market")), before);
}

#[test]
fn with_full_slots_a_charm_replaces_another_or_comes_with_a_new_slot() {
    let home = home_with_market();
    let tables = home.read("assets/nights.ron");
    home.write(
        "assets/nights.ron",
        tables.replace("lives: 0", "lives: 0, market: (charm_slots: 1, slot_price: 50)"),
    );
    let mut game = home.play("yard");
    let first = game.play_night_wave().wait_for_text("Market").keys("v").charm_names();
    assert!(game.keys("b").shows("Make room") && game.charm_names() == first);
    assert!(!game.press("Cancel").shows("Make room"));
    let swapped = game.keys("b").press("Not tried yet").charm_names();
    assert!(swapped.len() == 1 && swapped != first && game.shows("Reroll"));
    assert_eq!(game.keys("Ctrl+z Ctrl+z").charm_names(), first);
    assert_eq!(game.keys("b").press("Another slot").charm_names(), [first, swapped].concat());
}

#[test]
fn the_scouts_ghosts_are_still_there_after_quitting() {
    let home = home_with_market();
    let ghost_paths = |game: &Game| {
        let ghosts = &game.resource::<Night>().scout_replay(1).unwrap().ghosts;
        Vec::from_iter(
            ghosts.iter().map(|ghost| (ghost.kind, ghost.path.len(), ghost.path[0].round())),
        )
    };
    let mut game = home.play("yard");
    let before = ghost_paths(game.turn_turret_away().play_night_wave().wait_for_text("Market"));
    assert!(!before.is_empty());
    drop(game);
    assert_eq!(ghost_paths(home.play("yard").wait_for_text("Market")), before);
}

#[test]
fn one_button_fits_a_lens_to_every_turret_of_a_kind() {
    let home = Home::new();
    home.write(
        "assets/levels/row.ron",
        r#"(size: (600, 300), credits: 100, lenses: ["janus"], waves: [(groups: [(troop: "mite")])], turrets: [
            (kind: "sentry", at: (100, 100)), (kind: "sentry", at: (200, 100)), (kind: "lance", at: (300, 100))])"#,
    );
    let mut game = home.play("row");
    game.click([200.0, 100.0]).press("Fit a lens").press("All 2");
    let lens_counts = game.progress().turrets.iter().map(|turret| turret.placement.lenses.len());
    assert_eq!((Vec::from_iter(lens_counts), game.credits()), (vec![1, 1, 0], 60));
}

#[test]
fn a_turrets_card_says_what_a_rule_does_to_its_weapon() {
    let card_shows = |effect: &str, text: &str| {
        let home = Home::new();
        home.write(
            "assets/levels/rule.ron",
            format!(
                r#"(size: (600, 300), waves: [(groups: [(troop: "mite")])],
                turrets: [(kind: "sentry", at: (100, 100)), (kind: "sentry", at: (200, 100))],
                charms: ["rule"], charm_kinds: {{"rule": (effects: [{effect}])}})"#
            ),
        );
        home.play("rule").click([200.0, 100.0]).shows(text)
    };
    assert!(card_shows("(change: Damage, times: 0)", "Does no damage by itself"));
    assert!(card_shows("(change: Damage, times: 0, unless: [InMirror])", "only by a mirror"));
    assert!(!card_shows("(change: Damage, times: 2, unless: [InMirror])", "only by a mirror"));
}

#[test]
fn the_offer_of_a_charm_that_rewards_darkness_says_how_much_is_lit() {
    let home = home_with_market();
    assert!(!home.play("yard").play_night_wave().wait_for_text("Market").shows("You light"));

    let home = home_with_market();
    let tables = home.read("assets/nights.ron");
    home.write("assets/nights.ron", tables.replace("hermit", "miser's wick"));
    home.write("assets/units.ron", r#"(charm_kinds: {"miser's wick": (needs_waves: 0)})"#);
    assert!(home.play("yard").play_night_wave().wait_for_text("Market").shows("You light"));
}
