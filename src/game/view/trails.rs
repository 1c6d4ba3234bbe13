//! Draws the leak report on the map: the trail of each troop that leaked. A trail is bright where
//! the main cause of that leak applied.

use bevy::prelude::*;

use crate::{
    game::{core::theme, paint::Overlays},
    geometry::Segment,
    sim::{core::Phase, report::LeakReport},
};

/// Whether the last wave's trails are drawn between waves, which they are while its report is open.
#[derive(Resource, Default)]
pub struct LeakTrailsShown(pub bool);

/// Draws the trail of each troop that leaked, once the battle is over or while the report is open.
pub(super) fn draw_trails(
    mut overlays: ResMut<Overlays>,
    leak_report: Option<Res<LeakReport>>,
    shown: Res<LeakTrailsShown>,
    phase: Res<Phase>,
) {
    let is_shown = *phase != Phase::Running && (shown.0 || *phase != Phase::Waiting);
    let Some(leak_report) = leak_report.filter(|_| is_shown) else { return };
    let canvas = &mut overlays.ground;
    // Between waves the trails are orange, to tell them from the next wave's routes.
    let color = if *phase == Phase::Waiting { theme::HEAT } else { theme::LEAK };
    for leak in &leak_report.leaks {
        for pair in leak.trail.windows(2) {
            let (width, alpha) = if pair[1].1 == leak.cause { (2.0, 0.9) } else { (1.2, 0.2) };
            let segment = Segment::new(pair[0].0, pair[1].0);
            canvas.stroke([segment], width * canvas.pixel, color.with_alpha(alpha));
        }
    }
}
