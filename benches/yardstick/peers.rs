//! Compares Sightline with its peers: the libraries parry2d, kiddo and geo-visibility.
//!
//! Both sides do each job on the same input, and their results must agree before either is timed.

use std::hint::black_box;

use bevy::math::{Vec2, ops, vec2};
use geo::Area;
use geo_visibility::Visibility;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use parry2d::{
    bounding_volume::Aabb,
    math::Vector,
    partitioning::{Bvh, BvhBuildStrategy},
    query::{PointQuery, Ray, RayCast},
    shape::Segment,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use sightline::{
    bench,
    vision::{Eye, Scenery},
};

use crate::{
    median,
    scene::{Scene, direction, point, walls},
    time_seconds,
};

/// How many turns each side of a comparison gets.
const TURNS: usize = 12;
const RUNS_PER_TURN: usize = 5;
/// The distance within which a troop's body counts as touching a wall.
const CONTACT_MARGIN: f32 = 0.5;
const TROOP_RADIUS: f32 = 5.0;

/// Returns the median time, in seconds, of `ours` and of `peer`.
///
/// The two take turns, so that changes in the machine's speed affect both. Each turn is several
/// consecutive runs, which keeps the caches warm as consecutive ticks do.
fn time_both<A, B>(mut ours: impl FnMut() -> A, mut peer: impl FnMut() -> B) -> [f64; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..TURNS {
        times[0].extend((0..RUNS_PER_TURN).map(|_| time_seconds(|| drop(black_box(ours())))));
        times[1].extend((0..RUNS_PER_TURN).map(|_| time_seconds(|| drop(black_box(peer())))));
    }
    times.map(median)
}

/// Prints Sightline's time and the peer's in microseconds, each divided by `count`, and their
/// ratio.
fn report(job: &str, times: [f64; 2], count: usize) {
    let [ours, peer] = times.map(|time| time * 1e6 / count as f64);
    println!("{job:<42} ours {ours:>10.3} us   peer {peer:>10.3} us   {:>7.2}x", peer / ours);
}

/// The walls as parry2d segments, in a bounding volume hierarchy.
struct ParryWalls {
    segments: Vec<Segment>,
    bvh: Bvh,
}

fn to_parry(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

impl ParryWalls {
    fn new(walls: &[[Vec2; 2]]) -> Self {
        let segments: Vec<_> =
            walls.iter().map(|&[a, b]| Segment::new(to_parry(a), to_parry(b))).collect();
        Self {
            bvh: Bvh::from_leaves(
                BvhBuildStrategy::Binned,
                &segments.iter().map(Segment::local_aabb).collect::<Vec<_>>(),
            ),
            segments,
        }
    }

    /// Returns whether no wall crosses the line from `from` to `to`.
    fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let ray = Ray::new(to_parry(from), to_parry(to - from));
        self.bvh
            .cast_ray(&ray, 1.0, |index, best| {
                self.segments[index as usize].cast_local_ray(&ray, best, true)
            })
            .is_none()
    }

    /// Returns whether a troop at `position` is touching a wall.
    fn touches(&self, position: Vec2) -> bool {
        let area = Aabb::new(
            to_parry(position - TROOP_RADIUS - CONTACT_MARGIN),
            to_parry(position + TROOP_RADIUS + CONTACT_MARGIN),
        );
        self.bvh.intersect_aabb(&area).any(|index| {
            self.segments[index as usize].distance_to_local_point(to_parry(position), true)
                < TROOP_RADIUS + CONTACT_MARGIN
        })
    }

    /// Returns the id of the closest troop that each turret sees. It builds a new k-d tree of the
    /// troops, as it would have to in every tick.
    fn targets(
        &self,
        troops: &[(u32, Vec2, bool)],
        turrets: &[(Vec2, f32, Option<u32>)],
    ) -> Vec<Option<u32>> {
        let positions: Vec<[f32; 2]> =
            troops.iter().map(|(_, position, _)| position.to_array()).collect();
        let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&positions).expect("a tree");
        let target = |&(eye, heading, _): &(Vec2, f32, _)| {
            let (forward, min_cosine) =
                (Vec2::from_angle(heading.to_radians()), ops::cos(20_f32.to_radians()));
            let near = tree
                .query(&eye.to_array())
                .within::<SquaredEuclidean<f32>>(300.0 * 300.0)
                .unsorted()
                .execute();
            let in_cone =
                near.into_iter().map(|found| (found.distance, troops[found.item as usize]));
            let mut in_cone: Vec<_> = in_cone
                .filter(|(squared, (_, position, _))| {
                    (*position - eye).dot(forward) >= min_cosine * squared.sqrt()
                })
                .collect();
            in_cone.sort_unstable_by_key(|(squared, (id, ..))| (squared.to_bits(), *id));
            in_cone
                .into_iter()
                .find(|(_, (_, position, _))| self.is_clear(eye, *position))
                .map(|(_, (id, ..))| id)
        };
        turrets.iter().map(target).collect()
    }
}

