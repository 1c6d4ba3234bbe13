//! The prints that troops leave in snow, which slowly fill in again.

use bevy::prelude::*;

use super::{effects::Effect, troop_visual::walk_cycles_per_second};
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
const MAX_FOOTPRINTS: usize = 900;
/// Only this many troops leave prints at once.
const MAX_WALKERS: usize = 120;
/// Seconds that a footprint takes to fade away.
const FADE_SECONDS: f32 = 9.0;
const FOOTPRINT_COLOR: LinearRgba = LinearRgba::new(0.01, 0.02, 0.07, 0.5);

/// Marks the single entity whose `Effect` holds every footprint.
#[derive(Component)]
#[require(Effect)]
pub(super) struct Footprints;

/// On snow levels, adds a footprint for each step that a walking troop takes, and removes faded
/// ones.
pub(super) fn leave_footprints(
    mut commands: Commands,
    mut phase_changes: MessageReader<PhaseChanged>,
    mut footprint_effects: Query<&mut Effect, With<Footprints>>,
    troops: Query<(&Troop, &Position, &Velocity)>,
    battlefield: Res<Battlefield>,
    lighting: Res<Lighting>,
    clock: Res<Clock>,
) {
    let Ok(effect) = footprint_effects.single_mut() else {
        commands.spawn(Footprints);
        return;
    };
    let (footprints, level, now) =
        (&mut effect.into_inner().0.ground, &battlefield.level, lighting.effect_time);
    if phase_changes.read().filter(|&&change| change == PhaseChanged::Reset).count() > 0
        || level.scenery != Biome::Snow
    {
        return footprints.clear();
    }
    for (troop, &Position(at), velocity) in troops.iter().take(MAX_WALKERS) {
        let kind = level.units.troop(troop.kind);
        let step_count_at = |time: f32| {
            (2.0 * walk_cycles_per_second(kind) * time + 0.37 * (troop.id.0 % 97) as f32) as u32
        };
        let has_stepped = step_count_at(now) != step_count_at(now - clock.effect_delta)
            && velocity.0 != Vec2::ZERO;
        if has_stepped && kind.gait != Gait::Fly && !level.map.rivers.contains(at) {
            let forward = velocity.0.normalize_or_zero() * kind.radius;
            let foot = at + forward.perp() * if step_count_at(now) % 2 == 0 { 0.45 } else { -0.45 };
            let footprint = Particle::cloud(foot, 0.6 + 0.22 * kind.radius, FOOTPRINT_COLOR)
                .stretched_to(foot + 0.35 * forward);
            footprints.push(footprint.with_softness(0.5).lasting(FADE_SECONDS).delayed_by(now));
        }
    }
    let faded_count = footprints.partition_point(|footprint| footprint.end_time() < now);
    footprints.drain(..faded_count.max(footprints.len().saturating_sub(MAX_FOOTPRINTS)));
}
