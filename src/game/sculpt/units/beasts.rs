//! The creatures that crawl, run on all fours, or fly.

use bevy::prelude::*;

use super::anatomy::{BONE, DARK_HIDE, HIDE, Head, IRON, MARKING, Stride, leg};
use crate::{
    game::sculpt::{Model, Shape, Surface},
    geometry::angle,
};

/// Pairs of jointed legs that splay out at these `angles` from ahead. Neighbours step in turn.
fn splayed_legs(
    model: &mut Model,
    angles: &[f32],
    [reach, height, thickness]: [f32; 3],
    stride: Stride,
) {
    model.both_sides(|model, lag| {
        for (nth, way) in angles.iter().map(|&it| angle::direction(it)).enumerate() {
            let step = stride.later(lag + 0.5 * nth as f32).step(0.2 * reach);
            let ends = [(way * 0.3).extend(height), (way * reach).extend(0.0) + step];
            leg(model, ends, (way * 0.15).extend(0.45), [thickness, 0.03]);
        }
    });
}

/// Long and lean, it bounds with its back arching.
pub fn hound(model: &mut Model, stride: Stride) -> Head {
    let (stretch, rock) = (0.12 * stride.swing(), 0.14 * stride.later(0.2).swing());
    let (chest, haunch) =
        (vec3(0.35 + stretch, 0.0, 0.85 + rock), vec3(-0.6 - stretch, 0.0, 0.8 - rock));
    model.oval(chest, vec3(0.5, 0.34, 0.38), HIDE);
    model.oval(haunch, vec3(0.36, 0.3, 0.3), HIDE);
    model.rod((chest, 0.3), (haunch, 0.2), HIDE);
    let tail =
        [(haunch, 0.14), (vec3(-1.25, 0.0, 1.0), 0.12), (vec3(-1.8, 0.0, 1.0 + 2.0 * rock), 0.0)];
    model.limb(&tail, DARK_HIDE);
    for share in [0.1, 0.4, 0.7] {
        let root = chest.lerp(haunch, share) + Vec3::Z * 0.22;
        model.rod((root, 0.13), (root + vec3(-0.35, 0.0, 0.42), 0.0), MARKING);
    }
    let head = Head::new(model, chest + vec3(0.62, 0.0, 0.3), 0.36, HIDE);
    model.rod(
        (head.centre - Vec3::Z * 0.1, 0.25),
        (head.centre + vec3(0.7, 0.0, -0.22), 0.08),
        HIDE,
    );
    model.both_sides(|model, lag| {
        for (body, phase, bend) in [(chest, 0.0, -0.1), (haunch, 0.5, 0.2)] {
            let foot = vec3(body.x, 0.32, 0.05) + stride.later(phase + 0.2 * lag).step(0.6);
            leg(model, [body + Vec3::Y * 0.22, foot], Vec3::X * bend, [0.17, 0.07]);
        }
        let ear = head.centre + vec3(-0.12, 0.2, 0.2);
        model.rod((ear, 0.14), (ear + vec3(-0.45, 0.2, 0.45), 0.0), DARK_HIDE);
    });
    head
}

/// A round body that is nearly all head, scuttling on six legs.
pub fn mite(model: &mut Model, stride: Stride) -> Head {
    splayed_legs(model, &[42.0, 90.0, 138.0], [1.3, 0.45, 0.13], stride);
    let up = Vec3::Z * 0.05 * stride.bob();
    model.oval(vec3(-0.38, 0.0, 0.62) + up, vec3(0.62, 0.56, 0.48), HIDE);
    Head::new(model, vec3(0.22, 0.0, 0.58) + up, 0.56, HIDE)
}

/// It hovers and spins its five lit arms, to be looked at.
pub fn wisp(model: &mut Model, stride: Stride) -> Head {
    let centre = vec3(0.0, 0.0, 1.05 + 0.12 * stride.swing());
    let bait = Surface::new(vec3(1.0, 0.8, 0.45)).tinted(0.3).glowing(0.9);
    for nth in 0..5 {
        let way = angle::direction(72.0 * (nth as f32 + stride.0));
        let tip = centre + (way * 1.25).extend(-0.1);
        model.rod((centre - Vec3::Z * 0.15, 0.42), (tip, 0.04), HIDE);
        model.ball(tip, 0.17, bait);
        model.rod(
            (centre + (way * 0.25).extend(0.0), 0.14),
            ((way * 0.35).extend(0.1), 0.0),
            DARK_HIDE,
        );
    }
    Head::new(model, centre + Vec3::Z * 0.15, 0.56, HIDE)
}

/// It flies well above its shadow, on four beating wings.
pub fn wasp(model: &mut Model, stride: Stride) -> Head {
    let thorax = vec3(0.1, 0.0, 1.5 + 0.06 * stride.swing());
    model.ball(thorax, 0.33, DARK_HIDE);
    for (nth, radius) in [0.28, 0.37, 0.36, 0.26].into_iter().enumerate() {
        let at = thorax + vec3(-0.42, 0.0, -0.08) + vec3(-0.2, 0.0, -0.07) * nth as f32;
        model.ball(at, radius, if nth % 2 == 0 { MARKING } else { DARK_HIDE });
    }
    model.rod(
        (thorax + vec3(-1.15, 0.0, -0.35), 0.12),
        (thorax + vec3(-1.6, 0.0, -0.65), 0.0),
        BONE,
    );
    let film = Surface::new(vec3(0.9, 0.85, 1.0)).tinted(0.45);
    model.both_sides(|model, _| {
        for (tip, phase, width) in [(vec2(0.25, 1.5), 0.0, 0.3), (vec2(-0.55, 1.15), 0.12, 0.22)] {
            let beat = 0.25 + 0.55 * Stride(2.0 * stride.0 + phase).swing();
            let ends = [thorax + Vec3::Z * 0.2, thorax + tip.extend(beat)];
            model.between(Shape::Ball, ends, vec2(width, 0.05), film);
        }
    });
    Head::new(model, thorax + vec3(0.52, 0.0, 0.02), 0.36, HIDE)
}

