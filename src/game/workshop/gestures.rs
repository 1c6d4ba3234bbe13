//! Pointer input on the workshop's field: clicks and drags that select, add and move things.

use bevy::prelude::*;

use super::{
    draft::Workshop,
    edits::{Editor, Stroke},
    handles::handle_at,
    selection::Selection,
    sketch::can_be_sketched,
    things::{EditHandle, GRAB_RADIUS, Thing, ThingPart},
    tools::{DragTarget, EditDrag, Tool},
    view::Page,
};
use crate::{
    game::{
        core::{Screen, Viewport},
        input::Gesture,
    },
    job::Jobs,
    sim::core::Phase,
};

/// Maximum distance from the pinned probe at which a press grabs it, in pixels.
const PROBE_GRAB_RADIUS: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(handle_gesture.run_if(in_state(Screen::Workshop)));
}

/// Routes a pointer gesture on the field to the selected tool. Scrolling zooms.
fn handle_gesture(
    gesture: On<Gesture>,
    mut workshop: Workshop,
    viewport: Res<Viewport>,
    phase: Res<Phase>,
    jobs: Res<Jobs>,
) {
    let pixel = viewport.pixels_to_units(1.0);
    match *gesture {
        Gesture::Press(at) if workshop.tools.tool == Tool::Troop => workshop.drop_troop(at, *phase),
        Gesture::Press(at) => workshop.begin_drag(at, pixel),
        Gesture::Drag(to) => workshop.update_drag(to, &jobs),
        Gesture::Click(_) => workshop.handle_click(pixel),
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
        let is_on_probe =
            view.pinned_probe.is_some_and(|probe| probe.distance(at) <= PROBE_GRAB_RADIUS * pixel);
        let selected_before = tools.selection.clone();
        let is_in_multi_selection =
            |thing| selected_before.things.len() > 1 && selected_before.things.contains(&thing);
        let target = match (tools.category_to_add(), handle_at(document, tools, view, at, pixel)) {
            (Some(category), _) => DragTarget::New(category),
            _ if is_on_probe || tools.tool == Tool::Probe => DragTarget::Probe,
            (_, Some(handle)) if is_in_multi_selection(handle.thing) => {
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
    fn update_drag(&mut self, to: Vec2, jobs: &Jobs) {
        let Some(drag) = &mut self.tools.drag else { return };
        drag.to = to;
        let EditDrag { target, from, before, selected_before, .. } = drag.clone();
        let (step, angle_step) = self.tools.snap_steps(&self.cursor);
        let editor = Editor { grid_step: step, angle_step, ..before };
        let edited = match target {
            // During a sketch, an accidental drag adds no new thing. Its release adds the next
            // point.
            DragTarget::New(_) if !self.tools.sketch.is_empty() => return,
            DragTarget::New(category) => {
                let added = editor.add(
                    category,
                    Stroke::Drag(from, to),
                    &self.tools.turret_kind(&self.document.last_valid_level),
                );
                added.map(|(text, thing)| (text, thing.body_handle().into()))
            }
            DragTarget::Handle(handle) => {
                let part = if let ThingPart::InsertPoint(index) = handle.part {
                    ThingPart::Point(index)
                } else {
                    handle.part
                };
                editor
                    .drag(handle, from, to)
                    .map(|text| (text, EditHandle { part, ..handle }.into()))
            }
            DragTarget::Selection(_) => editor
                .translate(&selected_before.things, editor.snap(to - from))
                .map(|text| (text, selected_before)),
            DragTarget::Probe => return self.view.pinned_probe = Some(to.round()),
            DragTarget::Ground => {
                let (area, file) = (Rect::from_corners(from, to), &*editor.file);
                let is_kept = |thing: &Thing| {
                    self.cursor.modifiers.shift && selected_before.things.contains(thing)
                };
                let is_in_box =
                    |thing: &Thing| thing.points(file).iter().all(|&at| area.contains(at));
                let things = Thing::all(file).filter(|thing| {
                    (is_kept(thing) || is_in_box(thing))
                        && self.view.is_visible(*thing, &self.document.last_valid_level)
                });
                return self.tools.selection = things.collect();
            }
        };
        let Some((text, selected)) = edited else { return self.refuse_edit() };
        self.tools.selection = selected;
        self.preview_in_background(text, jobs);
    }

    /// Handles a press that was released without dragging: adds a thing or a sketch point, changes
    /// the selection, or pins the probe.
    fn handle_click(&mut self, pixel: f32) {
        let Some(EditDrag { target, from: at, selected_before, .. }) = self.tools.drag.take()
        else {
            return;
        };
        let extends_selection = self.cursor.modifiers.shift;
        match target {
            DragTarget::New(category) if can_be_sketched(category) => {
                self.extend_sketch(at, GRAB_RADIUS * pixel)
            }
            DragTarget::New(category) => {
                let kind = self.tools.turret_kind(&self.document.last_valid_level);
                self.add_things(|editor| {
                    editor
                        .add(category, Stroke::Drag(at, at), &kind)
                        .map(|(text, thing)| (text, vec![thing]))
                });
            }
            DragTarget::Handle(EditHandle { thing, .. }) | DragTarget::Selection(thing)
                if extends_selection =>
            {
                self.tools.selection = selected_before.toggled(thing)
            }
            DragTarget::Selection(thing) => self.tools.selection = thing.body_handle().into(),
            DragTarget::Probe => self.view.pinned_probe = Some(at.round()),
            DragTarget::Ground if !extends_selection => self.tools.selection = Selection::default(),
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
                self.extend_sketch(drag.to, GRAB_RADIUS * pixel)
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
            (self.view.page, self.view.open_dropdown) = (Page::Map, None);
        }
    }
}
