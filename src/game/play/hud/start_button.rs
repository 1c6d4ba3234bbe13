//! The Start button, which says what the wave will cost, and the Pause button that takes its place
//! during a wave.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::bottom_bar::ROW_HEIGHT;
use crate::{
    game::{
        core::{Settings, theme, words},
        input::Action,
        preview::RehearsalPreview,
        session::{Clock, CurrentBattle, Session},
        ui::{Element, Tip, column, key_hint, row, text, widgets::*},
    },
    level::Wave,
    sim::{
        core::Phase,
        troop::{SpawnQueue, Troop},
    },
};

/// Width of the button, in UI pixels.
pub(super) const WIDTH: f32 = 176.0;

/// System parameter that builds the button at the bottom right.
#[derive(SystemParam)]
pub(super) struct WaveControls<'w, 's> {
    battle: CurrentBattle<'w>,
    session: Res<'w, Session>,
    settings: Res<'w, Settings>,
    clock: Res<'w, Clock>,
    rehearsal: Res<'w, RehearsalPreview>,
    spawn_queue: Res<'w, SpawnQueue>,
    troops: Query<'w, 's, (), With<Troop>>,
}

impl WaveControls<'_, '_> {
    /// Builds the button for the current phase. None once the battle is over.
    pub fn describe(&self) -> Option<Element> {
        let wave = self.battle.battlefield.scenario.waves.get(self.battle.progress.wave)?;
        match *self.battle.phase {
            Phase::Waiting => Some(self.start_button()),
            Phase::Running => Some(self.pause_button(wave)),
            Phase::Won | Phase::Lost => None,
        }
    }

    /// Builds the Start button, which is disabled while a night's enemy is scouting.
    fn start_button(&self) -> Element {
        let is_ready = self.session.has_level && !self.battle.is_scouting();
        let label = if self.battle.is_scouting() { "Scouting" } else { "Start wave" };
        let tip = match RehearsalPreview::is_allowed(&self.battle) {
            true => Tip::new("The rehearsal").key_hint(Action::ToggleRehearsal).paragraph(
                "The wave has been played in advance against your defence. It will go exactly so, unless you steer or give orders.",
            ),
            false => Tip::new("No rehearsal").paragraph("At this rank you see the routes, but not how the wave will end."),
        };
        let is_safe = self.rehearsal.shown().map(|shown| shown.rehearsal.lives_lost == 0);
        let is_costly = is_safe == Some(false) && !self.rehearsal.is_busy();
        let cost = self
            .predicted_cost()
            .map(|cost| text(cost).color(if is_costly { theme::ENEMY } else { theme::MUTED_TEXT }));
        let button = two_line_button(label, Action::StartWave, cost).tip(tip);
        match is_safe {
            _ if !is_ready => button.dim(),
            Some(true) if !self.battle.has_free_offers() => button.highlighted(true),
            Some(false) => button.outline(theme::LEAK),
            _ => button.outline(theme::ACCENT),
        }
    }

    /// Says what the rehearsal found that the wave will cost. None if it can have no rehearsal.
    fn predicted_cost(&self) -> Option<String> {
        let Some(rehearsal) = self.rehearsal.current() else {
            let is_hidden = !self.settings.rehearsal && RehearsalPreview::is_allowed(&self.battle);
            let reason = if self.rehearsal.is_busy() {
                Some("Rehearsing…")
            } else {
                is_hidden.then_some("Result hidden")
            };
            return reason.map(String::from);
        };
        let has_lives = self.battle.progress.lives(&self.battle.battlefield.scenario).is_some();
        Some(match rehearsal.lives_lost {
            0 => "Costs no lives".into(),
            _ if rehearsal.is_defeat => "You would lose".into(),
            _ if !has_lives => format!("{} will leak", words::format_count(rehearsal.leaked)),
            lives => format!("Costs {}", words::format_lives(lives)),
        })
    }

    /// Builds the Pause button, with the number of troops that are left in `wave`.
    fn pause_button(&self, wave: &Wave) -> Element {
        let left = self.troops.count() + self.spawn_queue.waiting_count();
        let suffix = if wave.is_endless() { ", without end" } else { " left" };
        let status = text(format!("{}{suffix}", words::plural(left as u64, "troop"))).dim();
        let label = if self.clock.is_paused { "Resume" } else { "Pause" };
        let tip = Tip::new(label).paragraph("You can still build and aim while paused.");
        two_line_button(label, Action::TogglePause, Some(status))
            .highlighted(self.clock.is_paused)
            .tip(tip)
    }
}

/// Builds a large button with its key beside its label, and any `detail` below.
fn two_line_button(label: &str, action: Action, detail: Option<Element>) -> Element {
    let label =
        row().gap(7.0).with(text(label).font_size(16.0).bold()).with(key_hint(action.clone()));
    let lines = column().centred().with(label).with_all(detail.map(Element::small));
    floating_panel().size(WIDTH, ROW_HEIGHT).pad(0.0, 0.0).centred().with(lines).on_press(action)
}
