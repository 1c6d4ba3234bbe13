//! Measures how long the enemy takes to choose each wave of each night, against the solver's
//! defence.
//!
//! `cargo bench --profile dev --no-default-features --features internals --bench scout [-- MAP..]`

use std::{
    fs,
    path::Path,
    sync::Arc,
    thread::sleep,
    time::{Duration, Instant},
};

use sightline::{Level, bench};

/// The difficulty rank at which the nights are played.
const RANK: u8 = 3;

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/levels/nights");
    let mut maps =
        Vec::from_iter(fs::read_dir(folder).expect("the maps").flatten().map(|entry| entry.path()));
    let filters =
        Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with('-')));
    maps.retain(|map| {
        filters.is_empty() || filters.iter().any(|name| map.file_stem() == Some(name.as_ref()))
    });
    maps.sort();
    println!("seconds, for each wave that is scouted");
    for map in maps {
        let level = Arc::new(Level::load(map).expect("a night"));
        let mut battle = bench::solved_night(&level, RANK);
        print!("{:<14}", level.name());
        while bench::play_until_scouting(&mut battle) {
            let start = Instant::now();
            while bench::is_scouting(&battle) {
                sleep(Duration::from_millis(1));
            }
            print!("{:>6.2}", start.elapsed().as_secs_f64());
        }
        println!();
    }
}
