//! Finds where a closed way is narrowest.
//!
//! A troop is shut in by a ring of obstacles with only narrow gaps between them. Gaps are plugged
//! from the narrowest up, and the one that completes such a ring is its widest: the narrowest place
//! on the best way out. A ring parts two points if it crosses the line between them an odd number
//! of times.

use bevy::math::Vec2;

use crate::{
    geometry::{Capsule, Obstacles, Segment},
    ground::Ground,
    level::{Closed, text::Findings},
};

/// Only the first mistakes of a file get a search, so that many closed ways cost no more than a few.
const MAX_SEARCHES: usize = 4;
/// A search that has looked at this many pairs of obstacles gives up.
const MAX_PAIRS: usize = 4_000_000;
/// Keeps the ends of a way off the field's edges, which are part of many rings.
const INSET: f32 = 0.05;

/// One bit for each of some points along the gate.
type Goals = u32;

struct Gap {
    /// Indices of obstacles. The field's edges come after them.
    sides: [usize; 2],
    /// Between their cores, where those are nearest.
    plug: Segment,
    /// The widest troop that it could let by.
    room: f32,
}

impl Findings {
    /// `help` with the narrowest place added, and that place, if it can be found.
    pub(super) fn narrows(
        &self,
        help: String,
        ground: &Ground,
        way: &Closed,
        radius: f32,
    ) -> (String, Option<Vec2>) {
        let entry = way.entry.filter(|_| self.count() < MAX_SEARCHES);
        let gap = entry.and_then(|entry| narrowest(ground, entry, way.to.line, radius));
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

/// The middle of the gap, and its width.
fn narrowest(ground: &Ground, entry: Vec2, gate: Segment, radius: f32) -> Option<(Vec2, f32)> {
    let inset = |point: Vec2| point.min(ground.size - INSET).max(Vec2::splat(INSET));
    let start = inset(ground.nav_route(radius, radius, &[]).settle(ground, entry)?.0);
    let mut goals: Vec<_> = gate.samples(radius).map(inset).collect();
    if goals.iter().any(|&goal| ground.is_free(goal, radius)) {
        goals.retain(|&goal| ground.is_free(goal, radius));
    }
    let stride = goals.len().div_ceil(Goals::BITS as usize);
    let goals: Vec<_> = goals.into_iter().step_by(stride).collect();
    let crossed = |part: Segment| -> Goals {
        let is_crossed = |goal| cross(Segment::new(start, goal), part);
        goals.iter().fold(0, |bits, &goal| bits << 1 | Goals::from(is_crossed(goal)))
    };

    let corners = [Vec2::ZERO, ground.size.with_y(0.0), ground.size, ground.size.with_x(0.0)];
    let edges = Segment::ring(&corners).map(Capsule::wall);
    let shapes: Vec<_> = ground.solid.shapes().iter().copied().chain(edges).collect();
    let mut clusters = Clusters((0..shapes.len()).map(|index| (index, 0)).collect());
    let mut cut_off: Goals = 0;
    let gap = gaps(&ground.solid, &shapes, 4.0 * radius)?.into_iter().find(|gap| {
        let [from, to] = gap.sides.map(|side| shapes[side].core.a);
        let path = [from, gap.plug.a, gap.plug.b, to];
        let steps = Segment::chain(&path).filter(|step| step.a != step.b);
        cut_off |= clusters.join(gap.sides, steps.fold(0, |bits, step| bits ^ crossed(step)));
        cut_off.count_ones() as usize == goals.len()
    })?;
    let [near, far] = gap.sides.map(|side| shapes[side].radius);
    let width = gap.plug.length() - near - far;
    let middle = gap.plug.a.move_towards(gap.plug.b, near + width / 2.0);
    Some((middle.clamp(Vec2::ZERO, ground.size), width))
}

/// Those with less room than `reach`, narrowest first. `shapes` are `solid`'s, then the edges.
fn gaps(solid: &Obstacles, shapes: &[Capsule], reach: f32) -> Option<Vec<Gap>> {
    let count = solid.shapes().len();
    let (mut gaps, mut pairs) = (Vec::new(), 0);
    let mut last_met = vec![usize::MAX; shapes.len()];
    for (index, shape) in shapes.iter().enumerate() {
        let near = solid.along(shape.core, shape.radius + reach);
        let near = near.filter_map(|other| solid.shapes().element_offset(other));
        for other in near.chain(count..index) {
            pairs += 1;
            if pairs > MAX_PAIRS {
                return None;
            }
            if other >= index || std::mem::replace(&mut last_met[other], index) == index {
                continue;
            }
            let width = shape.core.gap(shapes[other].core) - shape.radius - shapes[other].radius;
            let room = match (index < count, other < count) {
                (true, _) => width,
                // A troop may overhang the field's edge by half.
                (false, true) => 2.0 * width,
                // The field's corners come first, so that none is ever named.
                (false, false) if width <= 0.0 => f32::NEG_INFINITY,
                (false, false) => continue,
            };
            if room < reach {
                let plug = shortest_link(shape.core, shapes[other].core);
                gaps.push(Gap { sides: [index, other], plug, room });
            }
        }
    }
    gaps.sort_by(|a, b| a.room.total_cmp(&b.room));
    Some(gaps)
}

fn shortest_link(from: Segment, to: Segment) -> Segment {
    if cross(from, to) {
        let [a, b] = [from.a, from.b].map(|end| height(to, end));
        return Segment::point(from.at((a / (a - b)) as f32));
    }
    let [a, b] = [from.a, from.b].map(|end| Segment::new(end, to.nearest(end)));
    let [c, d] = [to.a, to.b].map(|end| Segment::new(from.nearest(end), end));
    [b, c, d]
        .into_iter()
        .fold(a, |best, link| if link.length() < best.length() { link } else { best })
}

/// Whether the two cross. A point on a line counts as right of it, so a chain that passes through
/// the line at a joint crosses it once.
fn cross(line: Segment, other: Segment) -> bool {
    let straddles =
        |line, ends: Segment| (height(line, ends.a) > 0.0) != (height(line, ends.b) > 0.0);
    straddles(line, other) && straddles(other, line)
}

/// How far left of `line` the point is, times the line's length.
fn height(line: Segment, point: Vec2) -> f64 {
    (line.b.as_dvec2() - line.a.as_dvec2()).perp_dot(point.as_dvec2() - line.a.as_dvec2())
}

/// Obstacles joined by plugs. Each has a parent, and the goals whose lines are crossed an odd
/// number of times on the way to it.
struct Clusters(Vec<(usize, Goals)>);

impl Clusters {
    fn root(&mut self, mut index: usize) -> (usize, Goals) {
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

    /// The goals that are cut off by the ring which this link closes, if it closes one.
    fn join(&mut self, sides: [usize; 2], crossed: Goals) -> Goals {
        let [(first, to_first), (second, to_second)] = sides.map(|side| self.root(side));
        let crossed = crossed ^ to_first ^ to_second;
        if first == second {
            return crossed;
        }
        self.0[first] = (second, crossed);
        0
    }
}
