//! Searches for a plan that loses no life, and then costs as little as it can.
//!
//! Pay is fixed and every wave starts afresh, so the waves of a plan can be tried one by one. Each
//! [`climber`] improves a plan of its own by small changes, judged by a [`sketch`] of the battle, and now
//! and then plays it for real. Whenever one loses no life, all go on under a lower cap on spending.
//! Effort is counted in work and not in time, so a seed finds the same plan on any machine.

pub mod advice;
mod candidate;
mod climber;
mod coverage;
mod graft;
mod judge;
mod mutator;
pub mod night;
mod optics;
mod orders;
mod run;
mod search;
mod sketch;
mod solution;
#[cfg(test)]
mod tests;
mod trial;
mod trodden;

use self::search::Work;
pub use self::{
    run::Progress,
    search::{Kit, Search},
    solution::Solution,
};
