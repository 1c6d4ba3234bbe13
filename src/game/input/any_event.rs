//! A type-erased event, which a button or the input queue stores and triggers later.

use std::{any::Any, sync::Arc};

use bevy::prelude::*;

use super::actions::Action;
use crate::game::core::Navigate;

/// An event whose type has been erased. Any `Event` that is `Clone` converts into it.
///
/// Queue it as a [`Command`] to trigger the event.
#[derive(Clone)]
pub struct AnyEvent {
    /// Triggers a clone of the original event.
    trigger: Arc<dyn Fn(&mut World) + Send + Sync>,
    /// A copy of the event if it is an `Action`, and otherwise None.
    action: Option<Action>,
}

impl AnyEvent {
    /// Returns the event if it is an `Action`, the only type of event that can have a key binding.
    pub fn action(&self) -> Option<Action> {
        self.action.clone()
    }
}

impl<E: Event<Trigger<'static>: Default> + Clone> From<E> for AnyEvent {
    fn from(event: E) -> Self {
        let action = (&event as &dyn Any).downcast_ref().cloned();
        Self { action, trigger: Arc::new(move |world| world.trigger(event.clone())) }
    }
}

impl From<Navigate> for AnyEvent {
    fn from(destination: Navigate) -> Self {
        Action::Go(destination).into()
    }
}

impl Command for AnyEvent {
    type Out = ();

    fn apply(self, world: &mut World) {
        (self.trigger)(world);
    }
}
