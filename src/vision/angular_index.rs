//! An index of the obstacles round one point, bucketed by their direction from it.

use bevy::math::Vec2;

use super::shadow::{STEPS_PER_TURN, Shadow, pseudo_angle};
use crate::geometry::{Buckets, Capsule};

/// Slices are widened until the average shape is listed in no more than this many.
const SLICES_PER_SHAPE: usize = 16;

/// The obstacles round `centre`, bucketed into equal slices of direction, so that a line of sight
/// is tested only against those in its own slice.
pub(super) struct AngularIndex {
    /// The eye's position, from which all angles and distances are measured.
    centre: Vec2,
    /// One entry for each obstacle: the angles and distances that it may hide.
    shadows: Vec<Shadow>,
    /// The base-2 logarithm of a slice's width, in `pseudo_angle` steps.
    slice_shift: u32,
    /// Indices into `shadows`, by slice.
    slices: Buckets<u32>,
}

impl AngularIndex {
    /// Indexes `shapes` by their direction from an eye at `centre`.
    pub fn new(centre: Vec2, shapes: impl Iterator<Item = Capsule>) -> Self {
        let shadows: Vec<_> = shapes.map(|shape| Shadow::new(centre, shape)).collect();
        let steps: usize = shadows.iter().map(|shadow| shadow.width as usize).sum();
        let count = shadows.len().max(1);
        let width =
            (STEPS_PER_TURN as usize / count).max(steps / (SLICES_PER_SHAPE * count)).max(1);
        let slice_shift = width.ilog2();
        let slice_count = STEPS_PER_TURN >> slice_shift;
        // The slices that a shadow overlaps. The range may run past a full turn, so it is wrapped
        // on use.
        let slices = |&Shadow { start_angle, width, .. }: &Shadow| {
            start_angle >> slice_shift
                ..(((start_angle + width) >> slice_shift) + 1)
                    .min((start_angle >> slice_shift) + slice_count)
        };

        let entries = shadows.iter().zip(0..).flat_map(|(shadow, index)| {
            slices(shadow).map(move |slice| ((slice & (slice_count - 1)) as usize, index))
        });
        let slices = Buckets::new(slice_count as usize, entries);
        Self { centre, shadows, slice_shift, slices }
    }

    /// Returns whether any shape hides `point` from the centre. The exact test, `hides`, is called
    /// only for shapes whose shadow may contain the point. It must return true for any wall that
    /// the line of sight crosses, because it is skipped in clear cases.
    #[inline]
    pub fn hides(&self, point: Vec2, hides: impl Fn(&Capsule) -> bool) -> bool {
        let direction = point - self.centre;
        let (angle, distance_squared) = (pseudo_angle(direction), direction.length_squared());
        let slice = (angle >> self.slice_shift) as usize;
        for &index in self.slices.get(slice) {
            let shadow = &self.shadows[index as usize];
            let angle_in_shadow = angle.wrapping_sub(shadow.start_angle) % STEPS_PER_TURN;
            if (angle_in_shadow <= shadow.width) & (distance_squared >= shadow.near_squared) {
                let is_certainly_hidden = (angle_in_shadow >= shadow.fringe)
                    & (angle_in_shadow + shadow.fringe <= shadow.width)
                    & (distance_squared > shadow.far_squared);
                if is_certainly_hidden || hides(&shadow.shape) {
                    return true;
                }
            }
        }
        false
    }
}
