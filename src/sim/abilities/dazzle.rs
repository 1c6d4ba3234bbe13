//! Dazzling: a troop that has its own vision cone blinds the closest turret that it sees.

use std::cell::LazyCell;

use bevy::prelude::*;

use crate::{
    geometry::PointIndex,
    level::{Eyes, LensEffect, Ticks},
    sim::{
        core::{Position, TickCount, TroopId, TurretId, Velocity},
        troop::{Intent, Troop},
        turret::{Dark, Turret, Vision},
    },
    vision::{Bounces, LightPath},
};

/// Component of a troop that can dazzle turrets, which leaves them dark (unable to see) for a time.
#[derive(Component, Debug)]
pub struct Dazzler {
    /// The troop's vision cone, with the duration and cooldown of its dazzle.
    pub eyes: Eyes,
    /// The tick from which the troop can dazzle again. It starts ready, and stays ready until it
    /// sees a turret.
    pub ready_at: Ticks,
}

impl Dazzler {
    /// Returns a dazzler with the vision cone `eyes`, which is ready to dazzle at once.
    pub fn new(eyes: Eyes) -> Self {
        Self { eyes, ready_at: Ticks(0) }
    }

    /// Returns whether `turret` can be dazzled at all.
    pub fn can_dazzle(turret: &Turret) -> bool {
        !turret.loadout.has_effect(LensEffect::Steady)
    }

    /// Makes a turret dark, and starts the cooldown before the next dazzle.
    pub fn dazzle(&mut self, dark: &mut Dark, now: TickCount) {
        dark.until = dark.until.max(now.0 + self.eyes.dazzle_duration);
        self.ready_at = now.0 + self.eyes.interval;
    }
}

/// Message sent when a troop dazzles a turret.
#[derive(Message, Clone, Copy)]
pub struct Dazzled {
    pub troop: TroopId,
    pub turret: TurretId,
    /// The troop's position.
    pub from: Vec2,
    /// Where the flash is reflected by mirrors.
    pub bounces: Bounces,
    /// The turret's position.
    pub to: Vec2,
}

/// Makes each dazzler whose cooldown has ended dazzle the closest turret that it sees.
pub fn dazzle_turrets(
    mut dazzlers: Populated<(&Troop, &Position, &Intent, &Velocity, &mut Dazzler)>,
    mut turrets: Query<(&Turret, &mut Dark)>,
    vision: Vision,
    now: Res<TickCount>,
    mut dazzled: MessageWriter<Dazzled>,
) {
    let occluders = vision.occluders();
    let mut turrets: Vec<_> =
        turrets.iter_mut().filter(|(turret, _)| Dazzler::can_dazzle(turret)).collect();
    let turret_positions = PointIndex::new(turrets.iter().map(|(turret, _)| turret.position));
    let mut flashes = Vec::new();
    for (troop, position, intent, velocity, mut dazzler) in &mut dazzlers {
        if now.0 < dazzler.ready_at {
            continue;
        }
        let viewer = dazzler.eyes;
        let view =
            LazyCell::new(|| occluders.view(&viewer.eye(position.0, intent.facing(velocity))));
        let nearby = turret_positions.near(position.0, viewer.range);
        let visible = nearby.filter_map(|(index, turret_position)| {
            Some((index, view.shortest_path(turret_position)?))
        });
        let closest = visible
            .min_by_key(|(index, path)| (path.distance_squared.to_bits(), turrets[*index].0.id));
        if let Some((index, LightPath { bounces, .. })) = closest {
            let (turret, dark) = &mut turrets[index];
            dazzler.dazzle(dark, *now);
            flashes.push(Dazzled {
                troop: troop.id,
                turret: turret.id,
                from: position.0,
                bounces,
                to: turret.position,
            });
        }
    }
    flashes.sort_unstable_by_key(|flash| flash.troop);
    dazzled.write_batch(flashes);
}
