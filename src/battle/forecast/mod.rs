//! The forecast that is drawn on the field as the route ribbon: where a wave will walk, and how
//! much fire it will meet there.

mod layout;
mod threat;

pub use self::{layout::Forecast, threat::Threat};
