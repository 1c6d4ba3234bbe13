//! Opens a level, either from the beginning or at a saved battle.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    battle::{resume_battle, start_battle},
    orders::order,
    state::{BattleKind, BattleOrigin, Session, SessionPack},
};
use crate::{
    game::{
        core::{Files, LevelOpened, Toast, words},
        input::{Action, Bindings},
        platform::FileWatch,
        save::{SaveStore, SavedBattle, level_key},
    },
    launch::LevelRequest,
    level::{Level, files::File, pack::Pack},
    sim::orders::Order,
};

/// System parameter that loads a level and starts or resumes its battle.
#[derive(SystemParam)]
pub struct LevelOpener<'w, 's> {
    pub files: Res<'w, Files>,
    pub store: ResMut<'w, SaveStore>,
    commands: Commands<'w, 's>,
    bindings: Res<'w, Bindings>,
    toasts: MessageWriter<'w, Toast>,
}

impl LevelOpener<'_, '_> {
    /// Opens the requested level. Its saved battle is resumed if it has one and the request sets no
    /// seed, wave, plan or night terms. Returns None if the level's files have an error, which is
    /// then shown on an empty field.
    pub fn open(
        &mut self,
        LevelRequest { file, seed, wave, plan, night_settings }: LevelRequest,
    ) -> Option<Arc<Level>> {
        self.store.refresh();
        let has_no_overrides =
            seed.is_none() && wave.is_none() && plan.is_none() && night_settings == default();
        let saved = self
            .store
            .battle_in(&level_key(&self.files, &file))
            .filter(|_| has_no_overrides)
            .cloned();
        let (level, shown_level) = self.load(file);
        if let Some(saved) = saved {
            let (wave, key) =
                (saved.progress.wave.saturating_add(1), self.bindings.key_label(&Action::Restart));
            self.toasts.write(Toast::Info(format!(
                "Back where you left off, at wave {wave}. {key} restarts."
            )));
            self.resume_saved(saved, shown_level, level.is_some());
        } else {
            let seed = seed.or(plan.as_ref().and_then(|plan| plan.seed));
            let wave = wave.or(plan.as_ref().map(|plan| plan.order_log.first_wave)).unwrap_or(0);
            let should_autostart = shown_level.autostart && plan.is_none();
            let origin = BattleOrigin::new(
                plan.map(Box::new).map_or(BattleKind::Own, BattleKind::Replay),
                seed,
                wave,
            );
            self.commands.queue(start_battle(
                shown_level,
                BattleOrigin { night_settings: Some(night_settings), ..origin },
            ));
            if should_autostart {
                self.commands.queue(order(Order::Start));
            }
        }
        level
    }

    /// Resumes the battle that was played last. Returns false if there is none, or its level is
    /// gone.
    pub fn resume_last_battle(&mut self) -> bool {
        self.store.refresh();
        let Some(saved) = self.store.battle_to_continue().cloned() else { return false };
        let file = self.files.file(&saved.level);
        if !file.path.is_file() && !file.is_built_in() {
            let text =
                format!("The level that you were playing, {}, is no longer there.", saved.level);
            self.toasts.write(Toast::Warning(text));
            return false;
        }
        let (level, shown_level) = self.load(file);
        self.resume_saved(saved, shown_level, level.is_some());
        true
    }

    /// Loads `file` and starts a new `Session` for it. Returns the level (None if its files have an
    /// error) and the level to show, which is blank after an error.
    fn load(&mut self, file: File) -> (Option<Arc<Level>>, Arc<Level>) {
        let watch = FileWatch::new(file.clone(), self.files.clone());
        let built = watch.last_snapshot.build().map(Arc::new);
        let shown_level = built.clone().unwrap_or_else(|_| Arc::new(Level::blank(&file.path)));
        let key = level_key(&self.files, &file);
        let pack = Pack::containing(&file.path).map(SessionPack::from);
        let built_in_copy = self.files.file(&key).built_in_copy();
        let (has_level, load_error) = (built.is_ok(), built.clone().err());
        self.commands.insert_resource(watch);
        self.commands.insert_resource(Session {
            short_name: file.short_name(),
            file,
            key,
            pack,
            built_in_copy,
            load_error,
            has_level,
            draft: None,
        });
        self.commands.trigger(LevelOpened);
        (built.ok(), shown_level)
    }

    /// Resumes `saved` on `level`, and warns the player if the level has been edited since.
    /// `is_valid` is false if `level` is the blank stand-in for one that failed to load.
    fn resume_saved(&mut self, saved: SavedBattle, level: Arc<Level>, is_valid: bool) {
        let is_edited = is_valid && level.fingerprint != saved.fingerprint;
        let (resume, dropped) = resume_battle(level, saved.into());
        self.commands.queue(resume);
        if is_edited {
            let refund = match dropped {
                0 => "all that you built still fits".into(),
                _ => words::refund_message(dropped),
            };
            self.toasts.write(Toast::Warning(format!(
                "This level, or a file that it uses, has been edited since you left it. You are at the same wave on the new map; {refund}."
            )));
        }
    }
}
