//! One row of the table of key bindings.

use super::{actions::Action, contexts::Context, keyboard::Shortcut};

/// A key binding: the keys that trigger one `Action` in one `Context`.
pub struct Binding {
    /// The identifier under which the settings file stores this binding. It must never change.
    pub name: String,
    /// The description that the Keys menu shows.
    pub label: String,
    /// The context in which the binding is active.
    pub context: Context,
    /// The current keys: the defaults, or else the one key that the player has chosen.
    pub keys: Vec<Shortcut>,
    /// The keys that apply unless the player has chosen another.
    pub defaults: Vec<Shortcut>,
    /// The action that any of `keys` triggers.
    pub(super) action: Action,
}

impl Binding {
    /// Creates a binding whose default keys are `keys`, a space-separated list of shortcuts.
    pub(super) fn new(
        name: &str,
        label: &str,
        context: Context,
        keys: &str,
        action: Action,
    ) -> Self {
        let keys = Vec::from_iter(keys.split(' ').map(|key| Shortcut(key.into())));
        Self {
            name: name.into(),
            label: label.into(),
            context,
            defaults: keys.clone(),
            keys,
            action,
        }
    }
}
