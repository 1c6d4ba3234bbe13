//! Between waves, labels each gate with the troops that it is about to send. In a night, also
//! labels the gates that open soon, and outlines the terraces, which are hard to see on so large a
//! field.

use bevy::prelude::*;

use crate::{
    game::{
        core::{
            Layout, Viewport, theme,
            words::{self, elide},
        },
        paint::Overlays,
        play::selection::Selection,
        session::CurrentBattle,
        ui::{Element, Icon, Panels, column, explain, row, text, widgets::*},
    },
    geometry::Segment,
    level::{Group, Units},
    night::Opening,
    sim::core::Phase,
};

/// Maximum number of gates that are labelled.
const MAX_GATES: usize = 12;
/// Maximum number of kinds of troop in one gate's label.
const MAX_KINDS: usize = 8;
/// With more kinds than this at one gate, its label names only a boss.
const MAX_NAMED_KINDS: usize = 4;

/// Labels the gates that the next wave uses, and those that a night is about to open.
pub(super) fn label_gates(
    mut overlays: ResMut<Overlays>,
    mut panels: ResMut<Panels>,
    battle: CurrentBattle,
    selection: Res<Selection>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    if *battle.phase != Phase::Waiting {
        return;
    }
    let (scenario, pixel) = (&battle.battlefield.scenario, overlays.ground.pixel);
    let mut label_gate = |gate: Segment, label: Element| {
        let middle = gate.point_at(0.5);
        if viewport.visible_area.inflate(1.0).contains(middle) {
            panels.labels.add(&layout, viewport.to_pixel(middle), label);
        }
    };
    let has_tooltips = !selection.is_busy();
    let groups = scenario.waves.get(battle.progress.wave).map_or(&[][..], |wave| &wave.groups);
    for (gate, _) in explain::totals(groups, |group| group.from.line).into_iter().take(MAX_GATES) {
        let groups = Vec::from_iter(groups.iter().filter(|group| group.from.line == gate));
        label_gate(gate, troops_label(&groups, &scenario.units, has_tooltips));
    }

    let Some(night) = &battle.night else { return };
    let edges = battle.battlefield.level.map.terraces.iter().flat_map(|(area, ())| area.edges());
    overlays.ground.stroke(edges, 1.2 * pixel, theme::WALL_TOP.with_alpha(0.7));
    for Opening { entrance, wave } in &night.openings {
        if (1..=Opening::WARNING_WAVES).contains(&wave.saturating_sub(battle.progress.wave)) {
            let label =
                format!("{} opens in wave {}", explain::gate_name(&entrance.from.name), wave + 1);
            overlays.top.dashes([entrance.from.line], [6.0, 6.0], 3.0 * pixel, theme::ENEMY);
            label_gate(entrance.from.line, tag(label, theme::MUTED_TEXT).small());
        }
    }
}

/// Builds the label of one gate: a picture, a name and a count for each kind in `groups`.
fn troops_label(groups: &[&Group], units: &Units, has_tooltips: bool) -> Element {
    let mut kinds = explain::totals(groups.iter().copied(), |group| group.troop);
    kinds.sort_by_key(|&(id, _)| !units.troop(id).is_boss());
    let has_names = kinds.len() <= MAX_NAMED_KINDS;
    let entries = kinds.into_iter().take(MAX_KINDS).map(|(id, count)| {
        let kind = units.troop(id);
        let name = (has_names || kind.is_boss()).then(|| text(elide(&kind.title, 14)).bold());
        let count = (count > 1 || !kind.is_boss())
            .then(|| text(format!("×{}", words::format_count(count))).color(theme::ROUTE));
        let entry =
            row().gap(5.0).with(Icon::from(kind).sized(22.0, 22.0)).with_all(name).with_all(count);
        if !has_tooltips {
            return entry;
        }
        let own_groups = Vec::from_iter(groups.iter().copied().filter(|group| group.troop == id));
        entry.tip(explain::troop(kind, &own_groups, None))
    });
    let label = column().pad(7.0, 2.0).rounded(10.0).fill(theme::PANEL);
    label.outline(theme::ENEMY.mix(&theme::PANEL, 0.7)).with_all(entries).small()
}
