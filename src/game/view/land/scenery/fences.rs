//! The lines that are not walls: hedges, glass, mirrors and the player's barricades.

use bevy::prelude::*;

use super::{Setting, trees};
use crate::{
    game::{
        core::theme,
        sculpt::{Model, Pattern, Shape, Surface, rgb},
    },
    geometry::Segment,
};

pub const GLASS: u32 = 0x8FE4F4;
pub const SILVER: u32 = 0xDCEBFF;
const BRASS: u32 = 0xE0A848;

/// The colour that marks what the player has put up.
fn banner() -> Surface {
    Surface::new(theme::FRIEND.to_linear().to_vec3()).glowing(0.12)
}

pub fn hedge(model: &mut Model, setting: &Setting, line: Segment) {
    let scale = setting.barrier_scale();
    let leaves = setting.obstacle(setting.site.palette.hedge, 7.0 * scale).weathered();
    setting.along(model, line, [7.5, scale], |model, _, dice| {
        let (at, radius) = (dice.within(1.3).extend(4.0), dice.between(7.0, 9.0));
        trees::crown(model, dice, at, vec3(radius, radius, radius + 2.0), leaves);
    });
}

/// Clear panes in a thin iron frame.
pub fn glass(model: &mut Model, setting: &Setting, line: Segment) {
    let scale = setting.barrier_scale();
    let pane = Surface { transparency: 0.55, prominence: 1.2, ..Surface::new(rgb(GLASS)) };
    let frame = Surface { prominence: 1.0, ..Surface::new(rgb(0xB4E4EC)).glowing(0.015) };
    setting.along(model, line, [20.0, scale], |model, half, _| {
        model.stand(
            Shape::BOX,
            Vec3::ZERO,
            vec2(half, 2.2),
            1.5,
            Surface::new(setting.site.palette.stone * 0.5),
        );
        model.stand(
            Shape::BOX,
            Vec3::Z * 1.5,
            vec2(half, 1.5),
            16.0,
            pane.patterned(Pattern::Glints).glowing(0.045),
        );
        for end in [-half, half] {
            model.stand(Shape::BOX, Vec3::X * end, vec2(0.7, 1.7), 19.0, frame.toned(0.6));
        }
        model.stand(Shape::BOX, Vec3::Z * 17.5, vec2(half, 0.55), 0.6, frame);
    });
}

/// A silvered plate between brass posts. One that `is_built` by the player has their colour on top.
pub fn mirror(model: &mut Model, setting: &Setting, line: Segment, is_built: bool) {
    let scale = setting.barrier_scale();
    let silver = setting.obstacle(rgb(SILVER) * vec3(0.55, 0.75, 1.0), 2.0 * scale).glowing(0.09);
    let brass = setting.obstacle(rgb(BRASS), 3.0 * scale).glowing(0.05);
    setting.along(model, line, [26.0, scale], |model, half, _| {
        model.stand(Shape::BOX, Vec3::ZERO, vec2(half, 2.6), 2.0, brass.toned(0.6));
        model.stand(
            Shape::BOX,
            Vec3::Z * 2.0,
            vec2(half, 1.7),
            14.0,
            silver.patterned(Pattern::Glints),
        );
        model.stand(Shape::BOX, Vec3::Z * 16.0, vec2(half, 1.2), 1.2, brass.glowing(0.14));
    });
    for end in [line.a, line.b].into_iter().filter(|&end| setting.area.contains(end)) {
        model.placed(end.extend(0.0), 0.0, scale, |model| {
            model.stand(Shape::Cone { top: 0.65 }, Vec3::ZERO, Vec2::splat(3.8), 18.0, brass);
            model.ball(Vec3::Z * 20.0, 3.2, if is_built { banner() } else { brass });
        });
    }
}

/// Upright planks, braced and bound with the player's colour.
pub fn barricade(model: &mut Model, setting: &Setting, line: Segment) {
    let scale = setting.barrier_scale();
    let wood = setting.obstacle(rgb(0xC89A62), 3.0 * scale);
    setting.along(model, line, [5.0, scale], |model, half, dice| {
        let (plank, height) = (dice.vary(wood, 0.25), dice.between(12.0, 15.0));
        model.stand(Shape::Block, Vec3::ZERO, vec2(half - 0.2, 2.6), height, plank);
        model.add(Shape::BOX, Vec3::Z * 7.0, vec3(half, 3.3, 1.1), banner().toned(0.6));
    });
    for end in [line.a, line.b].into_iter().filter(|&end| setting.area.contains(end)) {
        model.placed(end.extend(0.0), 0.0, scale, |model| {
            model.stand(Shape::CYLINDER, Vec3::ZERO, Vec2::splat(3.8), 17.0, wood.toned(0.8));
            model.ball(Vec3::Z * 18.5, 3.0, banner());
        });
    }
}
