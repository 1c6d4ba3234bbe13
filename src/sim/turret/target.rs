//! Targeting: each turret asks `vision` which troops it sees, and picks one. Unless it is told
//! otherwise, that is the closest.

use bevy::prelude::*;

use super::components::{Dark, Heading, Sighting, Target, Turret};
use crate::{
    level::{Priority, Units},
    sim::{
        core::{Battlefield, Position, TickCount, TroopId},
        troop::{Covers, Health, IndexedTroop, Intent, SpawnQueue, Troop, TroopIndex, Waypoints},
    },
    vision,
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
    Taunting,
    InReach,
    Watched,
}

pub(super) type Troops<'w, 's> = Query<
    'w,
    's,
    (
        &'static Troop,
        &'static Position,
        &'static Health,
        &'static Intent,
        Option<&'static Waypoints>,
    ),
>;

/// Gives each turret's [`Target`] the troop of lowest [`Rank`] that it sees.
pub fn choose_targets(
    mut turrets: Query<(&Turret, &Heading, &Dark, &mut Target)>,
    troops: Troops,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    troop_index: Res<TroopIndex>,
    spawn_queue: Res<SpawnQueue>,
    now: Res<TickCount>,
) {
    let sight = vision::Sight::new(&battlefield.terrain.scenery, &covers);
    let units = &battlefield.level.units;
    let has_taunts = spawn_queue.groups.iter().any(|spawn| units.troop(spawn.group.troop).taunt);

    for (turret, heading, dark, mut target) in &mut turrets {
        target.eye = (!dark.is_active(*now)).then(|| turret.eye(heading.degrees(turret)));
        let held = target.chosen.take().map(|chosen| chosen.troop);

        target.indirect.clear();
        let Some(eye) = target.eye.filter(|_| turret.loadout.has_sight()) else { continue };
        let ranked = |it: Sighting| (Rank::of(it, turret, units, &troops, &spawn_queue), it);

        // The last target, if still seen, is the one to beat. That bounds the search.
        let held =
            held.and_then(|it| Some(IndexedTroop { at: troops.get(it.entity).ok()?.1.0, ..it }));
        let held =
            held.filter(|it| sight.look(&eye, it.at).is_ok()).and_then(|it| turret.sighting(it));
        target.indirect = turret.indirect_sightings(&eye, sight, &troop_index, |_| true);
        let mut best =
            Rank::lowest(held.into_iter().chain(target.indirect.iter().copied()).map(ranked));
        let range = best.as_ref().map(|(rank, _)| rank.rivals_range(turret, has_taunts));
        let eye = eye.with_range(range.map_or(eye.range, |range| range.min(eye.range)));

        let gaze = sight.gaze(&eye);
        for troop in troop_index.matching(eye.bounds(), |at| eye.contains(at)) {
            if let Some(rival) = turret.sighting(troop).map(ranked)
                && best.as_ref().is_none_or(|best| rival.0 < best.0)
                && !gaze.is_blocked(troop.at)
            {
                best = Some(rival);
            }
        }
        target.chosen = best.map(|(_, sighting)| sighting);
    }
}

impl Rank {
    #[inline]
    pub fn of(
        Sighting { troop, view }: Sighting,
        turret: &Turret,
        units: &Units,
        troops: &Troops,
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
    fn rivals_range(&self, turret: &Turret, has_taunts: bool) -> f32 {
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
    troops: &Troops,
    spawn_queue: &SpawnQueue,
) -> f64 {
    let details = (priority != Priority::Closest).then(|| troops.get(seen.entity).ok()).flatten();
    details.map_or(0.0, |(troop, _, health, intent, waypoints)| match priority {
        Priority::Closest => 0.0,
        Priority::First => waypoints.map_or(f64::MAX, |waypoints| {
            waypoints.distance_left(spawn_queue.group_of(troop), seen.at).into()
        }),
        Priority::Strongest => -f64::from(health.0),
        Priority::Weakest => f64::from(health.0),
        Priority::Fastest => -f64::from(intent.speed),
    })
}

/// Notes when each turret took the target that it has now.
pub fn time_targets(mut targets: Query<&mut Target>, now: Res<TickCount>) {
    for mut target in &mut targets {
        let chosen = target.chosen.map(|chosen| chosen.troop.id);
        if std::mem::replace(&mut target.before, chosen) != chosen {
            target.held_since = now.0;
        }
    }
}
