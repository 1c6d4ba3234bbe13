//! The queue of troops that are waiting to enter the field, with where and when each does.

use std::{collections::VecDeque, ops::Range, sync::Arc};

use bevy::prelude::*;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::components::Troop;
use crate::{
    geometry::{Segment, angle},
    ground::{NavRoute, Region},
    level::{Brood, Gait, Group, Ticks, Trait, limits},
    sim::core::Battlefield,
};

/// The distances from its parent at which to look for room for an offspring, in multiples of the
/// offspring's radius.
const RINGS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// Walls have no thickness, so a line needs some width to be stopped by one.
const LINE_WIDTH: f32 = 0.001;

/// The troops of the current wave that have yet to enter. They are generated before the wave
/// starts, so that a preview shows what will really come.
#[derive(Resource)]
pub struct SpawnQueue {
    pub groups: Vec<SpawnGroup>,
    /// The waiting troops, in the order that they enter.
    pub troops: VecDeque<QueuedTroop>,
    /// The bounding box of every gate that any group heads for.
    pub gate_bounds: Rect,
    /// Whether the troops of any group taunt.
    pub has_taunts: bool,
    random: Xoshiro256PlusPlus,
}

/// A group of troops in the current wave, with its navigation data.
#[derive(Clone)]
pub struct SpawnGroup {
    pub group: Group,
    /// The group's paths to its gates. `None` if the group flies or is empty.
    pub nav_route: Option<Arc<NavRoute>>,
    /// The range of indices in `SpawnQueue::groups` that covers the wave's original group and the
    /// groups of all its offspring.
    pub family: Range<u16>,
}

/// A troop that is waiting to enter the field.
#[derive(Clone, Copy)]
pub struct QueuedTroop {
    /// The troop enters in the first tick after this one.
    pub after: Ticks,
    /// An index into the queue's groups.
    pub group: u16,
    /// Where the troop enters. This may be inside an obstacle, which
    /// `SpawnGroup::resolve_spawn_position` corrects.
    pub place: Vec2,
    /// A random number that decides which point of its exit the troop heads for, or how it wanders.
    pub luck: u32,
    /// How many gates count as already passed. An offspring inherits this from its parent.
    pub leg: u8,
}

impl SpawnGroup {
    fn new(battlefield: &Battlefield, group: Group, family: Range<u16>) -> Self {
        let kind = battlefield.level.troop_kind(&group);
        let walks = kind.gait != Gait::Fly && group.count > 0;
        Self {
            nav_route: walks.then(|| battlefield.terrain.nav_route(&group, kind)),
            group,
            family,
        }
    }

    /// Returns the nearest position to `position` where a troop of this group can stand and reach
    /// its gates, with its nav grid region.
    pub fn settle(&self, battlefield: &Battlefield, place: Vec2) -> (Vec2, Region) {
        self.nav_route
            .as_ref()
            .and_then(|nav_route| nav_route.settle(&battlefield.terrain.ground, place))
            .unwrap_or((place, Region::default()))
    }

    /// Returns where a troop of this group enters as the offspring of a troop at `parent`. That is
    /// `wanted`, unless making room there would put it on the far side of a wall. It is then the
    /// nearest position, in widening rings around the parent, that keeps it on the parent's side.
    fn birthplace(&self, battlefield: &Battlefield, parent: Vec2, wanted: Vec2) -> Vec2 {
        let solid = &battlefield.terrain.ground.solid;
        let is_in_line = |place: Vec2| solid.is_clear(Segment::new(parent, place), LINE_WIDTH);
        // A flier needs no room, and a parent that died over a rock has no side.
        if self.nav_route.is_none() || !is_in_line(parent) {
            return wanted;
        }
        let radius = battlefield.level.troop_kind(&self.group).radius;
        let rings = RINGS.into_iter().flat_map(|ring| {
            (0..16).map(move |nth| parent + angle::direction(22.5 * nth as f32) * ring * radius)
        });
        let mut places = [wanted, parent].into_iter().chain(rings);
        places.find(|&place| is_in_line(self.settle(battlefield, place).0)).unwrap_or(wanted)
    }

    /// Returns the unit vector from `at` toward the gate of `leg`, which is the way a new troop
    /// faces.
    pub fn heading(&self, at: Vec2, leg: u8) -> Vec2 {
        (-self.group.gates[usize::from(leg)].line.offset(at)).normalize_or(Vec2::NEG_Y)
    }
}

