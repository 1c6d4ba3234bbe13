//! Tests that the baked terrain matches its level.

use bevy::prelude::*;

use super::{
    Bake, Pass, Site,
    scenery::{self, SceneryContext},
    soil::Soil,
};
use crate::{
    game::{
        paint::Relief,
        sculpt::{DepthBuffer, Solid, TexelGrid},
    },
    geometry::Segment,
    level::Level,
};

const BIOMES: [&str; 4] = ["Moor", "Marsh", "Ruins", "Snow"];
const VIEW: Rect = Rect { min: vec2(-40.0, -40.0), max: vec2(440.0, 340.0) };
/// Level text for a river with a gap in its middle.
const BROKEN_RIVER: &str =
    "rivers: [(area: [(0, 120), (170, 180)]), (area: [(230, 120), (400, 180)])]";
const MARCHERS: &str = r#"waves: [(groups: [(troop: "marcher")])]"#;

/// Builds the scenery layout of a level whose file has the given `fields`.
fn site(fields: &str) -> Site {
    Site::new(&Level::parse(&format!("({fields})")).unwrap())
}

/// Builds the scenery layout of a 400 by 300 level with the given extra `fields`.
fn small_site(fields: &str) -> Site {
    site(&format!("size: (400, 300), waves: [()], {fields}"))
}

fn bake_view(site: &Site, area: Rect, pixel: f32, pass: Pass) -> Relief {
    Bake { site, barricades: &[], area, pixel, pass }.run(|| false).unwrap()
}

/// Bakes a whole 400 by 300 level with the given extra `fields`.
fn bake(fields: &str) -> Relief {
    bake_view(&small_site(fields), VIEW, 4.0, Pass::Final)
}

/// Returns the texel of one texture `layer` at a `point` of the field.
fn texel(relief: &Relief, layer: usize, point: Vec2) -> [u8; 4] {
    relief.layers[layer][relief.grid.index(relief.grid.grid_position(point).as_uvec2())]
}

fn is_wet(relief: &Relief, point: Vec2) -> bool {
    texel(relief, 0, point)[3] > 127
}

/// Builds the scenery's solids in `area`, with `scenery_unit` field units to a scenery unit.
fn solids(site: &Site, area: Rect, scenery_unit: f32) -> Vec<Solid> {
    let soil = Soil::new(site, TexelGrid::covering(area, 4.0 * scenery_unit), scenery_unit);
    scenery::build(
        &SceneryContext { site, soil: &soil, area, scenery_unit, pixel: scenery_unit },
        &[],
        true,
    )
}

#[test]
fn water_is_drawn_where_troops_wade_and_nowhere_else() {
    let river =
        "rivers: [(area: [(0, 40), (200, 120), (400, 90), (400, 160), (200, 200), (0, 110)])]";
    let (land, map) = (bake(river), small_site(river).map);
    let points = (2..38).flat_map(|x| (2..28).map(move |y| ivec2(x, y).as_vec2() * 10.0 + 5.0));
    let bank = &map.rivers.iter().next().unwrap().0;
    // Reeds lean over the water's edge.
    for point in points.filter(|&point| bank.edges().all(|edge| edge.distance(point) > 8.0)) {
        assert_eq!(is_wet(&land, point), map.rivers.contains(point), "at {point}");
    }
    assert!(is_wet(&land, vec2(430.0, 140.0)), "the river should continue past the field's edge");
}

#[test]
fn a_gap_in_a_river_is_a_dry_bridge() {
    let bridges = small_site(BROKEN_RIVER).bridges;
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
        assert!(small_site(&format!("rivers: [{rivers}]")).bridges.is_empty(), "{rivers}");
    }
}

#[test]
fn bake_is_deterministic_and_depends_on_biome_seed_name_and_palette() {
    let obstacles = "walls: [[(10, 10), (90, 90)]], rivers: [(area: [(0, 120), (400, 180)])]";
    let plain = bake(obstacles).layers;
    assert!(plain == bake(obstacles).layers);
    let tints = ["ground", "foliage", "stone", "water"]
        .map(|tint| format!("palette: ({tint}: \"#C04020\")"));
    let others =
        ["seed: 1", "name: \"Other\"", "scenery: Marsh", "scenery: Ruins", "scenery: Snow"];
    for other in others.into_iter().chain(tints.iter().map(String::as_str)) {
        assert!(plain[0] != bake(&format!("{obstacles}, {other}")).layers[0], "{other}");
    }
}

#[test]
fn a_palette_changes_the_hue_of_the_night_and_never_brightens_it() {
    let luminance = |color| LinearRgba::from_vec3(color).luminance();
    let usual = small_site("").palette.night.moon;
    for color in ["#FFFFFF", "#FF0000", "#0000FF", "#000000"] {
        let moon = small_site(&format!("palette: (night: \"{color}\")")).palette.night.moon;
        assert!(moon != usual && luminance(moon) < 1.01 * luminance(usual), "{color} gives {moon}");
    }
    let error = Level::parse("(size: (9, 9), waves: [], palette: (night: \"red\"))").unwrap_err();
    assert!(error.to_string().contains("\"red\" is not a colour"), "{error}");
}

