//! Measures how long the solver takes on each campaign level to find a plan that loses no life,
//! with each of several seeds, and to give advice on each wave.
//!
//! ```sh
//! cargo bench --profile dev --no-default-features --features internals --bench solver -- 07 13
//! ```
//!
//! The arguments are the beginnings of the levels' names. With none, it measures every level.

mod campaign;

use std::{sync::Arc, time::Instant};

use sightline::{Level, Plan, bench};

/// The number of seeds that each level is solved with. One search's time is largely luck.
const SEED_COUNT: u64 = 5;

fn main() {
    println!("{:<30}{:<32}advice, by wave", "seconds", "plan, by seed");
    for (name, path) in campaign::chosen_levels() {
        let level = Arc::new(Level::load(path).expect("a level"));
        let stored =
            Plan::load(campaign::assets().join("solutions").join(&name)).expect("its plan");
        let plans = (0..SEED_COUNT).map(|seed| time(|| bench::finds_flawless_plan(&level, seed)));
        let advice = bench::advice_requests(&level, &stored).into_iter().map(time);
        println!("{name:<28}{}  {}", String::from_iter(plans), String::from_iter(advice));
    }
}

/// Runs `search` and formats the seconds that it took, followed by `!` if it found nothing.
fn time(search: impl FnOnce() -> bool) -> String {
    let (start, mark) = (Instant::now(), if search() { ' ' } else { '!' });
    format!("{:>5.1}{mark}", start.elapsed().as_secs_f64())
}
