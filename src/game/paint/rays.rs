//! The geometry that lights and overlays share for filling what an eye sees: a strip of quads
//! between neighbouring rays.

use std::ops::Range;

use bevy::prelude::*;

use crate::vision::Reflection;

/// A point on a ray that leaves an eye.
#[derive(Clone, Copy)]
pub(super) struct RayPoint {
    /// The position on the field.
    pub position: Vec2,
    /// The offset of the point from the eye or, past a mirror, from the eye's image in the mirror.
    pub offset: Vec2,
}

/// Returns the near and far end of each ray of `reflection`, leaving out the part that is within
/// `hole_radius` of the eye's image.
pub(super) fn reflected_rays(
    reflection: &Reflection,
    hole_radius: f32,
) -> impl Iterator<Item = [RayPoint; 2]> {
    reflection.0.iter().map(move |ray| {
        let length = ray.start.distance(ray.end);
        [(hole_radius - ray.range_used).clamp(0.0, length), length].map(|distance| RayPoint {
            position: ray.start + ray.direction * distance,
            offset: ray.direction * (ray.range_used + distance),
        })
    })
}

/// Returns the indices of the triangles that fill the space between each ray and the next.
/// `vertices` holds the near end and then the far end of each ray in turn.
pub(super) fn strip_indices(vertices: Range<u32>) -> impl Iterator<Item = u32> {
    let near_ends = (vertices.start..vertices.end.saturating_sub(2)).step_by(2);
    near_ends.flat_map(|near| [near, near + 1, near + 3, near, near + 3, near + 2])
}
