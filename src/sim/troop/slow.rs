//! Slowing effects from weapons, lenses, flares and actions. Only the strongest applies.

use bevy::prelude::*;
use smallvec::SmallVec;

use super::components::Intent;
use crate::{
    level::{Ailment, Slow, Ticks, TroopKind},
    sim::core::TickCount,
};

/// The slows on a troop, strongest first. Each is a speed multiplier and the last tick
/// in which it applies. Several are kept because a mild slow may outlast a strong one.
#[derive(Component, Debug, Default)]
pub struct Slows {
    entries: SmallVec<[(f32, Ticks); 2]>,
    /// Whether the troop ignores every slow.
    is_immune: bool,
}

impl Slows {
    /// Returns the slows of a new troop of `kind`, which has none.
    pub fn for_kind(kind: &TroopKind) -> Self {
        Self { is_immune: kind.is_immune_to(Ailment::Slow), ..default() }
    }

    /// Adds a slow, which takes effect from the next tick. An existing slow of the same strength is
    /// extended.
    pub fn add(&mut self, Slow { speed_multiplier, duration }: Slow, now: TickCount) {
        if self.is_immune {
            return;
        }
        let (index, until) =
            (self.entries.partition_point(|entry| entry.0 < speed_multiplier), now.0 + duration);
        match self.entries.get_mut(index).filter(|entry| entry.0 == speed_multiplier) {
            Some((_, old_until)) => *old_until = until.max(*old_until),
            None => self.entries.insert(index, (speed_multiplier, until)),
        }
    }

    /// Returns the speed multiplier of the strongest slow that the troop has ever had, or 1 if it
    /// has had none.
    pub fn min_speed_multiplier(&self) -> f32 {
        self.entries.first().map_or(1.0, |&(speed_multiplier, _)| speed_multiplier)
    }

    /// Returns the speed multiplier of the strongest slow that is active in the tick `now`, or 1 if
    /// there is none.
    pub fn speed_multiplier(&self, now: TickCount) -> f32 {
        self.entries
            .iter()
            .find(|&&(_, until)| now.0 <= until)
            .map_or(1.0, |&(speed_multiplier, _)| speed_multiplier)
    }
}

/// Scales each troop's `Intent` by its strongest active slow.
pub fn slow_troops(mut troops: Query<(&Slows, &mut Intent)>, now: Res<TickCount>) {
    troops.iter_mut().for_each(|(slows, mut intent)| {
        if !slows.entries.is_empty() {
            intent.speed *= slows.speed_multiplier(*now);
        }
    });
}
