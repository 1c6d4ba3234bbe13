//! The free space for troops up to one size, cut into rectangular tiles.
//!
//! The field is a lattice of cells about one radius wide, halved again and again until each part
//! is wholly free or wholly blocked. So tiles are small beside obstacles and large in the open.
//! A gap of two diameters always holds a chain of tiles; a gap under one diameter never does.

use bevy::math::{Rect, URect, UVec2, Vec2};

use crate::geometry::{Areas, Capsule, Obstacles};

/// A cell is free when its centre is this many radii from everything. At a little over √1.25, a
/// troop also clears everything on its way between two free neighbours.
const CLEARANCE: f32 = 1.125;
/// No tile is wider than the field's long side over this, so that a weight on a tile is fair.
const MIN_TILES_ACROSS: u32 = 64;

pub type TileId = u32;

/// Tiles that a troop can walk between share a region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region(u32);

impl Region {
    /// Of tiles on a terrace, and of those not yet visited.
    const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    cells: URect,
    pub centre: Vec2,
    pub region: Region,
}

#[derive(Clone, Copy, Debug)]
enum Node {
    Blocked,
    Free(TileId),
    /// The first half is the next node; this is the index of the second.
    Halved(u32),
}

#[derive(Debug)]
pub struct Tiling {
    /// The radius that it is cut for.
    pub grain: f32,
    lattice: URect,
    cell: Vec2,
    nodes: Vec<Node>,
    tiles: Vec<Tile>,
    /// Where each tile's neighbours begin in `links`.
    link_starts: Vec<u32>,
    links: Vec<TileId>,
}

impl Tiling {
    pub(super) fn new(size: Vec2, solid: &Obstacles, terraces: &Areas<()>, grain: f32) -> Self {
        let count = (size / grain).ceil().as_uvec2().max(UVec2::ONE);
        let mut shapes = solid.shapes().to_vec();
        let mut tiling = Self {
            grain,
            lattice: URect::from_corners(UVec2::ZERO, count),
            cell: size / count.as_vec2(),
            nodes: Vec::new(),
            tiles: Vec::new(),
            link_starts: vec![0],
            links: Vec::new(),
        };
        tiling.cut(tiling.lattice, &mut shapes);
        tiling.link();
        tiling.find_regions(terraces);
        tiling
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[id as usize]
    }

    pub fn neighbours(&self, id: TileId) -> &[TileId] {
        &self.links
            [self.link_starts[id as usize] as usize..self.link_starts[id as usize + 1] as usize]
    }

    pub fn tile_at(&self, point: Vec2) -> Option<TileId> {
        self.holder((point / self.cell).as_uvec2().min(self.lattice.max - 1))
    }

    /// The nearest point to `point` that is surely free, on a tile of an accepted region.
    pub fn nearest_place(
        &self,
        point: Vec2,
        accept: impl Fn(Region) -> bool,
    ) -> Option<(Vec2, Region)> {
        let tile = self.tile(self.nearest(point, f32::INFINITY, |tile| accept(tile.region))?);
        let centres = self.centres(tile.cells);
        Some((point.clamp(centres.min, centres.max), tile.region))
    }

    /// The nearest accepted tile within `reach`.
    pub(super) fn nearest(
        &self,
        point: Vec2,
        reach: f32,
        accept: impl Fn(&Tile) -> bool,
    ) -> Option<TileId> {
        let mut best = (reach * reach, None);
        if let Some(own) =
            self.tile_at(point).filter(|&id| self.is_walkable(id) && accept(self.tile(id)))
        {
            return Some(own);
        }
        self.search(0, self.lattice, point, &accept, &mut best);
        best.1
    }

