//! The creatures that go upright.

use bevy::prelude::*;

use super::anatomy::{BONE, DARK_HIDE, HIDE, Head, IRON, MARKING, SHADOW, Stride, leg};
use crate::{
    game::sculpt::{Model, Shape, Surface},
    geometry::angle,
};

/// Two legs with their hips at `hip` and its mirror image.
fn legs(model: &mut Model, hip: Vec3, thickness: f32, length: f32, stride: Stride) {
    model.both_sides(|model, lag| {
        let foot = vec3(0.0, hip.y + 0.05, 0.1) + stride.later(lag).step(length);
        leg(model, [hip, foot], Vec3::X * 0.12, [thickness, 0.7 * thickness]);
        model.oval(foot + Vec3::X * 0.1, vec3(1.4, 0.9, 0.7) * thickness, DARK_HIDE);
    });
}

/// It stoops, and swings its long arms under a pair of horns.
pub fn imp(model: &mut Model, stride: Stride) -> Head {
    let up = Vec3::Z * 0.06 * stride.bob();
    legs(model, vec3(-0.1, 0.27, 0.65), 0.19, 0.48, stride);
    model.oval(vec3(-0.08, 0.0, 0.9) + up, vec3(0.46, 0.52, 0.5), HIDE);
    let tail = vec3(-1.15, 0.3 * stride.swing(), 0.75);
    model.limb(
        &[(vec3(-0.35, 0.0, 0.6), 0.15), (vec3(-0.8, 0.0, 0.45), 0.1), (tail, 0.0)],
        DARK_HIDE,
    );
    let head = Head::new(model, vec3(0.3, 0.0, 1.42) + up, 0.5, HIDE);
    model.both_sides(|model, lag| {
        let hand = vec3(0.25 - 0.45 * stride.later(lag).swing(), 0.8, 0.5);
        model.limb(&[(vec3(0.0, 0.5, 1.08) + up, 0.21), (hand, 0.12)], HIDE);
        model.ball(hand, 0.19, DARK_HIDE);
        head.wear(model, |model| {
            let horn = [(vec3(-0.2, 0.7, 0.5), 0.34), (vec3(-0.35, 1.45, 1.0), 0.26)];
            model.limb(&[horn[0], horn[1], (vec3(0.0, 1.4, 2.1), 0.0)], BONE);
        });
    });
    head
}

/// It keeps step, in a crested helmet and with a spear held upright.
pub fn soldier(model: &mut Model, stride: Stride) -> Head {
    let up = Vec3::Z * 0.04 * stride.bob();
    legs(model, vec3(-0.05, 0.27, 0.7), 0.19, 0.4, stride);
    model.oval(vec3(0.0, 0.0, 1.05) + up, vec3(0.45, 0.55, 0.55), HIDE);
    let hem = vec3(-0.85, 0.12 * stride.swing(), 0.25);
    model.between(Shape::Ball, [vec3(-0.25, 0.0, 1.55), hem], vec2(0.6, 0.14), HIDE);
    model.both_sides(|model, _| {
        model.ball(vec3(0.0, 0.58, 1.3) + up, 0.3, IRON);
        model.limb(&[(vec3(0.1, 0.6, 1.1), 0.16), (vec3(0.75, 0.45, 0.85), 0.14)], DARK_HIDE);
    });
    let (butt, point) = (vec3(0.05, 0.85, 0.3) + up, vec3(0.3, 0.9, 2.3) + up);
    model.rod((butt, 0.06), (point, 0.06), DARK_HIDE);
    model.rod((point, 0.15), (point + vec3(0.06, 0.0, 0.6), 0.0), BONE);
    let head = Head::new(model, vec3(0.18, 0.0, 1.78) + up, 0.45, HIDE);
    head.wear(model, |model| model.oval(vec3(-0.45, 0.0, 0.85), vec3(1.0, 0.2, 0.7), MARKING));
    head
}

/// Square and plated, it rocks from foot to foot.
pub fn golem(model: &mut Model, stride: Stride) -> Head {
    legs(model, vec3(-0.1, 0.38, 0.6), 0.27, 0.3, stride);
    let lean = vec3(0.0, 0.07 * stride.later(0.25).swing(), 0.0);
    model.stand(Shape::Block, vec3(-0.1, 0.0, 0.5) + lean, vec2(0.52, 0.62), 0.95, HIDE);
    for x in [-0.45, -0.1] {
        model.rod((vec3(x, 0.0, 1.4) + lean, 0.2), (vec3(x - 0.2, 0.0, 2.05) + lean, 0.0), BONE);
    }
    model.both_sides(|model, lag| {
        let swing = -0.3 * stride.later(lag).swing();
        model.add(Shape::crag(1), vec3(-0.05, 0.8, 1.35), vec3(0.5, 0.44, 0.42), IRON);
        model.rod((vec3(-0.05, 0.9, 1.6), 0.14), (vec3(-0.05, 1.25, 2.0), 0.0), BONE);
        model.rod((vec3(0.0, 0.85, 1.2), 0.2), (vec3(0.25 + swing, 0.92, 0.6), 0.2), DARK_HIDE);
        model.add(Shape::Block, vec3(0.3 + swing, 0.92, 0.48), Vec3::splat(0.27), IRON);
    });
    Head::new(model, vec3(0.45, 0.0, 1.45) + lean, 0.44, HIDE)
}

