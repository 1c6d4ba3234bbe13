//! Labels each route on which the rehearsal leaks, with how many get through and why.

use bevy::prelude::*;

use super::leaks::cause_tip;
use crate::{
    battle::rehearsal::{Lane, LaneLeak},
    game::{
        core::{Layout, Viewport, theme, words},
        paint::Overlays,
        play::selection::Selection,
        preview::RehearsalPreview,
        ui::{Icon, Panels, column, row, text},
    },
    sim::core::Battlefield,
};

/// Maximum number of labels. The leaks that cost the most lives get them.
const MAX_LABELS: usize = 8;
/// Maximum number of troops' pictures on one label.
const MAX_ICONS: usize = 3;

/// The leaks from one gate that share a cause, and so share a label.
struct SharedLeak<'a> {
    /// The totals of all the `lanes`, at the position of the one with the most leaks.
    leak: LaneLeak,
    lanes: Vec<&'a Lane>,
}

/// Labels the leaks of the rehearsal, each with a line to where its cause applies. The labels of an
/// out-of-date rehearsal are grey.
pub(super) fn label_leaks(
    mut overlays: ResMut<Overlays>,
    mut panels: ResMut<Panels>,
    preview: Res<RehearsalPreview>,
    selection: Res<Selection>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let Some(shown) = preview.shown() else { return };
    let is_current = shown.fade == 0.0;
    let color = if is_current { theme::ENEMY } else { theme::MUTED_TEXT };
    for SharedLeak { leak, lanes } in
        share_leaks(&shown.rehearsal.lanes, &battlefield).into_iter().take(MAX_LABELS)
    {
        let icons = lanes
            .iter()
            .take(MAX_ICONS)
            .map(|lane| Icon::from(battlefield.troop_kind(lane.kind)).sized(24.0, 24.0));
        let verb = if leak.count == 1 { "gets" } else { "get" };
        let lives = (leak.lives != leak.count)
            .then(|| format!(", for {}", words::format_lives(leak.lives)));
        let lines = column()
            .with(
                text(format!(
                    "{} {verb} through{}",
                    words::format_count(leak.count),
                    lives.unwrap_or_default()
                ))
                .bold()
                .color(color),
            )
            .with(text(leak.cause.describe()).small().color(if is_current {
                theme::TEXT
            } else {
                color
            }));
        // How near they came to dying shows whether a change is helping, even if the count is not.
        let health = (leak.health_left < 0.995 && leak.cause.is_exposed())
            .then(|| words::format_percent(leak.health_left.max(0.01)));
        let lines = lines.with_all(
            health.map(|health| text(format!("with {health} health left")).small().dim()),
        );
        let label = row().gap(6.0).pad(8.0, 3.0).rounded(10.0).fill(theme::PANEL);
        let label = label
            .outline(if is_current { theme::LEAK } else { theme::BORDER })
            .with_all(icons)
            .with(lines);

        let label = if selection.is_busy() { label } else { label.tip(cause_tip(leak.cause)) };
        let pixel = viewport.to_pixel(leak.position);
        let area = panels.labels.add(&layout, pixel, label);
        let (canvas, edge) = (&mut overlays.top, viewport.to_field(area.center()));
        canvas.line(leak.position, edge, 1.4 * canvas.pixel, color.with_alpha(0.8));
    }
}

/// Merges the leaks of lanes that have the same gate and cause, except for bosses. The costliest
/// comes first.
fn share_leaks<'a>(lanes: &'a [Lane], battlefield: &Battlefield) -> Vec<SharedLeak<'a>> {
    let is_boss = |lane: &Lane| battlefield.troop_kind(lane.kind).is_boss();
    let mut leaks = Vec::from_iter(lanes.iter().filter_map(|lane| Some((lane, lane.leak()?))));
    leaks.sort_by_key(|(_, leak)| std::cmp::Reverse(leak.count));
    let mut shared: Vec<SharedLeak> = Vec::new();
    for (lane, leak) in leaks {
        let is_alike = |other: &&mut SharedLeak| {
            other.leak.cause == leak.cause
                && other.lanes[0].gate == lane.gate
                && !is_boss(lane)
                && !is_boss(other.lanes[0])
        };
        match shared.iter_mut().find(is_alike) {
            Some(other) => {
                other.leak.count += leak.count;
                other.leak.lives += leak.lives;
                other.leak.health_left = other
                    .leak
                    .health_left
                    .lerp(leak.health_left, leak.count as f32 / other.leak.count as f32);
                other.lanes.push(lane);
            }
            None => shared.push(SharedLeak { leak, lanes: vec![lane] }),
        }
    }
    shared.sort_by_key(|shared| std::cmp::Reverse(shared.leak.lives));
    shared
}
