//! The models of the upright creatures. Each function adds a body to the model and returns its
//! head.

use bevy::prelude::*;

use super::anatomy::{BONE, DARK_HIDE, HIDE, Head, IRON, MARKING, SHADOW, WalkPhase, add_leg};
use crate::{
    game::sculpt::{Model, Shape, Surface},
    geometry::angle,
};

/// Adds two walking legs, with hips at `hip` and at its mirror image. Each foot swings
/// `step_length` forward and back.
fn add_legs(model: &mut Model, hip: Vec3, thickness: f32, step_length: f32, phase: WalkPhase) {
    model.both_sides(|model, side_offset| {
        let foot =
            vec3(0.0, hip.y + 0.05, 0.1) + phase.advanced(side_offset).foot_offset(step_length);
        add_leg(model, [hip, foot], Vec3::X * 0.12, [thickness, 0.7 * thickness]);
        model.add_ellipsoid(foot + Vec3::X * 0.1, vec3(1.4, 0.9, 0.7) * thickness, DARK_HIDE);
    });
}

/// Builds a stooping, horned imp that swings its long arms.
pub fn imp(model: &mut Model, phase: WalkPhase) -> Head {
    let bob = Vec3::Z * 0.06 * phase.bob();
    add_legs(model, vec3(-0.1, 0.27, 0.65), 0.19, 0.48, phase);
    model.add_ellipsoid(vec3(-0.08, 0.0, 0.9) + bob, vec3(0.46, 0.52, 0.5), HIDE);
    let tail = vec3(-1.15, 0.3 * phase.swing(), 0.75);
    model.add_limb(
        &[(vec3(-0.35, 0.0, 0.6), 0.15), (vec3(-0.8, 0.0, 0.45), 0.1), (tail, 0.0)],
        DARK_HIDE,
    );
    let head = Head::new(model, vec3(0.3, 0.0, 1.42) + bob, 0.5, HIDE);
    model.both_sides(|model, side_offset| {
        let hand = vec3(0.25 - 0.45 * phase.advanced(side_offset).swing(), 0.8, 0.5);
        model.add_limb(&[(vec3(0.0, 0.5, 1.08) + bob, 0.21), (hand, 0.12)], HIDE);
        model.add_ball(hand, 0.19, DARK_HIDE);
        head.attach(model, |model| {
            let horn = [(vec3(-0.2, 0.7, 0.5), 0.34), (vec3(-0.35, 1.45, 1.0), 0.26)];
            model.add_limb(&[horn[0], horn[1], (vec3(0.0, 1.4, 2.1), 0.0)], BONE);
        });
    });
    head
}

/// Builds a marching soldier with a crested helmet and an upright spear.
pub fn soldier(model: &mut Model, phase: WalkPhase) -> Head {
    let bob = Vec3::Z * 0.04 * phase.bob();
    add_legs(model, vec3(-0.05, 0.27, 0.7), 0.19, 0.4, phase);
    model.add_ellipsoid(vec3(0.0, 0.0, 1.05) + bob, vec3(0.45, 0.55, 0.55), HIDE);
    let hem = vec3(-0.85, 0.12 * phase.swing(), 0.25);
    model.add_between(Shape::Ball, [vec3(-0.25, 0.0, 1.55), hem], vec2(0.6, 0.14), HIDE);
    model.both_sides(|model, _| {
        model.add_ball(vec3(0.0, 0.58, 1.3) + bob, 0.3, IRON);
        model.add_limb(&[(vec3(0.1, 0.6, 1.1), 0.16), (vec3(0.75, 0.45, 0.85), 0.14)], DARK_HIDE);
    });
    let (butt, point) = (vec3(0.05, 0.85, 0.3) + bob, vec3(0.3, 0.9, 2.3) + bob);
    model.add_rod((butt, 0.06), (point, 0.06), DARK_HIDE);
    model.add_rod((point, 0.15), (point + vec3(0.06, 0.0, 0.6), 0.0), BONE);
    let head = Head::new(model, vec3(0.18, 0.0, 1.78) + bob, 0.45, HIDE);
    head.attach(model, |model| {
        model.add_ellipsoid(vec3(-0.45, 0.0, 0.85), vec3(1.0, 0.2, 0.7), MARKING)
    });
    head
}

