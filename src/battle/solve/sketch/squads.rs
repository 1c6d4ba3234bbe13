//! The troops of a sketch.

use bevy::prelude::*;

use super::{
    estimate::Estimate,
    script::{Place, STEP, Script},
};
use crate::{
    geometry::Segment,
    level::{Brood, Slow, Ticks, TroopKind, TroopKindId, Units},
};

/// Offspring past this many squads are left out.
const MAX_SQUADS: usize = 2000;

/// Troops of a kind, all in one place.
pub struct Squad<'a> {
    pub kind: &'a TroopKind,
    pub id: TroopKindId,
    pub place: Place,
    /// 0 once they are gone.
    pub count: u32,
    /// Of each, and what the one in front has lost besides.
    pub health: f32,
    wound: f32,
    path: usize,
    /// Steps along the path, and how many of those it takes in one.
    along: f32,
    pace: f32,
    /// What multiplies that, until the tick `slowed_until`.
    slowed_pace: f32,
    slowed_until: u32,
    /// Each is a tick.
    pub seen: u32,
    pub emerged: u32,
    pub marked_until: u32,
    pub dazzles_at: u32,
    born: u32,
}

struct Cloud {
    at: Vec2,
    radius: f32,
    /// A tick.
    clears_at: u32,
}

pub struct Squads<'a> {
    script: &'a Script,
    units: &'a Units,
    /// By kind: what multiplies its health.
    toughness: &'a [f32],
    pub all: Vec<Squad<'a>>,
    /// Indices into `all`.
    pub on_field: Vec<usize>,
    clouds: Vec<Cloud>,
    /// The bodies that give cover in this step.
    bodies: Vec<(Vec2, f32)>,
    /// A tick. It starts late, so that 0 is long ago.
    pub now: u32,
    pub estimate: Estimate,
}

impl<'a> Squads<'a> {
    pub const START: u32 = 1 << 28;

    pub fn new(script: &'a Script, units: &'a Units, toughness: &'a [f32]) -> Self {
        Self {
            script,
            units,
            toughness,
            all: Vec::with_capacity(script.entries.len()),
            on_field: Vec::new(),
            clouds: Vec::new(),
            bodies: Vec::new(),
            now: Self::START,
            estimate: Estimate::new(script),
        }
    }

    pub fn enter(&mut self, id: TroopKindId, count: u32, path: usize, along: f32) {
        let (kind, walked) = (self.units.troop(id), &self.script.paths[path]);
        let pace = kind.speed / self.units.troop(walked.kind).speed;
        self.on_field.push(self.all.len());
        self.all.push(Squad {
            kind,
            id,
            place: walked.places[along as usize],
            count,
            health: self.full_health(id),
            wound: 0.0,
            path,
            along,
            pace: if pace.is_finite() { pace } else { 1.0 },
            slowed_pace: 1.0,
            slowed_until: 0,
            seen: 0,
            emerged: 0,
            marked_until: 0,
            dazzles_at: 0,
            born: self.now,
        });
    }

    fn full_health(&self, id: TroopKindId) -> f32 {
        self.units.troop(id).health as f32 * self.toughness[usize::from(id.0)]
    }

    /// Moves on by one step.
    pub fn advance(&mut self) {
        let before = self.now;
        self.now += STEP.0;
        self.clouds.retain(|cloud| cloud.clears_at > before);
        self.bodies.clear();
        for nth in 0..self.on_field.len() {
            let index = self.on_field[nth];
            let squad = &mut self.all[index];
            if squad.count == 0 {
                continue;
            }
            let (kind, is_seen, age) = (squad.kind, squad.seen == before, self.now - squad.born);
            squad.along += squad.stride(before);
            let Some(&place) = self.script.paths[squad.path].places.get(squad.along as usize)
            else {
                self.leak(index);
                continue;
            };
            squad.place = place;
            if kind.cover {
                self.bodies.push((place.at, kind.radius));
            }
            if let Some(heals) = kind.heals.filter(|_| !is_seen) {
                self.heal(
                    index,
                    heals.radius,
                    heals.amount as f32 * STEP.0 as f32 / heals.every.0 as f32,
                );
            }
            if let Some(summons) = &kind.summons
                && age % summons.every.0 < STEP.0
                && age / summons.every.0 <= summons.times
            {
                self.breed(index, &summons.brood, self.all[index].count);
            }
        }
        self.on_field.retain(|&index| self.all[index].count > 0);
    }

    fn leak(&mut self, index: usize) {
        let full = self.full_health(self.all[index].id);
        let squad = &mut self.all[index];
        let count = std::mem::take(&mut squad.count) as f32;
        let (lives, health) = (count * squad.kind.lives as f32, squad.health - squad.wound / count);
        self.estimate.need[squad.path] += self.estimate.damage.add(squad.id, lives, health / full);
        self.estimate.note_end(squad.path, lives, 1.0);
    }

