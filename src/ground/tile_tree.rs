//! Divides the free space of the field into rectangular tiles, which form the pathfinding graph.
//!
//! The field is covered by a lattice of cells, each about one troop radius wide. A cell is free if
//! its centre is far enough from every obstacle. Storing every cell would take too much memory on a
//! large field, so the lattice is built as a k-d tree. Starting from the whole field, each
//! rectangle of cells is split in half across its longer side until it is entirely free or entirely
//! blocked. The free leaves are the tiles, which are small beside obstacles and large on open
//! ground.
//!
//! Tiles that touch are then linked as neighbours, and a flood fill labels the connected regions.
//! Whether one point can be reached from another is then just a comparison of their regions.
//!
//! The result is conservative. A gap of two troop diameters always contains a chain of tiles, a gap
//! of less than one diameter never does, and a gap between those widths may or may not.

use bevy::math::{Rect, URect, UVec2, Vec2};

use crate::geometry::{Areas, Capsule, Obstacles};

/// A cell is free if its centre is at least this many grid radii from every obstacle. The value is
/// just over √1.25, which ensures that a troop also clears every obstacle while it walks between
/// two neighbouring free cells.
const CLEARANCE: f32 = 1.125;
/// The minimum number of tiles along the field's longer side, which limits the size of a tile. A
/// tile's weight is sampled only at its centre, and would be inaccurate for a very large tile.
const MIN_TILES_ACROSS: u32 = 64;

/// The index of a tile in [`TileTree::tiles`].
pub type TileId = u32;

/// Identifies a connected group of tiles. A troop can walk between two tiles only if they are in
/// the same region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region(u32);

impl Region {
    /// The region of tiles that cannot be walked on because they are on a terrace. Every tile also
    /// has this region until the flood fill reaches it.
    const NONE: Self = Self(u32::MAX);
}

/// A rectangle of free cells, which is one node of the pathfinding graph.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// The rectangle in cell coordinates, excluding its `max` edges.
    cells: URect,
    /// The middle of the rectangle, in field units.
    pub centre: Vec2,
    /// The connected group of tiles that this one belongs to.
    pub region: Region,
}

/// A node of the k-d tree. Its rectangle is not stored, but is recomputed while descending from the
/// root.
#[derive(Clone, Copy, Debug)]
enum Node {
    /// A leaf whose cells are all too close to an obstacle.
    Blocked,
    /// A leaf whose cells are all free, and form this tile.
    Free(TileId),
    /// A rectangle that is split in half. The first child is the next node in the array, and the
    /// value is the index of the second child.
    Split(u32),
}

/// The free space of a field, divided into rectangular tiles by a k-d tree, for troops up to a
/// given radius.
#[derive(Debug)]
pub struct TileTree {
    /// The radius of the largest troop that can use these tiles.
    pub grid_radius: f32,
    /// The whole lattice, in cell coordinates, which is the rectangle of the root node.
    all_cells: URect,
    /// The width and height of one cell of the lattice, in field units.
    cell_size: Vec2,
    /// The nodes of the tree in depth-first order, starting with the root.
    nodes: Vec<Node>,
    /// Every free tile, indexed by [`TileId`]. Those on terraces are included.
    tiles: Vec<Tile>,
    /// The index in `neighbour_ids` at which each tile's neighbours start, followed by the total
    /// length.
    neighbour_starts: Vec<u32>,
    /// The neighbours of all the tiles, concatenated in tile order.
    neighbour_ids: Vec<TileId>,
}

impl TileTree {
    /// Builds the tiles of a field of `size`, for troops whose radius is at most `grid_radius`.
    pub(super) fn new(
        size: Vec2,
        obstacles: &Obstacles,
        terraces: &Areas<()>,
        grid_radius: f32,
    ) -> Self {
        let count = (size / grid_radius).ceil().as_uvec2().max(UVec2::ONE);
        let mut shapes = obstacles.shapes().to_vec();
        let mut tile_tree = Self {
            grid_radius,
            all_cells: URect::from_corners(UVec2::ZERO, count),
            cell_size: size / count.as_vec2(),
            nodes: Vec::new(),
            tiles: Vec::new(),
            neighbour_starts: vec![0],
            neighbour_ids: Vec::new(),
        };
        tile_tree.subdivide(tile_tree.all_cells, &mut shapes);
        tile_tree.link_neighbours();
        tile_tree.find_regions(terraces);
        tile_tree
    }

