//! Orders, and the `BattleProgress` that they change. Nothing here touches the ECS world, so a
//! preview or the solver can ask what an order would do without giving it.

mod history;
mod order;
mod progress;
mod refit;
mod refusal;
mod reversal;
mod validate;

pub use self::{
    history::*,
    order::*,
    progress::*,
    refit::*,
    refusal::*,
    validate::{ELBOW_ROOM, SPACING},
};
