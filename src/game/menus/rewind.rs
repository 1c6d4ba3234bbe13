//! The Rewind menu, which lists the waves that the player can go back to.

use bevy::prelude::*;

use crate::game::{
    core::{FrameSystems, Menu, Navigate, words},
    session::{CurrentBattle, RewindTo},
    ui::{Panels, text, widgets::*},
};

pub(super) fn plugin(app: &mut App) {
    let describe = describe_rewind_menu.in_set(FrameSystems::Draw);
    app.add_observer(close_after_rewind.run_if(in_state(Menu::Rewind)))
        .add_systems(Update, describe.run_if(in_state(Menu::Rewind)));
}

/// Closes every menu once the player has chosen a wave to rewind to.
fn close_after_rewind(_: On<RewindTo>, mut navigate: MessageWriter<Navigate>) {
    navigate.write(Navigate::CloseMenus);
}

/// Builds the Rewind menu, with the latest wave first.
fn describe_rewind_menu(mut panels: ResMut<Panels>, battle: CurrentBattle) {
    let waves = battle.history.wave_starts().rev().map(|start| {
        let (progress, wave) = (&start.progress, start.progress.wave);
        let turrets = words::plural(progress.turrets.len() as u64, "turret");
        let lives = progress
            .lives(&battle.battlefield.scenario)
            .map_or(String::new(), |lives| format!("{}, ", words::format_lives(lives)));
        menu_item_with_note(
            &format!("Wave {}", wave + 1),
            &format!("{lives}{turrets}"),
            RewindTo(wave),
        )
    });
    let explanation = match battle.history.can_rewind() {
        true => "You go back to just before that wave, and lose everything after it.",
        false => "No wave has been played yet.",
    };
    let sheet = menu_dialog("Rewind", 380.0)
        .with(text(explanation).dim().wrap())
        .with_all(
            battle.rewinds_left().map(|left| fact_row("Rewinds left tonight", left.to_string())),
        )
        .with_all(waves)
        .with(menu_item("Back", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::Rewind, sheet));
}
