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
    level::text::plain,
};

/// Builds the workshop's top bar for this frame.
pub fn describe_top_bar(
    mut panels: ResMut<Panels>,
    document: Res<Document>,
    session: Res<Session>,
    cursor: Res<Cursor>,
    layout: Res<Layout>,
) {
    let is_unsaved = document.is_unsaved();
    let name = elide(&plain(&session.short_name), if layout.is_narrow() { 22 } else { 40 });
    let changed = document.differs_from_original(&session).then(|| {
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
        tipped_button("Undo", Action::UndoEdit, "").ready(!document.undo.is_empty()),
        tipped_button("Redo", Action::RedoEdit, "").ready(!document.redo.is_empty()),
        button("Save", Action::SaveLevel).lit(is_unsaved),
        button("File", Navigate::OpenMenu(Menu::File)),
        menu_button(),
    ];
    let bar = row()
        .pad(12.0, 0.0)
        .gap(4.0)
        .with(title)
        .with(row().fixed().width(100.0).with(text(place).font(15.0).color(theme::SIGHT)))
        .all(buttons);
    panels.top = Some(bar);
}
