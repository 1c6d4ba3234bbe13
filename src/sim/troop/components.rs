//! What every troop is made of.

use bevy::prelude::*;

use super::Slows;
use crate::{
    level::{Ticks, TroopKindId},
    sim::core::{OnField, TickCount, TroopId, Velocity},
};

#[derive(Component, Clone, Copy, Debug)]
#[require(OnField, Velocity, Spotted, Slows)]
pub struct Troop {
    pub id: TroopId,
    pub kind: TroopKindId,
    /// An index into the `SpawnQueue`'s groups.
    pub group: u16,
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Body {
    pub radius: f32,
    /// Units a tick, on dry ground.
    pub speed: f32,
}

/// The step that a troop means to take. Its gait sets it afresh in every tick, so whatever slows a
/// troop multiplies `speed`, and has nothing to undo.
#[derive(Component, Clone, Copy, Debug)]
pub struct Intent {
    /// A unit vector.
    pub ahead: Vec2,
    /// Units a tick; negative to back off.
    pub speed: f32,
    /// It goes no further than this, whatever its speed.
    pub limit: f32,
}

impl Intent {
    pub fn rest(ahead: Vec2) -> Self {
        Self { ahead, speed: 0.0, limit: 0.0 }
    }

    /// Toward the far end of `span`, and not past it.
    #[inline]
    pub fn head_along(&mut self, span: Vec2, speed: f32) {
        let limit = span.length();
        *self = Self { ahead: if limit > 1e-6 { span / limit } else { self.ahead }, speed, limit };
    }

    #[inline]
    pub fn step(&self) -> Vec2 {
        self.ahead * self.speed.min(self.limit)
    }

    /// The way that a troop faces: the way it moves or, at a standstill, means to.
    pub fn facing(&self, velocity: &Velocity) -> Vec2 {
        if self.speed > 0.0 { velocity.0.normalize_or(self.ahead) } else { self.ahead }
    }
}

/// What the turrets know of a troop. Tick 0 stands for never.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Spotted {
    pub last_seen: Ticks,
    /// When it last came out of the dark.
    pub emerged: Ticks,
    pub marked_until: Ticks,
}

impl Spotted {
    /// Any less time unseen than this is a flicker at a cone's edge, and not the dark.
    pub const DARK: Ticks = Ticks::from_seconds(0.5);

    #[inline]
    pub fn see(&mut self, now: TickCount) {
        if !self.is_remembered(now, Self::DARK) {
            self.emerged = now.0;
        }
        self.last_seen = now.0;
    }

    /// Marks the troop for the tick `now` and for `duration` after it. A duration of 0 does not mark it.
    pub fn mark(&mut self, duration: Ticks, now: TickCount) {
        if duration > Ticks(0) {
            self.marked_until = self.marked_until.max(now.0 + duration);
        }
    }

    /// Returns how long ago the troop came out of the dark, or `None` if it has never been seen.
    pub fn time_since_emerged(self, now: TickCount) -> Option<Ticks> {
        (self.emerged > Ticks(0)).then(|| now.since(self.emerged))
    }

    /// Whether a turret saw it in this tick or the `memory` before.
    pub fn is_remembered(self, now: TickCount, memory: Ticks) -> bool {
        self.last_seen > Ticks(0) && now.since(self.last_seen) <= memory
    }

    pub fn is_seen(self, now: TickCount) -> bool {
        self.is_remembered(now, Ticks(0))
    }

    pub fn is_marked(self, now: TickCount) -> bool {
        self.marked_until > Ticks(0) && *now <= self.marked_until
    }

    /// Whether a mortar could fire at it.
    pub fn is_known(self, now: TickCount) -> bool {
        self.is_seen(now) || self.is_marked(now)
    }
}
