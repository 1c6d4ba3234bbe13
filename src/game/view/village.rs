//! Animates the village: lit windows, chimney smoke, and people with lanterns. The lit houses show
//! the player's remaining lives, and go dark as troops leak.

use std::sync::Arc;

use bevy::{ecs::change_detection::Tick, prelude::*};

use super::{
    TerrainBaker,
    effects::{
        Effect, EffectSpawner,
        recipes::{self, FIRE, GOLD},
    },
    land::{House, PositionRng, Site, Square},
};
use crate::{
    game::{
        core::{Viewport, theme},
        paint::{Figure, Figures, LightPool, Lighting, Lights, Particle, Particles},
        sculpt::{UnitModel, noise::smoothstep, project},
        session::Clock,
    },
    geometry::angle,
    sim::{core::Battlefield, orders::BattleProgress},
};

/// The colours of the villagers' cloaks, as 0xRRGGBB.
const CLOAK_COLORS: [u32; 3] = [0x5C86C4, 0x6FA05C, 0xC89050];

/// The village as it is currently shown.
#[derive(Resource, Default)]
pub(super) struct Village {
    /// The scenery layout that holds the houses. `None` until the terrain is first baked.
    site: Option<Arc<Site>>,
    /// The value of [`TerrainBaker::site_changed`] when `site` was taken.
    site_changed: Option<Tick>,
    /// Number of lit houses. They are the first ones in the site's list.
    lit_count: usize,
}

/// The entity that holds the village's particles.
#[derive(Component)]
pub(super) struct VillageGlow;

/// Returns how many of the `houses` are lit, in proportion to the lives that are left. At least one
/// is lit while a life remains, and otherwise at least one is dark once any life is lost. All are
/// lit if `lives` is `None`.
pub(super) fn lit_house_count(house_count: usize, lives: Option<u64>, lives_lost: u64) -> usize {
    let total = house_count as u64;
    let Some(lives) = lives.filter(|_| lives_lost > 0) else { return house_count };
    let lives_left = lives.saturating_sub(lives_lost);
    (lives_left * total).div_ceil(lives.max(1)).min(total.saturating_sub(1).max(lives_left.min(1)))
        as usize
}

/// Rebuilds the village's particles when the site or the number of lit houses changes, and spawns
/// an effect at each house that has just gone dark.
pub(super) fn update_village(
    mut commands: Commands,
    mut effects: EffectSpawner,
    mut village: ResMut<Village>,
    glows: Query<Entity, With<VillageGlow>>,
    baker: Res<TerrainBaker>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
) {
    let houses = baker.site().map(|site| &site.houses[..]).unwrap_or_default();
    let lives = battlefield.scenario.supplies(&progress.picks).lives;
    let lit_count = lit_house_count(houses.len(), lives, progress.lives_lost);
    let is_same_site = village.site_changed == baker.site_changed();
    if is_same_site && village.lit_count == lit_count {
        return;
    }
    for house in
        houses.get(lit_count..village.lit_count).filter(|_| is_same_site).unwrap_or_default()
    {
        let (centre, scale) = (project(house.at.extend(10.0 * house.scale)), house.scale);
        effects.spawn_particles(recipes::life_lost(
            house.square,
            centre,
            &window_positions(house),
            scale,
        ));
        effects.spawn_flash(
            LightPool { at: house.doorstep(), radius: 70.0 * scale, strength: 2.0, warmth: 1.0 },
            0.8,
        );
    }
    *village =
        Village { site: baker.site().cloned(), site_changed: baker.site_changed(), lit_count };
    glows.iter().for_each(|entity| commands.entity(entity).despawn());
    if let Some(site) = &village.site {
        commands.spawn((VillageGlow, Effect(village_particles(site, lit_count))));
    }
}

/// Draws the village's lights, and the villagers if they are large enough to be seen.
pub(super) fn draw_village(
    mut lights: ResMut<Lights>,
    mut figures: ResMut<Figures>,
    village: Res<Village>,
    lighting: Res<Lighting>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
) {
    let Some(site) = &village.site else { return };
    let strength = 1.0 - 0.9 * lighting.dawn;
    add_village_lights(&mut lights, site, village.lit_count, strength, clock.ambient_time);
    let is_large_enough = |house: &&House| house.scale * viewport.scale > 0.5;
    for (index, house) in
        site.houses[..village.lit_count].iter().filter(is_large_enough).enumerate().step_by(2)
    {
        let mut figure = villager_figure(house, index, clock.ambient_time);
        figure.color.alpha = site
            .houses
            .iter()
            .map(|other_house| opacity_behind_house(other_house, figure.at))
            .product();
        lights.add_pool(LightPool {
            at: figure.at,
            radius: 17.0 * house.scale,
            strength: 0.35 * strength,
            warmth: 0.6,
        });
        figures.shown.push(figure);
    }
}

/// Adds a flickering pool of light in front of each of the first `lit_count` houses, and around
/// each square's brazier. `time` is in seconds.
pub(super) fn add_village_lights(
    lights: &mut Lights,
    site: &Site,
    lit_count: usize,
    strength: f32,
    time: f32,
) {
    for (index, house) in site.houses[..lit_count].iter().enumerate() {
        let strength = strength * (0.55 + 0.04 * ops::sin(2.0 * time + 2.4 * index as f32));
        lights.add_pool(LightPool {
            at: house.doorstep(),
            radius: 36.0 * house.scale,
            strength,
            warmth: 0.95,
        });
    }
    for &Square { at, scale } in site.squares.iter().filter(|_| lit_count > 0) {
        let strength = strength * (0.62 + 0.04 * ops::sin(9.0 * time) * ops::sin(3.7 * time));
        lights.add_pool(LightPool { at, radius: 74.0 * scale, strength, warmth: 0.9 });
    }
}

