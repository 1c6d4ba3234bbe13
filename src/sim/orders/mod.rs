//! Orders, and the `BattleProgress` that they change. Nothing here touches the ECS world, so a
//! preview or the solver can ask what an order would do without giving it.

mod charms;
mod history;
mod lenses;
mod market;
mod neighbourhood;
mod order;
mod progress;
mod reaims;
mod refit;
mod refusal;
mod undo;
mod validate;

pub use self::{
    history::*,
    market::MarketState,
    neighbourhood::*,
    order::*,
    progress::*,
    refit::*,
    refusal::*,
    validate::{MIN_TURRET_SPACING, check_turret_distance},
};
