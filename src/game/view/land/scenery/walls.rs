//! The models of walls, in the building material of each biome.

use bevy::prelude::*;

use super::{SceneryContext, barriers::WALL_WIDTH, ruins};
use crate::{
    game::sculpt::{Model, Pattern, Shape, Surface},
    geometry::{Segment, angle},
    level::Biome,
};

/// A wall has a pillar at each end, and wherever it turns by more than this many degrees.
const MIN_CORNER_DEGREES: f32 = 20.0;

/// Builds a wall that runs through `points`, with pillars at its ends and corners.
pub fn build_wall(model: &mut Model, context: &SceneryContext, points: &[Vec2]) {
    let (palette, biome, scale) =
        (&context.site.palette, context.site.biome, context.barrier_scale());
    let color = if biome == Biome::Marsh { palette.timber } else { palette.stone };
    let surface = context.obstacle_surface(color, WALL_WIDTH / 2.0 * scale).weathered();
    for line in Segment::polyline(points) {
        match biome {
            Biome::Moor | Biome::Snow => build_dry_stone_wall(model, context, line, surface),
            Biome::Marsh => build_palisade(model, context, line, surface),
            Biome::Ruins => ruins::build_house_fronts(model, context, line, surface),
        }
    }
    for (index, &position) in
        points.iter().enumerate().filter(|(_, position)| context.area.contains(**position))
    {
        let before = index.checked_sub(1).map(|before| position - points[before]);
        let after = points.get(index + 1).map(|&next| next - position);
        if before.zip(after).is_none_or(|(a, b)| angle::between(a, b).abs() > MIN_CORNER_DEGREES) {
            let degrees = angle::bearing(before.or(after).unwrap_or_default());
            let surface = Surface {
                light_sample_distance: surface.light_sample_distance + 2.0 * scale,
                ..surface
            };
            model.placed(position.extend(0.0), degrees, scale, |model| {
                build_pillar(model, biome, surface)
            });
        }
    }
}

/// Builds a wall as three rows of loose stones, which narrow toward the top.
fn build_dry_stone_wall(
    model: &mut Model,
    context: &SceneryContext,
    line: Segment,
    stone: Surface,
) {
    for (row, length, half_width) in [(0.0, 8.5, 5.4), (1.0, 7.0, 4.8), (2.0, 5.6, 4.0)] {
        context.build_along(
            model,
            line,
            [length, context.barrier_scale()],
            |model, half_length, rng| {
                let base = rng.point_in_disc(0.6).extend(4.3 * row);
                model.placed(base, rng.between(-9.0, 9.0), 1.0, |model| {
                    let (size, height) =
                        (vec2(half_length - 0.1, half_width), rng.between(4.2, 5.4 + row / 2.0));
                    let stone = Surface { is_weathered: row == 2.0, ..rng.vary_color(stone, 0.25) };
                    model.add_standing(Shape::RoundedBox, Vec3::ZERO, size, height, stone);
                });
            },
        );
    }
}

/// Builds a wall as two rows of sharpened logs, lashed to rails.
fn build_palisade(model: &mut Model, context: &SceneryContext, line: Segment, timber: Surface) {
    let timber = Surface { is_weathered: false, ..timber };
    context.build_along(model, line, [5.2, context.barrier_scale()], |model, half_length, rng| {
        for side in [-1.0, 1.0] {
            let base = vec3(side * half_length / 2.0, 2.0 * side, 0.0);
            let top = base + rng.point_in_disc(0.7).extend(rng.between(10.0, 14.0));
            let log = rng.vary_color(timber, 0.25);
            model.add_rod((base, 2.7), (top, 2.5), log.with_brightness(0.75));
            model.add_rod(
                (top, 2.5),
                (top + Vec3::Z * 4.0, 0.4),
                log.colored(log.color.lerp(Vec3::splat(0.85), 0.5)),
            );
            model.add(
                Shape::BOX,
                vec3(0.0, 4.6 * side, 6.0),
                vec3(half_length, 0.6, 0.9),
                timber.with_brightness(0.4),
            );
        }
    });
}

/// Builds the pillar for an end or a corner of a wall, at the model's origin.
fn build_pillar(model: &mut Model, biome: Biome, surface: Surface) {
    let masonry = surface.patterned(Pattern::Masonry(4.0));
    match biome {
        Biome::Moor | Biome::Snow => {
            model.add_standing(Shape::BOX, Vec3::ZERO, Vec2::splat(5.8), 16.0, masonry);
            model.add_standing(
                Shape::RoundedBox,
                Vec3::Z * 16.0,
                Vec2::splat(6.6),
                3.5,
                surface.with_brightness(1.1),
            );
        }
        Biome::Marsh => {
            model.add_standing(
                Shape::Cone { top: 0.9 },
                Vec3::ZERO,
                Vec2::splat(5.2),
                17.0,
                surface.patterned(Pattern::Streaked),
            );
        }
        Biome::Ruins => {
            model.add_standing(Shape::BOX, Vec3::ZERO, Vec2::splat(5.8), 20.0, masonry);
            model.add(Shape::boulder(4), Vec3::Z * 20.0, vec3(6.2, 6.2, 4.5), surface);
        }
    }
}
