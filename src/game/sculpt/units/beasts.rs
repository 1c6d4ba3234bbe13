//! The models of the creatures that crawl, run on all fours, or fly. Each function adds a body to
//! the model and returns its head.

use bevy::prelude::*;

use super::anatomy::{BONE, DARK_HIDE, HIDE, Head, IRON, MARKING, WalkPhase, add_leg};
use crate::{
    game::sculpt::{Model, Shape, Surface},
    geometry::angle,
};

/// Adds a pair of jointed legs at each of `angles`, in degrees from straight ahead. The hips are at
/// `height`, and the feet are `reach` from the body's centre. Neighbouring legs step alternately.
fn add_splayed_legs(
    model: &mut Model,
    angles: &[f32],
    [reach, height, thickness]: [f32; 3],
    phase: WalkPhase,
) {
    model.both_sides(|model, side_offset| {
        for (index, direction) in
            angles.iter().map(|&degrees| angle::direction(degrees)).enumerate()
        {
            let step = phase.advanced(side_offset + 0.5 * index as f32).foot_offset(0.2 * reach);
            let ends = [(direction * 0.3).extend(height), (direction * reach).extend(0.0) + step];
            add_leg(model, ends, (direction * 0.15).extend(0.45), [thickness, 0.03]);
        }
    });
}

/// Builds a long, lean hound that arches its back as it bounds.
pub fn hound(model: &mut Model, phase: WalkPhase) -> Head {
    let (stretch, rock) = (0.12 * phase.swing(), 0.14 * phase.advanced(0.2).swing());
    let (chest, haunch) =
        (vec3(0.35 + stretch, 0.0, 0.85 + rock), vec3(-0.6 - stretch, 0.0, 0.8 - rock));
    model.add_ellipsoid(chest, vec3(0.5, 0.34, 0.38), HIDE);
    model.add_ellipsoid(haunch, vec3(0.36, 0.3, 0.3), HIDE);
    model.add_rod((chest, 0.3), (haunch, 0.2), HIDE);
    let tail =
        [(haunch, 0.14), (vec3(-1.25, 0.0, 1.0), 0.12), (vec3(-1.8, 0.0, 1.0 + 2.0 * rock), 0.0)];
    model.add_limb(&tail, DARK_HIDE);
    for fraction in [0.1, 0.4, 0.7] {
        let root = chest.lerp(haunch, fraction) + Vec3::Z * 0.22;
        model.add_rod((root, 0.13), (root + vec3(-0.35, 0.0, 0.42), 0.0), MARKING);
    }
    let head = Head::new(model, chest + vec3(0.62, 0.0, 0.3), 0.36, HIDE);
    model.add_rod(
        (head.centre - Vec3::Z * 0.1, 0.25),
        (head.centre + vec3(0.7, 0.0, -0.22), 0.08),
        HIDE,
    );
    model.both_sides(|model, side_offset| {
        for (body, part_offset, bend) in [(chest, 0.0, -0.1), (haunch, 0.5, 0.2)] {
            let foot = vec3(body.x, 0.32, 0.05)
                + phase.advanced(part_offset + 0.2 * side_offset).foot_offset(0.6);
            add_leg(model, [body + Vec3::Y * 0.22, foot], Vec3::X * bend, [0.17, 0.07]);
        }
        let ear = head.centre + vec3(-0.12, 0.2, 0.2);
        model.add_rod((ear, 0.14), (ear + vec3(-0.45, 0.2, 0.45), 0.0), DARK_HIDE);
    });
    head
}

/// Builds a round mite that is nearly all head, and scuttles on six legs.
pub fn mite(model: &mut Model, phase: WalkPhase) -> Head {
    add_splayed_legs(model, &[42.0, 90.0, 138.0], [1.3, 0.45, 0.13], phase);
    let bob = Vec3::Z * 0.05 * phase.bob();
    model.add_ellipsoid(vec3(-0.38, 0.0, 0.62) + bob, vec3(0.62, 0.56, 0.48), HIDE);
    Head::new(model, vec3(0.22, 0.0, 0.58) + bob, 0.56, HIDE)
}

