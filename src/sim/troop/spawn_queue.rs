//! Who enters the field, where and when.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::components::Troop;
use crate::{
    geometry::Segment,
    ground::{NavRoute, Region},
    level::{Gait, Group, Ticks},
    sim::core::Battlefield,
};

/// The wave's troops, drawn before it starts, so that a preview shows what will really come.
#[derive(Resource)]
pub struct SpawnQueue {
    pub groups: Vec<SpawnGroup>,
    /// In the order that they enter.
    pub troops: VecDeque<QueuedTroop>,
    /// A box round every gate that some group heads for.
    pub gate_bounds: Rect,

    random: Xoshiro256PlusPlus,
}

/// A group, with the way that it walks.
#[derive(Clone)]
pub struct SpawnGroup {
    pub group: Group,
    /// None for those that fly.
    pub nav_route: Option<Arc<NavRoute>>,
}

#[derive(Clone, Copy)]
pub struct QueuedTroop {
    /// It enters in the tick after this.
    pub after: Ticks,
    /// An index into the queue's groups.
    pub group: u16,
    /// It may lie in an obstacle; see [`SpawnGroup::settle`].
    pub place: Vec2,
    /// Decides the rest: the point of its exit, or how it wanders.
    pub luck: u32,
}

impl SpawnGroup {
    fn new(battlefield: &Battlefield, group: Group) -> Self {
        let kind = battlefield.level.troop_kind(&group);
        let walks = kind.gait != Gait::Fly && group.count > 0;
        Self { nav_route: walks.then(|| battlefield.terrain.nav_route(&group, kind)), group }
    }

    /// Where one that enters at `place` really stands.
    pub fn settle(&self, battlefield: &Battlefield, place: Vec2) -> (Vec2, Region) {
        self.nav_route
            .as_ref()
            .and_then(|nav_route| nav_route.settle(&battlefield.terrain.ground, place))
            .unwrap_or((place, Region::default()))
    }

    /// The unit vector that one at `at` sets off along.
    pub fn heading(&self, at: Vec2) -> Vec2 {
        (-self.group.gates[0].line.offset(at)).normalize_or(Vec2::NEG_Y)
    }
}

impl SpawnQueue {
    pub fn new(battlefield: &Battlefield, wave: usize) -> Self {
        let listed = battlefield.level.waves.get(wave).into_iter().flat_map(|wave| &wave.groups);
        let mut spawn_queue = Self {
            groups: Vec::new(),
            troops: VecDeque::with_capacity(listed.clone().map(|group| group.count as usize).sum()),
            gate_bounds: Rect::EMPTY,
            random: Xoshiro256PlusPlus::seed_from_u64(
                battlefield.seed ^ (wave as u64).rotate_right(16),
            ),
        };
        for group in listed {
            let index = spawn_queue.add_group(battlefield, group.clone());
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
                });
            }
        }
        spawn_queue.troops.make_contiguous().sort_by_key(|entry| entry.after);
        spawn_queue
    }

    /// Adds a group, with nobody waiting in it, and gives its index.
    pub fn add_group(&mut self, battlefield: &Battlefield, group: Group) -> u16 {
        for gate in group.gates.iter() {
            self.gate_bounds = self.gate_bounds.union(gate.line.bounds());
        }
        self.groups.push(SpawnGroup::new(battlefield, group));
        self.groups.len() as u16 - 1
    }

    /// The next troop that enters in the tick `now`.
    pub fn pop_due(&mut self, now: Ticks) -> Option<QueuedTroop> {
        self.troops.pop_front_if(|troop| troop.after < now)
    }

    pub fn waiting(&self) -> usize {
        self.troops.len()
    }

    pub fn group_of(&self, troop: &Troop) -> &SpawnGroup {
        &self.groups[usize::from(troop.group)]
    }

    /// Has one more of `group` enter, if it is one whose troops come back.
    pub(super) fn respawn(&mut self, group: u16) {
        if let Some(gate) = &self.groups[usize::from(group)].group.respawn {
            self.add(group, gate.line);
        }
    }

    /// Has one more of `group` enter in the next tick, at a random point of `gate`.
    pub fn add(&mut self, group: u16, gate: Segment) {
        let entry = QueuedTroop {
            after: Ticks(0),
            group,
            place: gate.at(self.random.random()),
            luck: self.random.next_u32(),
        };
        self.troops.insert(self.troops.partition_point(|entry| entry.after == Ticks(0)), entry);
    }

    /// The next random number, without drawing it.
    pub fn peek(&self) -> u64 {
        self.random.clone().next_u64()
    }
}
