//! Polygons, for rivers and terraces.

use bevy::math::{Rect, Vec2};

use super::{Capsule, Grid, Obstacles, Segment};

/// How far outside an edge a point may be rounded and still count as on it.
const ON_EDGE: f32 = 1e-3;

/// A polygon. Its edges count as inside, and so does ground that it covers twice.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    corners: Vec<Vec2>,
    bounds: Rect,
    fills_bounds: bool,
}

impl Area {
    /// Two points are opposite corners of a rectangle; more are a polygon's corners.
    pub fn new(points: &[Vec2]) -> Self {
        let bounds = points.iter().fold(Rect::EMPTY, |bounds, &point| bounds.union_point(point));
        let Rect { min, max } = bounds;
        let corners = match points {
            [_, _] => vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)],
            _ => points.to_vec(),
        };
        Self { corners, bounds, fills_bounds: points.len() == 2 }
    }

    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn edges(&self) -> impl Iterator<Item = Segment> + Clone + '_ {
        Segment::ring(&self.corners)
    }

    /// The ground that a polygon with these corners covers, in square units.
    pub fn measure(corners: &[Vec2]) -> f64 {
        let twice: f64 =
            Segment::ring(corners).map(|edge| edge.a.as_dvec2().perp_dot(edge.b.as_dvec2())).sum();
        twice.abs() / 2.0
    }

    pub fn contains(&self, point: Vec2) -> bool {
        if !self.bounds.contains(point) {
            return false;
        }
        let crosses_ray = |&Segment { a, b }: &Segment| {
            (a.y > point.y) != (b.y > point.y)
                && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        let turn = |edge: Segment| if edge.a.y < edge.b.y { 1 } else { -1 };
        self.fills_bounds
            || self.edges().filter(crosses_ray).map(turn).sum::<i32>() != 0
            || self.edges().any(|edge| edge.offset(point).length_squared() <= ON_EDGE * ON_EDGE)
    }

    /// The first corner whose edge onward touches an edge that is not its neighbour.
    pub fn first_tangle(&self) -> Option<usize> {
        let edges =
            Obstacles::new(self.edges().map(|core| Capsule { core, radius: 0.0 }).collect());
        let count = self.corners.len();
        let edge = |index: usize| edges.shapes()[index % count].core;
        (0..count).find(|&index| {
            let family = [edge(index + count - 1), edge(index), edge(index + 1)];
            edges.along(edge(index), ON_EDGE).any(|other| {
                !family.contains(&other.core) && other.core.gap(edge(index)) <= ON_EDGE
            })
        })
    }
}

/// Areas, each with a value, indexed by place.
#[derive(Clone, Debug)]
pub struct Areas<T> {
    all: Vec<(Area, T)>,
    grid: Grid<u32>,
}

impl<T> Areas<T> {
    pub fn new(all: Vec<(Area, T)>) -> Self {
        let bounds = all.iter().map(|(area, _)| area.bounds).reduce(|all, one| all.union(one));
        let lines = all.iter().zip(0..).map(|((area, _), index)| {
            // The box is covered by a line down its long middle, padded by half its short side.
            let (centre, half) = (area.bounds.center(), area.bounds.half_size());
            let arm = half - half.min_element();
            (Segment::new(centre - arm, centre + arm), half.min_element(), index)
        });
        Self {
            grid: Grid::of_lines(bounds.unwrap_or_default(), (all.len() * 16).min(4096), lines),
            all,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Area, T)> {
        self.all.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The values of the areas that contain `point`.
    #[inline]
    pub fn at(&self, point: Vec2) -> impl Iterator<Item = &T> {
        self.grid.within(Rect { min: point, max: point }).filter_map(move |&index| {
            let (area, value) = &self.all[index as usize];
            area.contains(point).then_some(value)
        })
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.at(point).next().is_some()
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::vec2;

    use super::*;

    #[test]
    fn a_concave_polygon_holds_its_edges_but_not_its_bay() {
        let bay = Area::new(&[
            vec2(0.0, 0.0),
            vec2(10.0, 0.0),
            vec2(10.0, 10.0),
            vec2(5.0, 2.0),
            vec2(0.0, 10.0),
        ]);
        assert!(bay.contains(vec2(1.0, 1.0)));
        assert!(bay.contains(vec2(10.0, 5.0)));
        assert!(bay.contains(vec2(7.5, 6.0)));
        assert!(!bay.contains(vec2(5.0, 6.0)));
        assert_eq!(bay.first_tangle(), None);
        assert_eq!(Area::measure(bay.corners()), 60.0);
    }

    #[test]
    fn a_bow_tie_is_tangled() {
        let tie = Area::new(&[vec2(0.0, 0.0), vec2(10.0, 0.0), vec2(0.0, 10.0), vec2(10.0, 10.0)]);
        assert_eq!(tie.first_tangle(), Some(1));
    }
}
