//! Flat symbols for overlays and icons.

mod barriers;
mod routes;
mod symbols;

pub use self::{barriers::*, routes::*, symbols::*};
