//! Tests edge cases that other games got wrong, and compares random scenes with a brute-force
//! reference.

use std::f64::consts::PI;

use bevy::math::vec2;

use super::*;
use crate::geometry::{Area, Capsule, Obstacles, Segment, angle, test_rng::TestRng};

/// Makes scenery with a wall for each `[ax, ay, bx, by]`.
fn walls(ends: &[[i16; 4]]) -> Scenery {
    let point = |x: i16, y: i16| vec2(x.into(), y.into());
    Scenery::new(ends.iter().map(|&[ax, ay, bx, by]| [point(ax, ay), point(bx, by)]), [])
}

/// Returns an eye at the origin with a range of 300.
fn eye(facing: f32, cone: f32) -> Eye {
    Eye::new(Vec2::ZERO, facing, cone, 300.0)
}

/// Looks at a point from an eye at the origin that sees all round.
fn look(scenery: &Scenery, x: f32, y: f32) -> Result<(), Hidden> {
    scenery.look(&eye(0.0, 360.0), vec2(x, y))
}

/// Returns the area that `eye` sees.
fn area(scenery: &Scenery, eye: Eye) -> f64 {
    Area::polygon_area(&scenery.outline(&eye))
}

const BLOCKED: Result<(), Hidden> = Err(Hidden::Blocked);

#[test]
fn a_wall_blocks_sight_whichever_end_comes_first() {
    assert_eq!(look(&walls(&[[30, 150, 20, 50]]), 45.0, 170.0), BLOCKED);
    assert_eq!(look(&walls(&[[20, 50, 30, 150]]), 45.0, 170.0), BLOCKED);
    assert_eq!(look(&walls(&[[-30, 150, -20, 50]]), -45.0, 170.0), BLOCKED);
    assert_eq!(look(&walls(&[[20, 150, 20, 50]]), 40.0, 200.0), BLOCKED);
}

#[test]
fn sight_does_not_pass_between_joined_walls() {
    assert_eq!(look(&walls(&[[-50, 100, 0, 100], [0, 100, 50, 100]]), 0.0, 200.0), BLOCKED);
    let joint = vec2(0.1, 0.3);
    for other_end in [vec2(5.0, 0.3), vec2(-5.0, 2.0)] {
        let scenery = Scenery::new([[vec2(-5.0, 0.3), joint], [joint, other_end]], []);
        assert_eq!(look(&scenery, 0.3, 0.9), BLOCKED);
    }
}

#[test]
fn collinear_wall_ends_due_west_behave_like_those_due_east() {
    let west = walls(&[[-50, 0, -50, 30], [-100, 0, -100, -30]]);
    let east = walls(&[[50, 0, 50, 30], [100, 0, 100, -30]]);
    for y in [10.0, -10.0] {
        assert_eq!(west.look(&eye(180.0, 90.0), vec2(-200.0, y)), BLOCKED);
    }
    for cone in [90.0, 360.0] {
        assert!((area(&west, eye(180.0, cone)) / area(&east, eye(0.0, cone)) - 1.0).abs() < 1e-4);
    }
}

#[test]
fn a_narrow_cone_stops_at_a_long_wall() {
    let outline = walls(&[[50, -500, 50, 500]]).outline(&eye(0.0, 4.0));
    assert_eq!(outline.len(), 3);
    assert!(outline[1..].iter().all(|corner| (corner.x - 50.0).abs() < 1e-3));
}

#[test]
fn a_wall_seen_edge_on_hides_only_its_line() {
    let scenery = walls(&[[50, 0, 100, 0]]);
    assert!((area(&scenery, eye(0.0, 360.0)) / (PI * 300.0 * 300.0) - 1.0).abs() < 5e-4);
    assert_eq!(look(&scenery, 150.0, 1.0), Ok(()));
    assert_eq!(look(&scenery, 150.0, 0.0), BLOCKED);
    assert_eq!(look(&scenery, 40.0, 0.0), Ok(()));
}

