//! Computes ambient occlusion and the shadows of the moon and the sun, from a height map.

use bevy::prelude::*;

use super::{scalar_grid::ScalarGrid, soil::Soil};
use crate::game::sculpt::{DepthBuffer, Solid, TexelGrid, noise::smoothstep};

/// The unit vectors toward the moon and the sun. Each must lie more along x than along y, which
/// [`shadow_heights`] relies on.
const TO_MOON: Vec3A = vec3a(-0.6, 0.3, 0.742);
/// The unit vector toward the rising sun. It must lie more along x than along y.
const TO_SUN: Vec3A = vec3a(0.9, -0.25, 0.357);

/// The occlusion and shadow maps for one view of the land.
pub struct Shadows {
    /// The size of a scenery unit, in field units.
    scenery_unit: f32,
    /// The height map, blurred over a short distance. Points below it are occluded.
    narrow_blur: ScalarGrid,
    /// The height map, blurred over a long distance.
    wide_blur: ScalarGrid,
    /// The height below which each point is in the moon's shadow.
    moon: ScalarGrid,
    /// The height below which each point is in the sun's shadow.
    sun: ScalarGrid,
}

/// The natural light that reaches one point. Each value runs from 0 to 1.
pub struct Skylight {
    /// How much of the sky is visible from the point.
    pub openness: f32,
    /// How much direct moonlight falls on the surface.
    pub moon: f32,
    /// How much direct sunlight falls on the surface.
    pub sun: f32,
}

impl Shadows {
    /// Renders the terraces and `solids` from above into a height map, and derives the shadows from
    /// it. Glass and ground cover cast none.
    pub fn new(solids: &[Solid], soil: &Soil, scenery_unit: f32) -> Self {
        let grid = soil.terraces.grid;
        let mut from_above = DepthBuffer::new(grid, 0.0, 0.0);
        from_above.heights =
            Vec::from_iter(soil.terraces.values.iter().map(|mask| mask * soil.terrace_height()));
        from_above.draw(
            solids.iter().filter(|solid| {
                solid.surface.transparency == 0.0 && !solid.surface.is_ground_cover
            }),
        );
        let heights = ScalarGrid { grid, values: from_above.heights };
        let narrow_blur = heights.blurred(2.2 * scenery_unit);
        let coarse = TexelGrid::covering(grid.area(), 4.0 * grid.cell_size);
        let wide_blur = ScalarGrid::from_fn(coarse, |position| narrow_blur.sample(position))
            .blurred(11.0 * scenery_unit);
        Self {
            scenery_unit,
            narrow_blur,
            wide_blur,
            moon: shadow_heights(&heights, TO_MOON),
            sun: shadow_heights(&heights, TO_SUN),
        }
    }

    /// Returns the light that reaches `point`, on a surface with the given `normal`.
    #[inline]
    pub fn at(&self, point: Vec3A, normal: Vec3A) -> Skylight {
        // Sample a little way out from the surface, so that it does not shadow itself.
        let outside = point + normal * 1.5 * self.narrow_blur.grid.cell_size;
        let (position, scenery_unit) = (outside.xy(), self.scenery_unit);
        let depth_below = |map: &ScalarGrid| (map.sample(position) - point.z) / scenery_unit;
        let occlusion = 0.2 * depth_below(&self.narrow_blur).max(0.0)
            + 0.13 * depth_below(&self.wide_blur).max(0.0);
        let direct = |tops: &ScalarGrid, toward: Vec3A| {
            normal.dot(toward).max(0.0) * (1.0 - 0.9 * smoothstep(0.3, 3.2, depth_below(tops)))
        };
        Skylight {
            openness: 0.2 + 0.8 / (1.0 + occlusion),
            moon: direct(&self.moon, TO_MOON),
            sun: direct(&self.sun, TO_SUN),
        }
    }
}

/// Returns the height below which each point is in the shadow of a directional light. It sweeps
/// across `heights` away from the light, lowering the top of each shadow as it goes. Blending two
/// rows at each step softens a shadow with distance.
fn shadow_heights(heights: &ScalarGrid, toward_light: Vec3A) -> ScalarGrid {
    let (grid, run) = (heights.grid, toward_light.x.abs());
    let (row_blend, drop) = (toward_light.y.abs() / run, grid.cell_size * toward_light.z / run);
    let UVec2 { x: columns, y: rows } = grid.size;
    // These count columns and rows from the side that the light comes from.
    let column = |index: u32| if toward_light.x < 0.0 { index } else { columns - 1 - index };
    let row = |index: u32| if toward_light.y > 0.0 { index } else { rows - 1 - index };
    let mut tops = ScalarGrid::filled(grid, 0.0);
    for y in 1..rows {
        for x in 1..columns {
            let same_row = grid.index(uvec2(column(x - 1), row(y)));
            let previous_row = grid.index(uvec2(column(x - 1), row(y - 1)));
            let top = |index: usize| tops.values[index].max(heights.values[index]);
            let carried = top(same_row).lerp(top(previous_row), row_blend) - drop;
            tops.values[grid.index(uvec2(column(x), row(y)))] = carried.max(0.0);
        }
    }
    tops
}
