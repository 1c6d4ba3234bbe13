//! A background run of the solver on the workshop's level.

use std::{ops::ControlFlow, sync::Arc};

use bevy::prelude::*;

use crate::{
    battle::balance::{Balance, BalanceUpdate},
    job::{Job, Jobs},
    level::Level,
};

/// What the solver has reported so far.
#[derive(Clone, Default)]
pub struct SolverReport {
    /// The best result so far.
    pub best: Option<Arc<Balance>>,
    /// The fraction, from 0 to 1, of the search's patience that is used up. Shown as its progress.
    pub patience_used: f64,
}

/// The solver's latest run, whether it is still going or not.
#[derive(Resource)]
pub struct BalanceRun {
    /// The fingerprint of the level that the solver was given.
    pub fingerprint: u64,
    /// The solver's best result so far, and its progress.
    pub report: SolverReport,
    job: Job<Option<Balance>, SolverReport>,
}

impl BalanceRun {
    /// Starts the solver on `level` as a background job. It carries on from any `earlier` result.
    pub fn start(jobs: &Jobs, level: Arc<Level>, earlier: Option<Arc<Balance>>) -> Self {
        let fingerprint = level.fingerprint;
        let job = jobs.spawn::<_, SolverReport>(move |context| {
            Balance::measure(&level, earlier.as_deref(), |update| {
                match update {
                    BalanceUpdate::BestSoFar(balance) => {
                        context.progress().best = Some(balance.into())
                    }
                    BalanceUpdate::Staleness(fraction) => {
                        context.progress().patience_used = fraction
                    }
                }
                if context.is_cancelled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        });
        Self { fingerprint, report: default(), job }
    }

    /// Whether `level` differs from the one that the solver was given.
    pub fn is_stale(&self, level: &Level) -> bool {
        self.fingerprint != level.fingerprint
    }

    /// Returns the best result so far, unless `level` has changed since the solver was given it.
    pub fn result_for(&self, level: &Level) -> Option<&Balance> {
        self.report.best.as_deref().filter(|_| !self.is_stale(level))
    }

    /// Updates `report` from the running job.
    pub fn poll(&mut self) {
        self.report = match self.job.collect() {
            Some(balance) => SolverReport { best: balance.map(Arc::new), patience_used: 1.0 },
            None => self.job.progress(),
        };
    }

    /// Cancels the search, and keeps what it has reported.
    pub fn stop(&mut self) {
        self.job = default();
    }

    pub fn is_running(&self) -> bool {
        self.job.is_pending()
    }
}
