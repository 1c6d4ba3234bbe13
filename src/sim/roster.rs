//! Who enters the field, where and when.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Now, Stage, Standing,
    coast::Coast,
    course::Course,
    cover::Cover,
    dazzle::Dazzler,
    gait::{
        Fly,
        dodge::{Dodge, Runner},
        march::March,
        sneak::Sneak,
        wander::Wander,
    },
    movement::{Feet, Intent, Position},
    troop::{Body, Health, Troop, TroopId},
};
use crate::{
    geometry::{Segment, angle},
    ground::{Region, Way},
    level::{Gait, Group, TICKS_PER_SECOND, Ticks},
};

/// The wave's troops, drawn before it starts, so that a preview shows what will really come.
#[derive(Resource)]
pub struct Roster {
    pub parties: Vec<Party>,
    /// In the order that they enter.
    pub entries: VecDeque<Entry>,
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
    pub fn new(stage: &Stage, group: Group) -> Self {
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
        let parties: Vec<_> = groups.map(|group| Party::new(stage, group.clone())).collect();
        let mut random =
            Xoshiro256PlusPlus::seed_from_u64(stage.seed ^ (wave as u64).rotate_right(16));
        let mut entries =
            Vec::with_capacity(parties.iter().map(|party| party.group.count as usize).sum());
        for (Party { group, .. }, party) in parties.iter().zip(0..) {
            let speed = stage.level.troop_kind(group).speed * group.pace;
            for index in 0..group.count {
                let (place, after) =
                    group.entry(index, stage.level.map.size, speed, || random.random());
                entries.push(Entry { after, party, place, luck: random.next_u32() });
            }
        }
        entries.sort_by_key(|entry| entry.after);
        Self { parties, entries: entries.into(), random }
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

pub(super) fn spawn(world: &mut World) {
    let now = **world.resource::<Now>();
    if world.resource::<Roster>().entries.front().is_none_or(|entry| entry.after >= now) {
        return;
    }
    let stage = world.resource::<Stage>().clone();
    world.resource_scope(|world, mut roster: Mut<Roster>| {
        while let Some(entry) = roster.entries.pop_front_if(|entry| entry.after < now) {
            enter(world, &stage, &roster.parties[usize::from(entry.party)], entry);
        }
        if roster.entries.capacity() > 1024 + 4 * roster.entries.len() {
            roster.entries.shrink_to_fit();
        }
    });
}

fn enter(world: &mut World, stage: &Stage, party: &Party, entry: Entry) {
    let tally = &mut world.resource_mut::<Standing>().into_inner().tally;
    let id = TroopId(tally.spawned as u32);
    tally.spawned += 1;

    let (group, kind) = (&party.group, stage.level.troop_kind(&party.group));
    let (at, region) = party.settle(stage, entry.place);
    let share = entry.luck as f32 / u32::MAX as f32;
    let ahead =
        if kind.gait == Gait::Wander { angle::direction(360.0 * share) } else { party.heading(at) };
    let course = Course::new(group, region, share);
    let common = (
        Troop { id, kind: group.troop, party: entry.party },
        Body { radius: kind.radius, speed: kind.speed * group.pace / TICKS_PER_SECOND },
        Health(kind.health),
        Position(at),
        Intent::rest(ahead),
    );
    let mut troop = match kind.gait {
        Gait::March => {
            world.spawn((common, course, Feet::default(), March::default(), Coast::default()))
        }
        Gait::Dodge => {
            world.spawn((common, course, Feet::default(), Runner::new(ahead), Dodge::default()))
        }
        Gait::Sneak => world.spawn((common, course, Feet::default(), Sneak::default())),
        Gait::Fly => world.spawn((common, course, Fly)),
        Gait::Wander => world.spawn((
            common,
            Feet::default(),
            Runner::new(ahead),
            Wander::new(ahead, entry.luck),
        )),
    };
    if kind.cover {
        troop.insert(Cover);
    }
    if let Some(eyes) = kind.eyes {
        troop.insert(Dazzler::new(eyes));
    }
}
