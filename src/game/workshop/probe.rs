//! Paints the probe, a point at which the turrets' sight is tested, with a line to it from each
//! turret.

use bevy::prelude::*;

use super::{
    tools::{Tool, Tools},
    verdict::SightVerdict,
    view::WorkshopView,
};
use crate::{
    game::{core::theme, input::Cursor, paint::Overlays},
    geometry::Segment,
    sim::{
        core::Battlefield,
        turret::{Heading, Turret},
    },
};

/// With more turrets than this, no lines are drawn to the probe.
const MAX_PROBE_LINES: usize = 24;

/// Draws the probe and a line to it from each turret: solid if the turret sees it, and otherwise
/// dashed.
pub(super) fn paint_probe(
    mut overlays: ResMut<Overlays>,
    turrets: Query<(&Turret, &Heading)>,
    tools: Res<Tools>,
    view: Res<WorkshopView>,
    battlefield: Res<Battlefield>,
    cursor: Res<Cursor>,
) {
    let Some(at) = view
        .probe_position(&cursor)
        .filter(|_| view.pinned_probe.is_some() || tools.tool == Tool::Probe)
    else {
        return;
    };
    let canvas = &mut overlays.top;
    let pixel = canvas.pixel;
    for (turret, heading) in turrets.iter().filter(|_| turrets.count() <= MAX_PROBE_LINES) {
        let occluders = battlefield.terrain.scenery.occluders();
        let verdict =
            SightVerdict::evaluate(occluders, turret, &turret.eye(heading.degrees(turret)), at);
        let bounces =
            if let SightVerdict::Seen(_, bounces) = verdict { bounces } else { default() };
        let from = turret.position.move_towards(*bounces.first().unwrap_or(&at), 22.0 * pixel);
        let path =
            bounces.between(from, at.move_towards(bounces.last_or(turret.position), 8.0 * pixel));
        match verdict {
            SightVerdict::Seen(..) => {
                canvas.stroke(Segment::polyline(&path), 1.6 * pixel, verdict.color())
            }
            _ => canvas.dashes(Segment::polyline(&path), [5.0, 5.0], 1.2 * pixel, verdict.color()),
        }
    }
    canvas.disc(at, 9.0 * pixel, theme::BACKDROP);
    canvas.circle(at, 8.0 * pixel, 2.0 * pixel, theme::TEXT);
    canvas.disc(at, 2.2 * pixel, theme::TEXT);
}
