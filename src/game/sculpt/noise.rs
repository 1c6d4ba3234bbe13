//! Smooth, tiling noise. It is computed once into a table, which both the CPU and the GPU sample.

use std::sync::LazyLock;

use bevy::prelude::*;
use fastnoise_lite::{FastNoiseLite, FractalType};

/// The width and height of [`TABLE`], in entries.
pub const TABLE_SIZE: usize = 256;
/// The size of the largest features of the noise, in table entries.
const WAVELENGTH: f32 = 16.0;

/// The noise values, row by row. They have a mean near 0 and a standard deviation of 1.
pub static TABLE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut generator = FastNoiseLite::with_seed(7);
    generator.set_frequency(Some(0.55 / WAVELENGTH));
    generator.set_fractal_type(Some(FractalType::FBm));
    generator.set_fractal_octaves(Some(3));
    // To make the table tile, entries near its far edge are cross-faded with the noise just before
    // its near edge. This gives the coordinates to sample along one axis, with their weights.
    let weighted_coordinates = |index: usize| {
        let (coordinate, side) = (index as f32, TABLE_SIZE as f32);
        let fraction = ((coordinate - side) / WAVELENGTH + 1.0).max(0.0);
        [(coordinate, 1.0 - fraction), (coordinate - side, fraction)]
            .into_iter()
            .filter(|&(_, weight)| weight > 0.0)
    };
    let value = |index: usize| -> f32 {
        let corners = weighted_coordinates(index % TABLE_SIZE)
            .flat_map(|x| weighted_coordinates(index / TABLE_SIZE).map(move |y| (x, y)));
        corners.map(|(x, y)| generator.get_noise_2d(x.0, y.0) * (x.1 * y.1).sqrt()).sum()
    };
    let values = Vec::from_iter((0..TABLE_SIZE * TABLE_SIZE).map(value));
    let deviation =
        (values.iter().map(|value| value * value).sum::<f32>() / values.len() as f32).sqrt();
    values.into_iter().map(|value| value / deviation).collect()
});

/// Samples the noise at `point` with bilinear filtering. The result is mostly between -2 and 2, and
/// its features are about one unit across.
#[inline]
pub fn sample(point: Vec2) -> f32 {
    let (x, y) = (point.x * WAVELENGTH, point.y * WAVELENGTH);
    let (column, row, table) = (floor(x), floor(y), &TABLE[..]);
    let (across, down) = (x - column as f32, y - row as f32);
    let wrap = |index: i32| index as usize % TABLE_SIZE;
    let (left, right) = (wrap(column), wrap(column.wrapping_add(1)));
    let (upper, lower) = (wrap(row) * TABLE_SIZE, wrap(row.wrapping_add(1)) * TABLE_SIZE);
    let above = table[upper + left].lerp(table[upper + right], across);
    above.lerp(table[lower + left].lerp(table[lower + right], across), down)
}

/// Hashes a cell to a number from 0 to 1 that is unrelated to those of its neighbours.
#[inline]
pub fn hash_cell(column: i32, row: i32) -> f32 {
    let mixed = (column as u32).wrapping_mul(0x9E37_79B9) ^ (row as u32).wrapping_mul(0x85EB_CA6B);
    ((mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35) >> 8) as f32 / (1 << 24) as f32
}

/// Rounds `value` down. `f32::floor` is a library call on the baseline x86-64 target, which is too
/// slow to make for every texel.
#[inline]
pub fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    truncated.wrapping_sub(i32::from(value < truncated as f32))
}

/// Rises smoothly from 0 where `value` equals `from` to 1 where it equals `to`. Either end may be
/// the greater.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let fraction = ((value - from) / (to - from)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}