#[test]
fn inside_the_field_only_obstacles_and_the_village_are_tall() {
    let (wall, rock) = (Segment::new(vec2(300.0, 400.0), vec2(600.0, 440.0)), vec2(800.0, 300.0));
    let obstacles = "walls: [[(300, 400), (600, 440)]], rocks: [(at: (800, 300), radius: 25)],
        rivers: [(area: [(0, 200), (1040, 250)])], terraces: [(area: [(100, 300), (200, 380)])]";
    for biome in BIOMES {
        let site = site(&format!("size: (1040, 600), scenery: {biome}, {obstacles}, {MARCHERS}"));
        let solids = solids(&site, Rect::new(-60.0, -60.0, 1100.0, 660.0), 1.0);
        // The surrounding trees overhang the edge a little.
        let lattice = TexelGrid::covering(Rect::new(24.0, 24.0, 1016.0, 576.0), 2.0);
        let mut from_above = DepthBuffer::new(lattice, 0.0, 0.0);
        from_above.draw(&solids);
        let height_at =
            |at| from_above.heights[lattice.index(lattice.grid_position(at).as_uvec2())];
        for at in
            lattice.cells().map(|cell| lattice.centre(cell)).filter(|&at| height_at(at) > 11.0)
        {
            let is_house = site.houses.iter().any(|house| house.at.distance(at) < 24.0);
            assert!(
                is_house || wall.distance(at) < 10.0 || rock.distance(at) < 29.0,
                "{biome}: {at}"
            );
        }
        assert!(
            height_at(rock) > 11.0 && wall.samples(30.0).all(|at| height_at(at) > 4.0),
            "{biome}"
        );
    }
}

#[test]
fn a_wall_face_is_lit_from_the_ground_in_front_of_it() {
    let site = small_site("walls: [[(100, 150), (300, 150)]]");
    let relief = bake_view(&site, Rect::new(150.0, 120.0, 250.0, 180.0), 1.0, Pass::Final);
    // The offset to a texel's foot is stored as its square root, out of 64 units.
    let foot = |at: Vec2| {
        let root = (f32::from(texel(&relief, 1, at)[3]) - 128.0) / 127.0;
        at.y + 64.0 * root * root.abs()
    };
    let on_face = Vec::from_iter((160..240).map(|x| foot(vec2(x as f32, 146.5))));
    assert!(on_face.iter().all(|&y| y < 147.0), "{on_face:?}");
    assert!(on_face.iter().filter(|&&y| y < 141.0).count() > 50, "{on_face:?}");
}

#[test]
fn a_track_goes_round_a_wall_as_marchers_do_and_fliers_leave_none() {
    let level = |troop| {
        site(&format!(
            r#"size: (400, 300), walls: [[(100, 150), (260, 150)]], gates: {{"in": [(200, 300)], "out": [(200, 0)]}},
            waves: [(groups: [(troop: "{troop}", from: "in", to: "out")])]"#
        ))
    };
    let tracks = level("marcher").tracks;
    let [track] = &tracks[..] else { panic!("{tracks:?}") };
    assert!(track[0].y > 290.0 && track[track.len() - 1].y < 10.0, "{track:?}");
    assert!(track.iter().any(|at| at.distance(vec2(260.0, 150.0)) < 15.0), "{track:?}");
    assert!(level("wasp").tracks.is_empty());
}

#[test]
fn there_is_a_house_for_each_life_on_open_ground_by_the_exit() {
    let obstacles =
        "rivers: [(area: [(480, 0), (540, 600)])], rocks: [(at: (600, 20), radius: 30)]";
    let site = site(&format!("size: (1040, 600), lives: 10, {obstacles}, {MARCHERS}"));
    assert_eq!(site.houses.len(), 10);
    for house in site.houses {
        assert!(house.at.y < 90.0 && house.at.distance(vec2(600.0, 20.0)) > 45.0, "{}", house.at);
        assert!(!site.map.rivers.contains(house.at));
    }
}

#[test]
fn a_field_of_any_shape_bakes_in_any_view() {
    for (size, biome) in
        [(1, 1), (100, 100), (20_000, 100), (20_000, 20_000)].into_iter().zip(BIOMES)
    {
        let site = site(&format!("size: {size:?}, scenery: {biome}, waves: [()]"));
        for side in [0.5, 300.0, 1.2 * site.map.size.x] {
            let area = Rect::from_center_size(site.map.size, Vec2::splat(side));
            let baked = bake_view(&site, area, side / 20.0, Pass::Draft);
            let is_black = |texel: &&[u8; 4]| texel[..3] == [0; 3];
            assert_eq!(baked.layers[0].iter().filter(is_black).count(), 0, "{size:?} at {side}");
        }
    }
}

#[test]
fn a_map_with_thousands_of_walls_takes_one_solid_for_each() {
    let wall = |index: u32| {
        let (x, y) = (index % 100 * 200 + 20, index / 100 * 200 + 20);
        format!("[({x}, {y}), ({}, {})]", x + 150, y + 60)
    };
    let (walls, area) =
        (Vec::from_iter((0..10_000).map(wall)).join(","), Rect::new(0.0, 0.0, 2e4, 2e4));
    let [bare, walled] = ["", &walls].map(|walls| {
        solids(&site(&format!("size: (20000, 20000), walls: [{walls}], waves: [()]")), area, 32.0)
            .len()
    });
    assert_eq!(walled - bare, 10_000);
    assert!(bare < 30_000, "{bare}");
}

#[test]
fn a_cancelled_bake_returns_none() {
    let bake =
        Bake { site: &small_site(""), barricades: &[], area: VIEW, pixel: 4.0, pass: Pass::Final };
    assert!(bake.run(|| true).is_none());
}
