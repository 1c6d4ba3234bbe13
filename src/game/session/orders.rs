//! Commands that pass the player's orders and rewinds to the rules. Either one stops any plan that
//! is being replayed.

use bevy::prelude::*;

use super::{
    CurrentBattle,
    state::{BattleOrigin, Session, UntouchedBattle},
};
use crate::{
    game::core::{PlaySound, Screen, Sound, Toast},
    night::Night,
    sim::{
        core::Battlefield,
        flow::{Playback, give_order, rewind},
        orders::{History, Order, Refusal},
        report::LeakReport,
    },
};

pub(super) fn plugin(app: &mut App) {
    let give_on_request =
        |request: On<GiveOrder>, mut commands: Commands| commands.queue(order(request.0.clone()));
    app.add_observer(rewind_on_request.run_if(in_state(Screen::Play)))
        .add_observer(give_on_request.run_if(in_state(Screen::Play)))
        .add_observer(give_all_or_none.run_if(in_state(Screen::Play)));
}

/// Gives this order as the player. It is for buttons that have no key.
#[derive(Event, Clone)]
pub struct GiveOrder(pub Order);

/// Gives these orders as the player or, if any would be refused, none of them.
#[derive(Event, Clone)]
pub struct GiveOrders(pub Vec<Order>);

/// Triggered when the rules have carried out one of the player's orders.
#[derive(Event)]
pub struct OrderApplied(pub Order);

/// Rewinds the battle to the start of the wave with this index, counting from 0.
#[derive(Event, Clone)]
pub struct RewindTo(pub usize);

fn give_all_or_none(request: On<GiveOrders>, mut commands: Commands, battle: CurrentBattle) {
    let mut progress = battle.progress.clone();
    let attempt =
        |order| progress.apply_order(order, &battle.battlefield.scenario, *battle.phase).map(drop);
    match request.0.iter().try_for_each(attempt) {
        Ok(()) => request.0.iter().for_each(|given| commands.queue(order(given.clone()))),
        Err(refusal) => commands.queue(move |world: &mut World| show_refusal(world, &refusal)),
    }
}

/// Shows at the pointer why an order is refused, and plays the sound for that.
fn show_refusal(world: &mut World, refusal: &Refusal) {
    world.write_message(Toast::Refusal(refusal.to_string()));
    world.write_message(PlaySound(Sound::OrderRefused));
}

/// Rewinds the battle to the start of the wave that a `RewindTo` event names.
fn rewind_on_request(request: On<RewindTo>, mut commands: Commands) {
    commands.queue(rewind_to(request.0));
}

/// Returns a command that gives one of the player's orders, or shows at the pointer why it is
/// refused.
pub fn order(order: Order) -> impl Command<Out = ()> {
    move |world: &mut World| {
        if let Err(refusal) = give_order(world, &order) {
            return show_refusal(world, &refusal);
        }
        take_control(world);
        // These have sounds of their own.
        if order != Order::Start && !order.is_steering() {
            world.write_message(PlaySound(Sound::OrderAccepted));
        }
        world.trigger(OrderApplied(order));
    }
}

/// Returns a command that rewinds to the start of the wave with index `wave`, or shows why it
/// cannot. The leak report is kept if it is for that wave, so that the player can aim by it.
pub fn rewind_to(wave: usize) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let last_wave =
            world.resource::<History>().wave_starts().last().map(|start| start.progress.wave);
        let outcome = match world.get_resource().and_then(Night::rewinds_left) {
            Some(0) => Err(Refusal::NoRewinds),
            _ => rewind(world, wave),
        };
        if let Err(refusal) = outcome {
            world.write_message(Toast::Refusal(refusal.to_string()));
            return;
        }
        if last_wave != Some(wave) {
            world.remove_resource::<LeakReport>();
        }
        if let Some(mut night) = world.get_resource_mut::<Night>() {
            night.use_rewind();
        }
        take_control(world);
    }
}

/// Hands the battle to the player: stops replaying any plan and, if the battle is the player's own,
/// lets it be autosaved from now on.
pub fn take_control(world: &mut World) {
    world.remove_resource::<Playback>();
    if world.remove_resource::<UntouchedBattle>().is_some()
        && world.resource::<BattleOrigin>().is_own()
    {
        let (session, level) =
            (world.resource::<Session>(), &world.resource::<Battlefield>().level);
        let is_changed = level.differs_from(session.built_in_copy.as_ref());
        world.resource_mut::<BattleOrigin>().was_changed |= is_changed;
    }
}
