//! Builds each of the map's lines by its material, and plainly if it is too small or there are too many.

use bevy::prelude::*;

use super::{Setting, fences, walls};
use crate::{
    game::sculpt::{Model, Shape, rgb},
    geometry::Segment,
    level::Material,
};

/// With more than this length of one material in view, in pixels, it is built plainly.
const MAX_DETAIL: f32 = 24_000.0;
/// Likewise with more pieces than this.
const MAX_PIECES: usize = 3_000;
/// Of a wall, in units of the design. To the rules it has none.
pub const WIDTH: f32 = 9.0;

pub fn build(model: &mut Model, setting: &Setting, barricades: &[(Material, Segment)]) {
    let map = &setting.site.map;
    for material in Material::ALL {
        let lines = Vec::from_iter(map.segments(material));
        if is_plain(setting, &lines) {
            plain(model, setting, material, &lines);
            continue;
        }
        for points in map.lines(material) {
            match material {
                Material::Wall => walls::wall(model, setting, points),
                Material::Hedge => {
                    Segment::chain(points).for_each(|it| fences::hedge(model, setting, it))
                }
                Material::Glass => {
                    Segment::chain(points).for_each(|it| fences::glass(model, setting, it))
                }
                Material::Mirror => {
                    Segment::chain(points).for_each(|it| fences::mirror(model, setting, it, false))
                }
            }
        }
    }
    let are_plain = is_plain(setting, &Vec::from_iter(barricades.iter().map(|it| it.1)));
    for &(material, line) in barricades {
        match material {
            _ if are_plain => plain(model, setting, material, &[line]),
            Material::Mirror => fences::mirror(model, setting, line, true),
            _ => fences::barricade(model, setting, line),
        }
    }
}

fn is_plain(setting: &Setting, lines: &[Segment]) -> bool {
    WIDTH * setting.barrier_scale() < 3.0 * setting.pixel
        || setting.pixels_of(lines.iter().copied()) > MAX_DETAIL
        || lines.iter().filter_map(|&line| setting.clip(line)).count() > MAX_PIECES
}

/// One block for each line.
fn plain(model: &mut Model, setting: &Setting, material: Material, lines: &[Segment]) {
    let palette = &setting.site.palette;
    let half = (0.35 * WIDTH * setting.barrier_scale()).max(0.8 * setting.pixel);
    let surface = match material {
        Material::Wall => setting.obstacle(palette.stone, half),
        Material::Hedge => setting.obstacle(palette.hedge, half),
        Material::Glass => setting.obstacle(rgb(fences::GLASS), 0.0).glowing(0.04),
        Material::Mirror => setting.obstacle(rgb(fences::SILVER), half).glowing(0.12),
    };
    for line in lines.iter().filter_map(|&line| setting.clip(line)) {
        let overhang = (line.b - line.a).normalize_or(Vec2::X) * half / 2.0;
        let ends = [line.a - overhang, line.b + overhang].map(|end| end.extend(1.5 * half));
        model.between(Shape::Block, ends, vec2(half, 1.5 * half), surface);
    }
}
