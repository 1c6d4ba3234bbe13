//! An event of any type, held until a button is pressed or its turn in the input queue comes.

use std::{any::Any, sync::Arc};

use bevy::prelude::*;

use super::actions::Action;
use crate::game::core::Navigate;

/// An event whose type has been erased. Any `Event` that is `Clone` converts into it.
///
/// Queue it as a [`Command`] to trigger the event.
#[derive(Clone)]
pub struct AnyEvent {
    trigger: Arc<dyn Fn(&mut World) + Send + Sync>,
    action: Option<Action>,
}

impl AnyEvent {
    /// Returns the event if it is an [`Action`], and so may have a key.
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
