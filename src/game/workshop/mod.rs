//! The workshop: a level editor that changes the level's text, never the live entities. After each
//! edit the text is loaded like any file, so what is shown is what will be saved.

mod actions;
mod draft;
mod edits;
mod gestures;
mod handles;
mod overlays;
mod panels;
mod probe;
mod questions;
mod recovery;
mod saving;
mod state;
mod things;
mod trial;
mod verdict;

use bevy::prelude::*;

pub use self::state::WorkshopState;
use crate::game::{core::Screen, paint::PaintSystems};

pub(super) fn plugin(app: &mut App) {
    let drawing = (
        overlays::paint_overlays,
        handles::paint_handles,
        probe::paint_probe,
        panels::describe_panels,
    );
    app.add_plugins((
        trial::plugin,
        gestures::plugin,
        actions::plugin,
        saving::plugin,
        questions::plugin,
        recovery::plugin,
    ))
    .add_systems(
        Update,
        drawing.chain().in_set(PaintSystems::Aids).run_if(in_state(Screen::Workshop)),
    );
}
