//! Finds the obstacles near something that moves a little at a time.

use bevy::math::Vec2;

use super::{Capsule, Obstacles};

/// How much further than it was asked a search looks, in units.
const LOOK_AHEAD: f32 = 40.0;
/// Allows for rounding at the far side of the largest field.
const MARGIN: f32 = 0.02;

/// Remembers a disc that holds one obstacle at most, so that most questions need no search. The
/// answers never depend on it, wherever they are asked about, but it serves only one [`Obstacles`].
#[derive(Clone, Copy, Default)]
pub struct Nearby {
    centre: Vec2,
    radius: f32,
    /// An index into the obstacles' shapes.
    only: Option<u32>,
}

impl Nearby {
    /// Replaces `found` with the obstacles within `reach` of `at`. Some may come more than once.
    #[inline]
    pub fn find(&mut self, obstacles: &Obstacles, at: Vec2, reach: f32, found: &mut Vec<Capsule>) {
        found.clear();
        let spare = self.radius - reach - MARGIN;
        if spare < 0.0 || self.centre.distance_squared(at) > spare * spare {
            self.search(obstacles, at, reach, found);
        } else if let Some(only) = self.only.map(|index| obstacles.shapes()[index as usize])
            && only.is_within(at, reach)
        {
            found.push(only);
        }
    }

    fn search(&mut self, obstacles: &Obstacles, at: Vec2, reach: f32, found: &mut Vec<Capsule>) {
        // Between two obstacles there is no disc to remember, so it looks no further than it must.
        let limit =
            if self.radius > 0.0 && self.radius < reach { reach + 1.0 } else { reach + LOOK_AHEAD };
        let (mut nearest, mut second) = ((limit, None), limit);
        for index in obstacles.indices_around(at, limit) {
            let shape = obstacles.shapes()[index as usize];
            let distance = shape.distance(at);
            if distance < nearest.0 {
                (second, nearest) = (nearest.0, (distance, Some(index)));
            } else if nearest.1 != Some(index) {
                second = second.min(distance);
            }
            found.extend(shape.is_within(at, reach).then_some(shape));
        }
        *self = Self { centre: at, radius: second, only: nearest.1 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{angle, samples::Dice};

    #[test]
    fn it_finds_what_a_full_scan_does_whether_it_creeps_or_leaps() {
        let (mut dice, mut found, mut sizes) = (Dice::new(9), Vec::new(), [0; 3]);
        for _ in 0..40 {
            let obstacles = Obstacles::new(dice.scene(600.0, 12, 5));
            let (mut nearby, mut at) = (Nearby::default(), dice.point(600.0));
            let mut step = Vec2::ZERO;
            for tick in 0..600 {
                if tick % 100 == 0 {
                    (at, step) = (dice.point(600.0), angle::direction(dice.between(0.0, 360.0)));
                }
                at += step;
                let reach = dice.between(10.0, 25.0);
                nearby.find(&obstacles, at, reach, &mut found);
                for shape in obstacles.shapes() {
                    assert_eq!(
                        found.contains(shape),
                        shape.is_within(at, reach),
                        "{shape:?} at {at}"
                    );
                }
                sizes[found.len().min(2)] += 1;
            }
        }
        assert!(sizes.iter().all(|&count| count > 500), "{sizes:?}");
    }
}
