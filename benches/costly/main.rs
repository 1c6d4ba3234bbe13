//! Levels that are within every limit and yet costly, each at two sizes, under a cap on memory.
//!
//! `cargo bench --profile dev --no-default-features --bench costly [-- CASE..]`

mod memory;
mod scenes;

use std::time::Instant;

use sightline::{Battle, Level, Plan};

use self::scenes::{CASES, Scene};

/// Game time played of each battle.
const SECONDS: f64 = 5.0;
const ROUNDS: usize = 3;

fn main() {
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, count, scene) in CASES {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            let [small, large] = [count / 10, count].map(|count| cost(&scene(count)));
            println!(
                "{name:<10} {:>5}: {:>6.3} s {:>4.0} MB   {count:>5}: {:>6.3} s {:>4.0} MB   {:>5.1}x",
                count / 10,
                small.seconds,
                small.megabytes,
                large.seconds,
                large.megabytes,
                large.seconds / small.seconds,
            );
        }
    }
}

struct Cost {
    seconds: f64,
    megabytes: f64,
}

/// Of loading a scene and playing its start, in the quickest round.
fn cost(scene: &Scene) -> Cost {
    let round = |_| {
        let began = Instant::now();
        let peak = memory::peak_during(|| {
            let level = Level::parse(&scene.level).unwrap_or_else(|error| panic!("{error}"));
            let plan = Plan::parse(&scene.plan).unwrap_or_else(|error| panic!("{error}"));
            assert!(Battle::following(level, &plan).run(SECONDS).summary().spawned > 0);
        });
        Cost { seconds: began.elapsed().as_secs_f64(), megabytes: peak as f64 / 1e6 }
    };
    (0..ROUNDS).map(round).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("a round")
}
