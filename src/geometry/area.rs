//! Polygons, such as the outlines of rivers and terraces, and a spatial index of them.

use bevy::math::{Rect, Vec2};

use super::{Capsule, Grid, Obstacles, Segment, cell_layout::CellLayout};

/// A point within this distance of an edge counts as lying on it, which absorbs rounding errors.
const EDGE_TOLERANCE: f32 = 1e-3;
/// About how many cells the index of a set of polygons has.
const CELL_COUNT: usize = 4096;

/// A polygon, which may be concave and may overlap itself.
///
/// Points on its edges count as inside, and so do points where it overlaps itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    /// The corners in order round the polygon. A rectangle that was given as two points has four.
    corners: Vec<Vec2>,
    /// The axis-aligned bounding box.
    bounds: Rect,
    /// Whether the polygon is exactly its bounding box, which makes [`Self::contains`] trivial.
    is_rectangle: bool,
}

impl Area {
    /// Creates a polygon from its corners. Exactly two points are taken to be opposite corners of
    /// an axis-aligned rectangle.
    pub fn new(points: &[Vec2]) -> Self {
        let bounds = points.iter().fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point));
        let Rect { min, max } = bounds;
        let corners = match points {
            [_, _] => vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)],
            _ => points.to_vec(),
        };
        Self { corners, bounds, is_rectangle: points.len() == 2 }
    }

    /// The corners in order round the polygon. A rectangle that was given as two points has four.
    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    /// The axis-aligned bounding box.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Returns every side, including the one from the last corner back to the first.
    pub fn edges(&self) -> impl Iterator<Item = Segment> + Clone + '_ {
        Segment::polygon_edges(&self.corners)
    }

    /// Returns the area, in square units, of the polygon with these corners, by the shoelace
    /// formula.
    pub fn polygon_area(corners: &[Vec2]) -> f64 {
        let doubled_area: f64 = Segment::polygon_edges(corners)
            .map(|edge| edge.a.as_dvec2().perp_dot(edge.b.as_dvec2()))
            .sum();
        doubled_area.abs() / 2.0
    }

    /// Returns whether `point` is inside the polygon or on an edge, by the non-zero winding rule.
    pub fn contains(&self, point: Vec2) -> bool {
        if !self.bounds.contains(point) {
            return false;
        }
        if self.is_rectangle {
            return true;
        }
        let (mut winding, mut a) = (0, self.corners[self.corners.len() - 1]);
        for &b in &self.corners {
            let (edge, margin) = (Segment::new(a, b), 10.0 * EDGE_TOLERANCE);
            if (a.y > point.y) != (b.y > point.y)
                && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
            {
                winding += if a.y < b.y { 1 } else { -1 };
            }
            if edge.box_distance(point) <= margin
                && edge.offset_to(point).length_squared() <= EDGE_TOLERANCE * EDGE_TOLERANCE
            {
                return true;
            }
            a = b;
        }
        winding != 0
    }

    /// Returns the index of the first edge that touches an edge other than its two neighbours, or
    /// `None` if the polygon is simple. An edge has the index of the corner at which it starts.
    pub fn first_self_intersection(&self) -> Option<usize> {
        let edges =
            Obstacles::new(self.edges().map(|core| Capsule { core, radius: 0.0 }).collect());
        let count = self.corners.len();
        let edge = |index: usize| edges.shapes()[index % count].core;
        (0..count).find(|&index| {
            let edge_and_neighbours = [edge(index + count - 1), edge(index), edge(index + 1)];
            edges.along(edge(index), EDGE_TOLERANCE).any(|other| {
                !edge_and_neighbours.contains(&other.core)
                    && other.core.distance_to_segment(edge(index)) <= EDGE_TOLERANCE
            })
        })
    }
}

/// A set of polygons, each paired with a value, that can quickly find those containing a point.
#[derive(Clone, Debug)]
pub struct Areas<T> {
    /// Each polygon with its value, in the order in which they were given.
    entries: Vec<(Area, T)>,
    /// The polygons that overlap each cell.
    grid: Grid<Overlap>,
}

/// A polygon that overlaps one cell of a grid.
#[derive(Clone, Copy, Debug)]
struct Overlap {
    /// The polygon's position in [`Areas::entries`].
    index: u32,
    /// Whether the whole cell is inside the polygon, so that its points need no exact test.
    covers_cell: bool,
}

