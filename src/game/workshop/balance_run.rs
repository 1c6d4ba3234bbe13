//! The solver, at work on a level in the background.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::prelude::*;

use crate::{
    battle::balance::{Balance, News},
    game::core::Jobs,
    level::Level,
};

#[derive(Clone, Default)]
pub struct Report {
    /// The best so far.
    pub found: Option<Arc<Balance>>,
    /// How much of the search's patience is gone, from 0 to 1.
    pub patience: f64,
    is_done: bool,
}

pub struct BalanceRun {
    /// Of the level that it is about.
    pub fingerprint: u64,
    pub report: Report,
    /// Where the solver's thread leaves its news. The search ends when this is dropped.
    mailbox: Option<Arc<Mutex<Report>>>,
}

impl BalanceRun {
    pub fn start(jobs: &Jobs, level: Arc<Level>) -> Self {
        let mailbox = Arc::new(Mutex::new(Report::default()));
        let run = Self {
            fingerprint: level.fingerprint,
            report: default(),
            mailbox: Some(mailbox.clone()),
        };
        jobs.on_thread(move || {
            let report = || mailbox.lock().unwrap_or_else(PoisonError::into_inner);
            let found = Balance::of(&level, |news| {
                match news {
                    News::Draft(found) => report().found = Some(found.into()),
                    News::Patience(share) => report().patience = share,
                }
                if Arc::strong_count(&mailbox) > 1 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            *report() = Report { found: found.map(Arc::new), patience: 1.0, is_done: true };
        });
        run
    }

    /// Takes in the solver's news.
    pub fn poll(&mut self) {
        if let Some(mailbox) = &self.mailbox {
            self.report = mailbox.lock().unwrap_or_else(PoisonError::into_inner).clone();
        }
        if self.report.is_done {
            self.stop();
        }
    }

    pub fn stop(&mut self) {
        self.mailbox = None;
    }

    pub fn is_running(&self) -> bool {
        self.mailbox.is_some()
    }
}
