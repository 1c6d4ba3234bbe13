//! The Balance button, and what can be done with its result.

use std::sync::Arc;

use bevy::{prelude::*, window::RequestRedraw};

use super::{balance_run::BalanceRun, draft::Workshop, state::WorkshopState};
use crate::{
    battle::balance::Balance,
    game::{
        core::{FrameSystems, Navigate, Screen},
        input::{Action, Page},
        session::{BattleKind, BattleOrigin, Checkpoint, resume_battle},
    },
    level::text::Place,
    sim::orders::OrderLog,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(handle_balance_action.run_if(in_state(Screen::Workshop))).add_systems(
        Update,
        collect_report.in_set(FrameSystems::React).run_if(resource_exists::<WorkshopState>),
    );
}

impl WorkshopState {
    /// The level has changed since the solver saw it.
    pub(super) fn is_balance_stale(&self) -> bool {
        self.balance.as_ref().is_some_and(|run| run.fingerprint != self.last_good.fingerprint)
    }

    /// None unless it is of the level as it is now.
    pub(super) fn fresh_balance(&self) -> Option<Arc<Balance>> {
        self.balance.as_ref().filter(|_| !self.is_balance_stale())?.report.found.clone()
    }
}

fn collect_report(mut state: ResMut<WorkshopState>, mut redraws: MessageWriter<RequestRedraw>) {
    let is_stale = state.is_balance_stale();
    let Some(run) = state.balance.as_mut().filter(|run| run.is_running()) else { return };
    run.poll();
    if is_stale {
        run.stop();
    }
    redraws.write(RequestRedraw);
}

fn handle_balance_action(action: On<Action>, mut workshop: Workshop) {
    match *action {
        _ if workshop.state.is_dragging() => {}
        Action::Balance => workshop.toggle_balance(),
        Action::UsePar => workshop.use_par(),
        Action::TryDefence => workshop.try_defence(),
        _ => {}
    }
}

impl Workshop<'_, '_> {
    fn toggle_balance(&mut self) {
        self.show_page(Page::Waves);
        if let Some(run) = self.state.balance.as_mut().filter(|run| run.is_running()) {
            return run.stop();
        }
        let level = self.state.last_good.clone();
        let objections = [
            (self.session.mistake.is_some(), "mend the level first"),
            (level.night.is_some(), "a night is balanced with `sightline solve`"),
            (level.waves.is_empty(), "add a wave first"),
            (level.is_endless(), "a wave with `respawn` never ends"),
        ];
        match objections.into_iter().find(|(holds, _)| *holds) {
            Some((_, why)) => self.refuse(why),
            None => self.state.balance = Some(BalanceRun::start(&self.jobs, level)),
        }
    }

    fn use_par(&mut self) {
        let Some(par) = self.state.fresh_balance().and_then(|found| found.par()) else { return };
        self.edit(|editor| editor.text.set(&Place::of("par"), &par.to_string()));
        // Par changes nothing that the solver found.
        let state = &mut *self.state;
        state.balance.iter_mut().for_each(|run| run.fingerprint = state.last_good.fingerprint);
    }

    fn try_defence(&mut self) {
        let (wave, found) = (self.state.wave, self.state.fresh_balance());
        let Some(progress) = found.and_then(|found| found.defences.get(wave).cloned()) else {
            return;
        };
        let checkpoint = Checkpoint {
            origin: BattleOrigin::new(BattleKind::Trial, None, wave),
            progress,
            record: OrderLog { first_wave: wave, orders: Vec::new() },
            earlier: Vec::new(),
            night: None,
        };
        self.commands.queue(resume_battle(self.state.last_good.clone(), checkpoint).0);
        self.navigate.write(Navigate::Play);
    }
}