#[test]
fn crossing_walls_make_a_corner_and_a_repeat_changes_nothing() {
    let (one, other) = ([50, -50, 150, 50], [50, 50, 150, -50]);
    let outline = walls(&[one, other]).outline(&eye(0.0, 120.0));
    assert!(outline.iter().any(|corner| corner.distance(vec2(100.0, 0.0)) < 1e-3));
    let repeated = walls(&[one, other, one]).outline(&eye(0.0, 120.0));
    assert_eq!(repeated.len(), outline.len());
    assert!(repeated.iter().zip(&outline).all(|(a, b)| a.abs_diff_eq(*b, 1e-6)));
}

#[test]
fn a_cone_angle_is_its_full_width_up_to_360_degrees() {
    let open = Scenery::default();
    assert_eq!(open.look(&eye(0.0, 270.0), vec2(-50.0, 100.0)), Ok(()));
    assert_eq!(open.look(&eye(0.0, 270.0), vec2(-100.0, 50.0)), Err(Hidden::Cone));
    assert_eq!(open.look(&eye(0.0, 60.0), vec2(50.0, 50.0)), Err(Hidden::Cone));
    assert_eq!(open.look(&eye(0.0, 0.0), vec2(-50.0, 0.0)), Err(Hidden::Cone));
    assert_eq!(open.look(&eye(0.0, 60.0), Vec2::ZERO), Ok(()));
    assert_eq!(open.look(&eye(angle::bearing(vec2(1.0, 5.0)), 360.0), vec2(-1.0, -5.0)), Ok(()));
}

#[test]
fn the_edges_of_range_and_cone_are_inside() {
    let open = Scenery::default();
    assert_eq!(open.look(&eye(90.0, 90.0), vec2(100.0, 100.0)), Ok(()));
    assert_eq!(open.look(&eye(90.0, 90.0), vec2(100.01, 100.0)), Err(Hidden::Cone));
    assert_eq!(open.look(&eye(90.0, 180.0), vec2(-300.0, 0.0)), Ok(()));
    assert_eq!(open.look(&eye(90.0, 90.0), vec2(180.0, 240.0)), Ok(()));
    assert_eq!(open.look(&eye(90.0, 90.0), vec2(180.0, 240.01)), Err(Hidden::Range));
}

#[test]
fn a_thin_rock_far_away_casts_its_shadow() {
    let scenery = Scenery::new([], [(vec2(280.0, 0.0), 2.0)]);
    assert_eq!(look(&scenery, 295.0, 1.0), BLOCKED);
    assert!(!Area::new(&scenery.outline(&eye(0.0, 160.0))).contains(vec2(295.0, 1.0)));
}

#[test]
fn arcs_stay_on_the_range_circle() {
    let outline = Scenery::default().outline(&eye(33.0, 160.0));
    assert!(outline.iter().all(|corner| corner.length() <= 300.0001));
    assert!(Segment::polyline(&outline[1..]).all(|chord| chord.point_at(0.5).length() >= 299.75));
}

#[test]
fn a_body_hides_neither_its_inside_nor_an_eye_inside_it() {
    let (open, bodies) =
        (Scenery::default(), Obstacles::new(vec![Capsule::disc(vec2(100.0, 0.0), 15.0); 2]));
    let dynamic_occluders = DynamicOccluders { bodies, ..DynamicOccluders::default() };
    let occluders = Occluders::new(&open, &dynamic_occluders);
    assert_eq!(occluders.look(&eye(0.0, 40.0), vec2(100.0, 0.0)), Ok(()));
    assert_eq!(occluders.look(&eye(0.0, 40.0), vec2(110.0, 0.0)), Ok(()));
    assert_eq!(occluders.look(&eye(0.0, 40.0), vec2(120.0, 0.0)), BLOCKED);
    assert_eq!(
        occluders.look(&Eye::new(vec2(95.0, 0.0), 0.0, 40.0, 300.0), vec2(200.0, 0.0)),
        Ok(())
    );
}

