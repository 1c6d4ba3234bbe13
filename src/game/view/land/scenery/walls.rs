//! Walls, built of whatever the region has.

use bevy::prelude::*;

use super::{Setting, barriers::WIDTH, ruins};
use crate::{
    game::sculpt::{Model, Pattern, Shape, Surface},
    geometry::{Segment, angle},
    level::Biome,
};

/// A wall has a pillar at each end, and wherever it turns by more than this many degrees.
const CORNER: f32 = 20.0;

/// `points` are those that it runs through.
pub fn wall(model: &mut Model, setting: &Setting, points: &[Vec2]) {
    let (palette, region, scale) =
        (&setting.site.palette, setting.site.region, setting.barrier_scale());
    let color = if region == Biome::Marsh { palette.timber } else { palette.stone };
    let surface = setting.obstacle(color, WIDTH / 2.0 * scale).weathered();
    for line in Segment::chain(points) {
        match region {
            Biome::Moor | Biome::Snow => dry_stone(model, setting, line, surface),
            Biome::Marsh => palisade(model, setting, line, surface),
            Biome::Ruins => ruins::house_fronts(model, setting, line, surface),
        }
    }
    for (nth, &at) in points.iter().enumerate().filter(|(_, at)| setting.area.contains(**at)) {
        let before = nth.checked_sub(1).map(|before| at - points[before]);
        let after = points.get(nth + 1).map(|&next| next - at);
        if before.zip(after).is_none_or(|(a, b)| angle::between(a, b).abs() > CORNER) {
            let degrees = angle::bearing(before.or(after).unwrap_or_default());
            let surface = Surface { reach: surface.reach + 2.0 * scale, ..surface };
            model.placed(at.extend(0.0), degrees, scale, |model| pillar(model, region, surface));
        }
    }
}

fn dry_stone(model: &mut Model, setting: &Setting, line: Segment, stone: Surface) {
    for (course, length, half_width) in [(0.0, 8.5, 5.4), (1.0, 7.0, 4.8), (2.0, 5.6, 4.0)] {
        setting.along(model, line, [length, setting.barrier_scale()], |model, half, dice| {
            let foot = dice.within(0.6).extend(4.3 * course);
            model.placed(foot, dice.between(-9.0, 9.0), 1.0, |model| {
                let (size, height) =
                    (vec2(half - 0.1, half_width), dice.between(4.2, 5.4 + course / 2.0));
                let stone = Surface { is_weathered: course == 2.0, ..dice.vary(stone, 0.25) };
                model.stand(Shape::Block, Vec3::ZERO, size, height, stone);
            });
        });
    }
}

/// Two rows of sharpened logs, lashed to a rail.
fn palisade(model: &mut Model, setting: &Setting, line: Segment, timber: Surface) {
    let timber = Surface { is_weathered: false, ..timber };
    setting.along(model, line, [5.2, setting.barrier_scale()], |model, half, dice| {
        for side in [-1.0, 1.0] {
            let foot = vec3(side * half / 2.0, 2.0 * side, 0.0);
            let top = foot + dice.within(0.7).extend(dice.between(10.0, 14.0));
            let log = dice.vary(timber, 0.25);
            model.rod((foot, 2.7), (top, 2.5), log.toned(0.75));
            model.rod(
                (top, 2.5),
                (top + Vec3::Z * 4.0, 0.4),
                log.colored(log.color.lerp(Vec3::splat(0.85), 0.5)),
            );
            model.add(
                Shape::BOX,
                vec3(0.0, 4.6 * side, 6.0),
                vec3(half, 0.6, 0.9),
                timber.toned(0.4),
            );
        }
    });
}

fn pillar(model: &mut Model, region: Biome, surface: Surface) {
    let masonry = surface.patterned(Pattern::Masonry(4.0));
    match region {
        Biome::Moor | Biome::Snow => {
            model.stand(Shape::BOX, Vec3::ZERO, Vec2::splat(5.8), 16.0, masonry);
            model.stand(Shape::Block, Vec3::Z * 16.0, Vec2::splat(6.6), 3.5, surface.toned(1.1));
        }
        Biome::Marsh => {
            model.stand(
                Shape::Cone { top: 0.9 },
                Vec3::ZERO,
                Vec2::splat(5.2),
                17.0,
                surface.patterned(Pattern::Streaked),
            );
        }
        Biome::Ruins => {
            model.stand(Shape::BOX, Vec3::ZERO, Vec2::splat(5.8), 20.0, masonry);
            model.add(Shape::crag(4), Vec3::Z * 20.0, vec3(6.2, 6.2, 4.5), surface);
        }
    }
}
