//! Lays many routes out so that each can be seen: as a line if it runs apart from the others, and
//! as part of a band if it runs beside one.

use std::collections::{BTreeMap, HashMap};

use bevy::prelude::*;

use super::threat::{Piece, Threat, judge_route};
use crate::{
    battle::survey::{Route, Survey},
    geometry::Segment,
    sim::turret::Turret,
};

/// Units along a piece of a route, on any but a very large field. The others are in pieces.
const PIECE: f32 = 4.0;
/// A route this near to a line is that line.
const SAME_LANE: f32 = 0.6;
/// A route this near to a line joins its band. So no two lines run closer, and dashes stay dashes.
const SAME_FRONT: f32 = 6.0;
/// The side of the squares that bands are made of.
const BAND_CELL: f32 = 1.25;
/// A middle route stops this far short of its exit, so that several do not hide the village.
const LAST_PIECES: usize = 18;
/// The cosine of the widest angle at which two routes still run together.
const PARALLEL: f32 = 0.7;

#[derive(Default)]
pub struct Forecast {
    /// Each is unbroken, and has one threat.
    pub lines: Vec<(Threat, Vec<Segment>)>,
    /// The route down the middle of each way in, cut up as the lines are.
    pub middles: Vec<(Threat, Vec<Segment>)>,
    /// None overlaps another.
    pub bands: Vec<(Threat, Rect)>,
}

impl Forecast {
    pub fn new(survey: &Survey, turrets: &[&Turret]) -> Self {
        let battlefield = survey.battlefield();
        let length = PIECE.max(battlefield.level.map.size.max_element() / 300.0);
        let routes = survey.timed_routes(turrets);
        let mut judged: Vec<_> =
            routes.iter().map(|route| judge_route(route, length, turrets, battlefield)).collect();
        let runs = middle_routes(&routes, SAME_FRONT * length).into_iter().flat_map(|nth| {
            judged[nth][..judged[nth].len().saturating_sub(LAST_PIECES)]
                .chunk_by(|a, b| a.threat == b.threat)
        });
        let middles =
            runs.map(|run| (run[0].threat, straighten(run.iter().map(|it| it.line)))).collect();
        // A warning comes last, so that it is never lost under a line that has none.
        judged
            .sort_by_key(|pieces| pieces.iter().any(|piece| piece.threat == Threat::TooLittleFire));
        let mut layout = Layout { length, ..default() };
        judged.iter().for_each(|pieces| layout.add(pieces));
        Self { bands: layout.bands(), lines: layout.lines, middles }
    }

    /// The point of any line that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Option<Vec2> {
        let parts = self.lines.iter().flat_map(|(_, parts)| parts);
        parts.min_by_key(|part| part.distance(point).to_bits()).map(|part| part.nearest(point))
    }

    /// Points along the lines and in the bands, each with whether any turret looks there.
    pub fn points(&self) -> Vec<(Vec2, bool)> {
        let lines = self.lines.iter().flat_map(|(threat, parts)| {
            parts.iter().flat_map(|part| part.samples(2.0 * PIECE)).map(|point| (point, *threat))
        });
        let points = lines.chain(self.bands.iter().map(|&(threat, band)| (band.center(), threat)));
        points.map(|(point, threat)| (point, threat != Threat::Unseen)).collect()
    }

    pub fn shows(&self, threat: Threat) -> bool {
        self.lines.iter().any(|line| line.0 == threat)
            || self.bands.iter().any(|band| band.0 == threat)
    }
}

#[derive(Default)]
struct Layout {
    /// Of a piece, in units.
    length: f32,
    lines: Vec<(Threat, Vec<Segment>)>,
    /// The pieces of `lines`, by squares as wide as a front.
    drawn: HashMap<IVec2, Vec<Piece>>,
    /// By row and column.
    band_cells: BTreeMap<(i32, i32), Threat>,
}

