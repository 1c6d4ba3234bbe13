//! Generates the yardstick, which is the standard benchmark scene, and its variations.

use bevy::math::{Vec2, vec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use sightline::{Battle, Level};

/// The number of horizontal gates that troops enter from, which spreads them over the whole field.
const ROWS: usize = 500;

/// The parameters from which a benchmark level is generated.
pub struct Scene {
    pub size: Vec2,
    pub walls: Vec<[Vec2; 2]>,
    /// Each turret's position, and its facing in degrees.
    pub turrets: Vec<(Vec2, f32)>,
    /// The number of troops.
    pub troops: usize,
    /// Extra RON fields for the troops' kind.
    pub troop: &'static str,
    /// Extra RON fields for the turrets' kind.
    pub turret: &'static str,
    /// A single gate for all troops to enter from, or `None` to spread them over [`ROWS`] gates.
    pub entrance: Option<[Vec2; 2]>,
}

impl Scene {
    /// Creates the standard scene. At a `scale` of 1 the field is 8000 by 5000, with 1,000 walls,
    /// 200 turrets and 100,000 troops. The counts grow in proportion to `scale`, and so does the
    /// area, up to the largest field.
    pub fn yardstick(scale: f32) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let size =
            if scale > 6.0 { Vec2::splat(20_000.0) } else { vec2(8000.0, 5000.0) * scale.sqrt() };
        let turrets = (0..(200.0 * scale) as usize)
            .map(|_| (point(&mut rng, size), rng.random_range(0.0..360.0)))
            .collect();
        let walls = walls((1000.0 * scale) as usize, size, 40.0..110.0);
        Self {
            size,
            walls,
            turrets,
            troops: (100_000.0 * scale) as usize,
            troop: "",
            turret: "",
            entrance: None,
        }
    }

    /// Writes the scene as RON, and parses that into a level.
    pub fn level(&self) -> Level {
        let line = |[a, b]: [Vec2; 2]| format!("[({}, {}), ({}, {})],", a.x, a.y, b.x, b.y);
        let row = |row| {
            self.entrance.unwrap_or(
                [0.0, self.size.x].map(|x| vec2(x, self.size.y * (row + 1) as f32 / ROWS as f32)),
            )
        };
        let gates: String =
            (0..ROWS).map(|index| format!("\"{index}\": {}", line(row(index)))).collect();
        let groups: String = (0..ROWS)
            .map(|row| {
                format!(
                    "(troop: \"troop\", count: {}, from: \"{row}\", every: 0, respawn: \"top\"),",
                    self.troops / ROWS
                )
            })
            .collect();
        let walls: String = self.walls.iter().copied().map(line).collect();
        let turrets: String = self
            .turrets
            .iter()
            .map(|(position, facing)| {
                format!(
                    "(kind: \"laser\", at: ({}, {}), facing: {facing}),",
                    position.x, position.y
                )
            })
            .collect();
        let Self { size: Vec2 { x, y }, troop, turret, .. } = self;
        let text = format!(
            r#"(size: ({x}, {y}), walls: [{walls}], gates: {{{gates}}}, turrets: [{turrets}], waves: [(groups: [{groups}])],
                turret_kinds: {{"laser": (cone: 40, bands: [(to: 300, act: Laser(damage: 2, reload: 0.1))], {turret})}},
                troop_kinds: {{"troop": (health: 60, speed: 40, {troop})}})"#
        );
        Level::parse(&text).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Returns a battle that has already run for five seconds, so that troops are sliding along
    /// walls, finding paths, dying and respawning.
    pub fn battle(&self) -> Battle {
        let mut battle = Battle::new(self.level());
        battle.run(5.0);
        battle
    }
}

/// Returns a random point in a field of `size`.
pub fn point(rng: &mut Xoshiro256PlusPlus, size: Vec2) -> Vec2 {
    size * vec2(rng.random(), rng.random())
}

/// Returns a random unit vector.
pub fn direction(rng: &mut Xoshiro256PlusPlus) -> Vec2 {
    Vec2::from_angle(rng.random_range(0.0..std::f32::consts::TAU))
}

/// Returns `count` random walls. Each lies in its own cell of a grid, so that no two cross, because
/// geo-visibility cannot handle crossing walls.
pub fn walls(count: usize, size: Vec2, lengths: std::ops::Range<f32>) -> Vec<[Vec2; 2]> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let columns = (count as f32 * size.x / size.y).sqrt().ceil() as usize;
    let cell = size / vec2(columns as f32, count.div_ceil(columns) as f32);
    let wall = |index: usize| {
        let half = direction(&mut rng) * rng.random_range(lengths.clone()) / 2.0;
        // Keep walls at least two troop diameters apart, so that no troop is ever shut in.
        let margin = half.abs() + 10.5;
        let middle = cell * vec2((index % columns) as f32, (index / columns) as f32)
            + margin
            + point(&mut rng, cell - 2.0 * margin);
        [middle - half, middle + half]
    };
    (0..count).map(wall).collect()
}
