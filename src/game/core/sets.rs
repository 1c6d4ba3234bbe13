//! The steps of a frame: [`ControlSystems`], then Bevy's state transitions, then the ticks in
//! `FixedUpdate`, then [`FrameSystems`]. So what a key does is drawn in the same frame.

use bevy::{input_focus::InputFocusSystems, picking::PickingSystems, prelude::*};

use super::states::Screen;

pub(super) fn plugin(app: &mut App) {
    use {ControlSystems::*, FrameSystems::*};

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

/// In `PreUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ControlSystems {
    /// The window's events are queued, and the files are polled.
    Read,
    /// Actions and gestures are triggered, and their observers give orders and make edits.
    Act,
    /// The screen or menu that they asked for is opened.
    Navigate,
}

/// In `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameSystems {
    /// The panels and the field are fitted to the window.
    Measure,
    /// State that follows from the ticks and the player's moves is brought up to date.
    React,
    /// The ghost and the ribbon are worked out.
    Preview,
    /// The field is painted, and the panels are described.
    Draw,
    /// Descriptions become UI nodes.
    SyncUi,
}
