//! Collide and slide: moves a disc by one step, sliding along any obstacles that it hits.
//!
//! Every obstacle is convex, so it lies entirely behind the tangent line at its closest point to
//! the disc. Each nearby obstacle, and each nearby edge of the field, therefore gives a half-plane
//! constraint on the step. A step that satisfies all the constraints cannot overlap or tunnel
//! through anything, however long it is.
//!
//! The disc takes the allowed step that is closest to the desired one. Against a single wall, this
//! removes only the component that points into the wall. In a corner, the disc comes to rest. A
//! tangent line is a good approximation only near its point of contact, so a long step is split
//! into substeps, and the constraints are found again for each.

use bevy::math::Vec2;
use smallvec::SmallVec;

use crate::geometry::{Capsule, Segment};

/// The skin width: a small gap kept between a disc and every obstacle, so that rounding never
/// causes an overlap. It is twice the spacing of `f32` values at the far side of the largest field.
pub const SKIN_WIDTH: f32 = 0.004;
/// The maximum number of substeps, which bounds the cost of a very long step. Below this limit, a
/// substep is at most half of the disc's radius, so that the disc follows curved surfaces.
const MAX_SUBSTEPS: f32 = 32.0;
/// How far a step may violate a constraint and still be accepted, which absorbs rounding errors.
const TOLERANCE: f32 = 1e-5;

/// A half-plane that limits a step: the step may move at most `gap` in the direction opposite to
/// `normal`.
#[derive(Clone, Copy)]
struct Constraint {
    /// The unit vector that points away from the obstacle.
    normal: Vec2,
    /// The distance that remains before the disc reaches the skin. It is negative inside the skin.
    gap: f32,
}

/// Returns where a disc of `radius` ends up when it tries to move by `step` from `from`, sliding
/// along `obstacles` and the edges of the field.
///
/// `obstacles` must include every obstacle that the disc could touch during the step.
pub fn slide(obstacles: &[Capsule], field_size: Vec2, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
    let length = step.length();
    let (substep_count, substep, length) = if length <= radius / 2.0 {
        (1.0, step, length)
    } else {
        let substep_count = (length / (radius / 2.0)).ceil().min(MAX_SUBSTEPS);
        (substep_count, step / substep_count, (step / substep_count).length())
    };
    let reach = length + SKIN_WIDTH;
    let mut constraints = SmallVec::<[Constraint; 8]>::new();
    let mut position = from;
    for _ in 0..substep_count as u32 {
        constraints.clear();
        let mut collides = false;
        for shape in obstacles {
            let offset = shape.core.offset_to(position);
            let gap = offset.length() - shape.radius - radius - SKIN_WIDTH;
            if gap < reach {
                let normal = offset.normalize_or(Vec2::Y);
                constraints.push(Constraint { normal, gap });
                // A step past the end of an obstacle can cross the tangent line without touching
                // the obstacle, so confirm the hit with an exact test.
                let touches = || {
                    gap < SKIN_WIDTH
                        || shape
                            .core
                            .distance_to_segment(Segment::new(position, position + substep))
                            < shape.radius + radius + SKIN_WIDTH
                };
                collides = collides || normal.dot(substep) + gap < 0.0 && touches();
            }
        }
        if !collides && (position + substep).clamp(Vec2::ZERO, field_size) == position + substep {
            position += substep;
            continue;
        }
        if position.min(field_size - position).min_element() < reach {
            let edges = [
                (Vec2::X, position.x),
                (Vec2::Y, position.y),
                (Vec2::NEG_X, field_size.x - position.x),
                (Vec2::NEG_Y, field_size.y - position.y),
            ];
            let nearby = edges.into_iter().filter(|&(_, gap)| gap < reach);
            constraints.extend(nearby.map(|(normal, gap)| Constraint { normal, gap }));
        }
        // A negative gap pushes out a disc that rounding has left inside the skin. If the disc is
        // wedged so that this is impossible, it is only kept from going further in.
        let allowed = nearest_allowed_step(substep, &constraints)
            .filter(|allowed| allowed.length() <= reach)
            .or_else(|| {
                constraints
                    .iter_mut()
                    .for_each(|constraint| constraint.gap = constraint.gap.max(0.0));
                nearest_allowed_step(substep, &constraints)
            });
        position = (position + allowed.unwrap_or_default()).clamp(Vec2::ZERO, field_size);
    }
    position
}

