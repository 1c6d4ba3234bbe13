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
        input::{Action, Cursor},
        session::Session,
        ui::{Element, Panels, Tip, column, widgets::*},
        workshop::{pages::ShowPage, tools::Tool, view::Page},
    },
    sim::{
        core::Battlefield,
        turret::{Heading, Turret},
    },
};

/// Builds the workshop's side panel for this frame.
pub fn build_side_panel(
    mut panels: ResMut<Panels>,
    turrets: Query<(&Turret, &Heading)>,
    workshop: WorkshopData,
    session: Res<Session>,
    battlefield: Res<Battlefield>,
    cursor: Res<Cursor>,
) {
    let workshop = &workshop;
    let sections = match (workshop.document.file.as_deref(), workshop.view.page) {
        (None, _) => {
            vec![section().with(note("The file cannot be read as a level. Fix it and save."))]
        }
        (Some(file), Page::Map) => {
            let lesson = sight::lesson_section(workshop);
            let is_idle = workshop.tools.tool == Tool::Select && lesson.is_none();
            let shows_probe = !turrets.is_empty() || workshop.view.pinned_probe.is_some();
            let probe = shows_probe
                .then(|| sight::probe_section(workshop, &battlefield, &cursor, &turrets));
            // A lesson relies on the probe's readings, so put them above the inspector, which could
            // push them out of view.
            let [probe_above, probe_below] =
                if lesson.is_some() { [probe, None] } else { [None, probe] };
            let parts = [
                lesson,
                probe_above,
                tools::options_section(workshop),
                inspector::build_section(workshop, file),
                is_idle.then(|| inspector::add_twins_button(workshop)).flatten(),
                tools::next_step_section(workshop, file),
                probe_below,
                Some(sight::overlay_switches(workshop)),
            ];
            parts.into_iter().flatten().collect()
        }
        (Some(file), Page::Waves) => waves::build_page(workshop, file),
        (Some(file), Page::Level) => level::build_page(workshop, file),
        (Some(_), Page::Kinds) => kinds::build_page(workshop, session.pack.is_some()),
    };
    let content = column().key(workshop.view.page).grow().scrolling().with_all(sections);
    panels.side = Some(column().with(tabs(workshop)).with(content).with(footer(workshop)));
}

/// Builds the row of tabs that switch between the side panel's pages.
fn tabs(workshop: &WorkshopData) -> Element {
    let tab = |page: Page| {
        let description = match page {
            Page::Map => "Draw the field, and change what is selected.",
            Page::Waves => "Add and change waves, and have the solver try them.",
            Page::Level => "Its name, size, lives, credits and shop.",
            Page::Kinds => "Change or invent a turret or a troop.",
        };
        let tip = Tip::new(page.to_string()).key_hint(Action::NextPage).paragraph(description);
        bare_button(page.to_string())
            .tip(tip)
            .on_press(ShowPage(page))
            .highlighted(workshop.view.page == page)
    };
    button_row(Page::VARIANTS.iter().copied().map(tab)).pad(12.0, 4.0)
}

/// Builds the bottom of the side panel: the Play button and, on the Map page, the
/// symmetry, wave and snap buttons.
fn footer(workshop: &WorkshopData) -> Element {
    let (wave_count, is_on_map) = (workshop.document.wave_count, workshop.view.page == Page::Map);
    let settings = [
        button(
            format!("Wave {}/{wave_count}", (workshop.view.wave + 1).min(wave_count)),
            Action::NextWave,
        )
        .available(wave_count > 1),
        button(format!("Snap {}", workshop.tools.grid_step), Action::NextSnap),
    ];
    let play = match wave_count {
        0 => bare_button("Add a wave to play").on_press(ShowPage(Page::Waves)).available(false),
        _ => button("Play from this wave", Action::TryLevel).highlighted(true),
    };
    panel_footer()
        .with_all(is_on_map.then(|| button_row([tools::symmetry_button(workshop)])))
        .with_all(is_on_map.then(|| button_row(settings)))
        .with(play.height(34.0))
}
