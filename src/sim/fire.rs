//! Turrets' weapons: the laser, the piercing shot and the scorch.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    Now, Stage,
    crowd::{Crowd, Spot},
    drone::DroneId,
    target::Target,
    troop::{Body, Fallen, Health, TroopId},
    turret::{Turret, TurretId},
};
use crate::{
    geometry::Segment,
    level::{Attack, Ticks},
};

/// By band: the tick from which it may fire again. A band that has never fired has no entry.
#[derive(Component, Default, Hash)]
pub struct Reloads(Vec<Ticks>);

impl Reloads {
    pub fn ready_at(&self, band: usize) -> Ticks {
        self.0.get(band).copied().unwrap_or_default()
    }

    /// Counted from now and not from when it was last ready, so idling stores up no burst.
    fn start(&mut self, band: usize, until: Ticks) {
        self.0.resize(self.0.len().max(band + 1), Ticks(0));
        self.0[band] = until;
    }
}

#[derive(Message, Clone, Copy)]
pub struct Fired {
    pub turret: TurretId,
    pub attack: Attack,
    pub band: usize,
    pub target: TroopId,
    /// Where the shot ends.
    pub to: Vec2,
}

#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Hit {
    pub turret: TurretId,
    pub troop: TroopId,
    pub damage: u32,
    pub by: Means,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drone: Option<DroneId>,
    #[serde(skip)]
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Means {
    Laser,
    Pierce,
    Scorch,
    Drone,
}

/// Turrets fire in the order of their ids, and none spends a shot on a troop that is already dead.
pub(super) fn fire(
    mut turrets: Query<(&Turret, &Target, &mut Reloads)>,
    mut troops: Query<(&Body, &mut Health)>,
    (stage, crowd, now): (Res<Stage>, Res<Crowd>, Res<Now>),
    (mut fired, mut hits, mut fallen): (MessageWriter<Fired>, MessageWriter<Hit>, ResMut<Fallen>),
) {
    let loaded = turrets.iter_mut().filter_map(|(turret, target, reloads)| {
        let chosen = target.chosen.filter(|chosen| reloads.ready_at(chosen.band) <= now.0)?;
        Some((turret, target, chosen, turret.loadout.bands[chosen.band].act.weapon()?, reloads))
    });
    let mut loaded: Vec<_> = loaded.collect();
    loaded.sort_unstable_by_key(|(turret, ..)| turret.id);

    for (turret, target, chosen, weapon, mut reloads) in loaded {
        let mut to = chosen.troop.at;
        let (by, mut struck): (_, Vec<Spot>) = match weapon.attack {
            Attack::Laser => (Means::Laser, vec![chosen.troop]),
            Attack::Scorch => (
                Means::Scorch,
                target
                    .in_heat
                    .iter()
                    .filter(|seen| seen.band == chosen.band)
                    .map(|seen| seen.troop)
                    .collect(),
            ),
            Attack::Pierce => {
                let ahead = (to - turret.at).normalize_or_zero();
                let length = stage.terrain.scenery.alone().shot_length(
                    turret.at,
                    ahead,
                    turret.loadout.bands[chosen.band].to,
                );
                // The target is seen, so the shot gets that far even if it grazes a wall's end.
                to = turret.at + ahead * length.max(turret.at.distance(to));
                let line = Segment::new(turret.at, to);
                let is_crossed = |spot: &Spot| {
                    troops
                        .get(spot.entity)
                        .is_ok_and(|(body, _)| line.distance(spot.at) <= body.radius)
                };
                (Means::Pierce, crowd.along(line, 0.0).filter(is_crossed).collect())
            }
        };
        struck.retain(|spot| troops.get(spot.entity).is_ok_and(|(_, health)| health.0 > 0));
        if struck.is_empty() {
            continue;
        }
        struck.sort_unstable_by_key(|spot| spot.id);
        for spot in struck {
            if let Ok((_, mut health)) = troops.get_mut(spot.entity) {
                health.lose(weapon.damage, spot.entity, &mut fallen);
                hits.write(Hit {
                    turret: turret.id,
                    troop: spot.id,
                    damage: weapon.damage,
                    by,
                    drone: None,
                    at: spot.at,
                });
            }
        }
        reloads.start(chosen.band, now.0 + weapon.reload);
        fired.write(Fired {
            turret: turret.id,
            attack: weapon.attack,
            band: chosen.band,
            target: chosen.troop.id,
            to,
        });
    }
}
