//! The resources that the workshop's panels read.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    battle::balance::Balance,
    game::workshop::{
        balance_run::BalanceRun, document::Document, tools::Tools, view::WorkshopView,
    },
};

/// Read-only access to the workshop's resources, which each panel hands down to its parts.
#[derive(SystemParam)]
pub struct WorkshopData<'w> {
    pub document: Res<'w, Document>,
    pub tools: Res<'w, Tools>,
    pub view: Res<'w, WorkshopView>,
    /// The solver's latest run. None if there has not been one on this level.
    pub balance: Option<Res<'w, BalanceRun>>,
}

impl WorkshopData<'_> {
    /// Whether the level has been edited since the solver was given it.
    pub fn is_balance_stale(&self) -> bool {
        self.balance.as_ref().is_some_and(|run| run.is_stale(&self.document.last_valid_level))
    }

    /// Returns the solver's best result, unless the level has been edited since the solver started.
    pub fn current_balance(&self) -> Option<&Balance> {
        self.balance.as_ref()?.result_for(&self.document.last_valid_level)
    }
}
