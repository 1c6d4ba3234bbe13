//! Chooses the angle of a mirror, for the solver and for a player who places one with a single
//! click.

use bevy::math::Vec2;

use crate::{geometry::angle, level::BarricadeKind, sim::turret::Turret, vision::Occluders};

/// The smallest useful angle between a line of sight and a mirror's surface, in degrees.
const MIN_GRAZING_ANGLE: f32 = 12.0;
/// Maximum number of route points that a suggestion samples, since it is recomputed in every frame.
const MAX_SAMPLE_POINTS: usize = 400;
/// The weight of a route point that a turret already watches. An unwatched point weighs 1.
const WATCHED_POINT_WEIGHT: f32 = 0.1;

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
/// Each route point is paired with whether it is already watched. Watched points count for little,
/// and far points for less than near ones. If no angle shows any point, the mirror is angled toward
/// the nearest, preferring unwatched points.
pub fn suggest_mirror_angle(
    mirror: BarricadeKind,
    at: Vec2,
    turret: &Turret,
    occluders: Occluders,
    routes: &[(Vec2, bool)],
) -> Option<f32> {
    let range = turret.loadout.useful_range();
    let eye = turret.reachable_cone.all_round().with_range(range);
    let nearby = Vec::from_iter(routes.iter().filter(|(point, _)| point.distance(at) < range));
    let sample = nearby.iter().step_by(nearby.len().div_ceil(MAX_SAMPLE_POINTS).max(1));
    let coverage = |angle: f32| -> f32 {
        let is_shown = occluders.mirror_visibility_test(&eye, mirror.line(at, angle));
        let shown = sample.clone().filter(|(point, _)| is_shown(*point));
        shown
            .map(|&&(point, is_watched)| {
                (2.0 - point.distance(at) / range)
                    * if is_watched { WATCHED_POINT_WEIGHT } else { 1.0 }
            })
            .sum()
    };
    let angles = (0..180).step_by(2).map(|angle| (angle as f32, coverage(angle as f32)));
    let best = angles.filter(|scored| scored.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
    best.map(|(angle, _)| angle).or_else(|| {
        let nearest = routes
            .iter()
            .min_by_key(|(point, is_watched)| (is_watched, point.distance(at).to_bits()))?;
        mirror_angle(turret.position, at, nearest.0)
    })
}
