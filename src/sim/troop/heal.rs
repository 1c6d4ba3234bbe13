//! Healing: a healer restores the health of nearby troops, but only while it is unseen.

use bevy::prelude::*;

use super::{components::Spotted, damage::Health, index::TroopIndex};
use crate::{
    level::{Heals, Ticks},
    sim::core::{Battlefield, Position, TickCount},
};

/// Component of a troop that heals the troops around it.
#[derive(Component, Debug)]
pub struct Healer {
    /// The radius, amount and interval of the healing.
    pub heals: Heals,
    /// The tick from which the troop can heal again.
    pub ready_at: Ticks,
}

impl Healer {
    /// Returns a healer that entered the field in the tick `now`.
    pub fn new(heals: Heals, now: TickCount) -> Self {
        Self { heals, ready_at: now.0 + heals.interval }
    }

    /// Returns the healing that is due in the tick `now`, and starts the wait for the next. None is
    /// due while the healer is seen.
    pub fn try_heal(&mut self, is_seen: bool, now: TickCount) -> Option<Heals> {
        (self.ready_at <= now.0 && !is_seen).then(|| {
            self.ready_at = now.0 + self.heals.interval;
            self.heals
        })
    }
}

/// Message sent when a healer restores health to at least one troop.
#[derive(Message, Clone, Copy)]
pub struct Healed {
    /// The healer's position.
    pub from: Vec2,
    /// How far the healing reaches from the healer, in units.
    pub radius: f32,
}

/// Makes each ready, unseen healer heal the other troops near it. This runs after damage, and never
/// revives a dead troop.
pub fn heal_troops(
    mut healers: Query<(Entity, &Position, &Spotted, &mut Healer)>,
    mut healths: Query<&mut Health>,
    troop_index: Res<TroopIndex>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut healed: MessageWriter<Healed>,
) {
    for (entity, &Position(from), spotted, mut healer) in &mut healers {
        let is_alive = healths.get(entity).is_ok_and(|health| health.0 > 0);
        let Some(Heals { radius, amount, .. }) =
            healer.try_heal(spotted.is_seen(*now), *now).filter(|_| is_alive)
        else {
            continue;
        };
        let mut has_healed = false;
        for troop in troop_index.near(from, radius).filter(|troop| troop.entity != entity) {
            let max_health = battlefield.troop_kind(troop.kind).health;
            if let Ok(mut health) = healths.get_mut(troop.entity)
                && (1..max_health).contains(&health.0)
            {
                health.0 = health.0.saturating_add(amount).min(max_health);
                has_healed = true;
            }
        }
        if has_healed {
            healed.write(Healed { from, radius });
        }
    }
}
