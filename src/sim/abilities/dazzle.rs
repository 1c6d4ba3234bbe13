//! Troops with eyes of their own, which put turrets in the dark.

use std::cell::LazyCell;

use bevy::prelude::*;

use crate::{
    geometry::{Scatter, angle},
    level::{Eyes, Ticks},
    sim::{
        core::{Battlefield, Position, TickCount, TroopId, TurretId, Velocity},
        troop::{Covers, Intent, Troop},
        turret::{Dark, Turret},
    },
    vision::{self, Eye, Glimpse},
};

#[derive(Component, Debug)]
pub struct Dazzler {
    pub eyes: Eyes,
    /// It starts ready, and stays so until it sees a turret.
    pub ready_at: Ticks,
}

impl Dazzler {
    pub fn new(eyes: Eyes) -> Self {
        Self { eyes, ready_at: Ticks(0) }
    }

    pub fn eye(&self, at: Vec2, facing: Vec2) -> Eye {
        Eye::new(at, angle::bearing(facing), self.eyes.cone, self.eyes.range)
    }
}

#[derive(Message, Clone, Copy)]
pub struct Dazzled {
    pub troop: TroopId,
    pub turret: TurretId,
    pub from: Vec2,
    pub bounce: Option<Vec2>,
    pub to: Vec2,
}

pub fn dazzle_turrets(
    mut dazzlers: Query<(&Troop, &Position, &Intent, &Velocity, &mut Dazzler)>,
    mut turrets: Query<(&Turret, &mut Dark)>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    now: Res<TickCount>,
    mut dazzled: MessageWriter<Dazzled>,
) {
    if dazzlers.is_empty() {
        return;
    }
    let sight = vision::Sight::new(&battlefield.terrain.scenery, &covers);
    let mut turrets: Vec<_> =
        turrets.iter_mut().filter(|(it, _)| !it.loadout.optics.is_steady).collect();
    let places = Scatter::new(turrets.iter().map(|(turret, _)| turret.at));
    let mut flashes = Vec::new();
    for (troop, at, intent, velocity, mut dazzler) in &mut dazzlers {
        if now.0 < dazzler.ready_at {
            continue;
        }
        let looker = &*dazzler;
        let eye = LazyCell::new(|| looker.eye(at.0, intent.facing(velocity)));
        let near = places.near(at.0, looker.eyes.range);
        let seen =
            near.filter_map(|(index, place)| Some((index, sight.shortest_glimpse(&eye, place)?)));
        let closest =
            seen.min_by_key(|(index, it)| (it.distance_squared.to_bits(), turrets[*index].0.id));
        if let Some((index, Glimpse { bounce, .. })) = closest {
            let (turret, dark) = &mut turrets[index];
            dark.until = dark.until.max(now.0 + dazzler.eyes.dark);
            dazzler.ready_at = now.0 + dazzler.eyes.every;
            flashes.push(Dazzled {
                troop: troop.id,
                turret: turret.id,
                from: at.0,
                bounce,
                to: turret.at,
            });
        }
    }
    flashes.sort_unstable_by_key(|flash| flash.troop);
    dazzled.write_batch(flashes);
}
