//! Steering: each gait sets its troops' `Intent` for the tick. Sneaking must know where turrets
//! look, so it is among the abilities.

pub mod detour;
pub mod dodge;
pub mod fly;
pub mod march;
pub mod wander;