/// It winds along the ground, with a flared hood.
pub fn serpent(model: &mut Model, stride: Stride) -> Head {
    let spine = Vec::from_iter((0..9).map(|nth| {
        let share = nth as f32 / 8.0;
        let aside = (0.1 + 0.4 * share) * stride.later(-1.1 * share).swing();
        (vec3(0.35 - 2.15 * share, aside, 0.28), 0.32 * (1.0 - share * share))
    }));
    model.limb(&spine, HIDE);
    for &(at, radius) in spine[1..7].iter().step_by(2) {
        model.oval(at + Vec3::Z * 0.75 * radius, vec3(0.17, 0.13, 0.12), MARKING);
    }
    let top = vec3(0.7, 0.0, 1.15);
    model.rod(spine[0], (top, 0.25), HIDE);
    model.between(
        Shape::Ball,
        [vec3(0.15, 0.0, 0.3), vec3(0.62, 0.0, 1.5)],
        vec2(0.72, 0.12),
        DARK_HIDE,
    );
    Head::new(model, top + Vec3::X * 0.12, 0.38, HIDE)
}

/// A great spiked shell, which fills the disc that it hides others behind.
pub fn tortoise(model: &mut Model, stride: Stride) -> Head {
    model.both_sides(|model, lag| {
        for (x, phase) in [(0.5, 0.0), (-0.5, 0.5)] {
            let foot = vec3(x * 1.2, 0.8, 0.08) + stride.later(lag + phase).step(0.16);
            leg(model, [vec3(x, 0.55, 0.4), foot], Vec3::Z * 0.08, [0.2, 0.17]);
        }
    });
    model.placed(Vec3::Z * 0.02 * stride.bob(), 3.0 * stride.swing(), 1.0, |model| {
        model.oval(Vec3::Z * 0.42, vec3(0.95, 0.9, 0.2), DARK_HIDE);
        model.oval(Vec3::Z * 0.45, vec3(0.8, 0.76, 0.55), MARKING);
        let ring = (0..7).map(|nth| angle::direction(360.0 * (nth as f32 + 0.5) / 7.0) * 0.54);
        for (nth, at) in ring.chain([Vec2::ZERO]).enumerate() {
            let plate = at.extend(0.85 - 0.5 * at.length());
            model.add(Shape::crag(nth as u32), plate, vec3(0.38, 0.38, 0.36), HIDE);
            let out = (at * 1.3).extend(1.0).normalize();
            model.rod((plate + out * 0.22, 0.11), (plate + out * 0.6, 0.0), IRON);
        }
    });
    Head::new(model, vec3(1.0 + 0.04 * stride.bob(), 0.0, 0.45), 0.27, HIDE)
}

/// It crouches behind two long claws, which make a crescent.
pub fn crab(model: &mut Model, stride: Stride) -> Head {
    splayed_legs(model, &[95.0, 130.0, 160.0], [1.2, 0.4, 0.1], stride);
    model.oval(vec3(-0.22, 0.0, 0.52), vec3(0.55, 0.7, 0.32), HIDE);
    model.both_sides(|model, lag| {
        let open = 0.14 * stride.later(lag).swing();
        let elbow = vec3(0.4, 1.0 + open, 0.7);
        model.limb(&[(vec3(-0.1, 0.5, 0.55), 0.18), (elbow, 0.28)], HIDE);
        let blade = [
            (elbow, 0.28),
            (vec3(1.05, 0.85 + open, 0.7), 0.2),
            (vec3(1.55, 0.28 + open, 0.5), 0.0),
        ];
        model.limb(&blade[..2], HIDE);
        model.limb(&blade[1..], BONE);
    });
    Head::new(model, vec3(0.22, 0.0, 0.68), 0.4, HIDE)
}

/// It drags a heap of eggs that throb with light.
pub fn spider(model: &mut Model, stride: Stride) -> Head {
    splayed_legs(model, &[32.0, 65.0, 100.0, 135.0], [1.35, 0.5, 0.09], stride);
    let sac = vec3(-0.32, 0.0, 0.68);
    model.oval(sac, vec3(0.72, 0.68, 0.52), DARK_HIDE);
    for nth in 0..11 {
        let out = (nth as f32 / 10.0).sqrt();
        let way = (angle::direction(angle::GOLDEN * nth as f32) * out).extend(1.05 - out);
        let radius = 0.22 + 0.03 * stride.later(0.3 * nth as f32).swing();
        let egg = if nth % 3 == 2 { HIDE } else { MARKING.glowing(0.3).tinted(0.8) };
        model.ball(sac + way.normalize() * vec3(0.62, 0.58, 0.48), radius, egg);
    }
    Head::new(model, vec3(0.62, 0.0, 0.6), 0.38, HIDE)
}
