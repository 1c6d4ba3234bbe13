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
