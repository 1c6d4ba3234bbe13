//! Offspring: troops that spawn when another dies or summons them, and continue along its route.

use bevy::prelude::*;

use super::{
    components::Troop,
    damage::Health,
    removal::{Fate, TroopRemoved},
    spawn_queue::SpawnQueue,
    waypoints::Waypoints,
};
use crate::{
    level::{Brood, Summons, Ticks},
    sim::{
        core::{Battlefield, Position, TickCount},
        orders::BattleProgress,
    },
};

/// Component of a troop that periodically summons other troops.
#[derive(Component, Debug)]
pub struct Summoner {
    /// Which troops are summoned, how often, and how many times at most.
    summons: Summons,
    /// The tick from which the troop can summon again.
    pub ready_at: Ticks,
    /// How many more times the troop may summon.
    times_left: u32,
}

impl Summoner {
    /// Returns a summoner that entered the field in the tick `now`.
    pub fn new(summons: &Summons, now: TickCount) -> Self {
        Self {
            summons: summons.clone(),
            ready_at: now.0 + summons.interval,
            times_left: summons.max_times,
        }
    }

    /// Returns the brood that is due in the tick `now`, and starts the wait for the next.
    pub fn try_summon(&mut self, now: TickCount) -> Option<&Brood> {
        (self.times_left > 0 && self.ready_at <= now.0).then(|| {
            (self.ready_at, self.times_left) = (now.0 + self.summons.interval, self.times_left - 1);
            &self.summons.brood
        })
    }
}

/// Message sent when a summoner summons troops.
#[derive(Message, Clone, Copy)]
pub struct Summoned {
    /// The summoner's position.
    pub position: Vec2,
    /// The radius of the summoner's body.
    pub radius: f32,
}

/// Queues the offspring of each summoner that is due. Queueing draws random numbers, so summoners
/// are handled in order of id.
pub fn summon_troops(
    mut summoners: Populated<(&Troop, &Position, &Health, Option<&Waypoints>, &mut Summoner)>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    now: Res<TickCount>,
    mut spawn_queue: ResMut<SpawnQueue>,
    mut summoned: MessageWriter<Summoned>,
) {
    let mut summoners = Vec::from_iter(&mut summoners);
    summoners.sort_unstable_by_key(|(troop, ..)| troop.id);
    for (troop, &Position(position), health, waypoints, mut summoner) in summoners {
        let is_leaving = Fate::of(health, waypoints).is_some();
        let Some(brood) = summoner.try_summon(*now).filter(|_| !is_leaving) else { continue };
        let leg = waypoints.map_or(0, |waypoints| waypoints.leg);
        let troops_on_field = progress.tally.on_field();
        spawn_queue.queue_offspring(&battlefield, brood, troop, position, leg, troops_on_field);
        summoned.write(Summoned { position, radius: battlefield.troop_kind(troop.kind).radius });
    }
}

/// Queues the offspring of each troop that was killed in this tick and splits on death.
pub fn split_troops(
    mut removed: PopulatedMessageReader<TroopRemoved>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    mut spawn_queue: ResMut<SpawnQueue>,
) {
    for removal in removed.read().filter(|removal| removal.fate == Fate::Killed) {
        if let Some(brood) = battlefield.troop_kind(removal.troop.kind).splits_into() {
            let troops_on_field = progress.tally.on_field();
            spawn_queue.queue_offspring(
                &battlefield,
                brood,
                &removal.troop,
                removal.position,
                removal.waypoints.map_or(0, |waypoints| waypoints.leg),
                troops_on_field,
            );
        }
    }
}
