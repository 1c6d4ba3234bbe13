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
    canvas.stroke(parts.clone(), 6.5 * pixel, theme::SURROUND.with_alpha(0.6));
    match threat {
        Threat::SteadyFire => canvas.trace(parts, 4.0 * pixel, theme::BEAM.mix(&color, 0.5)),
        Threat::SweptFire => {
            canvas.dashes(parts, [20.0, 2.5], 4.0 * pixel, theme::BEAM.mix(&color, 0.5))
        }
        Threat::TooLittleFire => canvas.dashes(parts, [2.0, 3.0], 7.5 * pixel, color),
        Threat::Seen => canvas.stroke(parts, 1.5 * pixel, color),
        Threat::Unseen => {
            let rose = color.mix(&theme::TEXT, 0.45);
            canvas.stroke(parts.clone(), 3.6 * pixel, rose.with_alpha(0.25));
            canvas.dashes(parts, [0.0, 18.0], 3.0 * pixel, rose.with_alpha(0.8));
        }
    }
}

/// A fainter one, for the routes beside the middle of a front.
pub fn side_route(canvas: &mut Canvas, threat: Threat, parts: &[Segment]) {
    let (pixel, color, parts) = (canvas.pixel, threat_color(threat), parts.iter().copied());
    match threat {
        Threat::SweptFire => canvas.dashes(parts, [7.0, 4.0], 1.2 * pixel, color.with_alpha(0.22)),
        Threat::Unseen => canvas.dashes(parts, [0.0, 7.0], 1.8 * pixel, color.with_alpha(0.25)),
        Threat::Seen => canvas.stroke(parts, pixel, color.with_alpha(0.2)),
        _ => canvas.stroke(parts, 1.2 * pixel, color.with_alpha(0.3)),
    }
}
