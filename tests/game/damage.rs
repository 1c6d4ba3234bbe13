//! Shipped files, damaged at random, never cause a panic or a hang.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use sightline::{Battle, Level, Plan};

use super::*;

/// Extreme and ordinary values to put in place of a number.
const NUMBERS: [&str; 14] = [
    "0",
    "-1",
    "0.5",
    "0.01",
    "1",
    "7",
    "90",
    "360",
    "999",
    "1e-30",
    "3e38",
    "NaN",
    "inf",
    "4294967296",
];
/// Fragments of syntax to insert at random.
const JUNK: [&str; 17] = [
    "(", ")", "[", "]", "{", "\"", ",", "é", "/*", "\\", "None", "\n", "#", "/", "r#\"", "b'", "0x",
];

/// Makes one to three random changes to `text`: replacing a number, inserting junk, or repeating or
/// deleting a stretch.
fn damage(text: &str, rng: &mut Xoshiro256PlusPlus) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..4) {
        let at = text.floor_char_boundary(rng.random_range(0..=text.len()));
        let end = text.floor_char_boundary(at + rng.random_range(0..40));
        // Most changes are to numbers, because a file must still parse for its damage to reach the
        // rules.
        match (
            rng.random_range(0..10),
            text[at..].find(|character: char| character.is_ascii_digit()).map(|offset| at + offset),
        ) {
            (0..7, Some(start)) => {
                let length = text[start..]
                    .find(|character: char| !character.is_ascii_digit() && character != '.')
                    .unwrap_or(0);
                text.replace_range(start..start + length, NUMBERS.choose(rng).unwrap());
            }
            (7, _) => text.insert_str(at, JUNK.choose(rng).unwrap()),
            (8, _) => text = [&text[..end], &text[at..]].concat(),
            _ => text.replace_range(at..end, ""),
        }
    }
    text
}

#[test]
fn damaged_levels_units_and_plans_are_refused_or_play() {
    let rounds = std::env::var("SIGHTLINE_DAMAGE").map_or(400, |rounds| rounds.parse().unwrap());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(8);
    let names = [
        "classic",
        "bands",
        "drones",
        "boulders",
        "campaign/07-the-ford",
        "campaign/09-the-long-way-round",
        "campaign/12-eclipse",
    ];
    // The shipped kinds are written into a level, so that they are damaged too.
    let units = read_shipped("assets/units.ron").replace("format: 3,", "");
    let with_units = read_shipped("assets/levels/campaign/12-eclipse.ron")
        .trim_end()
        .strip_suffix(')')
        .unwrap()
        .to_owned()
        + &units[units.find("\n(").unwrap() + 2..];
    let levels: Vec<_> = names
        .iter()
        .map(|name| read_shipped(&format!("assets/levels/{name}.ron")))
        .chain([with_units.clone(), with_units])
        .collect();
    for level in &levels {
        Level::parse(level).unwrap_or_else(|error| panic!("before any damage: {error}"));
    }
    let plan = read_shipped("assets/solutions/12-eclipse.ron");
    let mut played = 0;
    for _ in 0..rounds {
        let (level, plan) =
            (damage(levels.choose(&mut rng).unwrap(), &mut rng), damage(&plan, &mut rng));
        let outcome = std::panic::catch_unwind(|| {
            let plan = Plan::parse(&plan).unwrap_or_default();
            Level::parse(&level).map(|level| Battle::following(level, &plan).run(12.0).summary())
        });
        match outcome.unwrap_or_else(|_| panic!("{level}\n{plan}")) {
            Ok(_) => played += 1,
            Err(report) => assert!(report.to_string().contains("level.ron:"), "{report}"),
        }
    }
    assert!(played > rounds / 8 && played < rounds * 7 / 8, "{played} played");
}
