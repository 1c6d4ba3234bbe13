//! What can be told of a battle without changing it.

mod cause;
mod checksum;
pub mod leaks;
mod verdict;

pub use self::{
    cause::Cause,
    checksum::checksum,
    leaks::{Leak, LeakReport},
};
