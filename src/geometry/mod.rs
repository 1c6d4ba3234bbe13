//! Shapes, angles and spatial indexes. Nothing here depends on the game's rules or on the ECS.
//!
//! The x axis points right and the y axis points up. Angles are in degrees, anticlockwise from
//! east.

pub(crate) mod angle;
mod area;
mod buckets;
mod capsule;
mod cell_layout;
mod channel;
mod grid;
mod obstacle_cache;
mod obstacles;
mod point_index;
mod segment;
#[cfg(test)]
pub(crate) mod test_rng;

pub(crate) use self::{
    area::{Area, Areas},
    buckets::Buckets,
    capsule::Capsule,
    channel::Channel,
    grid::Grid,
    obstacle_cache::ObstacleCache,
    obstacles::Obstacles,
    point_index::PointIndex,
    segment::Segment,
};
