//! The prints that troops leave in snow, which slowly fill in again.

use bevy::prelude::*;

use super::{creature::cadence, effects::Effect};
use crate::{
    game::{
        paint::{Lighting, Particle},
        session::Clock,
    },
    level::{Biome, Gait},
    sim::{
        core::{Battlefield, PhaseChanged, Position, Velocity},
        troop::Troop,
    },
};

/// Maximum number of footprints at once. The oldest are removed first.
const MAX_PRINTS: usize = 900;
/// Only this many troops leave prints at once.
const MAX_WALKERS: usize = 120;
/// Seconds that a footprint takes to fade away.
const SECONDS: f32 = 9.0;
const SHADE: LinearRgba = LinearRgba::new(0.01, 0.02, 0.07, 0.5);

/// Marks the single entity whose `Effect` holds every footprint.
#[derive(Component)]
#[require(Effect)]
pub(super) struct Footprints;

/// On snow levels, adds a footprint for each step that a walking troop takes, and removes faded
/// ones.
pub(super) fn leave_footprints(
    mut commands: Commands,
    mut changes: MessageReader<PhaseChanged>,
    mut prints: Query<&mut Effect, With<Footprints>>,
    troops: Query<(&Troop, &Position, &Velocity)>,
    battlefield: Res<Battlefield>,
    lighting: Res<Lighting>,
    clock: Res<Clock>,
) {
    let Ok(effect) = prints.single_mut() else {
        commands.spawn(Footprints);
        return;
    };
    let (prints, level, now) =
        (&mut effect.into_inner().0.ground, &battlefield.level, lighting.effect_time);
    if changes.read().filter(|&&it| it == PhaseChanged::Reset).count() > 0
        || level.scenery != Biome::Snow
    {
        return prints.clear();
    }
    for (troop, &Position(at), velocity) in troops.iter().take(MAX_WALKERS) {
        let kind = level.units.troop(troop.kind);
        let steps =
            |time: f32| (2.0 * cadence(kind) * time + 0.37 * (troop.id.0 % 97) as f32) as u32;
        let has_stepped = steps(now) != steps(now - clock.effect_delta) && velocity.0 != Vec2::ZERO;
        if has_stepped && kind.gait != Gait::Fly && !level.map.rivers.contains(at) {
            let ahead = velocity.0.normalize_or_zero() * kind.radius;
            let foot = at + ahead.perp() * if steps(now) % 2 == 0 { 0.45 } else { -0.45 };
            let print = Particle::cloud(foot, 0.6 + 0.22 * kind.radius, SHADE)
                .reaching(foot + 0.35 * ahead);
            prints.push(print.soft(0.5).lasting(SECONDS).after(now));
        }
    }
    let filled_in = prints.partition_point(|print| print.ends() < now);
    prints.drain(..filled_in.max(prints.len().saturating_sub(MAX_PRINTS)));
}
