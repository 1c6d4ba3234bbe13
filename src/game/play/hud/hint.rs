//! One line of advice under the field.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Layout, theme},
        input::{Action, Bindings, Cursor},
        play::selection::{Selection, Tool},
        session::Clock,
        ui::{Panels, widgets::hint_line},
    },
    level::Material,
    night::Night,
    sim::{
        core::{Battlefield, Phase},
        flow::Playback,
        orders::BattleProgress,
        report::LeakReport,
    },
};

/// Builds the hint line: help for the held tool or the state of the battle, or else the wave's or
/// the level's own hint.
pub(super) fn describe_hint(
    mut panels: ResMut<Panels>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    leak_report: Option<Res<LeakReport>>,
    selection: Res<Selection>,
    clock: Res<Clock>,
    mut layout: ResMut<Layout>,
    bindings: Res<Bindings>,
    cursor: Res<Cursor>,
    playback: Option<Res<Playback>>,
    night: Option<Res<Night>>,
) {
    let (level, scenario) = (&battlefield.level, &battlefield.scenario);
    let wave_hint = |wave: usize| match night.as_ref().and_then(|night| night.scout_report(wave)) {
        Some(report) => report.describe(&scenario.units),
        None => scenario.waves.get(wave).map_or_else(String::new, |wave| wave.hint.clone()),
    };
    let current_wave_hint: &str = match &night {
        Some(night) if night.is_scouting() => "They are trying their waves on your defence…",
        _ => &wave_hint(progress.wave),
    };
    if battlefield.is_changed() {
        let hints = (0..scenario.waves.len()).map(wave_hint).chain([level.brief.clone()]);
        layout.max_hint_length = hints.map(|hint| hint.chars().count()).max().unwrap_or(0);
    }
    let has_leaked = leak_report.is_some_and(|leak_report| !leak_report.groups.is_empty());
    let keys = [Action::NextSite, Action::TurnSite(1), Action::TurnSite(-1), Action::PlaceTool];
    let [next, left, right, place] = keys.map(|action| bindings.key_label(&action));
    let directions = [IVec2::NEG_X, IVec2::X, IVec2::Y, IVec2::NEG_Y];
    let move_keys =
        directions.map(|direction| bindings.key_label(&Action::MoveSite(direction))).join(" ");
    let keyboard_hint = format!(
        "{move_keys} move it, {next} finds a terrace, [{left}] and [{right}] turn it, and {place} puts it down."
    );
    let hint = match (&selection.tool, *phase) {
        (Some(_), _) if cursor.is_keyboard_controlled || cursor.pixel.is_none() => &keyboard_hint,
        (Some(Tool::Turret(_)), _) if level.map.terraces.is_empty() => {
            "Press anywhere free, and drag to face it. The wheel sets its sweep."
        }
        (Some(Tool::Turret(_)), _) => {
            "Press on a terrace, and drag to face it. The wheel sets its sweep."
        }
        (Some(Tool::Barricade(Material::Mirror)), _) => {
            "Click to angle it at the nearest unwatched route, or drag to where the light should go."
        }
        (Some(Tool::Flare), _) => {
            "Click where it should burn. It marks and slows all that it sees."
        }
        (Some(Tool::Barricade(_)), _) => "Press where its middle goes, and drag to turn it.",
        (None, Phase::Running) if clock.is_paused && playback.is_none() => {
            "Paused. You can still build and aim."
        }
        (None, Phase::Won | Phase::Lost) if has_leaked => {
            "The bright part of a trail shows where the troop got past you."
        }
        (None, _) if playback.is_some() && !clock.is_manually_stepped => {
            "You are watching a plan. Give any order to take over from it."
        }
        _ if !current_wave_hint.is_empty() => current_wave_hint,
        _ if !level.brief.is_empty() => &level.brief,
        (None, Phase::Waiting) => "The lines on the field are the routes that the wave will take.",
        (None, _) => "",
    };
    let cancel = selection
        .tool
        .as_ref()
        .map(|_| format!(" {} cancels.", bindings.key_label(&Action::Cancel)));
    let line =
        hint_line(&(bindings.expand_key_placeholders(hint) + &cancel.unwrap_or_default()), &layout);
    let is_scout_report = night.is_some() && hint == current_wave_hint;
    panels.hint = Some(if is_scout_report { line.color(theme::ENEMY).bold() } else { line });
}
