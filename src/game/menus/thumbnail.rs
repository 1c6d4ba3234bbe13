//! A level's picture on the Levels screen.

use bevy::prelude::*;

use crate::{
    game::{
        core::theme,
        paint::Canvas,
        view::{cones, map, turrets},
    },
    level::Level,
    sim::{orders::BattleProgress, turret::Turret},
};

/// In texels.
pub const THUMBNAIL: Vec2 = vec2(312.0, 180.0);

pub fn thumbnail(level: &Level) -> Image {
    let size = level.map.size;
    let mut canvas = Canvas::with_pixel((size / THUMBNAIL).max_element());
    let area = Rect::from_center_size(size / 2.0, THUMBNAIL * canvas.pixel);
    canvas.rectangle(area, theme::GROUND);
    map::floor(&mut canvas, &level.map);
    let turrets = Turret::all(level, &BattleProgress::new(level, 0));
    let terrain = level.map.terrain(&[]);
    for turret in turrets.iter().take(200) {
        cones::cone(
            &mut canvas,
            terrain.scenery.without_cover(),
            turret,
            turret.eye(turret.facing),
            1.5,
        );
    }
    map::obstacles(&mut canvas, &level.map);
    map::gates(&mut canvas, level, level.waves.len().saturating_sub(1));
    for turret in &turrets {
        turrets::figure(&mut canvas, turret, turret.facing, theme::color(turret.kind.color));
    }
    canvas.rasterize(area)
}
