//! Read-only reports on a battle: its checksum, and why troops leaked.

mod cause;
mod checksum;
pub mod leaks;
mod verdict;

pub use self::{
    cause::Cause,
    checksum::checksum,
    leaks::{Leak, LeakReport},
};
