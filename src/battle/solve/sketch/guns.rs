//! The turrets of a sketch: turning, looking and choosing.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    script::{Path, Place, STEP},
    sightlines::{Sightline, Sightlines},
    squads::Squads,
};
use crate::{
    geometry::angle,
    level::{Attack, Priority},
    sim::{
        abilities::sneak,
        troop::Spotted,
        turret::{
            Heading, Turret, Watched,
            pan::{pan, track},
        },
    },
};

/// A squad's index, and how it is seen.
pub type Sighting = (usize, Sightline);

pub struct Gun {
    pub turret: Turret,
    lines: Arc<Sightlines>,
    lobs: bool,
    heading: Heading,
    pub seen: Vec<Sighting>,
    pub target: Option<Sighting>,
    /// Each is a tick.
    pub held_since: u32,
    dark_until: u32,
    pub ready_at: Vec<u32>,
    pub drones: Vec<Drone>,
}

#[derive(Clone, Copy)]
pub struct Drone {
    pub at: Vec2,
    /// A squad's index.
    pub prey: Option<usize>,
    /// A tick.
    pub ready_at: u32,
}

impl Gun {
    pub fn new(turret: Turret, lines: Arc<Sightlines>) -> Self {
        Self {
            lines,
            lobs: turret.loadout.has(Attack::Lob),
            heading: Heading::default(),
            seen: Vec::new(),
            target: None,
            held_since: 0,
            dark_until: 0,
            ready_at: vec![0; turret.loadout.bands.len()],
            drones: vec![
                Drone { at: turret.at, prey: None, ready_at: 0 };
                turret.loadout.drone_count()
            ],
            turret,
        }
    }

    pub fn faces(&self, line: &Sightline) -> bool {
        line.is_within(self.heading.degrees(&self.turret), self.turret.loadout.cone)
    }

    fn can_turn_to(&self, line: &Sightline) -> bool {
        line.is_within(self.turret.facing, self.turret.sweep + self.turret.loadout.cone)
    }

    /// After its target, or else the closest marked troop, or else along its sweep.
    pub fn turn(&mut self, squads: &Squads, is_any_marked: bool) {
        if squads.now < self.dark_until {
            return;
        }
        let lines = |index: usize| self.lines.to(squads.all[index].place.spot).iter();
        let target = self.target.filter(|&(index, _)| squads.all[index].count > 0);
        let held = target.and_then(|(index, old)| {
            lines(index).min_by_key(|it| angle::signed(it.heading - old.heading).abs().to_bits())
        });
        let marked = || {
            let marked =
                squads.on_field.iter().filter(|&&it| squads.all[it].marked_until >= squads.now);
            let lines =
                marked.filter_map(|&it| lines(it).find(|it| it.sees && self.can_turn_to(it)));
            lines.min_by_key(|line| line.distance.to_bits())
        };
        let can_follow = self.turret.loadout.track > 0.0;
        match can_follow.then(|| held.or_else(|| is_any_marked.then(marked)?)).flatten() {
            Some(line) => track(&mut self.heading, &self.turret, line.heading, STEP),
            // In the rest of the step it would have turned to the next.
            None if can_follow && self.seen.len() > 1 => {}
            None => pan(&mut self.heading, &self.turret, STEP),
        }
    }

    /// Gives the tick until which it has marked any troop.
    pub fn look(&mut self, squads: &mut Squads) -> u32 {
        let (loadout, now) = (&*self.turret.loadout, squads.now);
        let (heading, mut latest_mark) = (self.heading.degrees(&self.turret), 0);
        self.seen.clear();
        if now < self.dark_until {
            return latest_mark;
        }
        for &index in &squads.on_field {
            let place = &squads.all[index].place;
            for line in self.lines.to(place.spot) {
                if line.sees
                    && line.is_within(heading, loadout.cone)
                    && !squads.is_screened(line.origin, place.at, loadout.optics.is_periscope)
                {
                    self.seen.push((index, *line));
                    break;
                }
            }
        }
        for &(index, line) in &self.seen {
            let squad = &mut squads.all[index];
            if now - squad.seen > Spotted::DARK.0 {
                squad.emerged = now;
            }
            squad.seen = now;
            squad.slow_down(loadout.optics.slow, now);
            let mark = loadout.bands[usize::from(line.band)].act.mark().max(loadout.optics.mark);
            if mark.0 > 0 {
                squad.marked_until = squad.marked_until.max(now + mark.0);
                latest_mark = latest_mark.max(squad.marked_until);
            }
        }
        latest_mark
    }

