//! Arrowheads, the flare's star and medals.

use bevy::prelude::*;

use crate::{
    game::{core::theme, paint::Canvas},
    geometry::{Segment, angle},
};

/// `ahead` is a unit vector, and `size` is about its radius.
pub fn arrowhead(canvas: &mut Canvas, at: Vec2, ahead: Vec2, size: f32, color: Color) {
    let corners = [vec2(1.0, 0.0), vec2(-0.7, 0.75), vec2(-0.7, -0.75)];
    filled(canvas, at, &corners.map(|corner| at + ahead.rotate(corner) * size), color);
}

pub fn flare(canvas: &mut Canvas, at: Vec2, size: f32) {
    canvas.glow(at, at, 1.4 * size, theme::HEAT.with_alpha(0.6));
    star(canvas, at, 4, [size, 0.26 * size], theme::FLARE);
    canvas.disc(at, 0.25 * size, Color::WHITE);
}

pub fn medal(canvas: &mut Canvas, at: Vec2, size: f32, is_earned: bool) {
    let color = if is_earned { theme::SIGHT } else { theme::WALL_SIDE };
    canvas.circle(at, size * 0.92, size * 0.14, color);
    if is_earned {
        star(canvas, at, 5, [0.6 * size, 0.27 * size], color);
    }
}

/// `radii` are those of its tips and of the notches between them.
fn star(canvas: &mut Canvas, at: Vec2, tips: usize, radii: [f32; 2], color: Color) {
    let corner =
        |nth| at + angle::direction(90.0 + 180.0 * nth as f32 / tips as f32) * radii[nth % 2];
    filled(canvas, at, &Vec::from_iter((0..2 * tips).map(corner)), color);
}

/// The stroke round it gives it a smooth edge.
fn filled(canvas: &mut Canvas, hub: Vec2, corners: &[Vec2], color: Color) {
    canvas.star(hub, corners, color);
    canvas.trace(Segment::ring(corners), canvas.pixel, color);
}
