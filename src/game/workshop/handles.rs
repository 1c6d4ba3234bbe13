//! Finding the handle under the pointer, and painting the handles and the names of things.

use bevy::prelude::*;

use super::{
    document::Document,
    things::{EditHandle, GRAB_RADIUS, Thing, ThingCategory, ThingPart},
    tools::{Tool, Tools},
    view::{Page, WorkshopView},
};
use crate::{
    game::{
        core::{Layout, Viewport, theme, words::elide},
        input::Cursor,
        paint::{Canvas, Overlays},
        ui::{Panels, row, text},
    },
    geometry::Segment,
    level::{format, text::sanitise},
};

/// If the level has more points than this, only the selected thing shows its point handles.
const MAX_POINTS_SHOWN: usize = 600;
/// Maximum number of gates that are labelled, and likewise of turrets in a level that teaches
/// sight.
const MAX_LABELS: usize = 60;

/// Returns the handle that a press at `at` would grab: the nearest in reach, or else the body of
/// the topmost thing there. `pixel` is the size of a screen pixel in field units.
pub(super) fn handle_at(
    document: &Document,
    tools: &Tools,
    view: &WorkshopView,
    at: Vec2,
    pixel: f32,
) -> Option<EditHandle> {
    let (file, level) = (document.file.as_deref()?, &document.last_valid_level);
    let selected_handles = tools.selection.single().into_iter().flat_map(|selected| {
        selected
            .thing
            .extra_handles(file, level, pixel)
            .into_iter()
            .chain(selected.thing.point_handles(file))
    });
    let in_reach = selected_handles
        .chain(Thing::all(file).flat_map(|thing| thing.point_handles(file)))
        .filter(|(_, handle)| handle.distance(at) <= GRAB_RADIUS * pixel);
    let handle =
        in_reach.min_by_key(|(_, handle)| handle.distance(at).to_bits()).map(|(handle, _)| handle);
    handle.or_else(|| {
        Thing::all(file)
            .find(|&thing| view.is_visible(thing, level) && thing.is_hit(at, file, pixel))
            .map(Thing::body_handle)
    })
}

/// Outlines `thing` with a line `width` pixels wide. A thing with a single point gets a ring.
pub fn outline_thing(
    canvas: &mut Canvas,
    thing: Thing,
    file: &format::Level,
    width: f32,
    color: Color,
) {
    let pixel = canvas.pixel;
    match thing.points(file) {
        &[at] => canvas.circle(at, thing.radius(file, pixel) + 4.0 * pixel, width * pixel, color),
        _ => canvas.stroke(thing.edges(file), width * pixel, color),
    }
}

/// Shows a small text label just above the field position `at`, if that is in view.
fn show_label(panels: &mut Panels, layout: &Layout, viewport: &Viewport, caption: &str, at: Vec2) {
    if viewport.visible_area.contains(at) {
        let above = viewport.to_pixel(at) - vec2(0.0, 17.0 * layout.scale);
        let background = row().fill(theme::BACKDROP.with_alpha(0.92)).rounded(4.0).pad(3.0, 0.0);
        panels.labels.add(
            layout,
            above,
            background.with(text(elide(&sanitise(caption), 24)).small()),
        );
    }
}

