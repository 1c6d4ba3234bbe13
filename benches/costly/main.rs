//! Measures the time and memory used by levels that are valid but unusually expensive. Each case
//! runs at two sizes, to show how it scales, and under a memory limit.
//!
//! `cargo bench --profile dev --no-default-features --bench costly [-- CASE..]`

mod memory;
mod scenes;

use std::time::Instant;

use sightline::{Battle, Level, Plan};

use self::scenes::{CASES, Scene};

/// How long each battle is played, in seconds of game time.
const SECONDS: f64 = 5.0;
/// How many times each scene is measured. Keeping only the fastest round reduces noise.
const ROUNDS: usize = 3;

fn main() {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, count, scene) in CASES {
        if filters.is_empty() || filters.iter().any(|filter| filter == name) {
            let [small, large] = [count / 10, count].map(|count| measure(&scene(count)));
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

/// The elapsed time and the peak heap memory of one round.
struct Cost {
    seconds: f64,
    megabytes: f64,
}

/// Measures loading `scene` and playing its first [`SECONDS`], and returns the cost of the fastest
/// round.
fn measure(scene: &Scene) -> Cost {
    let round = |_| {
        let start = Instant::now();
        let peak = memory::peak_during(|| {
            let level = Level::parse(&scene.level).unwrap_or_else(|error| panic!("{error}"));
            let plan = Plan::parse(&scene.plan).unwrap_or_else(|error| panic!("{error}"));
            assert!(Battle::following(level, &plan).run(SECONDS).summary().spawned > 0);
        });
        Cost { seconds: start.elapsed().as_secs_f64(), megabytes: peak as f64 / 1e6 }
    };
    (0..ROUNDS).map(round).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("a round")
}
