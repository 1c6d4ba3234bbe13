//! What each turret sees, and which of those troops it picks.

use bevy::prelude::*;

use super::{
    Covers, Now, Stage,
    course::Course,
    crowd::{Crowd, Dot, Spot},
    movement::Intent,
    roster::Roster,
    troop::{Health, Noticed, Troop},
    turn::Heading,
    turret::{Dark, Turret},
};
use crate::{
    level::{Act, Attack, Priority, Ticks},
    vision::Sight,
};

/// Chosen afresh in every tick, so no lock is ever held through a wall.
#[derive(Component, Default)]
pub struct Target {
    pub chosen: Option<Sighting>,
    /// Everyone seen in a `Scorch` band.
    pub in_heat: Vec<Sighting>,
}

#[derive(Clone, Copy)]
pub struct Sighting {
    pub troop: Spot,
    /// An index into the turret's bands.
    pub band: usize,
}

/// When the last mark on any troop runs out. After that, idle turrets need not look for one.
#[derive(Resource, Default)]
pub struct LastMark(pub Ticks);

/// In the world while something shows which troops are seen, as the window and a trace do.
/// Without it, a turret that needs only its target does not look past the nearest so far.
/// The battle is the same either way.
#[derive(Resource, Default)]
pub struct Audience;

/// The troops seen in this tick, as far as anything will ask, each with how long that marks it for.
#[derive(Resource, Default)]
pub struct Sightings(Vec<(Entity, Ticks)>);

/// The lowest is targeted.
#[derive(PartialEq, PartialOrd)]
enum Urgency {
    Taunting,
    InReach,
    Watched,
}

pub fn choose(
    mut turrets: Query<(&Turret, &Heading, &Dark, &mut Target)>,
    details: Query<(&Troop, &Health, &Intent, Option<&Course>)>,
    (stage, crowd, covers, roster, now): (
        Res<Stage>,
        Res<Crowd>,
        Res<Covers>,
        Res<Roster>,
        Res<Now>,
    ),
    (audience, mut sightings): (Option<Res<Audience>>, ResMut<Sightings>),
) {
    let sight = stage.terrain.scenery.with(&covers);
    sightings.0.clear();
    let is_recorded = audience.is_some() || stage.level.may_have_drones;

    stage.terrain.scenery.obstacles().fetch_for(turrets.count());
    let mut in_cone = Vec::new();

    let mut turrets = turrets
        .iter_mut()
        .map(|(turret, heading, dark, target)| {
            (turret, turret.eye(heading.degrees(turret)), dark, target)
        })
        .peekable();
    while let Some((turret, eye, dark, mut target)) = turrets.next() {
        if let Some((_, next_eye, ..)) = turrets.peek() {
            crowd.fetch(next_eye.bounds());
        }
        let Target { chosen, in_heat } = &mut *target;
        *chosen = None;
        in_heat.clear();
        if dark.holds(*now) {
            continue;
        }
        crowd.in_cone(&eye, &mut in_cone);
        let needs_all = is_recorded
            || roster.has_taunts
            || turret.priority != Priority::Closest
            || turret.loadout.marks()
            || turret.loadout.scorches();
        if !needs_all {
            *chosen = closest_if_in_reach(turret, sight, &crowd, &in_cone);
        }
        if chosen.is_some() || in_cone.is_empty() {
            continue;
        }

        let (sees, mut best) = (sight.gaze(&eye), None);
        let mut furthest = f32::INFINITY;
        for &dot in &in_cone {
            let distance_squared = dot.at.distance_squared(turret.at);
            if distance_squared > furthest || !sees(dot.at) {
                continue;
            }
            let spot = crowd.spot(dot);
            let Some(band) = turret.loadout.band_at(distance_squared) else { continue };
            let sighting = Sighting { troop: spot, band };
            let (urgency, mark) = match turret.loadout.bands[band].act {
                Act::Blind => continue,
                Act::Watch { mark } => (Urgency::Watched, mark),
                Act::Attack(weapon) => {
                    in_heat.extend((weapon.attack == Attack::Scorch).then_some(sighting));
                    let taunts = roster.has_taunts && stage.level.units.troop(spot.kind).taunt;
                    (if taunts { Urgency::Taunting } else { Urgency::InReach }, Ticks(0))
                }
            };
            if needs_all {
                sightings.0.push((spot.entity, mark));
            } else if urgency == Urgency::InReach {
                furthest = distance_squared;
            }
            let preference = match turret.priority {
                Priority::Closest => 0.0,
                priority => details
                    .get(spot.entity)
                    .map_or(0.0, |details| preference(priority, spot.at, details, &roster)),
            };
            let rank = (urgency, preference, distance_squared, spot.id);
            if best.as_ref().is_none_or(|best| rank < *best) {
                (best, *chosen) = (Some(rank), Some(sighting));
            }
        }
    }
}

/// The closest troop in the cone, if it is seen and can be shot. Then no other need be looked at.
fn closest_if_in_reach(
    turret: &Turret,
    sight: Sight,
    crowd: &Crowd,
    in_cone: &[Dot],
) -> Option<Sighting> {
    // Positive floats sort like their bits.
    let distance = |dot: &Dot| dot.at.distance_squared(turret.at).to_bits();
    let least = in_cone.iter().map(distance).min()?;
    let closest = in_cone.iter().filter(|dot| distance(dot) == least);
    let troop = closest.map(|&dot| crowd.spot(dot)).min_by_key(|spot| spot.id)?;
    let band = turret.loadout.band_at(f32::from_bits(least))?;
    turret.loadout.bands[band].act.weapon()?;
    sight.blocker(turret.at, troop.at).is_none().then_some(Sighting { troop, band })
}

/// Apart from [`choose`], because these writes land all over memory, and in a loop of their own
/// the processor can wait for many at once.
pub fn notice(
    mut troops: Query<&mut Noticed>,
    sightings: Res<Sightings>,
    now: Res<Now>,
    mut last_mark: ResMut<LastMark>,
) {
    for &(troop, mark) in &sightings.0 {
        let Ok(mut noticed) = troops.get_mut(troop) else { continue };
        let noticed = noticed.bypass_change_detection();
        noticed.last_seen = now.0;
        if mark > Ticks(0) {
            noticed.marked_until = noticed.marked_until.max(now.0 + mark);
            last_mark.0 = last_mark.0.max(noticed.marked_until);
        }
    }
}

/// The lowest is preferred.
fn preference(
    priority: Priority,
    at: Vec2,
    (troop, health, intent, course): (&Troop, &Health, &Intent, Option<&Course>),
    roster: &Roster,
) -> f64 {
    match priority {
        Priority::Closest => 0.0,
        Priority::First => {
            course.map_or(f64::MAX, |course| course.way_left(roster.party(troop), at).into())
        }
        Priority::Strongest => -f64::from(health.0),
        Priority::Weakest => f64::from(health.0),
        Priority::Fastest => -f64::from(intent.speed),
    }
}