/// Draws what the game's own view omits: gate lines and names, rock field outlines and, in a level
/// that teaches sight, turret names.
pub(super) fn paint_labels(
    mut overlays: ResMut<Overlays>,
    mut panels: ResMut<Panels>,
    document: Res<Document>,
    view: Res<WorkshopView>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let Some(file) = document.file.as_deref() else { return };
    let canvas = &mut overlays.top;
    let pixel = canvas.pixel;
    for (index, (name, _)) in file.gates.0.iter().enumerate().take(MAX_LABELS) {
        for line in ThingCategory::Gate.thing_at(index).edges(file) {
            canvas.dashes([line], [6.0, 6.0], 1.4 * pixel, theme::MUTED_TEXT);
            show_label(&mut panels, &layout, &viewport, name, line.point_at(0.5));
        }
    }
    for index in 0..file.rock_fields.len() {
        canvas.dashes(
            ThingCategory::RockField.thing_at(index).edges(file),
            [3.0, 6.0],
            pixel,
            theme::WALL_SIDE,
        );
    }
    let turrets = file.turrets.iter().enumerate().filter(|_| file.workshop).take(MAX_LABELS);
    for (_, turret) in turrets.filter(|&(index, _)| {
        view.is_visible(ThingCategory::Turret.thing_at(index), &document.last_valid_level)
    }) {
        if let Some(kind) = document.last_valid_level.units.turrets.get(&turret.kind) {
            show_label(
                &mut panels,
                &layout,
                &viewport,
                &kind.title,
                turret.at - Vec2::Y * 50.0 * pixel,
            );
        }
    }
}

/// Outlines the hovered and selected things, and draws the handles with their labels.
pub(super) fn paint_handles(
    mut overlays: ResMut<Overlays>,
    mut panels: ResMut<Panels>,
    document: Res<Document>,
    tools: Res<Tools>,
    view: Res<WorkshopView>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let Some(file) = document.file.as_deref() else { return };
    let (canvas, level, single) =
        (&mut overlays.top, &document.last_valid_level, tools.selection.single());
    let pixel = canvas.pixel;
    let mut show_label =
        |caption: &str, at: Vec2| show_label(&mut panels, &layout, &viewport, caption, at);
    let hovered = cursor
        .field_position
        .filter(|_| tools.tool == Tool::Select && tools.drag.is_none())
        .and_then(|at| handle_at(&document, &tools, &view, at, pixel));
    let selected = tools.selection.things.iter().map(|&thing| (thing, theme::FRIEND));
    for (thing, color) in hovered
        .map(|handle| (handle.thing, theme::TEXT.with_alpha(0.5)))
        .into_iter()
        .chain(selected)
    {
        let width = if thing.points(file).len() == 1 { 1.5 } else { 2.0 };
        outline_thing(canvas, thing, file, width, color);
    }
    let mut handles: Vec<_> = Thing::all(file)
        .flat_map(|thing| thing.point_handles(file))
        .take(MAX_POINTS_SHOWN + 1)
        .collect();
    if handles.len() > MAX_POINTS_SHOWN || view.page == Page::Waves {
        handles.clear();
    }
    if let Some(EditHandle { thing, .. }) = single.filter(|_| tools.tool == Tool::Select) {
        handles.extend(thing.point_handles(file).chain(thing.extra_handles(file, level, pixel)));
    }
    for (handle, at) in handles {
        let is_on_selected = single.is_some_and(|selected| selected.thing == handle.thing);
        let is_highlighted = hovered == Some(handle) || single == Some(handle);
        canvas.disc(
            at,
            if is_on_selected || is_highlighted { 6.0 } else { 3.4 } * pixel,
            if is_on_selected { theme::FRIEND } else { theme::MUTED_TEXT },
        );
        canvas.disc(
            at,
            if is_on_selected || is_highlighted { 4.2 } else { 2.0 } * pixel,
            if is_highlighted { theme::TEXT } else { theme::BACKDROP },
        );
        match handle.part {
            ThingPart::InsertPoint(_) => canvas.stroke(
                [Vec2::X, Vec2::Y]
                    .map(|arm| Segment::new(at - arm * 3.0 * pixel, at + arm * 3.0 * pixel)),
                1.2 * pixel,
                theme::FRIEND,
            ),
            ThingPart::Width => show_label("width", at),
            ThingPart::Facing => show_label("facing", at),
            ThingPart::Sweep => show_label("sweep", at),
            ThingPart::Cone => show_label("cone", at),
            ThingPart::Band(_) => show_label("band", at),
            _ => {}
        }
    }
}
