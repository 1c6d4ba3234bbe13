//! The small models: lenses, drones, villagers, and the icons of barricades and mirrors.

use bevy::prelude::*;

use super::{
    anatomy::WalkPhase,
    turrets::{BRASS, IRON},
};
use crate::game::sculpt::{Model, Shape, Surface};

/// A surface that takes the colour that the figure is drawn with.
const TINTED: Surface = Surface::new(Vec3::splat(0.9)).tinted(1.0);

/// Builds a lens as a cut gem in a brass setting.
pub fn lens(model: &mut Model) {
    model.add_standing(Shape::CYLINDER, Vec3::ZERO, Vec2::ONE, 0.3, BRASS);
    model.add(Shape::boulder(2), Vec3::Z * 0.3, vec3(0.92, 0.92, 0.85), TINTED.glowing(0.3));
}

/// Builds a drone as a clockwork bee.
pub fn drone(model: &mut Model, phase: WalkPhase) {
    let body = Vec3::Z * 1.6;
    model.add_ellipsoid(body, vec3(0.62, 0.4, 0.4), BRASS);
    model.add_ball(body + Vec3::X * 0.6, 0.28, IRON);
    model.add_ball(body - Vec3::X * 0.55, 0.36, TINTED.glowing(0.9));
    model.both_sides(|model, _| {
        let tip = body + vec3(-0.2, 1.3, 0.3 + 0.5 * phase.swing());
        model.add_between(Shape::Ball, [body, tip], vec2(0.3, 0.06), TINTED.glowing(0.3));
    });
}

/// Builds a villager in a cloak and a hat, holding out a lantern.
pub fn villager(model: &mut Model, phase: WalkPhase) {
    let sway = Vec3::Y * 0.08 * phase.swing();
    model.add_rod((Vec3::Z * 0.1 - sway, 0.62), (Vec3::Z * 1.5 + sway, 0.32), TINTED);
    model.add_ball(Vec3::Z * 1.85 + sway, 0.42, Surface::new(vec3(0.9, 0.58, 0.4)));
    let straw = Surface::new(vec3(0.6, 0.42, 0.16));
    model.add_standing(
        Shape::Cone { top: 0.15 },
        Vec3::Z * 2.1 + sway,
        Vec2::splat(0.55),
        0.4,
        straw,
    );
    let lantern = vec3(0.85, 0.4, 0.9 + 0.08 * phase.bob());
    model.add_rod((Vec3::Z * 1.3, 0.16), (lantern + Vec3::Z * 0.3, 0.1), TINTED);
    model.add_ball(lantern, 0.3, Surface::new(vec3(1.0, 0.6, 0.2)).glowing(1.0));
}

/// Builds a short row of sharpened stakes, for the icon of a barricade.
pub fn barricade(model: &mut Model) {
    let wood = Surface::new(vec3(0.55, 0.3, 0.12));
    for index in -2..=2 {
        let foot = vec3(0.4, 0.08, 0.0) * index as f32;
        model.add_standing(Shape::CYLINDER, foot, Vec2::splat(0.19), 1.2, wood);
        model.add_standing(
            Shape::Cone { top: 0.0 },
            foot.with_z(1.2),
            Vec2::splat(0.19),
            0.5,
            wood.with_brightness(1.6),
        );
    }
    let ends = [vec3(-1.0, -0.42, 0.6), vec3(1.0, -0.02, 0.6)];
    model.add_between(Shape::RoundedBox, ends, vec2(0.06, 0.14), TINTED.glowing(0.2));
}

/// Builds a silver plate between two brass posts, for the icon of a mirror.
pub fn mirror(model: &mut Model) {
    let ends = [vec3(-0.9, -0.25, 0.0), vec3(0.9, 0.25, 0.0)];
    let silver = Surface::new(vec3(0.55, 0.75, 1.0)).glowing(0.25);
    model.add_between(Shape::BOX, ends.map(|end| end.with_z(0.95)), vec2(0.04, 0.7), silver);
    for glint_x in [-0.35, 0.1] {
        let glint = [vec3(glint_x, -0.2, 0.55), vec3(glint_x + 0.45, -0.1, 1.45)];
        model.add_between(
            Shape::BOX,
            glint,
            Vec2::splat(0.05),
            Surface::new(Vec3::ONE).glowing(0.8),
        );
    }
    for end in ends {
        model.add_standing(Shape::CYLINDER, end, Vec2::splat(0.12), 1.75, BRASS);
        model.add_ball(end.with_z(1.85), 0.18, BRASS);
    }
}
