//! Chooses where the village's squares and houses stand.

use bevy::prelude::*;

use super::{House, HouseStyle, Square};
use crate::{
    game::view::land::{
        entrances::Entrance,
        variation::{PositionRng, building_scale, scenery_seed},
    },
    geometry::{Segment, angle},
    level::{Gait, Level},
};

/// The maximum number of houses. With more lives than this, each house stands for several.
const MAX_HOUSES: u32 = 10;
/// The number of houses in a level that has no limit on lives.
const DEFAULT_HOUSES: u32 = 6;
/// The maximum number of exits that get a village.
const MAX_EXITS: usize = 4;
/// The radius of the ground that a house needs, at a scale of 1.
const PLOT_RADIUS: f32 = 19.0;

/// Places a square at each exit, and shares the houses out among the squares. Houses avoid the
/// `tracks` where they can. The last house in the list is the first to go dark when lives are lost.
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
        Vec::from_iter(exits.iter().map(|&exit| candidate_plots(level, exit, tracks, &entrances)));
    let mut houses: Vec<House> = Vec::new();
    let count = level.lives.unwrap_or(DEFAULT_HOUSES).min(MAX_HOUSES) as usize;
    for exit in (0..exits.len()).cycle().take(count) {
        let is_free = |position: &Vec2| {
            houses.iter().all(|house| house.at.distance(*position) > 2.15 * PLOT_RADIUS * scale)
        };
        let Some(position) = plots[exit].find(is_free) else { continue };
        use HouseStyle::*;
        let style =
            [Townhouse, Cottage, Thatched, Cottage, Tower, Townhouse, Thatched][houses.len() % 7];
        let degrees = PositionRng::new(0, position).between(-16.0, 16.0);
        houses.push(House {
            at: position,
            degrees,
            scale,
            style,
            square: exits[exit].point_at(0.5),
        });
    }
    (exits.iter().map(|exit| Square { at: exit.point_at(0.5), scale }).collect(), houses)
}

/// Returns the dry, open places for a house round the centre of `exit`, best first. Places nearer
/// to the exit and off the tracks are better.
fn candidate_plots(
    level: &Level,
    exit: Segment,
    tracks: &[Vec<Vec2>],
    entrances: &[Entrance],
) -> impl Iterator<Item = Vec2> {
    let (map, centre, seed) = (&level.map, exit.point_at(0.5), scenery_seed(level));
    let (scale, terrain) = (building_scale(map.size), map.terrain(0, &[]));
    let plot_radius = PLOT_RADIUS * scale;
    let track_points =
        tracks.iter().flatten().filter(|position| position.distance(centre) < 9.0 * plot_radius);
    let track_points = Vec::from_iter(track_points.copied());
    let grid = (-28..=28).flat_map(|x| (-28..=28).map(move |y| ivec2(x, y).as_vec2()));
    let mut plots = Vec::from_iter(grid.map(|step| {
        let mut rng = PositionRng::new(seed, step);
        let position = centre + (step + rng.point_in_disc(0.5)) * 0.5 * plot_radius;
        let is_on_track = track_points
            .iter()
            .any(|point| point.distance_squared(position) < 1.5 * plot_radius * plot_radius);
        let penalty = plot_radius * (rng.between(0.0, 0.6) + if is_on_track { 4.0 } else { 0.0 });
        (1.5 * exit.distance(position) + centre.distance(position) + penalty, position)
    }));
    plots.sort_by(|a, b| a.0.total_cmp(&b.0));
    plots.into_iter().map(|(_, position)| position).filter(move |&position| {
        let is_open = |point| !map.rivers.contains(point) && !map.terraces.contains(point);
        // A house may stand half outside the field.
        map.contains(position)
            && position.distance(centre) > Square::RADIUS * scale + 0.85 * plot_radius
            && (0..8).all(|index| {
                is_open(position + angle::direction(45.0 * index as f32) * 1.3 * plot_radius)
            })
            && is_open(position + Vec2::Y * 2.0 * plot_radius)
            && terrain.clearance(position, 2.0 * plot_radius) > 1.3 * plot_radius
            && level.turrets.iter().all(|turret| turret.at.distance(position) > 2.6 * plot_radius)
            && entrances.iter().all(|entrance| entrance.line.distance(position) > 2.6 * plot_radius)
    })
}
