//! Why each leaker got through. It runs only while a [`LeakReport`] is in the world, and changes
//! nothing in the battle.

use std::collections::{BTreeMap, HashMap};

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    sim::{
        abilities::Drone,
        core::{Battlefield, Position, TickCount, TroopId},
        troop::{Covers, Fate, Health, Troop, TroopIndex, Waypoints},
        turret::{Dark, Target, Turret},
    },
    vision::Sight,
};

/// Units between the points of a trail.
const TRAIL_STEP: f32 = 6.0;
/// Of a wave's leaks, only the latest keep their trails.
const TRAILS_KEPT: usize = 200;

/// In order, from the turret that came nearest to a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    TooTough,
    Busy,
    Dark,
    BetweenSweeps,
    TooClose,
    Wall,
    OutOfSweep,
}

impl Cause {
    pub const ALL: [Self; 7] = [
        Self::TooTough,
        Self::Busy,
        Self::Dark,
        Self::BetweenSweeps,
        Self::TooClose,
        Self::Wall,
        Self::OutOfSweep,
    ];

    pub fn describe(self) -> &'static str {
        match self {
            Self::TooTough => "seen but too tough",
            Self::Busy => "turret busy",
            Self::Dark => "turret dark",
            Self::BetweenSweeps => "between sweeps",
            Self::TooClose => "too close",
            Self::Wall => "behind a wall",
            Self::OutOfSweep => "out of every sweep",
        }
    }
}

#[derive(Resource, Default)]
pub struct LeakReport {
    /// How many leaked for each main cause.
    pub causes: BTreeMap<Cause, u64>,
    pub leaks: Vec<Leak>,
    open: HashMap<TroopId, Case>,
}

pub struct Leak {
    pub cause: Cause,
    /// Where it walked, and what held there.
    pub trail: Vec<(Vec2, Cause)>,
}

#[derive(Default)]
struct Case {
    /// Ticks that each cause held, as told by armed turrets and by unarmed ones. A turret that
    /// only watches is heard only about a troop that no weapon ever had in reach.
    held: [[u32; Cause::ALL.len()]; 2],
    /// What each of the two says in this tick.
    now: [Option<Cause>; 2],
    trail: Vec<(Vec2, Cause)>,
}

impl Case {
    fn main_cause(&self) -> Cause {
        let longest = |held: &[u32; 7]| {
            Cause::ALL
                .into_iter()
                .rev()
                .filter(|&cause| held[cause as usize] > 0)
                .max_by_key(|&cause| held[cause as usize])
        };
        self.held.iter().find_map(longest).unwrap_or(Cause::OutOfSweep)
    }
}

pub fn record_leaks(
    turrets: Query<(&Turret, &Target, &Dark)>,
    drones: Query<&Drone>,
    troops: Query<(&Troop, &Position, &Health, Option<&Waypoints>)>,
    battlefield: Res<Battlefield>,
    troop_index: Res<TroopIndex>,
    covers: Res<Covers>,
    now: Res<TickCount>,
    leak_report: ResMut<LeakReport>,
) {
    let LeakReport { causes, leaks, open } = leak_report.into_inner();
    let sight = Sight::new(&battlefield.terrain.scenery, &covers);
    for (turret, target, dark) in &turrets {
        let voice = usize::from(!turret.loadout.is_armed());
        for troop in troop_index
            .within(turret.reach.bounds())
            .filter(|troop| turret.reach.contains(troop.at))
        {
            let cause = match target.chosen {
                Some(chosen) if chosen.troop.id == troop.id => Cause::TooTough,
                _ if !turret.loadout.can_see_at(troop.at.distance_squared(turret.at)) => {
                    Cause::TooClose
                }
                _ if sight.blocker(turret.at, troop.at).is_some() => Cause::Wall,
                Some(_) => Cause::Busy,
                None if dark.is_active(*now) => Cause::Dark,
                None => Cause::BetweenSweeps,
            };
            let said = &mut open.entry(troop.id).or_default().now[voice];
            *said = Some(said.map_or(cause, |other| other.min(cause)));
        }
    }

    // A drone's target counts as its turret's.
    for target in drones.iter().filter_map(|drone| drone.target) {
        open.entry(target.id).or_default().now[0] = Some(Cause::TooTough);
    }

    let mut closed = Vec::new();
    for (troop, &Position(at), health, waypoints) in
        troops.iter().filter(|(.., waypoints)| waypoints.is_some())
    {
        let case = open.entry(troop.id).or_default();
        let said = std::mem::take(&mut case.now);
        for (held, cause) in
            case.held.iter_mut().zip(said).filter_map(|(held, cause)| Some((held, cause?)))
        {
            held[cause as usize] += 1;
        }
        let fate = Fate::of(health, waypoints);
        if fate.is_some()
            || case.trail.last().is_none_or(|(last, _)| last.distance(at) >= TRAIL_STEP)
        {
            case.trail.push((at, said[0].unwrap_or(Cause::OutOfSweep)));
        }
        if let Some(case) =
            fate.and_then(|_| open.remove(&troop.id)).filter(|_| fate == Some(Fate::Leaked))
        {
            closed.push((troop.id, Leak { cause: case.main_cause(), trail: case.trail }));
        }
    }
    // Wanderers never leak, so their cases are not kept.
    for (troop, ..) in troops.iter().filter(|(.., waypoints)| waypoints.is_none()) {
        open.remove(&troop.id);
    }
    closed.sort_unstable_by_key(|&(id, _)| id);
    for (_, leak) in closed {
        *causes.entry(leak.cause).or_default() += 1;
        leaks.push(leak);
    }
    leaks.drain(..leaks.len().saturating_sub(TRAILS_KEPT));
}
