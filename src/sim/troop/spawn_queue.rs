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
const OFFSPRING_RING_RADII: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// Walls have no thickness, so a line needs some width to be stopped by one.
const WALL_TEST_RADIUS: f32 = 0.001;

/// The troops of the current wave that have yet to enter. They are generated before the wave
/// starts, so that a preview shows what will really come.
#[derive(Resource)]
pub struct SpawnQueue {
    /// The wave's groups, and groups for their offspring. A troop's `group` is an index into this.
    pub groups: Vec<SpawnGroup>,
    /// The waiting troops, in the order that they enter.
    pub troops: VecDeque<QueuedTroop>,
    /// The bounding box of every gate that any group heads for.
    pub gate_bounds: Rect,
    /// Whether the troops of any group taunt.
    pub has_taunts: bool,
    /// Whether walkers take up room, and push each other apart.
    pub is_crowd: bool,
    /// The source of the wave's random spawn positions, and of each troop's seed.
    rng: Xoshiro256PlusPlus,
}

/// A group of troops in the current wave, with its navigation data.
#[derive(Clone)]
pub struct SpawnGroup {
    /// The group's definition: its kind of troop, its count and its gates.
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
    pub enters_after: Ticks,
    /// An index into the queue's groups.
    pub group: u16,
    /// Where the troop enters. This may be inside an obstacle, which
    /// `SpawnGroup::resolve_spawn_position` corrects.
    pub position: Vec2,
    /// A random number that decides which point of its exit the troop heads for, or how it wanders.
    pub seed: u32,
    /// How many gates count as already passed. An offspring inherits this from its parent.
    pub leg: u8,
}

impl SpawnGroup {
    /// Wraps `group`, and finds the paths to its gates if it walks. See the field for `family`.
    fn new(battlefield: &Battlefield, group: Group, family: Range<u16>) -> Self {
        let kind = battlefield.troop_kind(group.troop);
        let is_walker = kind.gait != Gait::Fly && group.count > 0;
        Self {
            nav_route: is_walker.then(|| battlefield.terrain.nav_route(&group, kind)),
            group,
            family,
        }
    }

    /// Returns the nearest position to `position` where a troop of this group can stand and reach
    /// its gates, with its nav grid region.
    pub fn resolve_spawn_position(
        &self,
        battlefield: &Battlefield,
        position: Vec2,
    ) -> (Vec2, Region) {
        self.nav_route
            .as_ref()
            .and_then(|nav_route| {
                nav_route.nearest_start_position(&battlefield.terrain.ground, position)
            })
            .unwrap_or((position, Region::default()))
    }

    /// Returns where a troop of this group enters as the offspring of a troop at `parent`. That is
    /// `desired`, unless making room there would put it on the far side of a wall. It is then the
    /// nearest position, in widening rings around the parent, that keeps it on the parent's side.
    pub fn offspring_position(
        &self,
        battlefield: &Battlefield,
        parent_position: Vec2,
        desired: Vec2,
    ) -> Vec2 {
        let obstacles = &battlefield.terrain.ground.obstacles;
        let is_on_parent_side = |position: Vec2| {
            obstacles.is_clear(Segment::new(parent_position, position), WALL_TEST_RADIUS)
        };
        // A flier needs no room, and a parent that died over a rock has no side.
        if self.nav_route.is_none() || !is_on_parent_side(parent_position) {
            return desired;
        }
        let radius = battlefield.troop_kind(self.group.troop).radius;
        let rings = OFFSPRING_RING_RADII.into_iter().flat_map(|ring| {
            (0..16).map(move |index| {
                parent_position + angle::direction(22.5 * index as f32) * ring * radius
            })
        });
        let mut candidates = [desired, parent_position].into_iter().chain(rings);
        candidates
            .find(|&position| {
                is_on_parent_side(self.resolve_spawn_position(battlefield, position).0)
            })
            .unwrap_or(desired)
    }

    /// Returns the unit vector from `at` toward the gate of `leg`, which is the way a new troop
    /// faces.
    pub fn direction_to_gate(&self, position: Vec2, leg: u8) -> Vec2 {
        (-self.group.gates[usize::from(leg)].line.offset_to(position)).normalize_or(Vec2::NEG_Y)
    }
}

impl SpawnQueue {
    /// Creates the queue for `wave`, which counts from 0. The result depends only on the
    /// battlefield and its seed.
    pub fn new(battlefield: &Battlefield, wave: usize) -> Self {
        let wave_groups =
            battlefield.scenario.waves.get(wave).into_iter().flat_map(|wave| &wave.groups);
        let mut spawn_queue = Self {
            groups: Vec::new(),
            troops: VecDeque::with_capacity(
                wave_groups.clone().map(|group| group.count as usize).sum(),
            ),
            gate_bounds: Rect::EMPTY,
            has_taunts: false,
            is_crowd: battlefield.level.crowd,
            rng: Xoshiro256PlusPlus::seed_from_u64(
                battlefield.seed ^ (wave as u64).rotate_right(16),
            ),
        };
        for group in wave_groups {
            let group_index = spawn_queue.add_group(battlefield, group);
            let Self { troops, rng, .. } = &mut spawn_queue;
            let speed = group.speed(battlefield.troop_kind(group.troop));
            for troop_index in 0..group.count {
                let (position, enters_after) =
                    group.entry(troop_index, battlefield.level.map.size, speed, || rng.random());
                troops.push_back(QueuedTroop {
                    enters_after,
                    group: group_index,
                    position,
                    seed: rng.next_u32(),
                    leg: 0,
                });
            }
        }
        spawn_queue.troops.make_contiguous().sort_by_key(|entry| entry.enters_after);
        spawn_queue
    }

