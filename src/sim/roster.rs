//! Who enters the field, where and when.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Stage, troop::Troop};
use crate::{
    geometry::Segment,
    ground::{Region, Way},
    level::{Gait, Group, TICKS_PER_SECOND, Ticks},
};

/// The wave's troops, drawn before it starts, so that a preview shows what will really come.
#[derive(Resource)]
pub struct Roster {
    pub parties: Vec<Party>,
    /// In the order that they enter.
    pub entries: VecDeque<Entry>,
    /// The most that any party's body can reach from its centre during one step.
    pub widest: f32,
    pub has_taunts: bool,
    random: Xoshiro256PlusPlus,
}

/// A group, with the way that it walks.
#[derive(Clone)]
pub struct Party {
    pub group: Group,
    /// None for those that fly.
    pub way: Option<Arc<Way>>,
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// It enters in the tick after this.
    pub after: Ticks,
    pub party: u16,
    /// It may lie in an obstacle; see [`Party::settle`].
    pub place: Vec2,
    /// Decides the rest: the point of its exit, or how it wanders.
    pub luck: u32,
}

impl Party {
    fn new(stage: &Stage, group: Group) -> Self {
        let kind = stage.level.troop_kind(&group);
        let gates = if kind.gait == Gait::Wander { Vec::new() } else { group.lines() };
        let walks = kind.gait != Gait::Fly && group.count > 0;
        Self { way: walks.then(|| stage.terrain.ground.way(kind.radius, &gates)), group }
    }

    /// Where one that enters at `place` really stands.
    pub fn settle(&self, stage: &Stage, place: Vec2) -> (Vec2, Region) {
        self.way
            .as_ref()
            .and_then(|way| way.settle(&stage.terrain.ground, place))
            .unwrap_or((place, Region::default()))
    }

    /// The unit vector that one at `at` sets off along.
    pub fn heading(&self, at: Vec2) -> Vec2 {
        (-self.group.gates[0].line.offset(at)).normalize_or(Vec2::NEG_Y)
    }
}

impl Roster {
    pub fn new(stage: &Stage, wave: usize) -> Self {
        let groups = stage.level.waves.get(wave).into_iter().flat_map(|wave| &wave.groups);
        let mut roster = Self {
            parties: Vec::new(),
            entries: VecDeque::with_capacity(
                groups.clone().map(|group| group.count as usize).sum(),
            ),
            widest: 0.0,
            has_taunts: false,
            random: Xoshiro256PlusPlus::seed_from_u64(stage.seed ^ (wave as u64).rotate_right(16)),
        };
        for group in groups {
            let party = roster.enlist(stage, group.clone());
            let Self { entries, random, .. } = &mut roster;
            let speed = stage.level.troop_kind(group).speed * group.pace;
            for index in 0..group.count {
                let (place, after) =
                    group.entry(index, stage.level.map.size, speed, || random.random());
                entries.push_back(Entry { after, party, place, luck: random.next_u32() });
            }
        }
        roster.entries.make_contiguous().sort_by_key(|entry| entry.after);
        roster
    }

    /// Adds a party, with nobody waiting in it, and gives its index.
    pub(super) fn enlist(&mut self, stage: &Stage, group: Group) -> u16 {
        let (kind, rivers) = (stage.level.troop_kind(&group), &stage.level.map.rivers);
        let fastest_water = rivers.iter().fold(1.0, |most: f32, &(_, pace)| most.max(pace));
        let stride = kind.speed * group.pace * fastest_water / TICKS_PER_SECOND;
        self.widest = self.widest.max(kind.radius + stride);
        self.has_taunts |= kind.taunt;
        self.parties.push(Party::new(stage, group));
        self.parties.len() as u16 - 1
    }

    pub fn waiting(&self) -> usize {
        self.entries.len()
    }

    pub fn party(&self, troop: &Troop) -> &Party {
        &self.parties[usize::from(troop.party)]
    }

    pub(super) fn bring_back(&mut self, party: u16) {
        if let Some(gate) = &self.parties[usize::from(party)].group.respawn {
            self.add(party, gate.line);
        }
    }

    /// Has one more of `party` enter in the next tick, at a random point of `gate`.
    pub(super) fn add(&mut self, party: u16, gate: Segment) {
        let entry = Entry {
            after: Ticks(0),
            party,
            place: gate.at(self.random.random()),
            luck: self.random.next_u32(),
        };
        self.entries.insert(self.entries.partition_point(|entry| entry.after == Ticks(0)), entry);
    }

    /// The next random number, without drawing it.
    pub(super) fn peek(&self) -> u64 {
        self.random.clone().next_u64()
    }
}
