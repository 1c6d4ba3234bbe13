//! Trees. Each stands at the origin, and is about 2.4 times as tall as its `radius`.

use bevy::prelude::*;

use crate::{
    game::{
        sculpt::{Model, Pattern, Shape, Surface},
        view::land::Dice,
    },
    geometry::angle,
};

pub const HEIGHT: f32 = 2.4;
const BARK: Surface = Surface::new(vec3(0.1, 0.06, 0.035));

/// A mass of leaves: a dark core, with clumps all over its top.
pub fn crown(model: &mut Model, dice: &mut Dice, centre: Vec3, radii: Vec3, leaves: Surface) {
    model.oval(centre, radii * 0.8, Surface { is_weathered: false, ..leaves.toned(0.45) });
    let (count, twist) = (8.0 + 1.1 * radii.x, dice.degrees());
    for nth in (0..count as u32).map(|nth| nth as f32) {
        let rise = 1.0 - 1.15 * nth / count;
        let way = (angle::direction(twist + angle::GOLDEN * nth) * (1.0 - rise * rise).sqrt())
            .extend(rise);
        let size = radii.x.sqrt() * dice.between(0.95, 1.35);
        let clump = dice.vary(leaves, 0.25).toned(0.85 + 0.3 * rise);
        model.ball(centre + way * radii * 0.72, size, clump);
    }
}

pub fn fir(
    model: &mut Model,
    dice: &mut Dice,
    radius: f32,
    needles: Surface,
    snow: Option<Surface>,
) {
    let needles = dice.vary(needles, 0.3).patterned(Pattern::Shaded);
    for (foot, width, height) in [(1.45, 0.46, 0.95), (0.85, 0.74, 1.15), (0.25, 1.0, 1.3)] {
        model.placed(Vec3::ZERO, dice.degrees(), radius, |model| {
            model.stand(
                Shape::spire(),
                Vec3::Z * foot,
                Vec2::splat(width),
                height,
                needles.toned(1.0 + 0.3 * foot),
            );
            if let Some(snow) = snow {
                let cap = Vec3::Z * (foot + 0.3 * height + 0.04);
                model.stand(Shape::spire(), cap, Vec2::splat(0.74 * width), 0.7 * height, snow);
            }
        });
    }
}

pub fn broadleaf(model: &mut Model, dice: &mut Dice, radius: f32, leaves: Surface) {
    model.stand(Shape::Cone { top: 0.6 }, Vec3::ZERO, Vec2::splat(0.16 * radius), radius, BARK);
    let leaves = dice.vary(leaves, 0.25);
    crown(model, dice, Vec3::Z * 1.3 * radius, Vec3::splat(radius), leaves);
}

/// Its fronds hang almost to the ground.
pub fn willow(model: &mut Model, dice: &mut Dice, radius: f32, leaves: Surface) {
    let leaves = dice.vary(leaves, 0.25);
    model.stand(
        Shape::Cone { top: 0.6 },
        Vec3::ZERO,
        Vec2::splat(0.2 * radius),
        1.5 * radius,
        BARK,
    );
    model.oval(Vec3::Z * 1.6 * radius, vec3(0.7, 0.7, 0.55) * radius, leaves.toned(0.7));
    for nth in 0..26 {
        let out = (0.12 + nth as f32 / 28.0).sqrt();
        let way = angle::direction(angle::GOLDEN * nth as f32) * radius;
        let top = (way * 0.7 * out).extend((2.45 - 0.65 * out * out) * radius);
        let tip = (way * 1.1 * out).extend(top.z - dice.between(0.7, 1.5) * out * radius);
        let frond = dice.vary(leaves, 0.3).patterned(Pattern::Shaded);
        model.between(Shape::Ball, [tip, top], Vec2::splat(0.15 * radius), frond);
    }
}
