//! Small figures: drones, flares, lenses, the play sign and medals.

use bevy::prelude::*;

use super::{pose::Pose, troops::troop};
use crate::{
    game::{
        core::theme,
        paint::canvas::{Canvas, blazing},
    },
    geometry::{Segment, angle},
    level::TroopShape,
};

/// Drones are these.
pub fn arrowhead(canvas: &mut Canvas, pose: Pose, color: LinearRgba) {
    let corners = pose.mirrored(&[(1.0, 0.0), (-0.7, 0.75)]);
    canvas.star(pose.at, &corners, color);
    canvas.trace(Segment::ring(&corners), canvas.pixel, color);
}

/// A burning star.
pub fn flare(canvas: &mut Canvas, at: Vec2, size: f32, twist: f32) {
    canvas.glow(at, at, 1.5 * size, blazing(theme::HEAT, 1.4).with_alpha(0.45));
    for ray in 0..8 {
        let reach = angle::direction(twist + 45.0 * ray as f32)
            * size
            * if ray % 2 == 0 { 1.0 } else { 0.6 };
        canvas.line(at, at + reach, 0.13 * size, blazing(theme::FLARE, 2.0));
    }
    canvas.disc(at, 0.28 * size, blazing(Color::WHITE, 5.0));
}

/// A lens, as a cut stone.
pub fn gem(canvas: &mut Canvas, at: Vec2, size: f32, color: Color) {
    let corners =
        [Vec2::X, Vec2::Y * 1.15, Vec2::NEG_X, Vec2::NEG_Y * 1.15].map(|way| at + way * size);
    canvas.trace(Segment::ring(&corners), 0.7 * size, theme::SURROUND);
    canvas.star(at, &corners, blazing(color, 1.15));
    canvas.trace(Segment::ring(&corners), 0.2 * size, color);
    canvas.disc(at + vec2(-0.18, 0.3) * size, 0.24 * size, Color::WHITE);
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
