//! A save that the second release wrote, opened beside that release's own files.

use std::path::Path;

use super::*;
use crate::{
    game::save::{Leaderboard, SaveStore},
    night::Night,
};

#[test]
fn the_second_releases_save_keeps_its_medals_scores_and_keys_and_its_night_plays_on() {
    // Try both the current built-in files and the ones that the save was made with.
    for own_files in [&[][..], &["units.ron", "nights.ron", "levels/nights/crossroads.ron"]] {
        let (home, release) = (Home::new(), Path::new("tests/fixtures/release-2"));
        let stored = |name: &str| read_repo_file(release.join(name).to_str().unwrap());
        home.write("data/save.ron", stored("save.ron"));
        own_files.iter().for_each(|name| home.write(&format!("assets/{name}"), stored(name)));

        let mut game = home.start();
        let save = game.resource::<SaveStore>();
        let medals = ["campaign/01-first-light", "rivers/01-ford"]
            .map(|level| save.medals_in(&format!("levels/{level}.ron"), false));
        let best = save
            .draft_scores
            .best(&Leaderboard::for_map("levels/nights/crossroads.ron", false), 1)
            .unwrap();
        assert_eq!((medals, best.score, save.battles.len()), ([3, 1], 210, 2));

        game.press("Continue");
        let (progress, rewinds) = (game.progress(), game.resource::<Night>().rewinds_left());
        assert_eq!((progress.wave, progress.lives_lost, rewinds), (2, 16, Some(2)));
        assert_eq!(progress.turrets[1].upgrade.as_deref(), Some("Short focus"));
        assert_eq!(game.keys("Space").phase(), Phase::Waiting);
        let end = game.press("16×").keys("g").finish_wave().summary();
        assert_eq!((end.killed, end.leaked, end.spent, end.ticks), (9, 20, 200, 3935));
    }
}

#[test]
fn scores_from_before_markets_are_shown_apart_and_their_ranks_stay_open() {
    let home = Home::new();
    let stored = read_repo_file("tests/fixtures/release-2/save.ron");
    let with_nights = stored.replace("campaign/01-first-light", "campaign/06-enfilade");
    home.write("data/save.ron", with_nights.replace("dawned: false", "dawned: true"));
    let mut game = home.start();
    game.press("Nights").press("Delta");
    assert!(game.shows("Before markets: 150") && !game.shows("Best: "));
    let save = game.resource::<SaveStore>();
    assert_eq!(["watchman", "poacher"].map(|keeper| save.highest_unlocked_rank(keeper)), [2, 1]);
}
