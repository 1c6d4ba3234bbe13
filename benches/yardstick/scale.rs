//! Measures how time and memory grow with the size of a battle, and the worst cases for a spatial
//! grid.

use bevy::math::vec2;
use sightline::{Battle, bench};

use crate::{
    bytes_in_use, median,
    scene::{Scene, walls},
    time_seconds,
};

/// How many times [`sizes`] measures each scene.
const ROUNDS: usize = 9;

/// Runs `ticks` ticks of `battle`, and returns the duration of each in milliseconds.
fn tick_times(battle: &mut Battle, ticks: usize) -> Vec<f64> {
    (0..ticks).map(|_| time_seconds(|| bench::tick(battle)) * 1e3).collect()
}

/// Prints the median and worst times of 300 ticks of `scene`.
fn measure(name: &str, scene: &Scene) {
    let mut battle = scene.battle();
    let times = tick_times(&mut battle, 300);
    let worst = times.iter().copied().fold(0.0, f64::max);
    println!("{name:<42} tick {:>8.2} ms   worst {worst:>8.2} ms", median(times));
}

/// Starts the yardstick scene with this many `troops`, and prints the process's resident memory in
/// bytes. It works only on Linux, and prints 0 elsewhere.
pub fn print_resident(troops: usize) {
    let _battle = Scene { troops, ..Scene::yardstick(1.0) }.battle();
    let pages: Option<usize> = std::fs::read_to_string("/proc/self/statm")
        .ok()
        .and_then(|statm| statm.split(' ').nth(1)?.parse().ok());
    print!("{}", pages.unwrap_or_default() * 4096);
}

/// Returns the resident memory of a battle with this many `troops`. It is measured in a new
/// process, so that earlier scenes do not inflate it.
fn resident_bytes(troops: usize) -> f64 {
    let run = std::env::current_exe().and_then(|program| {
        std::process::Command::new(program).args(["resident", &troops.to_string()]).output()
    });
    String::from_utf8_lossy(&run.expect("this program runs").stdout).parse().expect("a number")
}

/// Prints the tick time and the memory per troop for 10,000, 100,000 and 1,000,000 troops.
pub fn sizes() {
    let scenes = [0.1, 1.0, 10.0].map(Scene::yardstick);
    let mut battles = scenes.each_ref().map(Scene::battle);
    // Each scene runs 30 ticks in a row, so that the processor's caches are warm. The scenes take
    // turns and are compared within each round, because the machine's speed drifts.
    let rounds: Vec<[f64; 3]> = (0..ROUNDS)
        .map(|_| battles.each_mut().map(|battle| median(tick_times(battle, 30))))
        .collect();
    let median_of = |select: fn(&[f64; 3]) -> f64| median(rounds.iter().map(select).collect());
    println!(
        "10,000: {:.2} ms   100,000: {:.2} ms ({:.1}x)   1,000,000: {:.1} ms ({:.1}x)",
        median_of(|round| round[0]),
        median_of(|round| round[1]),
        median_of(|round| round[1] / round[0]),
        median_of(|round| round[2]),
        median_of(|round| round[2] / round[1]),
    );
    let [small, medium, large] = [10_000, 100_000, 1_000_000].map(resident_bytes);
    println!(
        "resident bytes for each troop: {:.0} up to 100,000, and {:.0} up to 1,000,000",
        (medium - small) / 9e4,
        (large - medium) / 9e5
    );
}

/// Prints the tick times of scenes that stress the spatial indexes, and the memory use of a long
/// battle.
pub fn bad_cases() {
    let yardstick = || Scene::yardstick(1.0);
    measure("the yardstick", &yardstick());
    let (turret_position, facing) = yardstick().turrets[0];
    let spawn_point = turret_position
        + bevy::math::Vec2::from_angle(facing.to_radians()) * 100.0
        + vec2(0.0, 200.0);
    measure(
        "all in one heap, under a turret",
        &Scene { entrance: Some([spawn_point, spawn_point]), ..yardstick() },
    );
    let pocket = vec![
        [vec2(3800.0, 3000.0), vec2(4000.0, 2800.0)],
        [vec2(4000.0, 2800.0), vec2(4200.0, 3000.0)],
    ];
    measure(
        "all in a pocket",
        &Scene {
            walls: pocket,
            entrance: Some([vec2(3900.0, 2920.0), vec2(4100.0, 2920.0)]),
            ..yardstick()
        },
    );
    measure("all dodgers", &Scene { troop: "gait: Dodge", ..yardstick() });
    measure("1,000 drones", &Scene { turret: "drones: (count: 5)", ..yardstick() });
    measure(
        "20,000 walls",
        &Scene { walls: walls(20_000, yardstick().size, 5.0..15.0), ..yardstick() },
    );

    let mut battle = Scene::yardstick(0.1).battle();
    for minutes in [2, 4, 6, 8, 10] {
        let spawned = battle.run(120.0).summary().spawned;
        println!(
            "10,000 respawning for {minutes:>2} game minutes       {spawned:>7} spawned   {:.2} MB",
            bytes_in_use() as f64 / 1e6
        );
    }
}
