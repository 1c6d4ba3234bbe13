//! Between a night's waves, labels the gates that are open or about to open. Also outlines the
//! terraces, which are hard to see on so large a field.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Layout, Screen, Viewport, theme},
        paint::{Overlays, PaintSystems},
        session::CurrentBattle,
        ui::{Panels, explain::gate_name, tag_half_size, widgets::tag},
    },
    night::Opening,
    sim::core::Phase,
};

/// Distance from a gate to its label, toward the middle of the field, in UI pixels.
const LABEL_INSET: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, label_gates.in_set(PaintSystems::Aids).run_if(in_state(Screen::Play)));
}

/// Between a night's waves, labels the open and soon-to-open gates, and outlines the terraces.
fn label_gates(
    mut overlays: ResMut<Overlays>,
    mut panels: ResMut<Panels>,
    battle: CurrentBattle,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let Some(night) = battle.night.as_ref().filter(|_| *battle.phase == Phase::Waiting) else {
        return;
    };
    let edges = battle.battlefield.level.map.terraces.iter().flat_map(|(area, ())| area.edges());
    let pixel = overlays.ground.pixel;
    overlays.ground.stroke(edges, 1.2 * pixel, theme::WALL_TOP.with_alpha(0.7));
    for Opening { entrance, wave } in &night.openings {
        let (name, line) = (gate_name(&entrance.from.name), entrance.from.line);
        let (label, color) = match wave.saturating_sub(battle.progress.wave) {
            0 => (name, theme::MUTED_TEXT),
            1..=Opening::WARNING_WAVES => {
                overlays.top.dashes([line], [6.0, 6.0], 3.0 * pixel, theme::ENEMY);
                (format!("{name} opens in wave {}", wave + 1), theme::ENEMY)
            }
            _ => continue,
        };
        if viewport.visible_area.inflate(1.0).contains(line.point_at(0.5)) {
            let (gate, half_size) = (viewport.to_pixel(line.point_at(0.5)), tag_half_size(&label));
            let inward =
                (layout.field.center() - gate).normalize_or_zero() * (half_size + LABEL_INSET);
            panels.labels.place_without_overlap(
                &layout,
                gate + inward * layout.scale,
                half_size,
                tag(label, color).small(),
            );
        }
    }
}
