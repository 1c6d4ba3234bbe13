//! A still picture of a level, drawn on the CPU by the code that draws the field.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    beams::draw_beam,
    cones::draw_cone,
    gates::draw_gates,
    land::{Land, Palette},
    map,
    troops::draw_still,
    turrets::draw_turret,
    village::Village,
};
use crate::{
    battle::Battle,
    game::{
        core::theme,
        paint::{Canvas, Lighting, Paint, Raster},
    },
    level::Level,
    sim::{
        core::{Position, TickCount, Velocity},
        orders::BattleProgress,
        troop::{Intent, Spotted, Troop},
        turret::{Heading, Target, Turret},
    },
};

const MOST_CONES: usize = 200;
/// A first wave with more troops than this is not played for a picture.
const MOST_TROOPS: u32 = 200;
/// Game seconds to wait for a shot.
const PATIENCE: f64 = 20.0;
const CLOSE_ZOOM: f32 = 1.45;

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// The whole map, between waves.
    Whole,
    /// Round the home turret, as the first wave comes under fire.
    Action,
}

/// With what stands in `progress`. `size` is in texels.
pub fn portrait(
    level: Arc<Level>,
    progress: &BattleProgress,
    size: Vec2,
    framing: Framing,
) -> Image {
    let turrets = Turret::all(&level, progress);
    let home = turrets.first().filter(|_| framing == Framing::Action);
    let area = frame(level.map.size, size, home);
    let texel = area.width() / size.x;
    let canvas = || Canvas::with_pixel(texel);
    let mut paint =
        Paint { cones: canvas(), light: canvas(), solid: canvas(), top: canvas(), ..default() };

    let is_small = level.waves.first().is_some_and(|wave| wave.troop_count() <= MOST_TROOPS);
    let poses = match home.filter(|_| is_small) {
        Some(_) => draw_first_shot(&mut paint.top, &level),
        None => turrets.iter().map(|turret| (turret.clone(), turret.facing)).collect(),
    };
    let terrain = level.map.terrain(&progress.barricade_lines());
    for (turret, degrees) in poses.iter().take(MOST_CONES) {
        draw_cone(&mut paint, terrain.scenery.without_cover(), turret, turret.eye(*degrees), 1.15);
    }
    let village = Village::of(&level);
    map::draw_scenery(&mut paint.solid, &level, &village, area, 0.0);
    map::draw_barricades(&mut paint.solid, &terrain);
    draw_gates(&mut paint.solid, &level, level.waves.len().saturating_sub(1));
    village.draw_lamps(&mut paint.light, &mut paint.top, 0.0);
    for (turret, degrees) in &poses {
        draw_turret(&mut paint.top, turret, *degrees, theme::color(turret.kind.color));
    }

    let mut lighting = Lighting::default();
    Palette::of(level.scenery).light(&mut lighting);
    // So small a picture needs a brighter night.
    lighting.moon *= 1.3;
    let mut picture = Raster::new(area, texel);
    picture.draw(&paint.cones);
    for (texel, land) in picture.texels.iter_mut().zip(Land::of(&level).bake(area, texel).texels) {
        *texel = lighting.shade(land, *texel).extend(1.0);
    }
    for layer in [&paint.light, &paint.solid, &paint.top] {
        picture.draw(layer);
    }
    picture.to_image()
}

/// What a picture of `size` shows of the `field`: all of it, or what lies before `subject`.
fn frame(field: Vec2, size: Vec2, subject: Option<&Turret>) -> Rect {
    let Some(turret) = subject else {
        return Rect::from_center_size(field / 2.0, size * (field / size).max_element());
    };
    let half = size * (field / size).min_element() / CLOSE_ZOOM / 2.0;
    let middle = turret.at + turret.eye(turret.facing).ahead() * 0.45 * half.y;
    // It may run off the bottom of the field, since a caption covers that part of the picture.
    Rect::from_center_half_size(middle.max(half * vec2(1.0, 0.55)).min(field - half), half)
}

/// Draws the troops and beams of that moment, and gives each turret with its heading then.
fn draw_first_shot(canvas: &mut Canvas, level: &Arc<Level>) -> Vec<(Turret, f32)> {
    let mut battle = Battle::new(level.clone());
    let mut turrets = battle.world.query::<(&Turret, &Heading, &Target)>();
    let prey = |turret: &Turret, target: &Target| {
        let aim = target
            .chosen
            .filter(|it| turret.act(it.view).sees() && turret.weapon(it.view).is_some())?;
        Some(Vec::from_iter(
            [turret.at].into_iter().chain(aim.view.glimpse.bounce).chain([aim.troop.at]),
        ))
    };
    for _ in 0..Battle::ticks_in(PATIENCE) {
        let is_over = !battle.step();
        if is_over
            || turrets.iter(&battle.world).any(|(turret, _, aim)| prey(turret, aim).is_some())
        {
            break;
        }
    }
    // A moment more, for the turret to settle on its target.
    let world = &mut battle.run(0.3).world;
    let now = *world.resource::<TickCount>();
    for (turret, _, target) in turrets.iter(world) {
        prey(turret, target).into_iter().for_each(|path| draw_beam(canvas, &path, 1.0, 1.0));
    }
    let mut troops = world.query::<(&Troop, &Position, &Velocity, &Intent, &Spotted)>();
    for (troop, at, velocity, intent, spotted) in troops.iter(world) {
        let kind = level.units.troop(troop.kind);
        draw_still(canvas, kind, at.0, intent.facing(velocity), spotted.is_seen(now));
    }
    let pose =
        |(turret, heading, _): (&Turret, &Heading, _)| (turret.clone(), heading.degrees(turret));
    turrets.iter(world).map(pose).collect()
}