    /// Branch and bound. `best` is the squared distance to beat, and the tile that set it.
    fn search(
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
            Node::Halved(second) => {
                let [low, high] = halves(cells);
                let mut both = [(node + 1, low), (second as usize, high)];
                if distance(high) < distance(low) {
                    both.reverse();
                }
                both.into_iter()
                    .for_each(|(node, cells)| self.search(node, cells, point, accept, best));
            }
        }
    }

    fn is_walkable(&self, id: TileId) -> bool {
        self.tile(id).region != Region::NONE
    }

    /// The box round the centres of `cells`.
    fn centres(&self, cells: URect) -> Rect {
        Rect {
            min: (cells.min.as_vec2() + 0.5) * self.cell,
            max: (cells.max.as_vec2() - 0.5) * self.cell,
        }
    }

    fn holder(&self, cell: UVec2) -> Option<TileId> {
        if cell.cmpge(self.lattice.max).any() {
            return None;
        }
        let (mut node, mut cells) = (0, self.lattice);
        loop {
            match self.nodes[node] {
                Node::Blocked => return None,
                Node::Free(id) => return Some(id),
                Node::Halved(second) => {
                    let [low, high] = halves(cells);
                    (node, cells) = if cell.cmplt(low.max).all() {
                        (node + 1, low)
                    } else {
                        (second as usize, high)
                    };
                }
            }
        }
    }

    /// Appends the nodes for `cells`. `shapes` holds all that may matter there, and is reordered.
    fn cut(&mut self, cells: URect, shapes: &mut [Capsule]) {
        let centres = self.centres(cells);
        let (centre, spread) = (centres.center(), centres.half_size().length());
        let needed = self.grain * CLEARANCE;
        let mut near = 0;
        for index in 0..shapes.len() {
            let distance = shapes[index].distance(centre);
            if distance + spread < needed {
                return self.nodes.push(Node::Blocked);
            }
            if distance - spread < needed {
                shapes.swap(index, near);
                near += 1;
            }
        }
        let widest = self.lattice.size().max_element().div_ceil(MIN_TILES_ACROSS);
        if near == 0 && cells.size().max_element() <= widest {
            self.nodes.push(Node::Free(self.tiles.len() as TileId));
            return self.tiles.push(Tile { cells, centre, region: Region::NONE });
        }
        let node = self.nodes.len();
        self.nodes.push(Node::Blocked);
        let [low, high] = halves(cells);
        self.cut(low, &mut shapes[..near]);
        self.nodes[node] = Node::Halved(self.nodes.len() as u32);
        self.cut(high, &mut shapes[..near]);
    }

    /// Joins tiles that share an edge, or a corner with free cells on both sides of it.
    fn link(&mut self) {
        let mut pairs = Vec::new();
        for (tile, id) in self.tiles.iter().zip(0..) {
            let URect { min, max } = tile.cells;
            let mut join = |other: Option<TileId>| {
                pairs.extend(other.into_iter().flat_map(|other| [(id, other), (other, id)]))
            };
            for (mut cell, axis) in [(UVec2::new(max.x, min.y), 1), (UVec2::new(min.x, max.y), 0)] {
                while cell[axis] < max[axis] {
                    let other = self.holder(cell);
                    join(other);
                    cell[axis] =
                        other.map_or(cell[axis] + 1, |other| self.tile(other).cells.max[axis]);
                }
            }
            // Left of the first column wraps round to a cell that is outside the lattice.
            for (inside, outside) in [(max.x - 1, max.x), (min.x, min.x.wrapping_sub(1))] {
                let is_free = |x, y| self.holder(UVec2::new(x, y)).is_some();
                if is_free(inside, max.y) && is_free(outside, max.y - 1) {
                    join(self.holder(UVec2::new(outside, max.y)));
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        self.link_starts.resize(self.tiles.len() + 1, 0);
        for &(from, _) in &pairs {
            self.link_starts[from as usize + 1] += 1;
        }
        for index in 1..self.link_starts.len() {
            self.link_starts[index] += self.link_starts[index - 1];
        }
        self.links = pairs.into_iter().map(|(_, to)| to).collect();
    }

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
            let mut open = vec![first as TileId];
            while let Some(id) = open.pop() {
                self.tiles[id as usize].region = region;
                open.extend(
                    self.neighbours(id)
                        .iter()
                        .filter(|&&next| !std::mem::replace(&mut visited[next as usize], true)),
                );
            }
        }
    }
}

/// Cuts across the longer side.
#[inline]
fn halves(cells: URect) -> [URect; 2] {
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
