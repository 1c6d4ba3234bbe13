//! Runs the rules without a window: headless battles, plans, route surveys, rehearsals and the
//! solver.

#[cfg(feature = "internals")]
pub mod bench;

pub(crate) mod aiming;
pub(crate) mod balance;
mod headless;
pub(crate) mod lint;
mod plan;
pub(crate) mod rehearsal;
pub(crate) mod solve;
mod summary;
pub(crate) mod survey;
#[cfg(test)]
mod tests;
pub(crate) mod trace;
mod wave_log;
mod wording;

pub(crate) use self::wave_log::WaveSummary;
pub use self::{
    headless::Battle,
    plan::Plan,
    summary::{Outcome, Summary},
};
