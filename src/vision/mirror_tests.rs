//! Tests mirrors, hedges and smoke against a brute-force reference that does not use mirror images.

use bevy::math::{DVec2, vec2};

use super::*;
use crate::geometry::{Area, Capsule, Obstacles, Segment, angle, samples::Dice};

/// The obstacles of one test case. `solid` holds the walls and rocks.
#[derive(Clone, Debug, Default)]
struct Scene {
    solid: Vec<Capsule>,
    mirrors: Vec<Capsule>,
    hedges: Vec<Capsule>,
    smoke: Vec<Capsule>,
}

/// The parameters of an `Eye`, in a form that the brute-force reference can read.
#[derive(Clone, Copy, Debug)]
struct Looker {
    at: Vec2,
    facing: f32,
    cone: f32,
    range: f32,
    is_periscope: bool,
    is_silvered: bool,
}

/// An ordinary eye at the origin that sees all round.
const ALL_ROUND: Looker = Looker {
    at: Vec2::ZERO,
    facing: 0.0,
    cone: 360.0,
    range: 400.0,
    is_periscope: false,
    is_silvered: false,
};

impl Looker {
    fn eye(self) -> Eye {
        Eye::new(self.at, self.facing, self.cone, self.range)
            .with_optics(self.is_periscope, self.is_silvered)
    }
}

/// Makes a wall from each `[ax, ay, bx, by]`.
fn lines(ends: &[[i16; 4]]) -> Vec<Capsule> {
    let point = |x: i16, y: i16| vec2(x.into(), y.into());
    let line = |&[ax, ay, bx, by]: &[i16; 4]| Segment::new(point(ax, ay), point(bx, by));
    ends.iter().map(line).map(Capsule::wall).collect()
}

impl Scene {
    /// Builds this scene's `Occluders`, and passes them to `query`.
    fn ask<T>(&self, question: impl FnOnce(Occluders) -> T) -> T {
        let scenery = Scenery::of(self.solid.clone(), self.mirrors.clone(), self.hedges.clone());
        let dynamic_occluders = DynamicOccluders {
            smoke: Obstacles::new(self.smoke.clone()),
            ..DynamicOccluders::default()
        };
        question(Occluders::new(&scenery, &dynamic_occluders))
    }

    /// Returns the length of each reflected path to `point`, by brute force. Light takes the
    /// shortest path that touches the mirror, so a ternary search finds the bounce. `None` if a
    /// case is too borderline to judge.
    fn twin(&self, looker: Looker, point: Vec2) -> Option<Vec<f32>> {
        let (from, to, mut lengths) = (looker.at.as_dvec2(), point.as_dvec2(), Vec::new());
        let mut others = [&self.mirrors[..], &self.solid].concat();
        if !looker.is_periscope {
            others.extend(&self.hedges);
            others.extend(self.smoke.iter().filter(|cloud| cloud.distance(looker.at) > 0.0));
        }
        for (index, mirror) in self.mirrors.iter().enumerate() {
            let (a, b) = (mirror.core.a.as_dvec2(), mirror.core.b.as_dvec2());
            if (b - a).perp_dot(from - a) * (b - a).perp_dot(to - a) <= 0.0 {
                continue;
            }
            let path = |by: DVec2| from.distance(by) + by.distance(to);
            let (mut low, mut high) = (a.lerp(b, -1.0), a.lerp(b, 2.0));
            for _ in 0..50 {
                let [one, other] = [1.0, 2.0].map(|thirds| low.lerp(high, thirds / 3.0));
                (low, high) = if path(one) < path(other) { (low, other) } else { (one, high) };
            }
            let bounce = low.as_vec2();
            let legs = [Segment::new(looker.at, bounce), Segment::new(bounce, point)];
            let [first, second] = legs.map(Segment::length);
            let length = if looker.is_silvered { second } else { first + second };
            let off_axis = angle::signed(angle::bearing(bounce - looker.at) - looker.facing).abs();
            let along = (b - a).normalize();
            // Each margin is positive if its condition for being seen is met.
            let mut margins = vec![
                (low - a).dot(along).min((b - low).dot(along)) as f32,
                looker.range - length.max(first),
                if looker.cone < 360.0 { looker.cone / 2.0 - off_axis } else { 1.0 },
                mirror.distance(point),
            ];
            for (_, shape) in others.iter().enumerate().filter(|&(other, _)| other != index) {
                let gaps = legs.map(|leg| shape.core.gap(leg) - shape.radius);
                margins.extend(gaps.map(|gap| if gap < 1e-5 { -1.0 } else { gap }));
            }
            match margins.into_iter().fold(f32::MAX, f32::min) {
                least if least.abs() < 0.01 => return None,
                least if least > 0.0 => lengths.push(length),
                _ => {}
            }
        }
        Some(lengths)
    }

