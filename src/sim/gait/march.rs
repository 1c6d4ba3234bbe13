//! Marching: straight at the gate, into walls and along them.

use bevy::prelude::*;

use super::detour::Detour;
use crate::sim::{
    course::Course,
    movement::{Feet, Intent, Position},
    roster::Roster,
    stride::Batch,
    troop::{Body, Troop},
};

/// Takes a detour only once sliding has stalled, at a flat wall or in a pocket. Few are on one at
/// any time, so it is boxed.
#[derive(Component, Default)]
pub struct March(Option<Box<Detour>>);

impl March {
    pub fn is_on_detour(&self) -> bool {
        self.0.is_some()
    }

    pub fn detour(&self) -> Option<&Detour> {
        self.0.as_deref()
    }

    /// The point that it heads for from `at`.
    pub fn aim(&self, course: &Course, at: Vec2) -> Vec2 {
        self.0.as_ref().map_or_else(|| course.goal().nearest(at), |detour| detour.hop.to)
    }

    /// How far it can go along the unit vector `ahead` before its detour might end.
    pub fn room_before_change(&self, course: &Course, at: Vec2, ahead: Vec2, radius: f32) -> f32 {
        self.0
            .as_ref()
            .map_or(f32::INFINITY, |detour| detour.room_before_end(course, at, ahead, radius))
    }
}

type Marcher<'a> =
    (&'a Troop, &'a Position, &'a Body, &'a Course, &'a mut March, &'a mut Feet, &'a mut Intent);

pub fn march(mut marchers: Query<Marcher>, roster: Res<Roster>, batch: Res<Batch>) {
    let mut marchers = marchers.iter_many_mut(batch.iter());
    while let Some((troop, &Position(at), body, course, mut march, mut feet, mut intent)) =
        marchers.fetch_next()
    {
        let (march, feet, intent) = (
            march.bypass_change_detection(),
            feet.bypass_change_detection(),
            intent.bypass_change_detection(),
        );
        let mut span = -course.goal().offset(at);
        if (feet.has_stalled || march.is_on_detour())
            && let Some(way) = &roster.party(troop).way
        {
            march.0 = match march.0.take() {
                Some(detour) => Some(detour).filter(|detour| !detour.is_over(way, course, at)),
                None => Detour::begin(way, course, at, span.length()).map(Box::new),
            };
            if let Some(detour) = &mut march.0 {
                span = detour.follow(way, course, at, feet.has_stalled && feet.is_guided) - at;
            }
            feet.is_guided = march.is_on_detour();
        }
        intent.head_along(span, body.speed);
    }
}
