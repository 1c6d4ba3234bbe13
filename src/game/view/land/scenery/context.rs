//! The view that scenery is being built for, and helpers that place things in it.

use bevy::prelude::*;

use super::{barriers, entrances, plants, platforms, rocks, surround, village};
use crate::{
    game::{
        sculpt::{Model, Solid, Surface},
        view::land::{PositionRng, Site, soil::Soil},
    },
    geometry::{Segment, angle},
    level::Material,
};

/// What the scenery builders need to know about the site and the view.
pub struct SceneryContext<'a> {
    /// The layout of the level's scenery.
    pub site: &'a Site,
    /// Samples the ground, to find where water, tracks and terraces are.
    pub soil: &'a Soil<'a>,
    /// The part of the field to build scenery for. Anything outside it is left out.
    pub area: Rect,
    /// The size of a scenery unit, in field units. Scenery is modelled in these units, so that it
    /// can be enlarged when a big field is seen from far away.
    pub scenery_unit: f32,
    /// The size of one pixel of the view, in field units.
    pub pixel: f32,
}

/// Builds all the scenery in the context's area, including the player's `barricades`. Plants are
/// left out unless `has_plants`.
pub fn build(
    context: &SceneryContext,
    barricades: &[(Material, Segment)],
    has_plants: bool,
) -> Vec<Solid> {
    let mut model = Model::default();
    barriers::build(&mut model, context, barricades);
    rocks::build(&mut model, context);
    platforms::build(&mut model, context);
    village::build(&mut model, context);
    entrances::build(&mut model, context);
    surround::build(&mut model, context);
    if has_plants {
        plants::build(&mut model, context);
    }
    model.solids
}

impl SceneryContext<'_> {
    /// Returns the random number generator for the thing at `position`.
    pub fn rng_at(&self, position: Vec2) -> PositionRng {
        PositionRng::new(self.site.seed, position)
    }

    /// Returns the scale of walls and other barriers. It never exceeds 1, because wider walls would
    /// seem to close the gaps in a maze.
    pub fn barrier_scale(&self) -> f32 {
        self.scenery_unit.min(1.0)
    }

    /// Returns a surface for something that blocks sight, and measures `half_width` field units
    /// from its centre to its face.
    pub fn obstacle_surface(&self, color: Vec3, half_width: f32) -> Surface {
        Surface {
            extra_moonlight: 1.15,
            light_sample_distance: half_width + 2.5 * self.pixel,
            ..Surface::new(color)
        }
    }

    /// Divides the area into squares of `side` scenery units, and returns a random point in each,
    /// with a generator for whatever is built there.
    pub fn scatter(&self, side: f32) -> impl Iterator<Item = (Vec2, PositionRng)> {
        let side = side * self.scenery_unit;
        let [low, high] =
            [self.area.min, self.area.max].map(|position| (position / side).floor().as_ivec2());
        let corners =
            (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| ivec2(x, y)));
        corners.map(move |corner| {
            let mut rng = self.rng_at(corner.as_vec2() * side);
            ((corner.as_vec2() + vec2(rng.between(0.0, 1.0), rng.between(0.0, 1.0))) * side, rng)
        })
    }

    /// Returns the fractions along `line` at which it enters and leaves the area, or `None` if it
    /// misses the area.
    fn visible_range(&self, line: Segment) -> Option<[f32; 2]> {
        let span = line.b - line.a;
        let [to_min, to_max] =
            [self.area.min, self.area.max].map(|corner| (corner - line.a) / span);
        let (from, to) =
            (to_min.min(to_max).max_element().max(0.0), to_min.max(to_max).min_element().min(1.0));
        (from <= to).then_some([from, to])
    }

    /// Returns the part of `line` that is in the area, if any.
    pub fn clip(&self, line: Segment) -> Option<Segment> {
        self.visible_range(line)
            .map(|[from, to]| Segment::new(line.point_at(from), line.point_at(to)))
    }

    /// Returns the total length of the parts of `lines` that are in the area, in pixels.
    pub fn visible_pixels(&self, lines: impl Iterator<Item = Segment>) -> f32 {
        lines.filter_map(|line| self.clip(line)).map(Segment::length).sum::<f32>() / self.pixel
    }

    /// Cuts `line` into equal pieces of about `length` times `scale`, and calls `build` for each
    /// piece in the area. `build` works at the given `scale`, with its origin at the piece's centre
    /// and x along the line, and is given half the piece's length.
    pub fn build_along(
        &self,
        model: &mut Model,
        line: Segment,
        [length, scale]: [f32; 2],
        mut build: impl FnMut(&mut Model, f32, &mut PositionRng),
    ) {
        let Some([from, to]) = self.visible_range(line) else { return };
        let count = (line.length() / (length * scale)).round().max(1.0);
        let (degrees, half_length) = (angle::bearing(line.b - line.a), line.length() / count / 2.0);
        for index in (from * count) as u32..(to * count).ceil() as u32 {
            let position = line.point_at((index as f32 + 0.5) / count);
            model.placed(position.extend(0.0), degrees, scale, |model| {
                build(model, half_length / scale, &mut self.rng_at(position))
            });
        }
    }
}