/// Returns the points of the field at which a house's windows are drawn.
fn window_positions(house: &House) -> Vec<Vec2> {
    house.windows().into_iter().map(|window| project(house.to_field(window))).collect()
}

/// Returns the village's particles: window glow and chimney smoke for the first `lit_count` houses,
/// a shadow over the others, and a fire in each square while any house is lit.
pub(super) fn village_particles(site: &Site, lit_count: usize) -> Particles {
    let mut particles = Particles::default();
    for (index, house) in site.houses.iter().enumerate() {
        let (scale, mut rng) = (house.scale, PositionRng::new(0, house.at));
        if index >= lit_count {
            let shadow_color = LinearRgba::new(0.002, 0.002, 0.008, 0.72);
            let centre = project(house.at.extend(13.0 * scale));
            particles
                .ground
                .push(Particle::cloud(centre, 36.0 * scale, shadow_color).with_softness(0.55));
            continue;
        }
        for window in window_positions(house) {
            let pane = Particle::glow(window - Vec2::Y * 0.4 * scale, 1.9 * scale, GOLD)
                .with_softness(0.25)
                .emissive(1.9);
            particles.ground.push(Particle::glow(window, 9.0 * scale, FIRE.with_alpha(0.2)));
            particles.ground.push(pane.stretched_to(window + Vec2::Y * 0.4 * scale));
        }
        let Some(chimney) = house.chimney().map(|top| project(house.to_field(top))) else {
            continue;
        };
        let (seconds, phase) = (rng.between(4.0, 5.5), rng.between(0.0, 1.0));
        for puff in (0..5_u8).map(f32::from) {
            let smoke =
                Particle::cloud(chimney, 2.5 * scale, LinearRgba::new(0.2, 0.23, 0.34, 0.3));
            let rising =
                smoke.growing_to(10.0 * scale).moving(vec2(17.0, 27.0) * scale).arcing(4.0 * scale);
            particles.air.push(rising.repeating(seconds, phase + puff / 5.0));
        }
    }
    for &Square { at, scale } in site.squares.iter().filter(|_| lit_count > 0) {
        let brazier = project(at.extend(7.0 * scale));
        particles.ground.push(Particle::glow(brazier, 22.0 * scale, FIRE.with_alpha(0.5)));
        for index in (0..7_u8).map(f32::from) {
            let from = brazier + angle::direction(angle::GOLDEN_ANGLE * index) * 1.8 * scale;
            let flame = Particle::glow(from, 4.2 * scale, FIRE.mix(&GOLD, 0.4))
                .with_softness(0.7)
                .emissive(1.6);
            particles.ground.push(
                flame
                    .growing_to(0.8 * scale)
                    .moving(Vec2::Y * 11.0 * scale)
                    .repeating(0.75, index / 7.0),
            );
        }
    }
    particles
}

/// Returns a villager's opacity at `point`, which falls from 1 to 0 as the point goes behind
/// `house`. Figures are drawn on top of the terrain, so they must fade out to seem hidden.
fn opacity_behind_house(house: &House, point: Vec2) -> f32 {
    let (body, from_centre) = (house.body(), (point - house.at) / house.scale);
    let roof = project(body + Vec3::Z * 8.0).y;
    let distance_outside =
        (from_centre.x.abs() - body.x).max(from_centre.y - roof).max(-from_centre.y - body.y);
    smoothstep(-1.0, 3.0, distance_outside)
}

/// Returns the figure of a villager who walks from `house` to the brazier, waits, and walks back.
/// `index` varies the timing and colour, and `time` is in seconds.
fn villager_figure(house: &House, index: usize, time: f32) -> Figure {
    let cycle_fraction = (time / (17.0 + index as f32) + 0.37 * index as f32).fract();
    let (door, to_square) = (house.doorstep(), house.square - house.doorstep());
    let fireside = house.square.move_towards(door, 15.0 * house.scale);
    let is_walking = (0.1..0.4).contains(&cycle_fraction) || (0.65..0.95).contains(&cycle_fraction);
    let at = door.lerp(
        fireside,
        smoothstep(0.1, 0.4, cycle_fraction) - smoothstep(0.65, 0.95, cycle_fraction),
    );
    Figure {
        facing_degrees: angle::bearing(if cycle_fraction < 0.65 { to_square } else { -to_square }),
        walk_cycles: if is_walking { 1.5 * time } else { 0.0 },
        ..Figure::new(
            UnitModel::Villager,
            at,
            3.8 * house.scale,
            theme::hex(CLOAK_COLORS[index % CLOAK_COLORS.len()]),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_leak_darkens_a_house_and_the_last_life_keeps_one_lit() {
        for (lives, lives_lost, lit_count) in
            [(10, 0, 10), (10, 3, 7), (10, 12, 0), (100, 1, 9), (100, 99, 1), (100, 100, 0)]
        {
            assert_eq!(lit_house_count(10, Some(lives), lives_lost), lit_count);
        }
    }
}
