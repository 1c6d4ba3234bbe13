//! A solid is a shape that has been scaled and placed. This file projects, rasterises and samples
//! solids.

use bevy::{math::Affine3A, prelude::*};

use super::{Shape, Surface, TexelGrid};

/// The shear of the oblique projection: how far up the screen one unit of height moves a point.
pub const HEIGHT_SHEAR: f32 = 0.72;

/// Returns the position on the field at which a point above the ground is drawn.
#[inline]
pub fn project(point: Vec3) -> Vec2 {
    vec2(point.x, point.y + HEIGHT_SHEAR * point.z)
}

/// One primitive of a model: a convex shape with a size, a placement and a surface.
pub struct Solid {
    shape: Shape,
    /// The transform from the shape's local space to the field.
    to_field: Affine3A,
    /// The inverse of `to_field`, without its translation.
    to_local: Mat3A,
    /// Half the solid's size along each local axis, in the units that its model was built in. Its
    /// pattern is measured in the same units.
    half_size: Vec3A,
    /// The solid's material.
    pub surface: Surface,
}

/// The colour and unit normal at one point on a solid's surface.
pub struct SurfaceSample {
    /// The linear colour, with the surface's pattern applied but no lighting.
    pub color: Vec3A,
    pub normal: Vec3A,
}

impl Solid {
    /// Creates a solid that is `shape` scaled by `half_size` and then moved by `transform`.
    pub(super) fn new(
        shape: Shape,
        transform: Affine3A,
        half_size: Vec3,
        surface: Surface,
    ) -> Self {
        let half_size = half_size.max(Vec3::splat(1e-4));
        let to_field = transform * Affine3A::from_scale(half_size);
        let to_local = to_field.matrix3.inverse();
        Self { shape, to_field, to_local, half_size: half_size.into(), surface }
    }

    /// Returns the solid's three half axes, projected with the given `shear`.
    fn projected_axes(&self, shear: f32) -> [Vec2; 3] {
        let Mat3A { x_axis, y_axis, z_axis } = self.to_field.matrix3;
        [x_axis, y_axis, z_axis].map(|axis| vec2(axis.x, axis.y + shear * axis.z))
    }

    /// Returns the bounding box of the solid, projected with the given `shear`.
    pub fn bounds(&self, shear: f32) -> Rect {
        let ([a, b, c], centre) = (self.projected_axes(shear), self.to_field.translation);
        let half_size = match self.shape {
            Shape::Ball => (a * a + b * b + c * c).map(f32::sqrt),
            Shape::Cone { .. } => (a * a + b * b).map(f32::sqrt) + c.abs(),
            Shape::RoundedBox | Shape::ConvexHull(_) => a.abs() + b.abs() + c.abs(),
        };
        Rect::from_center_half_size(vec2(centre.x, centre.y + shear * centre.z), half_size)
    }

    /// Casts a view ray through each cell of `grid` near the solid. For every ray that hits, calls
    /// `visit` with the index of the cell and the height of the visible point.
    #[inline]
    pub(super) fn rasterize(
        &self,
        grid: &TexelGrid,
        shear: f32,
        mut visit: impl FnMut(usize, f32),
    ) {
        let bounds = self.bounds(shear);
        let cell_range =
            |from: f32, to: f32, count: u32| (from + 0.5) as u32..((to + 0.5) as u32).min(count);
        let (top, bottom) = (grid.grid_position(bounds.max).y, grid.grid_position(bounds.min).y);

        // Each row is searched only near the solid's longest axis, so the cost of a long slanting
        // solid follows its area and not that of its bounding box.
        let mut axes = self.projected_axes(shear);
        axes.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
        let (long_axis, padding, centre) =
            (axes[0], axes[1].abs() + axes[2].abs(), bounds.center());
        let (ray, step) =
            (self.to_local * vec3a(0.0, -shear, 1.0), self.to_local.x_axis * grid.cell_size);
        for row in cell_range(top, bottom, grid.size.y) {
            let offset_y = grid.centre(uvec2(0, row)).y - centre.y;
            let [start_x, end_x] = match long_axis.y.abs() > 1e-6 {
                true => [offset_y - padding.y, offset_y + padding.y]
                    .map(|y| (y / long_axis.y).clamp(-1.0, 1.0)),
                false => [-1.0, 1.0],
            }
            .map(|fraction| centre.x + fraction * long_axis.x);
            let left = (start_x.min(end_x) - padding.x).max(bounds.min.x);
            let right = (start_x.max(end_x) + padding.x).min(bounds.max.x);
            let [left, right] = [left, right].map(|x| grid.grid_position(vec2(x, 0.0)).x);
            let columns = cell_range(left, right, grid.size.x);
            let first_centre = grid.centre(uvec2(columns.start, row)).extend(0.0);
            let mut origin =
                self.to_local * (Vec3A::from(first_centre) - self.to_field.translation);
            for column in columns {
                if let Some(height) = self.shape.ray_exit(origin, ray) {
                    visit(grid.index(uvec2(column, row)), height);
                }
                origin += step;
            }
        }
    }

    /// Returns the colour and normal at `point`, which must lie on the solid's surface.
    #[inline]
    pub fn sample(&self, point: Vec3A) -> SurfaceSample {
        let local = self.to_local * (point - self.to_field.translation);
        let normal = self.to_local.transpose() * self.shape.normal(local, self.half_size);
        let is_round = matches!(self.shape, Shape::Cone { .. } | Shape::Ball);
        let brightness =
            self.surface.pattern.brightness(local * self.half_size, self.half_size, is_round);
        SurfaceSample {
            color: Vec3A::from(self.surface.color) * brightness,
            normal: normal.normalize_or(Vec3A::Z),
        }
    }
}
