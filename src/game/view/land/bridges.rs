//! Finds the gaps in rivers, which are drawn as bridges.

use bevy::prelude::*;

use crate::geometry::{Area, Areas, Segment};

/// The longest gap that is drawn as a bridge, in river widths. A longer gap is plain ground.
const MAX_GAP: f32 = 2.5;
/// The maximum number of river ends that are considered, because every pair of them is compared.
const MAX_ENDS: usize = 400;

/// A bridge that fills the gap between two ends of a river.
pub struct Bridge {
    /// The edges of the water on each side of the deck. They run in the same direction.
    pub sides: [Segment; 2],
    /// The four-sided area between the two `sides`, which troops walk over.
    pub deck: Area,
}

/// Returns a bridge for each pair of river ends that are of similar width and face each other
/// across a short gap.
pub fn find(rivers: &Areas<f32>) -> Vec<Bridge> {
    let ends: Vec<_> =
        rivers.iter().flat_map(|(area, _)| river_ends(area)).take(MAX_ENDS).collect();
    let pairs = ends.iter().enumerate().flat_map(|(index, &first)| {
        ends[..index].iter().map(move |second| [first, Segment::new(second.b, second.a)])
    });
    let is_gap = |&[first, second]: &[Segment; 2]| {
        let (along, width) = (first.b - first.a).normalize_and_length();
        let across = second.point_at(0.5) - first.point_at(0.5);
        let gap = -along.perp().dot(across);
        (second.b - second.a).distance(first.b - first.a) < 0.6 * width
            && along.dot(across).abs() < 0.5 * width
            && (2.0..MAX_GAP * width).contains(&gap)
            && !rivers.contains(first.point_at(0.5) + across / 2.0)
    };
    pairs
        .filter(is_gap)
        .map(|sides @ [first, second]| Bridge {
            sides,
            deck: Area::new(&[first.a, first.b, second.b, second.a]),
        })
        .collect()
}

/// Returns the edges of `area` at which a river stops, each directed so that the water is on its
/// left. Such an edge has a sharp corner at both ends, and the water behind it extends for at least
/// its length.
fn river_ends(area: &Area) -> Vec<Segment> {
    let edges: Vec<_> = area.edges().collect();
    let direction = |index: usize| {
        let edge = edges[index % edges.len()];
        (edge.b - edge.a).normalize_or_zero()
    };
    let has_sharp_corners = |&index: &usize| {
        [index + edges.len() - 1, index + 1]
            .iter()
            .all(|&neighbour| direction(neighbour).dot(direction(index)) < 0.6)
    };
    let has_water_on_left = |edge: &Segment| {
        let inward = (edge.b - edge.a).perp();
        [0.02, 1.0].iter().all(|&fraction| area.contains(edge.point_at(0.5) + inward * fraction))
    };
    (0..edges.len())
        .filter(has_sharp_corners)
        .take(MAX_ENDS)
        .flat_map(|index| [edges[index], Segment::new(edges[index].b, edges[index].a)])
        .filter(has_water_on_left)
        .collect()
}
