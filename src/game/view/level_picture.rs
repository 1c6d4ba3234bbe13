//! Builds a still picture of a level, such as a thumbnail, with the same code that draws the field.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    beams::{beam_path, draw_beam},
    cones::draw_cone,
    gates::{entrance_glow, entrances_of},
    land::{Bake, Pass, Site},
    troop_visual::TroopVisual,
    turrets::{lamp_glow, turret_figures},
    village::{add_village_lights, lit_house_count, village_particles},
    weather::weather_particles,
};
use crate::{
    battle::Battle,
    game::paint::{Figure, Picture},
    level::Level,
    sim::{
        core::{Position, Scenario, TickCount, Velocity},
        orders::BattleProgress,
        troop::{Intent, Spotted, Troop},
        turret::{Heading, Target, Turret},
    },
};

/// Maximum number of turrets that are drawn in a picture.
const MAX_TURRETS: usize = 200;
/// If the first wave has more troops than this, it is not simulated for a picture.
const MAX_TROOPS: u32 = 200;
/// Maximum game seconds to simulate while waiting for a turret to find a target.
const MAX_SIMULATED_SECONDS: f64 = 20.0;
/// Magnification of `Framing::Action`, relative to a view that the field just fills.
const CLOSE_UP_ZOOM: f32 = 1.45;
/// Multiplier for the moonlight, because a small picture needs a brighter night to be legible.
const MOONLIGHT_BOOST: f32 = 1.35;

/// Which part of a level a picture shows, and at what moment.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// The whole map, between waves.
    Whole,
    /// A close-up of the home turret, as the first wave comes under fire.
    Action,
}

/// Builds a picture of `level`, `size` pixels large, with the turrets and barricades in `progress`.
/// This bakes the terrain, which is slow, so call it off the main thread.
pub fn build_level_picture(
    level: Arc<Level>,
    progress: &BattleProgress,
    size: Vec2,
    framing: Framing,
) -> Picture {
    let turrets = Turret::all(&Scenario::new(level.clone()), progress);
    let home_turret = turrets.first().filter(|_| framing == Framing::Action);
    let (area, site) = (framed_area(level.map.size, size, home_turret), Site::new(&level));
    let mut picture = Picture::new(area, size.as_uvec2());
    let (pixel, terrain) = (picture.pixel(), progress.terrain(&level));
    let bake =
        Bake { site: &site, barricades: &terrain.added_lines, area, pixel, pass: Pass::Final };
    (picture.relief, picture.lighting) = (bake.run(|| false), site.palette.night);
    picture.lighting.moon *= MOONLIGHT_BOOST;

    let lit_count =
        lit_house_count(site.houses.len(), level.lives.map(u64::from), progress.lives_lost);
    add_village_lights(&mut picture.lights, &site, lit_count, 1.0, 0.0);
    picture.particles = village_particles(&site, lit_count);
    picture.particles.air.extend(weather_particles(level.scenery, area, 1.5));
    // A night lists no groups in its waves, so it shows every entrance that it may use.
    let last_groups =
        Vec::from_iter(level.groups_from(level.waves.len().saturating_sub(1)).cloned());
    for (entrance, inward) in entrances_of(&last_groups, level.map.size) {
        picture.particles.append(&entrance_glow(entrance, inward));
    }

    let mut figures = Vec::new();
    let is_wave_small = level.waves.first().is_some_and(|wave| wave.troop_count() <= MAX_TROOPS);
    let poses = match home_turret.filter(|_| is_wave_small) {
        Some(_) => draw_first_shot(&mut picture, &mut figures, &level),
        None => turrets.iter().map(|turret| (turret.clone(), turret.facing)).collect(),
    };

    for (turret, degrees) in poses.iter().take(MAX_TURRETS) {
        let (occluders, eye) = (terrain.scenery.occluders(), turret.eye(*degrees));
        draw_cone(&mut picture.lights, &mut picture.overlays.ground, occluders, turret, eye, 1.0);
        figures.extend(turret_figures(turret, *degrees, pixel));
        picture.particles.air.extend(lamp_glow(turret, *degrees, pixel, 1.0));
    }
    picture.set_figures(&figures);
    picture
}

/// Returns the area of the field that a picture of `size` pixels shows: the area in front of the
/// `subject` turret, or the whole field if there is none. `field_size` is the field's size.
fn framed_area(field_size: Vec2, size: Vec2, subject: Option<&Turret>) -> Rect {
    let Some(turret) = subject else {
        return Rect::from_center_size(field_size / 2.0, size * (field_size / size).max_element());
    };
    let half_size = size * (field_size / size).min_element() / CLOSE_UP_ZOOM / 2.0;
    let centre = turret.position + turret.eye(turret.facing).forward() * 0.45 * half_size.y;
    // The area may run off the bottom of the field, since a caption covers that part of the
    // picture.
    Rect::from_center_half_size(
        centre.max(half_size * vec2(1.0, 0.55)).min(field_size - half_size),
        half_size,
    )
}

/// Simulates the first wave until a turret has a target that its weapon reaches, and draws the
/// troops and beams of that moment. Returns each turret with its heading at that moment, in
/// degrees.
fn draw_first_shot(
    picture: &mut Picture,
    figures: &mut Vec<Figure>,
    level: &Arc<Level>,
) -> Vec<(Turret, f32)> {
    let (mut battle, pixel) = (Battle::new(level.clone()), picture.pixel());
    let mut turrets = battle.world.query::<(&Turret, &Heading, &Target)>();
    let beam_to_target = |turret: &Turret, target: &Target| {
        let chosen = target.chosen.filter(|candidate| {
            turret.act(candidate.sightline).can_see()
                && turret.weapon(candidate.sightline).is_some()
        })?;
        Some(beam_path(turret, chosen.sightline.path.bounces, chosen.troop.position, pixel))
    };
    for _ in 0..Battle::seconds_to_ticks(MAX_SIMULATED_SECONDS) {
        let is_over = !battle.step();
        if is_over
            || turrets
                .iter(&battle.world)
                .any(|(turret, _, target)| beam_to_target(turret, target).is_some())
        {
            break;
        }
    }
    // Run a little longer, so that the turret settles on its target.
    let world = &mut battle.run(0.3).world;
    let now = *world.resource::<TickCount>();
    for path in turrets.iter(world).filter_map(|(turret, _, target)| beam_to_target(turret, target))
    {
        draw_beam(&mut picture.particles.air, &path, 1.0, pixel.min(1.5));
    }
    let mut troops = world.query::<(&Troop, &Position, &Velocity, &Intent, &Spotted)>();
    for (troop, at, velocity, intent, spotted) in troops.iter(world) {
        let kind = level.units.troop(troop.kind);
        figures.push(
            TroopVisual::standing(kind, at.0, intent.facing(velocity), spotted.is_seen(now))
                .figure(pixel),
        );
    }
    let pose =
        |(turret, heading, _): (&Turret, &Heading, _)| (turret.clone(), heading.degrees(turret));
    turrets.iter(world).map(pose).collect()
}
