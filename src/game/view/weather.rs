//! Each region's weather: fireflies, rain or snow. It is one entity, which is rebuilt when the view moves.

use bevy::prelude::*;

use super::{effects::Effect, land::Dice};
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
    region: Biome,
    area: Rect,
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
    let is_wanted = !settings.reduced_motion && lighting.dawn < 0.5 && !viewport.shown.is_empty();
    let wanted = is_wanted.then(|| Weather {
        region: battlefield.level.scenery,
        area: viewport.shown,
        quality: *quality,
    });
    if current.iter().map(|(_, weather)| weather).eq(&wanted) {
        return;
    }
    current.iter().for_each(|(entity, _)| commands.entity(entity).despawn());
    if let Some(weather) = wanted {
        let thinning = if weather.quality == Quality::Low { 1.4 } else { 1.0 };
        let air = weather_particles(weather.region, weather.area, thinning);
        commands.spawn((weather, Effect(Particles { air, ..default() })));
    }
}

/// Returns a region's weather particles, scattered over `area`. `thinning` multiplies the distance
/// between them.
pub(super) fn weather_particles(region: Biome, area: Rect, thinning: f32) -> Vec<Particle> {
    // The particles scale with the zoom to keep their size on screen. The scale changes in steps,
    // so that they stay put while the view is panned.
    let unit = ops::exp2((2.0 * ops::log2(area.size().max_element() / 1150.0)).round() / 2.0);
    let (apart, make): (f32, fn(Vec2, f32, &mut Dice) -> Particle) = match region {
        Biome::Moor => (170.0, firefly),
        Biome::Marsh => (72.0, firefly),
        Biome::Ruins => (44.0, rain),
        Biome::Snow => (44.0, snowflake),
    };
    let side = apart * unit * thinning;
    let [low, high] = [area.min, area.max + 60.0 * unit].map(|at| (at / side).floor().as_ivec2());
    let cells = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| ivec2(x, y).as_vec2()));
    let particle = |cell: Vec2| {
        let mut dice = Dice::at(9, cell);
        make((cell + 0.5 + dice.within(0.7)) * side, unit, &mut dice)
    };
    cells.map(particle).collect()
}

/// Returns a wandering firefly. `unit` scales its size and movement.
fn firefly(at: Vec2, unit: f32, dice: &mut Dice) -> Particle {
    let glow = Particle::glow(at, 2.6 * unit, LinearRgba::rgb(0.7, 1.3, 0.25));
    let wandering = glow.moving(dice.within(34.0 * unit)).arcing(dice.between(-10.0, 10.0) * unit);
    wandering.repeating(dice.between(3.0, 6.0), dice.between(0.0, 1.0))
}

/// Returns either a falling raindrop or the ring that one makes on the ground. `unit` scales its
/// size and movement.
fn rain(at: Vec2, unit: f32, dice: &mut Dice) -> Particle {
    let (color, fall) = (LinearRgba::rgb(0.05, 0.055, 0.11), vec2(-0.25, -1.0) * unit);
    let particle = match dice.chance(0.3) {
        true => Particle::glow(at, unit, color).growing_to(5.0 * unit).ring(0.4),
        false => Particle::glow(at, 0.7 * unit, color)
            .reaching(at + 15.0 * fall)
            .soft(0.5)
            .moving(130.0 * fall),
    };
    particle.reflecting(0.3).repeating(dice.between(0.4, 0.6), dice.between(0.0, 1.0))
}

/// Returns a drifting snowflake. `unit` scales its size and movement.
fn snowflake(at: Vec2, unit: f32, dice: &mut Dice) -> Particle {
    let size = dice.between(0.9, 2.0);
    let flake = Particle::cloud(at, size * unit, LinearRgba::new(0.6, 0.7, 0.95, 0.75))
        .soft(0.6)
        .reflecting(0.6);
    let falling =
        flake.moving(vec2(-26.0, -48.0) * size * unit).arcing(dice.between(-12.0, 12.0) * unit);
    falling.repeating(dice.between(3.0, 5.0), dice.between(0.0, 1.0))
}
