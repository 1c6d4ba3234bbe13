//! Symbols for barricades and mirrors that are only proposed, or are not yet in the baked land.

use bevy::prelude::*;

use crate::{
    game::{core::theme, paint::canvas::Canvas},
    geometry::Segment,
};

/// Draws each of `segments` as a barricade: planks between two posts.
pub fn barricades(
    canvas: &mut Canvas,
    segments: impl Iterator<Item = Segment> + Clone,
    color: Color,
) {
    let width = 7.0_f32.clamp(1.6 * canvas.pixel, 10.0 * canvas.pixel);
    canvas.stroke_rounded(segments.clone(), width + 3.0 * canvas.pixel, theme::BACKDROP);
    canvas.stroke_rounded(segments.clone(), width, color.mix(&theme::BACKDROP, 0.65));
    canvas.dashes(segments.clone(), [9.0, 3.0], 0.5 * width, color);
    for post in segments.flat_map(|segment| [segment.a, segment.b]) {
        canvas.disc(post, 0.62 * width, color);
    }
}

/// Draws each of `segments` as a mirror: a bright strip between two brackets of `bracket_color`.
pub fn mirrors(
    canvas: &mut Canvas,
    segments: impl Iterator<Item = Segment> + Clone,
    bracket_color: Color,
) {
    let width = 5.0_f32.clamp(1.6 * canvas.pixel, 7.0 * canvas.pixel);
    for segment in segments.clone() {
        canvas.glow(segment.a, segment.b, 2.6 * width, theme::FROST.with_alpha(0.1));
    }
    canvas.stroke_rounded(segments.clone(), width + 3.0 * canvas.pixel, theme::BACKDROP);
    canvas.stroke_rounded(segments.clone(), width, theme::hex(0x6F93BF));
    canvas.stroke_rounded(segments.clone(), 0.45 * width, theme::MIRROR);
    for segment in segments {
        let direction = (segment.b - segment.a).normalize_or_zero();
        // Two slanting highlights make the strip look like a mirror.
        let slant = (direction * 0.7 + direction.perp()) * width;
        for centre in [-0.9, 0.5].map(|offset| segment.point_at(0.5) + direction * offset * width) {
            canvas.line(
                centre - slant,
                centre + slant,
                0.22 * width,
                theme::MIRROR.with_alpha(0.85),
            );
        }
        for end in [segment.a, segment.b] {
            let bracket = Segment::new(
                end - direction.perp() * 0.8 * width,
                end + direction.perp() * 0.8 * width,
            );
            canvas.stroke_rounded([bracket], 0.6 * width + 2.4 * canvas.pixel, theme::BACKDROP);
            canvas.stroke_rounded([bracket], 0.6 * width, bracket_color);
        }
    }
}
