//! Tests that troops of similar size share pathfinding data, without losing any route by it.

use super::*;

#[test]
fn groups_of_similar_size_share_pathfinding_data() {
    let level = level(
        r#"(size: (400, 400), troop_kinds: {"a": (like: "mite", radius: 4.1), "b": (like: "mite", radius: 4.2)},
            waves: [(groups: [(troop: "a"), (troop: "b", via: ["left"])])])"#,
    );
    let terrain = level.map.terrain(0, &[]);
    let [a, b] = [0, 1].map(|index| {
        let group = &level.waves[0].groups[index];
        terrain.nav_route(group, level.troop_kind(group))
    });
    assert!(std::ptr::eq(a.flow_field(0), b.flow_field(1)));
}

#[test]
fn a_gate_that_fits_only_the_smallest_troop_of_a_size_class_is_reached() {
    let level = level(
        r#"(size: (400, 400), walls: [[(100, 100), (300, 100)]], gates: {"out": [(200, 95.9)]},
            troop_kinds: {"a": (like: "mite", radius: 4.01)}, waves: [(groups: [(troop: "a", to: "out")])])"#,
    );
    assert_walks_cleanly(&level, 60.0);
}

#[test]
fn tiny_troops_of_every_gait_get_round_long_walls_on_coarse_tiles() {
    let gaits = ["March", "Dodge", "Sneak"];
    let kinds = gaits
        .map(|gait| format!(r#""{gait}": (health: 1, speed: 200, radius: 0.5, gait: {gait}),"#));
    let groups = gaits.map(|gait| format!(r#"(troop: "{gait}", count: 6, every: 0),"#));
    // A sharp V-shaped dead end, with a stack of long walls below it.
    let shelves: String =
        (2..20).map(|row| format!("[(200, {}), (2800, {})],", 50 * row, 50 * row + 30)).collect();
    let level = level(&format!(
        "(size: (3000, 3000), walls: [{shelves} [(900, 2800), (1500, 1100), (2100, 2800)]],
          troop_kinds: {{{}}}, waves: [(groups: [{}])])",
        kinds.concat(),
        groups.concat(),
    ));
    assert!(level.map.terrain(0, &[]).ground.grid_radius_for(0.5) >= 2.0);
    assert_walks_cleanly(&level, 300.0);
}
