//! Draws the next wave on the field: one line for each lane, which ends where its last troop falls
//! in the rehearsal. With no rehearsal, the lines are rows of arrows, and run all the way to the
//! exit.

use bevy::prelude::*;

use crate::{
    battle::rehearsal::{Lane, LaneEnd},
    game::{
        core::theme,
        paint::{Overlays, glyph},
        preview::{RehearsalPreview, RoutesPreview},
        session::Clock,
    },
    geometry::Segment,
    sim::core::{Battlefield, Phase},
};

/// Maximum number of lanes that are drawn. Those that leak come first, and then the strongest.
const MAX_LANES: usize = 120;
/// The opacity of a rehearsal that is out of date, once it has faded.
const STALE_OPACITY: f32 = 0.35;
/// The narrowest and the widest line, in pixels.
const WIDTH_RANGE: [f32; 2] = [3.0, 11.0];
/// The least width of a line that leaks, in pixels.
const MIN_LEAK_WIDTH: f32 = 7.0;

/// Between waves, draws the lanes of the next one.
pub(super) fn draw_lanes(
    overlays: ResMut<Overlays>,
    routes: Res<RoutesPreview>,
    rehearsal: Res<RehearsalPreview>,
    battlefield: Res<Battlefield>,
    phase: Res<Phase>,
    clock: Res<Clock>,
) {
    if *phase != Phase::Waiting {
        return;
    }
    let Overlays { ground, top } = overlays.into_inner();
    let (pixel, shown, routes) = (ground.pixel, rehearsal.shown(), routes.shown());
    let opacity = shown.map_or(1.0, |shown| 1.0.lerp(STALE_OPACITY, shown.fade));
    let lanes = match (shown, routes) {
        (Some(shown), _) => &shown.rehearsal.lanes,
        (None, Some(routes)) => &routes.lanes,
        (None, None) => return,
    };
    for &at in shown.iter().flat_map(|shown| &shown.rehearsal.falls) {
        ground.speck(at, 1.9 * pixel, None, theme::BACKDROP.with_alpha(0.6 * opacity).into());
    }

    let mut lanes = Vec::from_iter(lanes.iter().map(|lane| (lane, line_width(lane, &battlefield))));
    lanes.sort_by(|a, b| b.0.leak().is_some().cmp(&a.0.leak().is_some()).then(b.1.total_cmp(&a.1)));
    lanes.truncate(MAX_LANES);
    // Narrow lines go over wide ones, and those that leak over all.
    lanes.sort_by_key(|(lane, _)| lane.leak().is_some());
    for (lane, width) in lanes {
        let (color, side_width) = match lane.end {
            LaneEnd::Leaks(_) => (theme::LEAK.with_alpha(opacity), 2.0),
            LaneEnd::Passes => (theme::ROUTE.with_alpha(0.2 * opacity), 1.0),
            LaneEnd::Falls | LaneEnd::Unknown => (theme::ROUTE.with_alpha(0.6 * opacity), 1.0),
        };
        for path in &lane.side_paths {
            let path = ground.simplify_polyline(path.clone());
            ground.stroke(
                Segment::polyline(&path),
                side_width * pixel,
                color.with_alpha(0.55 * color.alpha()),
            );
        }
        match lane.end {
            LaneEnd::Leaks(_) => {
                let (width, phase) =
                    (width.max(MIN_LEAK_WIDTH), (1.2 * clock.ambient_time).fract());
                let dark = theme::BACKDROP.with_alpha(0.85 * opacity);
                glyph::route(ground, &lane.path, width, color);
                glyph::route_chevrons(ground, &lane.path, 0.42 * width, 26.0, phase, dark);
            }
            // A solid line would look like a route that is held.
            LaneEnd::Unknown => {
                let color = color.with_alpha(0.75);
                glyph::route_chevrons(ground, &lane.path, 1.5 + 0.5 * width, 13.0, 0.0, color)
            }
            LaneEnd::Passes | LaneEnd::Falls => glyph::route(ground, &lane.path, width, color),
        }
        if let (LaneEnd::Falls, Some(&end)) = (lane.end, lane.path.last()) {
            glyph::fall_mark(top, end, if lane.is_offspring { 6.0 } else { 8.5 }, opacity);
        }
    }
}

/// Returns the width of a lane's line, in pixels. It grows by the same step each time that the
/// lane's total health doubles.
fn line_width(lane: &Lane, battlefield: &Battlefield) -> f32 {
    let health = lane.count as f32 * battlefield.troop_kind(lane.kind).health as f32;
    (1.4 * ops::log2(health.max(1.0) / 30.0)).clamp(WIDTH_RANGE[0], WIDTH_RANGE[1])
}
