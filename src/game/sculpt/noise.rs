//! Smooth noise that repeats. It is worked out once and then looked up, on the CPU and the GPU alike.

use std::sync::LazyLock;

use bevy::prelude::*;
use fastnoise_lite::{FastNoiseLite, FractalType};

/// The table's width and height.
pub const SIDE: usize = 256;
/// The size of its largest features, in entries.
const WAVELENGTH: f32 = 16.0;

/// Row by row. The values have a mean near 0 and a standard deviation of 1.
pub static TABLE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut source = FastNoiseLite::with_seed(7);
    source.set_frequency(Some(0.55 / WAVELENGTH));
    source.set_fractal_type(Some(FractalType::FBm));
    source.set_fractal_octaves(Some(3));
    // Near the far edge it blends into what lies before the near edge, so that it repeats.
    let sides = |index: usize| {
        let (at, side) = (index as f32, SIDE as f32);
        let share = ((at - side) / WAVELENGTH + 1.0).max(0.0);
        [(at, 1.0 - share), (at - side, share)].into_iter().filter(|&(_, weight)| weight > 0.0)
    };
    let value = |index: usize| -> f32 {
        let corners = sides(index % SIDE).flat_map(|x| sides(index / SIDE).map(move |y| (x, y)));
        corners.map(|(x, y)| source.get_noise_2d(x.0, y.0) * (x.1 * y.1).sqrt()).sum()
    };
    let values = Vec::from_iter((0..SIDE * SIDE).map(value));
    let deviation = (values.iter().map(|it| it * it).sum::<f32>() / values.len() as f32).sqrt();
    values.into_iter().map(|it| it / deviation).collect()
});

/// Mostly between -2 and 2, with features about one unit across.
#[inline]
pub fn smooth(point: Vec2) -> f32 {
    let (x, y) = (point.x * WAVELENGTH, point.y * WAVELENGTH);
    let (column, row, table) = (floor(x), floor(y), &TABLE[..]);
    let (across, down) = (x - column as f32, y - row as f32);
    let wrap = |index: i32| index as usize % SIDE;
    let (left, right) = (wrap(column), wrap(column.wrapping_add(1)));
    let (upper, lower) = (wrap(row) * SIDE, wrap(row.wrapping_add(1)) * SIDE);
    let above = table[upper + left].lerp(table[upper + right], across);
    above.lerp(table[lower + left].lerp(table[lower + right], across), down)
}

/// From 0 to 1, and unrelated to its value in the next cell.
#[inline]
pub fn of_cell(column: i32, row: i32) -> f32 {
    let mixed = (column as u32).wrapping_mul(0x9E37_79B9) ^ (row as u32).wrapping_mul(0x85EB_CA6B);
    ((mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35) >> 8) as f32 / (1 << 24) as f32
}

/// Rounds down. `f32::floor` is a library call on the baseline x86-64 target, and too slow per texel.
#[inline]
pub fn floor(value: f32) -> i32 {
    let whole = value as i32;
    whole.wrapping_sub(i32::from(value < whole as f32))
}

/// Rises smoothly from 0 where `value` is `from` to 1 where it is `to`.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
