//! What each turret sees, and which of those troops it picks.

use bevy::prelude::*;

use super::{
    Covers, Now, Stage,
    course::Course,
    crowd::{Crowd, Spot},
    movement::Intent,
    roster::Roster,
    troop::{Health, Noticed, Troop},
    turn::Heading,
    turret::{Dark, Turret},
};
use crate::level::{Act, Attack, Priority, Ticks};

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

/// The lowest is targeted.
#[derive(PartialEq, PartialOrd)]
enum Urgency {
    Taunting,
    InReach,
    Watched,
}

type Candidate<'a> = (&'a Troop, &'a Health, &'a Intent, Option<&'a Course>, &'a mut Noticed);

pub(super) fn choose(
    mut turrets: Query<(&Turret, &Heading, &Dark, &mut Target)>,
    mut troops: Query<Candidate>,
    (stage, crowd, covers, roster, now): (
        Res<Stage>,
        Res<Crowd>,
        Res<Covers>,
        Res<Roster>,
        Res<Now>,
    ),
    mut last_mark: ResMut<LastMark>,
) {
    let sight = stage.terrain.scenery.with(&covers);
    for (turret, heading, dark, mut target) in &mut turrets {
        target.chosen = None;
        target.in_heat.clear();
        if dark.holds(*now) {
            continue;
        }
        let eye = turret.eye(heading.degrees(turret));
        let mut best = None;
        crowd.within(eye.bounds()).filter(|spot| sight.look(&eye, spot.at).is_ok()).for_each(
            |&spot| {
                let distance_squared = spot.at.distance_squared(turret.at);
                let Some(band) = turret.loadout.band_at(distance_squared) else { return };
                let Ok((troop, health, intent, course, mut noticed)) = troops.get_mut(spot.entity)
                else {
                    return;
                };
                let sighting = Sighting { troop: spot, band };
                let urgency = match turret.loadout.bands[band].act {
                    Act::Blind => return,
                    Act::Watch { mark: Ticks(0) } => Urgency::Watched,
                    Act::Watch { mark } => {
                        noticed.marked_until = noticed.marked_until.max(now.0 + mark);
                        last_mark.0 = last_mark.0.max(noticed.marked_until);
                        Urgency::Watched
                    }
                    Act::Attack(weapon) => {
                        if weapon.attack == Attack::Scorch {
                            target.in_heat.push(sighting);
                        }
                        if stage.level.units.troop(troop.kind).taunt {
                            Urgency::Taunting
                        } else {
                            Urgency::InReach
                        }
                    }
                };
                noticed.last_seen = now.0;
                let preference = match turret.priority {
                    Priority::Closest => 0.0,
                    Priority::First => course.map_or(f64::MAX, |course| {
                        course.way_left(roster.party(troop), spot.at).into()
                    }),
                    Priority::Strongest => -f64::from(health.0),
                    Priority::Weakest => f64::from(health.0),
                    Priority::Fastest => -f64::from(intent.speed),
                };
                let rank = (urgency, preference, distance_squared, spot.id);
                if best.as_ref().is_none_or(|best| rank < *best) {
                    (best, target.chosen) = (Some(rank), Some(sighting));
                }
            },
        );
    }
}
