//! Target priority: which of two troops a turret would rather shoot.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Target, Turret, VisibleTroop};
use crate::{
    level::{Priority, Trait, TroopKind},
    sim::{
        core::{Battlefield, TroopId},
        troop::{Health, IndexedTroop, Intent, SpawnQueue, Troop, Waypoints},
    },
};

/// A troop's place in one turret's order of targets. The lowest rank is targeted, and ranks are
/// compared field by field.
#[derive(PartialEq, PartialOrd)]
pub struct TargetRank {
    urgency: Urgency,
    /// The value that the turret's `Priority` compares, where lower is better. It is 0 for every
    /// troop under `Closest`.
    preference: f64,
    /// The square of the sightline's length, by way of any mirror. It breaks ties in `preference`.
    distance_squared: f32,
    /// The troop's id, which breaks any tie that remains.
    id: TroopId,
}

/// The part of a `TargetRank` that overrides the turret's priority, from the most urgent to the
/// least.
#[derive(PartialEq, PartialOrd)]
enum Urgency {
    /// The troop taunts, and a weapon reaches it.
    Taunting,
    /// A relay has already turned to the troop, and still reaches it.
    Held,
    /// A weapon reaches the troop.
    InReach,
    /// The troop is in a band that has no weapon.
    OutOfReach,
}

/// A property of a troop that a target priority can compare.
#[derive(Clone, Copy)]
pub enum TroopStat {
    /// How far the troop has left to walk.
    DistanceLeft,
    Health,
    Speed,
}

impl TargetRank {
    /// Ranks a troop of `kind` as a target for `turret`. `stat` is called only if the turret's
    /// priority needs it, which the usual priority does not.
    #[inline]
    pub fn new(
        turret: &Turret,
        VisibleTroop { troop, sightline }: VisibleTroop,
        kind: &TroopKind,
        stat: impl FnOnce(TroopStat) -> f64,
    ) -> Self {
        let urgency = match turret.weapon(sightline) {
            Some(_) if kind.has_trait(&Trait::Taunt) => Urgency::Taunting,
            Some(_) => Urgency::InReach,
            None => Urgency::OutOfReach,
        };
        let preference = match turret.priority {
            // Every troop ties here, so `distance_squared` decides.
            Priority::Closest => 0.0,
            Priority::First => stat(TroopStat::DistanceLeft),
            Priority::Strongest => -stat(TroopStat::Health),
            Priority::Weakest => stat(TroopStat::Health),
            Priority::Fastest => -stat(TroopStat::Speed),
        };
        Self {
            urgency,
            preference,
            distance_squared: sightline.path.distance_squared,
            id: troop.id,
        }
    }

    /// Puts this troop first, after any that taunts, if it was the last `target` of a relay. A
    /// relay turns so slowly that it would otherwise swing between two troops and fire at neither.
    pub fn keeping_relay_target(mut self, turret: &Turret, target: &Target) -> Self {
        if turret.loadout.is_relay() && self.urgency == Urgency::InReach && target.was(self.id) {
            self.urgency = Urgency::Held;
        }
        self
    }

    /// Returns the troop that has the lowest rank.
    pub fn best(
        troops: impl Iterator<Item = VisibleTroop>,
        rank: impl Fn(VisibleTroop) -> Self,
    ) -> Option<VisibleTroop> {
        let ranked = troops.map(|troop| (rank(troop), troop));
        ranked
            .reduce(|best, rival| if rival.0 < best.0 { rival } else { best })
            .map(|(_, troop)| troop)
    }
}

/// Ranks the troops of the battle as targets.
#[derive(SystemParam)]
pub struct TargetRanker<'w, 's> {
    troops: Query<
        'w,
        's,
        (&'static Troop, &'static Health, &'static Intent, Option<&'static Waypoints>),
    >,
    battlefield: Res<'w, Battlefield>,
    spawn_queue: Res<'w, SpawnQueue>,
}

impl TargetRanker<'_, '_> {
    /// Returns the rank of the troop `seen` as a target for `turret`.
    #[inline]
    pub fn rank(&self, turret: &Turret, seen: VisibleTroop) -> TargetRank {
        TargetRank::new(turret, seen, self.battlefield.troop_kind(seen.troop.kind), |stat| {
            self.stat(seen.troop, stat)
        })
    }

    /// Returns the distance from `turret` beyond which no troop can beat `rank`, under the priority
    /// `Closest`.
    pub fn max_rival_distance(&self, turret: &Turret, rank: &TargetRank) -> f32 {
        let distance = rank.distance_squared.sqrt();
        match rank.urgency {
            Urgency::Taunting => distance,
            Urgency::InReach if !self.spawn_queue.has_taunts => distance,
            Urgency::Held | Urgency::InReach | Urgency::OutOfReach => {
                distance.max(turret.loadout.weapon_range())
            }
        }
    }

    /// Returns the current value of `stat` for a troop.
    fn stat(&self, indexed: IndexedTroop, stat: TroopStat) -> f64 {
        let Ok((troop, health, intent, waypoints)) = self.troops.get(indexed.entity) else {
            return 0.0;
        };
        match stat {
            // A wanderer has no exit to walk to.
            TroopStat::DistanceLeft => waypoints.map_or(f64::MAX, |waypoints| {
                waypoints.distance_left(self.spawn_queue.group_of(troop), indexed.position).into()
            }),
            TroopStat::Health => health.0.into(),
            TroopStat::Speed => intent.speed.into(),
        }
    }
}
