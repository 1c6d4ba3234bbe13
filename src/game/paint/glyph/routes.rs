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
    canvas.stroke(parts, 5.5 * canvas.pixel, theme::SURROUND.with_alpha(0.5));
}

/// A stretch of the route ribbon. The patterns differ, so that they can be told in greyscale.
pub fn route(canvas: &mut Canvas, threat: Threat, parts: impl IntoIterator<Item = Segment>) {
    let (pixel, color) = (canvas.pixel, threat_color(threat));
    match threat {
        Threat::SteadyFire => canvas.trace(parts, 2.6 * pixel, color),
        Threat::SweptFire => canvas.dashes(parts, [10.0, 4.0], 2.4 * pixel, color),
        Threat::TooLittleFire => canvas.dashes(parts, [2.0, 3.0], 7.0 * pixel, color),
        Threat::Seen => canvas.stroke(parts, 1.2 * pixel, color.with_alpha(0.7)),
        Threat::Unseen => canvas.dashes(parts, [0.0, 6.5], 3.2 * pixel, color),
    }
}
