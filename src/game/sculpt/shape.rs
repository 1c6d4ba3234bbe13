//! The primitive shapes that solids are scaled from, and the ray tests against them.

use std::sync::LazyLock;

use bevy::prelude::*;

use super::noise;
use crate::geometry::angle;

/// The number of different boulder shapes that are generated.
const BOULDER_VARIANTS: usize = 16;

/// A convex shape that fits the cube from -1 to 1 on each axis.
#[derive(Clone, Copy)]
pub enum Shape {
    Ball,
    /// A truncated cone along the z axis, whose base has a radius of 1. A `top` radius of 1 makes a
    /// cylinder.
    Cone {
        top: f32,
    },
    /// A box that is shaded as if its edges were rounded.
    RoundedBox,
    /// A convex polyhedron: the points `p` for which `plane.xyz().dot(p) <= plane.w` holds for
    /// every plane.
    ConvexHull(&'static [Vec4]),
}

/// The plane that closes a convex hull from below.
const BOTTOM: Vec4 = vec4(0.0, 0.0, -1.0, 1.0);
/// The six faces of the cube from -1 to 1, each as its outward normal and its distance.
const BOX_PLANES: &[Vec4] = &[
    vec4(0.0, 0.0, 1.0, 1.0),
    vec4(0.0, -1.0, 0.0, 1.0),
    vec4(0.0, 1.0, 0.0, 1.0),
    vec4(1.0, 0.0, 0.0, 1.0),
    vec4(-1.0, 0.0, 0.0, 1.0),
    BOTTOM,
];

impl Shape {
    /// An upright cylinder with a radius of 1, from -1 to 1 in z.
    pub const CYLINDER: Self = Self::Cone { top: 1.0 };
    /// The cube from -1 to 1 on each axis, with sharp edges.
    pub const BOX: Self = Self::ConvexHull(BOX_PLANES);
    /// A pitched roof, with its ridge along x.
    pub const GABLE: Self = Self::ConvexHull(&[
        vec4(0.0, -0.894, 0.447, 0.447),
        vec4(0.0, 0.894, 0.447, 0.447),
        vec4(1.0, 0.0, 0.0, 1.0),
        vec4(-1.0, 0.0, 0.0, 1.0),
        BOTTOM,
    ]);

    /// Returns a pyramid with seven sides.
    pub fn spire() -> Self {
        static PLANES: LazyLock<Vec<Vec4>> = LazyLock::new(|| {
            let side_plane = |index| {
                let normal = angle::direction(index as f32 * 360.0 / 7.0).extend(0.45).normalize();
                normal.extend(normal.z)
            };
            (0..7).map(side_plane).chain([BOTTOM]).collect()
        });
        Self::ConvexHull(&PLANES)
    }

    /// Returns one of several faceted boulders, each of which nearly fills the unit ball. Any
    /// number is a valid `variant`.
    pub fn boulder(variant: u32) -> Self {
        static PLANES: LazyLock<[Vec<Vec4>; BOULDER_VARIANTS]> =
            LazyLock::new(|| std::array::from_fn(boulder_planes));
        Self::ConvexHull(&PLANES[variant as usize % BOULDER_VARIANTS])
    }

    /// Returns the greatest `t` for which `origin + t * ray` is inside the shape, or `None` if the
    /// line misses it. View rays point toward the viewer, so this is the visible point.
    #[inline]
    pub(super) fn ray_exit(self, origin: Vec3A, ray: Vec3A) -> Option<f32> {
        match self {
            Self::Ball => {
                let (a, b) = (ray.dot(ray), origin.dot(ray));
                let discriminant = b * b - a * (origin.dot(origin) - 1.0);
                (discriminant >= 0.0).then(|| (discriminant.sqrt() - b) / a)
            }
            Self::Cone { top } => cone_exit(top, origin, ray),
            Self::RoundedBox => {
                let (to_max, to_min) =
                    ((Vec3A::ONE - origin) / ray, (Vec3A::NEG_ONE - origin) / ray);
                let exit = to_max.max(to_min).min_element();
                (to_max.min(to_min).max_element() <= exit).then_some(exit)
            }
            Self::ConvexHull(planes) => hull_exit(planes, origin, ray),
        }
    }

