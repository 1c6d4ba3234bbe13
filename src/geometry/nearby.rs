//! Finds the obstacles near something that moves a little at a time.

use bevy::math::Vec2;

use super::{Capsule, Obstacles};

/// How much further than it was asked a search looks, in units.
const LOOK_AHEAD: f32 = 64.0;
/// Allows for rounding at the far side of the largest field.
const MARGIN: f32 = 0.02;

/// Remembers what lay round the last place asked about, so that most questions need no search. It
/// is right wherever it is asked next, but it serves only one [`Obstacles`].
#[derive(Clone, Copy, Default)]
pub struct Nearby {
    centre: Vec2,
    /// Nothing is nearer to `centre` than this.
    clear: f32,
    /// Nothing but `nearest` is nearer than this.
    lone: f32,
    /// An index into the obstacles' shapes. It is past their end if none was near.
    nearest: u32,
}

impl Nearby {
    /// Whether it is already known that nothing lies within `reach` of `at`.
    #[inline]
    pub fn is_clear(&self, at: Vec2, reach: f32) -> bool {
        let spare = self.clear - reach - MARGIN;
        self.centre.distance_squared(at) < spare * spare.abs()
    }

    /// Replaces `found` with the obstacles within `reach` of `at`. Some may come more than once.
    #[inline(never)]
    pub fn find(&mut self, obstacles: &Obstacles, at: Vec2, reach: f32, found: &mut Vec<Capsule>) {
        found.clear();
        let lone = self.lone - self.centre.distance(at) - MARGIN;
        if lone < reach {
            return self.search(obstacles, at, reach, found);
        }
        let nearest = obstacles.shapes().get(self.nearest as usize);
        let distance = nearest.map_or(lone, |shape| shape.distance(at));
        found.extend(nearest.filter(|_| distance < reach));
        *self = Self { centre: at, clear: distance.min(lone), lone, ..*self };
    }

    fn search(&mut self, obstacles: &Obstacles, at: Vec2, reach: f32, found: &mut Vec<Capsule>) {
        // Between two obstacles there is nothing to remember, so it looks no further than it must.
        let is_crowded = self.lone > 0.0 && self.lone < reach;
        let limit = reach + if is_crowded { 1.0 } else { LOOK_AHEAD };
        *self = Self { centre: at, clear: limit, lone: limit, nearest: u32::MAX };
        for index in obstacles.indices_around(at, limit) {
            let shape = obstacles.shapes()[index as usize];
            let distance = shape.distance(at);
            if distance < self.clear {
                (self.lone, self.clear, self.nearest) = (self.clear, distance, index);
            } else if index != self.nearest {
                self.lone = self.lone.min(distance);
            }
            found.extend((distance < reach).then_some(shape));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{angle, samples::Dice};

    #[test]
    fn it_finds_what_a_full_scan_does_whether_it_creeps_or_leaps() {
        let (mut dice, mut found, mut sizes) = (Dice::new(9), Vec::new(), [0; 4]);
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
                let is_clear = nearby.is_clear(at, reach);
                nearby.find(&obstacles, at, reach, &mut found);
                assert!(!is_clear || found.is_empty());
                for shape in obstacles.shapes() {
                    assert_eq!(
                        found.contains(shape),
                        shape.distance(at) < reach,
                        "{shape:?} at {at}"
                    );
                }
                sizes[if is_clear { 3 } else { found.len().min(2) }] += 1;
            }
        }
        assert!(sizes.iter().all(|&count| count > 100), "{sizes:?}");
    }
}
