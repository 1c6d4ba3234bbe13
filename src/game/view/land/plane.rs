//! A number for each texel of a picture.

use bevy::prelude::*;

use crate::{game::paint::Raster, geometry::Area};

#[derive(Clone)]
pub struct Plane {
    size: UVec2,
    /// Row by row from the top.
    values: Vec<f32>,
}

impl Plane {
    pub fn from_fn(size: UVec2, value: impl Fn(UVec2) -> f32) -> Self {
        let spots = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y)));
        Self { size, values: spots.map(value).collect() }
    }

    /// 1 inside any of `areas`, and 0 elsewhere.
    pub fn mask<'a>(frame: &Raster, areas: impl Iterator<Item = &'a Area>) -> Self {
        let (size, mut crossings) = (frame.size, Vec::new());
        let mut values = vec![0.0; frame.texels.len()];
        for area in areas {
            let edges: Vec<_> =
                area.edges().map(|edge| (frame.locate(edge.a), frame.locate(edge.b))).collect();
            let [top, bottom] = [area.bounds().max, area.bounds().min].map(|at| frame.locate(at).y);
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
                        values[from..to].fill(1.0);
                    }
                }
            }
        }
        Self { size, values }
    }

    /// Beyond the edge, the nearest value.
    #[inline]
    pub fn get(&self, spot: UVec2) -> f32 {
        let spot = spot.min(self.size - 1);
        self.values[(spot.y * self.size.x + spot.x) as usize]
    }

    /// Between the four values round `spot`.
    #[inline]
    pub fn sample(&self, spot: Vec2) -> f32 {
        let low = spot.as_uvec2();
        let share = spot - low.as_vec2();
        let row = |y| self.get(uvec2(low.x, y)).lerp(self.get(uvec2(low.x + 1, y)), share.x);
        row(low.y).lerp(row(low.y + 1), share.y)
    }

    /// Each value becomes a mean of those within twice `radius` texels.
    pub fn blurred(&self, radius: f32) -> Self {
        let radius = (radius.round() as usize).clamp(1, 64);
        (0..3).fold(self.smear_and_turn(radius), |plane, _| plane.smear_and_turn(radius))
    }

    /// A running mean along each row, which becomes a column.
    fn smear_and_turn(&self, radius: usize) -> Self {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let (mut values, share) = (vec![0.0; self.values.len()], 1.0 / (2 * radius + 1) as f32);
        for (y, row) in self.values.chunks_exact(width).enumerate() {
            let at = |x: usize| row[x.saturating_sub(radius).min(width - 1)];
            let mut sum: f32 = (0..=2 * radius).map(at).sum();
            for x in 0..width {
                values[x * height + y] = sum * share;
                sum += at(x + 2 * radius + 1) - at(x);
            }
        }
        Self { size: self.size.yx(), values }
    }
}
