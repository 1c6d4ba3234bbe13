//! The parts that creatures share: legs, faces, shields and a boss's crown.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    game::sculpt::{Model, Shape, Surface},
    geometry::angle,
};

/// The main surface of a body, tinted with the colour of the troop's kind.
pub const HIDE: Surface = Surface::new(Vec3::splat(0.85)).tinted(1.0);
/// A darker tinted surface, for limbs and tails.
pub const DARK_HIDE: Surface = Surface::new(Vec3::splat(0.3)).tinted(1.0);
/// A tinted surface that glows, for stripes and crests.
pub const MARKING: Surface = Surface::new(Vec3::ONE).tinted(0.95).glowing(0.5);
/// A pale, faintly glowing surface, for horns, teeth and claws.
pub const BONE: Surface = Surface::new(vec3(0.85, 1.0, 0.75)).glowing(0.12);
/// A dark metal surface, for a creature's armour.
pub const IRON: Surface = Surface::new(vec3(0.08, 0.14, 0.2)).tinted(0.1);
/// A nearly black surface, for eye sockets and pupils.
pub const SHADOW: Surface = Surface::new(vec3(0.02, 0.005, 0.025));
/// A bright, glowing surface, for eyes.
pub const EYE: Surface = Surface::new(Vec3::ONE).tinted(0.3).glowing(1.0);

/// How far a creature is through its walk cycle. One cycle runs from 0 to 1, and has two steps.
#[derive(Clone, Copy)]
pub struct WalkPhase(pub f32);

impl WalkPhase {
    /// Returns the phase that is a `fraction` of a cycle later.
    pub fn advanced(self, fraction: f32) -> Self {
        Self(self.0 + fraction)
    }

    /// Returns a value that oscillates between -1 and 1 once in each cycle.
    pub fn swing(self) -> f32 {
        ops::sin(TAU * self.0)
    }

    /// Returns a value that oscillates between -1 and 1 twice in each cycle, once for each step.
    pub fn bob(self) -> f32 {
        ops::cos(2.0 * TAU * self.0)
    }

    /// Returns the offset from its rest position of a foot that swings `length` forward and back.
    /// The foot lifts while it moves forward.
    pub fn foot_offset(self, length: f32) -> Vec3 {
        vec3(self.swing(), 0.0, 0.6 * self.advanced(0.25).swing().max(0.0)) * length
    }
}

/// The position and size of a creature's head, for attaching a face and other parts to it.
#[derive(Clone, Copy)]
pub struct Head {
    pub centre: Vec3,
    /// The radius, in model units. A whole creature has a radius of about 1.
    pub radius: f32,
    /// Whether the face has one large eye instead of two.
    pub has_one_eye: bool,
}

impl Head {
    /// Adds a ball to `model`, and returns it as a head with two eyes.
    pub fn new(model: &mut Model, centre: Vec3, radius: f32, surface: Surface) -> Self {
        model.add_ball(centre, radius, surface);
        Self { centre, radius, has_one_eye: false }
    }

    /// Runs `build` in a space where the head is the unit ball, to add parts such as horns.
    pub fn attach(self, model: &mut Model, build: impl FnOnce(&mut Model)) {
        model.placed(self.centre, 0.0, self.radius, build);
    }
}

/// Adds a jointed leg whose radius tapers from `thigh_radius` to `toe_radius`. The knee is offset
/// by `bend` from the midpoint of `hip` and `foot`.
pub fn add_leg(
    model: &mut Model,
    [hip, foot]: [Vec3; 2],
    bend: Vec3,
    [thigh_radius, toe_radius]: [f32; 2],
) {
    let knee = (hip.midpoint(foot) + bend, thigh_radius.midpoint(toe_radius) * 1.15);
    model.add_limb(&[(hip, thigh_radius), knee, (foot, toe_radius)], DARK_HIDE);
}

/// Adds eyes to `head`. They sit high up and stand out from it, so that they are visible from most
/// directions.
pub fn add_face(model: &mut Model, head: Head) {
    head.attach(model, |model| {
        if head.has_one_eye {
            let eye_direction = vec3(0.78, 0.0, 0.62);
            model.add_ball(eye_direction * 0.36, 0.76, SHADOW);
            model.add_ball(eye_direction * 0.62, 0.56, EYE);
            return model.add_ellipsoid(eye_direction * 1.02, vec3(0.2, 0.13, 0.32), SHADOW);
        }
        model.add_ellipsoid(vec3(0.4, 0.0, 0.3), vec3(0.66, 0.86, 0.6), SHADOW);
        model.both_sides(|model, _| {
            let corners = [vec3(1.02, 0.1, 0.36), vec3(0.5, 0.78, 0.8)];
            model.add_between(Shape::Ball, corners, Vec2::splat(0.27), EYE);
        });
    });
}

