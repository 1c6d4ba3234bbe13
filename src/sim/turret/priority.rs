//! Target priority: which of two troops a turret would rather shoot.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Target, Turret, VisibleTroop};
use crate::{
    level::{Act, Priority, Trait, TroopKind},
    sim::{
        core::{Battlefield, TroopId},
        troop::{Health, IndexedTroop, Intent, SpawnGroup, SpawnQueue, Troop, Waypoints},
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

impl Urgency {
    /// Returns how urgently `turret` must deal with a troop of `kind` that it has `seen`.
    #[inline]
    fn of(turret: &Turret, seen: &VisibleTroop, kind: &TroopKind) -> Self {
        match turret.loadout.bands[seen.sightline.band].act {
            Act::Attack(_) if kind.has_trait(&Trait::Taunt) => Self::Taunting,
            Act::Attack(_) => Self::InReach,
            Act::Blind | Act::Watch { .. } => Self::OutOfReach,
        }
    }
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
    #[inline(always)]
    pub fn new(
        turret: &Turret,
        seen: &VisibleTroop,
        kind: &TroopKind,
        stat: impl FnOnce(TroopStat) -> f64,
    ) -> Self {
        let preference = match turret.priority {
            // Every troop ties here, so `distance_squared` decides.
            Priority::Closest => 0.0,
            Priority::First => stat(TroopStat::DistanceLeft),
            Priority::Strongest => -stat(TroopStat::Health),
            Priority::Weakest => stat(TroopStat::Health),
            Priority::Fastest => -stat(TroopStat::Speed),
        };
        Self {
            urgency: Urgency::of(turret, seen, kind),
            preference,
            distance_squared: seen.sightline.path.distance_squared,
            id: seen.troop.id,
        }
    }

    /// Puts this troop first, after any that taunts, if it was the last `target` of a relay. A
    /// relay turns so slowly that it would otherwise swing between two troops and fire at neither.
    pub fn keeping_relay_target(mut self, turret: &Turret, target: &Target) -> Self {
        if turret.loadout.is_relay()
            && self.urgency == Urgency::InReach
            && target.was_chosen_last(self.id)
        {
            self.urgency = Urgency::Held;
        }
        self
    }

    /// Returns the troop that has the lowest rank.
    #[inline]
    pub fn best<'a>(
        troops: impl IntoIterator<Item = &'a VisibleTroop>,
        rank: impl Fn(&VisibleTroop) -> Self,
    ) -> Option<VisibleTroop> {
        let mut troops = troops.into_iter();
        let mut best = troops.next()?;
        let mut best_rank = rank(best);
        for rival in troops {
            let rival_rank = rank(rival);
            if rival_rank < best_rank {
                (best, best_rank) = (rival, rival_rank);
            }
        }
        Some(*best)
    }
}

/// Ranks the troops of the battle as targets.
#[derive(SystemParam)]
pub struct TargetRanker<'w, 's> {
    routes: Query<'w, 's, (&'static Troop, &'static Waypoints)>,
    healths: Query<'w, 's, &'static Health>,
    intents: Query<'w, 's, &'static Intent>,
    battlefield: Res<'w, Battlefield>,
    spawn_queue: Res<'w, SpawnQueue>,
}

impl TargetRanker<'_, '_> {
    /// Returns the rank of the troop `seen` as a target for `turret`.
    #[inline]
    pub fn rank(&self, turret: &Turret, seen: &VisibleTroop) -> TargetRank {
        TargetRank::new(turret, seen, self.battlefield.troop_kind(seen.troop.kind), |stat| {
            self.stat(seen.troop, stat)
        })
    }

    /// Returns a rank that is no worse than the true one, and is quick to find. The two differ only
    /// under the priority `First`, for which this assumes that nothing is in the troop's way.
    #[inline]
    pub fn best_possible_rank(&self, turret: &Turret, seen: &VisibleTroop) -> TargetRank {
        TargetRank::new(turret, seen, self.battlefield.troop_kind(seen.troop.kind), |stat| {
            match stat {
                TroopStat::DistanceLeft => {
                    self.measure_route(seen.troop, Waypoints::min_distance_left)
                }
                _ => self.stat(seen.troop, stat),
            }
        })
    }

    /// Returns the true rank of `seen`, given its [`Self::best_possible_rank`].
    #[inline]
    pub fn refine_rank(
        &self,
        turret: &Turret,
        seen: &VisibleTroop,
        best_possible: TargetRank,
    ) -> TargetRank {
        if turret.priority == Priority::First { self.rank(turret, seen) } else { best_possible }
    }

    /// Returns the distance from `turret` beyond which no troop can outrank `seen`.
    pub fn max_rival_distance(&self, turret: &Turret, seen: &VisibleTroop) -> f32 {
        let distance = seen.sightline.path.distance_squared.sqrt();
        let is_closest_best = turret.priority == Priority::Closest;
        match Urgency::of(turret, seen, self.battlefield.troop_kind(seen.troop.kind)) {
            Urgency::Taunting if is_closest_best => distance,
            Urgency::InReach if is_closest_best && !self.spawn_queue.has_taunts => distance,
            Urgency::OutOfReach if !is_closest_best => f32::INFINITY,
            _ => distance.max(turret.loadout.weapon_range()),
        }
    }

    /// Applies `measure` to the rest of a troop's route. A wanderer has no exit, so it comes last.
    fn measure_route(
        &self,
        troop: IndexedTroop,
        measure: fn(&Waypoints, &SpawnGroup, Vec2) -> f32,
    ) -> f64 {
        self.routes.get(troop.entity).map_or(f64::MAX, |(identity, waypoints)| {
            measure(waypoints, self.spawn_queue.group_of(identity), troop.position).into()
        })
    }

    /// Returns the current value of `stat` for a troop.
    fn stat(&self, troop: IndexedTroop, stat: TroopStat) -> f64 {
        match stat {
            TroopStat::DistanceLeft => self.measure_route(troop, Waypoints::distance_left),
            TroopStat::Health => {
                self.healths.get(troop.entity).map_or(0.0, |health| health.0.into())
            }
            TroopStat::Speed => {
                self.intents.get(troop.entity).map_or(0.0, |intent| intent.speed.into())
            }
        }
    }
}
