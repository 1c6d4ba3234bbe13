//! The current key bindings: the defaults, with the player's overrides applied.

use std::{collections::BTreeMap, env::consts::OS};

use bevy::prelude::*;

use super::{
    actions::Action, binding::Binding, contexts::ActiveContexts, default_keys, keyboard::Shortcut,
};
use crate::game::core::{ControlSystems, Settings};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bindings>().add_systems(
        PreUpdate,
        apply_key_overrides.before(ControlSystems::Read).run_if(resource_changed::<Settings>),
    );
}

/// Every key binding, with the player's overrides applied.
#[derive(Resource)]
pub struct Bindings {
    /// The bindings in priority order: a key triggers the first one whose context is active.
    pub all: Vec<Binding>,
    /// The name of the binding that is waiting for a new key. While there is one, a key press
    /// triggers [`KeyCaptured`] in place of its action.
    pub awaiting_key: Option<String>,
}

/// A key was pressed while a binding was waiting for a new key (`Bindings::awaiting_key`).
#[derive(Event)]
pub struct KeyCaptured(pub Shortcut);

impl Default for Bindings {
    fn default() -> Self {
        Self { all: default_keys::default_bindings(OS), awaiting_key: None }
    }
}

/// Applies the custom keys in the player's settings to the bindings.
fn apply_key_overrides(settings: Res<Settings>, mut bindings: ResMut<Bindings>) {
    bindings.apply_overrides(&settings.keys);
}

impl Bindings {
    /// Sets each binding's keys from `overrides`, which maps a binding's name to a key. A binding
    /// with no override gets its defaults.
    fn apply_overrides(&mut self, overrides: &BTreeMap<String, String>) {
        for binding in &mut self.all {
            let chosen = overrides.get(&binding.name).map(|key| vec![Shortcut(key.clone())]);
            binding.keys = chosen.unwrap_or_else(|| binding.defaults.clone());
        }
    }

    /// Returns the action that `key` triggers in the active contexts, if any. A key that the player
    /// has chosen comes before a default, so that a new default never takes it away.
    pub(super) fn action_for_key(
        &self,
        key: &Shortcut,
        contexts: &ActiveContexts,
    ) -> Option<&Action> {
        let bound = self.all.iter().filter(|binding| binding.keys.contains(key));
        let active = bound.filter(|binding| contexts.is_active(binding.context));
        let binding = active.min_by_key(|binding| binding.defaults.contains(key));
        binding.map(|binding| &binding.action)
    }

    /// Returns the display name of the first key bound to `action`, or an empty string if it is
    /// unbound.
    pub fn key_label(&self, action: &Action) -> String {
        let binding = self.all.iter().find(|binding| binding.action == *action);
        binding.map(|binding| binding.keys[0].to_string()).unwrap_or_default()
    }

    /// Replaces each `{key:SAVE_FILE_NAME}` in a level's text with the current key of the binding
    /// called `SAVE_FILE_NAME`. A placeholder with an unknown name is left unchanged.
    pub fn expand_key_placeholders(&self, text: &str) -> String {
        if !text.contains("{key:") {
            return text.into();
        }
        self.all.iter().fold(text.into(), |text: String, binding| {
            text.replace(&format!("{{key:{}}}", binding.name), &binding.keys[0].to_string())
        })
    }

    /// Finds another binding that uses one of `binding`'s keys and can be active at the same time.
    /// A key that both have by default is shared on purpose, as Space starts a wave and then pauses
    /// it, and is not a conflict.
    pub fn find_conflict(&self, binding: &Binding) -> Option<&Binding> {
        self.all.iter().find(|other| {
            let is_conflicting = |key| {
                other.keys.contains(key)
                    && !(other.defaults.contains(key) && binding.defaults.contains(key))
            };
            other.action != binding.action
                && binding.keys.iter().any(is_conflicting)
                && other.context.can_overlap(binding.context)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::{
        collections::{BTreeSet, HashSet},
        mem::discriminant,
    };

    use strum::EnumCount;

    use super::*;

    /// Settings files refer to bindings by name, so a released name must not be changed or removed.
    #[test]
    fn released_binding_names_still_exist_and_are_unique() {
        let bindings = Bindings::default();
        let names = BTreeSet::from_iter(bindings.all.iter().map(|binding| binding.name.as_str()));
        assert_eq!(names.len(), bindings.all.len());
        let released = include_str!("../../../tests/fixtures/key-names.txt");
        assert!(
            released.lines().count() > 100 && released.lines().all(|name| names.contains(name))
        );
    }

    #[test]
    fn every_action_has_a_key() {
        let bound =
            Bindings::default().all.into_iter().map(|binding| discriminant(&binding.action));
        assert_eq!(bound.collect::<HashSet<_>>().len(), Action::COUNT);
    }

    #[test]
    fn a_mac_has_a_cmd_shortcut_for_full_screen() {
        let first_key = |os| {
            let bindings = default_keys::default_bindings(os).into_iter();
            bindings
                .filter(|binding| binding.action == Action::ToggleFullScreen)
                .map(|binding| binding.keys[0].0.clone())
                .next()
        };
        assert_eq!(["macos", "linux"].map(first_key), [Some("Ctrl+f".into()), Some("F11".into())]);
    }

    #[test]
    fn every_key_that_a_shipped_hint_names_exists() {
        let library = crate::level::files::Library { assets: "none".into(), data: "none".into() };
        let texts = String::from_iter(
            library.levels().iter().map(|file| file.read().unwrap().text.to_string()),
        );
        assert!(
            texts.contains("{key:")
                && !Bindings::default().expand_key_placeholders(&texts).contains("{key:")
        );
    }

    #[test]
    fn keys_conflict_only_if_both_contexts_can_be_active_at_once() {
        let conflict = |name: &str, key: &str| {
            let mut bindings = Bindings::default();
            bindings.apply_overrides(&[(name.into(), key.into())].into());
            let binding = bindings.all.iter().find(|binding| binding.name == name).unwrap();
            bindings.find_conflict(binding).map(|conflict| conflict.name.clone())
        };
        assert_eq!(conflict("sell", "r").as_deref(), Some("restart"));
        assert_eq!(conflict("snap", "m").as_deref(), Some("mute"));
        assert_eq!(
            [conflict("sell", "/"), conflict("next-level", "y"), conflict("pause", "Space")],
            [None, None, None]
        );
    }
}
