//! How much of the sky, the moon and the sun reaches each point, worked out from a map of heights.

use bevy::prelude::*;

use super::{plane::Plane, soil::Soil};
use crate::game::sculpt::{DepthBuffer, Lattice, Solid, noise::ramp};

/// Unit vectors toward them. Each lies more along x than along y, which [`shadow_tops`] relies on.
const MOON: Vec3A = vec3a(-0.6, 0.3, 0.742);
const SUN: Vec3A = vec3a(0.9, -0.25, 0.357);

pub struct Shadows {
    grain: f32,
    /// The mean height round each point, over a short way and over a long one.
    near: Plane,
    wide: Plane,
    /// The heights below which each point is in shadow.
    moon: Plane,
    sun: Plane,
}

/// Each runs from 0 to 1.
pub struct Skylight {
    pub openness: f32,
    pub moon: f32,
    pub sun: f32,
}

impl Shadows {
    pub fn new(solids: &[Solid], soil: &Soil, grain: f32) -> Self {
        let lattice = soil.terraces.lattice;
        let mut from_above = DepthBuffer::new(lattice, 0.0, 0.0);
        from_above.heights =
            Vec::from_iter(soil.terraces.values.iter().map(|it| it * soil.terrace_height()));
        from_above.draw(
            solids.iter().filter(|solid| {
                solid.surface.transparency == 0.0 && !solid.surface.is_ground_cover
            }),
        );
        let heights = Plane { lattice, values: from_above.heights };
        let near = heights.blurred(2.2 * grain);
        let coarse = Lattice::covering(lattice.area(), 4.0 * lattice.step);
        let wide = Plane::from_fn(coarse, |at| near.at(at)).blurred(11.0 * grain);
        Self {
            grain,
            near,
            wide,
            moon: shadow_tops(&heights, MOON),
            sun: shadow_tops(&heights, SUN),
        }
    }

    /// At `point` of a surface that has this `normal`.
    #[inline]
    pub fn at(&self, point: Vec3A, normal: Vec3A) -> Skylight {
        // It is measured a little way out from the surface, which must not shade itself.
        let outside = point + normal * 1.5 * self.near.lattice.step;
        let (at, grain) = (outside.xy(), self.grain);
        let below = |plane: &Plane| (plane.at(at) - point.z) / grain;
        let enclosure = 0.2 * below(&self.near).max(0.0) + 0.13 * below(&self.wide).max(0.0);
        let direct = |tops: &Plane, toward: Vec3A| {
            normal.dot(toward).max(0.0) * (1.0 - 0.9 * ramp(0.3, 3.2, below(tops)))
        };
        Skylight {
            openness: 0.2 + 0.8 / (1.0 + enclosure),
            moon: direct(&self.moon, MOON),
            sun: direct(&self.sun, SUN),
        }
    }
}

/// Sweeps across `heights` away from a light, carrying each shadow's top down as it goes. Blending two
/// rows at each step softens a shadow with distance.
fn shadow_tops(heights: &Plane, toward_light: Vec3A) -> Plane {
    let (lattice, run) = (heights.lattice, toward_light.x.abs());
    let (drift, drop) = (toward_light.y.abs() / run, lattice.step * toward_light.z / run);
    let UVec2 { x: columns, y: rows } = lattice.size;
    // Both count from the light's side.
    let column = |nth: u32| if toward_light.x < 0.0 { nth } else { columns - 1 - nth };
    let row = |nth: u32| if toward_light.y > 0.0 { nth } else { rows - 1 - nth };
    let mut tops = Plane::filled(lattice, 0.0);
    for y in 1..rows {
        for x in 1..columns {
            let level = lattice.index(uvec2(column(x - 1), row(y)));
            let aside = lattice.index(uvec2(column(x - 1), row(y - 1)));
            let top = |index: usize| tops.values[index].max(heights.values[index]);
            let carried = top(level).lerp(top(aside), drift) - drop;
            tops.values[lattice.index(uvec2(column(x), row(y)))] = carried.max(0.0);
        }
    }
    tops
}