/// Builds a square, plated golem that rocks from foot to foot.
pub fn golem(model: &mut Model, phase: WalkPhase) -> Head {
    add_legs(model, vec3(-0.1, 0.38, 0.6), 0.27, 0.3, phase);
    let lean = vec3(0.0, 0.07 * phase.advanced(0.25).swing(), 0.0);
    model.add_standing(
        Shape::RoundedBox,
        vec3(-0.1, 0.0, 0.5) + lean,
        vec2(0.52, 0.62),
        0.95,
        HIDE,
    );
    for x in [-0.45, -0.1] {
        model.add_rod(
            (vec3(x, 0.0, 1.4) + lean, 0.2),
            (vec3(x - 0.2, 0.0, 2.05) + lean, 0.0),
            BONE,
        );
    }
    model.both_sides(|model, side_offset| {
        let swing = -0.3 * phase.advanced(side_offset).swing();
        model.add(Shape::boulder(1), vec3(-0.05, 0.8, 1.35), vec3(0.5, 0.44, 0.42), IRON);
        model.add_rod((vec3(-0.05, 0.9, 1.6), 0.14), (vec3(-0.05, 1.25, 2.0), 0.0), BONE);
        model.add_rod((vec3(0.0, 0.85, 1.2), 0.2), (vec3(0.25 + swing, 0.92, 0.6), 0.2), DARK_HIDE);
        model.add(Shape::RoundedBox, vec3(0.3 + swing, 0.92, 0.48), Vec3::splat(0.27), IRON);
    });
    Head::new(model, vec3(0.45, 0.0, 1.45) + lean, 0.44, HIDE)
}

/// Builds a gliding, robed monk who carries a green cross on a staff.
pub fn monk(model: &mut Model, phase: WalkPhase) -> Head {
    let sway = Vec3::Y * 0.1 * phase.swing();
    model.add_rod((vec3(-0.12, 0.0, 0.05) - sway, 0.72), (vec3(0.05, 0.0, 1.3) + sway, 0.3), HIDE);
    let head = Head::new(model, vec3(0.18, 0.0, 1.45) + sway, 0.44, HIDE);
    head.attach(model, |model| {
        model.add_rod((vec3(-0.25, 0.0, 0.3), 0.85), (vec3(-1.5, 0.0, 1.5), 0.0), HIDE);
    });
    model.both_sides(|model, _| {
        model.add_rod((vec3(0.0, 0.3, 1.1) + sway, 0.16), (vec3(0.4, 0.8, 0.9), 0.26), DARK_HIDE);
    });
    let top = vec3(0.55, 0.85, 2.25 + 0.1 * phase.bob());
    model.add_rod((vec3(0.5, 0.85, 0.1), 0.06), (top, 0.06), DARK_HIDE);
    let green = Surface::new(vec3(0.2, 1.0, 0.45)).glowing(0.7);
    for arms in [vec3(0.42, 0.13, 0.13), vec3(0.13, 0.42, 0.13), vec3(0.13, 0.13, 0.5)] {
        model.add(Shape::RoundedBox, top, arms, green);
    }
    head
}

/// Builds a tall, crowned wraith that floats in a ragged cloak with its claws spread.
pub fn wraith(model: &mut Model, phase: WalkPhase) -> Head {
    let bob = Vec3::Z * 0.08 * phase.swing();
    model.add_rod(
        (vec3(-0.1, 0.0, 0.6) + bob, 0.62),
        (vec3(0.05, 0.0, 1.7) + bob, 0.34),
        DARK_HIDE,
    );
    for index in 0..9 {
        let (direction, flutter) =
            (angle::direction(40.0 * index as f32), phase.advanced(0.37 * index as f32));
        let hem = (direction * (0.9 + 0.12 * flutter.swing()) - Vec2::X * 0.3).extend(0.05);
        model.add_between(
            Shape::Ball,
            [(direction * 0.3).extend(1.55) + bob, hem],
            vec2(0.24, 0.1),
            HIDE,
        );
    }
    model.both_sides(|model, side_offset| {
        let hand = vec3(0.65, 1.0, 1.4 + 0.2 * phase.advanced(side_offset).swing());
        model.add_limb(
            &[(vec3(0.0, 0.42, 1.62) + bob, 0.24), (vec3(0.1, 0.85, 1.2), 0.15), (hand, 0.1)],
            HIDE,
        );
        for spread in [-0.22, 0.0, 0.22] {
            model.add_rod((hand, 0.07), (hand + vec3(0.42, spread, -0.08), 0.0), BONE);
        }
    });
    let head = Head::new(model, vec3(0.18, 0.0, 2.0) + bob, 0.44, DARK_HIDE);
    head.attach(model, |model| {
        let gold = Surface::new(vec3(1.0, 0.62, 0.16)).glowing(0.3);
        for direction in (0..7).map(|index| angle::direction(360.0 * index as f32 / 7.0)) {
            let root = (direction * 0.62 - Vec2::X * 0.2).extend(0.65);
            model.add_rod((root, 0.28), (root + (direction * 0.3).extend(1.1), 0.0), gold);
        }
    });
    head
}

