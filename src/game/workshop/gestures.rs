//! The workshop's pointer.

use bevy::prelude::*;

use super::{
    draft::Workshop,
    edits::{Editor, Stroke},
    selection::{Selection, Tool},
    sketch::is_sketched,
    state::{DragTarget, EditDrag},
    things::{EditHandle, Part, REACH, Thing},
};
use crate::{
    game::{
        core::{Screen, Viewport},
        input::{Gesture, Page},
    },
    sim::core::Phase,
};

/// Pixels from the pinned probe within which a press takes it.
const PROBE_REACH: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(handle_gesture.run_if(in_state(Screen::Workshop)));
}

fn handle_gesture(
    gesture: On<Gesture>,
    mut workshop: Workshop,
    viewport: Res<Viewport>,
    phase: Res<Phase>,
) {
    let pixel = viewport.units(1.0);
    match *gesture {
        Gesture::Press(at) if workshop.state.tool == Tool::Troop => workshop.drop_troop(at, *phase),
        Gesture::Press(at) => workshop.begin_drag(at, pixel),
        Gesture::Drag(to) => workshop.update_drag(to),
        Gesture::Click(_) => workshop.click(pixel),
        Gesture::Drop => workshop.end_drag(pixel),
        Gesture::Cancel => workshop.cancel_drag(),
        Gesture::Wheel(notches) | Gesture::Scroll(notches) => {
            workshop.commands.trigger(Gesture::Zoom(notches))
        }
        Gesture::Zoom(_) | Gesture::Pan(_) => {}
    }
}

impl Workshop<'_, '_> {
    fn begin_drag(&mut self, at: Vec2, pixel: f32) {
        let Some(before) = self.state.editor(&self.cursor) else { return self.refuse_edit() };
        let state = &mut *self.state;
        let is_on_probe =
            state.probe.is_some_and(|probe| probe.distance(at) <= PROBE_REACH * pixel);
        let selected_before = state.selected.clone();
        let is_among_several =
            |thing| selected_before.things.len() > 1 && selected_before.things.contains(&thing);
        let target = match (state.sort_in_hand(), state.handle_at(at, pixel)) {
            (Some(sort), _) => DragTarget::New(sort),
            _ if is_on_probe || state.tool == Tool::Probe => DragTarget::Probe,
            (_, Some(handle)) if is_among_several(handle.thing) => {
                DragTarget::Selection(handle.thing)
            }
            (_, Some(handle)) => {
                state.selected = handle.into();
                DragTarget::Handle(handle)
            }
            (_, None) => DragTarget::Ground,
        };
        state.drag = Some(EditDrag { target, from: at, to: at, before, selected_before });
    }

    fn update_drag(&mut self, to: Vec2) {
        let Some(drag) = &mut self.state.drag else { return };
        drag.to = to;
        let EditDrag { target, from, before, selected_before, .. } = drag.clone();
        let (step, angle_step) = self.state.steps(&self.cursor);
        let editor = Editor { step, angle_step, ..before };
        let edited = match target {
            // A slip of the hand in the middle of a line is only its next point.
            DragTarget::New(_) if !self.state.sketch.is_empty() => return,
            DragTarget::New(sort) => {
                let added = editor.add(sort, Stroke::Drag(from, to), &self.state.turret_kind());
                added.map(|(text, thing)| (text, thing.whole().into()))
            }
            DragTarget::Handle(handle) => {
                let part = if let Part::Between(index) = handle.part {
                    Part::Point(index)
                } else {
                    handle.part
                };
                editor
                    .drag(handle, from, to)
                    .map(|text| (text, EditHandle { part, ..handle }.into()))
            }
            DragTarget::Selection(_) => editor
                .shift(&selected_before.things, editor.snap(to - from))
                .map(|it| (it, selected_before)),
            DragTarget::Probe => return self.state.probe = Some(to.round()),
            DragTarget::Ground => {
                let (area, file) = (Rect::from_corners(from, to), &*editor.file);
                let is_kept = |thing: &Thing| {
                    self.cursor.modifiers.shift && selected_before.things.contains(thing)
                };
                let is_boxed =
                    |thing: &Thing| thing.points(file).iter().all(|&at| area.contains(at));
                let things = Thing::all(file)
                    .filter(|it| (is_kept(it) || is_boxed(it)) && self.state.shows(*it));
                return self.state.selected = things.collect();
            }
        };
        let Some((text, selected)) = edited else { return self.refuse_edit() };
        self.state.selected = selected;
        self.preview(text);
    }

    fn click(&mut self, pixel: f32) {
        let Some(EditDrag { target, from: at, selected_before, .. }) = self.state.drag.take()
        else {
            return;
        };
        let is_adding = self.cursor.modifiers.shift;
        match target {
            DragTarget::New(sort) if is_sketched(sort) => self.extend_sketch(at, REACH * pixel),
            DragTarget::New(sort) => {
                let kind = self.state.turret_kind();
                self.add(|it| {
                    it.add(sort, Stroke::Drag(at, at), &kind).map(|(text, it)| (text, vec![it]))
                });
            }
            DragTarget::Handle(EditHandle { thing, .. }) | DragTarget::Selection(thing)
                if is_adding =>
            {
                self.state.selected = selected_before.toggled(thing)
            }
            DragTarget::Selection(thing) => self.state.selected = thing.whole().into(),
            DragTarget::Probe => self.state.probe = Some(at.round()),
            DragTarget::Ground if !is_adding => self.state.selected = Selection::default(),
            DragTarget::Ground | DragTarget::Handle(_) => {}
        }
        self.show_selection();
    }

    fn end_drag(&mut self, pixel: f32) {
        let Some(drag) = self.state.drag.take() else { return };
        match drag.target {
            DragTarget::New(_) if !self.state.sketch.is_empty() => {
                self.extend_sketch(drag.to, REACH * pixel)
            }
            _ => self.commit(drag.before.text, self.state.draft.clone()),
        }
        self.show_selection();
    }

    pub fn cancel_drag(&mut self) {
        if let Some(drag) = self.state.drag.take() {
            self.state.selected = drag.selected_before;
            self.preview(drag.before.text);
        }
    }

    /// Not before the pointer is up, since the field may move as the page changes.
    fn show_selection(&mut self) {
        if !self.state.selected.things.is_empty() {
            (self.state.page, self.state.choosing) = (Page::Map, None);
        }
    }
}