/// Returns the step closest to `desired` that satisfies all of `constraints`, or `None` if no step
/// does.
///
/// The constraints are added one at a time, as in incremental linear programming. Whenever a new
/// constraint rules out the best step so far, the new best step must lie on its boundary line. The
/// earlier constraints reduce that line to an interval, and `desired` is projected onto the
/// interval.
fn nearest_allowed_step(desired: Vec2, constraints: &[Constraint]) -> Option<Vec2> {
    let mut best = desired;
    for (index, constraint) in constraints.iter().enumerate() {
        if constraint.normal.dot(best) + constraint.gap >= -TOLERANCE {
            continue;
        }
        let (base, tangent) = (-constraint.normal * constraint.gap, constraint.normal.perp());
        let (mut min, mut max) = (f32::NEG_INFINITY, f32::INFINITY);
        for earlier in &constraints[..index] {
            let (slack, rate) =
                (earlier.normal.dot(base) + earlier.gap + TOLERANCE, earlier.normal.dot(tangent));
            if rate > 0.0 {
                min = min.max(-slack / rate);
            } else if rate < 0.0 {
                max = max.min(-slack / rate);
            } else if slack < 0.0 {
                return None;
            }
        }
        if min > max {
            return None;
        }
        best = base + tangent * desired.dot(tangent).clamp(min, max);
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use bevy::math::vec2;

    use super::*;
    use crate::geometry::{Obstacles, angle, test_rng::TestRng};

    const FIELD: Vec2 = Vec2::splat(300.0);

    #[test]
    fn only_the_part_of_a_step_that_points_into_a_wall_is_removed() {
        let wall =
            Obstacles::new(vec![Capsule::wall(Segment::new(vec2(0.0, 100.0), vec2(300.0, 100.0)))]);
        let end = slide(wall.shapes(), FIELD, vec2(50.0, 106.0), vec2(3.0, -4.0), 5.0);
        assert!(end.distance(vec2(53.0, 105.0)) < 0.01, "{end}");
        let end = slide(wall.shapes(), FIELD, vec2(50.0, 90.0), vec2(0.0, 160.0), 5.0);
        assert!(end.distance(vec2(50.0, 95.0)) < 0.01, "{end}");
    }

    /// A brute-force version of [`slide`], which takes tiny steps and pushes the disc out of every
    /// obstacle after each one.
    fn reference_slide(shapes: &[Capsule], mut position: Vec2, step: Vec2) -> Vec2 {
        for _ in 0..40 {
            position += step / 40.0;
            for _ in 0..20 {
                for shape in shapes {
                    position += shape.core.offset_to(position).normalize()
                        * (5.0 - shape.distance(position)).max(0.0);
                }
                position = position.clamp(Vec2::ZERO, FIELD);
            }
        }
        position
    }

    #[test]
    fn sliding_matches_a_brute_force_reference_and_never_overlaps() {
        let mut rng = TestRng::new(4);
        let mut slide_count = 0;
        for round in 0..120 {
            let obstacles = Obstacles::new(rng.scene(300.0, 10, 4));
            let mut position = rng.point(300.0);
            if obstacles.clearance(position, 6.0) < 6.0 {
                continue;
            }
            let speed = if round % 3 == 0 { rng.between(2.0, 160.0) } else { 1.0 };
            let step = angle::direction(rng.between(0.0, 360.0)) * speed;
            for _ in 0..120 {
                let next = slide(obstacles.shapes(), FIELD, position, step, 5.0);
                assert!(obstacles.shapes().iter().all(|shape| shape.distance(next) >= 5.0));
                assert!(next.distance(position) <= speed + 0.01);
                if speed == 1.0
                    && next.distance(position + step) > 0.01
                    && next.distance(position) > 0.01
                {
                    let expected = reference_slide(obstacles.shapes(), position, step);
                    assert!(
                        next.distance(expected) < 0.15,
                        "round {round}: {next} against {expected}"
                    );
                    slide_count += 1;
                }
                position = next;
            }
        }
        assert!(slide_count > 500);
    }
}
