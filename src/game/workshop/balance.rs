//! The Balance button, which runs the solver on the level, and the buttons that use its result.

use bevy::{prelude::*, window::RequestRedraw};

use super::{
    balance_run::BalanceRun, document::Document, draft::Workshop, tools::can_edit, view::Page,
};
use crate::{
    battle::balance::Balance,
    game::{
        core::{FrameSystems, Navigate},
        input::Action,
        session::{BattleKind, BattleOrigin, Checkpoint, resume_battle},
    },
    job::Jobs,
    level::text::Place,
    sim::orders::OrderLog,
};

pub(super) fn plugin(app: &mut App) {
    let has_run = resource_exists::<BalanceRun>;
    app.add_observer(start_or_stop_solver.run_if(can_edit))
        .add_observer(use_suggested_par.run_if(can_edit).run_if(has_run))
        .add_observer(try_defence.run_if(can_edit).run_if(has_run))
        .add_systems(Update, poll_solver.in_set(FrameSystems::React).run_if(has_run));
}

/// Handles the Balance action: stops the solver if it is running, and otherwise starts it or says
/// why the level cannot be balanced.
fn start_or_stop_solver(
    action: On<Action>,
    mut workshop: Workshop,
    run: Option<ResMut<BalanceRun>>,
    jobs: Res<Jobs>,
) {
    if *action != Action::Balance {
        return;
    }
    workshop.show_page(Page::Waves);
    let earlier = run.as_ref().and_then(|run| run.report.best.clone());
    if let Some(mut run) = run.filter(|run| run.is_running()) {
        return run.stop();
    }
    let level = workshop.document.last_valid_level.clone();
    let refusals = [
        (workshop.session.load_error.is_some(), "fix the level first"),
        (level.night.is_some(), "a night is balanced with `sightline solve`"),
        (level.waves.is_empty(), "add a wave first"),
        (level.is_endless(), "a wave with `respawn` never ends"),
    ];
    match refusals.into_iter().find(|(applies, _)| *applies) {
        Some((_, reason)) => workshop.refuse(reason),
        None => workshop.commands.insert_resource(BalanceRun::start(&jobs, level, earlier)),
    }
}

/// Reads the solver's progress, and stops the solver if the level has been edited.
fn poll_solver(
    mut run: ResMut<BalanceRun>,
    document: Res<Document>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    if run.is_running() {
        run.poll();
        if run.is_stale(&document.last_valid_level) {
            run.stop();
        }
        redraws.write(RequestRedraw);
    }
}

/// Sets the level's par to the one that the solver suggests.
#[derive(Event, Clone)]
pub struct UseSuggestedPar;

/// Sets the level's par to the one that the solver suggests, if its result is up to date.
fn use_suggested_par(_: On<UseSuggestedPar>, mut workshop: Workshop, mut run: ResMut<BalanceRun>) {
    let Some(par) =
        run.result_for(&workshop.document.last_valid_level).and_then(Balance::suggested_par)
    else {
        return;
    };
    workshop.edit(|editor| editor.text.set(&Place::of("par"), &par.to_string()));
    // Par does not affect the solver's result, so keep the result from being marked as stale.
    run.fingerprint = workshop.document.last_valid_level.fingerprint;
}

/// Starts a trial battle at the selected wave, with the defence that the solver had built by then.
#[derive(Event, Clone)]
pub struct TryDefence;

/// Starts a trial battle at the selected wave, with the defence that the solver built for it.
fn try_defence(_: On<TryDefence>, mut workshop: Workshop, run: Res<BalanceRun>) {
    let (wave, level) = (workshop.view.wave, workshop.document.last_valid_level.clone());
    let Some(progress) =
        run.result_for(&level).and_then(|balance| balance.defences.get(wave).cloned())
    else {
        return;
    };
    let checkpoint = Checkpoint {
        origin: BattleOrigin::new(BattleKind::Trial, None, wave),
        progress,
        order_log: OrderLog { first_wave: wave, orders: Vec::new() },
        earlier_waves: Vec::new(),
        night: None,
    };
    workshop.commands.queue(resume_battle(level, checkpoint).0);
    workshop.navigate.write(Navigate::Play);
}
