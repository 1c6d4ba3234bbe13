//! Chooses the angle of a mirror or the facing of a turret, for a player who places one with a
//! single click. The solver angles its mirrors this way too.

use bevy::math::{Vec2, ops};

use super::rehearsal::RoutePoint;
use crate::{
    geometry::{Segment, angle},
    level::{Attack, BarricadeKind},
    sim::turret::Turret,
    vision::Occluders,
};

/// The smallest useful angle between a line of sight and a mirror's surface, in degrees.
const MIN_GRAZING_ANGLE: f32 = 12.0;
/// Maximum number of route points that a suggestion samples, since it is recomputed in every frame.
const MAX_SAMPLE_POINTS: usize = 400;
/// What a route point that is already watched is worth to a new mirror. An unwatched one is worth
/// 1.
const WATCHED_WEIGHT_FOR_MIRRORS: f32 = 0.1;
/// What a route point that is already watched is worth to a new turret, which adds its fire there.
const WATCHED_WEIGHT_FOR_TURRETS: f32 = 0.5;
/// The spacing of the facings that are tried for a new turret, in degrees.
const FACING_STEP: f32 = 5.0;
/// A turret counts as facing a wall if it cannot see this far straight ahead, in field units.
const MIN_OPEN_DISTANCE: f32 = 100.0;
/// About how far a village's houses spread from its exit, in field units.
const VILLAGE_RADIUS: f32 = 105.0;
/// The sine of the widest angle to either side that a village is taken to fill, from within it.
const MAX_VILLAGE_SINE: f32 = 0.9;

/// Returns the angle, in degrees from 0 to 180, at which a mirror centred on `at` shows `point` to
/// `eye`. Returns `None` if the line of sight would only graze the mirror.
pub fn mirror_angle(eye: Vec2, at: Vec2, point: Vec2) -> Option<f32> {
    let [to_eye, to_point] = [eye, point].map(|end| (end - at).normalize_or_zero());
    (angle::between(to_eye, to_point).abs() < 180.0 - 2.0 * MIN_GRAZING_ANGLE)
        .then(|| angle::wrap_positive(angle::bearing((to_eye + to_point).perp())) % 180.0)
}

/// Returns the turret that a mirror at `at` is most likely meant for.
///
/// The turret must have a clear line to the mirror. One whose sweep covers the mirror is preferred,
/// then an armed one, and then the nearest.
pub fn turret_for_mirror<'a>(
    at: Vec2,
    turrets: impl Iterator<Item = &'a Turret>,
    occluders: Occluders,
) -> Option<&'a Turret> {
    let has_clear_line = |turret: &&Turret| {
        turret.loadout.has_sight() && occluders.look(&turret.reachable_cone.all_round(), at).is_ok()
    };
    let is_in_sweep =
        |turret: &Turret| turret.cones(&turret.reachable_cone).any(|(cone, _)| cone.contains(at));
    turrets.filter(has_clear_line).min_by_key(|turret| {
        (
            !is_in_sweep(turret),
            !turret.loadout.is_armed(),
            turret.position.distance(at).to_bits(),
            turret.id,
        )
    })
}

