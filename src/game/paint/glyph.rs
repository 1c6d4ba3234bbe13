//! The figures of troops, turrets and drones, on the field and in icons alike.

use bevy::prelude::*;

use super::canvas::Canvas;
use crate::{
    battle::forecast::Threat,
    game::core::theme,
    geometry::{Segment, angle},
    level::{TroopShape, TurretShape},
};

/// A turret's radius, in units.
const TURRET_RADIUS: f32 = 14.0;

/// The radius that turrets are drawn at, where `pixel` is one pixel in field units.
pub fn turret_radius(pixel: f32) -> f32 {
    TURRET_RADIUS.clamp(3.5 * pixel, 19.0 * pixel)
}

/// Where a figure stands, which way it points (a unit vector), and its radius.
#[derive(Clone, Copy)]
pub struct Pose {
    pub at: Vec2,
    pub ahead: Vec2,
    pub size: f32,
}

impl Pose {
    /// A point given in radii, ahead and to the left.
    fn point(self, ahead: f32, left: f32) -> Vec2 {
        self.at + self.ahead.rotate(vec2(ahead, left)) * self.size
    }

    /// A figure with two like sides, from the corners of its left one.
    fn mirrored(self, side: &[(f32, f32)]) -> Vec<Vec2> {
        let right =
            side.iter().rev().filter(|(_, left)| *left != 0.0).map(|&(ahead, left)| (ahead, -left));
        side.iter().copied().chain(right).map(|(ahead, left)| self.point(ahead, left)).collect()
    }
}

/// How much larger than its body a troop is drawn. A pointed figure of the body's radius would
/// look far smaller than the disc that it is.
pub fn troop_size(shape: TroopShape, radius: f32) -> f32 {
    match shape {
        TroopShape::Dot | TroopShape::Shield => radius,
        _ => radius + 3.0_f32.min(radius * 0.6),
    }
}

/// Hollow unless it has a `fill`.
pub fn troop(
    canvas: &mut Canvas,
    shape: TroopShape,
    pose: Pose,
    line: LinearRgba,
    fill: Option<LinearRgba>,
) {
    let width = (pose.size * 0.17).clamp(1.2 * canvas.pixel, 2.0 * canvas.pixel.max(1.0));
    let side: &[(f32, f32)] = match shape {
        TroopShape::Dot | TroopShape::Shield => &[],
        TroopShape::Chevron => &[(1.0, 0.0), (-0.8, 0.85), (-0.35, 0.0)],
        TroopShape::Dart => &[(1.15, 0.0), (-0.9, 0.48)],
        TroopShape::Star => {
            &[(1.1, 0.0), (0.4, 0.29), (0.34, 1.05), (-0.15, 0.48), (-0.89, 0.65), (-0.5, 0.0)]
        }
        TroopShape::Wing => {
            &[(0.75, 0.0), (0.25, 0.3), (0.35, 1.2), (-0.45, 0.75), (-0.25, 0.2), (-0.9, 0.0)]
        }
        TroopShape::Kite => &[(0.8, 0.0), (0.15, 0.68), (-1.15, 0.0)],
        TroopShape::Lens => &[(0.62, 0.0), (0.48, 0.52), (0.0, 1.1), (-0.48, 0.52), (-0.62, 0.0)],
    };
    // A dark keyline keeps it readable where many cones overlap.
    let (keyline, dark) = (width + 2.0 * canvas.pixel, theme::SURROUND.with_alpha(0.8));
    if side.is_empty() {
        canvas.circle(pose.at, pose.size - width / 2.0, keyline, dark);
        fill.into_iter().for_each(|fill| canvas.disc(pose.at, pose.size - width / 2.0, fill));
        canvas.circle(pose.at, pose.size - width / 2.0, width, line);
    } else {
        let corners = pose.mirrored(side);
        canvas.stroke(Segment::ring(&corners), keyline, dark);
        fill.into_iter().for_each(|fill| canvas.star(pose.at, &corners, fill));
        canvas.trace(Segment::ring(&corners), width, line);
    }
    let detail = fill.map_or(line, |_| theme::SURROUND.into());
    match shape {
        TroopShape::Lens => canvas.disc(pose.point(0.08, 0.0), pose.size * 0.26, detail),
        TroopShape::Shield => {
            let plate =
                canvas.arc(pose.at, pose.size * 0.64, angle::bearing(pose.ahead) - 70.0, 140.0);
            canvas.trace(Segment::chain(&plate), pose.size * 0.2, detail);
        }
        _ => {}
    }
}

