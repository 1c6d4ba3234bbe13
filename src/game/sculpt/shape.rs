//! The shapes that solids are stretched from. Each is convex, and fits the cube from -1 to 1.

use std::sync::LazyLock;

use bevy::prelude::*;

use super::noise;
use crate::geometry::angle;

/// How many different boulders there are.
const CRAGS: usize = 16;

#[derive(Clone, Copy)]
pub enum Shape {
    Ball,
    /// It stands on its base, which has a radius of 1. A `top` radius of 1 makes it a cylinder.
    Cone {
        top: f32,
    },
    /// A box that is shaded as if its edges were rounded.
    Block,
    /// The points `p` for which `plane.xyz().dot(p) <= plane.w` holds for every plane.
    Hull(&'static [Vec4]),
}

const BOTTOM: Vec4 = vec4(0.0, 0.0, -1.0, 1.0);
const BOX_PLANES: &[Vec4] = &[
    vec4(0.0, 0.0, 1.0, 1.0),
    vec4(0.0, -1.0, 0.0, 1.0),
    vec4(0.0, 1.0, 0.0, 1.0),
    vec4(1.0, 0.0, 0.0, 1.0),
    vec4(-1.0, 0.0, 0.0, 1.0),
    BOTTOM,
];

impl Shape {
    pub const CYLINDER: Self = Self::Cone { top: 1.0 };
    pub const BOX: Self = Self::Hull(BOX_PLANES);
    /// A pitched roof, with its ridge along x.
    pub const GABLE: Self = Self::Hull(&[
        vec4(0.0, -0.894, 0.447, 0.447),
        vec4(0.0, 0.894, 0.447, 0.447),
        vec4(1.0, 0.0, 0.0, 1.0),
        vec4(-1.0, 0.0, 0.0, 1.0),
        BOTTOM,
    ]);

    /// A pyramid of seven sides.
    pub fn spire() -> Self {
        static PLANES: LazyLock<Vec<Vec4>> = LazyLock::new(|| {
            let side = |nth| {
                let normal = angle::direction(nth as f32 * 360.0 / 7.0).extend(0.45).normalize();
                normal.extend(normal.z)
            };
            (0..7).map(side).chain([BOTTOM]).collect()
        });
        Self::Hull(&PLANES)
    }

    /// One of several faceted boulders, each of which nearly fills the unit ball.
    pub fn crag(nth: u32) -> Self {
        static PLANES: LazyLock<[Vec<Vec4>; CRAGS]> = LazyLock::new(|| std::array::from_fn(crag));
        Self::Hull(&PLANES[nth as usize % CRAGS])
    }

    /// The greatest `t` for which `origin + t * ray` is inside it, if any is.
    #[inline]
    pub(super) fn last_crossing(self, origin: Vec3A, ray: Vec3A) -> Option<f32> {
        match self {
            Self::Ball => {
                let (a, b) = (ray.dot(ray), origin.dot(ray));
                let discriminant = b * b - a * (origin.dot(origin) - 1.0);
                (discriminant >= 0.0).then(|| (discriminant.sqrt() - b) / a)
            }
            Self::Cone { top } => cross_cone(top, origin, ray),
            Self::Block => {
                let (one, other) = ((Vec3A::ONE - origin) / ray, (Vec3A::NEG_ONE - origin) / ray);
                let leaves = one.max(other).min_element();
                (one.min(other).max_element() <= leaves).then_some(leaves)
            }
            Self::Hull(planes) => cross_hull(planes, origin, ray),
        }
    }