/// Returns the angle at which a mirror at `at` shows `turret` as much of the `routes` as possible.
///
/// Points that are already watched count for little, and far points for less than near ones. If no
/// angle shows any point, the mirror is angled toward the nearest, preferring unwatched points.
pub fn suggest_mirror_angle(
    mirror: BarricadeKind,
    at: Vec2,
    turret: &Turret,
    occluders: Occluders,
    routes: &[RoutePoint],
) -> Option<f32> {
    let range = turret.loadout.useful_range();
    let eye = turret.reachable_cone.all_round().with_range(range);
    let nearby = weighted_points_near(at, range, routes, WATCHED_WEIGHT_FOR_MIRRORS);
    let coverage = |angle: f32| -> f32 {
        let is_shown = occluders.mirror_visibility_test(&eye, mirror.line(at, angle));
        nearby.iter().filter(|(point, _)| is_shown(*point)).map(|(_, weight)| weight).sum()
    };
    let angles = (0..180).step_by(2).map(|angle| (angle as f32, coverage(angle as f32)));
    let best = angles.filter(|scored| scored.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
    best.map(|(angle, _)| angle).or_else(|| {
        let nearest = routes
            .iter()
            .min_by_key(|point| (point.is_watched, point.position.distance(at).to_bits()))?;
        mirror_angle(turret.position, at, nearest.position)
    })
}

/// Returns the facing, a multiple of `FACING_STEP` degrees, at which a new `turret` covers as much
/// of the `routes` as possible. If it can cover none, it faces toward the nearest.
///
/// A facing that looks straight at a nearby wall, or at the village at one of the `exits`, is
/// chosen only if every facing does.
pub fn suggest_facing(
    turret: &Turret,
    occluders: Occluders,
    routes: &[RoutePoint],
    exits: &[Segment],
) -> f32 {
    let (at, range) = (turret.position, turret.loadout.useful_range());
    let all_round = turret.reachable_cone.all_round().with_range(range);
    // Which way the turret must point to cover a point, directly or in a mirror.
    let direction_to = |point: Vec2| {
        let band = turret.loadout.band_at(point.distance_squared(at));
        match band.and_then(|band| turret.loadout.bands[band].act.weapon()) {
            Some(weapon) if weapon.attack == Attack::Lob => Some(point - at),
            _ => Some(turret.sight(&all_round, occluders).best_line(point)?.aim_direction(turret)),
        }
    };
    let nearby = weighted_points_near(at, range, routes, WATCHED_WEIGHT_FOR_TURRETS).into_iter();
    let covered = Vec::from_iter(
        nearby.filter_map(|(point, weight)| Some((point, direction_to(point)?, weight))),
    );
    // It is better to meet troops on their way than to shoot after them as they reach the village.
    let to_exit =
        |point: Vec2| exits.iter().map(|exit| exit.distance(point)).fold(f32::MAX, f32::min);
    let furthest = covered.iter().map(|&(point, ..)| to_exit(point)).fold(1.0, f32::max);
    let bearings = Vec::from_iter(covered.iter().map(|&(point, direction, weight)| {
        (angle::bearing(direction), weight * (to_exit(point) / furthest).powi(3))
    }));
    let nearest =
        routes.iter().map(|point| point.position).min_by_key(|point| point.distance(at).to_bits());
    let fallback = angle::bearing(nearest.map_or(Vec2::Y, |point| point - at));
    let half_width = (turret.sweep + turret.loadout.cone) / 2.0;

    let score = |facing: f32| {
        let shot = occluders.trace_shot(&all_round, angle::direction(facing));
        let is_blocked =
            shot.bounces.is_empty() && shot.end.distance(at) < MIN_OPEN_DISTANCE.min(0.9 * range);
        let faces_wall = is_blocked && turret.loadout.has_sight();
        let faces_village = exits.iter().map(|exit| exit.point_at(0.5) - at).any(|to_village| {
            let distance = to_village.length();
            let half_angle =
                ops::asin((VILLAGE_RADIUS / distance).min(MAX_VILLAGE_SINE)).to_degrees();
            distance < range + VILLAGE_RADIUS
                && angle::wrap_signed(angle::bearing(to_village) - facing).abs() < half_angle
        });
        // A point counts for more in the middle of the sweep, where the cone passes more often.
        let coverage = bearings.iter().map(|&(bearing, weight)| {
            weight
                * (1.0 - angle::wrap_signed(bearing - facing).abs() / half_width.max(FACING_STEP))
                    .max(0.0)
                    .sqrt()
        });
        (
            !faces_wall && !faces_village,
            coverage.sum::<f32>(),
            -angle::wrap_signed(fallback - facing).abs(),
        )
    };
    let facings = (0..(360.0 / FACING_STEP) as u32).map(|step| step as f32 * FACING_STEP);
    let scored = facings.map(|facing| (score(facing), facing));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map_or(0.0, |best| best.1)
}

/// Returns a sample of the route points within `range` of `at`, each with how much it is worth to
/// see it.
fn weighted_points_near(
    at: Vec2,
    range: f32,
    routes: &[RoutePoint],
    watched_weight: f32,
) -> Vec<(Vec2, f32)> {
    let nearby = Vec::from_iter(routes.iter().filter(|point| point.position.distance(at) < range));
    let sample = nearby.iter().step_by(nearby.len().div_ceil(MAX_SAMPLE_POINTS).max(1));
    let weight = |point: &RoutePoint| {
        (2.0 - point.position.distance(at) / range)
            * if point.is_watched { watched_weight } else { 1.0 }
    };
    sample.map(|point| (point.position, weight(point))).collect()
}
