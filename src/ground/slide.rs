//! One step of a disc that slides along whatever it meets.
//!
//! Every obstacle is convex, so it lies wholly behind the line that touches it at its nearest
//! point. A step that stays in front of all those lines cannot cross or overlap anything, however
//! long it is. The slide is the allowed step nearest to the wanted one: it loses only the part that
//! points into an obstacle, and in a corner it comes to rest.

use bevy::math::Vec2;
use smallvec::SmallVec;

use crate::geometry::{Capsule, Segment};

/// The gap kept from obstacles, so that rounding never makes an overlap. Twice the spacing of
/// `f32` values at the far side of the largest field.
pub const SKIN: f32 = 0.004;
/// A long step is taken in parts, so that it follows curves; never in more than this many.
const MAX_PARTS: f32 = 32.0;
/// Rounding forgiven when a step is tested against a limit.
const SLACK: f32 = 1e-5;

/// A step may go at most `room` against `normal`.
#[derive(Clone, Copy)]
struct Limit {
    normal: Vec2,
    room: f32,
}

/// Where a disc at `from` ends up when it tries to take `step` in a field of `size`.
/// `solid` must hold every obstacle within its reach.
pub fn slide(solid: &[Capsule], size: Vec2, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
    let length = step.length();
    let (parts, part, length) = if length <= radius / 2.0 {
        (1.0, step, length)
    } else {
        let parts = (length / (radius / 2.0)).ceil().min(MAX_PARTS);
        (parts, step / parts, (step / parts).length())
    };
    let reach = length + SKIN;
    let mut limits = SmallVec::<[Limit; 8]>::new();
    let mut at = from;
    for _ in 0..parts as u32 {
        limits.clear();
        let mut meets = false;
        for shape in solid {
            let offset = shape.core.offset(at);
            let room = offset.length() - shape.radius - radius - SKIN;
            if room < reach {
                let normal = offset.normalize_or(Vec2::Y);
                limits.push(Limit { normal, room });
                // A step past a corner may cross that line and yet touch nothing.
                let touches = || {
                    room < SKIN
                        || shape.core.gap(Segment::new(at, at + part))
                            < shape.radius + radius + SKIN
                };
                meets = meets || normal.dot(part) + room < 0.0 && touches();
            }
        }
        if !meets && (at + part).clamp(Vec2::ZERO, size) == at + part {
            at += part;
            continue;
        }
        if at.min(size - at).min_element() < reach {
            let edges = [
                (Vec2::X, at.x),
                (Vec2::Y, at.y),
                (Vec2::NEG_X, size.x - at.x),
                (Vec2::NEG_Y, size.y - at.y),
            ];
            let near = edges.into_iter().filter(|&(_, room)| room < reach);
            limits.extend(near.map(|(normal, room)| Limit { normal, room }));
        }
        // A disc that rounding has left inside the skin is eased out, unless it is wedged there.
        let allowed = nearest_allowed(part, &limits)
            .filter(|allowed| allowed.length() <= reach)
            .or_else(|| {
                limits.iter_mut().for_each(|limit| limit.room = limit.room.max(0.0));
                nearest_allowed(part, &limits)
            });
        at = (at + allowed.unwrap_or_default()).clamp(Vec2::ZERO, size);
    }
    at
}

/// The step nearest to `wanted` that keeps every limit. Whenever one more limit rules out the best
/// step so far, the new best lies on that limit's line.
fn nearest_allowed(wanted: Vec2, limits: &[Limit]) -> Option<Vec2> {
    let mut best = wanted;
    for (index, limit) in limits.iter().enumerate() {
        if limit.normal.dot(best) + limit.room >= -SLACK {
            continue;
        }
        let (base, tangent) = (-limit.normal * limit.room, limit.normal.perp());
        let (mut least, mut most) = (f32::NEG_INFINITY, f32::INFINITY);
        for earlier in &limits[..index] {
            let (spare, rate) =
                (earlier.normal.dot(base) + earlier.room + SLACK, earlier.normal.dot(tangent));
            if rate > 0.0 {
                least = least.max(-spare / rate);
            } else if rate < 0.0 {
                most = most.min(-spare / rate);
            } else if spare < 0.0 {
                return None;
            }
        }
        if least > most {
            return None;
        }
        best = base + tangent * wanted.dot(tangent).clamp(least, most);
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use bevy::math::vec2;

    use super::*;
    use crate::geometry::{Obstacles, angle, samples::Dice};

    const FIELD: Vec2 = Vec2::splat(300.0);

    #[test]
    fn only_the_part_that_points_into_a_wall_is_lost() {
        let wall =
            Obstacles::new(vec![Capsule::wall(Segment::new(vec2(0.0, 100.0), vec2(300.0, 100.0)))]);
        let end = slide(wall.shapes(), FIELD, vec2(50.0, 106.0), vec2(3.0, -4.0), 5.0);
        assert!(end.distance(vec2(53.0, 105.0)) < 0.01, "{end}");
        let end = slide(wall.shapes(), FIELD, vec2(50.0, 90.0), vec2(0.0, 160.0), 5.0);
        assert!(end.distance(vec2(50.0, 95.0)) < 0.01, "{end}");
    }

    /// Creeps forward in tiny steps, pushing out of every obstacle after each.
    fn slow_twin(shapes: &[Capsule], mut at: Vec2, step: Vec2) -> Vec2 {
        for _ in 0..40 {
            at += step / 40.0;
            for _ in 0..20 {
                for shape in shapes {
                    at += shape.core.offset(at).normalize() * (5.0 - shape.distance(at)).max(0.0);
                }
                at = at.clamp(Vec2::ZERO, FIELD);
            }
        }
        at
    }

    #[test]
    fn sliding_agrees_with_a_slow_twin_and_never_overlaps() {
        let mut dice = Dice::new(4);
        let mut slid = 0;
        for round in 0..120 {
            let solid = Obstacles::new(dice.scene(300.0, 10, 4));
            let mut at = dice.point(300.0);
            if solid.clearance(at, 6.0) < 6.0 {
                continue;
            }
            let speed = if round % 3 == 0 { dice.between(2.0, 160.0) } else { 1.0 };
            let step = angle::direction(dice.between(0.0, 360.0)) * speed;
            for _ in 0..120 {
                let next = slide(solid.shapes(), FIELD, at, step, 5.0);
                assert!(solid.shapes().iter().all(|shape| shape.distance(next) >= 5.0));
                assert!(next.distance(at) <= speed + 0.01);
                if speed == 1.0 && next.distance(at + step) > 0.01 && next.distance(at) > 0.01 {
                    let twin = slow_twin(solid.shapes(), at, step);
                    assert!(next.distance(twin) < 0.15, "round {round}: {next} against {twin}");
                    slid += 1;
                }
                at = next;
            }
        }
        assert!(slid > 500);
    }
}
