//! Testing the draft, by playing it or by dropping a troop on it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{draft::Workshop, opening::OpenWorkshop};
use crate::{
    game::{
        core::{FrameSystems, Navigate, Screen},
        session::{
            BattleKind, BattleOrigin, Checkpoint, CurrentBattle, order, resume_battle, start_battle,
        },
    },
    level::{Ticks, Wave},
    sim::{
        core::{Phase, PhaseChanged},
        orders::Order,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Workshop), suspend_battle.after(OpenWorkshop))
        .add_systems(Update, reset_after_dropped_troops.in_set(FrameSystems::React));
}

/// On entering the workshop, stores a checkpoint of the interrupted battle, and shows the draft at
/// that battle's wave.
fn suspend_battle(mut workshop: Workshop, battle: CurrentBattle) {
    let checkpoint = battle.checkpoint();
    workshop.view.wave =
        checkpoint.as_ref().map_or(battle.origin.first_wave, |checkpoint| checkpoint.progress.wave);
    if battle.origin.is_own() {
        workshop.trials.own_battle = checkpoint;
    } else {
        workshop.trials.trial_battle = checkpoint;
    }
    workshop.show_draft();
}

/// Shows the draft again once the last dropped troop has gone.
fn reset_after_dropped_troops(
    mut changes: MessageReader<PhaseChanged>,
    mut commands: Commands,
    screen: Res<State<Screen>>,
) {
    let has_ended =
        matches!(changes.read().last(), Some(PhaseChanged::Cleared | PhaseChanged::Won));
    if has_ended && *screen == Screen::Workshop {
        commands.run_system_cached(|mut workshop: Workshop| workshop.show_draft());
    }
}

impl Workshop<'_, '_> {
    /// Plays the draft from the selected wave, resuming a battle that was suspended at that wave if
    /// there is one. With unsaved edits, the player's own battle is resumed only as a copy, so that
    /// a trial cannot spoil it.
    pub fn try_level(&mut self) {
        let level = self.load_last_valid_level();
        let Self { document, view, trials, .. } = &*self;
        let last_wave = level.waves.len().saturating_sub(1);
        let is_at_selected_wave =
            |checkpoint: &Checkpoint| checkpoint.progress.wave.min(last_wave) == view.wave;
        let (own, trial) = (
            trials.own_battle.clone().filter(is_at_selected_wave),
            trials.trial_battle.clone().filter(is_at_selected_wave),
        );
        let as_trial = |checkpoint: Checkpoint| Checkpoint {
            origin: BattleOrigin { kind: BattleKind::Trial, ..checkpoint.origin },
            ..checkpoint
        };
        let suspended = if document.is_unsaved() {
            trial.or(own).map(as_trial)
        } else {
            own.or(trial.map(as_trial))
        };
        if let Some(checkpoint) = suspended {
            self.commands.queue(resume_battle(level, checkpoint).0);
        } else {
            let is_own = view.wave == 0
                && !document.is_unsaved()
                && self.store.battle_in(&self.session.key).is_none();
            let kind = if is_own { BattleKind::Own } else { BattleKind::Trial };
            self.commands
                .queue(start_battle(level, BattleOrigin { kind, ..trials.origin(view.wave) }));
        }
        self.navigate.write(Navigate::Play);
    }

    /// Spawns one troop of the chosen kind at `at`. If no wave is running, first starts a sandbox
    /// battle on the draft, with the wave's own troops removed.
    pub fn drop_troop(&mut self, at: Vec2, phase: Phase) {
        if phase != Phase::Running {
            let Some(mut level) = self.load_draft() else {
                return self.refuse("fix the level first");
            };
            (level.sandbox, level.lives) = (true, None);
            level.waves.resize_with(level.waves.len().max(1), Wave::default);
            if level.night.take().is_some() {
                let groups = Vec::from_iter(level.possible_groups.first().cloned());
                level.waves.iter_mut().for_each(|wave| wave.groups.clone_from(&groups));
            }
            for group in level.waves.iter_mut().flat_map(|wave| &mut wave.groups) {
                (group.count, group.delay) = (0, Ticks(0));
            }
            self.commands.queue(start_battle(Arc::new(level), self.trials.origin(self.view.wave)));
            self.commands.queue(order(Order::Start));
        }
        if let Some(kind) = self.tools.troop_kind(&self.document.last_valid_level) {
            self.commands.queue(order(Order::AddTroop { kind: kind.name.clone(), at: Some(at) }));
        }
    }
}
