//! Registers the messages that the rules write, so that they can be thrown away unread.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

/// A schedule that throws away every message that the rules have written, and leaves the app's
/// other messages alone. The window runs it after it skips ahead, so that the skipped shots are
/// never shown.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct DiscardTickMessages;

/// Extends `App` with [`AddTickMessage::add_tick_message`].
pub trait AddTickMessage {
    /// Does what `App::add_message` does, and has [`DiscardTickMessages`] cover the message too.
    fn add_tick_message<M: Message>(&mut self) -> &mut Self;
}

impl AddTickMessage for App {
    fn add_tick_message<M: Message>(&mut self) -> &mut Self {
        self.add_message::<M>()
            .add_systems(DiscardTickMessages, |mut messages: ResMut<Messages<M>>| messages.clear())
    }
}
