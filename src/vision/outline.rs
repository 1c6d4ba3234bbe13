//! The exact outline of what an eye sees.
//!
//! Each obstacle gives a horizon: which surface is nearest, direction by direction. Merging
//! horizons in pairs, like a merge sort, leaves the horizon of them all in O(n log n), with a break
//! at every wall end, rock tangent and crossing. Nothing is sampled, so nothing thin is missed.

use bevy::math::{DVec2, Vec2};

use super::{Eye, line::TOUCH_TOLERANCE};
use crate::geometry::Capsule;

/// A direction, measured as the distance anticlockwise round a unit diamond from the cone's
/// clockwise edge. It sorts like an angle and needs no trigonometry.
type PseudoAngle = f64;
/// 360 degrees, as a `PseudoAngle`.
const FULL_TURN: PseudoAngle = 4.0;
/// Horizon spans narrower than this are rounding error, and are dropped.
const MIN_SPAN_WIDTH: PseudoAngle = 1e-9;

/// The furthest that a chord may stray from the arc that it approximates, in world units.
const MAX_SAG: f64 = 0.2;
/// The furthest that a chord may stray from its arc, as a fraction of the radius. This keeps areas
/// accurate to 0.05%.
const MAX_RELATIVE_SAG: f64 = 3e-4;

/// Something that ends a ray. Positions are relative to the eye.
#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Wall {
        start: DVec2,
        span: DVec2,
    },
    /// Any disc: a rock, a troop's body or a cloud of smoke.
    Disc {
        centre: DVec2,
        radius: f64,
    },
    /// The circle at the limit of the eye's range, with this radius.
    Range(f64),
}

/// A run of directions in which one surface is the nearest. It begins where the previous span of
/// the horizon ends.
#[derive(Clone, Copy)]
struct HorizonSpan {
    /// The direction at which the span ends, anticlockwise from the cone's clockwise edge.
    end: PseudoAngle,
    /// An index into `HorizonBuilder::surfaces`.
    surface: u32,
}

/// The directions that one surface spans.
#[derive(Clone, Copy)]
struct Shadow {
    /// The direction of the shadow's clockwise side.
    from: PseudoAngle,
    /// The direction of the shadow's anticlockwise side.
    to: PseudoAngle,
    /// An index into `HorizonBuilder::surfaces`.
    surface: u32,
}

/// The index of the range circle among the surfaces. It forms the horizon wherever nothing is
/// nearer.
const RANGE_SURFACE: u32 = 0;

/// Returns the polygon that `eye` sees among `shapes`, anticlockwise. Unless the eye sees all
/// round, the first corner is the eye itself. The polygon is empty if the eye touches a shape.
pub(super) fn trace(eye: &Eye, shapes: impl Iterator<Item = Capsule>) -> Vec<Vec2> {
    let origin = eye.position.as_dvec2();
    let first_edge = eye.edges()[0].as_dvec2().normalize();
    let to_local =
        |point: Vec2| DVec2::new(first_edge.x, -first_edge.y).rotate(point.as_dvec2() - origin);
    let end = eye.half_cone().map_or(FULL_TURN, |half_cone| {
        pseudo_angle(half_cone.as_dvec2().rotate(half_cone.as_dvec2()))
    });

    let mut builder = HorizonBuilder { surfaces: vec![Surface::Range(eye.range.into())], end };
    let mut shadows = Vec::new();
    for shape in shapes {
        let distance = shape.distance(eye.position);
        if distance <= TOUCH_TOLERANCE {
            return Vec::new();
        }
        let (surface, sides) = Surface::from_shape(
            to_local(shape.core.a),
            to_local(shape.core.b),
            shape.radius.into(),
        );
        // A wall seen edge-on has no width, and hides no area.
        if distance < eye.range && sides[0].perp_dot(sides[1]) > 0.0 {
            let [from, to] = sides.map(pseudo_angle);
            let index = builder.surfaces.len() as u32;
            let shadow = |from, to| Shadow { from, to, surface: index };
            builder.surfaces.push(surface);
            if from <= to {
                shadows.push(shadow(from, to));
            } else if from - to > 1.0 {
                shadows.extend([shadow(0.0, to), shadow(from, FULL_TURN)]);
            }
        }
    }
    shadows.retain(|shadow| shadow.from < end);

    let mut horizon = Vec::with_capacity(shadows.len() * 6 + 2);
    builder.append_horizon(&shadows, &mut horizon);
    let corners = builder
        .corners(&horizon)
        .into_iter()
        .map(|corner| (origin + first_edge.rotate(corner)).as_vec2());
    let mut outline: Vec<Vec2> =
        (!eye.sees_all_round()).then_some(eye.position).into_iter().chain(corners).collect();
    // Where two surfaces meet, both produce the same corner, apart from rounding error.
    outline.dedup_by(|a, b| a.abs_diff_eq(*b, TOUCH_TOLERANCE));
    if matches!(outline[..], [first, .., last] if first.abs_diff_eq(last, TOUCH_TOLERANCE)) {
        outline.pop();
    }
    outline
}

