//! Shows the draft's validation errors: a line of text under the field, and a marker on the field.

use std::collections::HashSet;

use bevy::prelude::*;

use super::{
    document::Document,
    draft::Workshop,
    edits::waves::groups_of,
    handles::outline_thing,
    things::{Sort, Thing},
    tools::can_edit,
    view::Page,
};
use crate::{
    game::{
        core::{Layout, theme, words},
        paint::Paint,
        session::{Clock, Session},
        ui::{Element, Tip, widgets::hint_line},
    },
    level::{
        Map, Material, format,
        text::{Finding, Place, plain},
    },
};

/// Maximum number of things that are outlined while the draft is invalid.
const MAX_OUTLINED: usize = 600;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show_mistake.run_if(can_edit));
}

/// Returns the draft's errors with one entry for each cause, so that a wall which blocks ten groups
/// counts once.
fn causes<'a>(document: &Document, session: &'a Session) -> Vec<&'a Finding> {
    let all = session.mistake.iter().flat_map(|error| error.findings_in(&document.draft.path));
    // Only blocked routes have a position, and one wall usually blocks them all, so they count as
    // one.
    let mut told = HashSet::new();
    all.filter(|it| told.insert(it.at.is_none().then_some(&it.message))).collect()
}

/// Builds the clickable line under the field that describes the draft's first error. None if there
/// is no error.
pub fn mistake_line(document: &Document, session: &Session, layout: &Layout) -> Option<Element> {
    let causes = causes(document, session);
    let first = causes.first()?;
    let wave = first.place.index_in(&Place::of("waves")).map(|wave| format!("Wave {}: ", wave + 1));
    let sentence = wave.map_or(words::title(&first.message), |wave| wave + &plain(&first.message));
    let more =
        Some(causes.len() - 1).filter(|&more| more > 0).map(|more| format!(" ({more} more)"));
    let tip = Tip::new("A mistake")
        .says(first.help.as_deref().map(words::title).unwrap_or_default())
        .says("The field shows the last good version. Click to go to the mistake.");
    let line =
        hint_line(&(sentence + &more.unwrap_or_default()), layout).color(theme::ENEMY).bold();
    Some(line.tip(tip).on_press(ShowMistake))
}

/// Highlights the things to blame for the draft's first error, and draws a pulsing marker at its
/// position.
pub(super) fn paint_mistake(
    mut paint: ResMut<Paint>,
    document: Res<Document>,
    session: Res<Session>,
    clock: Res<Clock>,
) {
    let causes = causes(&document, &session);
    let Some((first, file)) = causes.first().zip(document.file.as_deref()) else { return };
    let canvas = &mut paint.top;
    let pixel = canvas.pixel;
    // The field shows the last valid level, so things added since are visible only as these
    // outlines.
    for thing in Thing::all(file).take(MAX_OUTLINED) {
        outline_thing(canvas, thing, file, 1.5, theme::WALL_TOP);
    }
    // Blame a newly blocked route on the new obstacles, wherever its narrowest point now is.
    let is_new = |thing: &Thing| {
        first.at.is_some() && is_new_obstacle(*thing, file, &document.last_good.map)
    };
    let new = Vec::from_iter(Thing::all(file).take(MAX_OUTLINED).filter(is_new));
    let new = if session.has_level { &new[..] } else { &[] };
    for &thing in new.iter().chain(&Thing::at_place(&first.place)) {
        outline_thing(canvas, thing, file, 4.0, theme::ENEMY);
    }
    let cause = first.at.map(|at| at.as_vec2()).map(|at| {
        let edges = new.iter().flat_map(|thing| thing.edges(file));
        edges.min_by_key(|edge| edge.distance(at).to_bits()).map_or(at, |edge| edge.at(0.5))
    });
    let own_point = || {
        let thing = Thing::at_place(&first.place)?;
        let index = first.place.index_in(&thing.list(file)).unwrap_or(0);
        thing.points(file).get(index).copied()
    };
    if let Some(at) = cause.or_else(own_point) {
        let age = clock.ambient.fract();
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
    match thing.sort {
        Sort::Line(Material::Hedge) => false,
        Sort::Line(material) => old.lines(material).iter().all(|line| line != thing.points(file)),
        Sort::Rock => !old.rocks.contains(&file.rocks[thing.index]),
        Sort::Terrace => {
            old.terraces.iter().all(|(area, ())| Some(area) != thing.area(file).as_ref())
        }
        _ => false,
    }
}

/// Goes to the first mistake: selects the thing that it is in, or opens its page.
#[derive(Event, Clone)]
struct ShowMistake;

fn show_mistake(_: On<ShowMistake>, mut workshop: Workshop) {
    let Some(place) =
        causes(&workshop.document, &workshop.session).first().map(|it| it.place.clone())
    else {
        return;
    };
    let is_in = |list| place.index_in(&Place::of(list));
    if let Some(thing) = Thing::at_place(&place) {
        workshop.show_page(Page::Map);
        workshop.tools.selection = thing.whole().into();
    } else if let Some(wave) = is_in("waves") {
        workshop.show_page(Page::Waves);
        workshop.select_wave(wave);
        workshop.view.group = place.index_in(&groups_of(wave)).unwrap_or(0);
    } else {
        let is_kind = is_in("turret_kinds").or(is_in("troop_kinds")).is_some();
        workshop.show_page(if is_kind { Page::Kinds } else { Page::Level });
    }
}