    fn heal(&mut self, healer: usize, radius: f32, amount: f32) {
        let (at, amount) = (self.all[healer].place.at, amount * self.all[healer].count as f32);
        for &index in self.on_field.iter().filter(|&&index| index != healer) {
            let full = self.full_health(self.all[index].id);
            let squad = &mut self.all[index];
            if squad.place.at.distance(at) <= radius {
                squad.health = full.min(squad.health + (amount - squad.wound).max(0.0));
                squad.wound = (squad.wound - amount).max(0.0);
            }
        }
    }

    fn breed(&mut self, parent: usize, brood: &Brood, times: u32) {
        if let Some(id) =
            self.units.troop_named(&brood.troop).filter(|_| self.all.len() < MAX_SQUADS)
        {
            let Squad { path, along, .. } = self.all[parent];
            self.enter(id, brood.count.saturating_mul(times), path, along);
        }
    }

    /// Hits the one in front, or else all.
    pub fn hit(&mut self, index: usize, damage: f32, slow: Option<Slow>, hits_all: bool) {
        let squad = &mut self.all[index];
        if squad.count == 0 {
            return;
        }
        let damage = (damage - squad.kind.armour as f32).max(damage.min(1.0));
        squad.slow_down(slow, self.now);
        if hits_all {
            squad.health -= damage
        } else {
            squad.wound += damage
        }
        let dead = match squad.health <= 0.0 {
            true => squad.count,
            false => squad.count.min((squad.wound >= squad.health).into()),
        };
        if dead == 0 {
            return;
        }
        (squad.count, squad.wound) = (squad.count - dead, 0.0);
        let (kind, length) = (squad.kind, self.script.paths[squad.path].places.len());
        self.estimate.note_end(
            squad.path,
            dead as f32 * kind.lives as f32,
            squad.along / length as f32,
        );
        if let Some(smoke) = kind.smoke {
            let clears_at = self.now + smoke.lasts.0;
            self.clouds.push(Cloud { at: squad.place.at, radius: smoke.radius, clears_at });
        }
        if let Some(brood) = &kind.splits {
            self.breed(index, brood, dead);
        }
    }

    pub fn splash(&mut self, at: Vec2, radius: f32, damage: f32, slow: Option<Slow>) {
        for nth in 0..self.on_field.len() {
            let index = self.on_field[nth];
            if self.all[index].place.at.distance_squared(at) <= radius * radius {
                self.hit(index, damage, slow, true);
            }
        }
    }

    /// Where a squad will be after `ticks`, if it keeps straight on.
    pub fn lead(&self, index: usize, ticks: Ticks) -> Vec2 {
        let squad = &self.all[index];
        squad.place.at + squad.place.ahead * self.speed(index) * (ticks.0 / STEP.0) as f32
    }

    /// Units a step.
    pub fn speed(&self, index: usize) -> f32 {
        let squad = &self.all[index];
        let next = self.script.paths[squad.path].places.get(squad.along as usize + 1);
        next.map_or(0.0, |next| next.at.distance(squad.place.at)) * squad.stride(self.now)
    }

    /// Roughly the units that a squad has left to go.
    pub fn way_left(&self, index: usize) -> f32 {
        let path = &self.script.paths[self.all[index].path];
        (path.places.len() as f32 - self.all[index].along) * self.units.troop(path.kind).speed
    }

    /// Whether a body or smoke lies on the way `from` a turret or mirror `to` a troop.
    #[inline]
    pub fn is_screened(&self, from: Vec2, to: Vec2, is_periscope: bool) -> bool {
        if self.bodies.is_empty() && self.clouds.is_empty() {
            return false;
        }
        let hides = |at: Vec2, radius| {
            Segment::new(from, to).distance(at) < radius && at.distance(from) > radius
        };
        self.bodies.iter().any(|&(at, radius)| at.distance(to) > radius && hides(at, radius))
            || !is_periscope && self.clouds.iter().any(|cloud| hides(cloud.at, cloud.radius))
    }
}

impl Squad<'_> {
    /// Of the one in front.
    pub fn health_left(&self) -> f32 {
        self.health - self.wound
    }

    /// Steps of its path in the step that follows the tick `now`.
    fn stride(&self, now: u32) -> f32 {
        let slow = if now < self.slowed_until { self.slowed_pace } else { 1.0 };
        self.pace * slow * if self.seen == now { self.kind.shy } else { 1.0 }
    }

    #[inline]
    pub fn slow_down(&mut self, slow: Option<Slow>, now: u32) {
        if let Some(slow) =
            slow.filter(|slow| slow.pace <= self.slowed_pace || now >= self.slowed_until)
        {
            self.slowed_pace = slow.pace;
            self.slowed_until = now + slow.lasts.0;
        }
    }
}
