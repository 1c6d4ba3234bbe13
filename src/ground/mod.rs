//! Collision and pathfinding for troops that walk. Nothing here depends on the ECS.
//!
//! [`Ground`] holds the obstacles that block walking, and [`slide()`] moves a troop along them. For
//! pathfinding, the ground divides the free space into tiles. A [`NavGrid`] is those tiles as seen
//! by one size of troop, and a [`FlowField`] gives the best path from every tile to one gate. A
//! [`NavRoute`] combines a nav grid with a flow field for each gate that a group of troops must
//! pass. Each of these is computed when it is first needed, and is then cached and shared.

mod crowd;
mod flow_field;
mod gate_paths;
mod grid_radius;
mod nav_grid;
mod nav_route;
mod navigation;
mod placement;
mod slide;
mod tile_tree;
mod weighted_route;

pub(crate) use self::{
    crowd::{Crowd, Member},
    flow_field::{FlowField, Hop},
    nav_grid::NavGrid,
    nav_route::NavRoute,
    navigation::Ground,
    slide::{SKIN_WIDTH, slide},
    tile_tree::Region,
    weighted_route::{WeightCache, WeightedRoute},
};