    /// Returns the outward normal at `point` on the shape's surface. It need not have unit length.
    /// `half_size` is the scale that the solid applies to the shape.
    #[inline]
    pub(super) fn normal(self, point: Vec3A, half_size: Vec3A) -> Vec3A {
        match self {
            Self::Ball => point,
            Self::Cone { .. } if point.z.abs() > 0.999 => Vec3A::Z * point.z,
            Self::Cone { top } => point.xy().normalize_or_zero().extend((1.0 - top) / 2.0).into(),
            Self::RoundedBox => {
                let inner = half_size - 0.7 * half_size.min_element();
                let scaled = point * half_size;
                (scaled - scaled.clamp(-inner, inner)) * half_size
            }
            Self::ConvexHull(planes) => {
                let mut nearest = (f32::MIN, Vec3A::Z);
                for &plane in planes {
                    let normal = Vec3A::from_vec4(plane);
                    let signed_distance = normal.dot(point) - plane.w;
                    if signed_distance > nearest.0 {
                        nearest = (signed_distance, normal);
                    }
                }
                nearest.1
            }
        }
    }
}

/// Implements [`Shape::ray_exit`] for a cone whose top has the radius `top`.
#[inline]
fn cone_exit(top: f32, origin: Vec3A, ray: Vec3A) -> Option<f32> {
    let taper = (top - 1.0) / 2.0;
    let (radius, radius_growth) = ((top + 1.0) / 2.0 + taper * origin.z, taper * ray.z);
    // The ray is inside the infinite cone where a * t^2 + 2 * b * t + c is negative.
    let a = ray.x * ray.x + ray.y * ray.y - radius_growth * radius_growth;
    let b = origin.x * ray.x + origin.y * ray.y - radius * radius_growth;
    let c = origin.x * origin.x + origin.y * origin.y - radius * radius;
    let (to_max, to_min) = ((1.0 - origin.z) / ray.z, (-1.0 - origin.z) / ray.z);
    let (entry, exit) = (to_max.min(to_min), to_max.max(to_min));
    if exit.is_finite() && (a * exit + 2.0 * b) * exit + c <= 0.0 {
        return Some(exit);
    }
    let root = (b * b - a * c).sqrt();
    let crossing = if b > 0.0 { c / (-b - root) } else { (root - b) / a };
    (crossing.is_finite() && entry <= crossing && crossing <= exit).then_some(crossing)
}

/// Implements [`Shape::ray_exit`] for a convex hull, by clipping the ray against each plane.
#[inline]
fn hull_exit(planes: &[Vec4], origin: Vec3A, ray: Vec3A) -> Option<f32> {
    let (mut entry, mut exit) = (f32::MIN, f32::MAX);
    for &plane in planes {
        let normal = Vec3A::from_vec4(plane);
        let (depth_inside, approach) = (plane.w - normal.dot(origin), normal.dot(ray));
        if approach > 0.0 {
            exit = exit.min(depth_inside / approach);
        } else if approach < 0.0 {
            entry = entry.max(depth_inside / approach);
        } else if depth_inside < 0.0 {
            return None;
        }
        if entry > exit {
            return None;
        }
    }
    Some(exit)
}

/// Generates the planes of one boulder as rings of facets, with steep facets round its middle and
/// flatter ones toward its top.
fn boulder_planes(seed: usize) -> Vec<Vec4> {
    let rings = [(8, 0.16, 0.9), (6, 0.8, 0.88), (2, 3.5, 0.84), (4, -0.9, 0.86)];
    let mut planes = Vec::new();
    for (count, normal_z, distance) in rings {
        for index in 0..count {
            let random = |salt: i32| noise::hash_cell(seed as i32 * 7 + salt, planes.len() as i32);
            let degrees = (index as f32 + 0.5 * random(0)) * 360.0 / count as f32 + 47.0 * normal_z;
            let normal =
                angle::direction(degrees).extend(normal_z * (0.7 + 0.6 * random(1))).normalize();
            planes.push(normal.extend(distance - 0.07 * random(2)));
        }
    }
    planes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::test_rng::TestRng;

    fn contains(shape: Shape, point: Vec3A) -> bool {
        match shape {
            Shape::Ball => point.length() <= 1.0,
            Shape::Cone { top } => {
                point.z.abs() <= 1.0
                    && point.xy().length() <= 1.0_f32.lerp(top, point.z / 2.0 + 0.5)
            }
            Shape::RoundedBox => point.abs().max_element() <= 1.0,
            Shape::ConvexHull(planes) => {
                planes.iter().all(|plane| plane.xyz().dot(point.into()) <= plane.w)
            }
        }
    }

    #[test]
    fn the_exit_of_a_ray_from_each_shape_matches_ray_marching() {
        let cones = [0.0, 0.4, 1.0].map(|top| Shape::Cone { top });
        let others =
            [Shape::Ball, Shape::RoundedBox, Shape::GABLE, Shape::spire(), Shape::boulder(3)];
        let mut rng = TestRng::new(1);
        for shape in cones.into_iter().chain(others) {
            let mut hits = 0;
            for trial in 0..200 {
                let mut random = || Vec3A::from_array([(); 3].map(|()| rng.between(-1.0, 1.0)));
                let (origin, ray) = (random() * 1.2, random());
                // Some rays are horizontal, and so never cross a cone's flat ends.
                let ray = if trial % 5 == 0 { ray.with_z(0.0) } else { ray }.normalize();
                let steps = (-400..400).rev().map(|step| step as f32 / 100.0);
                let marched = steps.into_iter().find(|&t| contains(shape, origin + t * ray));
                match (marched, shape.ray_exit(origin, ray)) {
                    (Some(marched), Some(exact)) => {
                        assert!((exact - marched).abs() < 0.011, "{exact} and {marched}");
                        assert!(shape.normal(origin + exact * ray, Vec3A::ONE).is_finite());
                        hits += 1;
                    }
                    (Some(_), None) => panic!("a ray from {origin} along {ray} missed"),
                    // The ray may clip a corner between two steps, but the exit must still lie on
                    // the shape.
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
