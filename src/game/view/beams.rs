//! Shots: a laser's beam, a lance's bolt and a scorch's flare.

use bevy::prelude::*;

use super::effects::Effects;
use crate::{
    game::{
        core::theme,
        paint::{Canvas, Paint, Ring, blazing, glyph},
        session::Clock,
    },
    geometry::{Segment, angle},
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
    let shots =
        turrets.iter().flat_map(|it| effects.last_shots(it.0.id).map(move |shot| (it, shot)));
    for ((turret, heading, target), (shot, age)) in shots {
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
        let bounce =
            held.filter(|_| end.is_some()).map_or(shot.bounce, |it| it.view.glimpse.bounce);
        let end = end.unwrap_or(shot.to);
        let path = Vec::from_iter([turret.at].into_iter().chain(bounce).chain([end]));
        match shot.attack {
            Attack::Lob => {}
            Attack::Scorch if clock.is_racing => {}
            _ if clock.is_racing => top.stroke(
                Segment::chain(&path),
                1.2 * top.pixel,
                theme::BEAM.with_alpha(0.45 * power),
            ),
            Attack::Scorch => {
                let sight = Sight::new(&battlefield.terrain.scenery, &covers);
                let inner = shot.band.checked_sub(1).map_or(0.0, |before| bands[before].to);
                // It fires several times a second, so it only flickers.
                let heat = if effects.is_calm { 0.8 } else { (0.6 + 0.3 * power).min(4.0 * power) };
                let colors = [blazing(theme::BEAM, 2.0), blazing(theme::HEAT, 1.4)];
                let ring = Ring { inner, outer: band.to, stripes: None };
                let colors = colors.map(|color| color.with_alpha(0.5 * heat));
                for (eye, _) in turret.cones(&turret.eye(clock.heading(turret, heading))) {
                    let eye = eye.with_range(band.to.min(eye.range));
                    light.fan(turret.at, &light.thin_out(sight.outline(&eye)), ring, colors);
                    sight.reflections(&eye).iter().for_each(|it| light.sheaf(it, ring, colors));
                }
            }
            Attack::Pierce => draw_beam(top, &path, power, 0.6 + 1.1 * power),
            Attack::Laser if shot.fork > 0 => draw_beam(top, &path, power.sqrt().min(0.8), 0.55),
            Attack::Laser => {
                // A beam that lenses have made stronger is thicker.
                draw_beam(top, &path, power, shot.factor.sqrt().clamp(0.7, 1.9));
                if !effects.is_calm {
                    draw_sparks(
                        top,
                        end,
                        path[path.len() - 2],
                        clock.ambient + turret.id.0 as f32 * 0.37,
                        power,
                    );
                }
            }
        }
    }
}

/// `path` runs from a turret's centre, perhaps by a mirror, to the beam's end.
pub(super) fn draw_beam(canvas: &mut Canvas, path: &[Vec2], power: f32, weight: f32) {
    let mut path = path.to_vec();
    path[0] = path[0].move_towards(path[1], glyph::turret_radius(canvas.pixel));
    let (end, unit) = (path[path.len() - 1], canvas.pixel.min(1.5) * weight);
    for Segment { a, b } in Segment::chain(&path) {
        for (reach, alpha) in [(12.0, 0.1), (4.5, 0.45)] {
            canvas.glow(a, b, reach * unit, blazing(theme::SIGHT, 1.4).with_alpha(alpha * power));
        }
        let core = blazing(theme::BEAM, 5.0).with_alpha(power * power);
        canvas.line(a, b, (1.7 * unit).max(canvas.pixel), core);
    }
    let sources = path[..path.len() - 1].iter().map(|&at| (at, 9.0, 0.5));
    for (at, reach, alpha) in sources.chain([(end, 7.0, 0.4), (end, 24.0, 0.06)]) {
        canvas.glow(at, at, reach * unit, blazing(theme::SIGHT, 2.2).with_alpha(alpha * power));
    }
    canvas.disc(end, 2.2 * unit, blazing(Color::WHITE, 6.0).with_alpha(power));
}

/// Sparks that fly back from where a beam strikes. `time` is in seconds.
fn draw_sparks(canvas: &mut Canvas, at: Vec2, from: Vec2, time: f32, power: f32) {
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