/// Runs every comparison, and prints the results.
pub fn compare() {
    let scene = Scene::yardstick(1.0);
    let (parry, scenery) =
        (ParryWalls::new(&scene.walls), Scenery::new(scene.walls.iter().copied(), []));
    compare_sight_lines(&scene, &scenery, &parry);
    compare_ticks(&scene, &parry);
    compare_outlines(
        "outline all round, 50 walls",
        &walls(50, vec2(1800.0, 1100.0), 40.0..110.0),
        vec2(1800.0, 1100.0),
        (360.0, 3000.0),
    );
    compare_outlines("outline of one cone, 1,000 walls", &scene.walls, scene.size, (40.0, 300.0));
}

/// Compares single line-of-sight tests with ray casts in parry2d.
fn compare_sight_lines(scene: &Scene, scenery: &Scenery, parry: &ParryWalls) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let line = |_| {
        let from = point(&mut rng, scene.size);
        (
            from,
            Eye::new(from, 0.0, 360.0, 400.0),
            from + direction(&mut rng) * rng.random_range(50.0..300.0),
        )
    };
    let lines: Vec<_> = (0..20_000).map(line).collect();
    let ours =
        || lines.iter().map(|(_, eye, to)| scenery.look(eye, *to).is_ok()).collect::<Vec<_>>();
    let peer = || lines.iter().map(|&(from, _, to)| parry.is_clear(from, to)).collect::<Vec<_>>();
    assert!(ours() == peer(), "sight lines differ");
    report("one sight line", time_both(ours, peer), lines.len());
}

/// Compares choosing targets, finding wall contacts and a whole tick with kiddo and parry2d.
fn compare_ticks(scene: &Scene, parry: &ParryWalls) {
    let mut battle = scene.battle();
    bench::choose_targets(&mut battle).expect("the systems run");
    let (troops, turrets) =
        (bench::troop_states(&mut battle, CONTACT_MARGIN), bench::turret_states(&mut battle));
    let contacts =
        || troops.iter().map(|&(_, position, _)| parry.touches(position)).collect::<Vec<_>>();
    assert_eq!(
        turrets.iter().map(|turret| turret.2).collect::<Vec<_>>(),
        parry.targets(&troops, &turrets)
    );
    assert!(troops.iter().map(|troop| troop.2).eq(contacts()), "contacts differ");

    report(
        "all turrets' targets, with index upkeep",
        time_both(|| bench::choose_targets(&mut battle), || parry.targets(&troops, &turrets)),
        1,
    );
    report(
        "the whole tick",
        time_both(|| bench::tick(&mut battle), || (parry.targets(&troops, &turrets), contacts())),
        1,
    );
    // Sightline also moves and slides each troop, whereas the peer only finds the contacts.
    report(
        "all troops' wall contacts",
        time_both(|| bench::move_marchers(&mut battle), contacts),
        1,
    );
}

/// Compares computing visibility polygons among `walls` with geo-visibility.
fn compare_outlines(job: &str, walls: &[[Vec2; 2]], size: Vec2, (cone, range): (f32, f32)) {
    // geo-visibility needs an enclosed room, and always computes the full circle.
    let corners =
        [vec2(-1.0, -1.0), vec2(size.x + 1.0, -1.0), size + 1.0, vec2(-1.0, size.y + 1.0)];
    let walls: Vec<_> = walls
        .iter()
        .copied()
        .chain((0..4).map(|side| [corners[side], corners[(side + 1) % 4]]))
        .collect();
    let coordinate = |point: Vec2| geo::Coord { x: f64::from(point.x), y: f64::from(point.y) };
    let lines: Vec<_> =
        walls.iter().map(|&[a, b]| geo::Line::new(coordinate(a), coordinate(b))).collect();
    let scenery = Scenery::new(walls.iter().copied(), []);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let eyes: Vec<_> =
        (0..100).map(|_| (point(&mut rng, size), rng.random_range(0.0..360.0))).collect();
    let peer = |position| geo::Point(coordinate(position)).visibility(lines.as_slice());
    for &(position, _) in &eyes {
        let ours = scenery.outline(&Eye::new(position, 0.0, 360.0, 20_000.0));
        let ours = geo::Polygon::new(ours.into_iter().map(coordinate).collect(), Vec::new())
            .unsigned_area();
        assert!(
            (ours / peer(position).unsigned_area() - 1.0).abs() < 1e-3,
            "areas differ at {position}"
        );
    }
    let ours = || {
        eyes.iter()
            .map(|&(position, facing)| {
                scenery.outline(&Eye::new(position, facing, cone, range)).len()
            })
            .sum::<usize>()
    };
    report(
        job,
        time_both(ours, || {
            eyes.iter().map(|&(position, _)| peer(position).exterior().0.len()).sum::<usize>()
        }),
        eyes.len(),
    );
}
