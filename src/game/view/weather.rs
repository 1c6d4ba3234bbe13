//! Each region's weather: fireflies, rain or snow. It is one entity, which is rebuilt when the
//! view moves.

use bevy::prelude::*;

use super::{effects::Effect, land::PositionRng};
use crate::{
    game::{
        core::{Settings, Viewport},
        paint::{Lighting, Particle, Particles, Quality},
    },
    level::Biome,
    sim::core::Battlefield,
};

/// Marks the weather entity, and records the inputs that its particles were built from. It is
/// rebuilt when they change.
#[derive(Component, PartialEq)]
pub(super) struct Weather {
    biome: Biome,
    /// The visible part of the field, over which the particles are scattered.
    area: Rect,
    /// The graphics quality. At low quality, the particles are further apart.
    quality: Quality,
}

/// Respawns the weather entity when the region, view or quality changes. There is no weather with
/// reduced motion or after dawn.
pub(super) fn update_weather(
    mut commands: Commands,
    current: Query<(Entity, &Weather)>,
    battlefield: Res<Battlefield>,
    viewport: Res<Viewport>,
    quality: Res<Quality>,
    settings: Res<Settings>,
    lighting: Res<Lighting>,
) {
    let has_weather =
        !settings.reduced_motion && lighting.dawn < 0.5 && !viewport.visible_area.is_empty();
    let wanted = has_weather.then(|| Weather {
        biome: battlefield.level.scenery,
        area: viewport.visible_area,
        quality: *quality,
    });
    if current.iter().map(|(_, weather)| weather).eq(&wanted) {
        return;
    }
    current.iter().for_each(|(entity, _)| commands.entity(entity).despawn());
    if let Some(weather) = wanted {
        let spacing_factor = if weather.quality == Quality::Low { 1.4 } else { 1.0 };
        let air = weather_particles(weather.biome, weather.area, spacing_factor);
        commands.spawn((weather, Effect(Particles { air, ..default() })));
    }
}

/// Returns a region's weather particles, scattered over `area`. `spacing_factor` multiplies the
/// distance between them.
pub(super) fn weather_particles(biome: Biome, area: Rect, spacing_factor: f32) -> Vec<Particle> {
    // The particles scale with the zoom to keep their size on screen. The scale changes in steps,
    // so that they stay put while the view is panned.
    let scale = ops::exp2((2.0 * ops::log2(area.size().max_element() / 1150.0)).round() / 2.0);
    let (spacing, make_particle): (f32, fn(Vec2, f32, &mut PositionRng) -> Particle) = match biome {
        Biome::Moor => (170.0, firefly),
        Biome::Marsh => (72.0, firefly),
        Biome::Ruins => (44.0, raindrop),
        Biome::Snow => (44.0, snowflake),
    };
    let cell_size = spacing * scale * spacing_factor;
    let [low, high] =
        [area.min, area.max + 60.0 * scale].map(|at| (at / cell_size).floor().as_ivec2());
    let cells = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| ivec2(x, y).as_vec2()));
    let particle = |cell: Vec2| {
        let mut rng = PositionRng::new(9, cell);
        make_particle((cell + 0.5 + rng.point_in_disc(0.7)) * cell_size, scale, &mut rng)
    };
    cells.map(particle).collect()
}

/// Returns a wandering firefly. `scale` scales its size and movement.
fn firefly(at: Vec2, scale: f32, rng: &mut PositionRng) -> Particle {
    let glow = Particle::glow(at, 2.6 * scale, LinearRgba::rgb(0.7, 1.3, 0.25));
    let wandering =
        glow.moving(rng.point_in_disc(34.0 * scale)).arcing(rng.between(-10.0, 10.0) * scale);
    wandering.repeating(rng.between(3.0, 6.0), rng.between(0.0, 1.0))
}

/// Returns either a falling raindrop or the ring that one makes on the ground. `scale` scales its
/// size and movement.
fn raindrop(at: Vec2, scale: f32, rng: &mut PositionRng) -> Particle {
    let (color, fall) = (LinearRgba::rgb(0.05, 0.055, 0.11), vec2(-0.25, -1.0) * scale);
    let particle = match rng.chance(0.3) {
        true => Particle::glow(at, scale, color).growing_to(5.0 * scale).ring(0.4),
        false => Particle::glow(at, 0.7 * scale, color)
            .stretched_to(at + 15.0 * fall)
            .with_softness(0.5)
            .moving(130.0 * fall),
    };
    particle.reflecting(0.3).repeating(rng.between(0.4, 0.6), rng.between(0.0, 1.0))
}

/// Returns a drifting snowflake. `scale` scales its size and movement.
fn snowflake(at: Vec2, scale: f32, rng: &mut PositionRng) -> Particle {
    let size = rng.between(0.9, 2.0);
    let flake = Particle::cloud(at, size * scale, LinearRgba::new(0.6, 0.7, 0.95, 0.75))
        .with_softness(0.6)
        .reflecting(0.6);
    let falling =
        flake.moving(vec2(-26.0, -48.0) * size * scale).arcing(rng.between(-12.0, 12.0) * scale);
    falling.repeating(rng.between(3.0, 5.0), rng.between(0.0, 1.0))
}
