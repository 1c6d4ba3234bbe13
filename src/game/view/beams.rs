//! Shots that are redrawn in every frame, because they follow their turret and its target: a
//! laser's beam, a lance's charge and bolt, and the heat of a scorch.

use bevy::prelude::*;

use super::{
    effects::recipes::{FIRE, GOLD, WHITE_HOT},
    reactions::Reactions,
};
use crate::{
    game::{
        core::Viewport,
        paint::{ConeLight, LightPool, Lights, Particle, Particles, turret_radius},
        sculpt::{HEIGHT_SHEAR, TOWER_HEIGHT, muzzle_distance},
        session::Clock,
    },
    geometry::{Segment, angle},
    level::Attack,
    sim::{
        core::{Position, TickCount, Velocity},
        troop::Troop,
        turret::{Dark, Heading, Reloads, Target, Turret, Vision},
    },
    vision::Bounces,
};

/// Offset from a troop's or mirror's ground position to the point where a beam is drawn hitting it.
const HIT_OFFSET: Vec2 = vec2(0.0, 6.0);
/// A lance starts to glow this many seconds before it can fire again.
const CHARGE_SECONDS: f32 = 0.9;

/// Returns the point where a turret's beam is drawn leaving it, when it faces along the unit vector
/// `facing`. `pixel` is the size of one pixel in field units.
pub(super) fn muzzle_position(turret: &Turret, facing: Vec2, pixel: f32) -> Vec2 {
    let from_base = facing * muzzle_distance(turret.kind.shape)
        + Vec2::Y * HEIGHT_SHEAR * (TOWER_HEIGHT + 0.15);
    turret.position + from_base * turret_radius(pixel)
}

/// Returns the points of a beam as it is drawn: the turret's muzzle, its `bounces` and `end`.
pub(super) fn beam_path(turret: &Turret, bounces: Bounces, end: Vec2, pixel: f32) -> Vec<Vec2> {
    let direction = (bounces.first().unwrap_or(&end) - turret.position).normalize_or_zero();
    let rest = bounces.iter().chain([&end]).map(|at| at + HIT_OFFSET);
    [muzzle_position(turret, direction, pixel)].into_iter().chain(rest).collect()
}

/// Draws each turret's latest shot while it lasts: a laser beam, a lance's bolt or a scorch's cone
/// of heat. In fast-forward, beams are thin lines and scorches are left out.
pub(super) fn draw_beams(
    mut particles: ResMut<Particles>,
    mut lights: ResMut<Lights>,
    turrets: Query<(&Turret, &Heading, &Target)>,
    troops: Query<(&Position, &Velocity), With<Troop>>,
    reactions: Res<Reactions>,

    vision: Vision,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
) {
    let (air, pixel) = (&mut particles.air, viewport.pixels_to_units(1.0));
    let shots = turrets
        .iter()
        .flat_map(|shooter| reactions.last_shots(shooter.0.id).map(move |shot| (shooter, shot)));
    for ((turret, heading, target), (shot, age)) in shots {
        let bands = &turret.loadout.bands;
        let Some((band, weapon)) =
            bands.get(shot.band).and_then(|band| Some((band, band.act.weapon()?)))
        else {
            continue;
        };
        let is_laser = shot.attack == Attack::Laser;
        let tracked = target.chosen.filter(|chosen| chosen.troop.id == shot.target && is_laser);
        let end = tracked
            .and_then(|chosen| troops.get(chosen.troop.entity).ok())
            .map(|(at, velocity)| clock.interpolate_position(at.0, velocity.0));
        // A fast-firing laser or a relay that stays on one troop is drawn as a steady beam. Any
        // other shot is a flash.
        let is_quick = weapon.reload.seconds() <= 0.2 && age < 0.3;
        let is_supplied = target.inflow.power > 0.0 && age < weapon.reload.seconds() + 0.1;
        let is_steady = end.is_some() && (is_quick || is_supplied);
        let duration = if is_laser && !clock.is_fast_forward { 0.12 } else { 0.4 };
        let power = if is_steady { 1.0 } else { 1.0 - age / duration };
        if power <= 0.0 {
            continue;
        }
        let bounces = tracked
            .filter(|_| end.is_some())
            .map_or(shot.bounces, |chosen| chosen.sightline.path.bounces);
        let end = end.unwrap_or(shot.to);
        let (path, scale) = (beam_path(turret, bounces, end, pixel), pixel.clamp(0.6, 2.5));
        match shot.attack {
            Attack::Lob => {}
            Attack::Scorch if clock.is_fast_forward => {}
            _ if clock.is_fast_forward => {
                let line = |segment: Segment| {
                    Particle::glow(segment.a, pixel, WHITE_HOT.with_alpha(0.4 * power))
                        .stretched_to(segment.b)
                };
                air.extend(Segment::polyline(&path).map(line));
            }
            Attack::Scorch => {
                let occluders = vision.occluders();
                let inner =
                    shot.band.checked_sub(1).map_or(0.0, |previous| bands[previous].outer_radius);
                // A scorch fires several times a second, so it flickers instead of fading between
                // shots.
                let strength = if reactions.reduced_motion {
                    0.7
                } else {
                    (0.5 + 0.4 * power).min(4.0 * power)
                };
                let heat = ConeLight {
                    inner,
                    outer: band.outer_radius,
                    strength,
                    warmth: 1.0,
                    ring_spacing: None,
                };
                for (eye, _) in turret.cones(&turret.eye(clock.heading(turret, heading))) {
                    let eye = eye.with_range(band.outer_radius.min(eye.range));
                    lights.add_cone(turret.position, &occluders.outline(&eye), heat);
                    occluders
                        .reflections(&eye)
                        .iter()
                        .for_each(|reflection| lights.add_reflected_cone(reflection, heat));
                }
            }
            Attack::Pierce => {
                draw_beam(air, &path, power.sqrt(), scale * (0.3 + 2.2 * power * power))
            }
            Attack::Laser if shot.fork_index > 0 => {
                draw_beam(air, &path, power.sqrt().min(0.8), 0.55 * scale)
            }
            Attack::Laser if turret.loadout.is_relay() => {
                // The beam grows with its supply, and swells with each shot.
                let swell = if reactions.reduced_motion {
                    1.0
                } else {
                    1.0 + 0.6 * (1.0 - 5.0 * age).max(0.0)
                };
                let width = (target.inflow.power / 8.0).sqrt().clamp(1.3, 3.2) * swell;
                draw_beam(air, &path, power, scale * width);
                lights.add_pool(LightPool {
                    at: end,
                    radius: 28.0 * width,
                    strength: 1.6 * power,
                    warmth: 0.5,
                });
                if !reactions.reduced_motion {
                    draw_sparks(air, &path, 1.8 * scale, power, turret.id.0 as f32 * 0.37);
                }
            }
            Attack::Laser => {
                // A beam that lenses have made stronger is thicker.
                draw_beam(air, &path, power, scale * shot.damage_multiplier.sqrt().clamp(0.7, 1.6));
                lights.add_pool(LightPool {
                    at: end,
                    radius: 34.0,
                    strength: 0.9 * power,
                    warmth: 0.5,
                });
                if !reactions.reduced_motion {
                    draw_sparks(air, &path, scale, power, turret.id.0 as f32 * 0.37);
                }
            }
        }
    }
}

