//! Draws the leak report on the map: the trail of each troop that leaked. A trail is bright where
//! the main cause of that leak applied.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Layout, Viewport, theme},
        paint::{Overlays, turret_radius},
        ui::Panels,
    },
    geometry::Segment,
    sim::{
        core::Phase,
        orders::BattleProgress,
        report::{Cause, Leak, LeakReport},
    },
};

/// Labels for one cause that are nearer than this many UI pixels are merged.
const LABEL_MERGE_DISTANCE: f32 = 184.0;

/// A label on the map that names the cause of one or more nearby leaks.
struct CauseLabel {
    /// The main reason that these troops got past the defence.
    cause: Cause,
    /// The label's position on screen, in pixels.
    screen_position: Vec2,
    /// Number of leaks that share this label.
    count: usize,
}

/// While no wave is running, draws the trail of each troop that leaked, and labels it with the
/// cause.
pub(super) fn draw_trails(
    mut overlays: ResMut<Overlays>,
    mut panels: ResMut<Panels>,
    leak_report: Option<Res<LeakReport>>,
    phase: Res<Phase>,
    progress: Res<BattleProgress>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let Some(leak_report) = leak_report.filter(|_| *phase != Phase::Running) else { return };
    let canvas = &mut overlays.ground;
    let merge_distance = LABEL_MERGE_DISTANCE * layout.scale;
    let mut labels: Vec<CauseLabel> = Vec::new();
    for leak in &leak_report.leaks {
        for pair in leak.trail.windows(2) {
            // Between waves, a trail is drawn as a wide glow under the ribbon.
            let (width, alpha) = match (pair[1].1 == leak.cause, *phase == Phase::Waiting) {
                (true, true) => (11.0, 0.1 / (leak_report.leaks.len() as f32).sqrt()),
                (false, true) => continue,
                (true, false) => (2.4, 1.0),
                (false, false) => (1.2, 0.25),
            };
            let color = theme::ENEMY.with_alpha(alpha);
            canvas.stroke([Segment::new(pair[0].0, pair[1].0)], width * canvas.pixel, color);
        }
        let Some(mut screen_position) = label_anchor(leak).map(|at| viewport.to_pixel(at)) else {
            continue;
        };
        // Put the label beside the trail, towards the middle of the field.
        screen_position.x +=
            0.5 * merge_distance * (layout.field.center().x - screen_position.x).signum();
        match labels.iter_mut().find(|label| {
            label.cause == leak.cause
                && label.screen_position.distance(screen_position) < merge_distance
        }) {
            Some(label) => label.count += 1,
            None => labels.push(CauseLabel { cause: leak.cause, screen_position, count: 1 }),
        }
    }
    for turret in progress.turrets.iter().filter(|_| !labels.is_empty()) {
        let radius = turret_radius(canvas.pixel) * viewport.scale;
        panels.labels.reserve_area(viewport.to_pixel(turret.placement.at), radius);
    }
    for CauseLabel { cause, screen_position, count } in labels {
        let label_text = if count > 1 {
            format!("{} ×{count}", cause.describe())
        } else {
            cause.describe().into()
        };
        panels.labels.add_tag(&layout, screen_position, &label_text, theme::ENEMY);
    }
}

/// Returns the middle of the longest stretch of a leak's trail where its main cause applied, or
/// else of the whole trail. Returns `None` if the trail is empty.
fn label_anchor(leak: &Leak) -> Option<Vec2> {
    let stretches =
        leak.trail.chunk_by(|a, b| a.1 == b.1).filter(|stretch| stretch[0].1 == leak.cause);
    let longest = stretches.max_by_key(|stretch| stretch.len()).unwrap_or(&leak.trail);
    longest.get(longest.len() / 2).map(|&(at, _)| at)
}
