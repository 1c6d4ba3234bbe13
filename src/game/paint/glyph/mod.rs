//! Flat symbols for overlays and icons.

mod barriers;
mod emblem;
mod routes;
mod symbols;

pub use self::{barriers::*, emblem::*, routes::*, symbols::*};