    /// Every free tile, indexed by [`TileId`]. Those on terraces are included.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[id as usize]
    }

    /// Returns the tiles that are linked to tile `id` in the pathfinding graph.
    pub fn neighbours(&self, id: TileId) -> &[TileId] {
        &self.neighbour_ids[self.neighbour_starts[id as usize] as usize
            ..self.neighbour_starts[id as usize + 1] as usize]
    }

    /// Returns the tile that contains `point`, or `None` if its cell is blocked. A point outside
    /// the field uses the nearest cell.
    pub fn tile_at(&self, point: Vec2) -> Option<TileId> {
        self.tile_of_cell((point / self.cell_size).as_uvec2().min(self.all_cells.max - 1))
    }

    /// Finds the nearest tile whose region passes `accept`. Returns the closest point to `point` on
    /// that tile that is certain to be free, along with the region.
    pub fn nearest_free_point(
        &self,
        point: Vec2,
        accept: impl Fn(Region) -> bool,
    ) -> Option<(Vec2, Region)> {
        let tile = self.tile(self.nearest_tile(point, f32::INFINITY, |tile| accept(tile.region))?);
        let centres = self.centres(tile.cells);
        Some((point.clamp(centres.min, centres.max), tile.region))
    }

    /// Returns the nearest walkable tile within `max_distance` of `point` that passes `accept`.
    pub(super) fn nearest_tile(
        &self,
        point: Vec2,
        max_distance: f32,
        accept: impl Fn(&Tile) -> bool,
    ) -> Option<TileId> {
        let mut best = (max_distance * max_distance, None);
        if let Some(containing) =
            self.tile_at(point).filter(|&id| self.is_walkable(id) && accept(self.tile(id)))
        {
            return Some(containing);
        }
        self.search_nearest(0, self.all_cells, point, &accept, &mut best);
        best.1
    }

    /// Searches the subtree at `node`, which covers `cells`, for the nearest accepted tile, by
    /// branch and bound. `best` holds the squared distance to beat and the best tile found so far.
    fn search_nearest(
        &self,
        node: usize,
        cells: URect,
        point: Vec2,
        accept: &impl Fn(&Tile) -> bool,
        best: &mut (f32, Option<TileId>),
    ) {
        let distance = |cells| {
            let centres: Rect = self.centres(cells);
            point.distance_squared(point.max(centres.min).min(centres.max))
        };
        if distance(cells) >= best.0 {
            return;
        }
        match self.nodes[node] {
            Node::Free(id) if self.is_walkable(id) && accept(self.tile(id)) => {
                *best = (distance(cells), Some(id))
            }
            Node::Free(_) | Node::Blocked => {}
            Node::Split(second) => {
                let [low, high] = split_in_half(cells);
                let mut children = [(node + 1, low), (second as usize, high)];
                if distance(high) < distance(low) {
                    children.reverse();
                }
                children.into_iter().for_each(|(node, cells)| {
                    self.search_nearest(node, cells, point, accept, best)
                });
            }
        }
    }

    /// Returns whether troops can stand on the tile, which is so unless it is on a terrace.
    fn is_walkable(&self, id: TileId) -> bool {
        self.tile(id).region != Region::NONE
    }

    /// Returns the bounding box of the centres of `cells`, in field coordinates.
    fn centres(&self, cells: URect) -> Rect {
        Rect {
            min: (cells.min.as_vec2() + 0.5) * self.cell_size,
            max: (cells.max.as_vec2() - 0.5) * self.cell_size,
        }
    }

    /// Returns the tile that contains `cell`, or `None` if the cell is blocked or outside the
    /// lattice.
    fn tile_of_cell(&self, cell: UVec2) -> Option<TileId> {
        if cell.cmpge(self.all_cells.max).any() {
            return None;
        }
        let (mut node, mut cells) = (0, self.all_cells);
        loop {
            match self.nodes[node] {
                Node::Blocked => return None,
                Node::Free(id) => return Some(id),
                Node::Split(second) => {
                    let [low, high] = split_in_half(cells);
                    (node, cells) = if cell.cmplt(low.max).all() {
                        (node + 1, low)
                    } else {
                        (second as usize, high)
                    };
                }
            }
        }
    }

    /// Appends the subtree that covers `cells`, splitting until each part is entirely free or
    /// entirely blocked.
    ///
    /// `shapes` must include every obstacle near `cells`. It is reordered to put those first, so
    /// that the children test only the obstacles that can affect them.
    fn subdivide(&mut self, cells: URect, shapes: &mut [Capsule]) {
        let centres = self.centres(cells);
        let (centre, half_diagonal) = (centres.center(), centres.half_size().length());
        let clearance = self.grid_radius * CLEARANCE;
        let mut near_count = 0;
        for index in 0..shapes.len() {
            let distance = shapes[index].distance(centre);
            if distance + half_diagonal < clearance {
                return self.nodes.push(Node::Blocked);
            }
            if distance - half_diagonal < clearance {
                shapes.swap(index, near_count);
                near_count += 1;
            }
        }
        let max_width = self.all_cells.size().max_element().div_ceil(MIN_TILES_ACROSS);
        if near_count == 0 && cells.size().max_element() <= max_width {
            self.nodes.push(Node::Free(self.tiles.len() as TileId));
            return self.tiles.push(Tile { cells, centre, region: Region::NONE });
        }
        let node = self.nodes.len();
        self.nodes.push(Node::Blocked);
        let [low, high] = split_in_half(cells);
        self.subdivide(low, &mut shapes[..near_count]);
        self.nodes[node] = Node::Split(self.nodes.len() as u32);
        self.subdivide(high, &mut shapes[..near_count]);
    }

    /// Records the neighbours of every tile. Two tiles are neighbours if they share an edge, or if
    /// they share a corner and the cells on both sides of that corner are free.
    fn link_neighbours(&mut self) {
        let mut pairs = Vec::new();
        for (tile, id) in self.tiles.iter().zip(0..) {
            let URect { min, max } = tile.cells;
            let mut join = |other: Option<TileId>| {
                pairs.extend(other.into_iter().flat_map(|other| [(id, other), (other, id)]))
            };
            for (mut cell, axis) in [(UVec2::new(max.x, min.y), 1), (UVec2::new(min.x, max.y), 0)] {
                while cell[axis] < max[axis] {
                    let other = self.tile_of_cell(cell);
                    join(other);
                    cell[axis] =
                        other.map_or(cell[axis] + 1, |other| self.tile(other).cells.max[axis]);
                }
            }
            // To the left of the first column, the subtraction wraps to a cell outside the lattice,
            // which has no tile.
            for (inside, outside) in [(max.x - 1, max.x), (min.x, min.x.wrapping_sub(1))] {
                let is_free = |x, y| self.tile_of_cell(UVec2::new(x, y)).is_some();
                if is_free(inside, max.y) && is_free(outside, max.y - 1) {
                    join(self.tile_of_cell(UVec2::new(outside, max.y)));
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        self.neighbour_starts.resize(self.tiles.len() + 1, 0);
        for &(from, _) in &pairs {
            self.neighbour_starts[from as usize + 1] += 1;
        }
        for index in 1..self.neighbour_starts.len() {
            self.neighbour_starts[index] += self.neighbour_starts[index - 1];
        }
        self.neighbour_ids = pairs.into_iter().map(|(_, to)| to).collect();
    }

    /// Labels each connected group of tiles with its own region, by flood fill. Groups that lie on
    /// a terrace get [`Region::NONE`].
    fn find_regions(&mut self, terraces: &Areas<()>) {
        let mut visited = vec![false; self.tiles.len()];
        for first in 0..self.tiles.len() {
            if std::mem::replace(&mut visited[first], true) {
                continue;
            }
            let region = if terraces.contains(self.tiles[first].centre) {
                Region::NONE
            } else {
                Region(first as u32)
            };
            let mut stack = vec![first as TileId];
            while let Some(id) = stack.pop() {
                self.tiles[id as usize].region = region;
                stack.extend(
                    self.neighbours(id)
                        .iter()
                        .filter(|&&next| !std::mem::replace(&mut visited[next as usize], true)),
                );
            }
        }
    }
}

/// Splits a rectangle of cells into two halves, by dividing its longer side.
#[inline]
fn split_in_half(cells: URect) -> [URect; 2] {
    let (mut low, mut high) = (cells, cells);
    if cells.width() >= cells.height() {
        low.max.x = cells.min.x + cells.width() / 2;
        high.min.x = low.max.x;
    } else {
        low.max.y = cells.min.y + cells.height() / 2;
        high.min.y = low.max.y;
    }
    [low, high]
}
