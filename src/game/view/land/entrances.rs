//! The places where troops come onto the field.

use bevy::prelude::*;

use super::variation::building_scale;
use crate::{geometry::Segment, level::Level};

const MAX_ENTRANCES: usize = 200;
/// These are in units on a field of the usual size. A gate this near the edge is a gap in it.
const NEAR_EDGE: f32 = 18.0;
/// A wide gate has a post for each such stretch of it.
const BETWEEN_POSTS: f32 = 160.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Entrance {
    pub line: Segment,
    /// The way out of the field, if it is at the edge. Elsewhere it is a pit in the ground.
    pub outward: Option<Vec2>,
    /// How many times the usual size its posts are.
    pub scale: f32,
}

impl Entrance {
    /// The height of a post's fire, at a scale of 1.
    pub const POST_HEIGHT: f32 = 20.0;

    pub fn new(line: Segment, field: Vec2) -> Self {
        let (scale, Rect { min, max }) = (1.3 * building_scale(field), line.bounds());
        let sides = [
            (field.y - min.y, Vec2::Y),
            (max.y, Vec2::NEG_Y),
            (max.x, Vec2::NEG_X),
            (field.x - min.x, Vec2::X),
        ];
        let outward =
            sides.into_iter().find(|&(gap, _)| gap < NEAR_EDGE * scale).map(|side| side.1);
        Self { line, outward, scale }
    }

    /// All that any wave uses or may use.
    pub fn all(level: &Level) -> Vec<Self> {
        let mut entrances = Vec::new();
        let gates = level.groups_from(0).flat_map(|it| [&it.from].into_iter().chain(&it.respawn));
        for entrance in gates.map(|gate| Self::new(gate.line, level.map.size)) {
            if entrances.len() < MAX_ENTRANCES && !entrances.contains(&entrance) {
                entrances.push(entrance);
            }
        }
        entrances
    }

    /// The feet of the posts that flank it, which stand on the edge of the field.
    pub fn posts(&self) -> Vec<Vec2> {
        let Some(outward) = self.outward else { return Vec::new() };
        let along = (self.line.b - self.line.a).normalize_or(outward.perp());
        let half_width = (self.line.length() / 2.0 + 7.0 * self.scale).max(20.0 * self.scale);
        // Those in the south stand further off, since they lean over the field.
        let setback = if outward == Vec2::NEG_Y { 2.0 } else { 4.0 * outward.x.abs() - 2.0 };
        let middle = self.line.at(0.5) + outward * setback * self.scale;
        let row = Segment::new(middle - along * half_width, middle + along * half_width);
        row.samples((BETWEEN_POSTS * self.scale).max(row.length() / 12.0)).collect()
    }
}
