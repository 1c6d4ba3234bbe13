//! Shoves: movement that a troop did not choose, from a crowd or from a knock-back. A shove slides
//! along walls as a step does, but it never counts as a stall.

use bevy::prelude::*;

use super::{Body, Intent, SpawnQueue, Troop, Waypoints, wall::NearbyWalls};
use crate::{
    geometry::Capsule,
    level::Ticks,
    sim::core::{Battlefield, Position, TickCount, Velocity},
};

/// How far other things move a troop in this tick. It is emptied once it has been applied.
#[derive(Component, Default)]
pub struct Shove(pub Vec2);

/// Component of a troop that is being knocked back by the action `Push`.
#[derive(Component)]
#[require(Shove)]
pub struct Knockback {
    /// How far the troop is moved in each tick.
    step: Vec2,
    /// The last tick in which it is moved.
    until: Ticks,
}

impl Knockback {
    /// A knock-back is spread over this long.
    const DURATION: Ticks = Ticks::from_seconds(0.1);

    /// Returns a knock-back by `displacement` in all, which begins in the tick after `now`.
    pub fn new(displacement: Vec2, now: TickCount) -> Self {
        Self { step: displacement / Self::DURATION.0 as f32, until: now.0 + Self::DURATION }
    }
}

/// Adds each knock-back to its troop's `Shove`, and removes those that are over.
pub fn knock_back(
    mut commands: Commands,
    mut troops: Query<(Entity, &Knockback, &mut Shove)>,
    now: Res<TickCount>,
) {
    for (entity, knockback, mut shove) in &mut troops {
        shove.0 += knockback.step;
        if knockback.until <= now.0 {
            commands.entity(entity).remove::<Knockback>();
        }
    }
}

/// Adds to each troop's `Velocity` as much of its `Shove` as the walls allow. Fliers have no walls.
pub fn apply_shoves(
    mut troops: Populated<(
        &Troop,
        &Position,
        &Body,
        Option<&Waypoints>,
        Option<&mut NearbyWalls>,
        &mut Shove,
        &mut Intent,
        &mut Velocity,
    )>,
    battlefield: Res<Battlefield>,
    spawn_queue: Res<SpawnQueue>,
    // Scratch space, kept so that no tick allocates it.
    mut walls: Local<Vec<Capsule>>,
) {
    for (troop, position, body, waypoints, nearby, mut shove, mut intent, mut velocity) in
        &mut troops
    {
        let shove = std::mem::take(&mut shove.0);
        if shove == Vec2::ZERO {
            continue;
        }
        intent.is_shoved = true;
        let (ground, from) = (&battlefield.terrain.ground, position.0 + velocity.0);
        let route = waypoints.map(|waypoints| (waypoints, spawn_queue.group_of(troop)));
        let end = match nearby {
            Some(mut nearby) => {
                nearby.slide_shove(ground, &mut walls, from, shove, body.radius, route)
            }
            None => (from + shove).clamp(Vec2::ZERO, ground.size),
        };
        velocity.0 = end - position.0;
    }
}
