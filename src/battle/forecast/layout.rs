//! Lays out many routes so that all stay readable. A route that runs alone is drawn as a line, and
//! routes that run side by side merge into a filled band.

use std::collections::{BTreeMap, HashMap};

use bevy::prelude::*;

use super::threat::{RoutePiece, Threat, rate_route};
use crate::{
    battle::survey::{Route, Survey},
    geometry::Segment,
    sim::turret::Turret,
};

/// The length of one piece of a route, in world units. Pieces are longer on a very large field.
const PIECE_LENGTH: f32 = 4.0;
/// A route within this many piece lengths of an existing line is not drawn again.
const DUPLICATE_DISTANCE: f32 = 0.6;
/// A route within this many piece lengths of a line joins that line's band. Parallel lines are
/// therefore never closer than this, which keeps their dashes readable.
const BAND_DISTANCE: f32 = 6.0;
/// The side of the square cells that make up a band, in piece lengths.
const BAND_CELL_SIZE: f32 = 1.25;
/// The number of pieces left off the end of a centre line, so that the lines do not hide the
/// village.
const OMITTED_END_PIECES: usize = 18;
/// The cosine of the widest angle at which two routes still count as parallel.
const MIN_PARALLEL_COSINE: f32 = 0.7;

/// The shapes that show where a wave will walk, each with the threat that troops face there.
#[derive(Default)]
pub struct Forecast {
    /// Unbroken polylines, each with a single threat level.
    pub lines: Vec<(Threat, Vec<Segment>)>,
    /// The central route of each troop group, split by threat level like `lines`.
    pub centre_lines: Vec<(Threat, Vec<Segment>)>,
    /// Non-overlapping rectangles that fill the ground where routes run side by side.
    pub bands: Vec<(Threat, Rect)>,
}

impl Forecast {
    /// Rates the routes of `survey` against `turrets`, and lays them out.
    pub fn new(survey: &Survey, turrets: &[&Turret]) -> Self {
        let battlefield = survey.battlefield();
        let piece_length = PIECE_LENGTH.max(battlefield.level.map.size.max_element() / 300.0);
        let routes = survey.timed_routes(turrets);
        let mut rated_routes: Vec<_> = routes
            .iter()
            .map(|route| rate_route(route, piece_length, turrets, battlefield))
            .collect();
        let runs =
            central_routes(&routes, BAND_DISTANCE * piece_length).into_iter().flat_map(|index| {
                rated_routes[index][..rated_routes[index].len().saturating_sub(OMITTED_END_PIECES)]
                    .chunk_by(|a, b| a.threat == b.threat)
            });
        let centre_lines = runs
            .map(|run| (run[0].threat, merge_collinear(run.iter().map(|piece| piece.line))))
            .collect();
        // Routes with too little fire are added last, so that their warning is never hidden under
        // another line.
        rated_routes
            .sort_by_key(|pieces| pieces.iter().any(|piece| piece.threat == Threat::TooLittleFire));
        let mut layout = LayoutBuilder { piece_length, ..default() };
        rated_routes.iter().for_each(|pieces| layout.add_route(pieces));
        Self { bands: layout.band_rects(), lines: layout.lines, centre_lines }
    }

    /// The point of any line that is nearest to `point`.
    pub fn nearest_point(&self, point: Vec2) -> Option<Vec2> {
        let segments = self.lines.iter().flat_map(|(_, segments)| segments);
        segments
            .min_by_key(|segment| segment.distance(point).to_bits())
            .map(|segment| segment.closest_point(point))
    }

    /// Returns sample points along the lines and in the bands, each with whether any turret looks
    /// there.
    pub fn sample_points(&self) -> Vec<(Vec2, bool)> {
        let lines = self.lines.iter().flat_map(|(threat, segments)| {
            segments
                .iter()
                .flat_map(|segment| segment.samples(2.0 * PIECE_LENGTH))
                .map(|point| (point, *threat))
        });
        let points = lines.chain(self.bands.iter().map(|&(threat, band)| (band.center(), threat)));
        points.map(|(point, threat)| (point, threat != Threat::Unseen)).collect()
    }

    /// Returns whether any line or band has this threat level.
    pub fn has_threat(&self, threat: Threat) -> bool {
        self.lines.iter().any(|line| line.0 == threat)
            || self.bands.iter().any(|band| band.0 == threat)
    }
}

/// Builds a forecast's lines and bands, one route at a time.
#[derive(Default)]
struct LayoutBuilder {
    /// The length of one piece of a route, in world units.
    piece_length: f32,
    /// The lines so far, each as its threat and the pieces that make it up.
    lines: Vec<(Threat, Vec<Segment>)>,
    /// A spatial hash of the pieces in `lines`, with cells `BAND_DISTANCE` piece lengths wide.
    drawn_pieces: HashMap<IVec2, Vec<RoutePiece>>,
    /// The threat in each filled band cell, keyed by row and column.
    band_cells: BTreeMap<(i32, i32), Threat>,
}

