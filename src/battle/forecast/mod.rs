//! What the ribbon shows: where a wave will walk, and what threatens it there.

mod layout;
mod threat;

pub use self::{layout::Forecast, threat::Threat};