    /// Checks paths and outlines against the reference at `count` random points. Returns how many
    /// of them were seen in a mirror.
    fn compare(&self, looker: Looker, dice: &mut Dice, count: usize) -> usize {
        let eye = looker.eye();
        self.ask(|occluders| {
            let polygons: Vec<_> =
                occluders.reflections(&eye).iter().map(|it| it.polygon()).collect();
            let areas: Vec<_> = polygons.iter().map(|corners| Area::new(corners)).collect();
            let mut seen = 0;
            for _ in 0..count {
                let point = looker.at + dice.point(600.0) - 300.0;
                let Some(mut expected) = self.twin(looker, point) else { continue };
                let bent = occluders.paths(&eye, point).filter(|it| it.bounce.is_some());
                let mut found: Vec<_> = bent.map(|it| it.distance_squared.sqrt()).collect();
                found.sort_by(f32::total_cmp);
                expected.sort_by(f32::total_cmp);
                let context = || format!("{point} by {looker:?} in {self:?}");
                assert_eq!(found.len(), expected.len(), "{}", context());
                assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 0.02));
                let boxes = occluders.panes(&eye).filter(|pane| pane.bounds().contains(point));
                assert!(boxes.count() >= found.len(), "{}", context());
                if areas.iter().flat_map(Area::edges).all(|edge| edge.distance(point) > 0.3) {
                    let lit = areas.iter().filter(|area| area.contains(point)).count();
                    assert_eq!(lit, expected.len(), "the outline at {}", context());
                }
                seen += usize::from(!found.is_empty());
            }
            seen
        })
    }
}

#[test]
fn reflected_sight_and_its_outlines_agree_with_a_slow_twin() {
    let (mut dice, mut seen) = (Dice::new(16), 0);
    for round in 0..400 {
        let scene = Scene {
            solid: dice.scene(400.0, 2, 3),
            mirrors: dice.scene(400.0, 4, 0),
            hedges: dice.scene(400.0, 1, 0),
            smoke: dice.scene(400.0, 0, 3),
        };
        let is_in_smoke = round % 7 == 0;
        let looker = Looker {
            at: if is_in_smoke { scene.smoke[0].core.a + 1.0 } else { dice.point(400.0) },
            facing: dice.between(-360.0, 360.0),
            cone: dice.between(20.0, 480.0).min(360.0),
            range: dice.between(100.0, 500.0),
            is_periscope: round % 4 == 0,
            is_silvered: round % 3 == 0,
        };
        seen += scene.compare(looker, &mut dice, 150);
    }
    assert!(seen > 3000, "{seen}");
}

