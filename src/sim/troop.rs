//! What every troop is made of, and how it leaves the field.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    Now, Stage, Standing,
    course::{Arrivals, Course},
    movement::{Position, Velocity},
    roster::Roster,
};
use crate::level::{Ticks, TroopKindId};

/// Counts from 0 in order of creation, across waves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct TroopId(pub u32);

#[derive(Component, Clone, Copy)]
#[require(Velocity, Noticed)]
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

/// The troops that have been killed in this tick.
#[derive(Resource, Default)]
pub struct Fallen(Vec<Entity>);

impl Health {
    /// Hurts `troop`, whose health this is.
    pub fn lose(&mut self, damage: u32, troop: Entity, fallen: &mut Fallen) {
        fallen.0.extend((1..=damage).contains(&self.0).then_some(troop));
        self.0 = self.0.saturating_sub(damage);
    }
}

/// What the turrets know of it. Tick 0 stands for never.
#[derive(Component, Clone, Copy, Default)]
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
    troops: Query<(Entity, &Troop, &Position, &Velocity, &Health, Option<&Course>)>,
    (stage, arrivals, fallen): (Res<Stage>, Res<Arrivals>, ResMut<Fallen>),
    (mut standing, mut roster): (ResMut<Standing>, ResMut<Roster>),
    mut removed: MessageWriter<Removed>,
) {
    let mut gone = Vec::new();
    let mut leaving = std::mem::take(&mut fallen.into_inner().0);
    leaving.extend(
        arrivals
            .iter()
            .filter(|&&troop| troops.get(troop).is_ok_and(|(.., health, _)| health.0 > 0)),
    );
    for (entity, &troop, at, velocity, health, course) in troops.iter_many(leaving) {
        commands.entity(entity).despawn();
        gone.extend(Fate::of(health, course).map(|fate| Removed {
            troop,
            fate,
            health: health.0,
            at: at.0,
            velocity: velocity.0,
        }));
    }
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
