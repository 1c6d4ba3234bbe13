//! Compares the tree's searches and links with scans of every tile.

use std::collections::BTreeSet;

use super::*;
use crate::geometry::test_rng::TestRng;

/// Returns a tree of random walls and rocks. A large field has more cells than shortcuts.
fn random_tree(rng: &mut TestRng, side: f32) -> TileTree {
    let obstacles = Obstacles::new(rng.scene(side, 4, 3));
    TileTree::new(
        Vec2::new(side, 0.7 * side),
        &obstacles,
        &Areas::new(Vec::new()),
        rng.between(4.0, 9.0),
    )
}

#[test]
fn the_tile_at_a_point_and_the_nearest_tile_are_those_that_a_scan_finds() {
    let mut rng = TestRng::new(3);
    for side in [200.0, 900.0, 4000.0] {
        let tree = random_tree(&mut rng, side);
        for _ in 0..300 {
            let point = rng.point(side) * Vec2::new(1.0, 0.7);
            let cell = (point / tree.cell_size).as_uvec2();
            let has_cell =
                |tile: &Tile| cell.cmpge(tile.cells.min).all() && cell.cmplt(tile.cells.max).all();
            assert_eq!(
                tree.tile_at(point).map(|id| id as usize),
                tree.tiles.iter().position(has_cell)
            );

            let accept = |tile: &Tile| !has_cell(tile) && tile.cells.min.x.is_multiple_of(3);
            let distance = |tile: &Tile| {
                let Rect { min, max } = tree.centres(tile.cells);
                point.distance_squared(point.clamp(min, max))
            };
            assert_eq!(
                tree.nearest_tile(point, f32::INFINITY, accept).map(|id| distance(tree.tile(id))),
                tree.tiles.iter().filter(|tile| accept(tile)).map(distance).reduce(f32::min)
            );
        }
    }
}

#[test]
fn tiles_are_linked_across_every_side_and_every_corner_with_free_cells_beside_it() {
    let mut rng = TestRng::new(4);
    for side in [200.0, 900.0, 2500.0] {
        let (tree, mut expected) = (random_tree(&mut rng, side), BTreeSet::new());
        let UVec2 { x: columns, y: rows } = tree.all_cells.max;
        for (x, y) in (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y))) {
            let square = [(0, 0), (1, 0), (0, 1), (1, 1)];
            let tiles = square.map(|(dx, dy)| tree.tile_of_cell(UVec2::new(x + dx, y + dy)));
            let pair_count = if tiles.contains(&None) { 2 } else { 4 };
            for (first, second) in [(0, 1), (0, 2), (0, 3), (1, 2)].into_iter().take(pair_count) {
                if let Some((a, b)) = tiles[first].zip(tiles[second]).filter(|(a, b)| a != b) {
                    expected.extend([(a, b), (b, a)]);
                }
            }
        }
        let ids = 0..tree.tiles.len() as TileId;
        let mut links =
            Vec::from_iter(ids.flat_map(|a| tree.neighbours(a).iter().map(move |&b| (a, b))));
        links.sort_unstable();
        assert!(links.iter().eq(&expected), "the links differ on a field {side} wide");
    }
}
