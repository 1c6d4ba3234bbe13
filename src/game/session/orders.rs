//! The player's way into the rules. Either command takes the battle over from any plan.

use bevy::prelude::*;

use super::state::{BattleOrigin, Session, Untouched};
use crate::{
    game::core::{PlaySound, Sound, Toast},
    level::files::says_otherwise,
    sim::{
        core::Battlefield,
        flow::{Playback, give_order, rewind},
        orders::Order,
    },
};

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
        if world.remove_resource::<Untouched>().is_some()
            && world.resource::<BattleOrigin>().is_own()
        {
            let (session, played) =
                (world.resource::<Session>(), &world.resource::<Battlefield>().level.source);
            let is_changed =
                session.built_in.as_ref().is_some_and(|copy| says_otherwise(played, copy));
            world.resource_mut::<BattleOrigin>().was_changed |= is_changed;
        }
        if order != Order::Start {
            world.write_message(PlaySound(Sound::Order));
        }
        world.trigger(OrderObeyed(order));
    }
}

/// The leak report stays, to be aimed by.
pub fn rewind_to(wave: usize) -> impl Command<Out = ()> {
    move |world: &mut World| match rewind(world, wave) {
        Ok(()) => {
            world.remove_resource::<Playback>();
            world.remove_resource::<Untouched>();
        }
        Err(refusal) => drop(world.write_message(Toast::Refusal(refusal.to_string()))),
    }
}
