//! What every troop is made of, and how it leaves the field.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    Now, Stage, Standing,
    coast::Awake,
    course::Course,
    movement::{Position, Velocity},
    roster::Roster,
    wave::OnField,
};
use crate::level::{Ticks, TroopKindId};

/// Counts from 0 in order of creation, across waves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct TroopId(pub u32);

#[derive(Component, Clone, Copy)]
#[require(OnField, Velocity, Noticed)]
pub struct Troop {
    pub id: TroopId,
    pub kind: TroopKindId,
    /// Which of the [`Roster`]'s parties it belongs to.
    pub party: u16,
}

#[derive(Component, Clone, Copy)]
pub struct Body {
    pub radius: f32,
    /// Units a tick, on dry ground.
    pub speed: f32,
}

/// At 0 the troop is dead, and is removed at the end of the tick.
#[derive(Component, Clone, Copy)]
pub struct Health(pub u32);

/// What the turrets know of it. Tick 0 stands for never.
#[derive(Component, Clone, Copy, Default, Hash)]
pub struct Noticed {
    pub last_seen: Ticks,
    pub marked_until: Ticks,
}

impl Noticed {
    /// Whether a turret saw it in this tick or the `memory` before.
    pub fn is_remembered(self, now: Now, memory: Ticks) -> bool {
        self.last_seen > Ticks(0) && now.since(self.last_seen) <= memory
    }

    pub fn is_seen(self, now: Now) -> bool {
        self.is_remembered(now, Ticks(0))
    }

    pub fn is_marked(self, now: Now) -> bool {
        self.marked_until > Ticks(0) && *now <= self.marked_until
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Killed,
    Leaked,
}

impl Fate {
    /// One that is killed on its last step has not leaked.
    pub fn of(health: &Health, course: Option<&Course>) -> Option<Self> {
        match health.0 {
            0 => Some(Self::Killed),
            _ => course.is_some_and(|course| course.has_arrived).then_some(Self::Leaked),
        }
    }
}

#[derive(Message, Clone, Copy)]
pub struct Removed {
    pub troop: Troop,
    pub fate: Fate,
    pub health: u32,
    pub at: Vec2,
    /// Units a tick.
    pub velocity: Vec2,
}

pub(super) fn remove(
    mut commands: Commands,
    (healths, courses): (Query<(Entity, &Health)>, Query<(Entity, &Health, &Course)>),
    details: Query<(&Troop, &Position, &Velocity, &Health)>,
    (stage, awake): (Res<Stage>, Res<Awake>),
    (mut standing, mut roster): (ResMut<Standing>, ResMut<Roster>),
    mut removed: MessageWriter<Removed>,
) {
    let tables = healths.contiguous_iter().into_iter().flatten();
    let killed = tables
        .flat_map(|(entities, healths)| entities.iter().zip(healths))
        .filter(|(_, health)| health.0 == 0);
    // Nobody coasts through a gate.
    let leaked = courses
        .iter_many(awake.iter())
        .filter(|&(_, health, course)| Fate::of(health, Some(course)) == Some(Fate::Leaked));
    let mut gone = Vec::new();
    killed
        .map(|(&entity, _)| (entity, Fate::Killed))
        .chain(leaked.map(|(entity, ..)| (entity, Fate::Leaked)))
        .for_each(|(entity, fate)| {
            if let Ok((&troop, at, velocity, health)) = details.get(entity) {
                commands.entity(entity).despawn();
                gone.push(Removed {
                    troop,
                    fate,
                    health: health.0,
                    at: at.0,
                    velocity: velocity.0,
                });
            }
        });
    gone.sort_unstable_by_key(|gone| gone.troop.id);
    for Removed { troop, fate, .. } in &gone {
        match fate {
            Fate::Killed => standing.tally.killed += 1,
            Fate::Leaked => {
                standing.tally.leaked += 1;
                standing.lives_lost += u64::from(stage.level.units.troop(troop.kind).lives);
            }
        }
        roster.bring_back(troop.party);
    }
    removed.write_batch(gone);
}
