//! Tests mirrors, hedges and smoke against a brute-force reference that does not use mirror images.

use bevy::math::{DVec2, vec2};

use super::*;
use crate::geometry::{Area, Capsule, Obstacles, Segment, angle, test_rng::TestRng};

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
struct EyeParams {
    position: Vec2,
    facing: f32,
    cone: f32,
    range: f32,
    is_periscope: bool,
    is_silvered: bool,
}

/// An ordinary eye at the origin that sees all round.
const ALL_ROUND: EyeParams = EyeParams {
    position: Vec2::ZERO,
    facing: 0.0,
    cone: 360.0,
    range: 400.0,
    is_periscope: false,
    is_silvered: false,
};

impl EyeParams {
    fn eye(self) -> Eye {
        Eye::new(self.position, self.facing, self.cone, self.range)
            .with_optics(self.is_periscope, self.is_silvered)
    }
}

/// Makes a wall from each `[ax, ay, bx, by]`.
fn walls(ends: &[[i16; 4]]) -> Vec<Capsule> {
    let point = |x: i16, y: i16| vec2(x.into(), y.into());
    let line = |&[ax, ay, bx, by]: &[i16; 4]| Segment::new(point(ax, ay), point(bx, by));
    ends.iter().map(line).map(Capsule::wall).collect()
}

impl Scene {
    /// Builds this scene's `Occluders`, and passes them to `query`.
    fn with_occluders<T>(&self, query: impl FnOnce(Occluders) -> T) -> T {
        let scenery =
            Scenery::from_shapes(self.solid.clone(), self.mirrors.clone(), self.hedges.clone());
        let dynamic_occluders = DynamicOccluders {
            smoke: Obstacles::new(self.smoke.clone()),
            ..DynamicOccluders::default()
        };
        query(Occluders::new(&scenery, &dynamic_occluders))
    }

    /// Returns the length of each reflected path to `point`, by brute force. Light takes the
    /// shortest path that touches the mirror, so a ternary search finds the bounce. `None` if a
    /// case is too borderline to judge.
    fn reference_path_lengths(&self, params: EyeParams, point: Vec2) -> Option<Vec<f32>> {
        let (from, to, mut lengths) = (params.position.as_dvec2(), point.as_dvec2(), Vec::new());
        let mut others = [&self.mirrors[..], &self.solid].concat();
        if !params.is_periscope {
            others.extend(&self.hedges);
            others.extend(self.smoke.iter().filter(|cloud| cloud.distance(params.position) > 0.0));
        }
        for (index, mirror) in self.mirrors.iter().enumerate() {
            let (a, b) = (mirror.core.a.as_dvec2(), mirror.core.b.as_dvec2());
            if (b - a).perp_dot(from - a) * (b - a).perp_dot(to - a) <= 0.0 {
                continue;
            }
            let path_length = |bounce: DVec2| from.distance(bounce) + bounce.distance(to);
            let (mut low, mut high) = (a.lerp(b, -1.0), a.lerp(b, 2.0));
            for _ in 0..50 {
                let [one, other] = [1.0, 2.0].map(|thirds| low.lerp(high, thirds / 3.0));
                (low, high) =
                    if path_length(one) < path_length(other) { (low, other) } else { (one, high) };
            }
            let bounce = low.as_vec2();
            let legs = [Segment::new(params.position, bounce), Segment::new(bounce, point)];
            let [first, second] = legs.map(Segment::length);
            let length = if params.is_silvered { second } else { first + second };
            let off_axis =
                angle::wrap_signed(angle::bearing(bounce - params.position) - params.facing).abs();
            let along = (b - a).normalize();
            // Each margin is positive if its condition for being seen is met.
            let mut margins = vec![
                (low - a).dot(along).min((b - low).dot(along)) as f32,
                params.range - length.max(first),
                if params.cone < 360.0 { params.cone / 2.0 - off_axis } else { 1.0 },
                mirror.distance(point),
            ];
            for (_, shape) in others.iter().enumerate().filter(|&(other, _)| other != index) {
                let gaps = legs.map(|leg| shape.core.distance_to_segment(leg) - shape.radius);
                margins.extend(gaps.map(|gap| if gap < 1e-5 { -1.0 } else { gap }));
            }
            match margins.into_iter().fold(f32::MAX, f32::min) {
                min_margin if min_margin.abs() < 0.01 => return None,
                min_margin if min_margin > 0.0 => lengths.push(length),
                _ => {}
            }
        }
        Some(lengths)
    }

