//! One stretched and placed shape, and how it is seen.

use bevy::{math::Affine3A, prelude::*};

use super::{Lattice, Shape, Surface};

/// How far up the screen one unit of height moves a point.
pub const LEAN: f32 = 0.72;

/// Where a point above the field shows.
#[inline]
pub fn project(point: Vec3) -> Vec2 {
    vec2(point.x, point.y + LEAN * point.z)
}

pub struct Solid {
    shape: Shape,
    /// From the shape's own space to the field.
    placement: Affine3A,
    /// The inverse of that, less its translation.
    to_local: Mat3A,
    /// In the units that its model was built in, which its pattern is measured in too.
    half_size: Vec3A,
    pub surface: Surface,
}

/// What a solid is like at one point of its surface.
pub struct Sample {
    pub color: Vec3A,
    pub normal: Vec3A,
}

impl Solid {
    /// `frame` places its centre and turns it.
    pub(super) fn new(shape: Shape, frame: Affine3A, half_size: Vec3, surface: Surface) -> Self {
        let half_size = half_size.max(Vec3::splat(1e-4));
        let placement = frame * Affine3A::from_scale(half_size);
        let to_local = placement.matrix3.inverse();
        Self { shape, placement, to_local, half_size: half_size.into(), surface }
    }

    /// Its three half axes as they show with this `lean`.
    fn projected_axes(&self, lean: f32) -> [Vec2; 3] {
        let Mat3A { x_axis, y_axis, z_axis } = self.placement.matrix3;
        [x_axis, y_axis, z_axis].map(|axis| vec2(axis.x, axis.y + lean * axis.z))
    }

    /// A box round all that it covers when it is seen with this `lean`.
    pub fn bounds(&self, lean: f32) -> Rect {
        let ([a, b, c], centre) = (self.projected_axes(lean), self.placement.translation);
        let half_size = match self.shape {
            Shape::Ball => (a * a + b * b + c * c).map(f32::sqrt),
            Shape::Cone { .. } => (a * a + b * b).map(f32::sqrt) + c.abs(),
            Shape::Block | Shape::Hull(_) => a.abs() + b.abs() + c.abs(),
        };
        Rect::from_center_half_size(vec2(centre.x, centre.y + lean * centre.z), half_size)
    }

    /// Calls `visit` with the index of each cell that it covers, and the height at which it is seen there.
    #[inline]
    pub(super) fn rasterize(
        &self,
        lattice: &Lattice,
        lean: f32,
        mut visit: impl FnMut(usize, f32),
    ) {
        let bounds = self.bounds(lean);
        let cells =
            |from: f32, to: f32, count: u32| (from + 0.5) as u32..((to + 0.5) as u32).min(count);
        let (top, bottom) = (lattice.locate(bounds.max).y, lattice.locate(bounds.min).y);

        // Each row is searched only near the longest axis, so a long slanting solid costs no more
        // than its area.
        let mut axes = self.projected_axes(lean);
        axes.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
        let (spine, padding, centre) = (axes[0], axes[1].abs() + axes[2].abs(), bounds.center());
        let (ray, step) =
            (self.to_local * vec3a(0.0, -lean, 1.0), self.to_local.x_axis * lattice.step);
        for row in cells(top, bottom, lattice.size.y) {
            let rise = lattice.centre(uvec2(0, row)).y - centre.y;
            let [one, other] = match spine.y.abs() > 1e-6 {
                true => {
                    [rise - padding.y, rise + padding.y].map(|y| (y / spine.y).clamp(-1.0, 1.0))
                }
                false => [-1.0, 1.0],
            }
            .map(|share| centre.x + share * spine.x);
            let left = (one.min(other) - padding.x).max(bounds.min.x);
            let right = (one.max(other) + padding.x).min(bounds.max.x);
            let [left, right] = [left, right].map(|x| lattice.locate(vec2(x, 0.0)).x);
            let columns = cells(left, right, lattice.size.x);
            let first = lattice.centre(uvec2(columns.start, row)).extend(0.0);
            let mut origin = self.to_local * (Vec3A::from(first) - self.placement.translation);
            for column in columns {
                if let Some(height) = self.shape.last_crossing(origin, ray) {
                    visit(lattice.index(uvec2(column, row)), height);
                }
                origin += step;
            }
        }
    }

    /// `point` is on its surface.
    #[inline]
    pub fn sample(&self, point: Vec3A) -> Sample {
        let local = self.to_local * (point - self.placement.translation);
        let normal = self.to_local.transpose() * self.shape.normal(local, self.half_size);
        let is_round = matches!(self.shape, Shape::Cone { .. } | Shape::Ball);
        let tone = self.surface.pattern.tone(local * self.half_size, self.half_size, is_round);
        Sample {
            color: Vec3A::from(self.surface.color) * tone,
            normal: normal.normalize_or(Vec3A::Z),
        }
    }
}
