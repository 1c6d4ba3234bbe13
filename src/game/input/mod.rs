//! Keys and buttons become [`Action`]s, and the pointer on the field makes [`Gesture`]s. The rest of
//! the game observes those, and never looks at a key.

mod actions;
mod bindings;
mod camera;
mod cursor;
mod edit_actions;
mod keyboard;
mod queue;

use bevy::prelude::*;

pub use self::{
    actions::*,
    bindings::Bindings,
    camera::Zoom,
    cursor::{Cursor, Gesture, snap},
    edit_actions::*,
    queue::InputQueue,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bindings>()
        .init_resource::<Cursor>()
        .add_plugins((queue::plugin, camera::plugin));
}
