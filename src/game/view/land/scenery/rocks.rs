//! The models of rocks. In every biome, the base of a rock fills the disc that blocks sight.

use bevy::prelude::*;

use super::SceneryContext;
use crate::{
    game::{
        sculpt::{Model, Pattern, Shape, Surface},
        view::land::PositionRng,
    },
    geometry::angle,
    level::{Biome, Rock},
};

/// With more rocks than this in view, each is a single boulder.
const MAX_DETAILED_ROCKS: usize = 600;
/// The maximum height of a rock, in scenery units. A very wide rock becomes a plateau, so that it
/// does not hide much of the field behind it.
const MAX_HEIGHT: f32 = 30.0;
/// The approximate distance from the centre of a [`Shape::boulder`] to its sides.
const BOULDER_RADIUS: f32 = 0.86;

/// Adds each of the map's rocks that is in view to `model`, in the style of the biome.
pub fn build(model: &mut Model, context: &SceneryContext) {
    let (site, scenery_unit) = (context.site, context.scenery_unit);
    let is_in_view = |rock: &&Rock| context.area.inflate(rock.radius).contains(rock.at);
    let rocks = Vec::from_iter(site.map.rocks.iter().filter(is_in_view));
    for rock in &rocks {
        let (radius, mut rng) = (rock.radius.max(context.pixel), context.rng_at(rock.at));
        // A larger rock cannot sample the light from its centre, because the offset would be more
        // than a texel can store.
        let centre = (radius < 36.0 * scenery_unit).then_some(rock.at);
        let half_width = if centre.is_some() { radius } else { 14.0 * scenery_unit };
        let stone = Surface {
            light_sample_origin: centre,
            ..context.obstacle_surface(site.palette.stone * 0.95, half_width)
        };
        let stone = rng.vary_color(stone, 0.12).weathered().patterned(Pattern::Mottled);
        let (size, is_detailed) = (
            radius / scenery_unit,
            rocks.len() <= MAX_DETAILED_ROCKS && radius > 4.0 * context.pixel,
        );
        model.placed(rock.at.extend(0.0), 0.0, scenery_unit, |model| match site.biome {
            _ if size > 2.5 * MAX_HEIGHT => {
                let stone = Surface { is_weathered: false, extra_moonlight: 0.6, ..stone };
                let cliff = stone.patterned(Pattern::Masonry(7.0));
                model.add_standing(
                    Shape::CYLINDER,
                    Vec3::ZERO,
                    Vec2::splat(size),
                    MAX_HEIGHT / 3.0,
                    cliff,
                );
                model.add(
                    Shape::boulder(rng.next_u32()),
                    Vec3::Z * MAX_HEIGHT / 3.0,
                    vec3(size, size, MAX_HEIGHT),
                    stone,
                );
            }
            Biome::Ruins if is_detailed => build_stump(model, &mut rng, size, stone),
            _ => build_boulder(model, &mut rng, size, stone, is_detailed),
        });
    }
}

/// Builds one large boulder, with smaller stones round its base if `has_rubble`.
fn build_boulder(
    model: &mut Model,
    rng: &mut PositionRng,
    radius: f32,
    stone: Surface,
    has_rubble: bool,
) {
    let (half_width, height) = (
        radius / BOULDER_RADIUS,
        (rng.between(0.9, 1.9) * radius).min(MAX_HEIGHT / 2.0 + 0.5 * radius).min(MAX_HEIGHT),
    );
    model.placed(Vec3::ZERO, rng.angle_degrees(), 1.0, |model| {
        model.add(
            Shape::boulder(rng.next_u32()),
            Vec3::ZERO,
            vec3(half_width, half_width, height),
            stone,
        );
    });
    for _ in 0..if has_rubble { (radius / 3.5) as u32 } else { 0 } {
        let size = rng.between(0.15, 0.36) * radius;
        let position = angle::direction(rng.angle_degrees()) * (radius - 0.65 * size);
        let size = vec3(size, size, (1.6 * size).min(height));
        model.add(
            Shape::boulder(rng.next_u32()),
            position.extend(0.0),
            size,
            rng.vary_color(stone, 0.15),
        );
        // A chip of the rock lies on the ground nearby.
        let chip = Surface {
            extra_moonlight: 0.3,
            light_sample_origin: None,
            is_ground_cover: true,
            ..stone
        };
        let position = position.normalize() * (radius + rng.between(2.0, 8.0));
        model.add(
            Shape::boulder(rng.next_u32()),
            position.extend(0.0),
            Vec3::splat(rng.between(1.5, 3.0)),
            chip,
        );
    }
}

/// Builds the stump of a column or, if `radius` is large, of a round tower.
fn build_stump(model: &mut Model, rng: &mut PositionRng, radius: f32, stone: Surface) {
    let masonry = stone.patterned(Pattern::Masonry(3.5));
    if radius < 13.0 {
        let height = rng.between(1.3, 2.0) * radius;
        model.add_standing(Shape::CYLINDER, Vec3::ZERO, Vec2::splat(radius), 3.0, stone);
        model.add_standing(
            Shape::CYLINDER,
            Vec3::ZERO,
            Vec2::splat(0.8 * radius),
            height,
            stone.patterned(Pattern::Streaked),
        );
        return model.add(
            Shape::boulder(rng.next_u32()),
            Vec3::Z * height,
            vec3(0.85, 0.85, 0.4) * radius,
            stone,
        );
    }
    model.add_standing(
        Shape::CYLINDER,
        Vec3::ZERO,
        Vec2::splat(radius),
        12.0,
        masonry.with_brightness(0.7),
    );
    let (count, peak) = ((0.9 * radius).round(), rng.between(20.0, 160.0));
    for degrees in (0..count as u32).map(|index| 360.0 * index as f32 / count) {
        let height = 24.0 - 0.06 * angle::wrap_signed(degrees - peak).abs() + rng.between(0.0, 4.0);
        model.placed(Vec3::ZERO, degrees, 1.0, |model| {
            model.add_standing(
                Shape::BOX,
                Vec3::X * (radius - 2.4),
                vec2(2.5, 3.5),
                height,
                rng.vary_color(masonry, 0.12),
            );
        });
    }
    for _ in 0..radius as u32 / 2 {
        let position = rng.point_in_disc(radius - 8.0).extend(12.0);
        model.add(
            Shape::boulder(rng.next_u32()),
            position,
            Vec3::splat(rng.between(2.0, 4.5)),
            rng.vary_color(stone, 0.3).with_brightness(0.7),
        );
    }
}
