//! The steps of a frame: [`ControlSystems`], then Bevy's state transitions, then the ticks in
//! `FixedUpdate`, then [`FrameSystems`]. So what a key does is drawn in the same frame.

use bevy::{input_focus::InputFocusSystems, picking::PickingSystems, prelude::*};

use super::states::Screen;

pub(super) fn plugin(app: &mut App) {
    use ControlSystems::*;
    use FrameSystems::*;

    let control = (Read, Act, Navigate)
        .chain()
        .after(PickingSystems::Last)
        .after(InputFocusSystems::Dispatch)
        .run_if(not(in_state(Screen::Launching)));
    app.configure_sets(PreUpdate, control)
        .configure_sets(Update, (Measure, React, Preview, Draw, SyncUi).chain())
        .configure_sets(Update, MeasureLayout.in_set(Measure));
}

/// The part of [`FrameSystems::Measure`] that sets the `Layout`, which the camera then reads.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeasureLayout;

/// The stages of input handling, which run in order in `PreUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ControlSystems {
    /// The window's events are queued, and the files are polled.
    Read,
    /// Actions and gestures are triggered, and their observers give orders and make edits.
    Act,
    /// Any screen or menu that was requested with `Navigate` is opened.
    Navigate,
}

/// The stages that prepare a frame for drawing, which run in order in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameSystems {
    /// The panels and the field are fitted to the window.
    Measure,
    /// State that follows from the ticks and the player's moves is brought up to date.
    React,
    /// The previews are computed: the ghost of the proposed order, and the next wave's routes and
    /// rehearsal.
    Preview,
    /// The field is painted, and the descriptions of the UI panels are built.
    Draw,
    /// The UI nodes are updated to match the descriptions of the panels.
    SyncUi,
}
