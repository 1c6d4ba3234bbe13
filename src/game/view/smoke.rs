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
        troop::Cloud,
    },
};

/// If there are more clouds than this, they are drawn without billows.
const MAX_BILLOWING: usize = 60;
/// Number of swirling puffs that are drawn in each cloud.
const BILLOWS: u8 = 11;

/// Draws each smoke cloud in view, as a dark disc with swirling billows.
pub(super) fn draw_smoke(
    mut particles: ResMut<Particles>,
    clouds: Query<(&Cloud, &Position)>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
) {
    let (smoke, billows) =
        (theme::SMOKE.to_linear(), if clouds.count() <= MAX_BILLOWING { BILLOWS } else { 0 });
    for (cloud, &Position(at)) in &clouds {
        if !viewport.shown.inflate(cloud.radius).contains(at) {
            continue;
        }
        let [age, left] = [now.since(cloud.since), cloud.until.since(now.0)].map(|it| it.seconds());
        let (spread, density) = ((0.4 + 3.0 * age).min(1.0), (0.35 + left).min(1.0));
        // Smoke is drawn under the troops, so that the player can still see them.
        particles.ground.push(
            Particle::cloud(at, cloud.radius, (smoke * 0.15).with_alpha(0.55 * density)).soft(0.15),
        );
        for nth in (0..billows).map(f32::from) {
            let way =
                angle::direction(at.x + angle::GOLDEN * nth + (9.0 - 2.0 * nth) * clock.ambient);
            let billow = at + way * cloud.radius * spread * (0.25 + 0.04 * nth);
            let color = (smoke * (0.55 + 0.3 * way.y)).with_alpha(0.36 * density);
            let billow = Particle::cloud(billow, 0.42 * cloud.radius, color)
                .soft(0.45)
                .reflecting(0.15 * density);
            particles.ground.push(billow);
        }
    }
}