    /// Once every gun has looked.
    pub fn choose(&mut self, squads: &Squads) {
        let mut best: Option<((u8, f32, f32), Sighting)> = None;
        let mut consider = |(index, line): Sighting| {
            let squad = &squads.all[index];
            let urgency = if line.is_armed { u8::from(!squad.kind.taunt) } else { 2 };
            let preference = match self.turret.priority {
                Priority::Closest => 0.0,
                Priority::First => squads.way_left(index),
                Priority::Strongest => -squad.health,
                Priority::Weakest => squad.health_left(),
                Priority::Fastest => -squads.speed(index),
            };
            let rank = (urgency, preference, line.distance);
            if best.as_ref().is_none_or(|best| rank < best.0) {
                best = Some((rank, (index, line)));
            }
        };
        self.seen.iter().copied().for_each(&mut consider);
        if self.lobs && squads.now >= self.dark_until {
            for &index in &squads.on_field {
                let squad = &squads.all[index];
                if squad.seen.max(squad.marked_until) >= squads.now
                    && let Some(line) = self.lines.to(squad.place.spot).iter().find(|it| !it.sees)
                    && self.can_turn_to(line)
                {
                    consider((index, *line));
                }
            }
        }
        let chosen = best.map(|(_, sighting)| sighting);
        if chosen.map(|it| it.0) != self.target.map(|it| it.0) {
            self.held_since = squads.now;
        }
        self.target = chosen;
    }

    fn watch(&self, spot: u32) -> Watched {
        let Turret { facing, sweep, ref loadout, .. } = self.turret;
        let sweep = if loadout.pan > 0.0 { sweep } else { 0.0 };
        let within =
            |width| self.lines.to(spot).iter().any(|it| it.sees && it.is_within(facing, width));
        match within(loadout.cone + sweep) {
            false => Watched::Never,
            true if within(loadout.cone - sweep) => Watched::Always,
            true => Watched::Swept,
        }
    }
}

/// What `path` costs a sneak.
pub fn sneak_cost(path: &Path, guns: &[Gun]) -> f32 {
    let cost = |pair: &[Place]| {
        let watched = guns.iter().map(|gun| gun.watch(pair[0].spot)).max();
        sneak::cost(watched.unwrap_or(Watched::Never)) * pair[0].at.distance(pair[1].at)
    };
    path.places.windows(2).step_by(2).map(cost).sum()
}

/// Each dazzler that is ready darkens the closest gun that it sees, of those that could see it.
pub fn dazzle(guns: &mut [Gun], squads: &mut Squads) {
    for &index in &squads.on_field {
        let squad = &mut squads.all[index];
        let Some(eyes) = squad.kind.eyes.filter(|_| squads.now >= squad.dazzles_at) else {
            continue;
        };
        let place = squad.place;
        let seen =
            guns.iter_mut().filter(|gun| !gun.turret.loadout.optics.is_steady).filter(|gun| {
                let way = gun.turret.at - place.at;
                way.length() <= eyes.range
                    && angle::between(place.ahead, way).abs() <= eyes.cone / 2.0
                    && !gun.lines.to(place.spot).is_empty()
            });
        if let Some(gun) = seen.min_by_key(|gun| gun.turret.at.distance(place.at).to_bits()) {
            gun.dark_until = squads.now + eyes.dark.0;
            squad.dazzles_at = squads.now + eyes.every.0;
        }
    }
}
