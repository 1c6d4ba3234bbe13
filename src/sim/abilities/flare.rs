//! Flares: for a few seconds, an eye that sees all round, and marks and slows what it sees.

use bevy::prelude::*;

use crate::{
    level::{Slow, Ticks},
    sim::{
        core::{Battlefield, OnField, TickCount},
        troop::{Slows, Spotted},
        turret::{Vision, spot::LatestMark},
    },
    vision::Eye,
};

#[derive(Component, Clone, Copy, Debug)]
#[require(OnField)]
pub struct Flare {
    pub at: Vec2,
    pub range: f32,
    /// The last tick in which it sees.
    pub until: Ticks,
}

impl Flare {
    pub fn eye(&self) -> Eye {
        Eye::new(self.at, 0.0, 360.0, self.range)
    }
}

pub fn burn_flares(
    mut commands: Commands,
    flares: Query<(Entity, &Flare)>,
    mut troops: Query<(&mut Spotted, &mut Slows)>,
    battlefield: Res<Battlefield>,
    vision: Vision,
    now: Res<TickCount>,
    mut latest_mark: ResMut<LatestMark>,
) {
    let slow = Slow { pace: battlefield.level.units.flare.pace, lasts: Ticks(1) };
    for (entity, flare) in &flares {
        for troop in vision.troops_seen_by(&flare.eye()) {
            let Ok((mut spotted, mut slows)) = troops.get_mut(troop.entity) else { continue };
            spotted.see(*now);
            spotted.mark(slow.lasts, *now);
            latest_mark.note(&spotted);
            slows.add(slow, *now);
        }
        if flare.until <= now.0 {
            commands.entity(entity).despawn();
        }
    }
}
