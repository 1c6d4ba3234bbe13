//! Builds each of the map's barriers in the style of its material, or as a plain block if detail
//! would be too small to see or too costly.

use bevy::prelude::*;

use super::{SceneryContext, fences, walls};
use crate::{
    game::sculpt::{Model, Shape, rgb},
    geometry::Segment,
    level::Material,
};

/// With more than this length of one material in view, in pixels, it is built as plain blocks.
const MAX_DETAILED_PIXELS: f32 = 24_000.0;
/// With more than this many segments of one material in view, it is built as plain blocks.
const MAX_DETAILED_SEGMENTS: usize = 3_000;
/// The width at which a wall is drawn, at a barrier scale of 1. In the rules, walls have no width.
pub const WALL_WIDTH: f32 = 9.0;

/// Adds the map's walls, hedges, glass and mirrors to `model`, and the `barricades`, which include
/// the player's mirrors and the timed walls that stand.
pub fn build(model: &mut Model, context: &SceneryContext, barricades: &[(Material, Segment)]) {
    let map = &context.site.map;
    for material in Material::ALL {
        let lines = Vec::from_iter(map.segments(material));
        if needs_plain_blocks(context, &lines) {
            build_plain_blocks(model, context, material, &lines);
            continue;
        }
        for points in map.lines(material) {
            build_line(model, context, material, points);
        }
    }
    let are_plain = needs_plain_blocks(
        context,
        &Vec::from_iter(barricades.iter().map(|barricade| barricade.1)),
    );
    let is_timed = |line| map.timed_walls.iter().any(|wall| wall.lines().any(|own| own == line));
    for &(material, line) in barricades {
        match material {
            _ if are_plain => build_plain_blocks(model, context, material, &[line]),
            _ if is_timed((material, line)) => {
                build_line(model, context, material, &[line.a, line.b])
            }
            Material::Mirror => fences::build_mirror(model, context, line, true),
            _ => fences::build_barricade(model, context, line),
        }
    }
}

/// Builds one of the level's own lines, in the style of its `material`.
fn build_line(model: &mut Model, context: &SceneryContext, material: Material, points: &[Vec2]) {
    let lines = Segment::polyline(points);
    match material {
        Material::Wall => walls::build_wall(model, context, points),
        Material::Hedge => lines.for_each(|line| fences::build_hedge(model, context, line)),
        Material::Glass => lines.for_each(|line| fences::build_glass(model, context, line)),
        Material::Mirror => {
            lines.for_each(|line| fences::build_mirror(model, context, line, false))
        }
    }
}

/// Returns whether `lines` would be too thin to show detail, or there are too many of them in view.
fn needs_plain_blocks(context: &SceneryContext, lines: &[Segment]) -> bool {
    WALL_WIDTH * context.barrier_scale() < 3.0 * context.pixel
        || context.visible_pixels(lines.iter().copied()) > MAX_DETAILED_PIXELS
        || lines.iter().filter_map(|&line| context.clip(line)).count() > MAX_DETAILED_SEGMENTS
}

/// Builds each of `lines` as one plain block.
fn build_plain_blocks(
    model: &mut Model,
    context: &SceneryContext,
    material: Material,
    lines: &[Segment],
) {
    let palette = &context.site.palette;
    let half_width = (0.35 * WALL_WIDTH * context.barrier_scale()).max(0.8 * context.pixel);
    let surface = match material {
        Material::Wall => context.obstacle_surface(palette.stone, half_width),
        Material::Hedge => context.obstacle_surface(palette.hedge, half_width),
        Material::Glass => context.obstacle_surface(rgb(fences::GLASS), 0.0).glowing(0.04),
        Material::Mirror => context.obstacle_surface(rgb(fences::SILVER), half_width).glowing(0.12),
    };
    for line in lines.iter().filter_map(|&line| context.clip(line)) {
        let overhang = (line.b - line.a).normalize_or(Vec2::X) * half_width / 2.0;
        let ends = [line.a - overhang, line.b + overhang].map(|end| end.extend(1.5 * half_width));
        model.add_between(Shape::RoundedBox, ends, vec2(half_width, 1.5 * half_width), surface);
    }
}
