//! Finding the handle under the pointer, and painting the handles and the names of things.

use bevy::prelude::*;

use super::{
    document::Document,
    things::{EditHandle, Part, REACH, Sort, Thing},
    tools::{Tool, Tools},
    view::{Page, WorkshopView},
};
use crate::{
    game::{
        core::{Layout, Viewport, theme, words::elide},
        input::Cursor,
        paint::{Canvas, Paint},
        ui::{Panels, row, text},
    },
    geometry::Segment,
    level::{format, text::plain},
};

/// If the level has more points than this, only the selected thing shows its point handles.
const MAX_POINTS_SHOWN: usize = 600;
/// Half the width and height allowed for a label on the field, in UI pixels.
const HALF_LABEL: Vec2 = vec2(30.0, 8.5);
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
    let (file, level) = (document.file.as_deref()?, &document.last_good);
    let own = tools.selection.single().into_iter().flat_map(|selected| {
        selected
            .thing
            .more_handles(file, level, pixel)
            .into_iter()
            .chain(selected.thing.point_handles(file))
    });
    let near = own
        .chain(Thing::all(file).flat_map(|thing| thing.point_handles(file)))
        .filter(|(_, handle)| handle.distance(at) <= REACH * pixel);
    let handle =
        near.min_by_key(|(_, handle)| handle.distance(at).to_bits()).map(|(handle, _)| handle);
    handle.or_else(|| {
        Thing::all(file)
            .find(|&thing| view.shows(thing, level) && thing.is_at(at, file, pixel))
            .map(Thing::whole)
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
        &[at] => canvas.circle(at, thing.girth(file, pixel) + 4.0 * pixel, width * pixel, color),
        _ => canvas.stroke(thing.edges(file), width * pixel, color),
    }
}

/// Shows a small text label just above the field position `at`, if that is in view.
fn label(panels: &mut Panels, layout: &Layout, viewport: &Viewport, words: &str, at: Vec2) {
    if viewport.shown.contains(at) {
        let above = viewport.to_pixel(at) - vec2(0.0, 17.0 * layout.scale);
        let plate = row().fill(theme::SURROUND.with_alpha(0.92)).round(4.0).pad(3.0, 0.0);
        panels.labels.pin_clear(
            layout,
            above,
            HALF_LABEL,
            plate.with(text(elide(&plain(words), 24)).small()),
        );
    }
}

/// Draws what the game's own view omits: gate lines and names, rock field outlines and, in a level
/// that teaches sight, turret names.
pub(super) fn paint_labels(
    mut paint: ResMut<Paint>,
    mut panels: ResMut<Panels>,
    document: Res<Document>,
    view: Res<WorkshopView>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let Some(file) = document.file.as_deref() else { return };
    let canvas = &mut paint.top;
    let pixel = canvas.pixel;
    for (index, (name, _)) in file.gates.0.iter().enumerate().take(MAX_LABELS) {
        for line in Sort::Gate.nth(index).edges(file) {
            canvas.dashes([line], [6.0, 6.0], 1.4 * pixel, theme::QUIET);
            label(&mut panels, &layout, &viewport, name, line.at(0.5));
        }
    }
    for index in 0..file.rock_fields.len() {
        canvas.dashes(Sort::RockField.nth(index).edges(file), [3.0, 6.0], pixel, theme::WALL_SIDE);
    }
    let eyes = file.turrets.iter().enumerate().filter(|_| file.workshop).take(MAX_LABELS);
    for (_, eye) in
        eyes.filter(|&(index, _)| view.shows(Sort::Turret.nth(index), &document.last_good))
    {
        if let Some(kind) = document.last_good.units.turrets.get(&eye.kind) {
            label(&mut panels, &layout, &viewport, &kind.title, eye.at - Vec2::Y * 50.0 * pixel);
        }
    }
}

/// Outlines the hovered and selected things, and draws the handles with their labels.
pub(super) fn paint_handles(
    mut paint: ResMut<Paint>,
    mut panels: ResMut<Panels>,
    document: Res<Document>,
    tools: Res<Tools>,
    view: Res<WorkshopView>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
) {
    let Some(file) = document.file.as_deref() else { return };
    let (canvas, level, single) = (&mut paint.top, &document.last_good, tools.selection.single());
    let pixel = canvas.pixel;
    let mut label = |words: &str, at: Vec2| label(&mut panels, &layout, &viewport, words, at);
    let hovered = cursor
        .at
        .filter(|_| tools.tool == Tool::Select && tools.drag.is_none())
        .and_then(|at| handle_at(&document, &tools, &view, at, pixel));
    let selected = tools.selection.things.iter().map(|&thing| (thing, theme::FRIEND));
    for (thing, color) in
        hovered.map(|it| (it.thing, theme::TEXT.with_alpha(0.5))).into_iter().chain(selected)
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
        handles.extend(thing.point_handles(file).chain(thing.more_handles(file, level, pixel)));
    }
    for (handle, at) in handles {
        let is_own = single.is_some_and(|selected| selected.thing == handle.thing);
        let is_hot = hovered == Some(handle) || single == Some(handle);
        canvas.disc(
            at,
            if is_own || is_hot { 6.0 } else { 3.4 } * pixel,
            if is_own { theme::FRIEND } else { theme::QUIET },
        );
        canvas.disc(
            at,
            if is_own || is_hot { 4.2 } else { 2.0 } * pixel,
            if is_hot { theme::TEXT } else { theme::SURROUND },
        );
        match handle.part {
            Part::Between(_) => canvas.stroke(
                [Vec2::X, Vec2::Y]
                    .map(|arm| Segment::new(at - arm * 3.0 * pixel, at + arm * 3.0 * pixel)),
                1.2 * pixel,
                theme::FRIEND,
            ),
            Part::Width => label("width", at),
            Part::Facing => label("facing", at),
            Part::Sweep => label("sweep", at),
            Part::Cone => label("cone", at),
            Part::Band(_) => label("band", at),
            _ => {}
        }
    }
}
