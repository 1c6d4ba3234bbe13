//! What the Kinds page's buttons do.

use bevy::prelude::*;

use super::{
    draft::Workshop,
    edits::{KindName, slug},
    pack_edit::PackEdit,
    tools::can_edit,
    view::WorkshopView,
};
use crate::{
    game::core::Toast,
    level::{
        Error,
        files::{SharedFiles, UNITS_FILE},
        shared_units,
        text::Source,
    },
};

/// The initial text of a pack's units.ron, used when the pack has none yet.
const NEW_UNITS_TEXT: &str = "// The kinds of this pack. They override the game's, and each level can override them.\n(\n    format: 3,\n)\n";

pub(super) fn plugin(app: &mut App) {
    app.add_observer(select_kind.run_if(can_edit))
        .add_observer(create_kind.run_if(can_edit))
        .add_observer(move_kind_to_pack.run_if(can_edit));
}

/// Shows this kind on the Kinds page.
#[derive(Event, Clone)]
pub struct SelectKind(pub KindName);

/// Shows the chosen kind of turret or troop on the Kinds page.
fn select_kind(select: On<SelectKind>, mut view: ResMut<WorkshopView>) {
    (view.kind, view.open_dropdown) = (select.0.clone(), None);
}

/// Adds a kind with this title, which starts as a copy of the selected kind.
#[derive(Event, Clone)]
pub struct CreateKind(pub String);

/// Adds a kind with the given title, as a copy of the selected kind.
fn create_kind(event: On<CreateKind>, mut workshop: Workshop) {
    workshop.view.open_dropdown = None;
    workshop.create_kind(event.0.trim());
}

/// Moves the selected kind from the level to its pack's units.ron.
#[derive(Event, Clone)]
pub struct MoveKindToPack;

/// Moves the selected kind to the pack's units.ron, for all its levels to use, and reports the
/// result in a toast.
fn move_kind_to_pack(_: On<MoveKindToPack>, mut workshop: Workshop) {
    workshop.view.open_dropdown = None;
    let toast = match workshop.move_kind_to_pack() {
        Ok(path) => Toast::Info(format!("Moved it to {path}, for every level of the pack")),
        Err(error) => Toast::Warning(format!("Cannot move it. {}", error.summary().trim())),
    };
    workshop.toasts.write(toast);
}

impl Workshop<'_, '_> {
    /// Adds a kind with this title that inherits from the selected kind, and selects it. Refuses a
    /// name that is empty or taken.
    fn create_kind(&mut self, title: &str) {
        let parent = self.view.kind.clone();
        let new_kind = match parent {
            KindName::Turret(_) => KindName::Turret(slug(title)),
            KindName::Troop(_) => KindName::Troop(slug(title)),
        };
        if new_kind.name().is_empty() {
            self.refuse("a kind's name needs a letter or a digit");
        } else if new_kind.title(&self.document.last_valid_level).is_some()
            || self.document.draft.has(&new_kind.place())
        {
            self.refuse(format!("there is already a kind named \"{}\"", new_kind.name()));
        } else if self.edit(|editor| editor.create_kind(&new_kind, title, &parent)) {
            self.view.kind = new_kind;
        }
    }

    /// Moves the selected kind to the pack's units.ron, which is written immediately, as one undo
    /// step. Returns that file's path for display.
    fn move_kind_to_pack(&mut self) -> Result<String, Error> {
        let pack = self.session.pack.as_ref().ok_or(Error::new("The level is in no pack."))?;
        let old_units = pack.units().map(|file| file.read()).transpose()?;
        let units = old_units
            .clone()
            .unwrap_or_else(|| Source::new(pack.folder.join(UNITS_FILE), NEW_UNITS_TEXT));
        let moved =
            self.editor().and_then(|editor| editor.move_kind_to_pack(&self.view.kind, &units));
        let [units, draft] =
            moved.ok_or(Error::new("Fix the level and the pack's units.ron first."))?;
        let shared = SharedFiles {
            pack_units: Some(Ok(units.clone())),
            ..self.watch.last_snapshot.shared.clone()
        };
        shared_units(&shared)?;
        let (path, saved_level) = (units.path.clone(), self.document.saved.clone());
        let edit = PackEdit {
            path,
            before: old_units,
            after: Some(units),
            saved_level: saved_level.clone(),
        };
        self.edit_pack(&edit)?;
        self.commit(self.document.draft.clone(), draft);
        let display_path = Source::display_path(&edit.path);
        if let Some(step) = self.document.undo.last_mut() {
            step.pack_edit = Some(edit.reversed(saved_level));
        }
        Ok(display_path)
    }
}