impl Layout {
    fn add(&mut self, route: &[Piece]) {
        let placed: Vec<_> = route.iter().map(|piece| (piece, self.line_beside(piece))).collect();
        for run in
            placed.chunk_by(|a, b| (a.0.threat, a.1.is_some()) == (b.0.threat, b.1.is_some()))
        {
            if run[0].1.is_none() {
                self.lines
                    .push((run[0].0.threat, straighten(run.iter().map(|(piece, _)| piece.line))));
            }
        }
        for (piece, beside) in placed {
            let middle = piece.line.at(0.5);
            match beside {
                None => self.drawn.entry(self.square(middle, SAME_FRONT)).or_default().push(*piece),
                Some(line) if line.distance(middle) <= SAME_LANE * self.length => {}
                Some(line) => {
                    for point in Segment::new(middle, line).samples(self.length / 2.0) {
                        let IVec2 { x, y } = self.square(point, BAND_CELL);
                        self.band_cells.entry((y, x)).or_insert(piece.threat);
                    }
                }
            }
        }
    }

    /// The nearest point of a line that `piece` runs beside.
    fn line_beside(&self, piece: &Piece) -> Option<Vec2> {
        let ahead = |piece: &Piece| (piece.line.b - piece.line.a).normalize_or_zero();
        let middle = piece.line.at(0.5);
        let home = self.square(middle, SAME_FRONT);
        let squares = (-1..=1).flat_map(|x| (-1..=1).map(move |y| home + ivec2(x, y)));
        let near = squares.filter_map(|square| self.drawn.get(&square)).flatten();
        near.filter(|other| piece.threat != Threat::TooLittleFire || other.threat == piece.threat)
            .filter(|other| ahead(other).dot(ahead(piece)).abs() > PARALLEL)
            .map(|other| other.line.nearest(middle))
            .filter(|point| point.distance(middle) < SAME_FRONT * self.length)
            .min_by_key(|point| point.distance(middle).to_bits())
    }

    fn square(&self, point: Vec2, side: f32) -> IVec2 {
        (point / (side * self.length)).floor().as_ivec2()
    }

    fn bands(&self) -> Vec<(Threat, Rect)> {
        let (cells, side) = (Vec::from_iter(&self.band_cells), BAND_CELL * self.length);
        let runs = cells.chunk_by(|&(a, one), &(b, other)| *b == (a.0, a.1 + 1) && one == other);
        runs.map(|run| {
            let (&(row, column), &threat) = run[0];
            let min = ivec2(column, row).as_vec2() * side;
            (threat, Rect { min, max: min + vec2(run.len() as f32, 1.0) * side })
        })
        .collect()
    }
}

/// For each group, the index of the route that starts nearest its middle. One that keeps within
/// `apart` of another is left out.
fn middle_routes(routes: &[Route], apart: f32) -> Vec<usize> {
    let mut groups = BTreeMap::<u16, Vec<usize>>::new();
    for (nth, route) in routes.iter().enumerate().filter(|(_, route)| route.points.len() > 1) {
        groups.entry(route.group).or_default().push(nth);
    }
    let point = |nth: usize, share: f32| {
        routes[nth].points[((routes[nth].points.len() - 1) as f32 * share) as usize]
    };
    let mut chosen: Vec<usize> = Vec::new();
    for members in groups.into_values() {
        let centre =
            members.iter().map(|&nth| point(nth, 0.0)).sum::<Vec2>() / members.len() as f32;
        let middle =
            members.into_iter().min_by_key(|&nth| point(nth, 0.0).distance(centre).to_bits());
        let runs_with = |one, other: usize| {
            let is_beside =
                |at: Vec2| routes[other].points.iter().any(|it| it.distance(at) < apart);
            [0.0, 0.3, 0.6, 1.0].iter().all(|&share| is_beside(point(one, share)))
        };
        chosen
            .extend(middle.filter(|&middle| !chosen.iter().any(|&other| runs_with(middle, other))));
    }
    chosen
}

/// Joins pieces that are in line.
fn straighten(pieces: impl Iterator<Item = Segment>) -> Vec<Segment> {
    let mut parts: Vec<Segment> = pieces.collect();
    parts.dedup_by(|next, kept| {
        let is_in_line =
            (kept.b - kept.a).normalize_or_zero().dot((next.b - next.a).normalize_or_zero())
                > 0.9999;
        if is_in_line {
            kept.b = next.b;
        }
        is_in_line
    });
    parts
}
