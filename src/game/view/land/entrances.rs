//! The places where troops come onto the field.

use bevy::prelude::*;

use super::variation::building_scale;
use crate::{geometry::Segment, level::Level};

/// The maximum number of entrances that get scenery.
const MAX_ENTRANCES: usize = 200;
/// A gate within this distance of the field's edge is drawn as a gap in the edge. The distance is
/// multiplied by the entrance's scale.
const NEAR_EDGE: f32 = 18.0;
/// The greatest spacing of the posts along a wide gate, at a scale of 1.
const POST_SPACING: f32 = 160.0;

/// The scenery of a gate that troops come in by.
#[derive(Clone, Copy, PartialEq)]
pub struct Entrance {
    /// The line along which troops enter. It has no length if the gate is a single point.
    pub line: Segment,
    /// The direction out of the field, if the entrance is at the field's edge. Otherwise this is
    /// `None`, and the entrance is drawn as a pit.
    pub outward: Option<Vec2>,
    /// The scale of the entrance's posts or pit.
    pub scale: f32,
}

impl Entrance {
    /// The height of a post's fire, at a scale of 1.
    pub const POST_HEIGHT: f32 = 20.0;

    /// Returns the entrance for a gate along `line`, on a field of the given size.
    pub fn new(line: Segment, field_size: Vec2) -> Self {
        let (scale, Rect { min, max }) = (1.3 * building_scale(field_size), line.bounds());
        let sides = [
            (field_size.y - min.y, Vec2::Y),
            (max.y, Vec2::NEG_Y),
            (max.x, Vec2::NEG_X),
            (field_size.x - min.x, Vec2::X),
        ];
        let outward =
            sides.into_iter().find(|&(gap, _)| gap < NEAR_EDGE * scale).map(|side| side.1);
        Self { line, outward, scale }
    }

    /// Returns each distinct entrance that any wave of `level` may use.
    pub fn all(level: &Level) -> Vec<Self> {
        let mut entrances = Vec::new();
        let gates =
            level.groups_from(0).flat_map(|group| [&group.from].into_iter().chain(&group.respawn));
        for entrance in gates.map(|gate| Self::new(gate.line, level.map.size)) {
            if entrances.len() < MAX_ENTRANCES && !entrances.contains(&entrance) {
                entrances.push(entrance);
            }
        }
        entrances
    }

    /// Returns the positions of the posts that flank the entrance. A pit has none.
    pub fn posts(&self) -> Vec<Vec2> {
        let Some(outward) = self.outward else { return Vec::new() };
        let along = (self.line.b - self.line.a).normalize_or(outward.perp());
        let half_width = (self.line.length() / 2.0 + 7.0 * self.scale).max(20.0 * self.scale);
        // Posts on the south edge stand further back, because they are drawn over the field.
        let setback = if outward == Vec2::NEG_Y { 2.0 } else { 4.0 * outward.x.abs() - 2.0 };
        let centre = self.line.point_at(0.5) + outward * setback * self.scale;
        let row = Segment::new(centre - along * half_width, centre + along * half_width);
        row.samples((POST_SPACING * self.scale).max(row.length() / 12.0)).collect()
    }
}