/// `recoil` runs from 0 to 1. A turret that is not `awake` has its eye shut.
pub fn turret(
    canvas: &mut Canvas,
    shape: TurretShape,
    pose: Pose,
    color: Color,
    recoil: f32,
    awake: bool,
) {
    let (size, color) = (pose.size, if awake { color } else { color.mix(&theme::WALL_SIDE, 0.7) });
    let (width, body) = (size * 0.15, theme::SURROUND.mix(&color, 0.1));
    let eye = if awake { theme::SIGHT } else { theme::WALL_SIDE };
    if shape == TurretShape::Comb {
        let corners: Vec<_> =
            (0..6).map(|corner| pose.at + angle::direction(60.0 * corner as f32) * size).collect();
        canvas.star(pose.at, &corners, body);
        canvas.trace(Segment::ring(&corners), width, color);
        return [90.0, 210.0, 330.0].into_iter().for_each(|degrees| {
            canvas.disc(pose.at + angle::direction(degrees) * size * 0.42, size * 0.19, color)
        });
    }
    canvas.disc(pose.at, size * 0.93, body);
    canvas.circle(pose.at, size * 0.93, width, color);
    let back = 0.28 * recoil;
    match shape {
        TurretShape::Barrel => {
            canvas.line(pose.at, pose.point(1.25 - back, 0.0), size * 0.46, color)
        }
        TurretShape::Needle => {
            canvas.line(
                pose.point(-0.5 - back, 0.0),
                pose.point(0.9 - back, 0.0),
                size * 0.36,
                color,
            );
            canvas.line(pose.at, pose.point(2.0 - back, 0.0), size * 0.17, color);
        }
        TurretShape::Dish | TurretShape::Comb => {
            canvas.line(pose.at, pose.point(0.9, 0.0), size * 0.2, color);
            let dish =
                canvas.arc(pose.point(1.85, 0.0), size, angle::bearing(-pose.ahead) - 55.0, 110.0);
            canvas.trace(Segment::chain(&dish), size * 0.22, color);
        }
    }
    canvas.disc(pose.at, size * 0.36, eye);
}

/// Drones are these.
pub fn arrowhead(canvas: &mut Canvas, pose: Pose, color: LinearRgba) {
    let corners = pose.mirrored(&[(1.0, 0.0), (-0.7, 0.75)]);
    canvas.star(pose.at, &corners, color);
    canvas.trace(Segment::ring(&corners), canvas.pixel, color);
}

pub fn walls(canvas: &mut Canvas, parts: impl Iterator<Item = Segment> + Clone, top: Color) {
    let width = 6.5_f32.min(8.0 * canvas.pixel).max(1.2 * canvas.pixel);
    if width > 3.0 * canvas.pixel {
        canvas.trace(parts.clone(), width, theme::WALL_SIDE);
    }
    canvas.trace(parts, (width * 0.42).max(canvas.pixel), top);
}

pub fn threat_color(threat: Threat) -> Color {
    match threat {
        Threat::SteadyFire | Threat::SweptFire => theme::SIGHT,
        Threat::Seen => theme::TEXT,
        Threat::TooLittleFire | Threat::Unseen => theme::ENEMY,
    }
}

/// A stretch of the route ribbon. The patterns differ, so that they can be told in greyscale.
pub fn route(canvas: &mut Canvas, threat: Threat, parts: impl IntoIterator<Item = Segment>) {
    let (pixel, color) = (canvas.pixel, threat_color(threat));
    match threat {
        Threat::SteadyFire => canvas.trace(parts, 2.6 * pixel, color),
        Threat::SweptFire => canvas.dashes(parts, [7.0, 5.0], 1.8 * pixel, color.with_alpha(0.7)),
        Threat::TooLittleFire => canvas.dashes(parts, [1.6, 3.4], 7.0 * pixel, color),
        Threat::Seen => canvas.stroke(parts, pixel, color.with_alpha(0.45)),
        Threat::Unseen => canvas.dashes(parts, [0.0, 8.0], 2.3 * pixel, color.with_alpha(0.65)),
    }
}

pub fn play_sign(canvas: &mut Canvas, at: Vec2, size: f32, color: Color) {
    arrowhead(canvas, Pose { at, ahead: Vec2::X, size }, color.into());
}

pub fn medal(canvas: &mut Canvas, at: Vec2, size: f32, is_earned: bool) {
    let color = if is_earned { theme::SIGHT } else { theme::WALL_SIDE };
    canvas.circle(at, size * 0.92, size * 0.14, color);
    if is_earned {
        troop(
            canvas,
            TroopShape::Star,
            Pose { at, ahead: Vec2::Y, size: size * 0.52 },
            color.into(),
            Some(color.into()),
        );
    }
}
