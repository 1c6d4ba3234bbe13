//! What the player is shown of the next wave: its routes, and how it would end.
//!
//! [`WaveRoutes`] follows a few troops with no turrets on the field, which is quick for any wave.
//! A [`Rehearsal`] plays the whole wave by the real rules. Both describe the wave as [`Lane`]s.

mod lane;
mod outcome;
mod routes;

pub use self::{
    lane::{Lane, LaneEnd, LaneLeak},
    outcome::Rehearsal,
    routes::{RoutePoint, WaveRoutes},
};
