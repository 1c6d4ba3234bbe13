//! Barricades and mirrors that are only proposed, or are not yet in the baked land.

use bevy::prelude::*;

use crate::{
    game::{core::theme, paint::canvas::Canvas},
    geometry::Segment,
};

/// Planks between two posts.
pub fn barricades(canvas: &mut Canvas, parts: impl Iterator<Item = Segment> + Clone, color: Color) {
    let width = 7.0_f32.clamp(1.6 * canvas.pixel, 10.0 * canvas.pixel);
    canvas.trace(parts.clone(), width + 3.0 * canvas.pixel, theme::SURROUND);
    canvas.trace(parts.clone(), width, color.mix(&theme::SURROUND, 0.65));
    canvas.dashes(parts.clone(), [9.0, 3.0], 0.5 * width, color);
    for post in parts.flat_map(|part| [part.a, part.b]) {
        canvas.disc(post, 0.62 * width, color);
    }
}

/// A bright blade between two brackets of the colour `mount`.
pub fn mirrors(canvas: &mut Canvas, parts: impl Iterator<Item = Segment> + Clone, mount: Color) {
    let width = 5.0_f32.clamp(1.6 * canvas.pixel, 7.0 * canvas.pixel);
    for part in parts.clone() {
        canvas.glow(part.a, part.b, 2.6 * width, theme::FROST.with_alpha(0.1));
    }
    canvas.trace(parts.clone(), width + 3.0 * canvas.pixel, theme::SURROUND);
    canvas.trace(parts.clone(), width, theme::hex(0x6F93BF));
    canvas.trace(parts.clone(), 0.45 * width, theme::SILVER);
    for part in parts {
        let along = (part.b - part.a).normalize_or_zero();
        // The slanting glints that say "mirror" in any drawing.
        let slant = (along * 0.7 + along.perp()) * width;
        for at in [-0.9, 0.5].map(|out| part.at(0.5) + along * out * width) {
            canvas.line(at - slant, at + slant, 0.22 * width, theme::SILVER.with_alpha(0.85));
        }
        for end in [part.a, part.b] {
            let bracket =
                Segment::new(end - along.perp() * 0.8 * width, end + along.perp() * 0.8 * width);
            canvas.trace([bracket], 0.6 * width + 2.4 * canvas.pixel, theme::SURROUND);
            canvas.trace([bracket], 0.6 * width, mount);
        }
    }
}
