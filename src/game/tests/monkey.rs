//! A monkey test that uses the workshop at random. With no window, it is fast enough for long runs.

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, IteratorRandom},
};

use super::*;
use crate::{
    game::{
        core::Navigate,
        input::{ActiveContexts, Context},
        workshop::Document,
    },
    level::{format, text::Source},
};

/// The keys that may be pressed.
const KEYS: &str = "1 2 3 4 5 6 7 8 9 e h j k n x y g . Tab Tab Escape Enter Left Up F6 Ctrl+a Ctrl+d Ctrl+z Ctrl+y Ctrl+s";
/// The values that may be typed into text fields.
const TYPED_VALUES: [&str; 9] = ["0", "-5", "3", "0.5", "250", "1e30", "top", "\"", "é/"];
/// Buttons that are never pressed, because they would keep every core busy.
const AVOIDED_LABELS: [&str; 1] = ["Balance"];

/// Opens the level again if a win has led out of it, to the list of levels.
fn reopen_after_win(game: &mut Game, home: &Home) {
    if game.screen() == Screen::Levels {
        game.app.world_mut().write_message(Navigate::Edit(home.request("01-one").file));
        game.run_frames(2);
    }
}

/// Backs out of any menu, text field, side panel or battle, with the keys that a player would use.
fn return_to_workshop(game: &mut Game, home: &Home) {
    for _ in 0..10 {
        reopen_after_win(game, home);
        let field_has_keys = |contexts: ActiveContexts| contexts.is_active(Context::Field);
        match (game.app.world_mut().run_system_cached(field_has_keys).unwrap(), game.screen()) {
            (true, Screen::Workshop) => return,
            (true, _) => game.keys("e"),
            (false, _) => game.keys("Escape"),
        };
    }
    panic!("no key leads back to the workshop: {:?}", game.texts());
}

/// Set `SIGHTLINE_MONKEY_MOVES` for a longer run.
#[test]
fn whatever_is_pressed_the_workshop_goes_on_and_saves_text_that_parses() {
    let moves =
        std::env::var("SIGHTLINE_MONKEY_MOVES").map_or(600, |moves| moves.parse::<u64>().unwrap());
    for seed in 0..moves.div_ceil(200) {
        let (home, mut random) = (Home::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
        let level = ["campaign/07-the-ford", "sight-lab", "boulders"][seed as usize % 3];
        let (path, original) = (
            "assets/levels/pack/01-one.ron",
            read_repo_file(&format!("assets/levels/{level}.ron")),
        );
        home.write(path, &original);
        let mut game = home.edit("01-one");
        for _ in 0..200 {
            reopen_after_win(&mut game, &home);
            let [here, there] = [(); 2]
                .map(|()| vec2(random.random_range(0.0..1040.0), random.random_range(50.0..440.0)));
            // Bevy lists texts in an order that varies from run to run, and the length of the
            // temporary folder's name moves any text that holds it.
            let mut texts = game.texts();
            texts.retain(|(text, _)| !text.contains("home"));
            texts.sort_by_key(|(text, at)| (text.clone(), at.as_ivec2().to_array()));
            let labels = texts
                .iter()
                .filter(|(text, _)| !text.is_empty() && !AVOIDED_LABELS.contains(&text.as_str()));
            // A menu's buttons may leave the level, or reach outside the test.
            let is_free = game.menu() == Menu::None;
            match (random.random_range(0..10), labels.choose(&mut random)) {
                (0..3, _) if is_free => game.keys(KEYS.split(' ').choose(&mut random).unwrap()),
                (3, _) if is_free => game.click_pixel(here),
                (4, _) if is_free => game.drag_pixels(here, there),
                (5, _) if is_free => game
                    .click_pixel(vec2(1200.0, here.y + 40.0))
                    .type_text(TYPED_VALUES.choose(&mut random).unwrap())
                    .keys("Enter"),
                (_, Some((_, at))) if is_free => game.click_pixel(*at),
                _ => game.keys("Escape"),
            };
        }
        // Whatever state the workshop is now in, make and save one more edit.
        return_to_workshop(&mut game, &home);
        let name = format!("Monkey {seed}");
        game.press("Level").fill_field("Name", &name).keys("Ctrl+s");
        assert!(!game.resource::<Document>().is_unsaved(), "seed {seed}: {:?}", game.texts());
        let saved = Source::new(path, &home.read(path));
        let saved_name = saved.parse(|level: &format::Level| level.format).map(|level| level.name);
        assert_eq!(saved_name, Ok(Some(name)), "seed {seed}:\n{}", saved.text);
        assert_eq!(saved.text.lines().next(), original.lines().next(), "seed {seed}");
    }
}
