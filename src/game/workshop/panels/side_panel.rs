//! The side panel: its tabs, the page in hand, and the buttons at its foot.

use bevy::prelude::*;

use super::{
    inspector, kinds, level,
    parts::{button_row, note},
    sight, tools, waves,
};
use crate::{
    game::{
        core::Layout,
        input::{Action, Cursor, Page},
        session::{Ribbon, Session},
        ui::{Element, Panels, Tip, column, widgets::*},
        view::ribbon,
        workshop::{selection::Tool, state::WorkshopState},
    },
    sim::{
        core::Battlefield,
        turret::{Heading, Turret},
    },
};

pub fn describe_side_panel(
    mut panels: ResMut<Panels>,
    turrets: Query<(&Turret, &Heading)>,
    state: Res<WorkshopState>,
    session: Res<Session>,
    battlefield: Res<Battlefield>,
    cursor: Res<Cursor>,
    ribbon: Res<Ribbon>,
    layout: Res<Layout>,
) {
    let state = &*state;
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
