//! How each threat on a route looks.

use bevy::prelude::*;

use crate::{
    battle::forecast::Threat,
    game::{core::theme, paint::canvas::Canvas},
    geometry::Segment,
};

pub fn threat_color(threat: Threat) -> Color {
    match threat {
        Threat::SteadyFire | Threat::SweptFire => theme::SIGHT,
        Threat::Seen => theme::TEXT,
        Threat::TooLittleFire | Threat::Unseen => theme::ENEMY,
    }
}

/// The dark edge that lets a route be read over lit ground and dark alike. All edges go under all routes.
pub fn route_edge(canvas: &mut Canvas, parts: impl IntoIterator<Item = Segment>) {
    canvas.trace(parts, 6.0 * canvas.pixel, theme::SURROUND.with_alpha(0.8));
}

/// A stretch of the route ribbon. The patterns differ, so that they can be told in greyscale.
pub fn route(
    canvas: &mut Canvas,
    threat: Threat,
    parts: impl IntoIterator<Item = Segment> + Clone,
) {
    let (pixel, color) = (canvas.pixel, threat_color(threat));
    match threat {
        Threat::SteadyFire => canvas.trace(parts, 3.2 * pixel, color),
        Threat::SweptFire => canvas.dashes(parts, [12.0, 3.0], 3.2 * pixel, color),
        Threat::TooLittleFire => {
            canvas.trace(parts.clone(), 3.2 * pixel, color);
            canvas.dashes(parts, [2.0, 7.0], 9.0 * pixel, color);
        }
        Threat::Seen => canvas.trace(parts, 1.3 * pixel, color),
        Threat::Unseen => canvas.trace(parts, 3.2 * pixel, color.mix(&theme::SURROUND, 0.2)),
    }
}
