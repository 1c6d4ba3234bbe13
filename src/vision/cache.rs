//! Speeds up testing many points against the same eye.

use std::cell::{Cell, OnceCell, RefCell};

use bevy::math::Vec2;

use super::{Eye, Occluders, angular_index::AngularIndex, line};
use crate::geometry::Capsule;

/// How many points are tested by the spatial grid alone before any obstacles are gathered. Most
/// eyes are asked about no more than this.
const UNPREPARED_QUERIES: u8 = 4;
/// The most obstacles in view that are tested as a plain list. With more, the spatial grid is
/// quicker.
const MAX_LISTED_OBSTACLES: usize = 12;
/// If the grid cells round the view hold this many obstacles, no attempt is made to list those in
/// view.
const CROWDED_OBSTACLE_COUNT: usize = 400;
/// For every this many nearby obstacles, one more grid query is made before an `AngularIndex` is
/// built.
const OBSTACLES_PER_GRID_QUERY: usize = 64;
/// The minimum number of grid queries before an `AngularIndex` is worth building.
const MIN_GRID_QUERIES: usize = 24;

/// Tests whether one eye directly sees each of many points. It agrees with `Occluders::look`, but
/// gathers the relevant obstacles only once.
pub(crate) struct OcclusionCache<'a> {
    occluders: Occluders<'a>,
    pub(super) eye: Eye,
    /// How many more queries to answer before choosing a `strategy`.
    unprepared_queries_left: Cell<u8>,
    strategy: OnceCell<Strategy>,
}

/// How an `OcclusionCache` finds the obstacles on a line of sight.
enum Strategy {
    /// Few obstacles are in view, so all are tested. Each is paired with the squared distance
    /// within which it can hide nothing.
    List(Vec<(f32, Capsule)>),
    /// Many obstacles are near. The spatial grid is used until there have been enough queries to be
    /// worth building angular indexes.
    Indexed {
        /// How many more grid queries to make before switching to `indexes`.
        grid_queries_left: Cell<usize>,
        /// Walls that hid earlier points. The latest are tested first, as they are likely to hide
        /// the next point too.
        recent_blockers: RefCell<Vec<Capsule>>,
        /// An index of the scenery and smoke, and one of the troops' bodies if there are any.
        indexes: OnceCell<Box<(AngularIndex, Option<AngularIndex>)>>,
    },
}

impl<'a> OcclusionCache<'a> {
    /// Creates an empty cache for `eye`.
    pub(super) fn new(occluders: Occluders<'a>, eye: Eye) -> Self {
        Self {
            occluders,
            eye,
            unprepared_queries_left: Cell::new(UNPREPARED_QUERIES),
            strategy: OnceCell::new(),
        }
    }

    /// Returns whether an obstacle hides `point`, which must already be known to be within range
    /// and cone.
    #[inline]
    pub fn is_blocked(&self, point: Vec2) -> bool {
        let Occluders { shadow_map, bodies, smoke, .. } = self.occluders;
        match shadow_map.and_then(|map| map.is_hidden(point)) {
            Some(true) => true,
            Some(false) if bodies.is_none() && smoke.is_none() => false,
            _ => self.test_obstacles(point),
        }
    }

    /// Returns whether any obstacle touches the line from the eye to `point`.
    fn test_obstacles(&self, point: Vec2) -> bool {
        let from = self.eye.position;
        if let Some(left) = self.unprepared_queries_left.get().checked_sub(1) {
            self.unprepared_queries_left.set(left);
            return self.occluders.find_blocker(from, point).is_some();
        }
        let is_in_the_way = |shape: &Capsule| line::touches(from, point, shape);
        match self.strategy.get_or_init(|| self.choose_strategy()) {
            Strategy::List(shapes) => {
                let distance_squared = from.distance_squared(point);
                shapes.iter().any(|(near_squared, shape)| {
                    *near_squared <= distance_squared && is_in_the_way(shape)
                })
            }
            Strategy::Indexed { grid_queries_left, recent_blockers, .. }
                if grid_queries_left.get() > 0 =>
            {
                recent_blockers
                    .borrow()
                    .iter()
                    .rev()
                    .take(MAX_LISTED_OBSTACLES / 2)
                    .any(is_in_the_way)
                    || {
                        grid_queries_left.update(|remaining| remaining - 1);
                        let blocker = self.occluders.find_blocker(from, point);
                        recent_blockers
                            .borrow_mut()
                            .extend(blocker.filter(|shape| !shape.is_disc()));
                        blocker.is_some()
                    }
            }
            Strategy::Indexed { indexes, .. } => {
                let (scenery, bodies) = &**indexes.get_or_init(|| {
                    let (occluders, bounds) = (self.occluders, self.eye.bounds());
                    let bodies = occluders
                        .bodies
                        .map(|bodies| AngularIndex::new(from, bodies.within(bounds)));
                    Box::new((
                        AngularIndex::new(from, occluders.opaque_within(bounds, from)),
                        bodies,
                    ))
                });
                let gives_cover = |body: &Capsule| line::body_blocks(from, point, body);
                scenery.hides(point, is_in_the_way)
                    || bodies.as_ref().is_some_and(|bodies| bodies.hides(point, gives_cover))
            }
        }
    }

    /// Picks the quickest strategy for the number of obstacles near the eye.
    fn choose_strategy(&self) -> Strategy {
        let (Occluders { static_obstacles, bodies, smoke, .. }, bounds) =
            (self.occluders, self.eye.bounds());
        let all = [Some(static_obstacles), bodies, smoke].into_iter().flatten();
        let nearby_count: usize = all.map(|shapes| shapes.max_count_within(bounds)).sum();
        if bodies.is_none() && nearby_count < CROWDED_OBSTACLE_COUNT {
            let near = self.occluders.opaque_within(bounds, self.eye.position);
            let in_view = near.filter(|shape| self.eye.may_overlap(shape));
            let near_squared =
                |shape: &Capsule| (shape.distance(self.eye.position) - 0.1).max(0.0).powi(2);
            let shapes: Vec<_> = in_view
                .take(MAX_LISTED_OBSTACLES + 1)
                .map(|shape| (near_squared(&shape), shape))
                .collect();
            if shapes.len() <= MAX_LISTED_OBSTACLES {
                return Strategy::List(shapes);
            }
        }
        let grid_queries_left =
            Cell::new(MIN_GRID_QUERIES + nearby_count / OBSTACLES_PER_GRID_QUERY);
        Strategy::Indexed {
            grid_queries_left,
            recent_blockers: RefCell::default(),
            indexes: OnceCell::new(),
        }
    }
}
