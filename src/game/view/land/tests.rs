//! The baked land, against the level that it is of.

use bevy::prelude::*;

use super::Land;
use crate::{game::paint::Raster, level::Level};

const BROKEN_RIVER: &str =
    "rivers: [(area: [(0, 120), (170, 180)]), (area: [(230, 120), (400, 180)])]";

fn level(fields: &str) -> Level {
    Level::parse(&format!("(size: (400, 300), waves: [()], {fields})")).unwrap()
}

fn bake(fields: &str) -> Raster {
    Land::of(&level(fields)).bake(Rect::new(-40.0, -40.0, 440.0, 340.0), 4.0)
}

fn is_wet(land: &Raster, point: Vec2) -> bool {
    let spot = land.locate(point).as_uvec2();
    land.texels[(spot.y * land.size.x + spot.x) as usize].w < 0.5
}

#[test]
fn water_is_drawn_where_troops_wade_and_nowhere_else() {
    let river =
        "rivers: [(area: [(0, 40), (200, 120), (400, 90), (400, 160), (200, 200), (0, 110)])]";
    let (land, map) = (bake(river), level(river).map);
    let points = (0..40).flat_map(|x| (0..30).map(move |y| ivec2(x, y).as_vec2() * 10.0 + 5.0));
    let bank = &map.rivers.iter().next().unwrap().0;
    for point in points.filter(|&point| bank.edges().all(|edge| edge.distance(point) > 6.0)) {
        assert_eq!(is_wet(&land, point), map.rivers.contains(point), "at {point}");
    }
    assert!(is_wet(&land, vec2(430.0, 125.0)), "it runs on past the edge");
}

#[test]
fn a_gap_in_a_river_is_a_dry_bridge() {
    let bridges = Land::of(&level(BROKEN_RIVER)).bridges;
    assert_eq!(bridges.len(), 1);
    assert_eq!(bridges[0].deck.bounds(), Rect::new(170.0, 120.0, 230.0, 180.0));
    assert!(!is_wet(&bake(BROKEN_RIVER), vec2(200.0, 150.0)));
}

#[test]
fn rivers_side_by_side_or_far_apart_have_no_bridge() {
    for rivers in [
        "(area: [(0, 100), (400, 130)]), (area: [(0, 160), (400, 190)])",
        "(area: [(0, 120), (100, 150)]), (area: [(300, 120), (400, 150)])",
        "(area: [(0, 120), (200, 150)]), (area: [(200, 120), (400, 150)])",
    ] {
        assert!(Land::of(&level(&format!("rivers: [{rivers}]"))).bridges.is_empty(), "{rivers}");
    }
}

#[test]
fn the_land_follows_the_region_seed_and_name_but_not_the_walls() {
    let plain = bake("").texels;
    assert!(plain == bake("walls: [[(10, 10), (90, 90)]]").texels);
    for other in ["seed: 1", "name: \"Other\"", "scenery: Marsh", "scenery: Ruins", "scenery: Snow"]
    {
        assert!(plain != bake(other).texels, "{other}");
    }
}

#[test]
fn a_field_of_any_shape_bakes_in_any_view() {
    for size in [vec2(100.0, 100.0), vec2(20_000.0, 100.0), vec2(20_000.0, 20_000.0)] {
        let text = format!("(size: ({}, {}), waves: [()])", size.x, size.y);
        let land = Land::of(&Level::parse(&text).unwrap());
        for side in [0.5, 300.0, 1.2 * size.x] {
            let baked = land.bake(Rect::from_center_size(size, Vec2::splat(side)), side / 20.0);
            assert!(
                baked.texels.iter().all(|texel| texel.is_finite() && texel.min_element() >= 0.0)
            );
        }
    }
}
