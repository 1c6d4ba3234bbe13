//! One row of the table of keys.

use super::{actions::Action, contexts::Context, keyboard::Shortcut};

pub struct Binding {
    /// In the settings, so it never changes.
    pub name: String,
    pub label: String,
    /// When it holds.
    pub context: Context,
    /// The player's choice replaces them all.
    pub keys: Vec<Shortcut>,
    pub defaults: Vec<Shortcut>,
    pub(super) action: Action,
}

impl Binding {
    /// `keys` has spaces between them.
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
