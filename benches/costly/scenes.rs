//! The costly levels. Each grows with one number, on a field that stays the same size.

use std::f32::consts::PI;

use bevy::math::{Vec2, vec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Each with its name and its larger size.
pub const CASES: [(&str, usize, fn(usize) -> Scene); 9] = [
    ("via", 10, via),
    ("long-walls", 100, long_walls),
    ("sizes", 2000, sizes),
    ("sneaks", 10_000, sneaks),
    ("aims", 2000, aims),
    ("dazzlers", 5000, dazzlers),
    ("bulwarks", 3000, bulwarks),
    ("hives", 400, hives),
    ("far-sight", 200, far_sight),
];

const SMALL: Vec2 = vec2(1040.0, 600.0);
const LARGE: Vec2 = vec2(8000.0, 5000.0);
const LARGEST: Vec2 = Vec2::splat(20_000.0);
const TINY: &str = r#"troop_kinds: {"marcher": (radius: 0.5)}"#;
const HOME: &str = r#"turrets: [(kind: "sentry", at: (520, 60))]"#;

pub struct Scene {
    pub level: String,
    pub plan: String,
}

impl Scene {
    fn new(size: Vec2, groups: &str, rest: &str) -> Self {
        let level = format!("(size: {}, waves: [(groups: [{groups}])], {rest})", point(size));
        Self { level, plan: "()".into() }
    }
}

fn via(groups: usize) -> Scene {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut edge =
        |_| format!("{:?}", ["top", "left", "right", "bottom"][random.random_range(0..4)]);
    let group = |_| format!(r#"(troop: "marcher", via: [{}])"#, list(100, &mut edge));
    Scene::new(LARGEST, &list(groups, group), TINY)
}

fn long_walls(count: usize) -> Scene {
    let wall = |row| format!("[(500, {y}), (19500, {y})]", y = 19_900 - 60 * row);
    Scene::new(LARGEST, &heap("marcher", 5), &format!("{TINY}, walls: [{}]", list(count, wall)))
}

fn sizes(count: usize) -> Scene {
    let radius = |nth| 3.0 + 0.001 * nth as f32;
    let kinds =
        list(count, |nth| format!(r#""{nth}": (health: 9, speed: 60, radius: {})"#, radius(nth)));
    let groups = list(count, |nth| format!(r#"(troop: "{nth}")"#));
    Scene::new(SMALL, &groups, &format!("{HOME}, troop_kinds: {{{kinds}}}"))
}

fn sneaks(groups: usize) -> Scene {
    let rest = format!("{HOME}, walls: [[(300, 300), (700, 300)]]");
    Scene::new(SMALL, &list(groups, |_| heap("skulker", 1)), &rest)
}

fn aims(count: usize) -> Scene {
    let aim = |nth| format!("(wave: 1, order: Aim(turret: 0, facing: {}, sweep: 30))", nth % 180);
    Scene {
        plan: format!("(orders: [{}])", list(count * 5 / 2, aim)),
        ..Scene::new(LARGE, &heap("marcher", 5), &turrets("sentry", count, LARGE))
    }
}

fn dazzlers(count: usize) -> Scene {
    Scene::new(LARGE, &heap("dazzler", count), &turrets("sentry", count / 5, LARGE.with_y(4000.0)))
}

fn bulwarks(count: usize) -> Scene {
    Scene::new(SMALL, &heap("bulwark", count), r#"turrets: [(kind: "sentry", at: (520, 400))]"#)
}

fn hives(count: usize) -> Scene {
    let size = vec2(2000.0, 1200.0);
    let kinds = r#"troop_kinds: {"marcher": (health: 100000)}, turret_kinds: {"hive":
        (bands: [(to: 400, act: Watch(mark: 1))], drones: (count: 5, leash: 2000))}"#;
    Scene::new(
        size,
        &heap("marcher", 5 * count),
        &format!("{kinds}, {}", turrets("hive", count, size)),
    )
}

fn far_sight(count: usize) -> Scene {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let walls = list(5 * count, |_| {
        let from = spot(&mut random, LARGE, 100.0);
        let to = from + Vec2::from_angle(random.random_range(0.0..PI)) * 40.0;
        format!("[{}, {}]", point(from), point(to))
    });
    let kinds = r#"turret_kinds: {"sentry":
        (cone: 360, bands: [(to: 100000, act: Laser(damage: 0, reload: 1))])}"#;
    let rest = format!("{kinds}, walls: [{walls}], {}", turrets("sentry", count, LARGE));
    Scene::new(LARGE, &heap("marcher", 10 * count), &rest)
}

fn heap(troop: &str, count: usize) -> String {
    format!(r#"(troop: "{troop}", count: {count}, every: 0)"#)
}

fn turrets(kind: &str, count: usize, size: Vec2) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let turret = |_| format!(r#"(kind: "{kind}", at: {})"#, point(spot(&mut random, size, 30.0)));
    format!("turrets: [{}]", list(count, turret))
}

fn spot(random: &mut Xoshiro256PlusPlus, size: Vec2, margin: f32) -> Vec2 {
    margin + vec2(random.random(), random.random()) * (size - 2.0 * margin)
}

fn point(at: Vec2) -> String {
    format!("({:.1}, {:.1})", at.x, at.y)
}

fn list(count: usize, item: impl FnMut(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",\n")
}
