//! The models of turrets. Each is a brass lamp or gun on a stone tower, which has a stripe of its
//! kind's colour.

use bevy::prelude::*;

use crate::{
    game::sculpt::{Model, Pattern, Shape, Surface},
    geometry::angle,
    level::TurretShape,
};

/// The height at which a turret's head is mounted, in turret radii. The head's model has its origin
/// there.
pub const TOWER_HEIGHT: f32 = 1.22;

pub const BRASS: Surface = Surface::new(vec3(0.8, 0.36, 0.06));
pub const IRON: Surface = Surface::new(vec3(0.06, 0.06, 0.085));
const COPPER: Surface = Surface::new(vec3(0.42, 0.11, 0.035));
const IVORY: Surface = Surface::new(vec3(0.85, 0.82, 0.74));
/// The blue-green of weathered copper, for the back of a lantern's reflector.
const VERDIGRIS: Surface = Surface::new(vec3(0.08, 0.5, 0.4));
const SILVER: Surface = Surface::new(vec3(0.8, 0.86, 0.95));
const STONE: Surface = Surface::new(vec3(0.2, 0.22, 0.3));
/// The glowing surface of a turret's lamp.
const FLAME: Surface = Surface::new(vec3(1.0, 0.82, 0.5)).glowing(1.0);
/// A glowing surface that takes the colour of the turret's kind.
const ENAMEL: Surface = Surface::new(Vec3::splat(0.8)).tinted(1.0).glowing(0.3);

/// Returns how far in front of the centre of a turret's head its light comes out, in turret radii.
pub fn muzzle_distance(shape: TurretShape) -> f32 {
    match shape {
        TurretShape::Barrel => 0.85,
        TurretShape::Needle => 1.65,
        TurretShape::Dish | TurretShape::Bowl => 0.45,
        TurretShape::Comb => 0.0,
        TurretShape::Prism => 0.9,
    }
}

/// Builds the fixed stone base of a turret, with its buttresses and battlements.
pub fn tower(model: &mut Model, shape: TurretShape) {
    let (radius, buttress_count, color) = match shape {
        TurretShape::Barrel => (0.82, 0, STONE.color),
        TurretShape::Needle => (0.6, 3, vec3(0.42, 0.42, 0.44)),
        TurretShape::Dish => (0.6, 4, vec3(0.16, 0.26, 0.26)),
        TurretShape::Comb => (0.76, 6, vec3(0.1, 0.2, 0.12)),
        TurretShape::Prism => (0.68, 5, vec3(0.26, 0.2, 0.34)),
        TurretShape::Bowl => (0.84, 0, vec3(0.3, 0.13, 0.1)),
    };
    let (stone, deck_height, is_square) = (STONE.colored(color), 0.9, shape == TurretShape::Bowl);
    let (body, stripe) = if is_square {
        (Shape::BOX, Shape::BOX)
    } else {
        (Shape::Cone { top: 0.9 }, Shape::CYLINDER)
    };
    let width = Vec2::splat(radius);
    model.add_standing(
        body,
        Vec3::ZERO,
        width * if is_square { 1.0 } else { 1.08 },
        deck_height,
        stone.patterned(Pattern::Masonry(0.26)),
    );
    model.add_standing(stripe, Vec3::Z * 0.68, width + 0.03, 0.15, ENAMEL);
    model.add_standing(stripe, Vec3::Z * deck_height, 0.78 * width, 0.02, IRON);
    for index in 0..buttress_count {
        model.placed(
            Vec3::ZERO,
            90.0 + 360.0 * (index as f32 + 0.5) / buttress_count as f32,
            1.0,
            |model| {
                model.add_between(
                    Shape::RoundedBox,
                    [Vec3::X * (0.5 * radius + 0.68), vec3(0.85 * radius, 0.0, 0.7)],
                    Vec2::splat(0.13),
                    stone,
                );
            },
        );
    }
    for direction in (0..8).map(|index| angle::direction(45.0 * index as f32)) {
        let position = if is_square { direction.round() * 0.84 } else { direction * 0.88 } * radius;
        model.placed(
            position.extend(deck_height - 0.04),
            if is_square { 0.0 } else { angle::bearing(direction) },
            radius,
            |model| {
                model.add_standing(
                    Shape::RoundedBox,
                    Vec3::ZERO,
                    vec2(0.15, 0.2),
                    0.24,
                    stone.with_brightness(1.5),
                );
            },
        );
    }
}

