//! The obstacles round one place, filed by their direction from it.

use bevy::math::Vec2;

use crate::geometry::Capsule;

/// Every shape is taken to be this much larger, in units, which covers all rounding.
const MARGIN: f32 = 0.05;
/// A whole turn is this many steps of [`bearing`].
const TURN: u32 = 1 << 16;
/// Slices are widened until the average shape is filed under no more than this many.
const SLICES_PER_SHAPE: usize = 16;

pub(super) struct Fan {
    centre: Vec2,
    shadows: Vec<Shadow>,
    /// A slice is 2 to this power steps wide.
    shift: u32,
    /// Where each slice begins in `filed`, and at the end its length.
    starts: Vec<u32>,
    /// Indices into `shadows`.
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
        // They may run on into the next turn.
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

    /// Whether any shape `hides` `point`. That is asked only of those whose shadow may hold it, and
    /// must be true of a wall that the line from the centre crosses.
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

/// Bounds on what one shape hides.
struct Shadow {
    shape: Capsule,
    /// The [`bearing`] at which it may begin, and the steps that it may run on for.
    first: u32,
    width: u32,
    /// Steps at each side in which it is in doubt. That is all of them for a disc.
    fringe: u32,
    /// Nothing nearer than the one is hidden. Between the fringes, all beyond the other is.
    near_squared: f32,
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
        // From so near, it is not clear on which side the shape lies.
        if sine > 0.7 || width > TURN / 2 - 8 {
            return all_round;
        }
        // Up to that sine, this is more than the angle in radians.
        let pad = (sine * (1.0 + sine * sine / 4.0) * (TURN / 4) as f32) as u32 + 3;
        Self {
            first: first.wrapping_sub(pad) % TURN,
            width: width + 2 * pad,
            fringe: if shape.is_disc() { TURN } else { 2 * pad },
            ..all_round
        }
    }
}

/// Grows with the angle of `way`, by at most a quarter turn for each radian, and needs no
/// trigonometry. Opposite ways are half a turn apart.
#[inline]
fn bearing(way: Vec2) -> u32 {
    let rise = way.y / (way.x.abs() + way.y.abs());
    let quarters = if way.x < 0.0 { 2.0 - rise } else { 4.0 + rise };
    (quarters * (TURN / 4) as f32) as u32 % TURN
}
