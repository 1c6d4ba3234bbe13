//! Opens a level, afresh or at a saved battle.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    battle::{resume_battle, start_battle},
    state::Session,
};
use crate::{
    game::{
        core::{Files, LevelOpened, Toast, words},
        platform::{FileWatch, SavedBattle},
    },
    launch::LevelRequest,
    level::Level,
    sim::orders::refit,
};

#[derive(SystemParam)]
pub struct LevelOpener<'w, 's> {
    commands: Commands<'w, 's>,
    files: Res<'w, Files>,
    toasts: MessageWriter<'w, Toast>,
}

impl LevelOpener<'_, '_> {
    /// Gives the level, or none if its files have a mistake, which is then shown on an empty field.
    pub fn open(&mut self, request: LevelRequest) -> Option<Arc<Level>> {
        let watch = FileWatch::new(request.file.clone(), self.files.units());
        let built = watch.last.build().map(Arc::new);
        let shown = built.clone().unwrap_or_else(|_| Arc::new(Level::blank(&request.file.path)));
        self.commands.queue(start_battle(shown, &request));
        self.commands.insert_resource(watch);
        self.commands.insert_resource(Session {
            request,
            has_level: built.is_ok(),
            mistake: built.clone().err(),
            draft: None,
        });
        self.commands.trigger(LevelOpened);
        built.ok()
    }

    /// False if the battle's level is gone.
    pub fn resume(&mut self, saved: SavedBattle) -> bool {
        let file = self.files.file(&saved.level);
        if !file.path.is_file() && !file.is_built_in() {
            let text =
                format!("The level that you were playing, {}, is no longer there.", saved.level);
            self.toasts.write(Toast::Warning(text));
            return false;
        }
        let Some(level) = self.open(LevelRequest { seed: saved.seed, ..file.into() }) else {
            return true;
        };
        let checkpoint = refit(&saved.progress, saved.record, &level);
        if level.fingerprint != saved.fingerprint {
            let refund = match checkpoint.dropped as u64 {
                0 => "all that you built still fits".into(),
                dropped => {
                    format!("{} no longer fit, and were refunded", words::several(dropped, "build"))
                }
            };
            self.toasts.write(Toast::Warning(format!(
                "This level or units.ron has been edited since you left it. You are at the same wave on the new map; {refund}."
            )));
        }
        self.commands.queue(resume_battle(level, saved.seed, checkpoint));
        true
    }
}
