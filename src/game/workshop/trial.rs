//! Entering and leaving the workshop, and trying the draft: by playing it, or by dropping a troop.

use std::sync::Arc;

use bevy::prelude::*;

use super::{draft::Workshop, state::WorkshopState};
use crate::{
    game::{
        core::{FrameSystems, Layout, LevelOpened, Navigate, Screen, Toast},
        platform::FileWatch,
        session::{CurrentBattle, DraftStatus, Session, order, resume_battle, start_battle},
    },
    level::{Ticks, Wave},
    sim::{
        core::{Battlefield, Phase, PhaseChanged},
        orders::{Order, refit},
    },
};

pub(super) fn plugin(app: &mut App) {
    let open = open_workshop.run_if(not(resource_exists::<WorkshopState>));
    app.add_systems(OnEnter(Screen::Workshop), (open, set_battle_aside).chain())
        .add_systems(OnEnter(Screen::Levels), close_workshop)
        .add_observer(|_: On<LevelOpened>, commands: Commands| close_workshop(commands))
        .add_systems(Update, (publish_draft_status, clear_after_drop).in_set(FrameSystems::React));
}

fn open_workshop(
    mut commands: Commands,
    watch: Res<FileWatch>,
    battlefield: Res<Battlefield>,
) -> Result {
    // Navigation lets nobody in here while the file cannot be read.
    let source = watch.last.level.clone()?;
    commands.insert_resource(WorkshopState::new(source, battlefield.level.clone()));
    Ok(())
}

fn close_workshop(mut commands: Commands) {
    commands.remove_resource::<WorkshopState>();
}

fn set_battle_aside(mut workshop: Workshop, battle: CurrentBattle, mut layout: ResMut<Layout>) {
    let ((progress, record), opened_at) = (battle.checkpoint(), workshop.session.request.wave);
    workshop.state.wave = progress.wave;
    workshop.state.battle = (!record.orders.is_empty()).then_some((progress, record, opened_at));
    workshop.session.request.plan = None;
    workshop.show_draft();
    layout.has_bar = true;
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
    /// Plays the draft from the chosen wave: in the battle that was left, if it was left at that wave.
    pub fn try_level(&mut self) {
        let (level, wave) = (self.load_last_good(), self.state.wave);
        let request = &mut self.session.request;
        match self.state.battle.take().filter(|(progress, ..)| progress.wave == wave) {
            Some((progress, record, opened_at)) => {
                request.wave = opened_at;
                let checkpoint = refit(&progress, record, &level);
                self.commands.queue(resume_battle(level, request.seed, checkpoint));
            }
            None => self.commands.queue(start_battle(level, request)),
        }
        self.navigate.write(Navigate::Play);
    }

    /// Sets one troop off from `at`, on the draft with its wave emptied of everyone else.
    pub fn drop_troop(&mut self, at: Vec2, phase: Phase) {
        if phase != Phase::Running {
            let Some(mut level) = self.load_draft() else {
                self.toasts.write(Toast::Refusal("mend the level first".into()));
                return;
            };
            (level.sandbox, level.lives) = (true, None);
            level.waves.resize_with(level.waves.len().max(1), Wave::default);
            for group in level.waves.iter_mut().flat_map(|wave| &mut wave.groups) {
                (group.count, group.delay) = (0, Ticks(0));
            }
            self.commands.queue(start_battle(Arc::new(level), &self.session.request));
            self.commands.queue(order(Order::Start));
        }
        if let Some(kind) = self.state.troop_kind() {
            self.commands.queue(order(Order::AddTroop { kind: kind.name.clone(), at: Some(at) }));
        }
    }
}
