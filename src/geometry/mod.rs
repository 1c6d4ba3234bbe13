//! Shapes, angles and the spatial grid. Pure: nothing here knows about the game.
//!
//! x runs right and y up. Angles are degrees, anticlockwise from east.

pub(crate) mod angle;
mod area;
mod capsule;
mod channel;
mod grid;
mod nearby;
mod obstacles;
#[cfg(test)]
pub(crate) mod samples;
mod scatter;
mod segment;

pub(crate) use self::{
    area::{Area, Areas},
    capsule::Capsule,
    channel::Channel,
    grid::Grid,
    nearby::Nearby,
    obstacles::Obstacles,
    scatter::Scatter,
    segment::Segment,
};
