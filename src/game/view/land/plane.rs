//! A number for each cell of a lattice, which can be read at any point of the field.

use bevy::prelude::*;

use crate::{
    game::sculpt::Lattice,
    geometry::{Area, Segment},
};

#[derive(Clone)]
pub struct Plane {
    pub lattice: Lattice,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn filled(lattice: Lattice, value: f32) -> Self {
        Self { lattice, values: vec![value; lattice.cell_count()] }
    }

    /// `value` is given the middle of each cell.
    pub fn from_fn(lattice: Lattice, value: impl Fn(Vec2) -> f32) -> Self {
        Self { lattice, values: lattice.cells().map(|cell| value(lattice.centre(cell))).collect() }
    }

    /// 1 inside any of `areas`, and 0 elsewhere.
    pub fn mask<'a>(lattice: Lattice, areas: impl Iterator<Item = &'a Area>) -> Self {
        let (mut plane, mut crossings, size) =
            (Self::filled(lattice, 0.0), Vec::new(), lattice.size);
        for area in areas {
            let edges =
                Vec::from_iter(area.edges().map(|it| (lattice.locate(it.a), lattice.locate(it.b))));
            let [top, bottom] =
                [area.bounds().max, area.bounds().min].map(|at| lattice.locate(at).y);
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
                        plane.values[from..to].fill(1.0);
                    }
                }
            }
        }
        plane
    }

    /// The distance to the nearest of `lines`, or `limit` if that is less.
    pub fn distances(lattice: Lattice, lines: impl Iterator<Item = Segment>, limit: f32) -> Self {
        let mut plane = Self::filled(lattice, limit);
        for line in lines {
            let Rect { min, max } = line.bounds().inflate(limit);
            let first = lattice.locate(vec2(min.x, max.y)).as_uvec2();
            let last = lattice.locate(vec2(max.x, min.y)).ceil().as_uvec2().min(lattice.size);
            for cell in (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| uvec2(x, y)))
            {
                let nearest = &mut plane.values[lattice.index(cell)];
                *nearest = nearest.min(line.distance(lattice.centre(cell)));
            }
        }
        plane
    }

    /// Blends the four values round `point`. Beyond the edge, it takes the nearest.
    #[inline]
    pub fn at(&self, point: Vec2) -> f32 {
        let (spot, size) = (self.lattice.locate(point), self.lattice.size);
        let split = |place: f32, count: u32| {
            let place = (place - 0.5).max(0.0);
            let low = (place as u32).min(count - 1);
            (low as usize, (low + 1).min(count - 1) as usize, (place - low as f32).min(1.0))
        };
        let ((left, right, across), (upper, lower, down)) =
            (split(spot.x, size.x), split(spot.y, size.y));
        let (upper, lower, values) =
            (upper * size.x as usize, lower * size.x as usize, &self.values[..]);
        let above = values[upper + left].lerp(values[upper + right], across);
        above.lerp(values[lower + left].lerp(values[lower + right], across), down)
    }

    /// Each value becomes a weighted mean of those within about twice `radius`, in field units.
    pub fn blurred(&self, radius: f32) -> Self {
        let (radius, size) =
            (((radius / self.lattice.step).round() as usize).max(1), self.lattice.size);
        let mut values = self.values.clone();
        for width in [size.x, size.y, size.x, size.y] {
            values = smear_and_turn(&values, width as usize, radius);
        }
        Self { values, ..*self }
    }
}

/// Takes a running mean along each row, and makes each row a column.
fn smear_and_turn(values: &[f32], width: usize, radius: usize) -> Vec<f32> {
    let (height, share) = (values.len() / width, 1.0 / (2 * radius + 1) as f32);
    let mut turned = vec![0.0; values.len()];
    for (y, row) in values.chunks_exact(width).enumerate() {
        let at = |x: usize| row[x.saturating_sub(radius).min(width - 1)];
        let mut sum: f32 = (0..=2 * radius).map(at).sum();
        for x in 0..width {
            turned[x * height + y] = sum * share;
            sum += at(x + 2 * radius + 1) - at(x);
        }
    }
    turned
}