impl LayoutBuilder {
    /// Adds a route. Its pieces become new lines where they run alone, and fill band cells where
    /// they run beside an existing line.
    fn add_route(&mut self, route: &[RoutePiece]) {
        let placed: Vec<_> =
            route.iter().map(|piece| (piece, self.nearest_parallel_point(piece))).collect();
        for run in
            placed.chunk_by(|a, b| (a.0.threat, a.1.is_some()) == (b.0.threat, b.1.is_some()))
        {
            if run[0].1.is_none() {
                self.lines.push((
                    run[0].0.threat,
                    merge_collinear(run.iter().map(|(piece, _)| piece.line)),
                ));
            }
        }
        for (piece, neighbour) in placed {
            let middle = piece.line.point_at(0.5);
            match neighbour {
                None => self
                    .drawn_pieces
                    .entry(self.cell_at(middle, BAND_DISTANCE))
                    .or_default()
                    .push(*piece),
                Some(line_point)
                    if line_point.distance(middle) <= DUPLICATE_DISTANCE * self.piece_length => {}
                Some(line_point) => {
                    for point in Segment::new(middle, line_point).samples(self.piece_length / 2.0) {
                        let IVec2 { x, y } = self.cell_at(point, BAND_CELL_SIZE);
                        self.band_cells.entry((y, x)).or_insert(piece.threat);
                    }
                }
            }
        }
    }

    /// Returns the nearest point on an existing line that runs close and parallel to `piece`, if
    /// there is one.
    fn nearest_parallel_point(&self, piece: &RoutePiece) -> Option<Vec2> {
        let direction = |piece: &RoutePiece| (piece.line.b - piece.line.a).normalize_or_zero();
        let middle = piece.line.point_at(0.5);
        let centre_cell = self.cell_at(middle, BAND_DISTANCE);
        let cells = (-1..=1).flat_map(|x| (-1..=1).map(move |y| centre_cell + ivec2(x, y)));
        let near = cells.filter_map(|cell| self.drawn_pieces.get(&cell)).flatten();
        near.filter(|other| piece.threat != Threat::TooLittleFire || other.threat == piece.threat)
            .filter(|other| direction(other).dot(direction(piece)).abs() > MIN_PARALLEL_COSINE)
            .map(|other| other.line.closest_point(middle))
            .filter(|point| point.distance(middle) < BAND_DISTANCE * self.piece_length)
            .min_by_key(|point| point.distance(middle).to_bits())
    }

    /// Returns the cell that contains `point`, in a grid whose cells are `cell_size` piece lengths
    /// wide.
    fn cell_at(&self, point: Vec2, cell_size: f32) -> IVec2 {
        (point / (cell_size * self.piece_length)).floor().as_ivec2()
    }

    /// Merges each horizontal run of band cells with the same threat into one rectangle.
    fn band_rects(&self) -> Vec<(Threat, Rect)> {
        let (cells, cell_size) =
            (Vec::from_iter(&self.band_cells), BAND_CELL_SIZE * self.piece_length);
        let runs = cells.chunk_by(|&(a, threat), &(b, next_threat)| {
            *b == (a.0, a.1 + 1) && threat == next_threat
        });
        runs.map(|run| {
            let (&(row, column), &threat) = run[0];
            let min = ivec2(column, row).as_vec2() * cell_size;
            (threat, Rect { min, max: min + vec2(run.len() as f32, 1.0) * cell_size })
        })
        .collect()
    }
}

/// Returns, for each troop group, the index of the route that starts nearest to the group's centre.
/// A route that stays within `min_separation` of one already chosen is left out.
fn central_routes(routes: &[Route], min_separation: f32) -> Vec<usize> {
    let mut groups = BTreeMap::<u16, Vec<usize>>::new();
    for (index, route) in routes.iter().enumerate().filter(|(_, route)| route.points.len() > 1) {
        groups.entry(route.group).or_default().push(index);
    }
    let point_along = |index: usize, fraction: f32| {
        routes[index].points[((routes[index].points.len() - 1) as f32 * fraction) as usize]
    };
    let mut chosen: Vec<usize> = Vec::new();
    for members in groups.into_values() {
        let centre = members.iter().map(|&index| point_along(index, 0.0)).sum::<Vec2>()
            / members.len() as f32;
        let middle = members
            .into_iter()
            .min_by_key(|&index| point_along(index, 0.0).distance(centre).to_bits());
        let runs_beside = |index, other: usize| {
            let is_beside = |at: Vec2| {
                routes[other]
                    .points
                    .iter()
                    .any(|route_point| route_point.distance(at) < min_separation)
            };
            [0.0, 0.3, 0.6, 1.0].iter().all(|&fraction| is_beside(point_along(index, fraction)))
        };
        chosen.extend(
            middle.filter(|&middle| !chosen.iter().any(|&other| runs_beside(middle, other))),
        );
    }
    chosen
}

/// Merges consecutive segments that point in the same direction.
fn merge_collinear(pieces: impl Iterator<Item = Segment>) -> Vec<Segment> {
    let mut segments: Vec<Segment> = pieces.collect();
    segments.dedup_by(|next, kept| {
        let is_collinear =
            (kept.b - kept.a).normalize_or_zero().dot((next.b - next.a).normalize_or_zero())
                > 0.9999;
        if is_collinear {
            kept.b = next.b;
        }
        is_collinear
    });
    segments
}
