//! Turrets. Each shape has a base and a head of its own, so it can be told from its outline alone.

use bevy::prelude::*;

use super::pose::Pose;
use crate::{
    game::{
        core::theme,
        paint::canvas::{Canvas, blazing},
    },
    geometry::{Segment, angle},
    level::TurretShape,
};

/// A turret's radius, in units.
const TURRET_RADIUS: f32 = 15.0;
const STEEL: Color = theme::hex(0xD8E2F2);

/// The radius that turrets are drawn at, where `pixel` is one pixel in field units.
pub fn turret_radius(pixel: f32) -> f32 {
    TURRET_RADIUS.clamp(3.5 * pixel, 19.0 * pixel)
}

/// A regular polygon that does not turn with the head.
fn base(pose: Pose, sides: u32, reach: f32) -> Vec<Vec2> {
    let corner = |nth| angle::direction(90.0 + 360.0 * nth as f32 / sides as f32);
    (0..sides).map(|nth| pose.at + corner(nth) * pose.size * reach).collect()
}

/// A filled figure with a dark edge. `hub` sees all its corners.
fn plate(canvas: &mut Canvas, hub: Vec2, corners: &[Vec2], size: f32, [fill, rim]: [Color; 2]) {
    canvas.trace(Segment::ring(corners), size * 0.3, theme::SURROUND);
    canvas.star(hub, corners, fill);
    canvas.trace(Segment::ring(corners), size * 0.12, rim);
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
    let dimmed = |color: Color| if awake { color } else { color.mix(&theme::WALL_SIDE, 0.75) };
    let (size, color, steel) = (pose.size, dimmed(color), dimmed(STEEL));
    let body = [theme::SURROUND.mix(&color, 0.2), color];
    let eye = if awake {
        blazing(theme::SIGHT.mix(&theme::BEAM, 0.5), 2.6)
    } else {
        theme::SURROUND.into()
    };
    let head = Pose { at: pose.point(-0.25 * recoil, 0.0), ..pose };
    match shape {
        // A searchlight on a round mount.
        TurretShape::Barrel => {
            canvas.disc(pose.at, size * 1.06, theme::SURROUND);
            canvas.disc(pose.at, size * 0.9, body[0]);
            canvas.circle(pose.at, size * 0.9, size * 0.14, color);
            let housing = head.mirrored(&[(0.85, 0.46), (0.1, 0.36), (-0.5, 0.24)]);
            plate(canvas, head.at, &housing, size, [steel; 2]);
            let band = Segment::new(head.point(0.05, 0.4), head.point(0.05, -0.4));
            canvas.stroke([band], size * 0.14, theme::WALL_SIDE);
            canvas.line(head.point(0.95, 0.36), head.point(0.95, -0.36), size * 0.24, eye);
        }
        // A long gun on a tripod.
        TurretShape::Needle => {
            plate(canvas, pose.at, &base(pose, 3, 1.2), size, body);
            let gun = head.mirrored(&[(1.9, 0.05), (0.4, 0.1), (0.0, 0.3), (-0.8, 0.16)]);
            plate(canvas, head.at, &gun, size, [steel; 2]);
            canvas.disc(head.at, size * 0.17, theme::WALL_SIDE);
            canvas.disc(head.point(1.9, 0.0), size * 0.14, eye);
        }
        // A lamp before a wide reflector, on a square.
        TurretShape::Dish => {
            plate(canvas, pose.at, &base(pose, 4, 0.95), size, body);
            let back = angle::bearing(-pose.ahead);
            let dish = canvas.arc(pose.point(1.05, 0.0), size * 1.15, back - 66.0, 132.0);
            canvas.trace(Segment::chain(&dish), size * 0.44, theme::SURROUND);
            canvas.trace(Segment::chain(&dish), size * 0.26, steel);
            canvas.line(pose.at, pose.point(0.6, 0.0), size * 0.12, steel);
            canvas.disc(pose.point(0.68, 0.0), size * 0.22, eye);
        }
        // A wide, dark mouth on a base plate. It has no eye.
        TurretShape::Bowl => {
            plate(canvas, pose.at, &base(pose, 5, 1.12), size, body);
            let (breech, mouth) = (head.point(-0.3, 0.0), head.point(0.45, 0.0));
            canvas.line(breech, mouth, size * 1.28, theme::SURROUND);
            canvas.line(breech, mouth, size * 0.98, steel.mix(&theme::WALL_SIDE, 0.4));
            canvas.disc(mouth, size * 0.56, steel);
            canvas.disc(mouth, size * 0.38, theme::SURROUND.mix(&theme::HEAT, recoil));
        }
        // A comb of seven cells.
        TurretShape::Comb => {
            plate(canvas, pose.at, &base(pose, 6, 1.08), size, body);
            for way in (0..6).map(|nth| angle::direction(60.0 * nth as f32)) {
                canvas.disc(pose.at + way * size * 0.54, size * 0.2, steel);
            }
            canvas.disc(pose.at, size * 0.22, eye);
        }
    }
}

/// What the kind's `nth` upgrade adds: gold vanes for the first, a gold collar for the second, and
/// one more stud for each after that.
pub fn upgrade(canvas: &mut Canvas, shape: TurretShape, pose: Pose, nth: usize) {
    let size = pose.size;
    let pose = if shape == TurretShape::Comb { Pose { ahead: Vec2::Y, ..pose } } else { pose };
    if nth == 0 {
        for side in [-1.0, 1.0] {
            let vane = [(0.15, 0.62), (0.6, 1.4), (-0.45, 1.0)]
                .map(|(ahead, left)| pose.point(ahead, left * side));
            plate(canvas, pose.point(0.1, side), &vane, 0.7 * size, [theme::SIGHT; 2]);
        }
        return;
    }
    let back = angle::bearing(-pose.ahead);
    let collar = canvas.arc(pose.at, size * 1.22, back - 75.0, 150.0);
    canvas.trace(Segment::chain(&collar), size * 0.4, theme::SURROUND);
    canvas.trace(Segment::chain(&collar), size * 0.22, theme::SIGHT);
    let studs = (nth - 1).min(6);
    for stud in 0..studs {
        let way = angle::direction(back + 22.0 * (stud as f32 - (studs - 1) as f32 / 2.0));
        canvas.disc(pose.at + way * size * 1.55, size * 0.14, theme::SIGHT);
    }
}
