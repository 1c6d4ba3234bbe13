//! What a solid is made of: its colour, its pattern, and how it takes the light.

use bevy::prelude::*;

use super::noise::{self, floor, ramp};
use crate::{game::core::theme::hex, geometry::angle};

/// The linear colour for an sRGB one, such as `0xFFC857`.
pub fn rgb(code: u32) -> Vec3 {
    hex(code).to_linear().to_vec3()
}

#[derive(Clone, Copy)]
pub struct Surface {
    /// Linear, as white light would show it.
    pub color: Vec3,
    pub pattern: Pattern,
    /// How strongly it shines by itself, from 0 to 1.
    pub glow: f32,
    /// For units: how much of the kind's colour it takes, from 0 to 1.
    pub tint: f32,
    /// For scenery: how much of the ground behind it shows through.
    pub transparency: f32,
    /// For scenery: how much extra moonlight it catches, so that obstacles stand out.
    pub prominence: f32,
    /// For scenery that casts a shadow: how far outside itself it looks for a turret's light, in
    /// field units. There is none inside it.
    pub reach: f32,
    /// For a rock: the middle of its disc, which `reach` is then measured from.
    pub hub: Option<Vec2>,
    /// For scenery: whether snow or moss gathers on top of it.
    pub is_weathered: bool,
    /// For scenery: it is too small to cast a shadow, and is lit as the ground behind it is.
    pub is_ground_cover: bool,
}

/// Sizes are in the units that the model was built in.
#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Plain,
    /// Blotches, as on natural stone.
    Mottled,
    /// Darker toward its base, as foliage is.
    Shaded,
    /// Courses of stones of this height.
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
    pub const fn new(color: Vec3) -> Self {
        Self {
            color,
            pattern: Pattern::Plain,
            glow: 0.0,
            tint: 0.0,
            transparency: 0.0,
            prominence: 0.0,
            reach: 0.0,
            hub: None,
            is_weathered: false,
            is_ground_cover: false,
        }
    }

    pub const fn patterned(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    pub const fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    pub const fn tinted(self, tint: f32) -> Self {
        Self { tint, ..self }
    }

    pub const fn weathered(self) -> Self {
        Self { is_weathered: true, ..self }
    }

    pub const fn colored(self, color: Vec3) -> Self {
        Self { color, ..self }
    }

    /// The same, so many `times` as bright.
    pub fn toned(self, times: f32) -> Self {
        self.colored(self.color * times)
    }
}

impl Pattern {
    /// What it multiplies the colour by at `point`, which is measured from the middle of a solid of
    /// this `half_size`.
    #[inline]
    pub(super) fn tone(self, point: Vec3A, half_size: Vec3A, is_round: bool) -> f32 {
        let height = point.z + half_size.z;
        let along = || match is_round {
            true => angle::bearing(point.xy()).to_radians() * half_size.x,
            false => point.x + point.y,
        };
        // From 0 at a joint to 0.5 midway between two.
        let from_joint = |place: f32| 0.5 - (place - floor(place) as f32 - 0.5).abs();
        match self {
            Self::Plain => 1.0,
            Self::Mottled => {
                let spot = vec2(point.x + 0.6 * point.z, point.y - 0.8 * point.z) + half_size.x;
                1.0 + 0.1 * noise::smooth(spot / 7.0)
            }
            Self::Shaded => 0.4 + 0.45 * height / half_size.z,
            Self::Masonry(course) => {
                let row = height / course;
                let column = along() / (1.7 * course) + 0.43 * floor(row) as f32;
                let joint = from_joint(row).min(1.7 * from_joint(column));
                let stone = 0.8 + 0.4 * noise::of_cell(floor(column), floor(row));
                if point.z > 0.99 * half_size.z {
                    return 1.15;
                }
                stone * (0.5 + 0.5 * ramp(0.03, 0.18, joint))
            }
            Self::RoofTiles => {
                let row = height / 2.4;
                let along = if is_round { along() } else { point.x };
                let column = along / 3.2 + 0.5 * floor(row) as f32;
                let tile = 0.85 + 0.3 * noise::of_cell(floor(column), floor(row));
                tile * (1.2 - 0.5 * (row - floor(row) as f32))
            }
            Self::Streaked => 0.95 + 0.16 * noise::smooth(vec2(along() / 2.0, height / 16.0)),
            Self::Timbered => {
                let beam =
                    (8.5 * from_joint(along() / 8.5 + 0.5)).min(10.0 * from_joint(height / 10.0));
                0.16 + 0.84 * ramp(0.5, 0.9, beam)
            }
            Self::Glints => {
                0.7 + 1.1 * ramp(0.4, 0.46, from_joint((along() - height) / 24.0 + 0.2))
            }
        }
    }
}
