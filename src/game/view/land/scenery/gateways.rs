//! Entrances: a pair of posts at the field's edge, or a pit within it.

use bevy::prelude::*;

use super::Setting;
use crate::{
    game::{
        sculpt::{Model, Pattern, Shape, Surface},
        view::land::{Dice, Entrance},
    },
    geometry::angle,
    level::Biome,
};

const DARKNESS: Surface = Surface::new(vec3(0.012, 0.004, 0.016));

pub fn build(model: &mut Model, setting: &Setting) {
    let site = setting.site;
    let stone = Surface { prominence: 1.2, ..Surface::new(site.palette.stone * 0.62).weathered() };
    for entrance in &site.entrances {
        for at in entrance.posts().into_iter().filter(|&at| setting.area.contains(at)) {
            model.placed(at.extend(0.0), 0.0, entrance.scale, |model| {
                post(model, &mut setting.dice(at), site.region, stone);
            });
        }
        if entrance.outward.is_none() {
            let spacing = (entrance.line.length() / entrance.scale / 20.0).max(36.0);
            setting.along(model, entrance.line, [spacing, entrance.scale], |model, _, dice| {
                pit(model, dice, stone)
            });
            if entrance.line.length() == 0.0 {
                let at = entrance.line.a;
                model.placed(at.extend(0.0), 0.0, entrance.scale, |model| {
                    pit(model, &mut setting.dice(at), stone)
                });
            }
        }
    }
}

/// It holds up a bowl, in which a fire burns while the entrance is in use.
fn post(model: &mut Model, dice: &mut Dice, region: Biome, stone: Surface) {
    let height = Entrance::POST_HEIGHT - 3.0;
    match region {
        // A standing stone, or the side of a cave's mouth.
        Biome::Moor | Biome::Snow => {
            model.add(
                Shape::crag(dice.whole()),
                Vec3::Z * 4.0,
                vec3(7.0, 6.0, height - 1.0),
                stone,
            );
            for _ in 0..3 {
                let at = (angle::direction(dice.degrees()) * 6.0).extend(0.0);
                model.add(
                    Shape::crag(dice.whole()),
                    at,
                    vec3(4.0, 4.0, dice.between(4.0, 9.0)),
                    stone,
                );
            }
        }
        // A dead tree.
        Biome::Marsh => {
            let bark = Surface { is_weathered: false, ..stone.colored(vec3(0.2, 0.15, 0.1)) };
            model.rod((Vec3::ZERO, 4.5), (Vec3::Z * height, 2.2), bark);
            for side in [-1.0, 1.0] {
                let elbow = vec3(7.5 * side, 0.0, height - dice.between(1.0, 5.0));
                model.limb(
                    &[(Vec3::Z * 9.0, 1.8), (elbow, 1.3), (elbow + vec3(side, 0.0, 10.0), 0.0)],
                    bark,
                );
            }
        }
        // A gatehouse's tower.
        Biome::Ruins => {
            model.stand(
                Shape::BOX,
                Vec3::ZERO,
                Vec2::splat(7.0),
                height - 1.0,
                stone.patterned(Pattern::Masonry(3.0)),
            );
            for corner in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
                model.stand(
                    Shape::BOX,
                    (corner * 5.4).extend(height - 1.0),
                    Vec2::splat(1.9),
                    3.5,
                    stone,
                );
            }
        }
    }

    model.stand(Shape::CYLINDER, Vec3::Z * height, Vec2::splat(3.4), 2.2, DARKNESS.toned(4.0));
}

/// A hole with a ring of low stones.
fn pit(model: &mut Model, dice: &mut Dice, stone: Surface) {
    model.stand(Shape::CYLINDER, Vec3::ZERO, Vec2::splat(11.0), 0.2, DARKNESS);
    for nth in 0..13 {
        let at = (angle::direction(27.7 * nth as f32) * dice.between(11.0, 12.5)).extend(0.0);
        let size = dice.between(2.2, 3.6);
        model.add(Shape::crag(dice.whole()), at, vec3(size, size, 3.0), dice.vary(stone, 0.25));
    }
}
