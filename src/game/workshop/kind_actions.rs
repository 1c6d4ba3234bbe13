//! What the Kinds page's buttons do.

use super::{draft::Workshop, edits::slug, pack_edit::PackEdit};
use crate::{
    game::{
        core::Toast,
        input::{KindAction, KindName},
    },
    level::{
        Error,
        files::{SharedFiles, UNITS},
        shared_units,
        text::Source,
    },
};

const NEW_UNITS: &str = "// The kinds of this pack. They lie over the game's, and under each level's own.\n(\n    format: 2,\n)\n";

impl Workshop<'_, '_> {
    pub fn handle_kind_action(&mut self, action: &KindAction) {
        self.state.choosing = None;
        match action {
            KindAction::Select(kind) => self.state.kind = kind.clone(),
            KindAction::Invent(title) => self.invent(title.trim()),
            KindAction::Share => {
                let toast = match self.share() {
                    Ok(path) => {
                        Toast::Info(format!("Moved it to {path}, for every level of the pack"))
                    }
                    Err(error) => {
                        Toast::Warning(format!("Cannot move it. {}", error.gist().trim()))
                    }
                };
                self.toasts.write(toast);
            }
        }
    }

    fn invent(&mut self, title: &str) {
        let like = self.state.kind.clone();
        let new = match like {
            KindName::Turret(_) => KindName::Turret(slug(title)),
            KindName::Troop(_) => KindName::Troop(slug(title)),
        };
        if new.name().is_empty() {
            self.refuse("a kind's name needs a letter or a digit");
        } else if new.since(&self.state.last_good).is_some() || self.state.draft.has(&new.place()) {
            self.refuse(format!("there is already a kind named \"{}\"", new.name()));
        } else if self.edit(|editor| editor.invent(&new, title, &like)) {
            self.state.kind = new;
        }
    }

    /// Gives the path of the pack's units.ron, which is written at once.
    fn share(&mut self) -> Result<String, Error> {
        let pack = self.session.pack.as_ref().ok_or(Error::new("The level is in no pack."))?;
        let old = pack.units().map(|file| file.read()).transpose()?;
        let units = old.clone().unwrap_or_else(|| Source::new(pack.folder.join(UNITS), NEW_UNITS));
        let moved =
            self.state.editor(&self.cursor).and_then(|it| it.share(&self.state.kind, &units));
        let [units, draft] =
            moved.ok_or(Error::new("Mend the level and the pack's units.ron first."))?;
        let shared =
            SharedFiles { pack_units: Some(Ok(units.clone())), ..self.watch.last.shared.clone() };
        shared_units(&shared)?;
        let (path, saved_level) = (units.path.clone(), self.state.saved.clone());
        let edit = PackEdit { path, from: old, to: Some(units), saved_level: saved_level.clone() };
        self.edit_pack(&edit)?;
        self.commit(self.state.draft.clone(), draft);
        let shown = Source::shorten(&edit.path);
        if let Some(step) = self.state.undo.last_mut() {
            step.pack_edit = Some(edit.reversed(saved_level));
        }
        Ok(shown)
    }
}
