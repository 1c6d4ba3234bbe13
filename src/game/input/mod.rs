//! Keys and buttons become [`Action`]s, and the pointer on the field makes [`Gesture`]s. The rest of
//! the game observes those, and never looks at a key.

mod actions;
mod binding;
mod bindings;
mod camera;

mod contexts;
mod cursor;
mod default_keys;
mod edit_actions;
mod keyboard;
mod queue;
mod raw_keys;
mod touch;
mod widget_keys;

use bevy::prelude::*;

pub use self::{
    actions::*,
    binding::Binding,
    bindings::Bindings,
    camera::Zoom,
    contexts::{Context, KeyFocus},
    cursor::{Cursor, Gesture, snap},
    edit_actions::*,
    keyboard::Shortcut,
    queue::InputQueue,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyFocus>().init_resource::<Cursor>().add_plugins((
        bindings::plugin,
        widget_keys::plugin,
        queue::plugin,
        camera::plugin,
    ));
}