    /// Adds `group` and the groups of its offspring, without queueing any troops, and returns the
    /// index of `group`.
    pub fn add_group(&mut self, battlefield: &Battlefield, group: &Group) -> u16 {
        for gate in group.gates.iter() {
            self.gate_bounds = self.gate_bounds.union(gate.line.bounds());
        }
        let members: Vec<_> = group.with_offspring(&battlefield.scenario.units).collect();
        self.has_taunts |= members
            .iter()
            .any(|member| battlefield.troop_kind(member.troop).has_trait(&Trait::Taunt));
        let family = self.groups.len() as u16..(self.groups.len() + members.len()) as u16;
        self.groups.extend(
            members.into_iter().map(|member| SpawnGroup::new(battlefield, member, family.clone())),
        );
        family.start
    }

    /// Removes and returns the next troop that is due to enter by the tick `now`, if there is one.
    pub fn pop_due(&mut self, now: Ticks) -> Option<QueuedTroop> {
        self.troops.pop_front_if(|troop| troop.enters_after < now)
    }

    /// Returns how many troops have yet to enter.
    pub fn waiting_count(&self) -> usize {
        self.troops.len()
    }

    /// Returns the group that `troop` was spawned in.
    pub fn group_of(&self, troop: &Troop) -> &SpawnGroup {
        &self.groups[usize::from(troop.group)]
    }

    /// Returns the index of the group for the offspring of `parent` whose kind is called `name`.
    pub fn offspring_group(
        &self,
        battlefield: &Battlefield,
        parent: &Troop,
        name: &str,
    ) -> Option<u16> {
        let kind = battlefield.scenario.units.troop_named(name)?;
        self.group_of(parent)
            .family
            .clone()
            .find(|&index| self.groups[usize::from(index)].group.troop == kind)
    }

    /// Finds every group's paths again, after the terrain has changed.
    pub fn renew_routes(&mut self, battlefield: &Battlefield) {
        for old in &mut self.groups {
            *old = SpawnGroup::new(battlefield, old.group.clone(), old.family.clone());
        }
    }

    /// Queues a replacement troop for `group`, if that group respawns.
    pub(super) fn respawn(&mut self, group: u16) {
        if let Some(gate) = &self.groups[usize::from(group)].group.respawn {
            self.queue_at_gate(group, gate.line);
        }
    }

    /// Queues one troop of `group` to enter in the next tick, at a random point of `gate`.
    pub fn queue_at_gate(&mut self, group: u16, gate: Segment) {
        let position = gate.point_at(self.rng.random());
        self.queue_at_position(group, position, 0);
    }

    /// Queues the offspring in `brood` to enter in the next tick, spread over the body of `parent`,
    /// which is at `at` and has passed `leg` gates.
    ///
    /// `troops_on_field` is the number of troops on the field. Offspring that would exceed the
    /// troop limit, as they could in an endless wave, are dropped.
    pub fn queue_offspring(
        &mut self,
        battlefield: &Battlefield,
        brood: &Brood,
        parent: &Troop,
        parent_position: Vec2,
        leg: u8,
        troops_on_field: u64,
    ) {
        let (level, parent_group) = (&battlefield.level, self.group_of(parent));
        let Some(group) = self.offspring_group(battlefield, parent, &brood.troop) else { return };
        // A parent that dies on its last step has passed every gate.
        let leg = leg.min(parent_group.group.gates.len() as u8 - 1);
        let capacity_left =
            limits::MAX_TROOPS.saturating_sub(troops_on_field as usize + self.waiting_count());
        for index in (0..brood.count).take(capacity_left) {
            let radius_fraction = ((index as f32 + 0.5) / brood.count as f32).sqrt();
            let offset = angle::direction(angle::GOLDEN_ANGLE * index as f32) * radius_fraction;
            let position = parent_position + offset * battlefield.troop_kind(parent.kind).radius;
            let position = position.clamp(Vec2::ZERO, level.map.size);
            let position = self.groups[usize::from(group)].offspring_position(
                battlefield,
                parent_position,
                position,
            );
            self.queue_at_position(group, position, leg);
        }
    }

    /// Queues one troop of `group` to enter at `position` in the next tick.
    fn queue_at_position(&mut self, group: u16, position: Vec2, leg: u8) {
        let entry =
            QueuedTroop { enters_after: Ticks(0), group, position, seed: self.rng.next_u32(), leg };
        self.troops
            .insert(self.troops.partition_point(|entry| entry.enters_after == Ticks(0)), entry);
    }

    /// Returns the next random number without advancing the generator. The checksum uses this.
    pub fn peek_random(&self) -> u64 {
        self.rng.clone().next_u64()
    }
}
