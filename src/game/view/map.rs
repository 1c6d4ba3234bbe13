//! All that stands still on the land: walls, rocks, houses, gates and the field's edge.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    fences::{draw_glass, draw_hedges},
    gates::draw_gates,
    land::Palette,
    rocks::draw_rocks,
    sky,
    village::Village,
    walls::draw_walls,
};
use crate::{
    game::{
        core::{Viewport, theme},
        paint::{Canvas, Lighting, Paint, glyph},
    },
    geometry::Segment,
    level::{Level, Material, Terrain},
    sim::{core::Battlefield, orders::BattleProgress},
};

/// What the map was last painted from.
pub(super) struct Painted {
    battlefield: Battlefield,
    wave: usize,
    dawn: f32,
}

/// Paints again only when the map, the wave, the light or the view has changed.
pub(super) fn paint_map(
    mut paint: ResMut<Paint>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    viewport: Res<Viewport>,
    lighting: Res<Lighting>,
    village: Res<Village>,
    mut painted: Local<Option<Painted>>,
) {
    let is_same = |Painted { battlefield: old, wave, dawn }: &Painted| {
        Arc::ptr_eq(&old.level, &battlefield.level)
            && Arc::ptr_eq(&old.terrain, &battlefield.terrain)
            && (*wave, *dawn) == (progress.wave, lighting.dawn)
    };
    if painted.as_ref().is_some_and(is_same) && !viewport.is_changed() {
        return;
    }
    *painted = Some(Painted {
        battlefield: battlefield.clone(),
        wave: progress.wave,
        dawn: lighting.dawn,
    });
    let (level, canvas) = (&battlefield.level, &mut paint.solid);
    draw_scenery(canvas, level, &village, viewport.shown, lighting.dawn);

    draw_barricades(canvas, &battlefield.terrain);
    draw_gates(canvas, level, progress.wave);
}

/// And the player's mirrors.
pub fn draw_barricades(canvas: &mut Canvas, terrain: &Terrain) {
    glyph::barricades(canvas, terrain.built(Material::Wall), theme::FRIEND);
    glyph::mirrors(canvas, terrain.built(Material::Mirror), theme::FRIEND);
}

/// What there is of it within `shown`.
pub fn draw_scenery(canvas: &mut Canvas, level: &Level, village: &Village, shown: Rect, dawn: f32) {
    let (map, palette) = (&level.map, Palette::of(level.scenery));
    let lit = |colors: [Color; 2]| colors.map(|color| sky::warmed(color, dawn));
    let shown = shown.inflate(16.0 * canvas.pixel);
    let shows = |bounds: Rect| !bounds.inflate(1.0).intersect(shown).is_empty();
    village.draw_houses(
        canvas,
        lit(palette.roof),
        lit(palette.rock)[0].mix(&lit(palette.rock)[1], 0.45),
    );
    let mut in_view = map.rocks.clone();
    in_view.retain(|rock| shows(Rect::from_center_half_size(rock.at, Vec2::splat(rock.radius))));
    draw_rocks(canvas, &in_view, level.scenery, lit(palette.rock));
    let in_view =
        |material| Vec::from_iter(map.segments(material).filter(|part| shows(part.bounds())));
    draw_hedges(canvas, &in_view(Material::Hedge), level.scenery, lit);
    draw_glass(canvas, &in_view(Material::Glass));
    draw_walls(canvas, &in_view(Material::Wall), level.scenery, lit(palette.wall));
    glyph::mirrors(canvas, in_view(Material::Mirror).into_iter(), theme::WALL_TOP);
    draw_surround(canvas, map.size, shown, dawn);
}

/// Dims whatever lies past the field's edges, cones included.
fn draw_surround(canvas: &mut Canvas, size: Vec2, shown: Rect, dawn: f32) {
    let Rect { min, max } = shown.union(Rect::from_corners(Vec2::ZERO, size));
    for strip in [
        Rect::new(min.x, min.y, max.x, 0.0),
        Rect::new(min.x, size.y, max.x, max.y),
        Rect::new(min.x, 0.0, 0.0, size.y),
        Rect::new(size.x, 0.0, max.x, size.y),
    ] {
        canvas.rectangle(strip, theme::SURROUND.with_alpha(0.6 - 0.45 * dawn));
    }
    let corners = [Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
    canvas.stroke(Segment::ring(&corners), canvas.pixel, theme::WALL_TOP.with_alpha(0.16));
}
