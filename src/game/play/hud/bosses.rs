//! Shows each boss's title and health bar at the top of the field, or at the bottom if the top
//! would cover a gate.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Layout, Viewport, theme, words},
        ui::{Panels, column, text, widgets::*},
    },
    sim::{
        core::Battlefield,
        troop::{Health, SpawnQueue, Troop},
    },
};

/// Maximum number of health bars. The bosses that entered first are shown.
const MAX_HEALTH_BARS: usize = 3;
/// Maximum width of a health bar, in UI pixels. Several stand side by side, and shrink to fit.
const MAX_BAR_WIDTH: f32 = 380.0;
/// Space between two health bars, in UI pixels.
const GAP: f32 = 8.0;
/// Half the height of a health bar's panel, in UI pixels.
const HALF_HEIGHT: f32 = 26.0;

/// Builds a title and health bar for each boss on the field.
pub(super) fn describe_bosses(
    mut panels: ResMut<Panels>,
    troops: Query<(&Troop, &Health)>,
    battlefield: Res<Battlefield>,
    spawn_queue: Res<SpawnQueue>,
    layout: Res<Layout>,
    viewport: Res<Viewport>,
) {
    let units = &battlefield.scenario.units;
    if !spawn_queue.groups.iter().any(|queued| units.troop(queued.group.troop).is_boss()) {
        return;
    }
    let mut bosses =
        Vec::from_iter(troops.iter().filter(|(troop, _)| units.troop(troop.kind).is_boss()));
    bosses.sort_unstable_by_key(|(troop, _)| troop.id);
    bosses.truncate(MAX_HEALTH_BARS);
    let count = bosses.len() as f32;
    let width = MAX_BAR_WIDTH.min((layout.field.width() / layout.scale - GAP) / count - GAP);
    let covers_gate = |middle: Vec2| {
        let half_size = vec2(count * (width + GAP) / 2.0, 2.0 * HALF_HEIGHT) * layout.scale;
        let area = Rect::from_center_half_size(middle, half_size);
        let mut gates = spawn_queue
            .groups
            .iter()
            .flat_map(|queued| [queued.group.from.line, queued.group.exit()]);
        gates.any(|gate| area.contains(viewport.to_pixel(gate.point_at(0.5))))
    };
    let inside = layout.field.inflate(-HALF_HEIGHT * layout.scale);
    let [top, bottom] = [inside.min.y, inside.max.y].map(|y| inside.center().with_y(y));
    let middle = if covers_gate(top) && !covers_gate(bottom) { bottom } else { top };
    for (index, (troop, health)) in bosses.into_iter().enumerate() {
        let kind = units.troop(troop.kind);
        let title = text(words::elide(&kind.title, (width / 13.0) as usize)).bold();
        let bar = column()
            .width(width)
            .pad(12.0, 5.0)
            .gap(3.0)
            .rounded(8.0)
            .fill(theme::PANEL.with_alpha(0.9))
            .with(space_between(title, text(words::format_count(health.0.into())).dim()))
            .with(progress_bar(health.0 as f32 / kind.health as f32, theme::color(kind.color)));
        let x_offset = (index as f32 - (count - 1.0) / 2.0) * (width + GAP);
        let pixel = middle + Vec2::X * x_offset * layout.scale;
        panels.labels.place_at(&layout, pixel, vec2(width / 2.0, HALF_HEIGHT), bar);
    }
}
