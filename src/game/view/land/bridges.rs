//! A gap in a river is drawn as a bridge over it.

use bevy::prelude::*;

use crate::geometry::{Area, Areas, Segment};

/// A gap that is more than this many times the river's width is plain ground.
const WIDEST: f32 = 2.5;
/// Ends are compared in pairs, and a map with more is a lattice of ponds.
const MAX_ENDS: usize = 400;

pub struct Bridge {
    /// The two ends of the water, running the same way. The deck lies between them.
    pub sides: [Segment; 2],
    pub deck: Area,
}

pub fn find(rivers: &Areas<f32>) -> Vec<Bridge> {
    let ends: Vec<_> = rivers.iter().flat_map(|(area, _)| ends(area)).take(MAX_ENDS).collect();
    let pairs = ends.iter().enumerate().flat_map(|(nth, &one)| {
        ends[..nth].iter().map(move |other| [one, Segment::new(other.b, other.a)])
    });
    let is_gap = |&[one, other]: &[Segment; 2]| {
        let (along, width) = (one.b - one.a).normalize_and_length();
        let across = other.at(0.5) - one.at(0.5);
        let gap = -along.perp().dot(across);
        (other.b - other.a).distance(one.b - one.a) < 0.6 * width
            && along.dot(across).abs() < 0.5 * width
            && (2.0..WIDEST * width).contains(&gap)
            && !rivers.contains(one.at(0.5) + across / 2.0)
    };
    pairs
        .filter(is_gap)
        .map(|sides @ [one, other]| Bridge {
            sides,
            deck: Area::new(&[one.a, one.b, other.b, other.a]),
        })
        .collect()
}

/// The edges at which a river stops, each with the water on its left: there is a sharp corner at
/// both ends, and more water behind than the edge is long.
fn ends(area: &Area) -> Vec<Segment> {
    let edges: Vec<_> = area.edges().collect();
    let way = |nth: usize| {
        let edge = edges[nth % edges.len()];
        (edge.b - edge.a).normalize_or_zero()
    };
    let is_square =
        |&nth: &usize| [nth + edges.len() - 1, nth + 1].iter().all(|&n| way(n).dot(way(nth)) < 0.6);
    let has_water_on_left = |edge: &Segment| {
        let inward = (edge.b - edge.a).perp();
        [0.02, 1.0].iter().all(|&share| area.contains(edge.at(0.5) + inward * share))
    };
    (0..edges.len())
        .filter(is_square)
        .take(MAX_ENDS)
        .flat_map(|nth| [edges[nth], Segment::new(edges[nth].b, edges[nth].a)])
        .filter(has_water_on_left)
        .collect()
}
