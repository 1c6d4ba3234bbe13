//! The parts that creatures share: legs, faces, shields and a boss's crown.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    game::sculpt::{Model, Shape, Surface},
    geometry::angle,
};

/// These take the kind's colour.
pub const HIDE: Surface = Surface::new(Vec3::splat(0.85)).tinted(1.0);
pub const DARK_HIDE: Surface = Surface::new(Vec3::splat(0.3)).tinted(1.0);
pub const MARKING: Surface = Surface::new(Vec3::ONE).tinted(0.95).glowing(0.5);
pub const BONE: Surface = Surface::new(vec3(0.85, 1.0, 0.75)).glowing(0.12);
pub const IRON: Surface = Surface::new(vec3(0.08, 0.14, 0.2)).tinted(0.1);
pub const SHADOW: Surface = Surface::new(vec3(0.02, 0.005, 0.025));
pub const EYE: Surface = Surface::new(Vec3::ONE).tinted(0.3).glowing(1.0);

/// How far a creature is through one cycle of its walk, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Stride(pub f32);

impl Stride {
    /// A `share` of a cycle later.
    pub fn later(self, share: f32) -> Self {
        Self(self.0 + share)
    }

    /// From -1 to 1 and back, once a cycle.
    pub fn swing(self) -> f32 {
        ops::sin(TAU * self.0)
    }

    /// The same, once for each of the cycle's two steps.
    pub fn bob(self) -> f32 {
        ops::cos(2.0 * TAU * self.0)
    }

    /// How far a foot is from its rest, when it swings `length` each way. It lifts as it goes forward.
    pub fn step(self, length: f32) -> Vec3 {
        vec3(self.swing(), 0.0, 0.6 * self.later(0.25).swing().max(0.0)) * length
    }
}

#[derive(Clone, Copy)]
pub struct Head {
    pub centre: Vec3,
    pub radius: f32,
    pub has_one_eye: bool,
}

impl Head {
    pub fn new(model: &mut Model, centre: Vec3, radius: f32, surface: Surface) -> Self {
        model.ball(centre, radius, surface);
        Self { centre, radius, has_one_eye: false }
    }

    /// Builds on it as if it were the unit ball.
    pub fn wear(self, model: &mut Model, build: impl FnOnce(&mut Model)) {
        model.placed(self.centre, 0.0, self.radius, build);
    }
}

/// Its knee is `bend` from the middle of the straight line between `hip` and `foot`.
pub fn leg(model: &mut Model, [hip, foot]: [Vec3; 2], bend: Vec3, [thigh, toe]: [f32; 2]) {
    let knee = (hip.midpoint(foot) + bend, thigh.midpoint(toe) * 1.15);
    model.limb(&[(hip, thigh), knee, (foot, toe)], DARK_HIDE);
}

/// The eyes are high on the head and stand out from it, so that they show from most sides.
pub fn face(model: &mut Model, head: Head) {
    head.wear(model, |model| {
        if head.has_one_eye {
            let gaze = vec3(0.78, 0.0, 0.62);
            model.ball(gaze * 0.36, 0.76, SHADOW);
            model.ball(gaze * 0.62, 0.56, EYE);
            return model.oval(gaze * 1.02, vec3(0.2, 0.13, 0.32), SHADOW);
        }
        model.oval(vec3(0.4, 0.0, 0.3), vec3(0.66, 0.86, 0.6), SHADOW);
        model.both_sides(|model, _| {
            let corners = [vec3(1.02, 0.1, 0.36), vec3(0.5, 0.78, 0.8)];
            model.between(Shape::Ball, corners, Vec2::splat(0.27), EYE);
        });
    });
}

/// A tall pointed shield, with lower plates on each side that cover the rest of its `arc`, in degrees.
pub fn shield(model: &mut Model, arc: f32, stride: Stride) {
    let steel = Surface::new(vec3(0.07, 0.14, 0.22)).glowing(0.15);
    let edge = Surface::new(vec3(0.6, 0.8, 1.0)).glowing(0.3);
    let wings = ((arc - 60.0) / 50.0).round();
    model.placed(Vec3::Z * 0.03 * stride.bob(), 0.0, 1.0, |model| {
        model.pitched(vec3(1.0, 0.0, 0.8), 16.0, |model| {
            model.oval(Vec3::ZERO, vec3(0.1, 0.66, 0.8), edge);
            model.oval(Vec3::X * 0.03, vec3(0.17, 0.57, 0.7), steel);
            model.rod((Vec3::X * 0.1, 0.24), (Vec3::X * 0.6, 0.0), BONE);
        });
        model.both_sides(|model, _| {
            for nth in (0..wings as u32).map(|nth| nth as f32) {
                let turn = 30.0_f32.lerp(arc / 2.0, (nth + 0.55) / wings);
                model.placed(Vec3::ZERO, turn, 1.0, |model| {
                    model.oval(vec3(1.0, 0.0, 0.55), vec3(0.08, 0.29, 0.44), steel);
                    model.rod((vec3(1.0, 0.0, 0.85), 0.1), (vec3(1.12, 0.0, 1.25), 0.0), edge);
                });
            }
        });
    });
}

/// What makes a boss of any creature: a larger head with a crown of horns and jaws that work, and
/// shards that circle it.
pub fn boss_head(model: &mut Model, usual: Head, stride: Stride) -> Head {
    let (centre, radius) = (usual.centre + vec3(0.12, 0.0, 0.15), usual.radius.max(0.56));
    let head = Head { has_one_eye: usual.has_one_eye, ..Head::new(model, centre, radius, HIDE) };
    let gape = 0.2 + 0.16 * stride.swing();
    head.wear(model, |model| {
        model.oval(vec3(0.72, 0.0, -0.2 - gape / 2.0), vec3(0.42, 0.6, 0.18 + gape), MARKING);
        model.oval(vec3(0.62, 0.0, -0.55 - gape), vec3(0.6, 0.66, 0.22), DARK_HIDE);
        model.both_sides(|model, _| {
            for (x, y) in [(1.08, 0.16), (0.95, 0.46)] {
                model.rod((vec3(x, y, 0.1), 0.13), (vec3(x + 0.1, y, -0.42), 0.0), BONE);
            }
            let tusk = [(vec3(0.7, 0.62, -0.5 - gape), 0.2), (vec3(1.3, 0.95, -0.2 - gape), 0.15)];
            model.limb(&[tusk[0], tusk[1], (vec3(1.55, 0.8, 0.5 - gape), 0.0)], BONE);
            for (out, height) in [(0.25, 2.3), (0.75, 1.9), (1.1, 1.3)] {
                let root = vec3(-0.25, 0.7 * out, 0.6);
                model.rod((root, 0.24), (vec3(-0.45, 1.5 * out, height), 0.0), BONE);
            }
        });
    });
    for nth in 0..3 {
        let at = (angle::direction(120.0 * (nth as f32 + stride.0)) * 1.35).extend(1.35);
        model.rod((at, 0.09), (at + Vec3::Z * 0.35, 0.0), MARKING);
        model.rod((at, 0.09), (at - Vec3::Z * 0.25, 0.0), MARKING);
    }
    head
}
