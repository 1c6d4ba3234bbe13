//! Entering and leaving the workshop, and trying the draft: by playing it, or by dropping a troop.

use std::sync::Arc;

use bevy::prelude::*;

use super::{draft::Workshop, state::WorkshopState};
use crate::{
    game::{
        core::{FrameSystems, LevelOpened, Navigate, Screen},
        platform::FileWatch,
        session::{
            BattleKind, BattleOrigin, Checkpoint, CurrentBattle, DraftStatus, Session, order,
            resume_battle, start_battle,
        },
    },
    level::{Ticks, Wave, text::Source},
    sim::{
        core::{Battlefield, Phase, PhaseChanged},
        orders::Order,
    },
};

pub(super) fn plugin(app: &mut App) {
    let open = (open_workshop, |mut workshop: Workshop| workshop.recover_draft())
        .chain()
        .run_if(not(resource_exists::<WorkshopState>));
    app.add_systems(OnEnter(Screen::Workshop), (open, set_battle_aside).chain())
        .add_systems(OnEnter(Screen::Levels), close_workshop)
        .add_systems(OnEnter(Screen::Nights), close_workshop)
        .add_observer(|_: On<LevelOpened>, commands: Commands| close_workshop(commands))
        .add_systems(Update, (publish_draft_status, clear_after_drop).in_set(FrameSystems::React));
}

fn open_workshop(
    mut commands: Commands,
    watch: Res<FileWatch>,
    session: Res<Session>,
    battlefield: Res<Battlefield>,
    origin: Res<BattleOrigin>,
) {
    // Navigation lets nobody in here while the file cannot be read, unless there are edits to recover.
    let source = watch.last.level.clone().unwrap_or_else(|_| Source::new(&session.file.path, ""));
    commands.insert_resource(WorkshopState::new(source, battlefield.level.clone(), origin.seed));
}

fn close_workshop(mut commands: Commands) {
    commands.remove_resource::<WorkshopState>();
}

fn set_battle_aside(mut workshop: Workshop, battle: CurrentBattle) {
    let (checkpoint, state) = (battle.checkpoint(), &mut *workshop.state);
    state.wave = checkpoint.as_ref().map_or(battle.origin.first_wave, |left| left.progress.wave);
    if battle.origin.is_own() {
        state.own_battle = checkpoint;
    } else {
        state.trial_battle = checkpoint;
    }
    workshop.show_draft();
}

fn publish_draft_status(state: Option<Res<WorkshopState>>, mut session: ResMut<Session>) {
    session.draft = state.map(|state| DraftStatus { is_unsaved: state.is_unsaved() });
}

/// When the last dropped troop has gone, the draft is shown again.
fn clear_after_drop(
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
    /// Plays the draft from the chosen wave, in a battle that was left at that wave if there is one.
    /// The player's own is only ever copied for a trial, so no trial can spoil it.
    pub fn try_level(&mut self) {
        let level = self.load_last_good();
        let (state, last_wave) = (&mut *self.state, level.waves.len().saturating_sub(1));
        let is_here = |left: &Checkpoint| left.progress.wave.min(last_wave) == state.wave;
        let (own, trial) =
            (state.own_battle.clone().filter(is_here), state.trial_battle.clone().filter(is_here));
        let as_trial = |left: Checkpoint| Checkpoint {
            origin: BattleOrigin { kind: BattleKind::Trial, ..left.origin },
            ..left
        };
        let left = if state.is_unsaved() {
            trial.or(own).map(as_trial)
        } else {
            own.or(trial.map(as_trial))
        };
        if let Some(left) = left {
            self.commands.queue(resume_battle(level, left).0);
        } else {
            let is_own = state.wave == 0
                && !state.is_unsaved()
                && self.store.battle_in(&self.session.key).is_none();
            let kind = if is_own { BattleKind::Own } else { BattleKind::Trial };
            self.commands.queue(start_battle(level, BattleOrigin { kind, ..state.trial_origin() }));
        }
        self.navigate.write(Navigate::Play);
    }

    /// Sets one troop off from `at`, on the draft with its wave emptied of everyone else.
    pub fn drop_troop(&mut self, at: Vec2, phase: Phase) {
        if phase != Phase::Running {
            let Some(mut level) = self.load_draft() else {
                return self.refuse("mend the level first");
            };
            (level.sandbox, level.lives) = (true, None);
            level.waves.resize_with(level.waves.len().max(1), Wave::default);
            if level.night.take().is_some() {
                let way = Vec::from_iter(level.prospects.first().cloned());
                level.waves.iter_mut().for_each(|wave| wave.groups.clone_from(&way));
            }
            for group in level.waves.iter_mut().flat_map(|wave| &mut wave.groups) {
                (group.count, group.delay) = (0, Ticks(0));
            }
            self.commands.queue(start_battle(Arc::new(level), self.state.trial_origin()));
            self.commands.queue(order(Order::Start));
        }
        if let Some(kind) = self.state.troop_kind() {
            self.commands.queue(order(Order::AddTroop { kind: kind.name.clone(), at: Some(at) }));
        }
    }
}
