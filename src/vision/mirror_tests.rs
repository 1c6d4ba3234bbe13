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
    bounces: u8,
}

/// An ordinary eye at the origin that sees all round.
const ALL_ROUND: EyeParams = EyeParams {
    position: Vec2::ZERO,
    facing: 0.0,
    cone: 360.0,
    range: 400.0,
    is_periscope: false,
    is_silvered: false,
    bounces: 1,
};

impl EyeParams {
    fn eye(self) -> Eye {
        Eye::new(self.position, self.facing, self.cone, self.range)
            .with_optics(self.is_periscope, self.is_silvered)
            .with_max_bounces(Some(self.bounces))
    }
}

/// Makes a wall from each `[ax, ay, bx, by]`.
fn walls(ends: &[[i16; 4]]) -> Vec<Capsule> {
    let point = |x: i16, y: i16| vec2(x.into(), y.into());
    let line = |&[ax, ay, bx, by]: &[i16; 4]| Segment::new(point(ax, ay), point(bx, by));
    ends.iter().map(line).map(Capsule::wall).collect()
}

/// Returns the corners of the path from `eye` to `point` that rebounds from the endless line of
/// each of `mirrors` in turn, if there is one. It finds the path as a gunner would: it fires a ray,
/// sees which side of the point it passes, and halves the error until the ray hits.
fn shoot_at(eye: Vec2, mirrors: &[Segment], point: Vec2) -> Option<Vec<Vec2>> {
    // Returns the corners of a ray through a point of the first mirror, how far to one side of
    // `point` it passes, and whether every leg runs forward.
    let fire = |fraction: f64| {
        let aim = mirrors[0].a.as_dvec2().lerp(mirrors[0].b.as_dvec2(), fraction);
        let (mut at, mut direction) = (eye.as_dvec2(), (aim - eye.as_dvec2()).normalize());
        let (mut corners, mut is_forward) = ([eye; MAX_BOUNCES + 2], true);
        for (mirror, corner) in mirrors.iter().zip(&mut corners[1..]) {
            let normal = (mirror.b.as_dvec2() - mirror.a.as_dvec2()).perp().normalize();
            let length = (mirror.a.as_dvec2() - at).dot(normal) / direction.dot(normal);
            (at, is_forward) = (at + direction * length, is_forward && length > -0.005);
            (direction, *corner) = (direction.reflect(normal), at.as_vec2());
        }
        let rest: DVec2 = point.as_dvec2() - at;
        (corners, direction.perp_dot(rest), is_forward && direction.dot(rest) > 0.0)
    };
    let (mut low, mut high) = (-0.1, 1.1);
    let side = fire(low).1.signum();
    if fire(high).1.signum() == side {
        return None;
    }
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        (low, high) = if fire(middle).1.signum() == side { (middle, high) } else { (low, middle) };
    }
    let (corners, _, is_forward) = fire(low);
    is_forward.then(|| [&corners[..=mirrors.len()], &[point]].concat())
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

    /// Returns the length of each reflected path to `point`, by brute force over every sequence of
    /// mirrors. `None` if a case is too borderline to judge.
    fn reference_path_lengths(&self, params: EyeParams, point: Vec2) -> Option<Vec<f32>> {
        let (mut sequences, mut lengths) = (vec![Vec::new()], Vec::new());
        for _ in 0..params.bounces {
            let longer = sequences.iter().flat_map(|sequence: &Vec<usize>| {
                let next = (0..self.mirrors.len()).filter(|next| sequence.last() != Some(next));
                next.map(|next| [&sequence[..], &[next]].concat())
            });
            sequences = longer.collect();
            for sequence in &sequences {
                lengths.extend(self.reference_path_length(params, sequence, point)?);
            }
        }
        Some(lengths)
    }

    /// Returns the length of the path to `point` by the mirrors in `sequence`, if there is one. The
    /// outer `None` is a borderline case.
    fn reference_path_length(
        &self,
        params: EyeParams,
        sequence: &[usize],
        point: Vec2,
    ) -> Option<Option<f32>> {
        let mirrors = Vec::from_iter(sequence.iter().map(|&index| self.mirrors[index].core));
        let Some(corners) = shoot_at(params.position, &mirrors, point) else { return Some(None) };
        let legs = Vec::from_iter(Segment::polyline(&corners));
        let counted = legs.iter().skip(params.is_silvered.into());
        let length: f32 = counted.map(|leg| leg.length()).sum();
        let off_axis =
            angle::wrap_signed(angle::bearing(corners[1] - corners[0]) - params.facing).abs();

        // Each margin is positive if its condition for being seen is met.
        let mut margins = vec![
            params.range - length.max(legs[0].length()),
            if params.cone < 360.0 { params.cone / 2.0 - off_axis } else { 1.0 },
            mirrors[mirrors.len() - 1].distance(point),
        ];
        // Where two mirrors cross, a path can bounce twice in one place.
        margins.extend(legs.iter().map(|leg| leg.length()));
        for (&Segment { a, b }, &bounce) in mirrors.iter().zip(&corners[1..]) {
            let along = (b - a).normalize();
            margins.push((bounce - a).dot(along).min((b - bounce).dot(along)));
        }
        let mut others = [&self.mirrors[..], &self.solid].concat();
        if !params.is_periscope {
            others.extend(&self.hedges);
            others.extend(self.smoke.iter().filter(|cloud| cloud.distance(params.position) > 0.0));
        }
        for (index, leg) in legs.iter().enumerate() {
            let own = &sequence[index.saturating_sub(1)..sequence.len().min(index + 1)];
            for (_, shape) in others.iter().enumerate().filter(|(other, _)| !own.contains(other)) {
                let gap = shape.core.distance_to_segment(*leg) - shape.radius;
                margins.push(if gap < 1e-4 { -1.0 } else { gap });
            }
        }
        let min_margin = margins.into_iter().fold(f32::MAX, f32::min);
        (min_margin.abs() >= 0.01).then_some((min_margin > 0.0).then_some(length))
    }

    /// Checks paths and outlines against the reference at `count` random points. Returns how many
    /// of them were seen by the greatest number of bounces that the eye allows.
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
                let reflected = occluders
                    .view(&eye)
                    .paths(point)
                    .into_iter()
                    .filter(|path| !path.bounces.is_empty());
                let mut found: Vec<_> =
                    reflected.map(|path| path.distance_squared.sqrt()).collect();
                found.sort_by(f32::total_cmp);
                expected.sort_by(f32::total_cmp);
                let context = || format!("{point} by {params:?} in {self:?}");
                assert_eq!(found.len(), expected.len(), "{}", context());
                assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 0.02));
                let containing_views = occluders
                    .mirror_views(&eye)
                    .into_iter()
                    .filter(|view| view.bounds().contains(point));
                assert!(containing_views.count() >= found.len(), "{}", context());
                if areas.iter().flat_map(Area::edges).all(|edge| edge.distance(point) > 0.3) {
                    let lit_count = areas.iter().filter(|area| area.contains(point)).count();
                    assert_eq!(lit_count, expected.len(), "the outline at {}", context());
                }
                let mut paths = occluders.view(&eye).paths(point).into_iter();
                seen_count += usize::from(
                    paths.any(|path| path.bounces.len() == usize::from(params.bounces)),
                );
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
            bounces: 1,
        };
        seen_count += scene.check_against_reference(params, &mut rng, 150);
    }
    assert!(seen_count > 3000, "{seen_count}");
}

