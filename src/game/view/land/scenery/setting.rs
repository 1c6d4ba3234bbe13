//! The part of a site that is being built, and ways to place things in it.

use bevy::prelude::*;

use super::{barriers, gateways, plants, platforms, rocks, surround, village};
use crate::{
    game::{
        sculpt::{Model, Solid, Surface},
        view::land::{Dice, Site, soil::Soil},
    },
    geometry::{Segment, angle},
    level::Material,
};

pub struct Setting<'a> {
    pub site: &'a Site,
    pub soil: &'a Soil<'a>,
    /// Only what stands in here is built.
    pub area: Rect,
    /// Field units in one unit of the scenery's design, and in one pixel of the view.
    pub grain: f32,
    pub pixel: f32,
}

/// Plants are left out unless `has_plants`.
pub fn build(
    setting: &Setting,
    barricades: &[(Material, Segment)],
    has_plants: bool,
) -> Vec<Solid> {
    let mut model = Model::default();
    barriers::build(&mut model, setting, barricades);
    rocks::build(&mut model, setting);
    platforms::build(&mut model, setting);
    village::build(&mut model, setting);
    gateways::build(&mut model, setting);
    surround::build(&mut model, setting);
    if has_plants {
        plants::build(&mut model, setting);
    }
    model.solids
}

impl Setting<'_> {
    pub fn dice(&self, place: Vec2) -> Dice {
        Dice::at(self.site.seed, place)
    }

    /// The scale of walls and the like. They never grow with the grain, or they would close up a maze.
    pub fn barrier_scale(&self) -> f32 {
        self.grain.min(1.0)
    }

    /// A surface for something that casts a shadow, and is `half_width` field units from its middle to
    /// its face.
    pub fn obstacle(&self, color: Vec3, half_width: f32) -> Surface {
        Surface { prominence: 1.15, reach: half_width + 2.5 * self.pixel, ..Surface::new(color) }
    }

    /// One random point in each square of this side, in grains.
    pub fn scatter(&self, side: f32) -> impl Iterator<Item = (Vec2, Dice)> {
        let side = side * self.grain;
        let [low, high] = [self.area.min, self.area.max].map(|at| (at / side).floor().as_ivec2());
        let corners =
            (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| ivec2(x, y)));
        corners.map(move |corner| {
            let mut dice = self.dice(corner.as_vec2() * side);
            ((corner.as_vec2() + vec2(dice.between(0.0, 1.0), dice.between(0.0, 1.0))) * side, dice)
        })
    }

    /// The shares of `line` between which it is in the area, if any of it is.
    fn visible_shares(&self, line: Segment) -> Option<[f32; 2]> {
        let span = line.b - line.a;
        let [one, other] = [self.area.min, self.area.max].map(|corner| (corner - line.a) / span);
        let (from, to) =
            (one.min(other).max_element().max(0.0), one.max(other).min_element().min(1.0));
        (from <= to).then_some([from, to])
    }

    /// The part of `line` that is in the area.
    pub fn clip(&self, line: Segment) -> Option<Segment> {
        self.visible_shares(line).map(|[from, to]| Segment::new(line.at(from), line.at(to)))
    }

    /// The length of `lines` that is in the area, in pixels.
    pub fn pixels_of(&self, lines: impl Iterator<Item = Segment>) -> f32 {
        lines.filter_map(|line| self.clip(line)).map(Segment::length).sum::<f32>() / self.pixel
    }

    /// Cuts `line` into equal pieces about `length` long, and builds each that is in the area. `build`
    /// works at this `scale` with x along the line, and is given half the piece's length.
    pub fn along(
        &self,
        model: &mut Model,
        line: Segment,
        [length, scale]: [f32; 2],
        mut build: impl FnMut(&mut Model, f32, &mut Dice),
    ) {
        let Some([from, to]) = self.visible_shares(line) else { return };
        let count = (line.length() / (length * scale)).round().max(1.0);
        let (degrees, half) = (angle::bearing(line.b - line.a), line.length() / count / 2.0);
        for nth in (from * count) as u32..(to * count).ceil() as u32 {
            let at = line.at((nth as f32 + 0.5) / count);
            model.placed(at.extend(0.0), degrees, scale, |model| {
                build(model, half / scale, &mut self.dice(at))
            });
        }
    }
}
