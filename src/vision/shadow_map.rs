//! A shadow map: how far an eye that never moves can see in each direction.
//!
//! The directions round the eye are cut into thin slices, and each slice stores two distances.
//! Nothing nearer than the first is hidden, and everything beyond the second is. Only a point
//! between the two, which is close to a wall or to the edge of a shadow, needs an exact test.

use bevy::math::Vec2;

use super::{
    Eye, Occluders,
    shadow::{STEPS_PER_TURN, Shadow, direction_at, pseudo_angle},
};
use crate::geometry::{Capsule, Obstacles, Segment};

/// How many slices a map has for each obstacle in range.
const SLICES_PER_OBSTACLE: usize = 64;
/// The most slices that a map has, however many obstacles there are.
const MAX_SLICES: usize = 4096;
/// The relative margin on each squared distance, which covers rounding errors.
const MARGIN: f32 = 0.01;

/// What the scenery hides from one point, within one range. Smoke and bodies are not part of it.
pub(crate) struct ShadowMap {
    centre: Vec2,
    /// The base-2 logarithm of a slice's width, in `pseudo_angle` steps.
    slice_shift: u32,
    slices: Vec<Depths>,
    /// The mirrors that are in range, so that they need not be searched for again.
    pub(super) mirrors: Vec<Capsule>,
}

/// The squared distances between which it is uncertain whether a point of one slice is hidden.
#[derive(Clone, Copy)]
struct Depths {
    clear_within: f32,
    hidden_beyond: f32,
}

impl ShadowMap {
    /// Maps the shadows of the scenery in every direction from `eye`, out to its range.
    pub fn new(occluders: Occluders, eye: &Eye) -> Self {
        let (obstacles, circle) = (occluders.for_eye(eye).static_obstacles, eye.all_round());
        let in_range = |obstacles: &Obstacles| {
            Vec::from_iter(
                obstacles.within(circle.bounds()).filter(|shape| circle.may_overlap(shape)),
            )
        };
        let (shapes, mirrors) = (in_range(obstacles), in_range(&occluders.scenery.mirrors));
        let count = (SLICES_PER_OBSTACLE * shapes.len()).next_power_of_two().min(MAX_SLICES);
        let open = Depths { clear_within: f32::INFINITY, hidden_beyond: f32::INFINITY };
        let slice_shift = (STEPS_PER_TURN / count as u32).ilog2();
        let mut map =
            Self { centre: eye.position, slice_shift, slices: vec![open; count], mirrors };
        shapes.into_iter().for_each(|shape| map.add(shape));
        map
    }

    /// Returns whether the scenery hides `point`, which must be in range, or `None` if only an
    /// exact test can tell.
    #[inline]
    pub(super) fn is_hidden(&self, point: Vec2) -> Option<bool> {
        let offset = point - self.centre;
        let depths = self.slices[(pseudo_angle(offset) >> self.slice_shift) as usize];
        let is_hidden = offset.length_squared() > depths.hidden_beyond;
        (is_hidden | (offset.length_squared() < depths.clear_within)).then_some(is_hidden)
    }

    /// Adds the shadow of one obstacle.
    fn add(&mut self, shape: Capsule) {
        // A rock hides at least what a wall across its middle would.
        let across = (shape.core.a - self.centre).normalize_or_zero().perp() * shape.radius;
        let wall = Segment::new(shape.core.a - across, shape.core.b + across);
        let (shadow, core) =
            (Shadow::new(self.centre, shape), Shadow::new(self.centre, Capsule::wall(wall)));
        let (slice_width, slice_count) = (1 << self.slice_shift, self.slices.len() as u32);
        let (start, span) = (wall.a - self.centre, wall.b - wall.a);
        let depth_at = |steps: u32| {
            let direction = direction_at(steps);
            (direction * (start.perp_dot(span) / direction.perp_dot(span))).length_squared()
        };

        let (first, last) = (shadow.start_angle, shadow.start_angle + shadow.width);
        for slice in
            (first >> self.slice_shift..=last >> self.slice_shift).take(slice_count as usize + 1)
        {
            let depths = &mut self.slices[(slice % slice_count) as usize];
            if shadow.near_squared > depths.hidden_beyond {
                continue;
            }
            // The slice is widened by half on each side, so that no rounding can reach outside it.
            let from = (slice << self.slice_shift) + STEPS_PER_TURN - slice_width / 2;
            let (into_core, width) =
                (from.wrapping_sub(core.start_angle) % STEPS_PER_TURN, 2 * slice_width);
            let mut nearest = shadow.near_squared;
            if into_core >= core.fringe && into_core + width + core.fringe <= core.width {
                let [a, b] = [from, from + width].map(depth_at);
                depths.hidden_beyond = depths.hidden_beyond.min((1.0 + MARGIN) * a.max(b));
                if !shape.is_disc() {
                    // A wall may be nearer in the middle of a slice than at its edges, by up to
                    // 1.6%.
                    nearest = nearest.max((1.0 - 2.0 * MARGIN) * a.min(b));
                }
            }
            depths.clear_within = depths.clear_within.min(nearest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{geometry::test_rng::TestRng, vision::Scenery};

    #[test]
    fn a_shadow_map_settles_most_points_and_never_contradicts_the_exact_test() {
        let (mut rng, mut counts) = (TestRng::new(21), [0; 3]);
        for round in 0..400 {
            let (side, corner) =
                [(600.0, 0.0), (600.0, 19_000.0), (20_000.0, 0.0), (30.0, 0.0)][round % 4];
            let moved = |Capsule { core, radius }| Capsule {
                core: Segment::new(core.a + corner, core.b + corner),
                radius,
            };
            let shapes = rng.scene(side, 1 + round % 23, round % 7).into_iter().map(moved);
            let shapes = Vec::from_iter(shapes);
            let wall = shapes[0].core;
            let beside_a_wall = wall.point_at(rng.between(-0.5, 1.5)) + rng.point(0.3);
            let at = if round % 3 == 0 { beside_a_wall } else { rng.point(side) + corner };
            let scenery = Scenery::from_shapes(shapes.clone(), vec![], vec![]);
            let map = ShadowMap::new(scenery.occluders(), &Eye::circle(at, 3.0 * side));

            let mut points = Vec::from_iter((0..200).map(|_| rng.point(side) + corner));
            for &Capsule { core, radius } in &shapes {
                let rim = (core.a - at).perp().normalize_or_zero() * radius;
                for end in [core.a + rim, core.b - rim, core.point_at(rng.between(0.0, 1.0))] {
                    points.extend(
                        [0.985, 0.995, 1.0, 1.005, 1.015, 1.5].map(|far| at.lerp(end, far)),
                    );
                }
            }
            for point in points.into_iter().chain([at]) {
                let is_hidden = scenery.occluders().find_blocker(at, point).is_some();
                let answer = map.is_hidden(point);
                assert_ne!(answer, Some(!is_hidden), "round {round}: {point} from {at}");
                counts[answer.map_or(2, usize::from)] += 1;
            }
        }
        let [clear, hidden, unsure] = counts;
        assert!(clear > 20_000 && hidden > 20_000 && unsure < (clear + hidden) / 2, "{counts:?}");
    }
}
