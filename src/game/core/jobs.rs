//! Work that is done off the main thread. All of it is started through [`Jobs`], so that a test can
//! wait until none is left.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex, mpsc},
    thread,
};

use bevy::{
    prelude::*,
    tasks::{Task, TaskPool},
};

#[derive(Resource, Default)]
pub struct Jobs {
    /// Each job holds a clone of this until its result can be collected.
    running: Arc<()>,
}

/// The place where a job's result will arrive. The default has no job.
pub struct Job<T> {
    /// The mutex only makes it `Sync`, as a resource must be.
    result: Option<Mutex<mpsc::Receiver<thread::Result<T>>>>,
    /// Dropping this cancels work that the pool has not begun.
    _task: Option<Task<()>>,
}

impl Jobs {
    /// Runs `work` on one of Bevy's pools. They have few threads, so it should be brief.
    pub fn on_pool<T: Send + 'static>(
        &self,
        pool: &TaskPool,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        let (run, job) = self.prepare(work);
        Job { _task: Some(pool.spawn(async { run() })), ..job }
    }

    /// Runs `work` on a thread of its own. It may take long, and goes on if the job is dropped.
    pub fn on_thread<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Job<T> {
        let (run, job) = self.prepare(work);
        thread::spawn(run);
        job
    }

    fn prepare<T: Send, Work: FnOnce() -> T + Send>(
        &self,
        work: Work,
    ) -> (impl FnOnce() + Send + use<T, Work>, Job<T>) {
        let (running, (sender, receiver)) = (self.running.clone(), mpsc::channel());
        let run = move || {
            sender.send(panic::catch_unwind(AssertUnwindSafe(work))).ok();
            drop(running);
        };
        (run, Job { result: Some(Mutex::new(receiver)), _task: None })
    }

    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        Arc::strong_count(&self.running) == 1
    }
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { result: None, _task: None }
    }
}

impl<T> Job<T> {
    /// Whether there is a job whose result has not been collected.
    pub fn is_pending(&self) -> bool {
        self.result.is_some()
    }

    /// Takes the result if it has arrived. If the job panicked, so does this.
    pub fn collect(&mut self) -> Option<T> {
        self.try_collect().map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    }

    /// Takes the result, or the job's panic, if it has arrived.
    pub fn try_collect(&mut self) -> Option<thread::Result<T>> {
        let result = self.result.as_mut()?.get_mut().ok()?.try_recv().ok()?;
        *self = default();
        Some(result)
    }

    /// Blocks until the job has finished. None if there is no job.
    pub fn wait(&mut self) -> Option<thread::Result<T>> {
        self.result.take()?.into_inner().ok()?.recv().ok()
    }
}
