//! What can be told of a battle without changing it.

mod checksum;
pub mod leaks;

pub use self::{
    checksum::checksum,
    leaks::{Cause, Leak, LeakReport},
};