/// Adds the particles of a beam along `path` to `air`. `power` is its brightness, from 0 to 1, and
/// `width` is roughly the width of its core, in field units.
pub(super) fn draw_beam(air: &mut Vec<Particle>, path: &[Vec2], power: f32, width: f32) {
    for Segment { a, b } in Segment::polyline(path) {
        air.extend([
            Particle::glow(a, 6.0 * width, FIRE.with_alpha(0.55 * power)).stretched_to(b),
            Particle::glow(a, 1.3 * width, WHITE_HOT.with_alpha(power * power))
                .stretched_to(b)
                .with_softness(0.7)
                .emissive(3.0),
            Particle::glow(b, 7.0 * width, GOLD.with_alpha(0.5 * power)),
            Particle::glow(b, 2.2 * width, WHITE_HOT.with_alpha(power))
                .with_softness(0.6)
                .emissive(4.0),
        ]);
    }
}

/// Adds looping sparks that fly back from the end of a beam's `path`. `scale` scales their size,
/// and `phase` offsets the loop so that different turrets are out of step.
fn draw_sparks(air: &mut Vec<Particle>, path: &[Vec2], scale: f32, power: f32, phase: f32) {
    let [.., from, at] = *path else { return };
    for index in (0..8_u8).map(f32::from) {
        let direction =
            angle::direction(angle::bearing(from - at) + 280.0 * ((index * 0.618).fract() - 0.5))
                * scale;
        let spark = Particle::glow(at + 4.0 * direction, 0.8 * scale, GOLD.with_alpha(power))
            .stretched_to(at + 8.0 * direction);
        let spark = spark
            .with_softness(0.5)
            .emissive(3.0)
            .moving(direction * (14.0 + 2.0 * index))
            .arcing(3.0 * scale);
        air.push(spark.repeating(0.24 + 0.023 * index, phase + index / 8.0));
    }
}

/// Returns how far a turret's lance has charged, from 0 to 1. Returns `None` unless the lance has a
/// target and is within `CHARGE_SECONDS` of being ready.
pub(super) fn lance_charge(
    turret: &Turret,
    target: &Target,
    reloads: &Reloads,
    now: TickCount,
) -> Option<f32> {
    let sightline = target.chosen?.sightline;
    turret.act(sightline).weapon().filter(|weapon| weapon.attack == Attack::Pierce)?;
    Some(1.0 - reloads.ready_at(sightline.band).since(now.0).seconds() / CHARGE_SECONDS)
        .filter(|&charge| charge > 0.0)
}

/// Draws the glow that gathers at a lance's muzzle before it fires.
pub(super) fn draw_charges(
    mut particles: ResMut<Particles>,
    turrets: Query<(&Turret, &Heading, &Target, &Reloads, &Dark)>,
    now: Res<TickCount>,
    clock: Res<Clock>,
    viewport: Res<Viewport>,
) {
    for (turret, heading, target, reloads, dark) in
        turrets.iter().filter(|_| !clock.is_fast_forward)
    {
        let Some(charge) =
            lance_charge(turret, target, reloads, *now).filter(|_| !dark.is_active(*now))
        else {
            continue;
        };
        let at = muzzle_position(
            turret,
            angle::direction(clock.heading(turret, heading)),
            viewport.pixels_to_units(1.0),
        );
        particles.air.extend([
            Particle::glow(at, 3.0 + 11.0 * charge, WHITE_HOT.with_alpha(charge)).emissive(2.5),
            Particle::glow(at, 26.0 - 21.0 * charge, GOLD.with_alpha(0.8 * charge)).ring(0.25),
        ]);
    }
}
