//! How time and memory grow with the scene, and the cases that are worst for a grid.

use bevy::math::vec2;
use sightline::{Battle, bench};

use crate::{
    bytes_in_use, median,
    scene::{Scene, walls},
    seconds,
};

fn tick_times(battle: &mut Battle) -> Vec<f64> {
    (0..120).map(|_| seconds(|| bench::tick(battle)) * 1e3).collect()
}

fn measure(name: &str, scene: &Scene) {
    let mut battle = scene.battle();
    let times = tick_times(&mut battle);
    let worst = times.iter().copied().fold(0.0, f64::max);
    // What goes with the battle, less what goes with one of the same map and a fifth of the troops.
    let freed = |battle: Battle| {
        let before = bytes_in_use();
        drop(battle);
        (before - bytes_in_use()) as f64
    };
    let mut few = Battle::new(
        Scene {
            troops: scene.troops / 5,
            walls: scene.walls.clone(),
            turrets: scene.turrets.clone(),
            ..*scene
        }
        .level(),
    );
    few.run(5.0);
    let each = (freed(battle) - freed(few)) / (scene.troops as f64 * 0.8);
    println!(
        "{name:<42} tick {:>8.2} ms   worst {worst:>8.2} ms   {each:>4.0} bytes a troop",
        median(times)
    );
}

pub fn sizes() {
    for scale in [0.1, 1.0, 10.0] {
        let scene = Scene::yardstick(scale);
        measure(&format!("{} troops", scene.troops), &scene);
    }
}

pub fn bad_cases() {
    let yardstick = || Scene::yardstick(1.0);
    let (watched, facing) = yardstick().turrets[0];
    let heap =
        watched + bevy::math::Vec2::from_angle(facing.to_radians()) * 100.0 + vec2(0.0, 200.0);
    measure(
        "all in one heap, under a turret",
        &Scene { entrance: Some([heap, heap]), ..yardstick() },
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
        &Scene { walls: walls(20_000, yardstick().size, 15.0..30.0), ..yardstick() },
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
