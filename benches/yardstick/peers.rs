//! Each job is done by us and by a peer on the same input. They must agree before either is timed.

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
    seconds,
};

const TURNS: usize = 12;
const RUNS: usize = 5;
/// How near a troop's body must be to a wall to be in contact, and its radius.
const MARGIN: f32 = 0.5;
const RADIUS: f32 = 5.0;

/// The median seconds of ours and the peer's. They take turns, so that both meet the same machine,
/// and each turn is a few runs in a row, as ticks are.
fn race<A, B>(mut ours: impl FnMut() -> A, mut peer: impl FnMut() -> B) -> [f64; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..TURNS {
        times[0].extend((0..RUNS).map(|_| seconds(|| drop(black_box(ours())))));
        times[1].extend((0..RUNS).map(|_| seconds(|| drop(black_box(peer())))));
    }
    times.map(median)
}

fn report(job: &str, times: [f64; 2], count: usize) {
    let [ours, peer] = times.map(|time| time * 1e6 / count as f64);
    println!("{job:<42} ours {ours:>10.3} us   peer {peer:>10.3} us   {:>7.2}x", peer / ours);
}

/// Walls as parry2d holds them.
struct Parry {
    segments: Vec<Segment>,
    bvh: Bvh,
}

fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

impl Parry {
    fn new(walls: &[[Vec2; 2]]) -> Self {
        let segments: Vec<_> =
            walls.iter().map(|&[a, b]| Segment::new(vector(a), vector(b))).collect();
        Self {
            bvh: Bvh::from_leaves(
                BvhBuildStrategy::Binned,
                &segments.iter().map(Segment::local_aabb).collect::<Vec<_>>(),
            ),
            segments,
        }
    }

    fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let ray = Ray::new(vector(from), vector(to - from));
        self.bvh
            .cast_ray(&ray, 1.0, |index, best| {
                self.segments[index as usize].cast_local_ray(&ray, best, true)
            })
            .is_none()
    }

    fn touches(&self, at: Vec2) -> bool {
        let area = Aabb::new(vector(at - RADIUS - MARGIN), vector(at + RADIUS + MARGIN));
        self.bvh.intersect_aabb(&area).any(|index| {
            self.segments[index as usize].distance_to_local_point(vector(at), true)
                < RADIUS + MARGIN
        })
    }

    /// The closest troop that each turret sees, from a tree that is built for the tick.
    fn targets(
        &self,
        troops: &[(u32, Vec2, bool)],
        turrets: &[(Vec2, f32, Option<u32>)],
    ) -> Vec<Option<u32>> {
        let places: Vec<[f32; 2]> = troops.iter().map(|(_, at, _)| at.to_array()).collect();
        let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&places).expect("a tree");
        let target = |&(eye, heading, _): &(Vec2, f32, _)| {
            let (ahead, least_cosine) =
                (Vec2::from_angle(heading.to_radians()), ops::cos(20_f32.to_radians()));
            let near = tree
                .query(&eye.to_array())
                .within::<SquaredEuclidean<f32>>(300.0 * 300.0)
                .unsorted()
                .execute();
            let in_cone =
                near.into_iter().map(|found| (found.distance, troops[found.item as usize]));
            let mut in_cone: Vec<_> = in_cone
                .filter(|(squared, (_, at, _))| {
                    (*at - eye).dot(ahead) >= least_cosine * squared.sqrt()
                })
                .collect();
            in_cone.sort_unstable_by_key(|(squared, (id, ..))| (squared.to_bits(), *id));
            in_cone
                .into_iter()
                .find(|(_, (_, at, _))| self.is_clear(eye, *at))
                .map(|(_, (id, ..))| id)
        };
        turrets.iter().map(target).collect()
    }
}

pub fn compare() {
    let scene = Scene::yardstick(1.0);
    let (parry, scenery) =
        (Parry::new(&scene.walls), Scenery::new(scene.walls.iter().copied(), []));
    sight_lines(&scene, &scenery, &parry);
    ticks(&scene, &parry);
    outlines(
        "outline all round, 50 walls",
        &walls(50, vec2(1800.0, 1100.0), 40.0..110.0),
        vec2(1800.0, 1100.0),
        (360.0, 3000.0),
    );
    outlines("outline of one cone, 1,000 walls", &scene.walls, scene.size, (40.0, 300.0));
}

fn sight_lines(scene: &Scene, scenery: &Scenery, parry: &Parry) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let line = |_| {
        let from = point(&mut random, scene.size);
        (
            from,
            Eye::new(from, 0.0, 360.0, 400.0),
            from + direction(&mut random) * random.random_range(50.0..300.0),
        )
    };
    let lines: Vec<_> = (0..20_000).map(line).collect();
    let ours =
        || lines.iter().map(|(_, eye, to)| scenery.look(eye, *to).is_ok()).collect::<Vec<_>>();
    let peer = || lines.iter().map(|&(from, _, to)| parry.is_clear(from, to)).collect::<Vec<_>>();
    assert!(ours() == peer(), "sight lines differ");
    report("one sight line", race(ours, peer), lines.len());
}

fn ticks(scene: &Scene, parry: &Parry) {
    let mut battle = scene.battle();
    bench::choose_targets(&mut battle).expect("the systems run");
    let (troops, turrets) = (bench::troops(&mut battle, MARGIN), bench::turrets(&mut battle));
    let contacts = || troops.iter().map(|&(_, at, _)| parry.touches(at)).collect::<Vec<_>>();
    assert_eq!(
        turrets.iter().map(|turret| turret.2).collect::<Vec<_>>(),
        parry.targets(&troops, &turrets)
    );
    assert!(troops.iter().map(|troop| troop.2).eq(contacts()), "contacts differ");

    report(
        "all turrets' targets, with index upkeep",
        race(|| bench::choose_targets(&mut battle), || parry.targets(&troops, &turrets)),
        1,
    );
    report(
        "the whole tick",
        race(|| bench::tick(&mut battle), || (parry.targets(&troops, &turrets), contacts())),
        1,
    );
    // Ours also moves and slides each troop, where the peer only finds the contacts.
    report("all troops' wall contacts", race(|| bench::walk(&mut battle), contacts), 1);
}

fn outlines(job: &str, walls: &[[Vec2; 2]], size: Vec2, (cone, range): (f32, f32)) {
    // The peer needs a closed room, and always looks all round.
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
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let eyes: Vec<_> =
        (0..100).map(|_| (point(&mut random, size), random.random_range(0.0..360.0))).collect();
    let peer = |at| geo::Point(coordinate(at)).visibility(lines.as_slice());
    for &(at, _) in &eyes {
        let ours = scenery.outline(&Eye::new(at, 0.0, 360.0, 20_000.0));
        let ours = geo::Polygon::new(ours.into_iter().map(coordinate).collect(), Vec::new())
            .unsigned_area();
        assert!((ours / peer(at).unsigned_area() - 1.0).abs() < 1e-3, "areas differ at {at}");
    }
    let ours = || {
        eyes.iter()
            .map(|&(at, facing)| scenery.outline(&Eye::new(at, facing, cone, range)).len())
            .sum::<usize>()
    };
    report(
        job,
        race(ours, || eyes.iter().map(|&(at, _)| peer(at).exterior().0.len()).sum::<usize>()),
        eyes.len(),
    );
}
