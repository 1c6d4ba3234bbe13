//! Builds a model out of solids. The z axis points up.

use bevy::{math::Affine3A, prelude::*};

use super::{Shape, Solid, Surface};

/// A three-dimensional model as a list of solids, with methods that add to it.
#[derive(Default)]
pub struct Model {
    pub solids: Vec<Solid>,
    /// The transform that is applied to solids as they are added.
    transform: Affine3A,
}

impl Model {
    /// Runs `build`, applying `transform` to every solid that it adds.
    pub fn transformed(&mut self, transform: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer * transform;
        build(self);
        self.transform = outer;
    }

    /// Runs `build`. Every solid that it adds is scaled, rotated anticlockwise about the z axis by
    /// `degrees`, and moved to `origin`.
    pub fn placed(
        &mut self,
        origin: Vec3,
        degrees: f32,
        scale: f32,
        build: impl FnOnce(&mut Self),
    ) {
        let rotation = Quat::from_rotation_z(degrees.to_radians());
        self.transformed(
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, origin),
            build,
        );
    }

    /// Runs `build`. Every solid that it adds is tilted so that the x axis rises by `degrees`, and
    /// is moved to `origin`.
    pub fn pitched(&mut self, origin: Vec3, degrees: f32, build: impl FnOnce(&mut Self)) {
        let rotation = Quat::from_rotation_y(-degrees.to_radians());
        self.transformed(Affine3A::from_rotation_translation(rotation, origin), build);
    }

    /// Runs `build` for the left side of the model, and again mirrored in y for the right side.
    /// `build` is given the side's offset in the walk cycle: 0 for the left and 0.5 for the right.
    pub fn both_sides(&mut self, mut build: impl FnMut(&mut Self, f32)) {
        build(self, 0.0);
        self.transformed(Affine3A::from_scale(vec3(1.0, -1.0, 1.0)), |model| build(model, 0.5));
    }

    /// Adds `shape` at `centre`, scaled along each axis by `half_size`.
    pub fn add(&mut self, shape: Shape, centre: Vec3, half_size: Vec3, surface: Surface) {
        let placement = self.transform * Affine3A::from_translation(centre);
        self.solids.push(Solid::new(shape, placement, half_size, surface));
    }

    /// Adds an upright solid with the centre of its underside at `base`. `half_size` is half its
    /// extent in x and y.
    pub fn add_standing(
        &mut self,
        shape: Shape,
        base: Vec3,
        half_size: Vec2,
        height: f32,
        surface: Surface,
    ) {
        self.add(shape, base + Vec3::Z * height / 2.0, half_size.extend(height / 2.0), surface);
    }

    /// Adds a sphere.
    pub fn add_ball(&mut self, centre: Vec3, radius: f32, surface: Surface) {
        self.add_ellipsoid(centre, Vec3::splat(radius), surface);
    }

    /// Adds an ellipsoid with the given radius along each axis.
    pub fn add_ellipsoid(&mut self, centre: Vec3, radii: Vec3, surface: Surface) {
        self.add(Shape::Ball, centre, radii, surface);
    }

    /// Adds a round, tapering bar with flat ends. Each end is given as its centre and its radius,
    /// and a radius of 0 makes a spike.
    pub fn add_rod(&mut self, start: (Vec3, f32), end: (Vec3, f32), surface: Surface) {
        let (base, tip) = if start.1 >= end.1 { (start, end) } else { (end, start) };
        let shape = Shape::Cone { top: tip.1 / base.1 };
        self.add_between(shape, [base.0, tip.0], Vec2::splat(base.1), surface);
    }

    /// Adds a chain of rods through `joints`, each given as a centre and a radius, with a ball at
    /// every joint but the last.
    pub fn add_limb(&mut self, joints: &[(Vec3, f32)], surface: Surface) {
        for pair in joints.windows(2) {
            self.add_ball(pair[0].0, pair[0].1, surface);
            self.add_rod(pair[0], pair[1], surface);
        }
    }

    /// Adds a solid whose local z axis runs between two points. `half_size` holds half its width,
    /// which is horizontal, and half its thickness.
    pub fn add_between(
        &mut self,
        shape: Shape,
        [from, to]: [Vec3; 2],
        half_size: Vec2,
        surface: Surface,
    ) {
        let along = (to - from).normalize_or(Vec3::Z);
        let across = Vec3::Z.cross(along).normalize_or(Vec3::X);
        let axes = Mat3::from_cols(across, along.cross(across), along);
        let placement = self.transform * Affine3A::from_mat3_translation(axes, from.midpoint(to));
        self.solids.push(Solid::new(
            shape,
            placement,
            half_size.extend(from.distance(to) / 2.0),
            surface,
        ));
    }
}
