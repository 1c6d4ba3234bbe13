//! A night, through a kill and a replay.

use super::*;

/// What the panels say of the wave that waits, and of its offers.
fn words(status: &Value) -> Vec<String> {
    // Above it in the side panel lies the last wave's leak report, which is not saved.
    let heading = &texts(status).find(|text| text["text"] == "Next wave").unwrap()["min"];
    let is_of_last_wave = |text: &Value| {
        number(&text["min"][0]) >= number(&heading[0])
            && number(&text["max"][1]) < number(&heading[1])
    };
    let coming = texts(status).filter(|text| !is_of_last_wave(text));
    let mut words = Vec::from_iter(coming.map(|text| text["text"].as_str().unwrap().to_owned()));
    words.retain(|it| {
        it.starts_with(['×', '+'])
            || it.starts_with("A ")
            || it.contains("They")
            || it.contains("gap")
    });
    words.sort();
    words
}

#[test]
#[ignore = "needs Xvfb"]
fn a_night_is_drafted_killed_continued_and_replayed_to_the_same_checksum() {
    let desk = Desk::new();
    let game = desk.open(&["play", "crossroads", "--seed", "5", "--rank", "0", "--kind", "hive"]);
    game.press("16×");
    for at in [[490.0, 400.0], [910.0, 400.0]] {
        game.keys("1");
        game.drag(at, [700.0, 400.0]);
    }
    let play_wave = |game: &Game| {
        game.play_wave();
        game.wait_for_text("Start wave");
        game.settle()
    };
    play_wave(&game);
    let drafting = play_wave(&game);
    assert!(shows(&drafting, "Pick one") && drafting["wave"] == 3 && words(&drafting).len() >= 4);
    game.wait("the save", |_| desk.home.read("data/save.ron").contains("watched: None"));
    drop(game);

    let game = desk.open(&[]);
    game.wait_for_text("Crossroads, wave 3");
    let resumed = game.press("Continue");
    assert_eq!(resumed["summary"]["checksum"], drafting["summary"]["checksum"]);
    assert_eq!(words(&resumed), words(&drafting));
    assert!(!shows(&game.keys("v"), "Pick one"));
    game.press("16×");
    let end = play_wave(&game)["summary"].clone();
    game.keys("ctrl+s");

    // Replayed with none of its waves, it is scouted afresh and out of the window.
    let plan = desk.home.read("data/plans/crossroads.ron");
    assert!(plan.contains("Pick(offer: 0)"));
    desk.home.write("bare.ron", format!("{}))", plan.split("waves: [").next().unwrap()));
    let seconds = (number(&end["ticks"]) / 60.0).to_string();
    for plan in ["data/plans/crossroads.ron", "bare.ron"] {
        assert_eq!(
            desk.home.json(&["simulate", "crossroads", "--plan", plan, "--seconds", &seconds])["checksum"],
            end["checksum"]
        );
    }
}
