//! Rocks. Whatever the region makes of one, its foot fills the disc that blocks sight.

use bevy::prelude::*;

use super::Setting;
use crate::{
    game::{
        sculpt::{Model, Pattern, Shape, Surface},
        view::land::Dice,
    },
    geometry::angle,
    level::{Biome, Rock},
};

/// With more than this in view, each is a single boulder.
const MAX_DETAIL: usize = 600;
/// In grains. A larger rock is a plateau, since it must not lean far over the field.
const TALLEST: f32 = 30.0;
/// A crag's sides are about this far from its middle.
const CRAG_RADIUS: f32 = 0.86;

pub fn build(model: &mut Model, setting: &Setting) {
    let (site, grain) = (setting.site, setting.grain);
    let is_in_view = |rock: &&Rock| setting.area.inflate(rock.radius).contains(rock.at);
    let rocks = Vec::from_iter(site.map.rocks.iter().filter(is_in_view));
    for rock in &rocks {
        let (radius, mut dice) = (rock.radius.max(setting.pixel), setting.dice(rock.at));
        // The far side of a larger one is further off than a texel can look.
        let hub = (radius < 36.0 * grain).then_some(rock.at);
        let reach = if hub.is_some() { radius } else { 14.0 * grain };
        let stone = Surface { hub, ..setting.obstacle(site.palette.stone * 0.95, reach) };
        let stone = dice.vary(stone, 0.12).weathered().patterned(Pattern::Mottled);
        let (size, is_detailed) =
            (radius / grain, rocks.len() <= MAX_DETAIL && radius > 4.0 * setting.pixel);
        model.placed(rock.at.extend(0.0), 0.0, grain, |model| match site.region {
            _ if size > 2.5 * TALLEST => {
                let stone = Surface { is_weathered: false, prominence: 0.6, ..stone };
                let cliff = stone.patterned(Pattern::Masonry(7.0));
                model.stand(Shape::CYLINDER, Vec3::ZERO, Vec2::splat(size), TALLEST / 3.0, cliff);
                model.add(
                    Shape::crag(dice.whole()),
                    Vec3::Z * TALLEST / 3.0,
                    vec3(size, size, TALLEST),
                    stone,
                );
            }
            Biome::Ruins if is_detailed => stump(model, &mut dice, size, stone),
            _ => boulder(model, &mut dice, size, stone, is_detailed),
        });
    }
}

fn boulder(model: &mut Model, dice: &mut Dice, radius: f32, stone: Surface, has_rubble: bool) {
    let (reach, height) = (
        radius / CRAG_RADIUS,
        (dice.between(0.9, 1.9) * radius).min(TALLEST / 2.0 + 0.5 * radius).min(TALLEST),
    );
    model.placed(Vec3::ZERO, dice.degrees(), 1.0, |model| {
        model.add(Shape::crag(dice.whole()), Vec3::ZERO, vec3(reach, reach, height), stone);
    });
    for _ in 0..if has_rubble { (radius / 3.5) as u32 } else { 0 } {
        let size = dice.between(0.15, 0.36) * radius;
        let at = angle::direction(dice.degrees()) * (radius - 0.65 * size);
        let size = vec3(size, size, (1.6 * size).min(height));
        model.add(Shape::crag(dice.whole()), at.extend(0.0), size, dice.vary(stone, 0.15));
        // A chip of it lies on the ground nearby.
        let chip = Surface { prominence: 0.3, hub: None, is_ground_cover: true, ..stone };
        let at = at.normalize() * (radius + dice.between(2.0, 8.0));
        model.add(
            Shape::crag(dice.whole()),
            at.extend(0.0),
            Vec3::splat(dice.between(1.5, 3.0)),
            chip,
        );
    }
}

/// What is left of a column or, if it is large, of a round tower.
fn stump(model: &mut Model, dice: &mut Dice, radius: f32, stone: Surface) {
    let masonry = stone.patterned(Pattern::Masonry(3.5));
    if radius < 13.0 {
        let height = dice.between(1.3, 2.0) * radius;
        model.stand(Shape::CYLINDER, Vec3::ZERO, Vec2::splat(radius), 3.0, stone);
        model.stand(
            Shape::CYLINDER,
            Vec3::ZERO,
            Vec2::splat(0.8 * radius),
            height,
            stone.patterned(Pattern::Streaked),
        );
        return model.add(
            Shape::crag(dice.whole()),
            Vec3::Z * height,
            vec3(0.85, 0.85, 0.4) * radius,
            stone,
        );
    }
    model.stand(Shape::CYLINDER, Vec3::ZERO, Vec2::splat(radius), 12.0, masonry.toned(0.7));
    let (count, peak) = ((0.9 * radius).round(), dice.between(20.0, 160.0));
    for turn in (0..count as u32).map(|nth| 360.0 * nth as f32 / count) {
        let height = 24.0 - 0.06 * angle::signed(turn - peak).abs() + dice.between(0.0, 4.0);
        model.placed(Vec3::ZERO, turn, 1.0, |model| {
            model.stand(
                Shape::BOX,
                Vec3::X * (radius - 2.4),
                vec2(2.5, 3.5),
                height,
                dice.vary(masonry, 0.12),
            );
        });
    }
    for _ in 0..radius as u32 / 2 {
        let at = dice.within(radius - 8.0).extend(12.0);
        model.add(
            Shape::crag(dice.whole()),
            at,
            Vec3::splat(dice.between(2.0, 4.5)),
            dice.vary(stone, 0.3).toned(0.7),
        );
    }
}
