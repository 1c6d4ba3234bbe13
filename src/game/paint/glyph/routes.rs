//! The lines of a wave's routes, and the mark where one ends.

use bevy::prelude::*;

use crate::{
    game::{core::theme, paint::Canvas},
    geometry::Segment,
};

/// Maximum number of chevrons on one route.
const MAX_CHEVRONS: f32 = 400.0;

/// Draws a route as a line `width` pixels wide, with a dark edge that lifts it off any ground.
pub fn route(canvas: &mut Canvas, path: &[Vec2], width: f32, color: Color) {
    let (pixel, path) = (canvas.pixel, canvas.simplify_polyline(path.to_vec()));
    let edge = theme::BACKDROP.with_alpha((1.2 * color.alpha()).min(0.65));
    canvas.stroke(Segment::polyline(&path), (width + 2.5) * pixel, edge);
    canvas.stroke(Segment::polyline(&path), width * pixel, color);
}

/// Draws chevrons along a route, which point the way that troops walk. Their half-width `size` and
/// their `spacing` are in pixels. `phase`, from 0 to 1, moves them along by one spacing.
pub fn route_chevrons(
    canvas: &mut Canvas,
    path: &[Vec2],
    size: f32,
    spacing: f32,
    phase: f32,
    color: Color,
) {
    let (spacing, size) = (spacing * canvas.pixel, size * canvas.pixel);
    // However far the view is zoomed in, their number is bounded.
    let length: f32 = Segment::polyline(path).map(Segment::length).sum();
    let spacing = spacing.max(length / MAX_CHEVRONS);
    let mut next = phase * spacing;
    for segment in Segment::polyline(path) {
        let (direction, length) = (segment.b - segment.a).normalize_and_length();
        while next < length {
            let tip = segment.a + direction * (next + size / 2.0);
            for wing in [direction.perp(), -direction.perp()] {
                canvas.line(tip, tip + (wing - direction) * size, 1.6 * canvas.pixel, color);
            }
            next += spacing;
        }
        next -= length;
    }
}

/// Draws the crossed disc that marks where the last troop of a route falls. `radius` is in pixels.
pub fn fall_mark(canvas: &mut Canvas, at: Vec2, radius: f32, opacity: f32) {
    let (pixel, gold) = (canvas.pixel, theme::SIGHT.with_alpha(opacity));
    canvas.disc(at, radius * pixel, theme::BACKDROP.with_alpha(opacity));
    canvas.circle(at, radius * pixel, 1.4 * pixel, gold);
    for arm in [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|arm| arm * 0.36 * radius * pixel) {
        canvas.line(at - arm, at + arm, 1.8 * pixel, gold);
    }
}