    /// Checks paths and outlines against the reference at `count` random points. Returns how many
    /// of them were seen in a mirror.
    fn check_against_reference(&self, params: EyeParams, rng: &mut TestRng, count: usize) -> usize {
        let eye = params.eye();
        self.with_occluders(|occluders| {
            let polygons: Vec<_> =
                occluders.reflections(&eye).iter().map(|reflection| reflection.polygon()).collect();
            let areas: Vec<_> = polygons.iter().map(|corners| Area::new(corners)).collect();
            let mut seen_count = 0;
            for _ in 0..count {
                let point = params.position + rng.point(600.0) - 300.0;
                let Some(mut expected) = self.reference_path_lengths(params, point) else {
                    continue;
                };
                let reflected = occluders.paths(&eye, point).filter(|path| path.bounce.is_some());
                let mut found: Vec<_> =
                    reflected.map(|path| path.distance_squared.sqrt()).collect();
                found.sort_by(f32::total_cmp);
                expected.sort_by(f32::total_cmp);
                let context = || format!("{point} by {params:?} in {self:?}");
                assert_eq!(found.len(), expected.len(), "{}", context());
                assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 0.02));
                let containing_views =
                    occluders.mirror_views(&eye).filter(|view| view.bounds().contains(point));
                assert!(containing_views.count() >= found.len(), "{}", context());
                if areas.iter().flat_map(Area::edges).all(|edge| edge.distance(point) > 0.3) {
                    let lit_count = areas.iter().filter(|area| area.contains(point)).count();
                    assert_eq!(lit_count, expected.len(), "the outline at {}", context());
                }
                seen_count += usize::from(!found.is_empty());
            }
            seen_count
        })
    }
}

#[test]
fn reflected_sight_and_its_outlines_match_a_brute_force_reference() {
    let (mut rng, mut seen_count) = (TestRng::new(16), 0);
    for round in 0..400 {
        let scene = Scene {
            solid: rng.scene(400.0, 2, 3),
            mirrors: rng.scene(400.0, 4, 0),
            hedges: rng.scene(400.0, 1, 0),
            smoke: rng.scene(400.0, 0, 3),
        };
        let is_in_smoke = round % 7 == 0;
        let params = EyeParams {
            position: if is_in_smoke { scene.smoke[0].core.a + 1.0 } else { rng.point(400.0) },
            facing: rng.between(-360.0, 360.0),
            cone: rng.between(20.0, 480.0).min(360.0),
            range: rng.between(100.0, 500.0),
            is_periscope: round % 4 == 0,
            is_silvered: round % 3 == 0,
        };
        seen_count += scene.check_against_reference(params, &mut rng, 150);
    }
    assert!(seen_count > 3000, "{seen_count}");
}

