//! The side panel: its tabs, the current page, and the buttons at the bottom.

use bevy::prelude::*;
use strum::VariantArray;

use super::{
    data::WorkshopData,
    inspector, kinds, level,
    parts::{button_row, note},
    sight, tools, waves,
};
use crate::{
    game::{
        core::Layout,
        input::{Action, Cursor},
        preview::Ribbon,
        session::Session,
        ui::{Element, Panels, Tip, column, widgets::*},
        view::ribbon,
        workshop::{pages::ShowPage, tools::Tool, view::Page},
    },
    sim::{
        core::Battlefield,
        turret::{Heading, Turret},
    },
};

/// Builds the workshop's side panel for this frame.
pub fn describe_side_panel(
    mut panels: ResMut<Panels>,
    turrets: Query<(&Turret, &Heading)>,
    workshop: WorkshopData,
    session: Res<Session>,
    battlefield: Res<Battlefield>,
    cursor: Res<Cursor>,
    ribbon: Res<Ribbon>,
    layout: Res<Layout>,
) {
    let workshop = &workshop;
    let sections = match (workshop.document.file.as_deref(), workshop.view.page) {
        (None, _) => {
            vec![section().with(note("The file cannot be read as a level. Fix it and save."))]
        }
        (Some(file), Page::Map) => {
            let lesson = sight::lesson(workshop);
            let is_idle = workshop.tools.tool == Tool::Select && lesson.is_none();
            let has_eyes = !turrets.is_empty() || workshop.view.probe.is_some();
            let probe = has_eyes.then(|| sight::probe(workshop, &battlefield, &cursor, &turrets));
            // A lesson relies on the probe's readings, so put them above the inspector, which could
            // push them out of view.
            let [early, late] = if lesson.is_some() { [probe, None] } else { [None, probe] };
            let parts = [
                lesson,
                early,
                tools::options(workshop),
                inspector::describe(workshop, file),
                is_idle.then(|| inspector::twins(workshop)).flatten(),
                tools::next_step(workshop, file),
                late,
                Some(sight::overlay_switches(workshop)),
            ];
            parts.into_iter().flatten().collect()
        }
        (Some(file), Page::Waves) => waves::describe(workshop, file),
        (Some(file), Page::Level) => level::describe(workshop, file),
        (Some(_), Page::Kinds) => kinds::describe(workshop, session.pack.is_some()),
    };
    let content = column().key(workshop.view.page).grow().scrolling().all(sections);
    panels.side = Some(
        column().with(tabs(workshop)).with(content).with(side_foot(workshop, &ribbon, &layout)),
    );
}

/// Builds the row of tabs that switch between the side panel's pages.
fn tabs(workshop: &WorkshopData) -> Element {
    let tab = |page: Page| {
        let what = match page {
            Page::Map => "Draw the field, and change what is selected.",
            Page::Waves => "Add and change waves, and have the solver try them.",
            Page::Level => "Its name, size, lives, credits and shop.",
            Page::Kinds => "Change or invent a turret or a troop.",
        };
        let tip = Tip::new(page.to_string()).key_of(Action::NextPage).says(what);
        bare_button(page.to_string())
            .tip(tip)
            .on_press(ShowPage(page))
            .lit(workshop.view.page == page)
    };
    button_row(Page::VARIANTS.iter().copied().map(tab)).pad(12.0, 4.0)
}

/// Builds the bottom of the side panel: the Play button and, on the Map page, the legend and the
/// symmetry, wave and snap buttons.
fn side_foot(workshop: &WorkshopData, ribbon: &Ribbon, layout: &Layout) -> Element {
    let (waves, is_on_map) = (workshop.document.wave_count, workshop.view.page == Page::Map);
    let settings = [
        button(format!("Wave {}/{waves}", (workshop.view.wave + 1).min(waves)), Action::NextWave)
            .ready(waves > 1),
        button(format!("Snap {}", workshop.tools.grid), Action::NextSnap),
    ];
    let play = match waves {
        0 => bare_button("Add a wave to play").on_press(ShowPage(Page::Waves)).ready(false),
        _ => button("Play from this wave", Action::TryLevel).lit(true),
    };
    let has_legend =
        waves > 0 && is_on_map && !layout.is_short() && workshop.tools.selection.things.is_empty();
    foot()
        .all(has_legend.then(|| ribbon::legend(ribbon)))
        .all(is_on_map.then(|| button_row([tools::symmetry(workshop)])))
        .all(is_on_map.then(|| button_row(settings)))
        .with(play.height(34.0))
}
