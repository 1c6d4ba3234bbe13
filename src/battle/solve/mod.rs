//! The solver. It searches for a plan that loses no lives (a "flawless" plan), and then for a
//! cheaper one.
//!
//! A plan counts only on pay that is certain, and each wave starts from an empty field, so its
//! waves can be tested separately.
//!
//! Each `Climber` improves its own plan by small mutations. It scores them with a
//! "sketch", a fast approximation of the battle, and now and then runs a "trial" by the real rules.
//! Whenever a plan is flawless, every climber continues with a lower spending cap.
//!
//! Effort is measured in units of `Work` rather than time, so a seed finds the same plan on any
//! machine.

pub mod advice;
mod barricades;
mod budget;
mod candidate;
mod climber;
mod copy_turret;
mod coverage;
mod feeding;
mod head_start;
mod mutator;
pub mod night;
mod orders;
mod reaims;
mod route_map;
mod run;
mod scorer;
mod search;
mod shopping;
mod sketch;
mod solution;
#[cfg(test)]
mod tests;
mod trial;

use self::search::Work;
pub use self::{
    head_start::HeadStart,
    run::SearchProgress,
    search::{Catalogue, Search},
    solution::Solution,
};
