//! Draws clouds of smoke. The edge of the dark disc is exactly where sight is blocked, and the
//! billows are only decoration.

use bevy::prelude::*;

use crate::{
    game::{
        core::{Viewport, theme},
        paint::{Particle, Particles},
        session::Clock,
    },
    geometry::angle,
    sim::{
        core::{Position, TickCount},
        troop::SmokeCloud,
    },
};

/// If there are more clouds than this, they are drawn without billows.
const MAX_CLOUDS_WITH_BILLOWS: usize = 60;
/// Number of swirling puffs that are drawn in each cloud.
const BILLOWS_PER_CLOUD: u8 = 11;

/// Draws each smoke cloud in view, as a dark disc with swirling billows.
pub(super) fn draw_smoke(
    mut particles: ResMut<Particles>,
    clouds: Query<(&SmokeCloud, &Position)>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
) {
    let (smoke_color, billow_count) = (
        theme::SMOKE.to_linear(),
        if clouds.count() <= MAX_CLOUDS_WITH_BILLOWS { BILLOWS_PER_CLOUD } else { 0 },
    );
    for (cloud, &Position(at)) in &clouds {
        if !viewport.visible_area.inflate(cloud.radius).contains(at) {
            continue;
        }
        let [age, seconds_left] = [now.since(cloud.spawned_at), cloud.lasts_until.since(now.0)]
            .map(|ticks| ticks.seconds());
        let (spread, density) = ((0.4 + 3.0 * age).min(1.0), (0.35 + seconds_left).min(1.0));
        // Smoke is drawn under the troops, so that the player can still see them.
        particles.ground.push(
            Particle::cloud(at, cloud.radius, (smoke_color * 0.15).with_alpha(0.55 * density))
                .with_softness(0.15),
        );
        for index in (0..billow_count).map(f32::from) {
            let direction = angle::direction(
                at.x + angle::GOLDEN_ANGLE * index + (9.0 - 2.0 * index) * clock.ambient_time,
            );
            let billow_position = at + direction * cloud.radius * spread * (0.25 + 0.04 * index);
            let color = (smoke_color * (0.55 + 0.3 * direction.y)).with_alpha(0.36 * density);
            let billow = Particle::cloud(billow_position, 0.42 * cloud.radius, color)
                .with_softness(0.45)
                .reflecting(0.15 * density);
            particles.ground.push(billow);
        }
    }
}