/// Computes the horizon of a set of surfaces: which of them is nearest in each direction.
struct HorizonBuilder {
    /// Everything that may end a ray. The range circle is at [`RANGE_SURFACE`].
    surfaces: Vec<Surface>,
    /// The direction of the cone's anticlockwise edge, where every horizon ends.
    end: PseudoAngle,
}

impl HorizonBuilder {
    /// Appends the horizon of `shadows` to `stack`, which the recursion also uses as scratch space.
    fn append_horizon(&self, shadows: &[Shadow], stack: &mut Vec<HorizonSpan>) {
        let base = stack.len();
        match *shadows {
            [] => extend_horizon(stack, base, self.end, RANGE_SURFACE),
            [Shadow { from, to, surface }] => {
                extend_horizon(stack, base, from, RANGE_SURFACE);
                self.extend_with_nearer(
                    [surface, RANGE_SURFACE],
                    from,
                    to.min(self.end),
                    stack,
                    base,
                );
                extend_horizon(stack, base, self.end, RANGE_SURFACE);
            }
            _ => {
                let (left, right) = shadows.split_at(shadows.len() / 2);
                self.append_horizon(left, stack);
                let middle = stack.len();
                self.append_horizon(right, stack);
                self.merge(stack, base, middle);
            }
        }
    }

    /// Replaces the two horizons that begin at `base` and `middle` with the nearer of them.
    fn merge(&self, stack: &mut Vec<HorizonSpan>, base: usize, middle: usize) {
        let top = stack.len();
        let (mut left, mut right, mut from) = (base, middle, 0.0);
        while left < middle && right < top {
            let (one, other) = (stack[left], stack[right]);
            let to = one.end.min(other.end);
            match (one.surface, other.surface) {
                (RANGE_SURFACE, surface) | (surface, RANGE_SURFACE) => {
                    extend_horizon(stack, top, to, surface)
                }
                candidates => self.extend_with_nearer(candidates.into(), from, to, stack, top),
            }
            left += usize::from(one.end == to);
            right += usize::from(other.end == to);
            from = to;
        }
        stack.drain(base..top);
    }

    /// Extends the horizon that begins at `stack[base]` over `from..to`, giving each part to the
    /// nearer of two surfaces. Both must span that whole range.
    fn extend_with_nearer(
        &self,
        candidates: [u32; 2],
        mut from: PseudoAngle,
        to: PseudoAngle,
        stack: &mut Vec<HorizonSpan>,
        base: usize,
    ) {
        let [one, other] = candidates.map(|index| self.surfaces[index as usize]);
        let [first, second] = one.crossings(other).map(|point| point.map_or(to, pseudo_angle));
        for cut in [first.min(second), first.max(second), to] {
            if cut > from && cut <= to {
                let ray = ray_at((from + cut) / 2.0);
                extend_horizon(
                    stack,
                    base,
                    cut,
                    candidates[usize::from(other.distance_along(ray) < one.distance_along(ray))],
                );
                from = cut;
            }
        }
    }

    /// Converts a horizon to the corners of a polygon, relative to the eye.
    fn corners(&self, horizon: &[HorizonSpan]) -> Vec<DVec2> {
        let mut corners = Vec::with_capacity(horizon.len() * 2 + 32);
        let mut from = 0.0;
        for span in horizon {
            let surface = self.surfaces[span.surface as usize];
            if span.end - from > MIN_SPAN_WIDTH {
                corners.push(surface.point_at(from));
                surface.append_corners(from, span.end, &mut corners);
            }
            from = span.end;
        }
        corners
    }
}

/// Extends the horizon that begins at `stack[base]` as far as `end`, with `surface`. Does nothing
/// if it already reaches that far.
fn extend_horizon(stack: &mut Vec<HorizonSpan>, base: usize, end: PseudoAngle, surface: u32) {
    match stack[base..].last_mut() {
        Some(last) if last.end >= end => {}
        Some(last) if last.surface == surface => last.end = end,
        _ => stack.push(HorizonSpan { end, surface }),
    }
}

impl Surface {
    /// Returns the surface of a wall from `a` to `b`, or of a disc at `a` if `radius` is positive,
    /// with the directions of its clockwise and anticlockwise sides.
    fn from_shape(a: DVec2, b: DVec2, radius: f64) -> (Self, [DVec2; 2]) {
        if radius > 0.0 {
            let tangent = (a.length_squared() - radius * radius).max(0.0).sqrt();
            let sides = [-radius, radius].map(|side| a * tangent + a.perp() * side);
            (Self::Disc { centre: a, radius }, sides)
        } else {
            (
                Self::Wall { start: a, span: b - a },
                if a.perp_dot(b) > 0.0 { [a, b] } else { [b, a] },
            )
        }
    }

