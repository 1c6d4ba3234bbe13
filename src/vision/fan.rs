//! An index of the obstacles round one point, bucketed by their direction from it.

use bevy::math::Vec2;

use crate::geometry::Capsule;

/// Every shape is treated as this much larger, in world units, to allow for rounding error.
const MARGIN: f32 = 0.05;
/// The number of `pseudo_angle` steps in a full turn.
const TURN: u32 = 1 << 16;
/// Slices are widened until the average shape is listed in no more than this many.
const SLICES_PER_SHAPE: usize = 16;

/// The obstacles round `centre`, bucketed into equal slices of direction, so that a line of sight
/// is tested only against those in its own slice.
pub(super) struct Fan {
    centre: Vec2,
    shadows: Vec<Shadow>,
    /// The base-2 logarithm of a slice's width, in `pseudo_angle` steps.
    shift: u32,
    /// Where each slice begins in `shadow_indices`. An extra last entry is the length of that list.
    starts: Vec<u32>,
    /// Indices into `shadows`, grouped by slice.
    filed: Vec<u32>,
}

impl Fan {
    pub fn new(centre: Vec2, shapes: impl Iterator<Item = Capsule>) -> Self {
        let shadows: Vec<_> = shapes.map(|shape| Shadow::new(centre, shape)).collect();
        let steps: usize = shadows.iter().map(|shadow| shadow.width as usize).sum();
        let count = shadows.len().max(1);
        let width = (TURN as usize / count).max(steps / (SLICES_PER_SHAPE * count)).max(1);
        let shift = width.ilog2();
        let slice_count = TURN >> shift;
        // The slices that a shadow overlaps. The range may run past a full turn, so it is wrapped
        // on use.
        let slices = |&Shadow { first, width, .. }: &Shadow| {
            first >> shift..(((first + width) >> shift) + 1).min((first >> shift) + slice_count)
        };

        // A counting sort by slice.
        let mut starts = vec![0; slice_count as usize + 1];
        for shadow in &shadows {
            for slice in slices(shadow) {
                starts[(slice & (slice_count - 1)) as usize] += 1;
            }
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut filed = vec![0; total as usize];
        for (index, shadow) in shadows.iter().enumerate() {
            for slice in slices(shadow) {
                let start = &mut starts[(slice & (slice_count - 1)) as usize];
                *start -= 1;
                filed[*start as usize] = index as u32;
            }
        }
        Self { centre, shadows, shift, starts, filed }
    }

    /// Returns whether any shape hides `point` from the centre. The exact test, `hides`, is called
    /// only for shapes whose shadow may contain the point. It must return true for any wall that
    /// the line of sight crosses, because it is skipped in clear cases.
    #[inline]
    pub fn hides(&self, point: Vec2, hides: impl Fn(&Capsule) -> bool) -> bool {
        let way = point - self.centre;
        let (bearing, distance_squared) = (bearing(way), way.length_squared());
        let slice = (bearing >> self.shift) as usize;
        for &index in &self.filed[self.starts[slice] as usize..self.starts[slice + 1] as usize] {
            let shadow = &self.shadows[index as usize];
            let inside = bearing.wrapping_sub(shadow.first) % TURN;
            if (inside <= shadow.width) & (distance_squared >= shadow.near_squared) {
                let is_deep = (inside >= shadow.fringe)
                    & (inside + shadow.fringe <= shadow.width)
                    & (distance_squared > shadow.far_squared);
                if is_deep || hides(&shadow.shape) {
                    return true;
                }
            }
        }
        false
    }
}

/// Conservative bounds, in angle and distance, on the region that one shape hides.
struct Shadow {
    shape: Capsule,
    /// The `pseudo_angle` at which the shadow may begin.
    first: u32,
    /// The shadow's greatest possible width, in `pseudo_angle` steps.
    width: u32,
    /// The steps at each side of the shadow within which the exact test is needed. For a disc this
    /// covers the whole shadow.
    fringe: u32,
    /// The squared distance within which the shape hides nothing.
    near_squared: f32,
    /// The squared distance beyond which everything between the fringes is hidden.
    far_squared: f32,
}

impl Shadow {
    #[inline]
    fn new(centre: Vec2, shape: Capsule) -> Self {
        let (a, b) = (shape.core.a - centre, shape.core.b - centre);
        let (from, to) = (bearing(a), bearing(b));
        let (forward, back) = (to.wrapping_sub(from) % TURN, from.wrapping_sub(to) % TURN);
        let (first, width) = if forward <= back { (from, forward) } else { (to, back) };
        let (distance, reach) = (shape.core.distance(centre), shape.radius + MARGIN);
        let sine = reach / distance;
        let near = (distance - reach).max(0.0);
        let all_round = Self {
            shape,
            first: 0,
            width: TURN - 1,
            fringe: TURN,
            near_squared: near * near,
            far_squared: 1.001 * a.length_squared().max(b.length_squared()),
        };
        // This close to the shape, its direction is unreliable, so assume that it may hide any
        // direction.
        if sine > 0.7 || width > TURN / 2 - 8 {
            return all_round;
        }
        // Pad by the angle that the radius subtends. For sines up to 0.7, this polynomial exceeds
        // the arcsine.
        let pad = (sine * (1.0 + sine * sine / 4.0) * (TURN / 4) as f32) as u32 + 3;
        Self {
            first: first.wrapping_sub(pad) % TURN,
            width: width + 2 * pad,
            fringe: if shape.is_disc() { TURN } else { 2 * pad },
            ..all_round
        }
    }
}

/// Returns a stand-in for the angle of `direction`, in steps, that needs no trigonometry. It grows
/// with the true angle, by at most a quarter turn per radian, and opposite directions are half a
/// turn apart.
#[inline]
fn bearing(way: Vec2) -> u32 {
    let rise = way.y / (way.x.abs() + way.y.abs());
    let quarters = if way.x < 0.0 { 2.0 - rise } else { 4.0 + rise };
    (quarters * (TURN / 4) as f32) as u32 % TURN
}