/// Builds the rotating head of a turret, with the parts for the `upgrade` of that index, if any.
pub fn head(model: &mut Model, shape: TurretShape, upgrade: Option<u8>) {
    model.placed(Vec3::ZERO, 0.0, 0.9, |model| {
        match shape {
            TurretShape::Barrel => searchlight(model),
            TurretShape::Needle => long_gun(model),
            TurretShape::Dish => model.placed(Vec3::Z * 0.08, 0.0, 1.2, lantern),
            TurretShape::Comb => hive(model),
            TurretShape::Bowl => mortar(model),
            TurretShape::Prism => prism(model),
        }
        if let Some(upgrade) = upgrade {
            add_upgrade_parts(model, upgrade);
        }
    });
}

/// Adds a section of barrel along the x axis. Each end is given as its x coordinate and its radius.
fn add_tube(model: &mut Model, from: (f32, f32), to: (f32, f32), surface: Surface) {
    model.add_rod((Vec3::X * from.0, from.1), (Vec3::X * to.0, to.1), surface);
}

/// Adds the forked mount for a barrel of the given `radius`.
fn add_yoke(model: &mut Model, radius: f32) {
    model.add_standing(Shape::CYLINDER, Vec3::Z * -0.36, Vec2::splat(0.5), 0.12, COPPER);
    model.both_sides(|model, _| {
        model.add_standing(
            Shape::RoundedBox,
            vec3(0.0, radius + 0.05, -0.35),
            vec2(0.17, 0.07),
            0.5,
            IRON,
        );
        model.add_ball(vec3(0.0, radius + 0.1, 0.1), 0.15, BRASS);
    });
}

/// Builds a brass searchlight, which is the head for `TurretShape::Barrel`.
fn searchlight(model: &mut Model) {
    add_yoke(model, 0.46);
    model.pitched(Vec3::Z * 0.15, 4.0, |model| {
        model.add_ball(Vec3::X * -0.35, 0.42, BRASS);
        add_tube(model, (-0.35, 0.42), (0.35, 0.46), BRASS);
        add_tube(model, (0.35, 0.46), (0.78, 0.62), BRASS);
        add_tube(model, (-0.3, 0.45), (-0.2, 0.45), IRON);
        add_tube(model, (0.24, 0.49), (0.36, 0.49), IRON);
        add_tube(model, (0.74, 0.66), (0.84, 0.66), COPPER);
        model.add_ellipsoid(Vec3::X * 0.84, vec3(0.24, 0.55, 0.55), FLAME);
        model.add_standing(Shape::CYLINDER, Vec3::Z * 0.4, Vec2::splat(0.14), 0.2, COPPER);
    });
}

/// Builds a long, slender gun, which is the head for `TurretShape::Needle`.
fn long_gun(model: &mut Model) {
    add_yoke(model, 0.3);
    model.pitched(Vec3::Z * 0.1, 0.0, |model| {
        model.add_ball(Vec3::X * -0.85, 0.27, IRON);
        add_tube(model, (-0.8, 0.24), (0.45, 0.32), IVORY);
        add_tube(model, (0.45, 0.22), (1.15, 0.2), IVORY);
        add_tube(model, (1.15, 0.14), (1.75, 0.12), BRASS);
        for (x, radius) in [(-0.45, 0.3), (0.42, 0.36), (1.12, 0.25), (1.68, 0.2)] {
            add_tube(model, (x, radius), (x + 0.14, radius), BRASS);
        }
        model.add_ball(Vec3::X * 1.83, 0.15, FLAME);
        model.add_ellipsoid(vec3(0.0, 0.0, 0.27), vec3(0.3, 0.09, 0.09), FLAME);
    });
}

/// Builds a bare flame in front of a wide reflector.
fn lantern(model: &mut Model) {
    model.add_standing(Shape::Cone { top: 0.4 }, Vec3::Z * -0.36, Vec2::splat(0.42), 0.6, COPPER);
    model.pitched(vec3(-0.2, 0.0, 0.45), 22.0, |model| {
        model.add_rod((Vec3::X * -0.42, 0.2), (Vec3::ZERO, 0.82), VERDIGRIS);
        add_tube(model, (0.0, 0.86), (0.07, 0.86), BRASS);
        add_tube(model, (0.0, 0.74), (0.08, 0.74), SILVER.glowing(0.2));
    });
    model.add_limb(
        &[(Vec3::ZERO, 0.09), (vec3(0.4, 0.0, 0.1), 0.09), (vec3(0.45, 0.0, 0.3), 0.16)],
        IRON,
    );
    model.add_ball(vec3(0.42, 0.0, 0.55), 0.24, FLAME);
}

