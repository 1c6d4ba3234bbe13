//! The yardstick scene and its variations, as level files.

use bevy::math::{Vec2, vec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use sightline::{Battle, Level};

/// Troops enter along this many level lines, which spreads them over the field.
const ROWS: usize = 500;

pub struct Scene {
    pub size: Vec2,
    pub walls: Vec<[Vec2; 2]>,
    pub turrets: Vec<(Vec2, f32)>,
    pub troops: usize,
    /// More fields of the troop's kind and the turret's.
    pub troop: &'static str,
    pub turret: &'static str,
    /// The one gate that everyone enters by, in place of the rows.
    pub entrance: Option<[Vec2; 2]>,
}

impl Scene {
    /// At a `scale` of 1: 8000 by 5000, with 1,000 walls, 200 turrets and 100,000 troops.
    pub fn yardstick(scale: f32) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let size =
            if scale > 6.0 { Vec2::splat(20_000.0) } else { vec2(8000.0, 5000.0) * scale.sqrt() };
        let turrets = (0..(200.0 * scale) as usize)
            .map(|_| (point(&mut random, size), random.random_range(0.0..360.0)))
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
            .map(|(at, facing)| {
                format!("(kind: \"laser\", at: ({}, {}), facing: {facing}),", at.x, at.y)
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

    /// Five seconds in, when troops are sliding, finding their way out, dying and coming back.
    pub fn battle(&self) -> Battle {
        let mut battle = Battle::new(self.level());
        battle.run(5.0);
        battle
    }
}

pub fn point(random: &mut Xoshiro256PlusPlus, size: Vec2) -> Vec2 {
    size * vec2(random.random(), random.random())
}

pub fn direction(random: &mut Xoshiro256PlusPlus) -> Vec2 {
    Vec2::from_angle(random.random_range(0.0..std::f32::consts::TAU))
}

/// One to a cell of a grid, anywhere in it, so that none cross: geo-visibility cannot take walls that do.
pub fn walls(count: usize, size: Vec2, lengths: std::ops::Range<f32>) -> Vec<[Vec2; 2]> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let columns = (count as f32 * size.x / size.y).sqrt().ceil() as usize;
    let cell = size / vec2(columns as f32, count.div_ceil(columns) as f32);
    let wall = |index: usize| {
        let half = direction(&mut random) * random.random_range(lengths.clone()) / 2.0;
        // Two diameters from the next, so that no troop is ever shut in.
        let margin = half.abs() + 10.5;
        let middle = cell * vec2((index % columns) as f32, (index / columns) as f32)
            + margin
            + point(&mut random, cell - 2.0 * margin);
        [middle - half, middle + half]
    };
    (0..count).map(wall).collect()
}
