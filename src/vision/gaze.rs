//! One eye asked about many points.

use std::cell::OnceCell;

use bevy::math::Vec2;

use super::{Eye, Sight, line};
use crate::geometry::Capsule;

/// With more obstacles than this in view, the grid is quicker than a list.
const FEW: usize = 12;

/// It answers as [`Sight::look`] does, but picks out once the few obstacles that could matter.
pub(crate) struct Gaze<'a> {
    sight: Sight<'a>,
    eye: Eye,
    few_in_view: OnceCell<Option<Vec<Capsule>>>,
}

impl<'a> Gaze<'a> {
    pub(super) fn new(sight: Sight<'a>, eye: Eye) -> Self {
        Self { sight, eye, few_in_view: OnceCell::new() }
    }

    #[inline]
    pub fn sees(&self, point: Vec2) -> bool {
        self.eye.contains(point) && !self.is_blocked(point)
    }

    fn is_blocked(&self, point: Vec2) -> bool {
        let Self { sight, eye, few_in_view } = self;
        let few = few_in_view.get_or_init(|| {
            let in_view = sight.scenery.within(eye.bounds()).filter(|shape| eye.may_cover(shape));
            Some(in_view.take(FEW + 1).collect::<Vec<_>>())
                .filter(|shapes| shapes.len() <= FEW && sight.bodies.is_none())
        });
        match few {
            Some(shapes) => shapes.iter().any(|shape| line::touches(eye.at, point, shape)),
            None => sight.blocker(eye.at, point).is_some(),
        }
    }
}
