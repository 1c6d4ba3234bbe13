//! Shots: a laser's beam, a lance's bolt and a scorch's flare.

use bevy::prelude::*;

use super::effects::Effects;
use crate::{
    game::{
        core::theme,
        paint::{Canvas, Paint, Ring, blazing, glyph},
        session::Clock,
    },
    geometry::angle,
    level::Attack,
    sim::{
        core::{Battlefield, Position, Velocity},
        troop::{Covers, Troop},
        turret::{Heading, Target, Turret},
    },
    vision::Sight,
};

pub(super) fn paint_beams(
    paint: ResMut<Paint>,
    turrets: Query<(&Turret, &Heading, &Target)>,
    troops: Query<(&Position, &Velocity), With<Troop>>,
    effects: Res<Effects>,
    battlefield: Res<Battlefield>,
    covers: Res<Covers>,
    clock: Res<Clock>,
) {
    let Paint { light, top, .. } = paint.into_inner();
    for (turret, heading, target) in &turrets {
        let Some((shot, age)) = effects.last_shot(turret.id) else { continue };
        let bands = &turret.loadout.bands;
        let Some((band, weapon)) =
            bands.get(shot.band).and_then(|band| Some((band, band.act.weapon()?)))
        else {
            continue;
        };
        let is_laser = shot.attack == Attack::Laser;
        let held = target.chosen.filter(|chosen| chosen.troop.id == shot.target && is_laser);
        let end = held
            .and_then(|chosen| troops.get(chosen.troop.entity).ok())
            .map(|(at, velocity)| clock.place(at.0, velocity.0));
        // A quick laser on one troop is a steady beam. Anything else is a flash.
        let is_steady = end.is_some() && weapon.reload.seconds() <= 0.2 && age < 0.3;
        let lasts = if is_laser && !clock.is_racing { 0.12 } else { 0.35 };
        let power = if is_steady { 1.0 } else { 1.0 - age / lasts };
        if power <= 0.0 {
            continue;
        }
        let end = end.unwrap_or(shot.to);
        match shot.attack {
            Attack::Scorch if clock.is_racing => {}
            _ if clock.is_racing => {
                top.line(turret.at, end, 1.2 * top.pixel, theme::BEAM.with_alpha(0.45 * power))
            }
            Attack::Scorch => {
                let eye = turret.eye(clock.heading(turret, heading)).with_range(band.to);
                let outline = Sight::new(&battlefield.terrain.scenery, &covers).outline(&eye);
                let inner = shot.band.checked_sub(1).map_or(0.0, |before| bands[before].to);
                // It fires several times a second, so it only flickers.
                let heat = if effects.is_calm { 0.8 } else { (0.6 + 0.3 * power).min(4.0 * power) };
                let colors = [blazing(theme::BEAM, 2.0), blazing(theme::HEAT, 1.4)];
                let ring = Ring { inner, outer: band.to, stripes: None };
                let colors = colors.map(|color| color.with_alpha(0.5 * heat));
                light.fan(turret.at, &light.thin_out(outline), ring, colors);
            }
            Attack::Pierce => beam(top, turret.at, end, power, 0.6 + 1.1 * power),
            Attack::Laser => {
                beam(top, turret.at, end, power, 1.0);
                if !effects.is_calm {
                    spray(top, end, turret.at, clock.ambient + turret.id.0 as f32 * 0.37, power);
                }
            }
        }
    }
}

pub(super) fn beam(canvas: &mut Canvas, pivot: Vec2, end: Vec2, power: f32, weight: f32) {
    let muzzle = pivot + (end - pivot).clamp_length_max(glyph::turret_radius(canvas.pixel));
    let unit = canvas.pixel.min(1.5) * weight;
    for (reach, alpha) in [(12.0, 0.1), (4.5, 0.45)] {
        canvas.glow(
            muzzle,
            end,
            reach * unit,
            blazing(theme::SIGHT, 1.4).with_alpha(alpha * power),
        );
    }
    let core = blazing(theme::BEAM, 5.0).with_alpha(power * power);
    canvas.line(muzzle, end, (1.7 * unit).max(canvas.pixel), core);
    for (at, reach, alpha) in [(muzzle, 9.0, 0.5), (end, 7.0, 0.4), (end, 24.0, 0.06)] {
        canvas.glow(at, at, reach * unit, blazing(theme::SIGHT, 2.2).with_alpha(alpha * power));
    }
    canvas.disc(end, 2.2 * unit, blazing(Color::WHITE, 6.0).with_alpha(power));
}

/// Sparks that fly back from where a beam strikes. `time` is in seconds.
fn spray(canvas: &mut Canvas, at: Vec2, from: Vec2, time: f32, power: f32) {
    let (back, unit) = (angle::bearing(from - at), canvas.pixel.min(1.5));
    for spark in 0..7 {
        let lives = time * 3.0 + spark as f32 / 7.0;
        let (age, luck) = (lives.fract(), (lives.floor() * 0.377 + spark as f32 * 0.618).fract());
        let way = angle::direction(back + 260.0 * (luck - 0.5)) * unit;
        let reach = 7.0 + 22.0 * age;
        let color = blazing(theme::SIGHT, 3.0).with_alpha(power * (1.0 - age));
        canvas.line(at + way * reach, at + way * (reach + 6.0 * (1.0 - age)), 1.1 * unit, color);
    }
}