/// Adds a round shield with a central spike, and smaller plates on each side that cover the rest of
/// the protected `arc`, in degrees.
pub fn add_shield(model: &mut Model, arc: f32, phase: WalkPhase) {
    let steel = Surface::new(vec3(0.07, 0.14, 0.22)).glowing(0.15);
    let edge = Surface::new(vec3(0.6, 0.8, 1.0)).glowing(0.3);
    let plates_per_side = ((arc - 60.0) / 50.0).round();
    model.placed(Vec3::Z * 0.03 * phase.bob(), 0.0, 1.0, |model| {
        model.pitched(vec3(1.0, 0.0, 0.8), 16.0, |model| {
            model.add_ellipsoid(Vec3::ZERO, vec3(0.1, 0.66, 0.8), edge);
            model.add_ellipsoid(Vec3::X * 0.03, vec3(0.17, 0.57, 0.7), steel);
            model.add_rod((Vec3::X * 0.1, 0.24), (Vec3::X * 0.6, 0.0), BONE);
        });
        model.both_sides(|model, _| {
            for index in (0..plates_per_side as u32).map(|index| index as f32) {
                let degrees = 30.0_f32.lerp(arc / 2.0, (index + 0.55) / plates_per_side);
                model.placed(Vec3::ZERO, degrees, 1.0, |model| {
                    model.add_ellipsoid(vec3(1.0, 0.0, 0.55), vec3(0.08, 0.29, 0.44), steel);
                    model.add_rod((vec3(1.0, 0.0, 0.85), 0.1), (vec3(1.12, 0.0, 1.25), 0.0), edge);
                });
            }
        });
    });
}

/// Adds the parts that mark a boss, and returns its new head. These are a larger head in place of
/// the `usual_head` one, with a crown of horns and moving jaws, and three orbiting shards.
pub fn add_boss_head(model: &mut Model, usual_head: Head, phase: WalkPhase) -> Head {
    let (centre, radius) = (usual_head.centre + vec3(0.12, 0.0, 0.15), usual_head.radius.max(0.56));
    let head =
        Head { has_one_eye: usual_head.has_one_eye, ..Head::new(model, centre, radius, HIDE) };
    let jaw_opening = 0.2 + 0.16 * phase.swing();
    head.attach(model, |model| {
        model.add_ellipsoid(
            vec3(0.72, 0.0, -0.2 - jaw_opening / 2.0),
            vec3(0.42, 0.6, 0.18 + jaw_opening),
            MARKING,
        );
        model.add_ellipsoid(vec3(0.62, 0.0, -0.55 - jaw_opening), vec3(0.6, 0.66, 0.22), DARK_HIDE);
        model.both_sides(|model, _| {
            for (x, y) in [(1.08, 0.16), (0.95, 0.46)] {
                model.add_rod((vec3(x, y, 0.1), 0.13), (vec3(x + 0.1, y, -0.42), 0.0), BONE);
            }
            let tusk = [
                (vec3(0.7, 0.62, -0.5 - jaw_opening), 0.2),
                (vec3(1.3, 0.95, -0.2 - jaw_opening), 0.15),
            ];
            model.add_limb(&[tusk[0], tusk[1], (vec3(1.55, 0.8, 0.5 - jaw_opening), 0.0)], BONE);
            for (spread, height) in [(0.25, 2.3), (0.75, 1.9), (1.1, 1.3)] {
                let root = vec3(-0.25, 0.7 * spread, 0.6);
                model.add_rod((root, 0.24), (vec3(-0.45, 1.5 * spread, height), 0.0), BONE);
            }
        });
    });
    for index in 0..3 {
        let shard_centre = (angle::direction(120.0 * (index as f32 + phase.0)) * 1.35).extend(1.35);
        model.add_rod((shard_centre, 0.09), (shard_centre + Vec3::Z * 0.35, 0.0), MARKING);
        model.add_rod((shard_centre, 0.09), (shard_centre - Vec3::Z * 0.25, 0.0), MARKING);
    }
    head
}