#[test]
fn sight_and_outline_match_a_brute_force_reference() {
    let mut rng = TestRng::new(3);
    let mut seen_count = 0;
    for _ in 0..150 {
        let shapes = rng.scene(500.0, 14, 6);
        let scenery = Scenery::from_shapes(shapes.clone(), vec![], vec![]);
        let (facing, cone) = (rng.between(-720.0, 720.0), rng.between(5.0, 420.0).min(360.0));
        let eye = Eye::new(rng.point(500.0), facing, cone, rng.between(50.0, 400.0));
        let outline = Area::new(&scenery.outline(&eye));
        for _ in 0..150 {
            let point = eye.position + rng.point(400.0) - 200.0;
            let line = Segment::new(eye.position, point);
            let expected = line.length() <= eye.range
                && angle::wrap_signed(angle::bearing(point - eye.position) - facing).abs()
                    <= cone / 2.0
                && shapes.iter().all(|shape| shape.core.distance_to_segment(line) > shape.radius);
            assert_eq!(scenery.look(&eye, point).is_ok(), expected, "{eye:?} to {point}");
            let is_blocked = || scenery.occluders().cache_for(&eye).is_blocked(point);
            assert_eq!(eye.contains(point) && !is_blocked(), expected);
            assert!(!expected || eye.bounds().contains(point));
            if outline.edges().all(|edge| edge.distance(point) > 0.25) {
                assert_eq!(outline.contains(point), expected, "{eye:?} outline at {point}");
            }
            seen_count += usize::from(expected);
        }
    }
    assert!(seen_count > 2000);
}

#[test]
fn the_occlusion_cache_matches_single_queries_even_at_the_ends_of_walls() {
    let (mut rng, mut counts) = (TestRng::new(14), [0; 2]);
    for round in 0..150 {
        let (side, corner) = [(600.0, 0.0), (600.0, 19_000.0), (20_000.0, 0.0)][round % 3];
        let moved = |Capsule { core, radius }| Capsule {
            core: Segment::new(core.a + corner, core.b + corner),
            radius,
        };
        let shapes: Vec<_> = rng.scene(side, 14, 8).into_iter().map(moved).collect();
        let bodies = rng.scene(side, 0, round % 2 * 60).into_iter().map(moved).collect();
        let (scenery, bodies) =
            (Scenery::from_shapes(shapes.clone(), vec![], vec![]), Obstacles::new(bodies));
        let smoke = rng.scene(side, 0, round % 5 / 3 * 9).into_iter().map(moved).collect();
        let dynamic_occluders = DynamicOccluders { bodies, smoke: Obstacles::new(smoke) };
        let beside_a_wall = shapes[0].core.point_at(0.3) + rng.point(0.2);
        let at = if round % 5 == 0 { beside_a_wall } else { rng.point(side) + corner };
        let eye = Eye::new(at, rng.between(0.0, 360.0), rng.between(90.0, 500.0), side);
        let occluders = Occluders::new(&scenery, &dynamic_occluders);
        let cache = occluders.cache_for(&eye);
        let grazing_points =
            shapes.iter().chain(dynamic_occluders.bodies.shapes()).flat_map(|shape| {
                let rim = (shape.core.a - at).perp().normalize_or_zero() * shape.radius;
                [shape.core.a + rim, shape.core.b - rim].map(|end| [end, at + (end - at) * 1.5])
            });
        let random_points = (0..400).map(|_| rng.point(side) + corner);
        for point in random_points.chain(grazing_points.flatten()).chain([at]) {
            let is_seen = occluders.look(&eye, point).is_ok();
            assert_eq!(
                eye.contains(point) && !cache.is_blocked(point),
                is_seen,
                "round {round}: {point} from {at}"
            );
            counts[usize::from(is_seen)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 5000), "{counts:?}");
}
