//! Finds the narrowest place on a closed route, to tell the author where to widen it.
//!
//! A troop is shut in by a ring of obstacles that have only narrow gaps between them. The search
//! plugs the gaps one by one, from the narrowest to the widest, and joins their obstacles in a
//! union-find structure. The plug that completes such a ring is the ring's widest gap, which is the
//! narrowest place on the best route out. A ring separates two points if it crosses the straight
//! line between them an odd number of times.

use bevy::math::Vec2;

use crate::{
    geometry::{Capsule, Obstacles, Segment},
    ground::Ground,
    level::{ClosedLeg, text::Findings},
};

/// Only this many of the first mistakes in a file get a search, so that a file with many closed
/// routes is still refused quickly.
const MAX_SEARCHES: usize = 4;
/// A search that has looked at this many pairs of obstacles gives up.
const MAX_PAIRS: usize = 4_000_000;
/// How far the ends of a route are moved in from the field's edges. The edges are part of many
/// rings, and an end must not lie on a ring.
const INSET: f32 = 0.05;

/// A bit set with one bit for each goal. The goals are points sampled along the destination gate.
type GoalMask = u32;

/// The space between two obstacles.
struct Gap {
    /// The indices of the two obstacles. The field's edges are numbered after the real obstacles.
    obstacles: [usize; 2],
    /// The shortest segment between the two obstacles' centre lines.
    plug: Segment,
    /// The diameter of the widest troop that could pass.
    passable_width: f32,
}

impl Findings {
    /// Searches for the narrowest place on the closed leg `leg`. Returns `help` with a description
    /// of that place added, and its position. If none is found, `help` is unchanged.
    pub(super) fn describe_narrowest_gap(
        &self,
        help: String,
        ground: &Ground,
        leg: &ClosedLeg,
        radius: f32,
    ) -> (String, Option<Vec2>) {
        let entry = leg.entry.filter(|_| self.count() < MAX_SEARCHES);
        let gap = entry.and_then(|entry| narrowest_gap(ground, entry, leg.to.line, radius));
        let help = match gap {
            Some((Vec2 { x, y }, width)) if width < 0.05 => {
                format!("{help}, but there is none: the way is sealed at ({x:.0}, {y:.0})")
            }
            Some((Vec2 { x, y }, width)) => {
                let width = (width * 10.0).round() / 10.0;
                format!("{help}, and the best way narrows to {width} at ({x:.0}, {y:.0})")
            }
            None => help,
        };
        (help, gap.map(|(at, _)| at))
    }
}

/// Returns the middle and the width of the narrowest gap on the best route from `entry` to `gate`.
fn narrowest_gap(ground: &Ground, entry: Vec2, gate: Segment, radius: f32) -> Option<(Vec2, f32)> {
    let inset = |point: Vec2| point.min(ground.size - INSET).max(Vec2::splat(INSET));
    let start =
        inset(ground.nav_route(radius, radius, &[]).nearest_start_position(ground, entry)?.0);
    let mut goals: Vec<_> = gate.samples(radius).map(inset).collect();
    if goals.iter().any(|&goal| ground.is_free(goal, radius)) {
        goals.retain(|&goal| ground.is_free(goal, radius));
    }
    let stride = goals.len().div_ceil(GoalMask::BITS as usize);
    let goals: Vec<_> = goals.into_iter().step_by(stride).collect();
    let crossed = |part: Segment| -> GoalMask {
        let is_crossed = |goal| segments_cross(Segment::new(start, goal), part);
        goals.iter().fold(0, |bits, &goal| bits << 1 | GoalMask::from(is_crossed(goal)))
    };

    let corners = [Vec2::ZERO, ground.size.with_y(0.0), ground.size, ground.size.with_x(0.0)];
    let edges = Segment::polygon_edges(&corners).map(Capsule::wall);
    let shapes: Vec<_> = ground.obstacles.shapes().iter().copied().chain(edges).collect();
    let mut clusters = Clusters((0..shapes.len()).map(|index| (index, 0)).collect());
    let mut cut_off: GoalMask = 0;
    let gap = find_gaps(&ground.obstacles, &shapes, 4.0 * radius)?.into_iter().find(|gap| {
        let [from, to] = gap.obstacles.map(|side| shapes[side].core.a);
        let path = [from, gap.plug.a, gap.plug.b, to];
        let steps = Segment::polyline(&path).filter(|step| step.a != step.b);
        cut_off |= clusters.join(gap.obstacles, steps.fold(0, |bits, step| bits ^ crossed(step)));
        cut_off.count_ones() as usize == goals.len()
    })?;
    let [near, far] = gap.obstacles.map(|side| shapes[side].radius);
    let width = gap.plug.length() - near - far;
    let middle = gap.plug.a.move_towards(gap.plug.b, near + width / 2.0);
    Some((middle.clamp(Vec2::ZERO, ground.size), width))
}

