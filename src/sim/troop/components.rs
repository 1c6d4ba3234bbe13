//! The components that every troop has.

use bevy::prelude::*;

use super::Slows;
use crate::{
    level::{Ticks, TroopKindId},
    sim::core::{OnField, TickCount, TroopId, Velocity},
};

/// Identifies an entity as a troop, and gives its kind and spawn group.
#[derive(Component, Clone, Copy, Debug)]
#[require(OnField, Velocity, Spotted, Slows)]
pub struct Troop {
    pub id: TroopId,
    pub kind: TroopKindId,
    /// An index into the `SpawnQueue`'s groups.
    pub group: u16,
}

/// A troop's size and base speed.
#[derive(Component, Clone, Copy, Debug)]
pub struct Body {
    /// The radius of the troop's round body, in units.
    pub radius: f32,
    /// The troop's speed on dry ground, in units per tick.
    pub speed: f32,
}

/// The step that a troop intends to take in this tick. Its gait overwrites this every tick, so
/// anything that slows a troop just multiplies `speed`, and has nothing to undo.
#[derive(Component, Clone, Copy, Debug)]
pub struct Intent {
    /// The direction of the step, as a unit vector.
    pub direction: Vec2,
    /// The speed in units per tick. It is negative when the troop is backing away.
    pub speed: f32,
    /// Maximum length of a forward step, so that the troop does not overshoot.
    pub max_distance: f32,
    /// Whether something else also moves the troop in this tick, which does not turn it.
    pub is_shoved: bool,
}

impl Intent {
    /// Returns an intent to stand still, facing `direction`.
    pub fn stationary(direction: Vec2) -> Self {
        Self { direction, speed: 0.0, max_distance: 0.0, is_shoved: false }
    }

    /// Sets the intent to move along the vector `displacement` at `speed`, without going past its
    /// end.
    #[inline]
    pub fn move_along(&mut self, displacement: Vec2, speed: f32) {
        let max_distance = displacement.length();
        *self = Self {
            direction: if max_distance > 1e-6 {
                displacement / max_distance
            } else {
                self.direction
            },
            speed,
            max_distance,
            is_shoved: false,
        };
    }

    /// Returns the intended displacement for this tick.
    #[inline]
    pub fn step(&self) -> Vec2 {
        self.direction * self.speed.min(self.max_distance)
    }

    /// Returns an upper bound on the length of this tick's step, with a margin for rounding.
    #[inline]
    pub fn max_step_length(&self) -> f32 {
        self.speed.abs() + 1e-3
    }

    /// Returns the direction that the troop faces: the way it is moving, or `direction` if it is
    /// stationary, backing away or shoved.
    pub fn facing(&self, velocity: &Velocity) -> Vec2 {
        if self.speed > 0.0 && !self.is_shoved {
            velocity.0.normalize_or(self.direction)
        } else {
            self.direction
        }
    }
}

/// When a troop was last seen, and how long it is marked for. All turrets share this. Tick 0 means
/// never.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Spotted {
    /// The last tick in which a turret or flare saw the troop.
    pub last_seen: Ticks,
    /// The tick in which the troop last came into view, after being unseen for longer than
    /// `MIN_UNSEEN_TIME`.
    pub emerged_at: Ticks,
    /// The tick in which the troop was last seen after being in the dark.
    pub left_dark_at: Ticks,
    /// The last tick in which the troop is marked.
    pub marked_until: Ticks,
}

impl Spotted {
    /// A troop must be unseen for longer than this to count as emerging when it is next seen. A
    /// shorter gap is just a flicker at the edge of a cone.
    pub const MIN_UNSEEN_TIME: Ticks = Ticks::from_seconds(0.5);

    /// A troop is in the dark once nothing has seen it for this long, or if nothing ever has.
    const TIME_TO_DARK: Ticks = Ticks::from_seconds(1.0);

    /// Records that the troop is seen in the tick `now`.
    #[inline]
    pub fn record_seen(&mut self, now: TickCount) {
        if !self.was_seen_within(now, Self::MIN_UNSEEN_TIME) {
            self.emerged_at = now.0;
            if self.is_in_dark(now) {
                self.left_dark_at = now.0;
            }
        }
        self.last_seen = now.0;
    }

    /// Marks the troop for the tick `now` and for `duration` after it. A duration of 0 does not
    /// mark it.
    pub fn mark(&mut self, duration: Ticks, now: TickCount) {
        if duration > Ticks(0) {
            self.marked_until = self.marked_until.max(now.0 + duration);
        }
    }

    /// Returns how long ago the troop last came into view, or `None` if it has never been seen.
    pub fn time_since_emerged(self, now: TickCount) -> Option<Ticks> {
        (self.emerged_at > Ticks(0)).then(|| now.since(self.emerged_at))
    }

    /// Returns whether the troop was seen in the tick `now`, or in the `memory` ticks before it.
    pub fn was_seen_within(self, now: TickCount, memory: Ticks) -> bool {
        self.last_seen > Ticks(0) && now.since(self.last_seen) <= memory
    }

    /// Returns whether the troop is in the dark in the tick `now`.
    pub fn is_in_dark(self, now: TickCount) -> bool {
        !self.was_seen_within(now, Self::TIME_TO_DARK)
    }

    /// Returns whether a turret or flare has seen the troop in the tick `now`.
    pub fn is_seen(self, now: TickCount) -> bool {
        self.was_seen_within(now, Ticks(0))
    }

    /// Returns whether the troop is marked in the tick `now`. A mark can outlast sight of the
    /// troop.
    pub fn is_marked(self, now: TickCount) -> bool {
        self.marked_until > Ticks(0) && *now <= self.marked_until
    }

    /// Returns whether the troop is seen or marked, which lets a mortar fire at it.
    pub fn is_seen_or_marked(self, now: TickCount) -> bool {
        self.is_seen(now) || self.is_marked(now)
    }
}
