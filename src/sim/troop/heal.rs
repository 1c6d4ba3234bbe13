//! Healing: a mender mends the others near it, but only while nothing sees it.

use bevy::prelude::*;

use super::{components::Spotted, damage::Health, index::TroopIndex};
use crate::{
    level::{Heals, Ticks},
    sim::core::{Battlefield, Position, TickCount},
};

#[derive(Component, Debug)]
pub struct Healer {
    pub heals: Heals,
    pub ready_at: Ticks,
}

/// A healer has given some health back.
#[derive(Message, Clone, Copy)]
pub struct Healed {
    pub from: Vec2,
    pub radius: f32,
}

/// It runs after damage, and raises no dead.
pub fn heal_troops(
    mut healers: Query<(Entity, &Position, &Spotted, &mut Healer)>,
    mut healths: Query<&mut Health>,
    troop_index: Res<TroopIndex>,
    battlefield: Res<Battlefield>,
    now: Res<TickCount>,
    mut healed: MessageWriter<Healed>,
) {
    for (entity, &Position(from), spotted, mut healer) in &mut healers {
        let is_alive = || healths.get(entity).is_ok_and(|health| health.0 > 0);
        if now.0 < healer.ready_at || spotted.is_seen(*now) || !is_alive() {
            continue;
        }
        let Heals { radius, amount, every } = healer.heals;
        healer.ready_at = now.0 + every;
        let mut has_healed = false;
        for troop in troop_index.near(from, radius).filter(|troop| troop.entity != entity) {
            let whole = battlefield.level.units.troop(troop.kind).health;
            if let Ok(mut health) = healths.get_mut(troop.entity)
                && (1..whole).contains(&health.0)
            {
                health.0 = health.0.saturating_add(amount).min(whole);
                has_healed = true;
            }
        }
        if has_healed {
            healed.write(Healed { from, radius });
        }
    }
}
