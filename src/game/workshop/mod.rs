//! The workshop: a level editor that changes the level's text, never the live entities. After each
//! edit the text is loaded like any file, so what is shown is what will be saved.

mod actions;
mod arranging;
mod balance;
mod balance_run;
mod draft;
mod edits;
mod file_menu;
mod gestures;
mod handles;
mod kind_actions;
mod lessons;
mod mistakes;
mod naming;
mod overlays;
mod pack_edit;
mod panels;
mod probe;
mod questions;
mod recovery;
mod saving;
mod selection;
mod sketch;
mod state;
mod things;
mod trial;
mod verdict;
mod wave_actions;

use bevy::prelude::*;

pub use self::state::WorkshopState;
use crate::game::{core::Screen, paint::PaintSystems};

pub(super) fn plugin(app: &mut App) {
    let drawing = (
        overlays::paint_overlays,
        mistakes::paint_mistake,
        handles::paint_labels,
        handles::paint_handles,
        sketch::paint_sketch,
        probe::paint_probe,
        panels::describe_top_bar,
        panels::describe_under_field,
        panels::describe_side_panel,
    );
    app.add_plugins((
        trial::plugin,
        gestures::plugin,
        actions::plugin,
        balance::plugin,
        saving::plugin,
        file_menu::plugin,
        naming::plugin,
        questions::plugin,
        recovery::plugin,
    ))
    .add_systems(
        Update,
        drawing.chain().in_set(PaintSystems::Aids).run_if(in_state(Screen::Workshop)),
    );
}
