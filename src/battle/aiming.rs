//! Angling a mirror, for the solver and for a player's plain click.

use bevy::math::Vec2;

use crate::{geometry::angle, level::BarricadeKind, sim::turret::Turret, vision::Occluders};

/// A mirror is of little use when light glances off it at less than this many degrees.
const GLANCING: f32 = 12.0;
/// A suggestion is worked out in every frame, from no more points of the routes than this.
const MAX_POINTS: usize = 400;
/// What a point that is watched already is worth, against one that is not.
const WATCHED: f32 = 0.1;

/// The direction, in 0..180, that a mirror `at` a place must run in to show `point` to an `eye`.
pub fn mirror_angle(eye: Vec2, at: Vec2, point: Vec2) -> Option<f32> {
    let [to_eye, to_point] = [eye, point].map(|end| (end - at).normalize_or_zero());
    (angle::between(to_eye, to_point).abs() < 180.0 - 2.0 * GLANCING)
        .then(|| angle::positive(angle::bearing((to_eye + to_point).perp())) % 180.0)
}

/// The turret that a mirror `at` a place would be for: the nearest with a line to it, and if there is
/// a choice one that already looks that way, and is armed.
pub fn mirror_user<'a>(
    at: Vec2,
    turrets: impl Iterator<Item = &'a Turret>,
    occluders: Occluders,
) -> Option<&'a Turret> {
    let has_line = |turret: &&Turret| {
        turret.loadout.has_sight() && occluders.look(&turret.reach.all_round(), at).is_ok()
    };
    let in_sweep = |turret: &Turret| turret.cones(&turret.reach).any(|(cone, _)| cone.contains(at));
    turrets.filter(has_line).min_by_key(|turret| {
        (!in_sweep(turret), !turret.loadout.is_armed(), turret.at.distance(at).to_bits(), turret.id)
    })
}

/// The angle at which `mirror`, `at` a place, puts the most of the `routes` within reach of `turret`.
/// Each point comes with whether it is watched: those count for little, and far ones for less than
/// near. If none is in range, it is the angle toward the nearest.
pub fn suggest_mirror_angle(
    mirror: BarricadeKind,
    at: Vec2,
    turret: &Turret,
    occluders: Occluders,
    routes: &[(Vec2, bool)],
) -> Option<f32> {
    let range = turret.loadout.useful_range();
    let eye = turret.reach.all_round().with_range(range);
    let near = Vec::from_iter(routes.iter().filter(|(point, _)| point.distance(at) < range));
    let sample = near.iter().step_by(near.len().div_ceil(MAX_POINTS).max(1));
    let worth = |angle: f32| -> f32 {
        let is_shown = occluders.shown_in(&eye, mirror.line(at, angle));
        let shown = sample.clone().filter(|(point, _)| is_shown(*point));
        shown
            .map(|&&(point, is_watched)| {
                (2.0 - point.distance(at) / range) * if is_watched { WATCHED } else { 1.0 }
            })
            .sum()
    };
    let angles = (0..180).step_by(2).map(|angle| (angle as f32, worth(angle as f32)));
    let best = angles.filter(|it| it.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
    best.map(|(angle, _)| angle).or_else(|| {
        let nearest = routes
            .iter()
            .min_by_key(|(point, is_watched)| (is_watched, point.distance(at).to_bits()))?;
        mirror_angle(turret.at, at, nearest.0)
    })
}