impl<T> Areas<T> {
    /// Builds a spatial index of the polygons. Each one's value is what [`Self::values_at`]
    /// returns.
    pub fn new(entries: Vec<(Area, T)>) -> Self {
        let bounds =
            entries.iter().map(|(area, _)| area.bounds).reduce(|total, next| total.union(next));
        let cells = CellLayout::new(bounds.unwrap_or_default(), CELL_COUNT);
        let (mut overlaps, mut has_edge) = (Vec::new(), vec![false; cells.len()]);
        for ((area, _), index) in entries.iter().zip(0..) {
            let edge_cells = area.edges().flat_map(|edge| cells.along(edge, EDGE_TOLERANCE));
            edge_cells.for_each(|row| has_edge[row].fill(true));
            for row in cells.within(area.bounds.inflate(1.0)) {
                // Neighbouring cells that no edge touches are all inside, or all outside.
                let mut is_run_inside = None;
                for cell in row {
                    if std::mem::take(&mut has_edge[cell]) {
                        is_run_inside = None;
                        overlaps.push((cell, Overlap { index, covers_cell: false }));
                    } else if *is_run_inside
                        .get_or_insert_with(|| area.contains(cells.centre(cell)))
                    {
                        overlaps.push((cell, Overlap { index, covers_cell: true }));
                    }
                }
            }
        }
        Self { grid: Grid::from_entries(cells, &overlaps), entries }
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Area, T)> {
        self.entries.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Returns the value of each area that contains `point`.
    #[inline]
    pub fn values_at(&self, point: Vec2) -> impl Iterator<Item = &T> {
        self.grid.at(point).iter().filter_map(move |overlap| {
            let (area, value) = &self.entries[overlap.index as usize];
            (overlap.covers_cell || area.contains(point)).then_some(value)
        })
    }

    /// Returns whether any of the areas contains `point`.
    pub fn contains(&self, point: Vec2) -> bool {
        self.values_at(point).next().is_some()
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::vec2;

    use super::*;
    use crate::geometry::test_rng::TestRng;

    #[test]
    fn the_index_finds_the_same_polygons_as_testing_each() {
        let (mut rng, mut found_count) = (TestRng::new(5), 0);
        for round in 0..60 {
            let side = [50.0, 1000.0, 20_000.0][round % 3];
            // Random corners make polygons that are concave and cross themselves.
            let mut polygon = |index| {
                (
                    Area::new(&Vec::from_iter(
                        (0..2 + (round + index) % 7).map(|_| rng.point(side)),
                    )),
                    index,
                )
            };
            let areas = Areas::new((0..1 + round % 4).map(&mut polygon).collect());
            let edges = areas.iter().flat_map(|(area, _)| area.edges());
            let on_edges = edges.flat_map(|edge| edge.samples(side / 10.0));
            for point in on_edges.chain((0..500).map(|_| rng.point(1.4 * side) - 0.2 * side)) {
                let expected = areas.iter().filter(|(area, _)| area.contains(point));
                let mut found = Vec::from_iter(areas.values_at(point));
                found.sort();
                assert_eq!(found, Vec::from_iter(expected.map(|(_, index)| index)), "{point}");
                found_count += found.len();
            }
        }
        assert!(found_count > 5000);
    }

    #[test]
    fn a_concave_polygon_contains_its_edges_but_not_its_notch() {
        let notched = Area::new(&[
            vec2(0.0, 0.0),
            vec2(10.0, 0.0),
            vec2(10.0, 10.0),
            vec2(5.0, 2.0),
            vec2(0.0, 10.0),
        ]);
        assert!(notched.contains(vec2(1.0, 1.0)));
        assert!(notched.contains(vec2(10.0, 5.0)));
        assert!(notched.contains(vec2(7.5, 6.0)));
        assert!(!notched.contains(vec2(5.0, 6.0)));
        assert_eq!(notched.first_self_intersection(), None);
        assert_eq!(Area::polygon_area(notched.corners()), 60.0);
    }

    #[test]
    fn a_bow_tie_intersects_itself() {
        let bow_tie =
            Area::new(&[vec2(0.0, 0.0), vec2(10.0, 0.0), vec2(0.0, 10.0), vec2(10.0, 10.0)]);
        assert_eq!(bow_tie.first_self_intersection(), Some(1));
    }
}
