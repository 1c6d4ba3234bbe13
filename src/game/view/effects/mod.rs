//! Visual effects, each of which is an entity. An effect is given its particles once, when it is
//! spawned, and the shader animates them. `recipes` builds the particles, and `triggers` spawns
//! effects from the battle's messages.

mod actions;
mod entities;
pub mod recipes;
mod triggers;

pub(super) use self::{
    actions::spawn_for_actions,
    entities::{Effect, EffectSpawner, draw_effects, expire_effects},
    triggers::{spawn_for_abilities, spawn_for_removals, spawn_for_shots},
};
