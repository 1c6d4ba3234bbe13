//! The material of a solid: its colour, its pattern, and how it is lit.

use bevy::prelude::*;

use super::noise::{self, floor, smoothstep};
use crate::{game::core::theme::hex, geometry::angle};

/// Converts an sRGB hex code, such as `0xFFC857`, to a linear colour.
pub fn rgb(code: u32) -> Vec3 {
    hex(code).to_linear().to_vec3()
}

/// The material of a solid.
#[derive(Clone, Copy)]
pub struct Surface {
    /// The linear colour of the surface under white light.
    pub color: Vec3,
    pub pattern: Pattern,
    /// How much light the surface emits, from 0 to 1.
    pub glow: f32,
    /// For units: how strongly the colour of the unit's kind tints the surface, from 0 to 1.
    pub tint: f32,
    /// For scenery: the fraction of the ground behind the surface that shows through.
    pub transparency: f32,
    /// For scenery: how much extra moonlight the surface gets, so that obstacles stand out.
    pub extra_moonlight: f32,
    /// For scenery that blocks sight: how far outward from the surface the light buffer is sampled,
    /// in field units. No turret's light reaches the inside of an obstacle, so its faces borrow the
    /// light on the ground beside it.
    pub light_sample_distance: f32,
    /// For a rock: the centre of its disc. If set, `light_sample_distance` is measured from here
    /// instead of from the surface.
    pub light_sample_origin: Option<Vec2>,
    /// For scenery: whether snow or moss gathers on the parts that face upward.
    pub is_weathered: bool,
    /// For scenery: whether the solid is too small to cast a shadow, and is lit like the ground
    /// behind it.
    pub is_ground_cover: bool,
}

/// A procedural texture that varies the brightness of a surface. Its sizes are in the units that
/// the model was built in.
#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Plain,
    /// Blotches, as on natural stone.
    Mottled,
    /// A gradient that darkens toward the base, as foliage does.
    Shaded,
    /// Rows of stones, each row of the given height.
    Masonry(f32),
    RoofTiles,
    /// Fine upright streaks, as in thatch or planks.
    Streaked,
    /// Dark beams in pale plaster.
    Timbered,
    /// The slanting highlights of glass.
    Glints,
}

impl Surface {
    /// Creates a plain, opaque surface of the given linear `color`, with no glow or tint.
    pub const fn new(color: Vec3) -> Self {
        Self {
            color,
            pattern: Pattern::Plain,
            glow: 0.0,
            tint: 0.0,
            transparency: 0.0,
            extra_moonlight: 0.0,
            light_sample_distance: 0.0,
            light_sample_origin: None,
            is_weathered: false,
            is_ground_cover: false,
        }
    }

    pub const fn patterned(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    /// Returns the surface with the light that it emits set to `glow`, from 0 to 1.
    pub const fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// Returns the surface tinted by the colour of a unit's kind, with a strength from 0 to 1.
    pub const fn tinted(self, tint: f32) -> Self {
        Self { tint, ..self }
    }

    /// Returns the surface with snow or moss gathering on the parts that face upward.
    pub const fn weathered(self) -> Self {
        Self { is_weathered: true, ..self }
    }

    /// Returns the surface with its linear colour replaced by `color`.
    pub const fn colored(self, color: Vec3) -> Self {
        Self { color, ..self }
    }

    /// Returns the surface with its colour multiplied by `factor`.
    pub fn with_brightness(self, factor: f32) -> Self {
        self.colored(self.color * factor)
    }
}

impl Pattern {
    /// Returns the factor by which the pattern multiplies the colour at `point`, which is measured
    /// from the centre of a solid of the given `half_size`. The pattern wraps round a solid that
    /// `is_round`.
    #[inline]
    pub(super) fn brightness(self, point: Vec3A, half_size: Vec3A, is_round: bool) -> f32 {
        let height = point.z + half_size.z;
        let horizontal = || match is_round {
            true => angle::bearing(point.xy()).to_radians() * half_size.x,
            false => point.x + point.y,
        };
        // Joints lie at whole numbers, so the distance runs from 0 to 0.5.
        let distance_to_joint =
            |coordinate: f32| 0.5 - (coordinate - floor(coordinate) as f32 - 0.5).abs();
        match self {
            Self::Plain => 1.0,
            Self::Mottled => {
                let noise_point =
                    vec2(point.x + 0.6 * point.z, point.y - 0.8 * point.z) + half_size.x;
                1.0 + 0.1 * noise::sample(noise_point / 7.0)
            }
            Self::Shaded => 0.4 + 0.45 * height / half_size.z,
            Self::Masonry(row_height) => {
                let row = height / row_height;
                let column = horizontal() / (1.7 * row_height) + 0.43 * floor(row) as f32;
                let joint = distance_to_joint(row).min(1.7 * distance_to_joint(column));
                let stone = 0.8 + 0.4 * noise::hash_cell(floor(column), floor(row));
                if point.z > 0.99 * half_size.z {
                    return 1.15;
                }
                stone * (0.5 + 0.5 * smoothstep(0.03, 0.18, joint))
            }
            Self::RoofTiles => {
                let row = height / 2.4;
                let horizontal = if is_round { horizontal() } else { point.x };
                let column = horizontal / 3.2 + 0.5 * floor(row) as f32;
                let tile = 0.85 + 0.3 * noise::hash_cell(floor(column), floor(row));
                tile * (1.2 - 0.5 * (row - floor(row) as f32))
            }
            Self::Streaked => 0.95 + 0.16 * noise::sample(vec2(horizontal() / 2.0, height / 16.0)),
            Self::Timbered => {
                let beam = (8.5 * distance_to_joint(horizontal() / 8.5 + 0.5))
                    .min(10.0 * distance_to_joint(height / 10.0));
                0.16 + 0.84 * smoothstep(0.5, 0.9, beam)
            }
            Self::Glints => {
                0.7 + 1.1
                    * smoothstep(0.4, 0.46, distance_to_joint((horizontal() - height) / 24.0 + 0.2))
            }
        }
    }
}
