//! Draws the stretches of a route, each in the style of the threat that troops face there.

use bevy::prelude::*;

use crate::{
    battle::forecast::Threat,
    game::{core::theme, paint::canvas::Canvas},
    geometry::Segment,
};

/// Returns the colour of a stretch of a route on which troops face `threat`.
pub fn threat_color(threat: Threat) -> Color {
    match threat {
        Threat::SteadyFire | Threat::SweptFire => theme::SIGHT,
        Threat::Seen => theme::TEXT,
        Threat::TooLittleFire | Threat::Unseen => theme::ENEMY,
    }
}

/// Draws one stretch of the route ribbon. Every stretch is a dark strip, and the pattern down its
/// middle differs by `threat`, so that threats can be told apart in greyscale.
pub fn route(canvas: &mut Canvas, threat: Threat, segments: &[Segment]) {
    let (pixel, color, segments) = (canvas.pixel, threat_color(threat), segments.iter().copied());
    canvas.stroke(segments.clone(), 6.5 * pixel, theme::BACKDROP.with_alpha(0.6));
    match threat {
        Threat::SteadyFire => {
            canvas.stroke_rounded(segments, 4.0 * pixel, theme::BEAM.mix(&color, 0.5))
        }
        Threat::SweptFire => {
            canvas.dashes(segments, [20.0, 2.5], 4.0 * pixel, theme::BEAM.mix(&color, 0.5))
        }
        Threat::TooLittleFire => canvas.dashes(segments, [2.0, 3.0], 7.5 * pixel, color),
        Threat::Seen => canvas.stroke(segments, 1.5 * pixel, color),
        Threat::Unseen => {
            let rose = color.mix(&theme::TEXT, 0.45);
            canvas.stroke(segments.clone(), 3.6 * pixel, rose.with_alpha(0.25));
            canvas.dashes(segments, [0.0, 18.0], 3.0 * pixel, rose.with_alpha(0.8));
        }
    }
}

/// Draws a stretch of a route more faintly than [`route`] does, for the routes on either side of
/// the central one from a wide gate.
pub fn side_route(canvas: &mut Canvas, threat: Threat, segments: &[Segment]) {
    let (pixel, color, segments) = (canvas.pixel, threat_color(threat), segments.iter().copied());
    match threat {
        Threat::SweptFire => {
            canvas.dashes(segments, [7.0, 4.0], 1.2 * pixel, color.with_alpha(0.22))
        }
        Threat::Unseen => canvas.dashes(segments, [0.0, 7.0], 1.8 * pixel, color.with_alpha(0.25)),
        Threat::Seen => canvas.stroke(segments, pixel, color.with_alpha(0.2)),
        _ => canvas.stroke(segments, 1.2 * pixel, color.with_alpha(0.3)),
    }
}
