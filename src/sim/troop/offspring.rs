//! Offspring: troops that enter where another dies, or at its call, and carry on from there.

use bevy::prelude::*;

use super::{
    components::Troop,
    damage::Health,
    removal::{Fate, TroopRemoved},
    spawn_queue::SpawnQueue,
    waypoints::Waypoints,
};
use crate::{
    level::Ticks,
    sim::{
        core::{Battlefield, Position, TickCount},
        orders::BattleProgress,
    },
};

#[derive(Component, Debug)]
pub struct Summoner {
    pub ready_at: Ticks,
    pub times_left: u32,
}

#[derive(Message, Clone, Copy)]
pub struct Summoned {
    pub at: Vec2,
    /// The summoner's.
    pub radius: f32,
}

/// Offspring draw random numbers, so summoners go in the order of their ids.
pub fn summon_troops(
    mut summoners: Query<(&Troop, &Position, &Health, Option<&Waypoints>, &mut Summoner)>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    now: Res<TickCount>,
    mut spawn_queue: ResMut<SpawnQueue>,
    mut summoned: MessageWriter<Summoned>,
) {
    let mut due: Vec<_> = (summoners.iter_mut())
        .filter(|(.., summoner)| summoner.times_left > 0 && summoner.ready_at <= now.0)
        .filter(|&(_, _, health, waypoints, _)| Fate::of(health, waypoints).is_none())
        .collect();
    due.sort_unstable_by_key(|(troop, ..)| troop.id);
    for (troop, &Position(at), _, waypoints, mut summoner) in due {
        let kind = battlefield.level.units.troop(troop.kind);
        let Some(summons) = &kind.summons else { continue };
        *summoner =
            Summoner { ready_at: now.0 + summons.every, times_left: summoner.times_left - 1 };
        let leg = waypoints.map_or(0, |waypoints| waypoints.leg);
        let on_field = progress.tally.on_field();
        spawn_queue.add_brood(&battlefield, &summons.brood, troop, at, leg, on_field);
        summoned.write(Summoned { at, radius: kind.radius });
    }
}

pub fn split_troops(
    mut removed: MessageReader<TroopRemoved>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    mut spawn_queue: ResMut<SpawnQueue>,
) {
    for gone in removed.read().filter(|gone| gone.fate == Fate::Killed) {
        if let Some(brood) = &battlefield.level.units.troop(gone.troop.kind).splits {
            let on_field = progress.tally.on_field();
            spawn_queue.add_brood(&battlefield, brood, &gone.troop, gone.at, gone.leg, on_field);
        }
    }
}
