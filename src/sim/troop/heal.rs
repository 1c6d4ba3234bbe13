//! Healing: a healer restores the health of nearby troops, but only while it is unseen.

use bevy::prelude::*;

use super::{
    components::{Spotted, Troop},
    damage::Health,
};
use crate::{
    geometry::PointIndex,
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
    mut healers: Populated<(Entity, &Position, &Spotted, &mut Healer)>,
    mut troops: Query<(Entity, &Troop, &Position, &mut Health)>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut healed: MessageWriter<Healed>,
) {
    let mut due = Vec::new();
    for (entity, &Position(from), spotted, mut healer) in &mut healers {
        let is_alive = || troops.get(entity).is_ok_and(|(.., health)| health.0 > 0);
        let heals = healer.try_heal(spotted.is_seen(*now), *now).filter(|_| is_alive());
        due.extend(heals.map(|heals| (entity, from, heals)));
    }
    if due.is_empty() {
        return;
    }

    // Only the wounded are searched, so a throng of healthy healers costs little.
    let full_health = |troop: &Troop| battlefield.troop_kind(troop.kind).health;
    let mut wounded = Vec::from_iter(
        troops
            .iter_mut()
            .filter(|(_, troop, _, health)| (1..full_health(troop)).contains(&health.0)),
    );
    let positions = PointIndex::new(wounded.iter().map(|(_, _, position, _)| position.0));
    for (healer, from, Heals { radius, amount, .. }) in due {
        let mut has_healed = false;
        for (index, position) in positions.near(from, radius) {
            let (entity, troop, _, health) = &mut wounded[index];
            if *entity != healer
                && health.0 < full_health(troop)
                && position.distance_squared(from) <= radius * radius
            {
                health.0 = health.0.saturating_add(amount).min(full_health(troop));
                has_healed = true;
            }
        }
        if has_healed {
            healed.write(Healed { from, radius });
        }
    }
}
