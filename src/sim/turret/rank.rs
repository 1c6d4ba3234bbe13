//! Which of two troops a turret would rather shoot.

use bevy::{ecs::query::QueryData, prelude::*};

use super::components::{Sighting, Turret};
use crate::{
    level::{Priority, Units},
    sim::{
        core::{Position, TroopId},
        troop::{Health, IndexedTroop, Intent, SpawnQueue, Troop, Waypoints},
    },
};

/// A turret targets the troop that ranks lowest, by these in turn.
#[derive(PartialEq, PartialOrd)]
pub(super) struct Rank {
    urgency: Urgency,
    /// By the turret's priority. It is the same for all under `Closest`.
    preference: f64,
    distance_squared: f32,
    id: TroopId,
}

#[derive(PartialEq, PartialOrd)]
enum Urgency {
    /// A lure, where a weapon reaches.
    Taunting,
    /// Any other troop there.
    InReach,
    /// In a band that has no weapon.
    Watched,
}

/// What a turret's [`Priority`] may go by.
#[derive(QueryData)]
pub struct TroopDetails {
    pub at: &'static Position,
    troop: &'static Troop,
    health: &'static Health,
    intent: &'static Intent,
    waypoints: Option<&'static Waypoints>,
}

impl Rank {
    #[inline]
    pub fn of(
        Sighting { troop, view }: Sighting,
        turret: &Turret,
        units: &Units,
        troops: &Query<TroopDetails>,
        spawn_queue: &SpawnQueue,
    ) -> Self {
        let urgency = match turret.weapon(view) {
            Some(_) if units.troop(troop.kind).taunt => Urgency::Taunting,
            Some(_) => Urgency::InReach,
            None => Urgency::Watched,
        };
        let preference = preference(turret.priority, troop, troops, spawn_queue);
        Self { urgency, preference, distance_squared: view.glimpse.distance_squared, id: troop.id }
    }

    pub fn lowest(ranked: impl Iterator<Item = (Self, Sighting)>) -> Option<(Self, Sighting)> {
        ranked.reduce(|best, rival| if rival.0 < best.0 { rival } else { best })
    }

    /// No troop further than this from `turret` can rank lower.
    pub fn rivals_range(&self, turret: &Turret, has_taunts: bool) -> f32 {
        let distance = self.distance_squared.sqrt();
        match self.urgency {
            _ if turret.priority != Priority::Closest => f32::INFINITY,
            Urgency::Taunting => distance,
            Urgency::InReach if !has_taunts => distance,
            Urgency::InReach | Urgency::Watched => distance.max(turret.loadout.weapon_range()),
        }
    }
}

/// The lowest is preferred.
#[inline]
fn preference(
    priority: Priority,
    seen: IndexedTroop,
    troops: &Query<TroopDetails>,
    spawn_queue: &SpawnQueue,
) -> f64 {
    // The usual priority is spared the look-up.
    let details = (priority != Priority::Closest).then(|| troops.get(seen.entity).ok()).flatten();
    details.map_or(0.0, |details| match priority {
        Priority::Closest => 0.0,
        Priority::First => details.waypoints.map_or(f64::MAX, |waypoints| {
            waypoints.distance_left(spawn_queue.group_of(details.troop), seen.at).into()
        }),
        Priority::Strongest => -f64::from(details.health.0),
        Priority::Weakest => f64::from(details.health.0),
        Priority::Fastest => -f64::from(details.intent.speed),
    })
}
