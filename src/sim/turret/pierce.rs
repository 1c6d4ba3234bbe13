//! A piercing beam: how far it goes past its target, and whom it crosses.

use bevy::prelude::*;

use super::components::{Sighting, Turret, View};
use crate::{
    geometry::Segment,
    sim::troop::{Body, TroopIndex},
    vision::{Glimpse, Sight},
};

pub(super) struct PiercingBeam {
    first: Segment,
    /// It has a second leg if it meets a mirror.
    second: Option<Segment>,
    /// Of its target.
    view: View,
}

impl PiercingBeam {
    /// Carries on past `aim`, until it meets something or is `range` long.
    pub fn through(aim: Sighting, turret: &Turret, range: f32, sight: Sight) -> Self {
        let eye = turret.reach.with_range(range);
        let from = aim.view.origin(turret);
        let ahead = (aim.troop.at - from).normalize_or_zero();
        // The target is seen, so the beam gets that far even if it grazes a wall's end.
        let at_least = |leg: Segment| match leg.length() < from.distance(aim.troop.at) {
            true => Segment::new(from, aim.troop.at),
            false => leg,
        };
        let (first, second) = match aim.view.glimpse.bounce {
            Some(bounce) => {
                (Segment::new(eye.at, bounce), Some(at_least(sight.rebound(&eye, bounce, ahead))))
            }
            None => {
                let (first, second) = sight.shot(&eye, ahead);
                (at_least(first), second.filter(|_| at_least(first) == first))
            }
        };
        Self { first, second, view: aim.view }
    }

    pub fn bounce(&self) -> Option<Vec2> {
        self.second.map(|leg| leg.a)
    }

    pub fn end(&self) -> Vec2 {
        self.second.unwrap_or(self.first).b
    }

    /// The troops whose bodies it crosses, once for each leg.
    pub fn crossed(&self, troop_index: &TroopIndex, bodies: &Query<&Body>) -> Vec<Sighting> {
        let second = self.second.map(|leg| (leg, self.bounce()));
        let mut crossed = Vec::new();
        for (leg, bounce) in [(self.first, None)].into_iter().chain(second) {
            let view = View { glimpse: Glimpse { bounce, ..self.view.glimpse }, ..self.view };
            for troop in troop_index.along(leg, 0.0) {
                if bodies.get(troop.entity).is_ok_and(|body| leg.distance(troop.at) <= body.radius)
                {
                    crossed.push(Sighting { troop, view });
                }
            }
        }
        crossed
    }
}
