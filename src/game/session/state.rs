//! What is known of the level in hand.

use bevy::prelude::*;

use crate::{launch::LevelRequest, level::Error, sim::orders::History};

#[derive(Resource)]
pub struct Session {
    pub request: LevelRequest,
    /// What is wrong with the files as they are now. The last good level stays playable.
    pub mistake: Option<Error>,
    /// False until the files have been good once. Until then the field is empty.
    pub has_level: bool,
    /// Once the workshop has been opened, the level comes from its draft and not from the file.
    pub draft: Option<DraftStatus>,
}

#[derive(Clone, Copy)]
pub struct DraftStatus {
    /// Then a battle on it is only a trial.
    pub is_unsaved: bool,
}

impl Session {
    /// Not a replay, nor a battle begun at a later wave.
    pub fn earns_medals(&self, history: &History) -> bool {
        self.request.plan.is_none() && history.record.first_wave == 0
    }

    pub fn has_unsaved_draft(&self) -> bool {
        self.draft.is_some_and(|draft| draft.is_unsaved)
    }
}
