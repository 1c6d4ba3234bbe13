//! The hint: a sentence or two of advice, at the bottom of the window.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        core::theme,
        input::{Action, Bindings, Cursor},
        play::selection::{DragTarget, Selection, Tool},
        session::{Clock, CurrentBattle, OrderApplied},
    },
    level::Material,
    sim::{core::Phase, orders::Order, report::LeakReport},
};

/// Room is always kept for a hint of this many characters, which is enough for the game's own.
const MIN_RESERVED_LENGTH: usize = 110;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HasSteered>().add_observer(
        |applied: On<OrderApplied>, mut has_steered: ResMut<HasSteered>| {
            has_steered.0 |= matches!(applied.0, Order::Release { .. })
        },
    );
}

/// Whether the player has steered a turret and let it go since the game was launched. Until then,
/// the hint during a wave says how to.
#[derive(Resource, Default)]
struct HasSteered(bool);

/// System parameter that chooses the hint.
#[derive(SystemParam)]
pub(super) struct Hint<'w> {
    battle: CurrentBattle<'w>,
    leak_report: Option<Res<'w, LeakReport>>,
    selection: Res<'w, Selection>,
    clock: Res<'w, Clock>,
    bindings: Res<'w, Bindings>,
    cursor: Res<'w, Cursor>,
    has_steered: Res<'w, HasSteered>,
}

impl Hint<'_> {
    /// Returns the length of the longest hint that this battle has, in characters.
    pub fn max_length(&self) -> usize {
        let scenario = &self.battle.battlefield.scenario;
        let hints = scenario.waves.iter().map(|wave| &wave.hint).chain([&scenario.level.brief]);
        let scout_report = self.scout_report().map(|report| report.chars().count());
        hints
            .map(|hint| hint.chars().count())
            .chain(scout_report)
            .fold(MIN_RESERVED_LENGTH, usize::max)
    }

    /// Returns the hint and its colour: help for the held tool or the state of the battle, or else
    /// the wave's or the level's own hint. None if there is nothing to say.
    pub fn current(&self) -> Option<(String, Color)> {
        let help = self.selection.tool.as_ref().map(|tool| self.tool_help(tool));
        match (help.or_else(|| self.situation_help()), self.scout_report()) {
            (Some(help), _) => Some((help, theme::TEXT)),
            _ if *self.battle.phase != Phase::Waiting && !self.is_endless() => None,
            (None, Some(report)) => Some((report, theme::SCOUT)),
            (None, None) => Some((self.level_hint()?, theme::TEXT)),
        }
    }

    /// Whether the level never ends, so that its hint is about the wave that is running.
    fn is_endless(&self) -> bool {
        self.battle.battlefield.level.is_endless()
    }

    /// Returns how to place `tool`, by the keys or by the pointer.
    fn tool_help(&self, tool: &Tool) -> String {
        let key = |action| self.bindings.key_label(&action);
        let directions = [IVec2::NEG_X, IVec2::X, IVec2::Y, IVec2::NEG_Y];
        let help = match tool {
            _ if self.cursor.is_keyboard_controlled || self.cursor.pixel.is_none() => &format!(
                "{} move it, {} finds a terrace, [{}] and [{}] turn it, and {} puts it down.",
                directions.map(|direction| key(Action::MoveSite(direction))).join(" "),
                key(Action::NextSite),
                key(Action::TurnSite(1)),
                key(Action::TurnSite(-1)),
                key(Action::PlaceTool),
            ),
            Tool::Turret(_) if self.battle.battlefield.level.map.terraces.is_empty() => {
                "Click anywhere free, or press and drag to face it. The wheel sets its sweep."
            }
            Tool::Turret(_) => {
                "Click a stone terrace, or press and drag to face it. The wheel sets its sweep."
            }
            Tool::Barricade(Material::Mirror) => {
                "Click to angle it at the nearest unwatched route, or drag to where the light should go."
            }
            Tool::Barricade(_) => "Press where its middle goes, and drag to turn it.",
            Tool::Flare => "Click where it should burn. It marks and slows all that it sees.",
        };
        format!("{help} {} cancels.", key(Action::Cancel))
    }

    /// Returns help with the state that the battle is in, if it needs any.
    fn situation_help(&self) -> Option<String> {
        let has_leaked = self.leak_report.as_ref().is_some_and(|report| !report.groups.is_empty());
        let help = match *self.battle.phase {
            Phase::Won | Phase::Lost if has_leaked => {
                "The bright part of a trail shows where the troop got past you."
            }
            _ if self.clock.is_manually_stepped => return None,
            _ if self.battle.playback.is_some() => {
                "You are watching a plan. Give any order to take over from it."
            }
            Phase::Running if self.clock.is_paused => "Paused. You can still build and aim.",
            Phase::Running if !self.has_steered.0 && !self.is_endless() => {
                return self.steering_help();
            }
            _ => return None,
        };
        Some(help.into())
    }

    /// Returns how to steer the selected turret. None if it cannot be steered.
    fn steering_help(&self) -> Option<String> {
        let placed = self.selection.placed_turret(&self.battle.progress)?;
        placed
            .loadout(&self.battle.battlefield.scenario)
            .filter(|loadout| loadout.can_be_steered())?;
        let [left, right] = [1, -1].map(|turn| self.bindings.key_label(&Action::Steer(turn)));
        Some(match self.selection.drag.map(|drag| drag.target) {
            Some(DragTarget::Steering(_)) => "Let go, and the turret returns to its sweep.".into(),
            _ => format!(
                "Hold the mouse button on the field, and the selected turret follows it. {left} and {right} steer it too."
            ),
        })
    }

    /// In a night, returns what the enemy noticed about the defence, or that it is still looking.
    fn scout_report(&self) -> Option<String> {
        let night = self.battle.night.as_ref()?;
        if night.is_scouting() {
            return Some("The scout is trying its waves on your defence…".into());
        }
        let report = night.scout_report(self.battle.progress.wave)?;
        let hidden = if night.hides_troops_in(self.battle.progress.wave) {
            " One group is hidden."
        } else {
            ""
        };
        Some(report.describe(&self.battle.battlefield.scenario.units) + hidden)
    }

    /// Returns the wave's own hint, or else the level's brief.
    fn level_hint(&self) -> Option<String> {
        let scenario = &self.battle.battlefield.scenario;
        let wave_hint = scenario.waves.get(self.battle.progress.wave).map(|wave| &wave.hint);
        let hint =
            wave_hint.into_iter().chain([&scenario.level.brief]).find(|hint| !hint.is_empty())?;
        Some(self.bindings.expand_key_placeholders(hint))
    }
}