#[test]
fn mirror_edge_cases_match_a_brute_force_reference() {
    let scene =
        |mirrors: &[[i16; 4]], solid| Scene { mirrors: walls(mirrors), solid, ..Scene::default() };
    let upright = [80, -60, 80, 60];
    let rock = |x, y| vec![Capsule::disc(vec2(x, y), 25.0)];
    let cases = [
        ("facing", scene(&[upright, [-50, -60, -50, 60]], vec![]), true),
        ("crossing", scene(&[[40, -60, 120, 60], [40, 60, 120, -60]], vec![]), true),
        ("in a corner", scene(&[upright, [80, 60, -40, 60]], vec![]), true),
        ("end to end", scene(&[[80, -60, 80, 0], [80, 0, 80, 60]], vec![]), true),
        ("met by a wall", scene(&[upright], walls(&[[40, 30, 80, 10]])), true),
        ("met from behind", scene(&[upright], walls(&[[80, 10, 140, 30]])), true),
        ("run through", scene(&[upright], walls(&[[40, 30, 140, 0]])), true),
        ("set in a wall", scene(&[upright], walls(&[[80, 60, 80, 200], [80, -60, 80, -99]])), true),
        ("half on a wall", scene(&[upright], walls(&[[80, 0, 80, 200]])), true),
        ("all on a wall", scene(&[upright], walls(&[upright])), false),
        ("overlapping a rock in front", scene(&[upright], rock(70.0, 20.0)), true),
        ("overlapping a rock behind", scene(&[upright], rock(95.0, 20.0)), true),
        ("edge-on", scene(&[[50, 50, 150, 150]], vec![]), false),
        ("under the eye", scene(&[[-50, 0, 50, 0]], vec![]), false),
        ("very close to the eye", scene(&[[-150, 1, 150, 1]], vec![]), true),
    ];
    let mut rng = TestRng::new(17);
    for (name, scene, reflects) in cases {
        let cones = [(0.0, 360.0), (10.0, 50.0), (180.0, 340.0)];
        let all_params = cones.into_iter().flat_map(|(facing, cone)| {
            [false, true].map(|is_silvered| EyeParams { facing, cone, is_silvered, ..ALL_ROUND })
        });
        let seen_count: usize =
            all_params.map(|params| scene.check_against_reference(params, &mut rng, 500)).sum();
        assert_eq!(seen_count > 20, reflects, "{name}: {seen_count}");
    }
}

#[test]
fn light_bounces_once_between_the_ends_and_the_legs_share_the_range() {
    let scene = Scene { mirrors: walls(&[[100, -50, 100, 50]]), ..Scene::default() };
    let east = |range, is_silvered| EyeParams { cone: 90.0, range, is_silvered, ..ALL_ROUND }.eye();
    let shortest_path = |eye: Eye, x, y| {
        scene.with_occluders(|occluders| occluders.shortest_path(&eye, vec2(x, y)))
    };
    let path = shortest_path(east(250.0, false), -40.0, 70.0).unwrap();
    assert_eq!((path.distance_squared, path.image), (62_500.0, vec2(240.0, 70.0)));
    assert_eq!(shortest_path(east(249.0, false), -40.0, 70.0), None);
    assert!(shortest_path(east(150.0, true), -40.0, 70.0).is_some());
    assert_eq!(shortest_path(east(99.0, true), 50.0, 70.0), None);
    // Neither a path by the mirror's very end nor a point behind the mirror is seen.
    assert_eq!(shortest_path(east(400.0, false), 0.0, 100.0), None);
    assert_eq!(shortest_path(east(400.0, false), 150.0, 0.0), None);
}

#[test]
fn a_shot_rebounds_from_a_mirror_once() {
    let scene =
        Scene { mirrors: walls(&[[50, -50, 150, 50], [50, 120, 150, 120]]), ..Scene::default() };
    for (range, end) in [(400.0, 120.0), (160.0, 60.0)] {
        let eye = EyeParams { range, ..ALL_ROUND }.eye();
        let (first, second) = scene.with_occluders(|occluders| occluders.trace_shot(&eye, Vec2::X));
        assert!(first.b.distance(vec2(100.0, 0.0)) < 0.01);
        assert!(second.unwrap().b.distance(vec2(100.0, end)) < 0.01, "{second:?}");
    }
    assert_eq!(
        scene.with_occluders(|occluders| occluders.trace_shot(&ALL_ROUND.eye(), Vec2::NEG_X)).1,
        None
    );
}
