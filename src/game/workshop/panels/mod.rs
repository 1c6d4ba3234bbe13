//! The panels round the field in the workshop.

mod balance;
mod form;
mod inspector;
mod kinds;
mod level;
mod sight;
mod timeline;
mod tools;
mod waves;

use bevy::prelude::*;

use super::{mistakes::mistake_line, selection::Tool, state::WorkshopState};
use crate::{
    game::{
        core::{Bar, Layout, Menu, Navigate, theme, words::elide},
        input::{Action, Bindings, Cursor, Page},
        session::{Ribbon, Session},
        ui::{Element, Panels, Tip, column, row, text, widgets::*},
        view::ribbon,
    },
    level::text::plain,
    sim::{
        core::Battlefield,
        turret::{Heading, Turret},
    },
};

pub(super) fn describe_panels(
    mut panels: ResMut<Panels>,
    mut layout: ResMut<Layout>,
    turrets: Query<(&Turret, &Heading)>,
    state: Res<WorkshopState>,
    session: Res<Session>,
    battlefield: Res<Battlefield>,
    cursor: Res<Cursor>,
    bindings: Res<Bindings>,
    ribbon: Res<Ribbon>,
) {
    let (state, is_on_waves) = (&*state, state.page == Page::Waves);
    panels.top = Some(top_bar(state, &session, &cursor, &layout));
    layout.bar = if is_on_waves { Bar::Drawer } else { Bar::Tools };
    panels.bar = Some(if is_on_waves {
        timeline::drawer(state, &layout)
    } else {
        tools::bar(state, &bindings)
    });
    panels.hint = mistake_line(state, &session, &layout).or_else(|| {
        Some(match is_on_waves {
            true => balance::verdict(state, &layout),
            false => hint_line(&tools::advice(state, state.tool, &bindings), &layout),
        })
    });

    let sections = match (state.file.as_deref(), state.page) {
        (None, _) => {
            vec![section().with(note("The file cannot be read as a level. Mend it and save."))]
        }
        (Some(file), Page::Map) => {
            let lesson = sight::lesson(state);
            let is_idle = state.tool == Tool::Select && lesson.is_none();
            let has_eyes = !turrets.is_empty() || state.probe.is_some();
            let probe = has_eyes.then(|| sight::probe(state, &battlefield, &cursor, &turrets));
            // A lesson's reading is in the probe, which what it selects must not push out of view.
            let [early, late] = if lesson.is_some() { [probe, None] } else { [None, probe] };
            let parts = [
                lesson,
                early,
                tools::options(state),
                inspector::describe(state, file),
                is_idle.then(|| inspector::twins(state)).flatten(),
                tools::next_step(state, file),
                late,
                Some(sight::overlay_switches(state)),
            ];
            parts.into_iter().flatten().collect()
        }
        (Some(file), Page::Waves) => waves::describe(state, file),
        (Some(file), Page::Level) => level::describe(state, file),
        (Some(_), Page::Kinds) => kinds::describe(state, session.pack.is_some()),
    };
    let content = column().key(state.page).grow().scrolling().all(sections);
    panels.side =
        Some(column().with(tabs(state)).with(content).with(side_foot(state, &ribbon, &layout)));
}

fn note(words: &str) -> Element {
    text(words).small().quiet().wrap()
}

/// Small buttons that share a line.
fn button_row(buttons: impl IntoIterator<Item = Element>) -> Element {
    let share = |button: Element| button.pad(0.0, 0.0).height(28.0).small().grow();
    row().fixed().gap(4.0).all(buttons.into_iter().map(share))
}

fn top_bar(state: &WorkshopState, session: &Session, cursor: &Cursor, layout: &Layout) -> Element {
    let is_unsaved = state.is_unsaved();
    let folder = session.pack.as_ref().map_or(String::new(), |pack| format!("{}/", pack.name));
    let name =
        elide(&plain(&(folder + &session.file.stem())), if layout.is_narrow() { 22 } else { 40 });
    let changed = state.differs_from_original(session).then(|| {
        let tip =
            Tip::new("Changed").says("It differs from the built-in level. File can revert it.");
        tag("Changed", theme::SIGHT).small().fixed().tip(tip)
    });
    let title = row()
        .grow()
        .clip()
        .gap(10.0)
        .all((!layout.is_narrow()).then(|| heading("Workshop")))
        .with(text(format!("{name}.ron{}", if is_unsaved { " •" } else { "" })).font(16.0).bold())
        .all(changed);
    let place = cursor.at.map_or(String::new(), |at| {
        format!("({:.0}, {:.0})", at.x.round() + 0.0, at.y.round() + 0.0)
    });
    let buttons = [
        tipped_button("Undo", Action::UndoEdit, "").ready(!state.undo.is_empty()),
        tipped_button("Redo", Action::RedoEdit, "").ready(!state.redo.is_empty()),
        button("Save", Action::SaveLevel).lit(is_unsaved),
        button("File", Navigate::OpenMenu(Menu::File)),
        menu_button(),
    ];
    row()
        .pad(12.0, 0.0)
        .gap(4.0)
        .with(title)
        .with(row().fixed().width(100.0).with(text(place).font(15.0).color(theme::SIGHT)))
        .all(buttons)
}

fn tabs(state: &WorkshopState) -> Element {
    let tab = |page: Page| {
        let (name, what) = match page {
            Page::Map => ("Map", "Draw the field, and change what is selected."),
            Page::Waves => ("Waves", "Add and change waves, and have the solver try them."),
            Page::Level => ("Level", "Its name, size, lives, credits and shop."),
            Page::Kinds => ("Kinds", "Change or invent a turret or a troop."),
        };
        let tip = Tip::new(name).key_of(Action::NextPage).says(what);
        bare_button(name).tip(tip).on_press(Action::ShowPage(page)).lit(state.page == page)
    };
    button_row(Page::ALL.map(tab)).pad(12.0, 4.0)
}

fn side_foot(state: &WorkshopState, ribbon: &Ribbon, layout: &Layout) -> Element {
    let (waves, is_on_map) = (state.wave_count, state.page == Page::Map);
    let settings = [
        button(format!("Wave {}/{waves}", (state.wave + 1).min(waves)), Action::NextWave)
            .ready(waves > 1),
        button(format!("Snap {}", state.grid), Action::NextSnap),
    ];
    let play = match waves {
        0 => bare_button("Add a wave to play").on_press(Action::ShowPage(Page::Waves)).ready(false),
        _ => button("Play from this wave", Action::TryLevel).lit(true),
    };
    let has_legend =
        waves > 0 && is_on_map && !layout.is_short() && state.selected.things.is_empty();
    foot()
        .all(has_legend.then(|| ribbon::legend(ribbon)))
        .all(is_on_map.then(|| button_row([tools::symmetry(state)])))
        .all(is_on_map.then(|| button_row(settings)))
        .with(play.height(34.0))
}
