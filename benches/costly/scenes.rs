//! Generates the expensive levels. Each takes one number that scales it, while the field's size
//! stays fixed.

use std::f32::consts::PI;

use bevy::math::{Vec2, vec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Each case's name, the larger of its two sizes, and the function that generates it.
pub const CASES: [(&str, usize, fn(usize) -> Scene); 14] = [
    ("via", 10, via),
    ("long-walls", 100, long_walls),
    ("sizes", 2000, sizes),
    ("sneaks", 10_000, sneaks),
    ("aims", 2000, aims),
    ("dazzlers", 5000, dazzlers),
    ("bulwarks", 3000, bulwarks),
    ("hives", 400, hives),
    ("far-sight", 200, far_sight),
    ("menders", 10_000, menders),
    ("crossfire", 900, crossfire),
    ("mirrors", 1000, mirrors),
    ("bounces", 100, bounces),
    ("effects", 20_000, effects),
];

const SMALL_FIELD: Vec2 = vec2(1040.0, 600.0);
const LARGE_FIELD: Vec2 = vec2(8000.0, 5000.0);
const LARGEST_FIELD: Vec2 = Vec2::splat(20_000.0);
/// A level field that makes marchers very small, so that they need a very fine nav grid.
const TINY_MARCHERS: &str = r#"troop_kinds: {"marcher": (radius: 0.5)}"#;
const HOME_TURRET: &str = r#"turrets: [(kind: "sentry", at: (520, 60))]"#;

/// A level and a plan to play on it, both as RON text.
pub struct Scene {
    pub level: String,
    pub plan: String,
}

impl Scene {
    /// Creates a level with one wave of `groups`, and an empty plan. `other_fields` is added to the
    /// level as it is.
    fn new(size: Vec2, groups: &str, other_fields: &str) -> Self {
        let level = format!(
            "(size: {}, waves: [(groups: [{groups}])], {other_fields})",
            format_point(size)
        );
        Self { level, plan: "()".into() }
    }
}

/// Many groups of tiny troops, each routed through 100 gates on the largest field.
fn via(groups: usize) -> Scene {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut edge =
        |_| format!(r#""{}""#, ["top", "left", "right", "bottom"][rng.random_range(0..4)]);
    let group = |_| format!(r#"(troop: "marcher", via: [{}])"#, list(100, &mut edge));
    Scene::new(LARGEST_FIELD, &list(groups, group), TINY_MARCHERS)
}

/// Many walls that span the largest field, with tiny troops to find paths around them.
fn long_walls(count: usize) -> Scene {
    let wall = |row| format!("[(500, {y}), (19500, {y})]", y = 19_900 - 60 * row);
    Scene::new(
        LARGEST_FIELD,
        &group_at_once("marcher", 5),
        &format!("{TINY_MARCHERS}, walls: [{}]", list(count, wall)),
    )
}

/// Many kinds of troop, each with a slightly different radius.
fn sizes(count: usize) -> Scene {
    let radius = |index| 3.0 + 0.001 * index as f32;
    let kinds = list(count, |index| {
        format!(r#""{index}": (health: 9, speed: 60, radius: {})"#, radius(index))
    });
    let groups = list(count, |index| format!(r#"(troop: "{index}")"#));
    Scene::new(SMALL_FIELD, &groups, &format!("{HOME_TURRET}, troop_kinds: {{{kinds}}}"))
}

/// Many groups of one sneaking troop, each of which needs a weighted route.
fn sneaks(groups: usize) -> Scene {
    let other_fields = format!("{HOME_TURRET}, walls: [[(300, 300), (700, 300)]]");
    Scene::new(SMALL_FIELD, &list(groups, |_| group_at_once("skulker", 1)), &other_fields)
}

/// Many turrets, and a plan with even more orders that aim one of them.
fn aims(count: usize) -> Scene {
    let aim =
        |index| format!("(wave: 1, order: Aim(turret: 0, facing: {}, sweep: 30))", index % 180);
    Scene {
        plan: format!("(orders: [{}])", list(count * 5 / 2, aim)),
        ..Scene::new(
            LARGE_FIELD,
            &group_at_once("marcher", 5),
            &turrets("sentry", count, LARGE_FIELD),
        )
    }
}

/// Many dazzlers, and one turret for every five of them.
fn dazzlers(count: usize) -> Scene {
    Scene::new(
        LARGE_FIELD,
        &group_at_once("dazzler", count),
        &turrets("sentry", count / 5, LARGE_FIELD.with_y(4000.0)),
    )
}

/// Many bulwarks in front of one turret, all of which block its sight.
fn bulwarks(count: usize) -> Scene {
    Scene::new(
        SMALL_FIELD,
        &group_at_once("bulwark", count),
        r#"turrets: [(kind: "sentry", at: (520, 400))]"#,
    )
}

/// Many hives, whose drones can reach across the field, and troops that are too tough to die.
fn hives(count: usize) -> Scene {
    let size = vec2(2000.0, 1200.0);
    let kinds = r#"troop_kinds: {"marcher": (health: 100000)}, turret_kinds: {"hive":
        (bands: [(to: 400, act: Watch(mark: 1))], drones: (count: 5, leash: 2000))}"#;
    Scene::new(
        size,
        &group_at_once("marcher", 5 * count),
        &format!("{kinds}, {}", turrets("hive", count, size)),
    )
}

/// Many turrets that see the whole field, among many short walls and troops.
fn far_sight(count: usize) -> Scene {
    let walls = random_lines(5 * count, LARGE_FIELD);
    let kinds = r#"turret_kinds: {"sentry":
        (cone: 360, bands: [(to: 100000, act: Laser(damage: 0, reload: 1))])}"#;
    let other_fields =
        format!("{kinds}, walls: [{walls}], {}", turrets("sentry", count, LARGE_FIELD));
    Scene::new(LARGE_FIELD, &group_at_once("marcher", 10 * count), &other_fields)
}

/// Many menders side by side, each within reach of a large share of the others.
fn menders(count: usize) -> Scene {
    Scene::new(SMALL_FIELD, &group_at_once("mender", count), HOME_TURRET)
}

/// A row of turrets with the crossfire lens, so that every shot asks what the others see.
fn crossfire(count: usize) -> Scene {
    let turret = |index| {
        let x = 60.0 + 900.0 * index as f32 / count as f32;
        format!(r#"(kind: "sentry", at: ({x}, 330), sweep: 120, lenses: ["crossfire"])"#)
    };
    let other_fields = format!(
        r#"troop_kinds: {{"marcher": (health: 999999)}}, turrets: [{}]"#,
        list(count, turret)
    );
    Scene::new(SMALL_FIELD, &group_at_once("marcher", 50), &other_fields)
}

/// A plan that builds many mirrors, each of which must be checked for closing the route.
fn mirrors(count: usize) -> Scene {
    let order = |index| {
        let at =
            format_point(vec2(60.0 + (index % 50 * 38) as f32, 150.0 + (index / 50 * 88) as f32));
        format!("(wave: 1, order: Mirror(at: {at}, angle: 90))")
    };
    Scene {
        plan: format!("(orders: [{}])", list(count, order)),
        ..Scene::new(
            Vec2::splat(2000.0),
            &group_at_once("marcher", 5),
            "credits: 999999, spare_mirrors: 1000",
        )
    }
}

/// Many mirrors at random angles, between which the light of 20 turrets bounces three times.
fn bounces(count: usize) -> Scene {
    let other_fields = format!(
        "bounces: 3, mirrors: [{}], {}",
        random_lines(count, SMALL_FIELD),
        turrets("sentry", 20, SMALL_FIELD)
    );
    Scene::new(SMALL_FIELD, &group_at_once("mite", 500), &other_fields)
}

/// Many troops that each have a timer and a modifier, under turrets that set them on fire.
fn effects(count: usize) -> Scene {
    let kinds = r#"troop_kinds: {"marcher": (health: 9999, effects: [
            (on: Every(seconds: 0.5), do: [Shield(amount: 1, up_to: 4)]),
            (change: Speed, times: 1.5, when: [Burning]),
        ])},
        turret_kinds: {"sentry": (effects: [(on: Hit, do: [Burn(damage: 3, lasts: 4)])])}"#;
    let other_fields = format!("{kinds}, {}", turrets("sentry", count / 100, SMALL_FIELD));
    Scene::new(SMALL_FIELD, &group_at_once("marcher", count), &other_fields)
}

/// Returns the RON for `count` short lines, at random places and angles in a field of `size`.
fn random_lines(count: usize, size: Vec2) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    list(count, |_| {
        let from = random_point(&mut rng, size, 100.0);
        let to = from + Vec2::from_angle(rng.random_range(0.0..PI)) * 40.0;
        format!("[{}, {}]", format_point(from), format_point(to))
    })
}

/// Returns the RON for a group of `count` troops that all spawn at the same moment.
fn group_at_once(troop: &str, count: usize) -> String {
    format!(r#"(troop: "{troop}", count: {count}, every: 0)"#)
}

/// Returns the RON for a level's `turrets` field, with `count` turrets at random points in a field
/// of `size`.
fn turrets(kind: &str, count: usize, size: Vec2) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let turret = |_| {
        format!(r#"(kind: "{kind}", at: {})"#, format_point(random_point(&mut rng, size, 30.0)))
    };
    format!("turrets: [{}]", list(count, turret))
}

/// Returns a random point at least `margin` from the edges of a field of `size`.
fn random_point(rng: &mut Xoshiro256PlusPlus, size: Vec2, margin: f32) -> Vec2 {
    margin + vec2(rng.random(), rng.random()) * (size - 2.0 * margin)
}

fn format_point(point: Vec2) -> String {
    format!("({:.1}, {:.1})", point.x, point.y)
}

/// Calls `item` with each index below `count`, and joins the results with commas.
fn list(count: usize, item: impl FnMut(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",\n")
}
