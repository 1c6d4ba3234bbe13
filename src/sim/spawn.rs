//! Puts the troops that are due onto the field, each with the components of its gait and traits.

use bevy::{ecs::bundle::NoBundleEffect, prelude::*};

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
    roster::{Entry, Party, Roster},
    troop::{Body, Health, Troop, TroopId},
};
use crate::{
    geometry::angle,
    level::{Gait, TICKS_PER_SECOND, TroopKind},
};

/// A troop about to enter.
struct Recruit {
    /// What every troop has.
    kit: (Troop, Body, Health, Position, Intent),
    course: Course,
    ahead: Vec2,
    luck: u32,
}

pub(super) fn spawn(world: &mut World) {
    let now = **world.resource::<Now>();
    let due = world.resource::<Roster>().entries.partition_point(|entry| entry.after < now);
    if due == 0 {
        return;
    }
    let stage = world.resource::<Stage>().clone();
    let tally = &mut world.resource_mut::<Standing>().into_inner().tally;
    let mut ids = (tally.spawned..).map(|count| TroopId(count as u32));
    tally.spawned += due as u64;
    world.resource_scope(|world, roster: Mut<Roster>| {
        let Roster { parties, entries, .. } = roster.into_inner();
        let party = |entry: &Entry| &parties[usize::from(entry.party)];
        // In batches, so that each table grows once and by no more than it must.
        let mut left = due;
        while left > 0 {
            let kind = party(&entries[0]).group.troop;
            let count = entries
                .iter()
                .take(left)
                .take_while(|entry| party(entry).group.troop == kind)
                .count();
            let batch = entries.drain(..count).zip(ids.by_ref().take(count));
            let recruits = batch.map(|(entry, id)| Recruit::new(&stage, party(&entry), entry, id));
            enter(world, stage.level.units.troop(kind), recruits);
            left -= count;
        }
        if entries.capacity() > 1024 + 4 * entries.len() {
            entries.shrink_to_fit();
        }
    });
}

impl Recruit {
    fn new(stage: &Stage, party: &Party, entry: Entry, id: TroopId) -> Self {
        let (group, kind) = (&party.group, stage.level.troop_kind(&party.group));
        let (at, region) = party.settle(stage, entry.place);
        let share = entry.luck as f32 / u32::MAX as f32;
        let ahead = if kind.gait == Gait::Wander {
            angle::direction(360.0 * share)
        } else {
            party.heading(at)
        };
        let kit = (
            Troop { id, kind: group.troop, party: entry.party },
            Body { radius: kind.radius, speed: kind.speed * group.pace / TICKS_PER_SECOND },
            Health(kind.health),
            Position(at),
            Intent::rest(ahead),
        );
        Self { kit, course: Course::new(group, region, share), ahead, luck: entry.luck }
    }
}

fn enter(world: &mut World, kind: &TroopKind, recruits: impl Iterator<Item = Recruit>) {
    let feet = Feet::default();
    match kind.gait {
        Gait::March => add(
            world,
            kind,
            recruits.map(|new| (new.kit, new.course, feet, March::default(), Coast::default())),
        ),
        Gait::Dodge => add(
            world,
            kind,
            recruits
                .map(|new| (new.kit, new.course, feet, Runner::new(new.ahead), Dodge::default())),
        ),
        Gait::Sneak => {
            add(world, kind, recruits.map(|new| (new.kit, new.course, feet, Sneak::default())))
        }
        Gait::Fly => add(world, kind, recruits.map(|new| (new.kit, new.course, Fly))),
        Gait::Wander => add(
            world,
            kind,
            recruits.map(|new| {
                (new.kit, feet, Runner::new(new.ahead), Wander::new(new.ahead, new.luck))
            }),
        ),
    }
}

/// Spawns `troops` with the traits of their `kind`.
fn add(
    world: &mut World,
    kind: &TroopKind,
    troops: impl Iterator<Item: Bundle<Effect: NoBundleEffect>>,
) {
    let has_traits = kind.cover || kind.eyes.is_some();
    for troop in world.spawn_batch(troops).filter(|_| has_traits).collect::<Vec<_>>() {
        let mut troop = world.entity_mut(troop);
        if kind.cover {
            troop.insert(Cover);
        }
        if let Some(eyes) = kind.eyes {
            troop.insert(Dazzler::new(eyes));
        }
    }
}
