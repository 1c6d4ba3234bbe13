//! Takes the troops that are awake through their step, a few at a time.
//!
//! In a large battle they lie scattered through memory, and fetching one costs more than moving it.
//! A small batch stays in the processor's cache from the first of its systems to the last.

use std::hint::black_box;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use super::{
    coast::Awake,
    course::{Arrivals, Course},
    gait::march::March,
    movement::{Feet, Intent, Position, Velocity},
    troop::{Body, Troop},
};

const BATCH: usize = 64;

/// Runs once for each [`Batch`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stride;

/// The troops that the systems of [`Stride`] visit.
#[derive(Resource, Default, Deref)]
pub struct Batch(Vec<Entity>);

pub fn stride(world: &mut World) {
    world.resource_mut::<Arrivals>().clear();
    world.schedule_scope(Stride, |world, schedule| {
        world.resource_scope(|world, awake: Mut<Awake>| {
            for troops in awake.chunks(BATCH) {
                troops.clone_into(&mut world.resource_mut::<Batch>().0);
                schedule.run(world);
            }
        });
    });
}

type Marcher<'a> =
    (&'a Troop, &'a Position, &'a Velocity, &'a Body, &'a Intent, &'a Course, &'a Feet, &'a March);

/// Reads what the systems after it will, to no other end: only in a loop this short does the
/// processor wait for many troops at once.
pub(super) fn fetch(marchers: Query<Marcher>, batch: Res<Batch>) {
    for (troop, at, velocity, body, intent, course, feet, march) in marchers.iter_many(batch.iter())
    {
        black_box((*troop, *at, *velocity, *body, *intent, *course, *feet, march.is_on_detour()));
    }
}