#[test]
fn two_and_three_bounces_match_a_brute_force_reference() {
    let (mut rng, mut seen_counts) = (TestRng::new(30), [0; 2]);
    for round in 0..400 {
        let scene = Scene {
            solid: rng.scene(400.0, 1, 2),
            mirrors: rng.scene(400.0, 5, 0),
            hedges: rng.scene(400.0, round % 2, 0),
            smoke: rng.scene(400.0, 0, 1),
        };
        let params = EyeParams {
            position: rng.point(400.0),
            facing: rng.between(-360.0, 360.0),
            cone: rng.between(20.0, 600.0).min(360.0),
            range: rng.between(300.0, 900.0),
            is_periscope: round % 5 == 0,
            is_silvered: round % 3 == 0,
            bounces: 2 + (round / 2 % 2) as u8,
        };
        seen_counts[usize::from(params.bounces) - 2] +=
            scene.check_against_reference(params, &mut rng, 100);
    }
    assert!(seen_counts.iter().all(|&count| count > 100), "{seen_counts:?}");
}

#[test]
fn mirrors_that_face_each_other_match_a_brute_force_reference() {
    let corridor = [[-200, 40, 200, 40], [-200, -30, 200, -30]];
    let rock = vec![Capsule::disc(vec2(70.0, 10.0), 9.0)];
    let cases: [(&str, &[[i16; 4]], _); 6] = [
        ("a corridor", &corridor, vec![]),
        ("a corridor with a rock", &corridor, rock),
        ("a corridor with a wall across", &corridor, walls(&[[90, -60, 60, 10]])),
        ("a wedge", &[[150, 0, -100, 70], [150, 0, -100, -70]], vec![]),
        ("a closed triangle", &[[90, 0, -60, 80], [-60, 80, -60, -80], [-60, -80, 90, 0]], vec![]),
        (
            "rows that hide each other",
            &[corridor[0], corridor[1], [-90, 60, 90, 60], [-90, -50, 90, -50]],
            vec![],
        ),
    ];
    let mut rng = TestRng::new(31);
    for (name, mirrors, solid) in cases {
        let scene = Scene { mirrors: walls(mirrors), solid, ..Scene::default() };
        for bounces in [2, 3] {
            let eyes = [(0.0, 360.0, false), (60.0, 50.0, false), (70.0, 200.0, true)];
            let seen_counts = eyes.map(|(facing, cone, is_silvered)| {
                let params = EyeParams { facing, cone, is_silvered, bounces, ..ALL_ROUND };
                scene.check_against_reference(params, &mut rng, 600)
            });
            assert!(seen_counts.iter().sum::<usize>() > 20, "{name}, {bounces}: {seen_counts:?}");
        }
    }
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
        scene.with_occluders(|occluders| occluders.view(&eye).shortest_path(vec2(x, y)))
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
fn a_shot_rebounds_as_often_as_its_eye_allows() {
    let scene =
        Scene { mirrors: walls(&[[50, -50, 150, 50], [50, 120, 150, 120]]), ..Scene::default() };
    let trace = |range, bounces, direction| {
        let eye = EyeParams { range, bounces, ..ALL_ROUND }.eye();
        let Shot { bounces, end } =
            scene.with_occluders(|occluders| occluders.trace_shot(&eye, direction));
        Vec::from_iter(
            bounces.iter().chain([&end]).map(|corner| corner.round().as_ivec2().to_array()),
        )
    };
    assert_eq!(trace(400.0, 1, Vec2::X), [[100, 0], [100, 120]]);
    assert_eq!(trace(160.0, 1, Vec2::X), [[100, 0], [100, 60]]);
    assert_eq!(trace(400.0, 2, Vec2::X), [[100, 0], [100, 120], [100, 0]]);
    assert_eq!(trace(400.0, 3, Vec2::X), [[100, 0], [100, 120], [100, 0], [40, 0]]);
    assert_eq!(trace(400.0, 3, Vec2::NEG_X), [[-400, 0]]);
}
