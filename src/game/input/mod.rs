//! Turns keys into `Action` events, and pointer input on the field into `Gesture` events. These are
//! triggered in the order in which they arrived, along with the events of buttons. The rest of the
//! game observes those events, and never reads the keyboard directly.

mod actions;
mod any_event;
mod binding;
mod bindings;

mod contexts;
mod cursor;
mod default_keys;

mod keyboard;
mod queue;
mod raw_keys;
mod touch;
mod widget_keys;

use bevy::prelude::*;

pub use self::{
    actions::Action,
    any_event::AnyEvent,
    binding::Binding,
    bindings::{Bindings, KeyCaptured},
    contexts::{ActiveContexts, Context, KeyFocus},
    cursor::{Cursor, Gesture, ZOOM_STEP, snap},
    keyboard::Shortcut,
    queue::InputQueue,
};

/// Identifies a kind of turret or troop by its name in a level's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KindName {
    Turret(String),
    Troop(String),
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyFocus>().init_resource::<Cursor>().add_plugins((
        bindings::plugin,
        widget_keys::plugin,
        queue::plugin,
    ));
}
