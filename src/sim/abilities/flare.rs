//! Flares: for a few seconds a flare sees in all directions, and marks and slows the troops that it
//! sees.

use bevy::prelude::*;

use crate::{
    level::{FlareKind, Slow, Ticks},
    sim::{
        core::{OnField, TickCount},
        troop::{Slows, Spotted},
        turret::{Lamp, Vision, spot::LatestMark},
    },
    vision::Eye,
};

/// A burning flare, which the player has lit during a wave, or the light that an effect has left.
#[derive(Component, Clone, Copy, Debug)]
#[require(OnField)]
pub struct Flare {
    pub position: Vec2,
    /// The radius within which the flare sees, in units.
    pub range: f32,
    /// The last tick in which the flare burns.
    pub burns_until: Ticks,
    /// How long the flare burns in all.
    pub duration: Ticks,
    /// Multiplies the speed of the troops that the flare sees.
    pub speed_multiplier: f32,
}

impl Flare {
    /// Returns the components of a flare of `kind` that is lit at `position` in the tick `now`.
    pub fn lit(kind: FlareKind, position: Vec2, now: TickCount) -> impl Bundle {
        let FlareKind { range, duration, speed_multiplier } = kind;
        let flare =
            Self { position, range, burns_until: now.0 + duration, duration, speed_multiplier };
        (flare, Lamp(flare.eye()))
    }

    /// Returns the flare's field of view, which is a full circle.
    pub fn eye(&self) -> Eye {
        Eye::circle(self.position, self.range)
    }
}

/// Spots, marks and slows every troop that a flare sees, and despawns flares that have burnt out.
pub fn burn_flares(
    flares: Populated<(Entity, &Flare)>,
    mut commands: Commands,
    mut troops: Query<(&mut Spotted, &mut Slows)>,
    vision: Vision,
    now: Res<TickCount>,
    mut latest_mark: ResMut<LatestMark>,
) {
    let mut lit = Vec::from_iter(flares.iter().map(|(_, flare)| flare));
    lit.sort_unstable_by(|a, b| a.speed_multiplier.total_cmp(&b.speed_multiplier));
    // Flares that slow alike do the same to a troop, so it is enough that one of them sees it.
    for alike in lit.chunk_by(|a, b| a.speed_multiplier == b.speed_multiplier) {
        let slow = Slow { speed_multiplier: alike[0].speed_multiplier, duration: Ticks(1) };
        for troop in vision.troops_seen_by(alike.iter().map(|flare| flare.eye())) {
            let Ok((mut spotted, mut slows)) = troops.get_mut(troop) else { continue };
            spotted.record_seen(*now);
            spotted.mark(slow.duration, *now);
            latest_mark.extend_to(&spotted);
            slows.add(slow, *now);
        }
    }
    for (entity, flare) in &flares {
        if flare.burns_until <= now.0 {
            commands.entity(entity).despawn();
        }
    }
}
