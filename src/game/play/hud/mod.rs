//! The HUD: the panels round the field on the play screen.

mod advice;
mod bosses;
mod build_bar;
mod draft;
mod hint;
mod inspector;
mod leaks;
mod lenses;
mod outcome;
mod pips;
mod side_panel;
mod stats;
mod top_bar;
mod wave_preview;

use bevy::prelude::*;

use crate::game::{core::Screen, paint::PaintSystems};

pub(super) fn plugin(app: &mut App) {
    let panels = (
        top_bar::describe_top_bar,
        side_panel::describe_side_panel,
        hint::describe_hint,
        bosses::describe_bosses,
    );
    app.add_plugins((inspector::plugin, build_bar::plugin, draft::plugin))
        .add_systems(Update, panels.in_set(PaintSystems::Aids).run_if(in_state(Screen::Play)));
}
