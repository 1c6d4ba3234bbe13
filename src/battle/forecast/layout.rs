//! Lays out many routes so that all stay readable. A route that runs alone is drawn as a line, and
//! routes that run side by side merge into a filled band.

use std::collections::{BTreeMap, HashMap};

use bevy::prelude::*;

use super::threat::{Piece, Threat, judge_route};
use crate::{
    battle::survey::{Route, Survey},
    geometry::Segment,
    sim::turret::Turret,
};

/// The length of one piece of a route, in world units. Pieces are longer on a very large field.
const PIECE: f32 = 4.0;
/// A route within this many piece lengths of an existing line is not drawn again.
const SAME_LANE: f32 = 0.6;
/// A route within this many piece lengths of a line joins that line's band. Parallel lines are
/// therefore never closer than this, which keeps their dashes readable.
const SAME_FRONT: f32 = 6.0;
/// The side of the square cells that make up a band, in piece lengths.
const BAND_CELL: f32 = 1.25;
/// The number of pieces left off the end of a centre line, so that the lines do not hide the
/// village.
const LAST_PIECES: usize = 18;
/// The cosine of the widest angle at which two routes still count as parallel.
const PARALLEL: f32 = 0.7;

/// The shapes that show where a wave will walk, each with the threat that troops face there.
#[derive(Default)]
pub struct Forecast {
    /// Unbroken polylines, each with a single threat level.
    pub lines: Vec<(Threat, Vec<Segment>)>,
    /// The central route of each troop group, split by threat level like `lines`.
    pub middles: Vec<(Threat, Vec<Segment>)>,
    /// Non-overlapping rectangles that fill the ground where routes run side by side.
    pub bands: Vec<(Threat, Rect)>,
}

impl Forecast {
    /// Rates the routes of `survey` against `turrets`, and lays them out.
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
        // Routes with too little fire are added last, so that their warning is never hidden under
        // another line.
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

    /// Returns sample points along the lines and in the bands, each with whether any turret looks
    /// there.
    pub fn points(&self) -> Vec<(Vec2, bool)> {
        let lines = self.lines.iter().flat_map(|(threat, parts)| {
            parts.iter().flat_map(|part| part.samples(2.0 * PIECE)).map(|point| (point, *threat))
        });
        let points = lines.chain(self.bands.iter().map(|&(threat, band)| (band.center(), threat)));
        points.map(|(point, threat)| (point, threat != Threat::Unseen)).collect()
    }

    /// Returns whether any line or band has this threat level.
    pub fn shows(&self, threat: Threat) -> bool {
        self.lines.iter().any(|line| line.0 == threat)
            || self.bands.iter().any(|band| band.0 == threat)
    }
}

/// Builds a forecast's lines and bands, one route at a time.
#[derive(Default)]
struct Layout {
    /// The length of one piece of a route, in world units.
    length: f32,
    lines: Vec<(Threat, Vec<Segment>)>,
    /// A spatial hash of the pieces in `lines`, with cells `BAND_DISTANCE` piece lengths wide.
    drawn: HashMap<IVec2, Vec<Piece>>,
    /// The threat in each filled band cell, keyed by row and column.
    band_cells: BTreeMap<(i32, i32), Threat>,
}

impl Layout {
    /// Adds a route. Its pieces become new lines where they run alone, and fill band cells where
    /// they run beside an existing line.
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

    /// Returns the nearest point on an existing line that runs close and parallel to `piece`, if
    /// there is one.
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

    /// Returns the cell that contains `point`, in a grid whose cells are `side` piece lengths wide.
    fn square(&self, point: Vec2, side: f32) -> IVec2 {
        (point / (side * self.length)).floor().as_ivec2()
    }

    /// Merges each horizontal run of band cells with the same threat into one rectangle.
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

/// Returns, for each troop group, the index of the route that starts nearest to the group's centre.
/// A route that stays within `apart` of one already chosen is left out.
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

/// Merges consecutive segments that point in the same direction.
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
