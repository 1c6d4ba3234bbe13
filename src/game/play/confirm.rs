//! Asks for confirmation before a key press discards progress. Repeating the action while the
//! question is showing confirms it.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::game::{core::Toast, input::Action};

/// System parameter that makes the player repeat a destructive action to confirm it.
#[derive(SystemParam)]
pub struct Confirmation<'w, 's> {
    time: Res<'w, Time<Real>>,
    toasts: MessageWriter<'w, Toast>,
    /// The action that awaits confirmation, and the real time, in seconds, at which its question
    /// expires.
    pending: Local<'s, Option<(Action, f32)>>,
}

impl Confirmation<'_, '_> {
    /// Returns whether to carry out `action` now. If it `would_lose` progress, the first request
    /// shows `question` and returns false, and a repeat while the question is showing returns true.
    pub fn confirm(&mut self, action: &Action, would_lose: bool, question: String) -> bool {
        let now = self.time.elapsed_secs();
        let is_confirmed = self
            .pending
            .take()
            .is_some_and(|(pending, expires_at)| pending == *action && now < expires_at);
        if would_lose && !is_confirmed {
            *self.pending = Some((action.clone(), now + Toast::display_seconds(&question)));
            self.toasts.write(Toast::Warning(question));
            return false;
        }
        self.toasts.write(Toast::Dismiss(question));
        true
    }
}
