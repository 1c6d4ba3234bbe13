//! Where feet can go: sliding along obstacles, and the ways round them. Pure.
//!
//! A [`Ground`] holds what stops feet. It cuts the free space into tiles, which a troop walks as a
//! [`NavGrid`], and over which a [`FlowField`] leads to a gate. A [`NavRoute`] is what one group of
//! troops needs of these. Each is worked out when first needed, and then shared.

mod costs;
mod flow_field;
mod grain;
mod leg;
mod nav_grid;
mod nav_route;
mod settle;
mod slide;
mod surface;
mod tiling;

pub(crate) use self::{
    costs::{WeightedRoute, Weights},
    flow_field::{FlowField, Hop},
    nav_grid::NavGrid,
    nav_route::NavRoute,
    slide::{SKIN, slide},
    surface::Ground,
    tiling::Region,
};
