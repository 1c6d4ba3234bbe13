//! Gaits, which are the ways that troops steer. Each gait sets its troops' `Intent` for the tick.
//! Sneaking needs to know where turrets look, so it is in `abilities`.

pub mod detour;
pub mod dodge;
pub mod fly;
pub mod march;
pub mod wander;