/// Lists the gaps narrower than `max_width`, narrowest first. `shapes` holds the shapes of
/// `solid`, followed by the field's edges. None if there are too many pairs to examine.
fn find_gaps(solid: &Obstacles, shapes: &[Capsule], max_width: f32) -> Option<Vec<Gap>> {
    let count = solid.shapes().len();
    let (mut gaps, mut pairs) = (Vec::new(), 0);
    let mut last_paired_with = vec![usize::MAX; shapes.len()];
    for (index, shape) in shapes.iter().enumerate() {
        let near = solid.along(shape.core, shape.radius + max_width);
        let near = near.filter_map(|other| solid.shapes().element_offset(other));
        for other in near.chain(count..index) {
            pairs += 1;
            if pairs > MAX_PAIRS {
                return None;
            }
            if other >= index || std::mem::replace(&mut last_paired_with[other], index) == index {
                continue;
            }
            let width = shape.core.distance_to_segment(shapes[other].core)
                - shape.radius
                - shapes[other].radius;
            let passable_width = match (index < count, other < count) {
                (true, _) => width,
                // A troop may overhang the field's edge by half.
                (false, true) => 2.0 * width,
                // The gaps at the field's corners sort first, so that none of them is ever
                // reported.
                (false, false) if width <= 0.0 => f32::NEG_INFINITY,
                (false, false) => continue,
            };
            if passable_width < max_width {
                let plug = shortest_link(shape.core, shapes[other].core);
                gaps.push(Gap { obstacles: [index, other], plug, passable_width });
            }
        }
    }
    gaps.sort_by(|a, b| a.passable_width.total_cmp(&b.passable_width));
    Some(gaps)
}

/// Returns the shortest segment that runs from a point on `from` to a point on `to`.
fn shortest_link(from: Segment, to: Segment) -> Segment {
    if segments_cross(from, to) {
        let [a, b] = [from.a, from.b].map(|end| signed_area(to, end));
        return Segment::point(from.point_at((a / (a - b)) as f32));
    }
    let [a, b] = [from.a, from.b].map(|end| Segment::new(end, to.closest_point(end)));
    let [c, d] = [to.a, to.b].map(|end| Segment::new(from.closest_point(end), end));
    [b, c, d]
        .into_iter()
        .fold(a, |best, link| if link.length() < best.length() { link } else { best })
}

/// Whether two segments cross. A point on a line counts as being to its right, so a polyline that
/// passes through the line at a joint crosses it exactly once.
fn segments_cross(line: Segment, other: Segment) -> bool {
    let straddles = |line, ends: Segment| {
        (signed_area(line, ends.a) > 0.0) != (signed_area(line, ends.b) > 0.0)
    };
    straddles(line, other) && straddles(other, line)
}

/// Returns how far `point` is to the left of `line`, multiplied by the length of the line.
fn signed_area(line: Segment, point: Vec2) -> f64 {
    (line.b.as_dvec2() - line.a.as_dvec2()).perp_dot(point.as_dvec2() - line.a.as_dvec2())
}

/// A union-find structure of the obstacles that plugs have joined. Each entry holds the index of
/// its parent, and the goals whose lines are crossed an odd number of times on the path to that
/// parent.
struct Clusters(Vec<(usize, GoalMask)>);

impl Clusters {
    /// Returns the root of an obstacle's cluster, and the goals whose lines are crossed an odd
    /// number of times on the path to it.
    fn root(&mut self, mut index: usize) -> (usize, GoalMask) {
        let mut crossed = 0;
        while self.0[index].0 != index {
            // Skipping to the grandparent keeps the chains short.
            let (parent, first) = self.0[index];
            let (grandparent, second) = self.0[parent];
            self.0[index] = (grandparent, first ^ second);
            (index, crossed) = (grandparent, crossed ^ first ^ second);
        }
        (index, crossed)
    }

    /// Joins two obstacles by a link that crosses the lines of the goals in `crossed`. If the link
    /// closes a ring, returns the goals that the ring cuts off.
    fn join(&mut self, obstacles: [usize; 2], crossed: GoalMask) -> GoalMask {
        let [(first, to_first), (second, to_second)] = obstacles.map(|side| self.root(side));
        let crossed = crossed ^ to_first ^ to_second;
        if first == second {
            return crossed;
        }
        self.0[first] = (second, crossed);
        0
    }
}
