//! A grid of numbers that can be sampled at any point of the field.

use bevy::prelude::*;

use crate::{
    game::sculpt::TexelGrid,
    geometry::{Area, Segment},
};

/// One number for each cell of a grid, such as a mask, a distance field or a height map.
#[derive(Clone)]
pub struct ScalarGrid {
    /// Where the cells lie on the field.
    pub grid: TexelGrid,
    /// The number in each cell, row by row from the top left.
    pub values: Vec<f32>,
}

impl ScalarGrid {
    /// Returns `grid` with the same `value` in every cell.
    pub fn filled(grid: TexelGrid, value: f32) -> Self {
        Self { grid, values: vec![value; grid.cell_count()] }
    }

    /// Fills `grid` by calling `value` with the centre of each cell.
    pub fn from_fn(grid: TexelGrid, value: impl Fn(Vec2) -> f32) -> Self {
        Self { grid, values: grid.cells().map(|cell| value(grid.centre(cell))).collect() }
    }

    /// Returns a mask that is 1 inside any of `areas` and 0 elsewhere. Each area is filled row by
    /// row, by the non-zero winding rule.
    pub fn mask<'a>(grid: TexelGrid, areas: impl Iterator<Item = &'a Area>) -> Self {
        let (mut result, mut crossings, size) = (Self::filled(grid, 0.0), Vec::new(), grid.size);
        for area in areas {
            let edges = Vec::from_iter(
                area.edges().map(|edge| (grid.grid_position(edge.a), grid.grid_position(edge.b))),
            );
            let [top, bottom] =
                [area.bounds().max, area.bounds().min].map(|corner| grid.grid_position(corner).y);
            for row in top as u32..(bottom.ceil() as u32).min(size.y) {
                let y = row as f32 + 0.5;
                let crossed = edges.iter().filter(|(a, b)| (a.y > y) != (b.y > y));
                crossings.clear();
                crossings.extend(crossed.map(|(a, b)| {
                    (a.x.lerp(b.x, (y - a.y) / (b.y - a.y)), if a.y < b.y { 1 } else { -1 })
                }));
                crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
                let mut winding = 0;
                for pair in crossings.windows(2) {
                    winding += pair[0].1;
                    let [from, to] = [pair[0].0, pair[1].0]
                        .map(|x| (row * size.x + (x.round() as u32).min(size.x)) as usize);
                    if winding != 0 {
                        result.values[from..to].fill(1.0);
                    }
                }
            }
        }
        result
    }

    /// Returns a distance field, in which each cell holds its distance to the nearest of `lines`,
    /// up to `limit`.
    pub fn distances(grid: TexelGrid, lines: impl Iterator<Item = Segment>, limit: f32) -> Self {
        let mut result = Self::filled(grid, limit);
        for line in lines {
            let Rect { min, max } = line.bounds().inflate(limit);
            let first = grid.grid_position(vec2(min.x, max.y)).as_uvec2();
            let last = grid.grid_position(vec2(max.x, min.y)).ceil().as_uvec2().min(grid.size);
            for cell in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| uvec2(x, y)))
            {
                let nearest = &mut result.values[grid.index(cell)];
                *nearest = nearest.min(line.distance(grid.centre(cell)));
            }
        }
        result
    }

    /// Samples the values at `point` with bilinear filtering. Outside the grid, it uses the nearest
    /// edge.
    #[inline]
    pub fn sample(&self, point: Vec2) -> f32 {
        let (coordinates, size) = (self.grid.grid_position(point), self.grid.size);
        let split = |coordinate: f32, count: u32| {
            let coordinate = (coordinate - 0.5).max(0.0);
            let low = (coordinate as u32).min(count - 1);
            (low as usize, (low + 1).min(count - 1) as usize, (coordinate - low as f32).min(1.0))
        };
        let ((left, right, across), (upper, lower, down)) =
            (split(coordinates.x, size.x), split(coordinates.y, size.y));
        let (upper, lower, values) =
            (upper * size.x as usize, lower * size.x as usize, &self.values[..]);
        let above = values[upper + left].lerp(values[upper + right], across);
        above.lerp(values[lower + left].lerp(values[lower + right], across), down)
    }

    /// Returns a blurred copy, made by two box blurs along each axis. Each value becomes a weighted
    /// mean of those within about twice `radius`, in field units.
    pub fn blurred(&self, radius: f32) -> Self {
        let (radius, size) =
            (((radius / self.grid.cell_size).round() as usize).max(1), self.grid.size);
        let mut values = self.values.clone();
        for width in [size.x, size.y, size.x, size.y] {
            values = blur_rows_and_transpose(&values, width as usize, radius);
        }
        Self { values, ..*self }
    }
}

/// Applies a box blur along each row and transposes the result, so that a second call blurs the
/// columns.
fn blur_rows_and_transpose(values: &[f32], width: usize, radius: usize) -> Vec<f32> {
    let (height, weight) = (values.len() / width, 1.0 / (2 * radius + 1) as f32);
    let mut transposed = vec![0.0; values.len()];
    for (y, row) in values.chunks_exact(width).enumerate() {
        let value = |x: usize| row[x.saturating_sub(radius).min(width - 1)];
        let mut sum: f32 = (0..=2 * radius).map(value).sum();
        for x in 0..width {
            transposed[x * height + y] = sum * weight;
            sum += value(x + 2 * radius + 1) - value(x);
        }
    }
    transposed
}
