//! The models of trees. Each stands at the origin, and is about [`HEIGHT_PER_RADIUS`] times as tall
//! as its radius.

use bevy::prelude::*;

use crate::{
    game::{
        sculpt::{Model, Pattern, Shape, Surface},
        view::land::PositionRng,
    },
    geometry::angle,
};

/// The ratio of the height of a tree to its radius.
pub const HEIGHT_PER_RADIUS: f32 = 2.4;
/// The dark brown surface of a tree's trunk.
const BARK: Surface = Surface::new(vec3(0.1, 0.06, 0.035));

/// Builds a mass of leaves, as a dark core with clumps all over its top.
pub fn build_crown(
    model: &mut Model,
    rng: &mut PositionRng,
    centre: Vec3,
    radii: Vec3,
    leaves: Surface,
) {
    model.add_ellipsoid(
        centre,
        radii * 0.8,
        Surface { is_weathered: false, ..leaves.with_brightness(0.45) },
    );
    let (count, twist) = (8.0 + 1.1 * radii.x, rng.angle_degrees());
    for index in (0..count as u32).map(|index| index as f32) {
        let rise = 1.0 - 1.15 * index / count;
        let direction = (angle::direction(twist + angle::GOLDEN_ANGLE * index)
            * (1.0 - rise * rise).sqrt())
        .extend(rise);
        let size = radii.x.sqrt() * rng.between(0.95, 1.35);
        let clump = rng.vary_color(leaves, 0.25).with_brightness(0.85 + 0.3 * rise);
        model.add_ball(centre + direction * radii * 0.72, size, clump);
    }
}

/// Builds a fir from three stacked pyramids, each capped with `snow` if that is given.
pub fn build_fir(
    model: &mut Model,
    rng: &mut PositionRng,
    radius: f32,
    needles: Surface,
    snow: Option<Surface>,
) {
    let needles = rng.vary_color(needles, 0.3).patterned(Pattern::Shaded);
    for (base, width, height) in [(1.45, 0.46, 0.95), (0.85, 0.74, 1.15), (0.25, 1.0, 1.3)] {
        model.placed(Vec3::ZERO, rng.angle_degrees(), radius, |model| {
            model.add_standing(
                Shape::spire(),
                Vec3::Z * base,
                Vec2::splat(width),
                height,
                needles.with_brightness(1.0 + 0.3 * base),
            );
            if let Some(snow) = snow {
                let cap = Vec3::Z * (base + 0.3 * height + 0.04);
                model.add_standing(
                    Shape::spire(),
                    cap,
                    Vec2::splat(0.74 * width),
                    0.7 * height,
                    snow,
                );
            }
        });
    }
}

/// Builds a tree with a short trunk and a round crown.
pub fn build_broadleaf(model: &mut Model, rng: &mut PositionRng, radius: f32, leaves: Surface) {
    model.add_standing(
        Shape::Cone { top: 0.6 },
        Vec3::ZERO,
        Vec2::splat(0.16 * radius),
        radius,
        BARK,
    );
    let leaves = rng.vary_color(leaves, 0.25);
    build_crown(model, rng, Vec3::Z * 1.3 * radius, Vec3::splat(radius), leaves);
}

/// Builds a willow whose fronds hang almost to the ground.
pub fn build_willow(model: &mut Model, rng: &mut PositionRng, radius: f32, leaves: Surface) {
    let leaves = rng.vary_color(leaves, 0.25);
    model.add_standing(
        Shape::Cone { top: 0.6 },
        Vec3::ZERO,
        Vec2::splat(0.2 * radius),
        1.5 * radius,
        BARK,
    );
    model.add_ellipsoid(
        Vec3::Z * 1.6 * radius,
        vec3(0.7, 0.7, 0.55) * radius,
        leaves.with_brightness(0.7),
    );
    for index in 0..26 {
        let spread = (0.12 + index as f32 / 28.0).sqrt();
        let direction = angle::direction(angle::GOLDEN_ANGLE * index as f32) * radius;
        let top = (direction * 0.7 * spread).extend((2.45 - 0.65 * spread * spread) * radius);
        let tip =
            (direction * 1.1 * spread).extend(top.z - rng.between(0.7, 1.5) * spread * radius);
        let frond = rng.vary_color(leaves, 0.3).patterned(Pattern::Shaded);
        model.add_between(Shape::Ball, [tip, top], Vec2::splat(0.15 * radius), frond);
    }
}
