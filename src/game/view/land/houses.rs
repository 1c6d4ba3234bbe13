//! Lays out the village round each exit: a square, and a house for each of the player's lives.

use bevy::prelude::*;

use super::{
    entrances::Entrance,
    variation::{Dice, building_scale, seed_of},
};
use crate::{
    geometry::{Segment, angle},
    level::{Gait, Level},
};

/// With more lives than this, a house stands for several.
const MAX_HOUSES: u32 = 10;
/// The houses in a level that cannot be lost.
const HAMLET: u32 = 6;
const MAX_EXITS: usize = 4;
/// The ground that a house needs round its middle, at a scale of 1.
const PLOT: f32 = 19.0;

/// The open ground at an exit, with a brazier in its middle.
#[derive(Clone, Copy, PartialEq)]
pub struct Square {
    pub at: Vec2,
    pub scale: f32,
}

/// Its own sizes are in its own space, where its door faces negative y.
#[derive(Clone, Copy, PartialEq)]
pub struct House {
    pub at: Vec2,
    pub degrees: f32,
    pub scale: f32,
    pub style: HouseStyle,
    /// The middle of its square.
    pub square: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub enum HouseStyle {
    Cottage,
    Thatched,
    /// Two storeys, with its gable to the front.
    Townhouse,
    /// Round, with a pointed roof.
    Tower,
}

impl Square {
    /// At a scale of 1.
    pub const RADIUS: f32 = 30.0;
}

impl House {
    /// Half its width and depth, and the height of its walls.
    pub fn body(&self) -> Vec3 {
        match self.style {
            HouseStyle::Cottage => vec3(16.0, 9.5, 16.0),
            HouseStyle::Thatched => vec3(17.0, 9.0, 15.0),
            HouseStyle::Townhouse => vec3(12.0, 11.0, 22.0),
            HouseStyle::Tower => vec3(10.5, 10.5, 28.0),
        }
    }

    /// The middle of each window, in its own space.
    pub fn windows(&self) -> Vec<Vec3> {
        let places: &[(f32, f32)] = match self.style {
            HouseStyle::Cottage => &[(-9.5, 7.0), (9.5, 7.0)],
            HouseStyle::Thatched => &[(-12.0, 6.0), (-6.0, 6.0), (10.0, 6.0)],
            HouseStyle::Townhouse => &[(-7.0, 6.5), (7.0, 6.5), (-4.5, 16.5), (4.5, 16.5)],
            HouseStyle::Tower => &[(-3.8, 18.0), (3.8, 18.0)],
        };
        places.iter().map(|&(x, z)| vec3(x, -self.body().y, z)).collect()
    }

    /// The top of its chimney, in its own space.
    pub fn chimney(&self) -> Option<Vec3> {
        let body = self.body();
        (self.style != HouseStyle::Tower).then_some(vec3(0.55 * body.x, 2.5, body.z + 15.0))
    }

    /// Where a point of its own space is on the field.
    pub fn to_field(self, point: Vec3) -> Vec3 {
        let turned = angle::direction(self.degrees).rotate(point.xy()).extend(point.z);
        self.at.extend(0.0) + turned * self.scale
    }

    /// The ground just outside its door.
    pub fn doorstep(&self) -> Vec2 {
        self.to_field(vec3(0.0, -self.body().y - 7.0, 0.0)).xy()
    }
}

/// The houses keep off the `tracks` where they can. The last of them is the first to go dark.
pub fn lay_out(level: &Level, tracks: &[Vec<Vec2>]) -> (Vec<Square>, Vec<House>) {
    let mut exits: Vec<Segment> = Vec::new();
    for group in level.groups_from(0) {
        let is_new = exits.len() < MAX_EXITS && !exits.contains(&group.exit());
        if is_new && level.troop_kind(group).gait != Gait::Wander {
            exits.push(group.exit());
        }
    }
    let (scale, entrances) = (building_scale(level.map.size), Entrance::all(level));
    let mut plots =
        Vec::from_iter(exits.iter().map(|&exit| plots(level, exit, tracks, &entrances)));
    let mut houses: Vec<House> = Vec::new();
    let count = level.lives.unwrap_or(HAMLET).min(MAX_HOUSES) as usize;
    for exit in (0..exits.len()).cycle().take(count) {
        let is_free = |at: &Vec2| houses.iter().all(|it| it.at.distance(*at) > 2.15 * PLOT * scale);
        let Some(at) = plots[exit].find(is_free) else { continue };
        use HouseStyle::*;
        let style =
            [Townhouse, Cottage, Thatched, Cottage, Tower, Townhouse, Thatched][houses.len() % 7];
        let degrees = Dice::at(0, at).between(-16.0, 16.0);
        houses.push(House { at, degrees, scale, style, square: exits[exit].at(0.5) });
    }
    (exits.iter().map(|exit| Square { at: exit.at(0.5), scale }).collect(), houses)
}

/// Dry, open places round the middle of `exit`, the best first.
fn plots(
    level: &Level,
    exit: Segment,
    tracks: &[Vec<Vec2>],
    entrances: &[Entrance],
) -> impl Iterator<Item = Vec2> {
    let (map, middle, seed) = (&level.map, exit.at(0.5), seed_of(level));
    let (scale, terrain) = (building_scale(map.size), map.terrain(&[]));
    let plot = PLOT * scale;
    let trodden = tracks.iter().flatten().filter(|at| at.distance(middle) < 9.0 * plot);
    let trodden = Vec::from_iter(trodden.copied());
    let lattice = (-28..=28).flat_map(|x| (-28..=28).map(move |y| ivec2(x, y).as_vec2()));
    let mut plots = Vec::from_iter(lattice.map(|step| {
        let mut dice = Dice::at(seed, step);
        let at = middle + (step + dice.within(0.5)) * 0.5 * plot;
        let is_on_track =
            trodden.iter().any(|point| point.distance_squared(at) < 1.5 * plot * plot);
        let detour = plot * (dice.between(0.0, 0.6) + if is_on_track { 4.0 } else { 0.0 });
        (1.5 * exit.distance(at) + middle.distance(at) + detour, at)
    }));
    plots.sort_by(|a, b| a.0.total_cmp(&b.0));
    plots.into_iter().map(|(_, at)| at).filter(move |&at| {
        let is_open = |point| !map.rivers.contains(point) && !map.terraces.contains(point);
        // A house may stand half outside the field.
        map.contains(at)
            && at.distance(middle) > Square::RADIUS * scale + 0.85 * plot
            && (0..8).all(|nth| is_open(at + angle::direction(45.0 * nth as f32) * 1.3 * plot))
            && is_open(at + Vec2::Y * 2.0 * plot)
            && terrain.clearance(at, 2.0 * plot) > 1.3 * plot
            && level.turrets.iter().all(|turret| turret.at.distance(at) > 2.6 * plot)
            && entrances.iter().all(|entrance| entrance.line.distance(at) > 2.6 * plot)
    })
}
