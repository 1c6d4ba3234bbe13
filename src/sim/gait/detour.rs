//! Following the shortest way until an obstacle is behind.

use bevy::prelude::*;

use crate::{
    ground::{Hop, Way},
    sim::course::Course,
};

/// Within this many units, a hop's end has been reached.
pub const ARRIVED: f32 = 0.02;

/// A detour ends only when the troop is nearer its gate, as the crow flies, than where it was
/// stopped. So each begins nearer than the last, and no maze can hold a troop for ever.
#[derive(Clone, Copy)]
pub struct Detour {
    pub hop: Hop,
    /// The distance from the gate to beat.
    pub record: f32,
    leg: u8,
}

impl Detour {
    pub fn begin(way: &Way, course: &Course, at: Vec2, record: f32) -> Option<Self> {
        Some(Self {
            hop: way.first_hop(course.leg.into(), at, course.region)?,
            record,
            leg: course.leg,
        })
    }

    pub fn is_over(&self, way: &Way, course: &Course, at: Vec2) -> bool {
        let floor = &way.floor;
        self.leg != course.leg
            || course.goal().distance(at) < self.record - floor.radius
                && floor.foothold(at, floor.near(), |region| region == course.region).is_some()
    }

    /// The distance to a gate never falls faster along a line than it does at the start.
    pub fn room_before_end(&self, course: &Course, at: Vec2, ahead: Vec2, radius: f32) -> f32 {
        let (away, distance) = course.goal().offset(at).normalize_and_length();
        let (spare, closing) = (distance - (self.record - radius), -away.dot(ahead));
        if spare <= 0.0 || self.leg != course.leg { 0.0 } else { spare / closing.max(f32::EPSILON) }
    }

    /// Finds the way again after being pushed off it.
    pub fn resume(&mut self, way: &Way, course: &Course, at: Vec2) {
        *self = Self::begin(way, course, at, self.record).unwrap_or(*self);
    }

    pub fn next_hop(&self, way: &Way) -> Option<Hop> {
        way.shortest(self.leg.into()).after(self.hop)
    }

    /// The point to walk straight to, corner by corner.
    pub fn follow(&mut self, way: &Way, course: &Course, at: Vec2, has_stalled: bool) -> Vec2 {
        if has_stalled {
            self.resume(way, course, at);
        }
        if at.distance(self.hop.to) < ARRIVED {
            self.hop = self.next_hop(way).unwrap_or(self.hop);
        }
        self.hop.to
    }
}
