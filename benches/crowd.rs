//! Measures a tick of a crowd at its worst: heaped behind a narrow gap, or entering at one point.
//!
//! `cargo bench --profile dev --no-default-features --features internals --bench crowd`

use std::time::Instant;

use sightline::{Battle, Level, bench};

/// How many ticks are timed.
const TICKS: usize = 300;

fn main() {
    println!("milliseconds a tick: the median, and the worst");
    for count in [3_000, 30_000] {
        // The heap has formed after 15 seconds, and the gap has let few through.
        for (case, gate, is_crowd, warm_up) in [
            ("at a gap", "top", true, 15.0),
            ("the same with no crowd", "top", false, 4.0),
            ("entering at one point", "point", true, 0.0),
        ] {
            let mut battle = Battle::new(level(count, gate, is_crowd));
            battle.run(warm_up);
            let mut times = [0.0; TICKS].map(|_| {
                let start = Instant::now();
                bench::tick(&mut battle);
                start.elapsed().as_secs_f64() * 1e3
            });
            times.sort_by(f64::total_cmp);
            println!("{count:>6} {case:<24} {:>6.2} {:>6.2}", times[TICKS / 2], times[TICKS - 1]);
        }
    }
}

/// Returns a level in which `count` mites enter by `gate`, and walk to a gap 30 wide in a wall. The
/// field grows with the count, so that the heap always has room.
fn level(count: u32, gate: &str, is_crowd: bool) -> Level {
    let size = 16 * count.isqrt();
    let (middle, speed) = (size / 2, size / 10);
    let (left, right, height) = (middle - 15, middle + 15, size - 100);
    let text = format!(
        r#"(size: ({size}, {size}), crowd: {is_crowd}, gates: {{"point": [({middle}, {height})]}},
            walls: [[(0, 100), ({left}, 100)], [({right}, 100), ({size}, 100)]],
            troop_kinds: {{"mite": (speed: {speed})}},
            waves: [(groups: [(troop: "mite", count: {count}, from: "{gate}", every: 0)])])"#
    );
    Level::parse(&text).unwrap_or_else(|error| panic!("{error}"))
}
