//! Arrowheads, the flare's star and medals.

use bevy::prelude::*;

use crate::{
    game::{core::theme, paint::Canvas},
    geometry::{Segment, angle},
};

/// Draws an arrowhead that points along the unit vector `direction`. `size` is roughly its radius.
pub fn arrowhead(canvas: &mut Canvas, centre: Vec2, direction: Vec2, size: f32, color: Color) {
    let corners = [vec2(1.0, 0.0), vec2(-0.7, 0.75), vec2(-0.7, -0.75)];
    smooth_polygon(
        canvas,
        centre,
        &corners.map(|corner| centre + direction.rotate(corner) * size),
        color,
    );
}

/// Draws a flare as a glowing four-pointed star.
pub fn flare(canvas: &mut Canvas, centre: Vec2, size: f32) {
    canvas.glow(centre, centre, 1.4 * size, theme::HEAT.with_alpha(0.6));
    star(canvas, centre, 4, [size, 0.26 * size], theme::FLARE);
    canvas.disc(centre, 0.25 * size, Color::WHITE);
}

/// Draws a medal as a ring, with a star inside if it `is_earned`.
pub fn medal(canvas: &mut Canvas, centre: Vec2, size: f32, is_earned: bool) {
    let color = if is_earned { theme::SIGHT } else { theme::WALL_SIDE };
    canvas.circle(centre, size * 0.92, size * 0.14, color);
    if is_earned {
        star(canvas, centre, 5, [0.6 * size, 0.27 * size], color);
    }
}

/// Draws a star with the given number of `tip_count`. `radii` are the distances from its centre to
/// the tips, and to the notches between them.
pub(super) fn star(
    canvas: &mut Canvas,
    centre: Vec2,
    tip_count: usize,
    radii: [f32; 2],
    color: Color,
) {
    let corner = |index| {
        centre + angle::direction(90.0 + 180.0 * index as f32 / tip_count as f32) * radii[index % 2]
    };
    smooth_polygon(canvas, centre, &Vec::from_iter((0..2 * tip_count).map(corner)), color);
}

/// Fills a polygon that is all visible from `centre`, and strokes it to give it a smooth edge.
fn smooth_polygon(canvas: &mut Canvas, centre: Vec2, corners: &[Vec2], color: Color) {
    canvas.star_shaped_polygon(centre, corners, color);
    canvas.stroke_rounded(Segment::polygon_edges(corners), canvas.pixel, color);
}
