//! "Show me a way": asks the solver for orders, and carries them out if the player accepts them.

mod attempts;
mod ghosts;
mod search;
mod suggestion;

use bevy::prelude::*;

pub use self::{
    attempts::FailedAttempts,
    search::{Advice, AdviceSearch, SearchStatus},
    suggestion::{Reason, Step, Suggestion},
};
use super::selection::Selection;
use crate::{
    game::{
        core::{Screen, Toast},
        input::Action,
        session::{CurrentBattle, order, rewind_to},
    },
    job::Jobs,
    sim::{
        core::{Battlefield, Phase},
        flow::give_order,
        orders::{BattleProgress, History, Order},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((attempts::plugin, search::plugin, ghosts::plugin))
        .add_observer(handle_advice_action.run_if(in_state(Screen::Play)));
}

/// Handles `Action::ToggleSuggestion`, which starts or dismisses a search, and
/// the actions that carry out the next suggested order or all of them.
fn handle_advice_action(
    action: On<Action>,
    mut commands: Commands,
    mut advice: ResMut<Advice>,
    mut selection: ResMut<Selection>,
    attempts: Res<FailedAttempts>,
    battle: CurrentBattle,
) {
    match (&*action, &*advice) {
        (Action::ToggleSuggestion, Advice::Requested(_) | Advice::Shown(_))
            if *battle.phase == Phase::Waiting =>
        {
            *advice = Advice::None
        }
        (Action::ToggleSuggestion, _) => {
            let Some(wave) = attempts.stuck_wave(&battle) else {
                commands.write_message(Toast::Info(advice_unavailable_reason(&battle).into()));
                return;
            };
            if let Some(wave) = battle.rewind_target_for(wave) {
                commands.queue(rewind_to(wave));
            }
            selection.tool = None;
            selection.select(None);
            commands.run_system_cached_with(start_advice_search, wave);
        }
        (Action::TakeSuggestion, Advice::Shown(suggestion)) if *battle.phase == Phase::Waiting => {
            commands.queue(accept_suggestion(
                suggestion.plan.start.clone(),
                suggestion.orders().to_vec(),
            ))
        }
        (Action::TakeSuggestedOrder, Advice::Shown(suggestion))
            if *battle.phase == Phase::Waiting =>
        {
            let orders = suggestion.orders().iter().take(suggestion.done_count + 1);
            commands
                .queue(accept_suggestion(suggestion.plan.start.clone(), orders.cloned().collect()))
        }
        _ => {}
    }
}

/// Returns the message that tells the player why "Show me a way" is unavailable.
fn advice_unavailable_reason(battle: &CurrentBattle) -> &'static str {
    match *battle.phase {
        _ if battle.night.is_some() => "There is no help in Nights.",
        _ if battle.battlefield.level.is_endless() => {
            "This level never ends, so there is no winning plan to suggest."
        }
        Phase::Won => "You have already won this level.",
        _ => "Help is offered once a wave has cost lives in two attempts.",
    }
}

/// Starts a background search for orders that hold the wave with index `wave`.
fn start_advice_search(
    In(wave): In<usize>,
    mut advice: ResMut<Advice>,
    battle: CurrentBattle,
    jobs: Res<Jobs>,
) {
    let earlier = battle.history.wave_starts().map(|start| start.progress.clone());
    let starts = earlier.chain([battle.progress.clone()]).collect();
    let Battlefield { scenario, seed, .. } = &*battle.battlefield;
    *advice =
        Advice::Requested(AdviceSearch::start(&jobs, scenario.clone(), *seed, starts, wave).into());
}

/// Returns a command that gives the suggested `orders`. They assume the battle as it stood at
/// `start`, so the player's later orders are undone first. If they cannot be, the solver is asked
/// again.
fn accept_suggestion(start: BattleProgress, orders: Vec<Order>) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let mut history = world.resource::<History>().clone();
        let (mut progress, mut undo_count) = (world.resource::<BattleProgress>().clone(), 0);
        while progress != start {
            let Some(undo_record) = history.pop_undo() else {
                world.insert_resource(Advice::None);
                return world.trigger(Action::ToggleSuggestion);
            };
            undo_record.restore(&mut progress);
            undo_count += 1;
        }
        for _ in 0..undo_count {
            give_order(world, &Order::Undo).ok();
        }
        orders.into_iter().for_each(|suggested| order(suggested).apply(world));
    }
}
