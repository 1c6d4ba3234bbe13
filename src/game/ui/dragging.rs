//! Horizontal dragging. A draggable element triggers an event for each move, and one when it is
//! released.

use std::sync::Arc;

use bevy::prelude::*;

use crate::game::input::{AnyEvent, InputQueue};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(queue_drag_step).add_observer(queue_drag_end);
}

/// Makes the event for a drag, given the distance dragged to the right in UI pixels and whether the
/// pointer has been released.
#[derive(Component, Clone)]
pub(super) struct OnDrag(pub Arc<dyn Fn(f32, bool) -> AnyEvent + Send + Sync>);

/// Queues a draggable element's event for one step of a left-button drag.
fn queue_drag_step(
    mut drag: On<Pointer<Drag>>,
    draggables: Query<&OnDrag>,
    scale: Res<UiScale>,
    mut queue: ResMut<InputQueue>,
) {
    if let (Ok(on_drag), PointerButton::Primary) = (draggables.get(drag.entity), drag.button) {
        drag.propagate(false);
        queue.push_drag_step(on_drag.0(drag.distance.x / scale.0, false));
    }
}

/// Queues a draggable element's final event when a left-button drag ends.
fn queue_drag_end(
    mut drag_end: On<Pointer<DragEnd>>,
    draggables: Query<&OnDrag>,
    scale: Res<UiScale>,
    mut queue: ResMut<InputQueue>,
) {
    if let (Ok(on_drag), PointerButton::Primary) =
        (draggables.get(drag_end.entity), drag_end.button)
    {
        drag_end.propagate(false);
        queue.push(on_drag.0(drag_end.distance.x / scale.0, true));
    }
}
