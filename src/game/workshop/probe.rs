//! Paints the probe, with a line to it from each turret.

use bevy::prelude::*;

use super::{edits::Tool, state::WorkshopState, verdict::Verdict};
use crate::{
    game::{core::theme, input::Cursor, paint::Paint},
    geometry::Segment,
    sim::{
        core::Battlefield,
        turret::{Heading, Turret},
    },
};

/// With more turrets than this, no lines are drawn to the probe.
const MOST_LINES: usize = 24;

pub(super) fn paint_probe(
    mut paint: ResMut<Paint>,
    turrets: Query<(&Turret, &Heading)>,
    state: Res<WorkshopState>,
    battlefield: Res<Battlefield>,
    cursor: Res<Cursor>,
) {
    let Some(at) =
        state.probed(&cursor).filter(|_| state.probe.is_some() || state.tool == Tool::Probe)
    else {
        return;
    };
    let canvas = &mut paint.top;
    let pixel = canvas.pixel;
    for (turret, heading) in turrets.iter().filter(|_| turrets.count() <= MOST_LINES) {
        let line = [Segment::new(
            turret.at.move_towards(at, 22.0 * pixel),
            at.move_towards(turret.at, 8.0 * pixel),
        )];
        match Verdict::of(
            battlefield.terrain.scenery.without_cover(),
            turret,
            &turret.eye(heading.degrees(turret)),
            at,
        ) {
            verdict @ Verdict::Seen(_) => canvas.stroke(line, 1.6 * pixel, verdict.color()),
            verdict => canvas.dashes(line, [5.0, 5.0], 1.2 * pixel, verdict.color()),
        }
    }
    canvas.disc(at, 9.0 * pixel, theme::SURROUND);
    canvas.circle(at, 8.0 * pixel, 2.0 * pixel, theme::TEXT);
    canvas.disc(at, 2.2 * pixel, theme::TEXT);
}
