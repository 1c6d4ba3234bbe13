//! Measures how long the workshop's Balance takes on campaign levels: from nothing, and again after
//! each of two edits.
//!
//! ```sh
//! cargo bench --profile dev --no-default-features --features internals --bench balance -- 12 20
//! ```
//!
//! The arguments are the beginnings of the levels' names. With none, it measures every level.

mod campaign;

use std::{fs, sync::Arc, time::Instant};

use sightline::{Level, bench};

fn main() {
    println!("seconds to each verdict (lives lost, credits spent)");
    for (name, path) in campaign::chosen_levels() {
        println!("{name}");
        let original = fs::read_to_string(path).expect("a level");
        let first_edit = with_more_troops(&original);
        let second_edit = with_extra_group(&first_edit);
        let versions = [original, first_edit, second_edit]
            .map(|text| Arc::new(Level::parse(&text).expect("a valid level")));
        let mut start = Instant::now();
        bench::balance_in_turn(&versions, |is_last, lives_lost, spent| {
            print!("{:>7.1} ({lives_lost}, {spent})", start.elapsed().as_secs_f64());
            if is_last {
                println!();
                start = Instant::now();
            }
        });
    }
}

/// Returns the level with a third more troops in the middle one of its groups.
fn with_more_troops(level: &str) -> String {
    let waves = level.find("waves:").expect("waves");
    let counts = Vec::from_iter(level[waves..].match_indices("count: "));
    let (offset, label) = counts[counts.len() / 2];
    let (before, rest) = level.split_at(waves + offset + label.len());
    let (count, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).expect("more"));
    format!("{before}{}{after}", (4 * count.parse::<u32>().expect("a count")).div_ceil(3))
}

/// Returns the level with the first group of its last wave sent twice.
fn with_extra_group(level: &str) -> String {
    let (before, after) = level.rsplit_once("groups: [").expect("a wave");
    let (first_group, _) = after.split_once("),").expect("a group");
    format!("{before}groups: [{first_group}),{after}")
}
