//! Speeds up testing many points against the same eye.

use std::cell::{Cell, OnceCell, RefCell};

use bevy::math::Vec2;

use super::{Eye, Occluders, fan::Fan, line};
use crate::geometry::Capsule;

/// The most obstacles in view that are tested as a plain list. With more, the spatial grid is
/// quicker.
const FEW: usize = 12;
/// If the grid cells round the view hold this many obstacles, no attempt is made to list those in
/// view.
const CROWD: usize = 400;
/// For every this many nearby obstacles, one more grid query is made before an `AngularIndex` is
/// built.
const SHAPES_PER_LOOK: usize = 64;
/// The minimum number of grid queries before an `AngularIndex` is worth building.
const MIN_LOOKS: usize = 24;

/// Tests whether one eye directly sees each of many points. It agrees with `Occluders::look`, but
/// gathers the relevant obstacles only once.
pub(crate) struct OcclusionCache<'a> {
    occluders: Occluders<'a>,
    eye: Eye,
    /// Chosen on the first query.
    view: OnceCell<View>,
}

/// How an `OcclusionCache` finds the obstacles on a line of sight.
enum View {
    /// Few obstacles are in view, so all are tested. Each is paired with the squared distance
    /// within which it can hide nothing.
    Few(Vec<(f32, Capsule)>),
    /// Many obstacles are near. The spatial grid is used until there have been enough queries to be
    /// worth building angular indexes.
    Many {
        /// How many more grid queries to make before switching to `indexes`.
        looks_left: Cell<usize>,
        /// Walls that hid earlier points. The latest are tested first, as they are likely to hide
        /// the next point too.
        blockers: RefCell<Vec<Capsule>>,
        /// An index of the scenery and smoke, and one of the troops' bodies if there are any.
        fans: OnceCell<(Fan, Option<Fan>)>,
    },
}

impl<'a> OcclusionCache<'a> {
    pub(super) fn new(occluders: Occluders<'a>, eye: Eye) -> Self {
        Self { occluders, eye, view: OnceCell::new() }
    }

    /// Returns whether an obstacle hides `point`, which must already be known to be within range
    /// and cone.
    pub fn is_blocked(&self, point: Vec2) -> bool {
        let from = self.eye.at;
        let is_in_the_way = |shape: &Capsule| line::touches(from, point, shape);
        match self.view.get_or_init(|| self.survey()) {
            View::Few(shapes) => {
                let far = from.distance_squared(point);
                shapes.iter().any(|(near, shape)| *near <= far && is_in_the_way(shape))
            }
            View::Many { looks_left, blockers, .. } if looks_left.get() > 0 => {
                blockers.borrow().iter().rev().take(FEW / 2).any(is_in_the_way) || {
                    looks_left.update(|left| left - 1);
                    let blocker = self.occluders.blocker(from, point);
                    blockers.borrow_mut().extend(blocker.filter(|shape| !shape.is_disc()));
                    blocker.is_some()
                }
            }
            View::Many { fans, .. } => {
                let (scenery, bodies) = fans.get_or_init(|| {
                    let (occluders, bounds) = (self.occluders, self.eye.bounds());
                    let bodies =
                        occluders.bodies.map(|bodies| Fan::new(from, bodies.within(bounds)));
                    (Fan::new(from, occluders.opaque_within(bounds, from)), bodies)
                });
                let gives_cover = |body: &Capsule| line::stands_between(from, point, body);
                scenery.hides(point, is_in_the_way)
                    || bodies.as_ref().is_some_and(|bodies| bodies.hides(point, gives_cover))
            }
        }
    }

    /// Picks the quickest strategy for the number of obstacles near the eye.
    fn survey(&self) -> View {
        let (Occluders { fixed, bodies, smoke, .. }, bounds) = (self.occluders, self.eye.bounds());
        let all = [Some(fixed), bodies, smoke].into_iter().flatten();
        let crowd: usize = all.map(|shapes| shapes.crowd(bounds)).sum();
        if bodies.is_none() && crowd < CROWD {
            let near = self.occluders.opaque_within(bounds, self.eye.at);
            let in_view = near.filter(|shape| self.eye.may_cover(shape));
            let near = |shape: &Capsule| (shape.distance(self.eye.at) - 0.1).max(0.0).powi(2);
            let shapes: Vec<_> = in_view.take(FEW + 1).map(|shape| (near(&shape), shape)).collect();
            if shapes.len() <= FEW {
                return View::Few(shapes);
            }
        }
        let looks_left = Cell::new(MIN_LOOKS + crowd / SHAPES_PER_LOOK);
        View::Many { looks_left, blockers: RefCell::default(), fans: OnceCell::new() }
    }
}
