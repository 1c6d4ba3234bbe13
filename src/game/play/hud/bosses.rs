//! Each boss's title and health, across the top of the field.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Layout, theme, words},
        ui::{Panels, column, text, widgets::*},
    },
    sim::{
        core::Battlefield,
        troop::{Health, SpawnQueue, Troop},
    },
};

/// The first to enter are shown.
const MOST_SHOWN: usize = 3;
/// UI pixels. Several stand side by side, and are narrower if they must be.
const WIDEST: f32 = 380.0;
const GAP: f32 = 8.0;

pub(super) fn describe_bosses(
    mut panels: ResMut<Panels>,
    troops: Query<(&Troop, &Health)>,
    battlefield: Res<Battlefield>,
    spawn_queue: Res<SpawnQueue>,
    layout: Res<Layout>,
) {
    let units = &battlefield.level.units;
    if !spawn_queue.groups.iter().any(|it| units.troop(it.group.troop).boss) {
        return;
    }
    let mut bosses =
        Vec::from_iter(troops.iter().filter(|(troop, _)| units.troop(troop.kind).boss));
    bosses.sort_unstable_by_key(|(troop, _)| troop.id);
    bosses.truncate(MOST_SHOWN);
    let count = bosses.len() as f32;
    let width = WIDEST.min((layout.field.width() / layout.scale - GAP) / count - GAP);
    for (nth, (troop, health)) in bosses.into_iter().enumerate() {
        let kind = units.troop(troop.kind);
        let title = text(words::elide(&kind.title, (width / 13.0) as usize)).bold();
        let bar = column()
            .width(width)
            .pad(12.0, 5.0)
            .gap(3.0)
            .round(8.0)
            .fill(theme::PANEL.with_alpha(0.9))
            .with(spread(title, text(words::count(health.0.into())).quiet()))
            .with(gauge(health.0 as f32 / kind.health as f32, theme::color(kind.color)));
        let across = (nth as f32 - (count - 1.0) / 2.0) * (width + GAP);
        let top = vec2(layout.field.center().x, layout.field.min.y);
        panels.labels.push(layout.pin(top + vec2(across, 26.0) * layout.scale, width / 2.0, bar));
    }
}