    /// Returns the distance to the surface along `ray`, in multiples of the ray's length.
    fn distance_along(self, ray: DVec2) -> f64 {
        match self {
            Self::Wall { start, span } => start.perp_dot(span) / ray.perp_dot(span),
            Self::Disc { centre, radius } => {
                let (along, across, scale) =
                    (ray.dot(centre), ray.perp_dot(centre), ray.length_squared());
                (along - (radius * radius * scale - across * across).max(0.0).sqrt()) / scale
            }
            Self::Range(range) => range / ray.length(),
        }
    }

    /// Returns the point of the surface that lies in the direction `angle`.
    fn point_at(self, angle: PseudoAngle) -> DVec2 {
        let ray = ray_at(angle);
        ray * self.distance_along(ray)
    }

    /// Appends the corners that trace this surface after `from`, up to and including `to`.
    fn append_corners(self, from: PseudoAngle, to: PseudoAngle, corners: &mut Vec<DVec2>) {
        let end = self.point_at(to);
        match self.circle() {
            None => corners.push(end),
            // Split wide arcs by direction first, because the middle of their chord is too near the
            // centre to project outward.
            Some(_) if to - from > 1.0 => {
                self.append_corners(from, (from + to) / 2.0, corners);
                self.append_corners((from + to) / 2.0, to, corners);
            }
            Some((centre, radius)) => append_arc(centre, radius, self.point_at(from), end, corners),
        }
    }

    /// Returns the surface's centre and radius, or `None` for a wall.
    fn circle(self) -> Option<(DVec2, f64)> {
        match self {
            Self::Wall { .. } => None,
            Self::Disc { centre, radius } => Some((centre, radius)),
            Self::Range(range) => Some((DVec2::ZERO, range)),
        }
    }

    /// Returns up to two points where the surfaces may cross. Discs count as full circles, and
    /// walls may count as infinite lines.
    fn crossings(self, other: Self) -> [Option<DVec2>; 2] {
        let line_crossings = |start: DVec2, span: DVec2, (centre, radius): (DVec2, f64)| {
            let foot = start + span * ((centre - start).dot(span) / span.length_squared());
            let half_squared =
                (radius * radius - foot.distance_squared(centre)) / span.length_squared();
            [-1.0, 1.0]
                .map(|side| (half_squared >= 0.0).then(|| foot + span * side * half_squared.sqrt()))
        };
        match (self, self.circle(), other, other.circle()) {
            (
                Self::Wall { start, span },
                _,
                Self::Wall { start: other_start, span: other_span },
                _,
            ) => {
                let fraction =
                    (other_start - start).perp_dot(other_span) / span.perp_dot(other_span);
                [(0.0..=1.0).contains(&fraction).then(|| start + span * fraction), None]
            }
            (Self::Wall { start, span }, _, _, Some(circle))
            | (_, Some(circle), Self::Wall { start, span }, _) => {
                line_crossings(start, span, circle)
            }
            (_, Some((centre, radius)), _, Some((other_centre, other_radius)))
                if centre != other_centre =>
            {
                let offset = other_centre - centre;
                let fraction = 0.5
                    + (radius * radius - other_radius * other_radius)
                        / (2.0 * offset.length_squared());
                line_crossings(centre + offset * fraction, offset.perp(), (centre, radius))
            }
            _ => [None, None],
        }
    }
}

/// Appends corners that approximate the shorter arc after `from`, up to and including `to`.
fn append_arc(centre: DVec2, radius: f64, from: DVec2, to: DVec2, corners: &mut Vec<DVec2>) {
    let to_chord = from.midpoint(to) - centre;
    let length = to_chord.length();
    let max_sag = MAX_SAG.min(radius * MAX_RELATIVE_SAG).max(0.01);
    if radius - length > max_sag && length > 0.0 {
        let middle = centre + to_chord * (radius / length);
        append_arc(centre, radius, from, middle, corners);
        append_arc(centre, radius, middle, to, corners);
    } else {
        corners.push(to);
    }
}

/// Returns the `PseudoAngle` of a direction.
fn pseudo_angle(direction: DVec2) -> PseudoAngle {
    let cosine_like = direction.x / (direction.x.abs() + direction.y.abs());
    if direction.y >= 0.0 { 1.0 - cosine_like } else { 3.0 + cosine_like }
}

/// Returns a vector in the direction `angle`. It lies on the unit diamond, so its length varies.
fn ray_at(angle: PseudoAngle) -> DVec2 {
    let (x, side) = if angle <= 2.0 { (1.0 - angle, 1.0) } else { (angle - 3.0, -1.0) };
    DVec2::new(x, (1.0 - x.abs()) * side)
}
