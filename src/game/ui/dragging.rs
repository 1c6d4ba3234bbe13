//! Horizontal dragging. A draggable element triggers an event for each move, and one when it is
//! released.

use std::sync::Arc;

use bevy::prelude::*;

use crate::game::input::{AnyEvent, InputQueue};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(send_move).add_observer(send_drop);
}

/// Makes the event for a drag, given the distance dragged to the right in UI pixels and whether the
/// pointer has been released.
#[derive(Component, Clone)]
pub(super) struct OnDrag(pub Arc<dyn Fn(f32, bool) -> AnyEvent + Send + Sync>);

/// Queues a draggable element's event for one step of a left-button drag.
fn send_move(
    mut drag: On<Pointer<Drag>>,
    grips: Query<&OnDrag>,
    scale: Res<UiScale>,
    mut queue: ResMut<InputQueue>,
) {
    if let (Ok(grip), PointerButton::Primary) = (grips.get(drag.entity), drag.button) {
        drag.propagate(false);
        queue.push_drag_step(grip.0(drag.distance.x / scale.0, false));
    }
}

/// Queues a draggable element's final event when a left-button drag ends.
fn send_drop(
    mut drop: On<Pointer<DragEnd>>,
    grips: Query<&OnDrag>,
    scale: Res<UiScale>,
    mut queue: ResMut<InputQueue>,
) {
    if let (Ok(grip), PointerButton::Primary) = (grips.get(drop.entity), drop.button) {
        drop.propagate(false);
        queue.push(grip.0(drop.distance.x / scale.0, true));
    }
}
