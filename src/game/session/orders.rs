//! The player's way into the rules. Either command takes the battle over from any plan.

use bevy::prelude::*;

use crate::{
    game::core::{PlaySound, Sound, Toast},
    sim::{
        flow::{Playback, give_order, rewind},
        orders::Order,
        report::LeakReport,
        troop::SpawnQueue,
    },
};

/// Larger waves get no leak report, which would cost more than the battle.
const MOST_EXPLAINED: u32 = 3000;

#[derive(Event)]
pub struct OrderObeyed(pub Order);

/// Gives an order, or says at the pointer why it is refused.
pub fn order(order: Order) -> impl Command<Out = ()> {
    move |world: &mut World| {
        if let Err(refusal) = give_order(world, &order) {
            world.write_message(Toast::Refusal(refusal.to_string()));
            world.write_message(PlaySound(Sound::Refusal));
            return;
        }
        world.remove_resource::<Playback>();
        if order == Order::Start {
            world.remove_resource::<LeakReport>();
            if world.resource::<SpawnQueue>().waiting() <= MOST_EXPLAINED as usize {
                world.init_resource::<LeakReport>();
            }
        } else {
            world.write_message(PlaySound(Sound::Order));
        }
        world.trigger(OrderObeyed(order));
    }
}

/// The leak report stays, to be aimed by.
pub fn rewind_wave() -> impl Command<Out = ()> {
    |world: &mut World| match rewind(world) {
        Ok(()) => drop(world.remove_resource::<Playback>()),
        Err(refusal) => drop(world.write_message(Toast::Refusal(refusal.to_string()))),
    }
}
