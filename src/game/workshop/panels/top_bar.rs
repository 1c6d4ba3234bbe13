//! The top bar: the file's name, the pointer's coordinates, and the Undo, Redo, Save and File
//! buttons.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Layout, Menu, Navigate, theme, words::elide},
        input::{Action, Cursor},
        session::Session,
        ui::{Panels, Tip, row, text, widgets::*},
        workshop::document::Document,
    },
    level::text::sanitise,
};

/// Builds the workshop's top bar for this frame.
pub fn build_top_bar(
    mut panels: ResMut<Panels>,
    document: Res<Document>,
    session: Res<Session>,
    cursor: Res<Cursor>,
    layout: Res<Layout>,
) {
    let is_unsaved = document.is_unsaved();
    let name = elide(&sanitise(&session.short_name), if layout.is_narrow() { 22 } else { 40 });
    let changed = document.differs_from_original(&session).then(|| {
        let tip = Tip::new("Changed")
            .paragraph("It differs from the built-in level. File can revert it.");
        tag("Changed", theme::SIGHT).small().no_shrink().tip(tip)
    });
    let title = row()
        .grow()
        .clip()
        .gap(10.0)
        .with_all((!layout.is_narrow()).then(|| heading("Workshop")))
        .with(
            text(format!("{name}.ron{}", if is_unsaved { " •" } else { "" }))
                .font_size(16.0)
                .bold(),
        )
        .with_all(changed);
    let coordinates = cursor.field_position.map_or(String::new(), |at| {
        format!("({:.0}, {:.0})", at.x.round() + 0.0, at.y.round() + 0.0)
    });
    let buttons = [
        button_with_tip("Undo", Action::UndoEdit, "").available(!document.undo.is_empty()),
        button_with_tip("Redo", Action::RedoEdit, "").available(!document.redo.is_empty()),
        button("Save", Action::SaveLevel).highlighted(is_unsaved),
        button("File", Navigate::OpenMenu(Menu::File)),
        menu_button(),
    ];
    let bar = row()
        .pad(12.0, 0.0)
        .gap(4.0)
        .with(title)
        .with(
            row()
                .no_shrink()
                .width(100.0)
                .with(text(coordinates).font_size(15.0).color(theme::SIGHT)),
        )
        .with_all(buttons);
    panels.top = Some(bar);
}
