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

/// A stretch of the route ribbon. Each is a band, and what runs down its middle differs, so that
/// they can be told in greyscale.
pub fn route(canvas: &mut Canvas, threat: Threat, parts: &[Segment]) {
    let (pixel, color, parts) = (canvas.pixel, threat_color(threat), parts.iter().copied());
    let (band, width) = match threat {
        Threat::Unseen => (theme::ENEMY.with_alpha(0.3), 4.5),
        _ => (theme::SURROUND.with_alpha(0.8), 5.5),
    };
    canvas.stroke(parts.clone(), width * pixel, band);
    match threat {
        Threat::SteadyFire => canvas.trace(parts, 3.0 * pixel, color),
        Threat::SweptFire => canvas.dashes(parts, [15.0, 2.5], 3.0 * pixel, color),
        Threat::TooLittleFire => canvas.dashes(parts, [2.0, 3.0], 7.5 * pixel, color),
        Threat::Seen => canvas.stroke(parts, 1.3 * pixel, color),
        Threat::Unseen => {
            canvas.dashes(parts, [0.0, 13.0], 2.6 * pixel, color.mix(&theme::TEXT, 0.5))
        }
    }
}