impl SpawnQueue {
    /// Creates the queue for `wave`, which counts from 0. The result depends only on the
    /// battlefield and its seed.
    pub fn new(battlefield: &Battlefield, wave: usize) -> Self {
        let listed = battlefield.scenario.waves.get(wave).into_iter().flat_map(|wave| &wave.groups);
        let mut spawn_queue = Self {
            groups: Vec::new(),
            troops: VecDeque::with_capacity(listed.clone().map(|group| group.count as usize).sum()),
            gate_bounds: Rect::EMPTY,
            has_taunts: false,
            random: Xoshiro256PlusPlus::seed_from_u64(
                battlefield.seed ^ (wave as u64).rotate_right(16),
            ),
        };
        for group in listed {
            let index = spawn_queue.add_group(battlefield, group);
            let Self { troops, random, .. } = &mut spawn_queue;
            let speed = group.speed(battlefield.level.troop_kind(group));
            for nth in 0..group.count {
                let (place, after) =
                    group.entry(nth, battlefield.level.map.size, speed, || random.random());
                troops.push_back(QueuedTroop {
                    after,
                    group: index,
                    place,
                    luck: random.next_u32(),
                    leg: 0,
                });
            }
        }
        spawn_queue.troops.make_contiguous().sort_by_key(|entry| entry.after);
        spawn_queue
    }

    /// Adds `group` and the groups of its offspring, without queueing any troops, and returns the
    /// index of `group`.
    pub fn add_group(&mut self, battlefield: &Battlefield, group: &Group) -> u16 {
        for gate in group.gates.iter() {
            self.gate_bounds = self.gate_bounds.union(gate.line.bounds());
        }
        let members: Vec<_> = group.with_offspring(&battlefield.level.units).collect();
        self.has_taunts |=
            members.iter().any(|member| battlefield.troop(member.troop).has(&Trait::Taunt));
        let family = self.groups.len() as u16..(self.groups.len() + members.len()) as u16;
        self.groups
            .extend(members.into_iter().map(|it| SpawnGroup::new(battlefield, it, family.clone())));
        family.start
    }

    /// Removes and returns the next troop that is due to enter by the tick `now`, if there is one.
    pub fn pop_due(&mut self, now: Ticks) -> Option<QueuedTroop> {
        self.troops.pop_front_if(|troop| troop.after < now)
    }

    /// Returns how many troops have yet to enter.
    pub fn waiting(&self) -> usize {
        self.troops.len()
    }

    pub fn group_of(&self, troop: &Troop) -> &SpawnGroup {
        &self.groups[usize::from(troop.group)]
    }

    /// Queues a replacement troop for `group`, if that group respawns.
    pub(super) fn respawn(&mut self, group: u16) {
        if let Some(gate) = &self.groups[usize::from(group)].group.respawn {
            self.add(group, gate.line);
        }
    }

    /// Queues one troop of `group` to enter in the next tick, at a random point of `gate`.
    pub fn add(&mut self, group: u16, gate: Segment) {
        let place = gate.at(self.random.random());
        self.add_at(group, place, 0);
    }

    /// Queues the offspring in `brood` to enter in the next tick, spread over the body of `parent`,
    /// which is at `at` and has passed `leg` gates.
    ///
    /// `on_field` is the number of troops on the field. Offspring that would exceed the troop
    /// limit, as they could in an endless wave, are dropped.
    pub(super) fn add_brood(
        &mut self,
        battlefield: &Battlefield,
        brood: &Brood,
        parent: &Troop,
        at: Vec2,
        leg: u8,
        on_field: u64,
    ) {
        let (level, parents) = (&battlefield.level, self.group_of(parent));
        let kind = level.units.troop_named(&brood.troop);
        let is_theirs = |&index: &u16| Some(self.groups[usize::from(index)].group.troop) == kind;
        let Some(group) = parents.family.clone().find(is_theirs) else { return };
        // A parent that dies on its last step has passed every gate.
        let leg = leg.min(parents.group.gates.len() as u8 - 1);
        let room = limits::TROOPS.saturating_sub(on_field as usize + self.waiting());
        for nth in (0..brood.count).take(room) {
            let out = ((nth as f32 + 0.5) / brood.count as f32).sqrt();
            let offset = angle::direction(angle::GOLDEN * nth as f32) * out;
            let place = at + offset * battlefield.troop(parent.kind).radius;
            let place = place.clamp(Vec2::ZERO, level.map.size);
            let place = self.groups[usize::from(group)].birthplace(battlefield, at, place);
            self.add_at(group, place, leg);
        }
    }

    /// Queues one troop of `group` to enter at `position` in the next tick.
    fn add_at(&mut self, group: u16, place: Vec2, leg: u8) {
        let entry =
            QueuedTroop { after: Ticks(0), group, place, luck: self.random.next_u32(), leg };
        self.troops.insert(self.troops.partition_point(|entry| entry.after == Ticks(0)), entry);
    }

    /// Returns the next random number without advancing the generator. The checksum uses this.
    pub fn peek(&self) -> u64 {
        self.random.clone().next_u64()
    }
}
