//! Takes the troops that are awake through their step, a few at a time.
//!
//! In a large battle they lie scattered through memory, and waiting for one takes longer than
//! moving it. So while the systems work on one small batch, the next is on its way into the
//! processor's cache. The systems need know nothing of that: [`Batch::iter`] sees to it.

use std::{
    hint::black_box,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use bevy::{
    ecs::{entity::Entities, schedule::ScheduleLabel},
    prelude::*,
};

use super::{
    Stage,
    coast::{Awake, Coast},
    course::{Arrivals, Course},
    gait::march::March,
    movement::{Feet, Intent, Position, Velocity},
    troop::{Body, Troop},
};
use crate::geometry::cache::Address;

const BATCH: usize = 64;

/// Runs once for each [`Batch`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stride;

/// The troops that the systems of [`Stride`] visit.
#[derive(Resource, Default)]
pub struct Batch {
    troops: Vec<Entity>,
    next: Vec<Entity>,
    /// Where the next batch's components lie. Asked for all at once, they would stall the processor.
    /// There are four to a troop, one for each system that always runs.
    portions: Vec<[Address; 3]>,
    /// Atomic so that the systems need only `Res<Batch>`.
    portions_fetched: AtomicUsize,
}

impl Batch {
    /// With each troop that it gives, it fetches a little of the next batch.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.troops.iter().copied().inspect(|_| {
            let fetched = self.portions_fetched.load(Relaxed);
            if let Some(portion) = self.portions.get(fetched) {
                portion.iter().copied().for_each(Address::fetch);
                self.portions_fetched.store(fetched + 1, Relaxed);
            }
        })
    }
}

pub fn stride(world: &mut World) {
    world.resource_mut::<Arrivals>().clear();
    world.resource::<Stage>().terrain.ground.solid.fetch_for(world.resource::<Awake>().len());
    world.schedule_scope(Stride, |world, schedule| {
        world.resource_scope(|world, awake: Mut<Awake>| {
            let mut batches = awake.chunks(BATCH).peekable();
            while let Some(troops) = batches.next() {
                let batch = world.resource_mut::<Batch>().into_inner();
                troops.clone_into(&mut batch.troops);
                batches.peek().copied().unwrap_or_default().clone_into(&mut batch.next);
                schedule.run(world);
            }
        });
    });
}

type Marcher<'a> = (
    (&'a Troop, &'a Body, &'a Course, &'a March, &'a Coast),
    (&'a Intent, &'a Feet, &'a Position, &'a Velocity),
);

/// Finds where the next batch lies. Other gaits are always awake, so they lie in order.
pub(super) fn locate_next(marchers: Query<Marcher>, entities: &Entities, batch: ResMut<Batch>) {
    let Batch { troops, next, portions, portions_fetched } = batch.into_inner();
    // This batch has arrived, so the boxes that it points to can be asked for.
    for detour in marchers.iter_many(&*troops).filter_map(|((.., march, _), _)| march.detour()) {
        Address::of(detour).fetch();
    }
    // Reads Bevy's own record of each: only in a loop this short are many waited for at once.
    black_box(next.iter().filter(|&&troop| entities.contains(troop)).count());

    portions.clear();
    *portions_fetched.get_mut() = 0;
    for ((troop, body, course, march, coast), (intent, feet, at, velocity)) in
        marchers.iter_many(&*next)
    {
        portions.extend([
            [Address::of(troop), Address::of(body), Address::of(march)],
            [Address::of(course), Address::end_of(course), Address::of(intent)],
            [Address::of(coast), Address::end_of(coast), Address::end_of(intent)],
            [Address::of(feet), Address::of(at), Address::of(velocity)],
        ]);
    }
}
