//! Background jobs: work that runs off the main thread, can be cancelled, and reports its progress.
//!
//! A system starts a job with [`Jobs::spawn`], keeps the [`Job`] in a resource, and calls
//! [`Job::collect`] in each frame until the result arrives. Dropping the job cancels it.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, LazyLock, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use bevy::{
    prelude::*,
    tasks::{Task, TaskPool, TaskPoolBuilder, block_on},
};

/// The number of jobs that can run at once, which is more than the game ever asks for.
const THREAD_COUNT: usize = 24;

/// The pool that runs every job.
///
/// A job never yields, and may run for minutes. Bevy's global pools have as little as one thread
/// each, so there a solver would hold up a preview that is needed in the next frame. This pool has
/// a thread for each job, and the operating system shares the cores among them. It also outlives
/// the app, so a job can still be waited for at exit.
static POOL: LazyLock<TaskPool> = LazyLock::new(|| {
    TaskPoolBuilder::new().num_threads(THREAD_COUNT).thread_name("Job".into()).build()
});

/// Returns a new pool with a thread for each core, over which one job can spread its work.
///
/// A pool is not shared between jobs, because a long search would then hold up a short bake.
pub fn new_worker_pool() -> TaskPool {
    TaskPool::new()
}

/// Starts jobs and counts them, so that a test can wait until all of its app's jobs are done.
#[derive(Resource, Default)]
pub struct Jobs {
    /// Each job holds a clone of this token until it has finished.
    token: Arc<()>,
}

/// A handle to background work that gives a `T`, and reports its progress as a `P`.
///
/// Dropping the handle cancels the work. The default handle has no work.
pub struct Job<T, P = ()> {
    /// The work, which gives its result or its panic. `None` if there is none, or it has been
    /// taken.
    task: Option<Task<thread::Result<T>>>,
    /// The flags and progress that are shared with the running work.
    context: Arc<JobContext<P>>,
}

/// The state that running work shares with its [`Job`].
#[derive(Default)]
pub struct JobContext<P = ()> {
    /// Set when the [`Job`] is dropped. The work stops early only if it checks this.
    is_cancelled: AtomicBool,
    /// Set once the work has returned or panicked.
    is_finished: AtomicBool,
    /// The latest progress that the work has reported.
    progress: Mutex<P>,
}

impl Jobs {
    /// Starts `work` on another thread. Long work should check [`JobContext::is_cancelled`].
    pub fn spawn<T: Send + 'static, P: Default + Send + 'static>(
        &self,
        work: impl FnOnce(&JobContext<P>) -> T + Send + 'static,
    ) -> Job<T, P> {
        let context = Arc::new(JobContext::default());
        let (shared, token) = (context.clone(), self.token.clone());
        let task = POOL.spawn(async move {
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(&shared)));
            shared.is_finished.store(true, Ordering::Release);
            drop(token);
            result
        });
        Job { task: Some(task), context }
    }

    /// Blocks until every job that was started here has finished, cancelled ones included.
    #[cfg(test)]
    pub fn wait_until_idle(&self) {
        while Arc::strong_count(&self.token) > 1 {
            thread::sleep(std::time::Duration::from_micros(100));
        }
    }
}

impl<P> JobContext<P> {
    /// Whether the [`Job`] has been dropped, so that nobody will read the result.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Locks the progress that [`Job::progress`] reads, so that the work can update it.
    pub fn progress(&self) -> MutexGuard<'_, P> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T, P> Job<T, P> {
    /// Whether there is work whose result has not been taken yet.
    pub fn is_pending(&self) -> bool {
        self.task.is_some()
    }

    /// Whether the work has finished, so that [`Self::wait`] would return at once.
    pub fn is_finished(&self) -> bool {
        self.context.is_finished.load(Ordering::Acquire)
    }

    /// Returns the latest progress that the work has reported.
    pub fn progress(&self) -> P
    where
        P: Clone,
    {
        self.context.progress().clone()
    }

    /// Takes the result if the work has finished. If the work panicked, so does this call.
    pub fn collect(&mut self) -> Option<T> {
        self.try_collect()
            .map(|result| result.unwrap_or_else(|payload| panic::resume_unwind(payload)))
    }

    /// Takes the result, or the work's panic, if the work has finished.
    pub fn try_collect(&mut self) -> Option<thread::Result<T>> {
        if self.is_finished() { self.wait() } else { None }
    }

    /// Blocks until the work has finished, and takes its result. Returns `None` if none is pending.
    pub fn wait(&mut self) -> Option<thread::Result<T>> {
        self.task.take().map(block_on)
    }
}

impl<T, P: Default> Default for Job<T, P> {
    fn default() -> Self {
        Self { task: None, context: default() }
    }
}

impl<T, P> Drop for Job<T, P> {
    fn drop(&mut self) {
        // Dropping the task only stops work that has not begun. Running work reads this flag.
        self.context.is_cancelled.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Starts a job that reports that it has begun, and then runs until it is cancelled.
    fn endless_job(jobs: &Jobs) -> Job<(), bool> {
        let job = jobs.spawn(|context| {
            *context.progress() = true;
            while !context.is_cancelled() {
                thread::yield_now();
            }
        });
        while !job.progress() {
            thread::yield_now();
        }
        job
    }

    #[test]
    fn a_result_can_be_collected_once_as_soon_as_the_jobs_are_idle() {
        let jobs = Jobs::default();
        let mut job: Job<u8> = jobs.spawn(|_| 7);
        jobs.wait_until_idle();
        assert_eq!([job.collect(), job.collect()], [Some(7), None]);
        assert!(!job.is_pending());
    }

    #[test]
    fn long_jobs_do_not_hold_up_a_short_one_and_stop_when_they_are_dropped() {
        let jobs = Jobs::default();
        let mut long_jobs = [(); 4].map(|()| endless_job(&jobs));
        let mut short_job: Job<u8> = jobs.spawn(|_| 7);
        assert_eq!(short_job.wait().unwrap().unwrap(), 7);
        assert!(long_jobs.iter_mut().all(|job| job.collect().is_none()));
        drop(long_jobs);
        jobs.wait_until_idle();
    }

    #[test]
    fn a_panic_is_returned_to_the_owner_of_the_job() {
        let mut job: Job<()> = Jobs::default().spawn(|_| panic!("on purpose"));
        assert!(job.wait().unwrap().is_err());
    }
}
