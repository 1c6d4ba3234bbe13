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

#[cfg(test)]
mod tests;

use bevy::math::{Rect, URect, UVec2, Vec2};

use crate::geometry::{Areas, Buckets, Capsule, Obstacles};

/// A cell is free if its centre is at least this many grid radii from every obstacle. The value is
/// just over √1.25, which ensures that a troop also clears every obstacle while it walks between
/// two neighbouring free cells.
const CLEARANCE: f32 = 1.125;
/// The minimum number of tiles along the field's longer side, which limits the size of a tile. A
/// tile's weight is sampled only at its centre, and would be inaccurate for a very large tile.
const MIN_TILES_ACROSS: u32 = 64;
/// The most entries in the table that lets a search for a cell skip the top of the tree.
const MAX_SHORTCUTS: u32 = 1 << 16;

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
    /// A rectangle that is split in half. Its lower half is the next node in the array.
    Split {
        /// 0 if the halves are side by side, and 1 if one is above the other.
        axis: u8,
        /// The first column or row of the upper half.
        at: u32,
        /// The index of the upper half's node.
        upper: u32,
    },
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
    /// For each square block of cells, row by row, the deepest node that contains all of it. On an
    /// ordinary field a block is one cell, so this leads straight to a leaf.
    shortcuts: Vec<u32>,
    /// The base-2 logarithm of a block's side, in cells.
    block_shift: u32,
    /// Every free tile, indexed by [`TileId`]. Those on terraces are included.
    tiles: Vec<Tile>,
    /// The neighbours of each tile.
    neighbours: Buckets<TileId>,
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
        let block_count = |shift: u32| (((count - 1) >> shift) + 1).as_u64vec2().element_product();
        let block_shift =
            (0..).find(|&shift| block_count(shift) <= MAX_SHORTCUTS.into()).unwrap_or_default();
        let mut tile_tree = Self {
            grid_radius,
            all_cells: URect::from_corners(UVec2::ZERO, count),
            cell_size: size / count.as_vec2(),
            nodes: Vec::new(),
            shortcuts: vec![0; block_count(block_shift) as usize],
            block_shift,
            tiles: Vec::new(),
            neighbours: Buckets::default(),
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
        self.neighbours.get(id as usize)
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
        self.search_nearest(0, self.centres(self.all_cells), point, &accept, &mut best);
        best.1
    }

    /// Searches the subtree at `node` for the nearest accepted tile, by branch and bound. `centres`
    /// bounds the centres of its cells. `best` holds the squared distance to beat and the best tile
    /// found so far.
    fn search_nearest(
        &self,
        mut node: usize,
        mut centres: Rect,
        point: Vec2,
        accept: &impl Fn(&Tile) -> bool,
        best: &mut (f32, Option<TileId>),
    ) {
        let distance_to = |Rect { min, max }| {
            let gap = (min - point).max(point - max).max(Vec2::ZERO);
            gap.length_squared()
        };
        let mut distance = distance_to(centres);
        while distance < best.0 {
            match self.nodes[node] {
                Node::Free(id) if self.is_walkable(id) && accept(self.tile(id)) => {
                    *best = (distance, Some(id));
                    return;
                }
                Node::Free(_) | Node::Blocked => return,
                Node::Split { axis, at, upper } => {
                    let (mut low, mut high) = (centres, centres);
                    let (last, first) =
                        ((at as f32 - 0.5) * self.cell_size, (at as f32 + 0.5) * self.cell_size);
                    if axis == 0 {
                        (low.max.x, high.min.x) = (last.x, first.x);
                    } else {
                        (low.max.y, high.min.y) = (last.y, first.y);
                    }
                    let [low, high] = [(node + 1, low), (upper as usize, high)]
                        .map(|(node, centres)| (distance_to(centres), (node, centres)));
                    let [(_, (near_node, near_centres)), far] =
                        if high.0 < low.0 { [high, low] } else { [low, high] };
                    self.search_nearest(near_node, near_centres, point, accept, best);
                    (distance, (node, centres)) = far;
                }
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
        let mut node = self.shortcuts[self.block_index(cell >> self.block_shift)] as usize;
        loop {
            match self.nodes[node] {
                Node::Blocked => return None,
                Node::Free(id) => return Some(id),
                Node::Split { axis, at, upper } => {
                    let coordinate = if axis == 0 { cell.x } else { cell.y };
                    node = if coordinate < at { node + 1 } else { upper as usize };
                }
            }
        }
    }

    /// Returns the position of `block` in `shortcuts`.
    fn block_index(&self, block: UVec2) -> usize {
        let blocks_across = ((self.all_cells.max.x - 1) >> self.block_shift) + 1;
        (block.y * blocks_across + block.x) as usize
    }

    /// Appends `node`, and makes it the shortcut of every block that lies wholly within `cells`.
    fn add_node(&mut self, node: Node, cells: URect) {
        let first = (cells.min + ((1 << self.block_shift) - 1)) >> self.block_shift;
        let end = cells.max >> self.block_shift;
        if first.x < end.x {
            for row in first.y..end.y {
                let start = self.block_index(first.with_y(row));
                self.shortcuts[start..][..(end.x - first.x) as usize].fill(self.nodes.len() as u32);
            }
        }
        self.nodes.push(node);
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
                return self.add_node(Node::Blocked, cells);
            }
            if distance - half_diagonal < clearance {
                shapes.swap(index, near_count);
                near_count += 1;
            }
        }
        let max_width = self.all_cells.size().max_element().div_ceil(MIN_TILES_ACROSS);
        if near_count == 0 && cells.size().max_element() <= max_width {
            self.add_node(Node::Free(self.tiles.len() as TileId), cells);
            return self.tiles.push(Tile { cells, centre, region: Region::NONE });
        }
        let axis = usize::from(cells.width() < cells.height());
        let (mut low, mut high, at) = (cells, cells, cells.min[axis] + cells.size()[axis] / 2);
        (low.max[axis], high.min[axis]) = (at, at);
        // The blocks that the split runs through belong to neither half.
        let (node, block_side, mut cut) = (self.nodes.len(), 1 << self.block_shift, cells);
        cut.min[axis] = cut.min[axis].max(at - at % block_side);
        cut.max[axis] = cut.max[axis].min(at.next_multiple_of(block_side));
        self.add_node(Node::Blocked, cut);
        self.subdivide(low, &mut shapes[..near_count]);
        self.nodes[node] = Node::Split { axis: axis as u8, at, upper: self.nodes.len() as u32 };
        self.subdivide(high, &mut shapes[..near_count]);
    }

    /// Records the neighbours of every tile. Two tiles are neighbours if they share an edge, or if
    /// they share a corner and the cells on both sides of that corner are free.
    fn link_neighbours(&mut self) {
        // Each link is found once, from the tile that is to the left or below.
        let mut links = Vec::with_capacity(4 * self.tiles.len());
        for (tile, id) in self.tiles.iter().zip(0..) {
            let URect { min, max } = tile.cells;
            // Links the tiles along one side, and returns those at its two ends.
            let mut link_side = |mut cell: UVec2, axis: usize| {
                let first = self.tile_of_cell(cell);
                let mut other = first;
                loop {
                    links.extend(other.map(|other| (id, other)));
                    cell[axis] =
                        other.map_or(cell[axis] + 1, |other| self.tile(other).cells.max[axis]);
                    if cell[axis] >= max[axis] {
                        return [first, other];
                    }
                    other = self.tile_of_cell(cell);
                }
            };
            let [_, right] = link_side(UVec2::new(max.x, min.y), 1);
            let [top_left, top_right] = link_side(UVec2::new(min.x, max.y), 0);
            let mut link_corner = |x, sides: [Option<TileId>; 2]| {
                if sides.iter().all(Option::is_some) {
                    let across = self.tile_of_cell(UVec2::new(x, max.y));
                    links.extend(
                        across.filter(|_| !sides.contains(&across)).map(|other| (id, other)),
                    );
                }
            };
            link_corner(max.x, [right, top_right]);
            if let Some(x) = min.x.checked_sub(1) {
                link_corner(x, [self.tile_of_cell(UVec2::new(x, max.y - 1)), top_left]);
            }
        }

        let both_ways = links.iter().flat_map(|&(a, b)| [(a as usize, b), (b as usize, a)]);
        self.neighbours = Buckets::new(self.tiles.len(), both_ways);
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
