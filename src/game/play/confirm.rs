//! Asks before a key throws something away. The same again, while the question shows, confirms it.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::game::{core::Toast, input::Action};

#[derive(SystemParam)]
pub struct Confirmation<'w, 's> {
    time: Res<'w, Time<Real>>,
    toasts: MessageWriter<'w, Toast>,
    /// With the real seconds at which the question goes.
    asked: Local<'s, Option<(Action, f32)>>,
}

impl Confirmation<'_, '_> {
    /// Whether to do `action` now. If it `would_lose` something, that is only at the second asking.
    pub fn allows(&mut self, action: &Action, would_lose: bool, question: String) -> bool {
        let now = self.time.elapsed_secs();
        let is_confirmed =
            self.asked.take().is_some_and(|(asked, until)| asked == *action && now < until);
        if would_lose && !is_confirmed {
            *self.asked = Some((action.clone(), now + Toast::seconds_for(&question)));
            self.toasts.write(Toast::Warning(question));
            return false;
        }
        self.toasts.write(Toast::Withdraw(question));
        true
    }
}
