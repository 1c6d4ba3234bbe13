//! The models of entrances: posts at the field's edge, or pits within the field.

use bevy::prelude::*;

use super::SceneryContext;
use crate::{
    game::{
        sculpt::{Model, Pattern, Shape, Surface},
        view::land::{Entrance, PositionRng},
    },
    geometry::angle,
    level::Biome,
};

/// A nearly black surface, for the inside of a pit and the bowl on a post.
const DARKNESS: Surface = Surface::new(vec3(0.012, 0.004, 0.016));

/// Adds the posts or the pits of each entrance to `model`.
pub fn build(model: &mut Model, context: &SceneryContext) {
    let site = context.site;
    let stone =
        Surface { extra_moonlight: 1.2, ..Surface::new(site.palette.stone * 0.62).weathered() };
    for entrance in &site.entrances {
        for position in
            entrance.posts().into_iter().filter(|&position| context.area.contains(position))
        {
            model.placed(position.extend(0.0), 0.0, entrance.scale, |model| {
                build_post(model, &mut context.rng_at(position), site.biome, stone);
            });
        }
        if entrance.outward.is_some() {
            continue;
        }
        let Entrance { line, scale, .. } = *entrance;
        if line.length() == 0.0 {
            model.placed(line.a.extend(0.0), 0.0, scale, |model| {
                build_pit(model, &mut context.rng_at(line.a), stone)
            });
        } else {
            let spacing = (line.length() / scale / 20.0).max(36.0);
            context.build_along(model, line, [spacing, scale], |model, _, rng| {
                build_pit(model, rng, stone)
            });
        }
    }
}

/// Builds a gatepost with a bowl on top, in which the view lights a fire while the entrance is in
/// use.
fn build_post(model: &mut Model, rng: &mut PositionRng, biome: Biome, stone: Surface) {
    let height = Entrance::POST_HEIGHT - 3.0;
    match biome {
        // A standing stone, or the side of a cave's mouth.
        Biome::Moor | Biome::Snow => {
            model.add(
                Shape::boulder(rng.next_u32()),
                Vec3::Z * 4.0,
                vec3(7.0, 6.0, height - 1.0),
                stone,
            );
            for _ in 0..3 {
                let position = (angle::direction(rng.angle_degrees()) * 6.0).extend(0.0);
                model.add(
                    Shape::boulder(rng.next_u32()),
                    position,
                    vec3(4.0, 4.0, rng.between(4.0, 9.0)),
                    stone,
                );
            }
        }
        // A dead tree.
        Biome::Marsh => {
            let bark = Surface { is_weathered: false, ..stone.colored(vec3(0.2, 0.15, 0.1)) };
            model.add_rod((Vec3::ZERO, 4.5), (Vec3::Z * height, 2.2), bark);
            for side in [-1.0, 1.0] {
                let elbow = vec3(7.5 * side, 0.0, height - rng.between(1.0, 5.0));
                model.add_limb(
                    &[(Vec3::Z * 9.0, 1.8), (elbow, 1.3), (elbow + vec3(side, 0.0, 10.0), 0.0)],
                    bark,
                );
            }
        }
        // A gatehouse's tower.
        Biome::Ruins => {
            model.add_standing(
                Shape::BOX,
                Vec3::ZERO,
                Vec2::splat(7.0),
                height - 1.0,
                stone.patterned(Pattern::Masonry(3.0)),
            );
            for corner in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
                model.add_standing(
                    Shape::BOX,
                    (corner * 5.4).extend(height - 1.0),
                    Vec2::splat(1.9),
                    3.5,
                    stone,
                );
            }
        }
    }

    model.add_standing(
        Shape::CYLINDER,
        Vec3::Z * height,
        Vec2::splat(3.4),
        2.2,
        DARKNESS.with_brightness(4.0),
    );
}

/// Builds a hole with a ring of low stones round it.
fn build_pit(model: &mut Model, rng: &mut PositionRng, stone: Surface) {
    model.add_standing(Shape::CYLINDER, Vec3::ZERO, Vec2::splat(11.0), 0.2, DARKNESS);
    for index in 0..13 {
        let position =
            (angle::direction(27.7 * index as f32) * rng.between(11.0, 12.5)).extend(0.0);
        let size = rng.between(2.2, 3.6);
        model.add(
            Shape::boulder(rng.next_u32()),
            position,
            vec3(size, size, 3.0),
            rng.vary_color(stone, 0.25),
        );
    }
}