    /// Points outward at `point` of its surface, and need not be a unit vector. `half_size` is how
    /// far the solid stretches it.
    #[inline]
    pub(super) fn normal(self, point: Vec3A, half_size: Vec3A) -> Vec3A {
        match self {
            Self::Ball => point,
            Self::Cone { .. } if point.z.abs() > 0.999 => Vec3A::Z * point.z,
            Self::Cone { top } => point.xy().normalize_or_zero().extend((1.0 - top) / 2.0).into(),
            Self::Block => {
                let inner = half_size - 0.7 * half_size.min_element();
                let sized = point * half_size;
                (sized - sized.clamp(-inner, inner)) * half_size
            }
            Self::Hull(planes) => {
                let mut nearest = (f32::MIN, Vec3A::Z);
                for &plane in planes {
                    let normal = Vec3A::from_vec4(plane);
                    let beyond = normal.dot(point) - plane.w;
                    if beyond > nearest.0 {
                        nearest = (beyond, normal);
                    }
                }
                nearest.1
            }
        }
    }
}

#[inline]
fn cross_cone(top: f32, origin: Vec3A, ray: Vec3A) -> Option<f32> {
    let taper = (top - 1.0) / 2.0;
    let (radius, growth) = ((top + 1.0) / 2.0 + taper * origin.z, taper * ray.z);
    // The ray is inside the endless cone where a * t^2 + 2 * b * t + c is negative.
    let a = ray.x * ray.x + ray.y * ray.y - growth * growth;
    let b = origin.x * ray.x + origin.y * ray.y - radius * growth;
    let c = origin.x * origin.x + origin.y * origin.y - radius * radius;
    let (one, other) = ((1.0 - origin.z) / ray.z, (-1.0 - origin.z) / ray.z);
    let (enters, leaves) = (one.min(other), one.max(other));
    if leaves.is_finite() && (a * leaves + 2.0 * b) * leaves + c <= 0.0 {
        return Some(leaves);
    }
    let root = (b * b - a * c).sqrt();
    let crossing = if b > 0.0 { c / (-b - root) } else { (root - b) / a };
    (crossing.is_finite() && enters <= crossing && crossing <= leaves).then_some(crossing)
}

#[inline]
fn cross_hull(planes: &[Vec4], origin: Vec3A, ray: Vec3A) -> Option<f32> {
    let (mut enters, mut leaves) = (f32::MIN, f32::MAX);
    for &plane in planes {
        let normal = Vec3A::from_vec4(plane);
        let (room, approach) = (plane.w - normal.dot(origin), normal.dot(ray));
        if approach > 0.0 {
            leaves = leaves.min(room / approach);
        } else if approach < 0.0 {
            enters = enters.max(room / approach);
        } else if room < 0.0 {
            return None;
        }
        if enters > leaves {
            return None;
        }
    }
    Some(leaves)
}

/// Rings of facets: steep ones round its middle, and flatter ones toward its top.
fn crag(seed: usize) -> Vec<Vec4> {
    let rings = [(8, 0.16, 0.9), (6, 0.8, 0.88), (2, 3.5, 0.84), (4, -0.9, 0.86)];
    let mut planes = Vec::new();
    for (count, rise, distance) in rings {
        for nth in 0..count {
            let luck = |salt: i32| noise::of_cell(seed as i32 * 7 + salt, planes.len() as i32);
            let turn = (nth as f32 + 0.5 * luck(0)) * 360.0 / count as f32 + 47.0 * rise;
            let normal = angle::direction(turn).extend(rise * (0.7 + 0.6 * luck(1))).normalize();
            planes.push(normal.extend(distance - 0.07 * luck(2)));
        }
    }
    planes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::samples::Dice;

    fn contains(shape: Shape, point: Vec3A) -> bool {
        match shape {
            Shape::Ball => point.length() <= 1.0,
            Shape::Cone { top } => {
                point.z.abs() <= 1.0
                    && point.xy().length() <= 1.0_f32.lerp(top, point.z / 2.0 + 0.5)
            }
            Shape::Block => point.abs().max_element() <= 1.0,
            Shape::Hull(planes) => planes.iter().all(|it| it.xyz().dot(point.into()) <= it.w),
        }
    }

    #[test]
    fn a_ray_leaves_each_shape_where_stepping_along_it_says() {
        let cones = [0.0, 0.4, 1.0].map(|top| Shape::Cone { top });
        let others = [Shape::Ball, Shape::Block, Shape::GABLE, Shape::spire(), Shape::crag(3)];
        let mut dice = Dice::new(1);
        for shape in cones.into_iter().chain(others) {
            let mut hits = 0;
            for trial in 0..200 {
                let mut random = || Vec3A::from_array([(); 3].map(|()| dice.between(-1.0, 1.0)));
                let (origin, ray) = (random() * 1.2, random());
                // Some rays are level, and so never cross a cone's ends.
                let ray = if trial % 5 == 0 { ray.with_z(0.0) } else { ray }.normalize();
                let steps = (-400..400).rev().map(|step| step as f32 / 100.0);
                let stepped = steps.into_iter().find(|&t| contains(shape, origin + t * ray));
                match (stepped, shape.last_crossing(origin, ray)) {
                    (Some(stepped), Some(exact)) => {
                        assert!((exact - stepped).abs() < 0.011, "{exact} and {stepped}");
                        assert!(shape.normal(origin + exact * ray, Vec3A::ONE).is_finite());
                        hits += 1;
                    }
                    (Some(_), None) => panic!("a ray from {origin} along {ray} missed"),
                    // It may clip a corner between two steps, but must then touch the shape.
                    (None, Some(exact)) => {
                        assert!(contains(shape, 0.98 * (origin + exact * ray) - 0.004 * Vec3A::Z))
                    }
                    (None, None) => {}
                }
            }
            assert!(hits > 40, "only {hits} rays hit");
        }
    }
}
