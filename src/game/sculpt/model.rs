//! Builds a model out of solids. The z axis points up.

use bevy::{math::Affine3A, prelude::*};

use super::{Shape, Solid, Surface};

#[derive(Default)]
pub struct Model {
    pub solids: Vec<Solid>,
    /// From the space that solids are being added in to the model's own.
    frame: Affine3A,
}

impl Model {
    /// All that `build` adds is moved by `transform`.
    pub fn within(&mut self, transform: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = outer * transform;
        build(self);
        self.frame = outer;
    }

    /// All that `build` adds is scaled, turned anticlockwise by `degrees`, and moved to `at`.
    pub fn placed(&mut self, at: Vec3, degrees: f32, scale: f32, build: impl FnOnce(&mut Self)) {
        let turn = Quat::from_rotation_z(degrees.to_radians());
        self.within(Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, at), build);
    }

    /// All that `build` adds has its x axis raised by `degrees`, and is moved to `at`.
    pub fn pitched(&mut self, at: Vec3, degrees: f32, build: impl FnOnce(&mut Self)) {
        let turn = Quat::from_rotation_y(-degrees.to_radians());
        self.within(Affine3A::from_rotation_translation(turn, at), build);
    }

    /// Builds the left side, and again mirrored in y for the right. `build` is given 0 and then 0.5,
    /// which is how far apart the two sides are in a walk.
    pub fn both_sides(&mut self, mut build: impl FnMut(&mut Self, f32)) {
        build(self, 0.0);
        self.within(Affine3A::from_scale(vec3(1.0, -1.0, 1.0)), |model| build(model, 0.5));
    }

    pub fn add(&mut self, shape: Shape, centre: Vec3, half_size: Vec3, surface: Surface) {
        let frame = self.frame * Affine3A::from_translation(centre);
        self.solids.push(Solid::new(shape, frame, half_size, surface));
    }

    /// Adds a solid with the middle of its underside at `foot`.
    pub fn stand(&mut self, shape: Shape, foot: Vec3, half: Vec2, height: f32, surface: Surface) {
        self.add(shape, foot + Vec3::Z * height / 2.0, half.extend(height / 2.0), surface);
    }

    pub fn ball(&mut self, centre: Vec3, radius: f32, surface: Surface) {
        self.oval(centre, Vec3::splat(radius), surface);
    }

    pub fn oval(&mut self, centre: Vec3, radii: Vec3, surface: Surface) {
        self.add(Shape::Ball, centre, radii, surface);
    }

    /// A round bar with flat ends, each given with its radius. A radius of 0 makes a spike.
    pub fn rod(&mut self, one: (Vec3, f32), other: (Vec3, f32), surface: Surface) {
        let (base, tip) = if one.1 >= other.1 { (one, other) } else { (other, one) };
        let shape = Shape::Cone { top: tip.1 / base.1 };
        self.between(shape, [base.0, tip.0], Vec2::splat(base.1), surface);
    }

    /// Rods through `joints`, with a ball at each bend.
    pub fn limb(&mut self, joints: &[(Vec3, f32)], surface: Surface) {
        for pair in joints.windows(2) {
            self.ball(pair[0].0, pair[0].1, surface);
            self.rod(pair[0], pair[1], surface);
        }
    }

    /// Adds a solid whose own z axis runs between two points. `half` is its half width, which is
    /// level, and its half thickness.
    pub fn between(&mut self, shape: Shape, [from, to]: [Vec3; 2], half: Vec2, surface: Surface) {
        let along = (to - from).normalize_or(Vec3::Z);
        let across = Vec3::Z.cross(along).normalize_or(Vec3::X);
        let axes = Mat3::from_cols(across, along.cross(across), along);
        let frame = self.frame * Affine3A::from_mat3_translation(axes, from.midpoint(to));
        self.solids.push(Solid::new(shape, frame, half.extend(from.distance(to) / 2.0), surface));
    }
}