#[test]
fn so_do_mirrors_that_face_cross_meet_things_or_lie_in_line_with_the_eye() {
    let scene =
        |mirrors: &[[i16; 4]], solid| Scene { mirrors: lines(mirrors), solid, ..Scene::default() };
    let upright = [80, -60, 80, 60];
    let rock = |x, y| vec![Capsule::disc(vec2(x, y), 25.0)];
    let cases = [
        ("facing", scene(&[upright, [-50, -60, -50, 60]], vec![]), true),
        ("crossing", scene(&[[40, -60, 120, 60], [40, 60, 120, -60]], vec![]), true),
        ("in a corner", scene(&[upright, [80, 60, -40, 60]], vec![]), true),
        ("end to end", scene(&[[80, -60, 80, 0], [80, 0, 80, 60]], vec![]), true),
        ("met by a wall", scene(&[upright], lines(&[[40, 30, 80, 10]])), true),
        ("met from behind", scene(&[upright], lines(&[[80, 10, 140, 30]])), true),
        ("run through", scene(&[upright], lines(&[[40, 30, 140, 0]])), true),
        ("set in a wall", scene(&[upright], lines(&[[80, 60, 80, 200], [80, -60, 80, -99]])), true),
        ("half on a wall", scene(&[upright], lines(&[[80, 0, 80, 200]])), true),
        ("all on a wall", scene(&[upright], lines(&[upright])), false),
        ("overlapping a rock in front", scene(&[upright], rock(70.0, 20.0)), true),
        ("overlapping a rock behind", scene(&[upright], rock(95.0, 20.0)), true),
        ("edge-on", scene(&[[50, 50, 150, 150]], vec![]), false),
        ("under the eye", scene(&[[-50, 0, 50, 0]], vec![]), false),
        ("very close to the eye", scene(&[[-150, 1, 150, 1]], vec![]), true),
    ];
    let mut dice = Dice::new(17);
    for (name, scene, reflects) in cases {
        let cones = [(0.0, 360.0), (10.0, 50.0), (180.0, 340.0)];
        let lookers = cones.into_iter().flat_map(|(facing, cone)| {
            [false, true].map(|is_silvered| Looker { facing, cone, is_silvered, ..ALL_ROUND })
        });
        let seen: usize = lookers.map(|looker| scene.compare(looker, &mut dice, 500)).sum();
        assert_eq!(seen > 20, reflects, "{name}: {seen}");
    }
}

#[test]
fn light_bounces_once_between_the_ends_and_the_legs_share_the_range() {
    let scene = Scene { mirrors: lines(&[[100, -50, 100, 50]]), ..Scene::default() };
    let east = |range, is_silvered| Looker { cone: 90.0, range, is_silvered, ..ALL_ROUND }.eye();
    let way = |eye: Eye, x, y| scene.ask(|occluders| occluders.shortest_path(&eye, vec2(x, y)));
    let path = way(east(250.0, false), -40.0, 70.0).unwrap();
    assert_eq!((path.distance_squared, path.image), (62_500.0, vec2(240.0, 70.0)));
    assert_eq!(way(east(249.0, false), -40.0, 70.0), None);
    assert!(way(east(150.0, true), -40.0, 70.0).is_some());
    assert_eq!(way(east(99.0, true), 50.0, 70.0), None);
    // Neither a path by the mirror's very end nor a point behind the mirror is seen.
    assert_eq!(way(east(400.0, false), 0.0, 100.0), None);
    assert_eq!(way(east(400.0, false), 150.0, 0.0), None);
}

#[test]
fn a_shot_rebounds_from_a_mirror_once() {
    let scene =
        Scene { mirrors: lines(&[[50, -50, 150, 50], [50, 120, 150, 120]]), ..Scene::default() };
    for (range, end) in [(400.0, 120.0), (160.0, 60.0)] {
        let eye = Looker { range, ..ALL_ROUND }.eye();
        let (first, second) = scene.ask(|occluders| occluders.shot(&eye, Vec2::X));
        assert!(first.b.distance(vec2(100.0, 0.0)) < 0.01);
        assert!(second.unwrap().b.distance(vec2(100.0, end)) < 0.01, "{second:?}");
    }
    assert_eq!(scene.ask(|occluders| occluders.shot(&ALL_ROUND.eye(), Vec2::NEG_X)).1, None);
}
