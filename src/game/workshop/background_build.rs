//! Builds the draft on another thread during a drag. Checking the routes of a large level takes
//! longer than a frame, so the handles follow the pointer at once and the field catches up.

use std::sync::Arc;

use bevy::{prelude::*, window::RequestRedraw};

use super::{document::Document, draft::Workshop};
use crate::{
    game::core::ControlSystems,
    job::{Job, Jobs},
    level::{Error, Level, text::Source},
};

pub(super) fn plugin(app: &mut App) {
    let is_behind = |document: Option<Res<Document>>| {
        document.is_some_and(|document| document.background_build.is_some())
    };
    // This runs before the gestures, so that what a frame shows never depends on how soon a build
    // that began in the same frame ends.
    app.add_systems(PreUpdate, catch_up.in_set(ControlSystems::Read).run_if(is_behind));
}

/// The build of one version of the draft.
pub struct BackgroundBuild {
    draft: Source,
    job: Job<Result<Level, Error>>,
}

impl BackgroundBuild {
    /// Waits for the result, if this is a build of `draft`.
    pub(super) fn wait_for(mut self, draft: &Source) -> Option<Result<Level, Error>> {
        if self.draft == *draft { self.job.wait()?.ok() } else { None }
    }
}

impl Workshop<'_, '_> {
    /// Replaces the draft in the middle of a drag, without waiting for its level. Ending the drag
    /// with `commit` or `preview` brings the level up to date.
    pub fn preview_in_background(&mut self, draft: Source, jobs: &Jobs) {
        if self.document.draft != draft {
            self.document.draft = draft;
            self.parse_draft();
            if self.document.background_build.is_none() {
                self.start_background_build(jobs);
            }
        }
    }

    fn start_background_build(&mut self, jobs: &Jobs) {
        let (draft, shared) =
            (self.document.draft.clone(), self.watch.last_snapshot.shared.clone());
        let source = draft.clone();
        let job = jobs.spawn(move |_| Level::build(source, &shared));
        self.document.background_build = Some(BackgroundBuild { draft, job });
    }
}

/// Shows a build that has finished, and starts another if the draft has changed since it began.
fn catch_up(mut workshop: Workshop, jobs: Res<Jobs>, mut redraws: MessageWriter<RequestRedraw>) {
    redraws.write(RequestRedraw);
    let finished = workshop.document.background_build.take_if(|build| build.job.is_finished());
    let Some(BackgroundBuild { draft, mut job }) = finished else { return };
    if let Some(level) = job.collect().and_then(|built| workshop.accept_build(built)) {
        workshop.document.last_valid_level = Arc::new(level);
        workshop.show_last_valid_level();
    }
    if draft != workshop.document.draft {
        workshop.start_background_build(&jobs);
    }
}