/// It glides in a robe, and carries a green cross on a staff.
pub fn monk(model: &mut Model, stride: Stride) -> Head {
    let sway = Vec3::Y * 0.1 * stride.swing();
    model.rod((vec3(-0.12, 0.0, 0.05) - sway, 0.72), (vec3(0.05, 0.0, 1.3) + sway, 0.3), HIDE);
    let head = Head::new(model, vec3(0.18, 0.0, 1.45) + sway, 0.44, HIDE);
    head.wear(model, |model| {
        model.rod((vec3(-0.25, 0.0, 0.3), 0.85), (vec3(-1.5, 0.0, 1.5), 0.0), HIDE);
    });
    model.both_sides(|model, _| {
        model.rod((vec3(0.0, 0.3, 1.1) + sway, 0.16), (vec3(0.4, 0.8, 0.9), 0.26), DARK_HIDE);
    });
    let top = vec3(0.55, 0.85, 2.25 + 0.1 * stride.bob());
    model.rod((vec3(0.5, 0.85, 0.1), 0.06), (top, 0.06), DARK_HIDE);
    let green = Surface::new(vec3(0.2, 1.0, 0.45)).glowing(0.7);
    for arms in [vec3(0.42, 0.13, 0.13), vec3(0.13, 0.42, 0.13), vec3(0.13, 0.13, 0.5)] {
        model.add(Shape::Block, top, arms, green);
    }
    head
}

/// Tall and crowned, it floats in a ragged cloak with its claws spread.
pub fn wraith(model: &mut Model, stride: Stride) -> Head {
    let up = Vec3::Z * 0.08 * stride.swing();
    model.rod((vec3(-0.1, 0.0, 0.6) + up, 0.62), (vec3(0.05, 0.0, 1.7) + up, 0.34), DARK_HIDE);
    for nth in 0..9 {
        let (way, flutter) = (angle::direction(40.0 * nth as f32), stride.later(0.37 * nth as f32));
        let hem = (way * (0.9 + 0.12 * flutter.swing()) - Vec2::X * 0.3).extend(0.05);
        model.between(Shape::Ball, [(way * 0.3).extend(1.55) + up, hem], vec2(0.24, 0.1), HIDE);
    }
    model.both_sides(|model, lag| {
        let hand = vec3(0.65, 1.0, 1.4 + 0.2 * stride.later(lag).swing());
        model.limb(
            &[(vec3(0.0, 0.42, 1.62) + up, 0.24), (vec3(0.1, 0.85, 1.2), 0.15), (hand, 0.1)],
            HIDE,
        );
        for spread in [-0.22, 0.0, 0.22] {
            model.rod((hand, 0.07), (hand + vec3(0.42, spread, -0.08), 0.0), BONE);
        }
    });
    let head = Head::new(model, vec3(0.18, 0.0, 2.0) + up, 0.44, DARK_HIDE);
    head.wear(model, |model| {
        let gold = Surface::new(vec3(1.0, 0.62, 0.16)).glowing(0.3);
        for way in (0..7).map(|nth| angle::direction(360.0 * nth as f32 / 7.0)) {
            let root = (way * 0.62 - Vec2::X * 0.2).extend(0.65);
            model.rod((root, 0.28), (root + (way * 0.3).extend(1.1), 0.0), gold);
        }
    });
    head
}

/// A bag of smoke with chimneys on its back, which swells as it waddles.
pub fn puffball(model: &mut Model, stride: Stride) -> Head {
    legs(model, vec3(0.0, 0.35, 0.4), 0.15, 0.3, stride);
    let swell = 1.0 + 0.07 * stride.bob();
    model.oval(vec3(-0.12, 0.1 * stride.swing(), 0.85), vec3(0.8, 0.82, 0.62) * swell, HIDE);
    let soot = Surface::new(vec3(0.5, 0.47, 0.62)).glowing(0.1);
    for (nth, vent) in [vec2(-0.2, 0.4), vec2(-0.2, -0.4), vec2(-0.6, 0.0)].into_iter().enumerate()
    {
        let mouth = (vent * 1.3).extend(1.72);
        model.rod((vent.extend(1.1), 0.17), (mouth, 0.24), DARK_HIDE);
        let age = (stride.0 + nth as f32 / 3.0).fract();
        let puff = mouth + vec3(-0.45, 0.0, 0.7) * age;
        model.ball(puff, 0.14 + 0.8 * age * (1.0 - age), soot);
    }
    Head::new(model, vec3(0.5, 0.0, 0.98), 0.44, HIDE)
}

/// One great eye with a ruff of spines, on four stilts.
pub fn stilted_eye(model: &mut Model, stride: Stride) -> Head {
    let centre = vec3(0.0, 0.0, 1.45 + 0.06 * stride.bob());
    model.both_sides(|model, lag| {
        for (x, phase) in [(0.65, 0.0), (-0.65, 0.5)] {
            let foot = vec3(x, 0.7, 0.0) + stride.later(lag + phase).step(0.3);
            leg(model, [centre - Vec3::Z * 0.4, foot], vec3(0.3 * x, 0.35, 0.3), [0.12, 0.04]);
        }
    });
    let head = Head { has_one_eye: true, ..Head::new(model, centre, 0.7, HIDE) };
    model.pitched(centre, 38.0, |model| {
        for way in (0..10).map(|nth| angle::direction(36.0 * nth as f32)) {
            let spine = |reach: f32| vec3(0.1, way.x * reach, way.y * reach);
            model.rod((spine(0.6), 0.15), (spine(1.12), 0.0), MARKING);
        }
    });
    model.ball(centre - Vec3::Z * 0.55, 0.3, SHADOW);
    head
}