/// Builds a hovering wisp that spins five glowing arms to draw attention.
pub fn wisp(model: &mut Model, phase: WalkPhase) -> Head {
    let centre = vec3(0.0, 0.0, 1.05 + 0.12 * phase.swing());
    let lure = Surface::new(vec3(1.0, 0.8, 0.45)).tinted(0.3).glowing(0.9);
    for index in 0..5 {
        let direction = angle::direction(72.0 * (index as f32 + phase.0));
        let tip = centre + (direction * 1.25).extend(-0.1);
        model.add_rod((centre - Vec3::Z * 0.15, 0.42), (tip, 0.04), HIDE);
        model.add_ball(tip, 0.17, lure);
        model.add_rod(
            (centre + (direction * 0.25).extend(0.0), 0.14),
            ((direction * 0.35).extend(0.1), 0.0),
            DARK_HIDE,
        );
    }
    Head::new(model, centre + Vec3::Z * 0.15, 0.56, HIDE)
}

/// Builds a wasp that flies well above its shadow on four beating wings.
pub fn wasp(model: &mut Model, phase: WalkPhase) -> Head {
    let thorax = vec3(0.1, 0.0, 1.5 + 0.06 * phase.swing());
    model.add_ball(thorax, 0.33, DARK_HIDE);
    for (index, radius) in [0.28, 0.37, 0.36, 0.26].into_iter().enumerate() {
        let position = thorax + vec3(-0.42, 0.0, -0.08) + vec3(-0.2, 0.0, -0.07) * index as f32;
        model.add_ball(position, radius, if index % 2 == 0 { MARKING } else { DARK_HIDE });
    }
    model.add_rod(
        (thorax + vec3(-1.15, 0.0, -0.35), 0.12),
        (thorax + vec3(-1.6, 0.0, -0.65), 0.0),
        BONE,
    );
    let membrane = Surface::new(vec3(0.9, 0.85, 1.0)).tinted(0.45);
    model.both_sides(|model, _| {
        for (tip, part_offset, width) in
            [(vec2(0.25, 1.5), 0.0, 0.3), (vec2(-0.55, 1.15), 0.12, 0.22)]
        {
            let beat = 0.25 + 0.55 * WalkPhase(2.0 * phase.0 + part_offset).swing();
            let ends = [thorax + Vec3::Z * 0.2, thorax + tip.extend(beat)];
            model.add_between(Shape::Ball, ends, vec2(width, 0.05), membrane);
        }
    });
    Head::new(model, thorax + vec3(0.52, 0.0, 0.02), 0.36, HIDE)
}

/// Builds a furry moth, with feathered antennae and an eye-spot on each of its broad wings.
pub fn moth(model: &mut Model, phase: WalkPhase) -> Head {
    let thorax = vec3(0.1, 0.0, 1.5 + 0.1 * phase.swing());
    model.add_ball(thorax, 0.34, BONE);
    model.add_ellipsoid(thorax + vec3(-0.6, 0.0, -0.1), vec3(0.5, 0.24, 0.24), DARK_HIDE);
    let (dust, beat) =
        (Surface::new(vec3(0.95, 0.88, 0.85)).tinted(0.35), 0.2 + 0.5 * phase.swing());
    model.both_sides(|model, _| {
        for (tip, width) in [(vec2(0.5, 1.75), 0.55), (vec2(-0.85, 1.2), 0.45)] {
            let tip = tip.extend(beat);
            model.add_between(Shape::Ball, [thorax, thorax + tip], vec2(width, 0.05), dust);
            model.add_ellipsoid(
                thorax + 0.62 * tip + Vec3::Z * 0.04,
                vec3(0.2, 0.2, 0.07),
                MARKING,
            );
        }
        let root = thorax + vec3(0.55, 0.1, 0.25);
        model.add_between(Shape::Ball, [root, root + vec3(0.6, 0.35, 0.3)], vec2(0.1, 0.03), BONE);
    });
    Head::new(model, thorax + vec3(0.45, 0.0, 0.02), 0.28, HIDE)
}

/// Builds a serpent with a flared hood, which winds along the ground.
pub fn serpent(model: &mut Model, phase: WalkPhase) -> Head {
    let spine = Vec::from_iter((0..9).map(|index| {
        let fraction = index as f32 / 8.0;
        let sideways = (0.1 + 0.4 * fraction) * phase.advanced(-1.1 * fraction).swing();
        (vec3(0.35 - 2.15 * fraction, sideways, 0.28), 0.32 * (1.0 - fraction * fraction))
    }));
    model.add_limb(&spine, HIDE);
    for &(position, radius) in spine[1..7].iter().step_by(2) {
        model.add_ellipsoid(position + Vec3::Z * 0.75 * radius, vec3(0.17, 0.13, 0.12), MARKING);
    }
    let top = vec3(0.7, 0.0, 1.15);
    model.add_rod(spine[0], (top, 0.25), HIDE);
    model.add_between(
        Shape::Ball,
        [vec3(0.15, 0.0, 0.3), vec3(0.62, 0.0, 1.5)],
        vec2(0.72, 0.12),
        DARK_HIDE,
    );
    Head::new(model, top + Vec3::X * 0.12, 0.38, HIDE)
}

