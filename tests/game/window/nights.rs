//! Tests that a night can be resumed after the game is killed, and replayed from its plan.

use super::*;

/// Returns, in sorted order, the texts that describe the next wave and the offers of the market.
fn next_wave_texts(status: &Value) -> Vec<String> {
    let mut words =
        Vec::from_iter(texts(status).map(|text| text["text"].as_str().unwrap().to_owned()));
    // Keep the troop counts, the offers and the scout's remarks.
    words.retain(|text| text.starts_with(['×', '+']) || text.ends_with('.'));
    words.sort();
    words
}

#[test]
#[ignore = "needs Xvfb"]
fn a_night_keeps_its_checksum_when_killed_at_the_market_resumed_and_replayed() {
    let desktop = Desktop::new();
    let game =
        desktop.open(&["play", "crossroads", "--seed", "5", "--rank", "0", "--kind", "hive"]);
    game.click_button("16×");
    for position in [[490.0, 400.0], [910.0, 400.0]] {
        game.press_keys("1");
        game.drag(position, [700.0, 400.0]);
    }
    let play_wave = |game: &Game| {
        game.play_wave();
        game.wait_for_text("Start wave");
        game.wait_for_frames()
    };
    play_wave(&game);
    let shopping = play_wave(&game);
    assert!(
        shows(&shopping, "Market")
            && shopping["wave"] == 3
            && next_wave_texts(&shopping).len() >= 4
    );
    game.wait_until("the save", |_| desktop.home.read("data/save.ron").contains("watched: None"));
    drop(game);

    let game = desktop.open(&[]);
    game.wait_for_text("Crossroads, wave 3");
    let resumed = game.click_button("Continue");
    assert_eq!(resumed["summary"]["checksum"], shopping["summary"]["checksum"]);
    assert_eq!(next_wave_texts(&resumed), next_wave_texts(&shopping));

    game.press_keys("v");
    game.click_button("16×");
    let summary = play_wave(&game)["summary"].clone();
    game.press_keys("ctrl+s");

    // Also replay a copy of the plan without its stored waves, which makes `simulate` scout them
    // again.
    let plan = desktop.home.read("data/plans/crossroads.ron");
    assert!(plan.contains("Pick(offer: 0)"));
    desktop.home.write("bare.ron", format!("{}))", plan.split("waves: [").next().unwrap()));
    let seconds = (number(&summary["ticks"]) / 60.0).to_string();
    for plan in ["data/plans/crossroads.ron", "bare.ron"] {
        assert_eq!(
            desktop.home.json(&["simulate", "crossroads", "--plan", plan, "--seconds", &seconds])["checksum"],
            summary["checksum"]
        );
    }
}
