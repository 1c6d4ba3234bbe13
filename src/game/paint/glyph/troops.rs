//! Troops: each shape, and its way of moving.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::pose::Pose;
use crate::{
    game::{core::theme, paint::canvas::Canvas},
    geometry::{Segment, angle},
    level::TroopShape,
};

/// The radius that a troop is drawn at. A pointed figure of the body's `radius` would look far
/// smaller than the disc that it is.
pub fn troop_size(shape: TroopShape, radius: f32) -> f32 {
    match shape {
        TroopShape::Dot | TroopShape::Shield => radius,
        TroopShape::Block | TroopShape::Cluster => radius * 1.1,
        _ => radius + 3.5_f32.min(radius * 0.6),
    }
}

/// Standing still. It is hollow unless it has a `fill`.
pub fn troop(
    canvas: &mut Canvas,
    shape: TroopShape,
    pose: Pose,
    line: LinearRgba,
    fill: Option<LinearRgba>,
) {
    walking_troop(canvas, shape, pose, 0.0, line, fill);
}

/// `time` is the seconds that it has walked.
pub fn walking_troop(
    canvas: &mut Canvas,
    shape: TroopShape,
    mut pose: Pose,
    time: f32,
    line: LinearRgba,
    fill: Option<LinearRgba>,
) {
    let width = (pose.size * 0.17).clamp(1.2 * canvas.pixel, 2.0 * canvas.pixel.max(1.0));
    let beat = |a_second: f32| ops::sin(time * a_second * TAU);
    let turn = |pose: &mut Pose, degrees| pose.ahead = pose.ahead.rotate(angle::direction(degrees));
    let side: &[(f32, f32)] = match shape {
        // It scurries from side to side.
        TroopShape::Dot => {
            pose.at = pose.point(0.0, 0.3 * beat(2.5));
            &[]
        }
        // It lumbers.
        TroopShape::Shield => {
            turn(&mut pose, 10.0 * beat(0.7));
            &[]
        }
        // It swings its shoulders.
        TroopShape::Chevron => {
            turn(&mut pose, 9.0 * beat(1.6));
            &[(1.0, 0.0), (-0.8, 0.85), (-0.35, 0.0)]
        }
        // It bounds, and leaves streaks.
        TroopShape::Dart => {
            if time > 0.0 {
                let streaks = [-0.28, 0.28].map(|left| {
                    Segment::new(pose.point(-1.2, left), pose.point(-2.1 + left * beat(3.0), left))
                });
                canvas.stroke(streaks, canvas.pixel, line.with_alpha(0.45));
            }
            &[(1.15 + 0.15 * beat(3.0), 0.0), (-0.9, 0.48)]
        }
        // It spins, to be looked at.
        TroopShape::Star => {
            turn(&mut pose, 140.0 * time);
            &[(1.1, 0.0), (0.4, 0.29), (0.34, 1.05), (-0.15, 0.48), (-0.89, 0.65), (-0.5, 0.0)]
        }
        // It flaps.
        TroopShape::Wing => {
            let span = 1.0 + 0.25 * beat(3.0);
            &[
                (0.85, 0.0),
                (0.25, 0.3),
                (0.35, 1.15 * span),
                (-0.45, 0.72 * span),
                (-0.25, 0.2),
                (-0.95, 0.0),
            ]
        }
        // It slinks, with a tail.
        TroopShape::Kite => {
            turn(&mut pose, 14.0 * beat(0.9));
            let tail = [(-1.1, 0.0), (-1.5, 0.25), (-1.9, -0.15)];
            let tail = tail.map(|(ahead, left)| pose.point(ahead, left * beat(0.9)));
            if time > 0.0 {
                canvas.trace(Segment::chain(&tail), width, line);
            }
            &[(0.8, 0.0), (0.15, 0.68), (-1.15, 0.0)]
        }
        // It keeps step, square behind its shield.
        TroopShape::Buckler => {
            turn(&mut pose, 4.0 * beat(1.4));
            &[(0.6, 0.0), (0.5, 0.72), (-0.3, 0.62), (-1.0, 0.0)]
        }
        // It plods.
        TroopShape::Block => {
            turn(&mut pose, 5.0 * beat(0.8));
            &[(0.95, 0.5), (0.6, 0.9), (-0.9, 0.9)]
        }
        // It billows.
        TroopShape::Puff => {
            let swell = 0.12 * beat(1.1);
            &[
                (0.85, 0.0),
                (0.72, 0.5),
                (0.3, 0.78 + swell),
                (-0.2, 0.72),
                (-0.5, 0.36),
                (-1.25, 0.3 - swell),
                (-0.8, 0.0),
            ]
        }
        // It crouches, horns forward.
        TroopShape::Crescent => {
            turn(&mut pose, 12.0 * beat(0.7));
            &[(0.12, 0.0), (0.3, 0.42), (1.05, 0.72), (0.2, 0.95), (-0.5, 0.62), (-0.75, 0.0)]
        }
        // It throbs.
        TroopShape::Cluster => {
            pose.size *= 1.0 + 0.05 * beat(1.3);
            &[]
        }
        TroopShape::Cross => {
            turn(&mut pose, 7.0 * beat(1.0));
            &[(0.95, 0.3), (0.3, 0.3), (0.3, 0.95), (-0.3, 0.95), (-0.3, 0.3), (-0.95, 0.3)]
        }
        // It sways.
        TroopShape::Crown => {
            turn(&mut pose, 6.0 * beat(0.5));
            &[(1.15, 0.0), (0.35, 0.3), (0.85, 0.9), (-0.75, 0.72)]
        }
        // Its lids open and narrow.
        TroopShape::Lens => {
            let lid = 0.78 + 0.08 * beat(0.6);
            &[(lid, 0.0), (0.75 * lid, 0.55), (0.0, 1.15), (-0.75 * lid, 0.55), (-lid, 0.0)]
        }
    };
    // A dark keyline keeps it readable where many cones overlap.
    let (keyline, dark) = (width + 2.6 * canvas.pixel, theme::SURROUND.with_alpha(0.92));
    // A hollow one hides those behind it, or a heap of them would look filled.
    let inside = fill.unwrap_or(dark.into());
    if side.is_empty() {
        let radius = pose.size - width / 2.0;
        canvas.circle(pose.at, radius, keyline, dark);
        canvas.disc(pose.at, radius, inside);
        canvas.circle(pose.at, radius, width, line);
    } else {
        let corners = pose.mirrored(side);
        canvas.stroke(Segment::ring(&corners), keyline, dark);
        canvas.star(pose.at, &corners, inside);
        canvas.trace(Segment::ring(&corners), width, line);
    }
    let detail = fill.map_or(line, |_| theme::SURROUND.into());
    match shape {
        TroopShape::Lens => {
            canvas.disc(pose.point(0.08, 0.3 * beat(0.4)), pose.size * 0.28, detail)
        }
        TroopShape::Block => {
            let rivets = [(0.35, 0.45), (0.35, -0.45), (-0.45, 0.45), (-0.45, -0.45)];
            for (ahead, left) in rivets {
                canvas.disc(pose.point(ahead, left), pose.size * 0.14, detail);
            }
        }
        TroopShape::Cluster => {
            for egg in 0..5 {
                let way = angle::direction(72.0 * egg as f32 + 25.0 * time) * 0.48;
                canvas.disc(pose.point(way.x, way.y), pose.size * 0.19, detail);
            }
        }
        TroopShape::Crown => canvas.disc(pose.point(-0.15, 0.0), pose.size * 0.24, detail),
        TroopShape::Shield => {
            for ahead in [0.62, 0.1] {
                let plate = [(-0.5, 0.58), (0.0, 0.0), (-0.5, -0.58)];
                let plate = plate.map(|(back, left)| pose.point(ahead + back, left));
                canvas.trace(Segment::chain(&plate), pose.size * 0.18, detail);
            }
        }
        _ => {}
    }
}