/// Builds a tortoise whose spiked shell fills the disc that it hides other troops behind.
pub fn tortoise(model: &mut Model, phase: WalkPhase) -> Head {
    model.both_sides(|model, side_offset| {
        for (x, part_offset) in [(0.5, 0.0), (-0.5, 0.5)] {
            let foot = vec3(x * 1.2, 0.8, 0.08)
                + phase.advanced(side_offset + part_offset).foot_offset(0.16);
            add_leg(model, [vec3(x, 0.55, 0.4), foot], Vec3::Z * 0.08, [0.2, 0.17]);
        }
    });
    model.placed(Vec3::Z * 0.02 * phase.bob(), 3.0 * phase.swing(), 1.0, |model| {
        model.add_ellipsoid(Vec3::Z * 0.42, vec3(0.95, 0.9, 0.2), DARK_HIDE);
        model.add_ellipsoid(Vec3::Z * 0.45, vec3(0.8, 0.76, 0.55), MARKING);
        let ring = (0..7).map(|index| angle::direction(360.0 * (index as f32 + 0.5) / 7.0) * 0.54);
        for (index, position) in ring.chain([Vec2::ZERO]).enumerate() {
            let plate = position.extend(0.85 - 0.5 * position.length());
            model.add(Shape::boulder(index as u32), plate, vec3(0.38, 0.38, 0.36), HIDE);
            let outward = (position * 1.3).extend(1.0).normalize();
            model.add_rod((plate + outward * 0.22, 0.11), (plate + outward * 0.6, 0.0), IRON);
        }
    });
    Head::new(model, vec3(1.0 + 0.04 * phase.bob(), 0.0, 0.45), 0.27, HIDE)
}

/// Builds a crab that crouches behind two long claws, which form a crescent.
pub fn crab(model: &mut Model, phase: WalkPhase) -> Head {
    add_splayed_legs(model, &[95.0, 130.0, 160.0], [1.2, 0.4, 0.1], phase);
    model.add_ellipsoid(vec3(-0.22, 0.0, 0.52), vec3(0.55, 0.7, 0.32), HIDE);
    model.both_sides(|model, side_offset| {
        let open = 0.14 * phase.advanced(side_offset).swing();
        let elbow = vec3(0.4, 1.0 + open, 0.7);
        model.add_limb(&[(vec3(-0.1, 0.5, 0.55), 0.18), (elbow, 0.28)], HIDE);
        let blade = [
            (elbow, 0.28),
            (vec3(1.05, 0.85 + open, 0.7), 0.2),
            (vec3(1.55, 0.28 + open, 0.5), 0.0),
        ];
        model.add_limb(&blade[..2], HIDE);
        model.add_limb(&blade[1..], BONE);
    });
    Head::new(model, vec3(0.22, 0.0, 0.68), 0.4, HIDE)
}

/// Builds a spider that drags a heap of glowing, throbbing eggs.
pub fn spider(model: &mut Model, phase: WalkPhase) -> Head {
    add_splayed_legs(model, &[32.0, 65.0, 100.0, 135.0], [1.35, 0.5, 0.09], phase);
    let sac = vec3(-0.32, 0.0, 0.68);
    model.add_ellipsoid(sac, vec3(0.72, 0.68, 0.52), DARK_HIDE);
    for index in 0..11 {
        let spread = (index as f32 / 10.0).sqrt();
        let direction =
            (angle::direction(angle::GOLDEN_ANGLE * index as f32) * spread).extend(1.05 - spread);
        let radius = 0.22 + 0.03 * phase.advanced(0.3 * index as f32).swing();
        let egg = if index % 3 == 2 { HIDE } else { MARKING.glowing(0.3).tinted(0.8) };
        model.add_ball(sac + direction.normalize() * vec3(0.62, 0.58, 0.48), radius, egg);
    }
    Head::new(model, vec3(0.62, 0.0, 0.6), 0.38, HIDE)
}
