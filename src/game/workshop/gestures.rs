//! The workshop's pointer.

use bevy::prelude::*;

use super::{
    draft::Workshop,
    edits::{Editor, Tool},
    state::{DragTarget, EditDrag},
    things::{EditHandle, Part},
};
use crate::{
    game::{
        core::{Screen, Viewport},
        input::{Cursor, Gesture, Zoom},
    },
    sim::core::Phase,
};

/// Pixels from the pinned probe within which a press takes it.
const PROBE_REACH: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_gesture.run_if(in_state(Screen::Workshop)));
}

fn follow_gesture(
    gesture: On<Gesture>,
    mut workshop: Workshop,
    mut zoom: ResMut<Zoom>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    phase: Res<Phase>,
) {
    match *gesture {
        Gesture::Press(at) if workshop.state.tool == Tool::Troop => workshop.drop_troop(at, *phase),
        Gesture::Press(at) => take_hold(&mut workshop, at, &cursor, &viewport),
        Gesture::Drag(to) => match &mut workshop.state.drag {
            Some(EditDrag { target: DragTarget::Ground(pixel), .. }) => {
                zoom.offset += viewport.to_field(*pixel) - to;
                *pixel = viewport.to_pixel(to);
            }
            _ => pull(&mut workshop, Some(to), &cursor),
        },
        Gesture::Click(_) => {
            pull(&mut workshop, None, &cursor);
            let_go(&mut workshop);
        }
        Gesture::Drop => let_go(&mut workshop),
        Gesture::Wheel(notches) => workshop.commands.trigger(Gesture::Zoom(notches)),
        Gesture::Zoom(_) | Gesture::Pan(_) => {}
    }
}

fn take_hold(workshop: &mut Workshop, at: Vec2, cursor: &Cursor, viewport: &Viewport) {
    let state = &mut *workshop.state;
    let Some(before) = state.editor(cursor) else { return workshop.refuse_edit() };
    let is_on_probe =
        state.probe.is_some_and(|probe| probe.distance(at) <= viewport.units(PROBE_REACH));
    let target = match state.tool {
        Tool::Probe => DragTarget::Probe,
        Tool::Select if is_on_probe => DragTarget::Probe,
        Tool::Select => {
            state.selected = state.handle_at(at, viewport.units(1.0));
            state.selected.map_or(DragTarget::Ground(viewport.to_pixel(at)), DragTarget::Handle)
        }
        tool => DragTarget::New(tool),
    };
    state.drag = Some(EditDrag { target, from: at, before });
}

/// `to` is none for a click.
fn pull(workshop: &mut Workshop, to: Option<Vec2>, cursor: &Cursor) {
    let Some(EditDrag { target, from, before }) = workshop.state.drag.clone() else { return };
    let (step, angle_step) = workshop.state.steps(cursor);
    let editor = Editor { step, angle_step, ..before };
    let edited = match (target, to) {
        (DragTarget::New(tool), _) => {
            editor.add(tool, from, to).map(|(text, thing)| (text, thing.whole()))
        }
        (DragTarget::Handle(handle), Some(to)) => {
            let part = if let Part::Between(index) = handle.part {
                Part::Point(index)
            } else {
                handle.part
            };
            editor.drag(handle, from, to).map(|text| (text, EditHandle { part, ..handle }))
        }
        (DragTarget::Probe, _) => return workshop.state.probe = Some(to.unwrap_or(from).round()),
        (DragTarget::Handle(_) | DragTarget::Ground(_), _) => return,
    };
    let Some((text, handle)) = edited else { return workshop.refuse_edit() };
    workshop.state.selected = Some(handle);
    workshop.preview(text);
}

fn let_go(workshop: &mut Workshop) {
    let Some(drag) = workshop.state.drag.take() else { return };
    if let DragTarget::New(_) = drag.target {
        workshop.state.tool = Tool::Select;
    }
    workshop.commit(drag.before.text, workshop.state.draft.clone());
}
