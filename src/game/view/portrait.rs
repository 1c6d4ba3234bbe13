//! A still picture of a whole level, drawn on the CPU by the code that draws the field.

use bevy::prelude::*;

use super::{
    cones::cone,
    gates::gates,
    land::{Land, Palette},
    map,
    turrets::figure,
    village::Village,
};
use crate::{
    game::{
        core::theme,
        paint::{Canvas, Lighting, Paint, Raster},
    },
    level::Level,
    sim::{orders::BattleProgress, turret::Turret},
};

const MOST_CONES: usize = 200;

/// `size` is in texels.
pub fn portrait(level: &Level, size: Vec2) -> Image {
    let texel = (level.map.size / size).max_element();
    let area = Rect::from_center_size(level.map.size / 2.0, size * texel);
    let canvas = || Canvas::with_pixel(texel);
    let mut paint =
        Paint { cones: canvas(), light: canvas(), solid: canvas(), top: canvas(), ..default() };
    let (turrets, terrain) =
        (Turret::all(level, &BattleProgress::new(level, 0)), level.map.terrain(&[]));
    for turret in turrets.iter().take(MOST_CONES) {
        cone(&mut paint, terrain.scenery.without_cover(), turret, turret.eye(turret.facing), 1.15);
    }
    let village = Village::of(level);
    map::scenery(&mut paint.solid, level, &village, area, 0.0);
    gates(&mut paint.solid, level, level.waves.len().saturating_sub(1));
    village.draw_lamps(&mut paint.light, &mut paint.top, 0.0);
    for turret in &turrets {
        figure(&mut paint.top, turret, turret.facing, theme::color(turret.kind.color));
    }

    let mut lighting = Lighting::default();
    Palette::of(level.scenery).light(&mut lighting);
    // So small a picture needs a brighter night.
    lighting.moon *= 1.5;
    let mut picture = Raster::new(area, texel);
    picture.draw(&paint.cones);
    for (texel, land) in picture.texels.iter_mut().zip(Land::of(level).bake(area, texel).texels) {
        *texel = lighting.shade(land.xyz(), *texel).extend(1.0);
    }
    for layer in [&paint.light, &paint.solid, &paint.top] {
        picture.draw(layer);
    }
    picture.to_image()
}
