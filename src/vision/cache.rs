//! One eye asked about many points.

use std::cell::{Cell, OnceCell, RefCell};

use bevy::math::Vec2;

use super::{Eye, Occluders, fan::Fan, line};
use crate::geometry::Capsule;

/// With more obstacles than this in view, the grid is quicker than a list.
const FEW: usize = 12;
/// With this many in the cells round the view, it is not worth counting them.
const CROWD: usize = 400;
/// A [`Fan`] is made after one look through the grid for each this many obstacles.
const SHAPES_PER_LOOK: usize = 64;
/// No fan is made for fewer points than this.
const MIN_LOOKS: usize = 24;

/// It answers as [`Occluders::look`] does, but sorts out once the obstacles that could matter.
pub(crate) struct OcclusionCache<'a> {
    occluders: Occluders<'a>,
    eye: Eye,
    view: OnceCell<View>,
}

enum View {
    /// Each with a squared distance within which it hides nothing.
    Few(Vec<(f32, Capsule)>),
    /// It looks through the grid until it has been asked enough to be worth making fans.
    Many {
        looks_left: Cell<usize>,
        /// The walls that have hidden a point, which are likely to hide the next.
        blockers: RefCell<Vec<Capsule>>,
        fans: OnceCell<(Fan, Option<Fan>)>,
    },
}

impl<'a> OcclusionCache<'a> {
    pub(super) fn new(occluders: Occluders<'a>, eye: Eye) -> Self {
        Self { occluders, eye, view: OnceCell::new() }
    }

    #[inline]
    pub fn sees(&self, point: Vec2) -> bool {
        self.eye.contains(point) && !self.is_blocked(point)
    }

    /// For a point that is already known to be within range and cone.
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
