//! Measures how long a rehearsal takes on every wave of the campaign: with the stored plan's
//! defence, and with its defence from the wave before, which is what a player starts from.
//!
//! ```sh
//! cargo bench --profile dev --no-default-features --features internals --bench rehearsal
//! ```

mod campaign;

use std::{sync::Arc, time::Instant};

use sightline::{Level, Plan, bench};

/// A wave with at least this many troops counts as a horde.
const MIN_HORDE_SIZE: u64 = 200;

fn main() {
    let (mut ordinary, mut hordes) = (Vec::new(), Vec::new());
    for (name, path) in campaign::chosen_levels() {
        let level = Arc::new(Level::load(path).expect("a level"));
        let plan = Plan::load(campaign::assets().join("solutions").join(name)).expect("its plan");
        for is_behind in [false, true] {
            for (rehearse, wave) in bench::rehearsals(&level, &plan, is_behind).into_iter().zip(1..)
            {
                let (start, troops) = (Instant::now(), rehearse());
                let times = if troops < MIN_HORDE_SIZE { &mut ordinary } else { &mut hordes };
                let name = format!("{}, wave {wave}, {troops} troops", level.name());
                times.push((start.elapsed().as_secs_f64(), name));
            }
        }
    }
    for (heading, mut times) in [("ordinary waves", ordinary), ("hordes", hordes)] {
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        println!("{heading}: {} rehearsals", times.len());
        for (label, percent) in [("median", 50), ("nine in ten", 90), ("slowest", 100)] {
            let (seconds, name) = &times[(times.len() - 1) * percent / 100];
            println!("  {label:<12}{seconds:>6.3} s   {name}");
        }
    }
}
