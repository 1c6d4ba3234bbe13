//! Shows the draft's validation errors: a line of text under the field, and a marker on the field.

use std::collections::HashSet;

use bevy::prelude::*;

use super::{
    document::Document,
    draft::Workshop,
    edits::waves::groups_place,
    handles::outline_thing,
    things::{Thing, ThingCategory},
    tools::can_edit,
    view::Page,
};
use crate::{
    game::{
        core::{Layout, theme, words},
        paint::Overlays,
        session::{Clock, Session},
        ui::{Element, Tip, widgets::hint_line},
    },
    level::{
        Map, Material, format,
        text::{Finding, Place, sanitise},
    },
};

/// Maximum number of things that are outlined while the draft is invalid.
const MAX_OUTLINED_THINGS: usize = 600;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show_mistake.run_if(can_edit));
}

/// Returns the draft's errors with one entry for each cause, so that a wall which blocks ten groups
/// counts once.
fn distinct_errors<'a>(document: &Document, session: &'a Session) -> Vec<&'a Finding> {
    let findings =
        session.load_error.iter().flat_map(|error| error.findings_in(&document.draft.path));
    // Only blocked routes have a position, and one wall usually blocks them all, so they count as
    // one.
    let mut seen = HashSet::new();
    findings
        .filter(|finding| seen.insert(finding.at.is_none().then_some(&finding.message)))
        .collect()
}

/// Builds the clickable line under the field that describes the draft's first error. None if there
/// is no error.
pub fn mistake_line(document: &Document, session: &Session, layout: &Layout) -> Option<Element> {
    let errors = distinct_errors(document, session);
    let first = errors.first()?;
    let wave = first.place.index_in(&Place::of("waves")).map(|wave| format!("Wave {}: ", wave + 1));
    let sentence =
        wave.map_or(words::capitalised(&first.message), |wave| wave + &sanitise(&first.message));
    let more =
        Some(errors.len() - 1).filter(|&more| more > 0).map(|more| format!(" ({more} more)"));
    let tip = Tip::new("A mistake")
        .paragraph(first.help.as_deref().map(words::capitalised).unwrap_or_default())
        .paragraph("The field shows the last good version. Click to go to the mistake.");
    let line =
        hint_line(&(sentence + &more.unwrap_or_default()), layout).color(theme::ENEMY).bold();
    Some(line.tip(tip).on_press(ShowMistake))
}

/// Highlights the things to blame for the draft's first error, and draws a pulsing marker at its
/// position.
pub(super) fn paint_mistake(
    mut overlays: ResMut<Overlays>,
    document: Res<Document>,
    session: Res<Session>,
    clock: Res<Clock>,
) {
    let errors = distinct_errors(&document, &session);
    let Some((first, file)) = errors.first().zip(document.file.as_deref()) else { return };
    let canvas = &mut overlays.top;
    let pixel = canvas.pixel;
    // The field shows the last valid level, so things added since are visible only as these
    // outlines.
    for thing in Thing::all(file).take(MAX_OUTLINED_THINGS) {
        outline_thing(canvas, thing, file, 1.5, theme::WALL_TOP);
    }
    // Blame a newly blocked route on the new obstacles, wherever its narrowest point now is.
    let is_new = |thing: &Thing| {
        first.at.is_some() && is_new_obstacle(*thing, file, &document.last_valid_level.map)
    };
    let new_obstacles = Vec::from_iter(Thing::all(file).take(MAX_OUTLINED_THINGS).filter(is_new));
    let new_obstacles = if session.has_level { &new_obstacles[..] } else { &[] };
    for &thing in new_obstacles.iter().chain(&Thing::at_place(&first.place)) {
        outline_thing(canvas, thing, file, 4.0, theme::ENEMY);
    }
    let blockage = first.at.map(|at| at.as_vec2()).map(|at| {
        let edges = new_obstacles.iter().flat_map(|thing| thing.edges(file));
        edges.min_by_key(|edge| edge.distance(at).to_bits()).map_or(at, |edge| edge.point_at(0.5))
    });
    let thing_point = || {
        let thing = Thing::at_place(&first.place)?;
        let index = first.place.index_in(&thing.points_place(file)).unwrap_or(0);
        thing.points(file).get(index).copied()
    };
    if let Some(at) = blockage.or_else(thing_point) {
        let age = clock.ambient_time.fract();
        canvas.glow(at, at, 34.0 * pixel, theme::ENEMY.with_alpha(0.4));
        canvas.circle(at, 20.0 * pixel, 3.0 * pixel, theme::ENEMY);
        canvas.circle(
            at,
            (20.0 + 22.0 * age) * pixel,
            2.0 * pixel,
            theme::ENEMY.with_alpha(1.0 - age),
        );
    }
}

/// Whether `thing` blocks troops and is absent from `old`, the last valid map.
fn is_new_obstacle(thing: Thing, file: &format::Level, old: &Map) -> bool {
    match thing.category {
        ThingCategory::Line(Material::Hedge) => false,
        ThingCategory::Line(material) => {
            old.lines(material).iter().all(|line| line != thing.points(file))
        }
        ThingCategory::Rock => !old.rocks.contains(&file.rocks[thing.index]),
        ThingCategory::Terrace => {
            old.terraces.iter().all(|(area, ())| Some(area) != thing.area(file).as_ref())
        }
        _ => false,
    }
}

/// Goes to the first mistake: selects the thing that it is in, or opens its page.
#[derive(Event, Clone)]
struct ShowMistake;

/// Goes to the draft's first error: opens its page, and selects the thing or wave at fault.
fn show_mistake(_: On<ShowMistake>, mut workshop: Workshop) {
    let Some(place) = distinct_errors(&workshop.document, &workshop.session)
        .first()
        .map(|finding| finding.place.clone())
    else {
        return;
    };
    let index_in = |list| place.index_in(&Place::of(list));
    if let Some(thing) = Thing::at_place(&place) {
        workshop.show_page(Page::Map);
        workshop.tools.selection = thing.body_handle().into();
    } else if let Some(wave) = index_in("waves") {
        workshop.show_page(Page::Waves);
        workshop.select_wave(wave);
        workshop.view.group = place.index_in(&groups_place(wave)).unwrap_or(0);
    } else {
        let is_kind = index_in("turret_kinds").or(index_in("troop_kinds")).is_some();
        workshop.show_page(if is_kind { Page::Kinds } else { Page::Level });
    }
}
