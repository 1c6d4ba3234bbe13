//! Follows every troop, to say why each leaker got through. It runs only while a [`LeakReport`] is
//! in the world, and changes nothing in the battle.

use std::collections::{BTreeMap, HashMap};

use bevy::prelude::*;

use super::cause::{Cause, CauseCounts};
use crate::{
    level::{Ticks, TroopKind, TroopKindId, Units, text::plain},
    sim::{
        abilities::Drone,
        core::{Battlefield, Position, TickCount, TroopId, TurretId},
        troop::{Covers, Fate, Health, Hit, IndexedTroop, Troop, TroopIndex, Waypoints},
        turret::{Dark, Sighting, Target, Turret},
    },
    vision::Sight,
};

/// Units between the points of a trail.
const TRAIL_STEP: f32 = 6.0;
/// Of a wave's leaks, only the latest keep their trails.
const TRAILS_KEPT: usize = 200;

/// Only `causes` counts troops whose leak costs nothing, such as lures.
#[derive(Resource, Default)]
pub struct LeakReport {
    /// How many leaked for each main cause.
    pub causes: BTreeMap<Cause, u64>,
    pub groups: BTreeMap<(Cause, TroopKindId), LeakGroup>,
    pub leaks: Vec<Leak>,
    logs: HashMap<TroopId, TroopLog>,
}

pub struct Leak {
    #[cfg(test)]
    pub troop: TroopId,
    pub cause: Cause,
    /// Where it walked, and what held there.
    pub trail: Vec<(Vec2, Cause)>,
}

/// The leakers of one kind that share a main cause.
pub struct LeakGroup {
    pub count: u64,
    /// The least and the most that any had left.
    pub health: [u32; 2],
    /// For how many ticks each thing kept a turret from them.
    distractions: BTreeMap<Distraction, u32>,
}

/// A turret, and the kind of troop that it was after instead. None: it was reloading.
type Distraction = (TurretId, Option<TroopKindId>);

impl LeakGroup {
    /// What held a turret longest, as in "turret 1 was on a lure". `name` names a turret.
    pub fn describe_distraction(
        &self,
        units: &Units,
        name: impl Fn(TurretId) -> String,
    ) -> Option<String> {
        let (&(turret, other), _) = self.distractions.iter().max_by_key(|&(_, ticks)| ticks)?;
        Some(match other {
            Some(kind) => format!("{} was on a {}", name(turret), plain(&units.troop(kind).name)),
            None => format!("{} was reloading", name(turret)),
        })
    }

    /// As in "12–30 of 60 health left".
    pub fn describe_health(&self, kind: &TroopKind) -> String {
        match self.health {
            [least, _] if least == kind.health => "unhurt".into(),
            [least, most] if least == most => format!("{least} of {} health left", kind.health),
            [least, most] => format!("{least}–{most} of {} health left", kind.health),
        }
    }
}

#[derive(Default)]
struct TroopLog {
    counts: CauseCounts,
    distractions: BTreeMap<Distraction, u32>,
    /// The lowest that any turret has given in this tick.
    now: Option<Verdict>,
    trail: Vec<(Vec2, Cause)>,
}

/// What one turret makes of one troop in one tick.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Verdict {
    is_beyond_weapons: bool,
    cause: Cause,
    distraction: Option<Distraction>,
}

impl TroopLog {
    fn hear(&mut self, verdict: Verdict) {
        self.now = Some(self.now.map_or(verdict, |other| other.min(verdict)));
    }
}

impl Verdict {
    fn near_weapon(cause: Cause) -> Self {
        Self { is_beyond_weapons: false, cause, distraction: None }
    }

    fn beyond_weapons(cause: Cause) -> Self {
        Self { is_beyond_weapons: true, cause, distraction: None }
    }