/// Builds a bag of smoke with chimneys on its back, which swells as it waddles.
pub fn puffball(model: &mut Model, phase: WalkPhase) -> Head {
    add_legs(model, vec3(0.0, 0.35, 0.4), 0.15, 0.3, phase);
    let swell = 1.0 + 0.07 * phase.bob();
    model.add_ellipsoid(
        vec3(-0.12, 0.1 * phase.swing(), 0.85),
        vec3(0.8, 0.82, 0.62) * swell,
        HIDE,
    );
    let soot = Surface::new(vec3(0.5, 0.47, 0.62)).glowing(0.1);
    for (index, vent) in
        [vec2(-0.2, 0.4), vec2(-0.2, -0.4), vec2(-0.6, 0.0)].into_iter().enumerate()
    {
        let mouth = (vent * 1.3).extend(1.72);
        model.add_rod((vent.extend(1.1), 0.17), (mouth, 0.24), DARK_HIDE);
        let age = (phase.0 + index as f32 / 3.0).fract();
        let puff = mouth + vec3(-0.45, 0.0, 0.7) * age;
        model.add_ball(puff, 0.14 + 0.8 * age * (1.0 - age), soot);
    }
    Head::new(model, vec3(0.5, 0.0, 0.98), 0.44, HIDE)
}

/// Builds one large eye with a ruff of spines, which walks on four stilts.
pub fn stilted_eye(model: &mut Model, phase: WalkPhase) -> Head {
    let centre = vec3(0.0, 0.0, 1.45 + 0.06 * phase.bob());
    model.both_sides(|model, side_offset| {
        for (x, leg_offset) in [(0.65, 0.0), (-0.65, 0.5)] {
            let foot =
                vec3(x, 0.7, 0.0) + phase.advanced(side_offset + leg_offset).foot_offset(0.3);
            add_leg(model, [centre - Vec3::Z * 0.4, foot], vec3(0.3 * x, 0.35, 0.3), [0.12, 0.04]);
        }
    });
    let head = Head { has_one_eye: true, ..Head::new(model, centre, 0.7, HIDE) };
    model.pitched(centre, 38.0, |model| {
        for direction in (0..10).map(|index| angle::direction(36.0 * index as f32)) {
            let spine = |distance: f32| vec3(0.1, direction.x * distance, direction.y * distance);
            model.add_rod((spine(0.6), 0.15), (spine(1.12), 0.0), MARKING);
        }
    });
    model.add_ball(centre - Vec3::Z * 0.55, 0.3, SHADOW);
    head
}

/// Builds a night's scout: a tall, cloaked and antlered creature with one great eye, which peers
/// from side to side.
pub fn scout(model: &mut Model, phase: WalkPhase) -> Head {
    let peer = Vec3::Y * 0.22 * phase.swing();
    model.add_rod((vec3(-0.2, 0.0, 0.05), 0.62), (vec3(0.0, 0.0, 1.35), 0.26), DARK_HIDE);
    model.add_limb(&[(vec3(0.0, 0.0, 1.3), 0.2), (vec3(0.3, 0.0, 1.75) + peer, 0.14)], HIDE);
    let head = Head::new(model, vec3(0.45, 0.0, 1.95) + peer, 0.52, HIDE);
    model.both_sides(|model, _| {
        model.add_limb(
            &[
                (vec3(0.0, 0.3, 1.2), 0.13),
                (vec3(0.35, 0.7, 0.8), 0.09),
                (vec3(0.75, 0.55, 0.1), 0.04),
            ],
            HIDE,
        )
    });
    head.attach(model, |model| {
        model.both_sides(|model, _| {
            let fork = (vec3(-0.4, 1.2, 1.3), 0.15);
            model
                .add_limb(&[(vec3(-0.25, 0.5, 0.6), 0.2), fork, (vec3(-0.4, 2.1, 2.0), 0.0)], BONE);
            model.add_limb(&[fork, (vec3(-0.3, 0.9, 2.4), 0.0)], BONE);
        })
    });
    Head { has_one_eye: true, ..head }
}
