//! A monkey test that uses the workshop at random. With no window, it is fast enough for long runs.

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, IteratorRandom},
};

use super::*;
use crate::{
    game::{core::Navigate, workshop::Document},
    level::{format, text::Source},
};

/// The keys that may be pressed.
const KEYS: &str = "1 2 3 4 5 6 7 8 9 e h j k n x y g . Tab Tab Escape Enter Left Up F6 Ctrl+a Ctrl+d Ctrl+z Ctrl+y Ctrl+s";
/// The values that may be typed into text fields.
const TYPED: [&str; 9] = ["0", "-5", "3", "0.5", "250", "1e30", "top", "\"", "é/"];
/// Buttons that are never pressed, because they would keep every core busy.
const SPARED: [&str; 1] = ["Balance"];

/// Set `SIGHTLINE_MONKEY_MOVES` for a longer run.
#[test]
fn whatever_is_pressed_the_workshop_goes_on_and_saves_text_that_parses() {
    let moves =
        std::env::var("SIGHTLINE_MONKEY_MOVES").map_or(600, |it| it.parse::<u64>().unwrap());
    for seed in 0..moves.div_ceil(200) {
        let (home, mut random) = (Home::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
        let level = ["campaign/07-the-ford", "sight-lab", "boulders"][seed as usize % 3];
        let (path, original) =
            ("assets/levels/pack/01-one.ron", shipped(&format!("assets/levels/{level}.ron")));
        home.write(path, &original);
        let mut game = home.edit("01-one");
        for _ in 0..200 {
            // A win leads out of the level, to the list of levels.
            if game.screen() == Screen::Levels {
                game.app.world_mut().write_message(Navigate::Edit(home.request("01-one").file));
                game.run_frames(2);
            }
            let [here, there] = [(); 2]
                .map(|()| vec2(random.random_range(0.0..1040.0), random.random_range(50.0..440.0)));
            let texts = game.texts();
            let labels = texts
                .iter()
                .filter(|(text, _)| !text.is_empty() && !SPARED.contains(&text.as_str()));
            // A menu's buttons may leave the level, or reach outside the test.
            let is_free = game.menu() == Menu::None;
            match (random.random_range(0..10), labels.choose(&mut random)) {
                (0..3, _) if is_free => game.keys(KEYS.split(' ').choose(&mut random).unwrap()),
                (3, _) if is_free => game.click_pixel(here),
                (4, _) if is_free => game.drag_pixels(here, there),
                (5, _) if is_free => game
                    .click_pixel(vec2(1200.0, here.y + 40.0))
                    .type_text(TYPED.choose(&mut random).unwrap())
                    .keys("Enter"),
                (_, Some((_, at))) if is_free => game.click_pixel(*at),
                _ => game.keys("Escape"),
            };
        }
        // Whatever state the workshop is now in, make and save one more edit.
        for _ in 0..4 {
            match (game.menu(), game.screen()) {
                (Menu::None, Screen::Workshop) => break,
                (Menu::None, _) => game.keys("e"),
                _ => game.keys("Escape"),
            };
        }
        let name = format!("Monkey {seed}");
        game.press("Level").fill("Name", &name).keys("Ctrl+s");
        assert!(!game.resource::<Document>().is_unsaved(), "seed {seed}");
        let saved = Source::new(path, &home.read(path));
        let saved_name = saved.parse(|level: &format::Level| level.format).map(|level| level.name);
        assert_eq!(saved_name, Ok(Some(name)), "seed {seed}:\n{}", saved.text);
        assert_eq!(saved.text.lines().next(), original.lines().next(), "seed {seed}");
    }
}