    /// For a `troop` within the turret's reach.
    fn of(
        troop: IndexedTroop,
        is_hurt: bool,
        (turret, target, is_dark): (&Turret, &Target, bool),
        sight: Sight,
    ) -> Self {
        let Some(Sighting { band, .. }) = turret.sighting(troop) else {
            let verdict =
                if turret.loadout.is_armed() { Self::near_weapon } else { Self::beyond_weapons };
            return verdict(Cause::TooClose);
        };
        let is_hidden = sight.blocker(turret.at, troop.at).is_some();
        if turret.loadout.bands[band].act.weapon().is_none() {
            return Self::beyond_weapons(if is_hidden { Cause::Wall } else { Cause::OutOfRange });
        }
        let busy = |other| Self {
            distraction: Some((turret.id, other)),
            ..Self::near_weapon(Cause::Busy)
        };
        match target.chosen.map(|chosen| chosen.troop) {
            _ if is_hidden => Self::near_weapon(Cause::Wall),
            Some(chosen) if chosen.id != troop.id => busy(Some(chosen.kind)),
            Some(_) if is_hurt => Self::near_weapon(Cause::TooTough),
            Some(_) => busy(None),
            None if is_dark => Self::near_weapon(Cause::Dark),
            None => Self::near_weapon(Cause::BetweenSweeps),
        }
    }
}

pub fn record_leaks(
    turrets: Query<(&Turret, &Target, &Dark)>,
    drones: Query<&Drone>,
    troops: Query<(&Troop, &Position, &Health, Option<&Waypoints>)>,
    mut hits: MessageReader<Hit>,
    battlefield: Res<Battlefield>,
    troop_index: Res<TroopIndex>,
    covers: Res<Covers>,
    now: Res<TickCount>,
    mut report: ResMut<LeakReport>,
) {
    let sight = Sight::new(&battlefield.terrain.scenery, &covers);
    // Hits from before this report began are still in the buffer, and ids repeat after a rewind.
    for hit in hits.read().filter(|_| now.0 > Ticks(1)) {
        let log = report.logs.entry(hit.troop).or_default();
        log.counts.is_hurt = true;
        log.hear(Verdict::near_weapon(Cause::TooTough));
    }
    for (turret, target, dark) in &turrets {
        for troop in troop_index.matching(turret.reach.bounds(), |at| turret.reach.contains(at)) {
            let log = report.logs.entry(troop.id).or_default();
            log.hear(Verdict::of(
                troop,
                log.counts.is_hurt,
                (turret, target, dark.is_active(*now)),
                sight,
            ));
        }
    }
    for hunted in drones.iter().filter_map(|drone| drone.target) {
        let log = report.logs.entry(hunted.id).or_default();
        log.hear(if log.counts.is_hurt {
            Verdict::near_weapon(Cause::TooTough)
        } else {
            Verdict::beyond_weapons(Cause::OutOfRange)
        });
    }

    let mut leakers = Vec::new();
    for (troop, &Position(at), health, waypoints) in &troops {
        let log = report.logs.entry(troop.id).or_default();
        let verdict = log.now.take().unwrap_or(Verdict::beyond_weapons(Cause::OutOfSweep));
        log.counts.count(verdict.cause, !verdict.is_beyond_weapons);
        if let Some(distraction) = verdict.distraction {
            *log.distractions.entry(distraction).or_default() += 1;
        }
        let fate = Fate::of(health, waypoints);
        if fate.is_some()
            || log.trail.last().is_none_or(|(last, _)| last.distance(at) >= TRAIL_STEP)
        {
            log.trail.push((at, verdict.cause));
        }
        // A wanderer never leaks, so its log is not kept.
        if (fate.is_some() || waypoints.is_none())
            && let Some(log) = report.logs.remove(&troop.id)
            && fate == Some(Fate::Leaked)
        {
            leakers.push((*troop, health.0, log));
        }
    }
    leakers.sort_unstable_by_key(|(troop, ..)| troop.id);
    for (troop, health, log) in leakers {
        report.add(troop, health, log, battlefield.level.units.troop(troop.kind));
    }
}

impl LeakReport {
    fn add(&mut self, troop: Troop, health: u32, log: TroopLog, kind: &TroopKind) {
        let cause = log.counts.main_cause();
        *self.causes.entry(cause).or_default() += 1;
        if kind.lives == 0 {
            return;
        }
        let fresh = LeakGroup { count: 0, health: [health; 2], distractions: BTreeMap::new() };
        let group = self.groups.entry((cause, troop.kind)).or_insert(fresh);
        group.count += 1;
        group.health = [group.health[0].min(health), group.health[1].max(health)];
        for (distraction, ticks) in log.distractions.into_iter().filter(|_| cause == Cause::Busy) {
            *group.distractions.entry(distraction).or_default() += ticks;
        }
        self.leaks.drain(..(self.leaks.len() + 1).saturating_sub(TRAILS_KEPT));
        self.leaks.push(Leak {
            #[cfg(test)]
            troop: troop.id,
            cause,
            trail: log.trail,
        });
    }
}
