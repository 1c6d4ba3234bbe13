//! Pointer input on the workshop's field: clicks and drags that select, add and move things.

use bevy::prelude::*;

use super::{
    draft::Workshop,
    edits::{Editor, Stroke},
    handles::handle_at,
    selection::Selection,
    sketch::is_sketched,
    things::{EditHandle, Part, REACH, Thing},
    tools::{DragTarget, EditDrag, Tool},
    view::Page,
};
use crate::{
    game::{
        core::{Screen, Viewport},
        input::Gesture,
    },
    sim::core::Phase,
};

/// Maximum distance from the pinned probe at which a press grabs it, in pixels.
const PROBE_REACH: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(handle_gesture.run_if(in_state(Screen::Workshop)));
}

/// Routes a pointer gesture on the field to the selected tool. Scrolling zooms.
fn handle_gesture(
    gesture: On<Gesture>,
    mut workshop: Workshop,
    viewport: Res<Viewport>,
    phase: Res<Phase>,
) {
    let pixel = viewport.units(1.0);
    match *gesture {
        Gesture::Press(at) if workshop.tools.tool == Tool::Troop => workshop.drop_troop(at, *phase),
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
    /// Handles a press at `at`: decides what it grabs, and records the state before the drag.
    /// `pixel` is the size of a screen pixel in field units.
    fn begin_drag(&mut self, at: Vec2, pixel: f32) {
        let Some(before) = self.editor() else { return self.refuse_edit() };
        let Self { document, tools, view, .. } = self;
        let is_on_probe = view.probe.is_some_and(|probe| probe.distance(at) <= PROBE_REACH * pixel);
        let selected_before = tools.selection.clone();
        let is_among_several =
            |thing| selected_before.things.len() > 1 && selected_before.things.contains(&thing);
        let target = match (tools.sort_to_add(), handle_at(document, tools, view, at, pixel)) {
            (Some(sort), _) => DragTarget::New(sort),
            _ if is_on_probe || tools.tool == Tool::Probe => DragTarget::Probe,
            (_, Some(handle)) if is_among_several(handle.thing) => {
                DragTarget::Selection(handle.thing)
            }
            (_, Some(handle)) => {
                tools.selection = handle.into();
                DragTarget::Handle(handle)
            }
            (_, None) => DragTarget::Ground,
        };
        tools.drag = Some(EditDrag { target, from: at, to: at, before, selected_before });
    }

    /// Continues the current drag to `to`, previewing its edit without recording an undo step.
    fn update_drag(&mut self, to: Vec2) {
        let Some(drag) = &mut self.tools.drag else { return };
        drag.to = to;
        let EditDrag { target, from, before, selected_before, .. } = drag.clone();
        let (step, angle_step) = self.tools.steps(&self.cursor);
        let editor = Editor { step, angle_step, ..before };
        let edited = match target {
            // During a sketch, an accidental drag adds no new thing. Its release adds the next
            // point.
            DragTarget::New(_) if !self.tools.sketch.is_empty() => return,
            DragTarget::New(sort) => {
                let added = editor.add(
                    sort,
                    Stroke::Drag(from, to),
                    &self.tools.turret_kind(&self.document.last_good),
                );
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
            DragTarget::Probe => return self.view.probe = Some(to.round()),
            DragTarget::Ground => {
                let (area, file) = (Rect::from_corners(from, to), &*editor.file);
                let is_kept = |thing: &Thing| {
                    self.cursor.modifiers.shift && selected_before.things.contains(thing)
                };
                let is_boxed =
                    |thing: &Thing| thing.points(file).iter().all(|&at| area.contains(at));
                let things = Thing::all(file).filter(|it| {
                    (is_kept(it) || is_boxed(it)) && self.view.shows(*it, &self.document.last_good)
                });
                return self.tools.selection = things.collect();
            }
        };
        let Some((text, selected)) = edited else { return self.refuse_edit() };
        self.tools.selection = selected;
        self.preview(text);
    }

    /// Handles a press that was released without dragging: adds a thing or a sketch point, changes
    /// the selection, or pins the probe.
    fn click(&mut self, pixel: f32) {
        let Some(EditDrag { target, from: at, selected_before, .. }) = self.tools.drag.take()
        else {
            return;
        };
        let is_adding = self.cursor.modifiers.shift;
        match target {
            DragTarget::New(sort) if is_sketched(sort) => self.extend_sketch(at, REACH * pixel),
            DragTarget::New(sort) => {
                let kind = self.tools.turret_kind(&self.document.last_good);
                self.add(|it| {
                    it.add(sort, Stroke::Drag(at, at), &kind).map(|(text, it)| (text, vec![it]))
                });
            }
            DragTarget::Handle(EditHandle { thing, .. }) | DragTarget::Selection(thing)
                if is_adding =>
            {
                self.tools.selection = selected_before.toggled(thing)
            }
            DragTarget::Selection(thing) => self.tools.selection = thing.whole().into(),
            DragTarget::Probe => self.view.probe = Some(at.round()),
            DragTarget::Ground if !is_adding => self.tools.selection = Selection::default(),
            DragTarget::Ground | DragTarget::Handle(_) => {}
        }
        self.show_selection();
    }

    /// Finishes the current drag and records its edit as one undo step. During a sketch, adds a
    /// point instead.
    fn end_drag(&mut self, pixel: f32) {
        let Some(drag) = self.tools.drag.take() else { return };
        match drag.target {
            DragTarget::New(_) if !self.tools.sketch.is_empty() => {
                self.extend_sketch(drag.to, REACH * pixel)
            }
            _ => self.commit(drag.before.text, self.document.draft.clone()),
        }
        self.show_selection();
    }

    /// Abandons the current drag, restoring the text and the selection from before it.
    pub fn cancel_drag(&mut self) {
        if let Some(drag) = self.tools.drag.take() {
            self.tools.selection = drag.selected_before;
            self.preview(drag.before.text);
        }
    }

    /// Opens the Map page if anything is selected. Call this only once the pointer is released,
    /// since changing page may move the field.
    fn show_selection(&mut self) {
        if !self.tools.selection.things.is_empty() {
            (self.view.page, self.view.open_choices) = (Page::Map, None);
        }
    }
}
