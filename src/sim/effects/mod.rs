//! Triggered effects at work. Modifiers need no system, since whatever reads a number asks for
//! them.
//!
//! `triggers` notices what has happened, and `firing` decides whether each effect fires and at
//! whom. Both are written against the `Combat` trait, so the solver's sketch runs them too. They
//! deal damage and keep `ActiveEffects` themselves, and return an [`ActionTaken`] for every action.
//! `systems` carries out the rest of those in the ECS world.

mod firing;
pub mod systems;
mod triggers;

use bevy::prelude::*;

pub use self::firing::{ActionTaken, EffectRunner, Recipient};
use crate::sim::{
    core::{AddTickMessage, Tick},
    troop::ActiveEffects,
};

/// The systems that run only in a battle in which some kind has effects.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EffectSystems;

pub(super) fn plugin(app: &mut App) {
    let effects_in_use = |effects: Res<ActiveEffects>| effects.is_in_use;
    app.add_tick_message::<ActionTaken>()
        .configure_sets(Tick, EffectSystems.run_if(effects_in_use));
}