/// Builds a beehive of brass coils, with a ring of lit doors for its drones.
fn hive(model: &mut Model) {
    for (index, radius) in [0.66, 0.72, 0.68, 0.57, 0.4, 0.2].into_iter().enumerate() {
        let coil = if index % 2 == 0 { BRASS } else { BRASS.with_brightness(0.7) };
        model.add_ellipsoid(
            Vec3::Z * (0.22 * index as f32 - 0.2),
            vec3(radius, radius, 0.17),
            coil,
        );
    }
    for direction in (0..10).map(|index| angle::direction(36.0 * index as f32 + 18.0)) {
        model.add_ball((direction * 0.62).extend(0.13), 0.115, ENAMEL.glowing(0.8));
    }
    model.add_rod((Vec3::Z * 0.95, 0.08), (Vec3::Z * 1.4, 0.0), COPPER);
}

/// Builds a squat, raised mortar, which is the head for `TurretShape::Bowl`.
fn mortar(model: &mut Model) {
    add_yoke(model, 0.56);
    model.pitched(vec3(-0.1, 0.0, 0.05), 36.0, |model| {
        model.add_ball(Vec3::ZERO, 0.58, IRON.with_brightness(1.6));
        add_tube(model, (0.0, 0.56), (0.95, 0.5), IRON.with_brightness(1.6));
        add_tube(model, (0.15, 0.6), (0.3, 0.6), BRASS);
        add_tube(model, (0.85, 0.54), (1.06, 0.6), BRASS);
        add_tube(model, (1.0, 0.44), (1.07, 0.44), IRON.with_brightness(0.2));
    });
}

/// Builds a great crystal in a brass cradle, behind a focusing ring. It has no flame of its own.
fn prism(model: &mut Model) {
    let crystal = Surface::new(vec3(0.55, 0.75, 1.0)).glowing(0.35);
    model.add_standing(Shape::Cone { top: 0.6 }, Vec3::Z * -0.36, Vec2::splat(0.55), 0.25, COPPER);
    let waist = vec3(-0.1, 0.0, 0.5);
    model.add_rod((waist, 0.5), (waist + Vec3::Z * 1.1, 0.0), crystal);
    model.add_rod((waist, 0.5), (waist - Vec3::Z * 0.6, 0.1), crystal.with_brightness(0.6));
    for direction in [60.0, 180.0, 300.0].map(angle::direction) {
        let claw = [(0.4, -0.2, 0.1), (0.66, 0.35, 0.08), (0.45, 0.85, 0.03)];
        let joints =
            claw.map(|(out, up, radius)| ((direction * out).extend(up) - Vec3::X * 0.1, radius));
        model.add_limb(&joints, BRASS);
    }
    model.add_limb(&[(vec3(0.2, 0.0, -0.15), 0.1), (vec3(0.85, 0.0, -0.05), 0.08)], IRON);
    model.pitched(Vec3::Z * 0.35, 0.0, |model| {
        add_tube(model, (0.8, 0.44), (0.92, 0.44), BRASS);
        model.add_ellipsoid(Vec3::X * 0.86, vec3(0.14, 0.35, 0.35), ENAMEL);
    });
}

/// Adds the parts that show an upgrade: cooling fins for a kind's first upgrade, glowing tanks for
/// its second, and both with a crest of spikes for any later one.
fn add_upgrade_parts(model: &mut Model, upgrade: u8) {
    model.both_sides(|model, _| {
        if upgrade != 1 {
            for x in [-0.42, -0.14, 0.14] {
                model.add(
                    Shape::RoundedBox,
                    vec3(x, 0.68, 0.1),
                    vec3(0.07, 0.34 - 0.2 * x, 0.24),
                    SILVER.with_brightness(0.5),
                );
            }
        }
        if upgrade != 0 {
            let (back, front) = (vec3(-0.8, 0.62, 0.25), vec3(-0.2, 0.72, 0.25));
            model.add_rod(
                (back, 0.18),
                (front, 0.18),
                Surface::new(vec3(1.0, 0.25, 0.05)).glowing(0.6),
            );
            model.add_ball(back, 0.2, SILVER);
            model.add_ball(front, 0.2, SILVER);
        }
    });
    for spike in 1..upgrade {
        let root = vec3(0.1 - 0.3 * f32::from(spike), 0.0, 0.4);
        model.add_rod((root, 0.13), (root + vec3(-0.15, 0.0, 0.9), 0.0), SILVER);
    }
}
