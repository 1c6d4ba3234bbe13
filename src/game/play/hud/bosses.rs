//! Each boss's title and health bar, which take the wave counter's place at the top.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        core::{theme, words},
        ui::{Element, FLOATING_TOP_HEIGHT, column, text, title, widgets::*},
    },
    sim::{
        core::Battlefield,
        troop::{Health, SpawnQueue, Troop},
    },
};

/// Maximum number of health bars. The bosses that entered first are shown.
const MAX_HEALTH_BARS: usize = 3;
/// Maximum width of a health bar's panel, in UI pixels. Several shrink to fit.
const MAX_WIDTH: f32 = 340.0;

/// System parameter that builds the bosses' health bars.
#[derive(SystemParam)]
pub(super) struct BossBars<'w, 's> {
    troops: Query<'w, 's, (&'static Troop, &'static Health)>,
    battlefield: Res<'w, Battlefield>,
    spawn_queue: Res<'w, SpawnQueue>,
}

impl BossBars<'_, '_> {
    /// Builds a panel with a title and a health bar for each boss on the field.
    pub fn describe(&self) -> Vec<Element> {
        let units = &self.battlefield.scenario.units;
        if !self.spawn_queue.groups.iter().any(|queued| units.troop(queued.group.troop).is_boss()) {
            return Vec::new();
        }
        let mut bosses = Vec::from_iter(
            self.troops.iter().filter(|(troop, _)| units.troop(troop.kind).is_boss()),
        );
        bosses.sort_unstable_by_key(|(troop, _)| troop.id);
        let bars = bosses.into_iter().take(MAX_HEALTH_BARS).map(|(troop, health)| {
            let kind = units.troop(troop.kind);
            let name = title(words::elide(&kind.title, 22), 18.0);
            let lines = column()
                .grow()
                .with(space_between(name, text(words::format_count(health.0.into())).small().dim()))
                .with(progress_bar(health.0 as f32 / kind.health as f32, theme::color(kind.color)));
            let panel = floating_panel().height(FLOATING_TOP_HEIGHT).grow().with(lines);
            panel.style(|node| node.max_width = px(MAX_WIDTH))
        });
        bars.collect()
    }
}
