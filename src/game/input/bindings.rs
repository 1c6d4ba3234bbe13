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
        apply_choices.before(ControlSystems::Read).run_if(resource_changed::<Settings>),
    );
}

/// Every key binding, with the player's overrides applied.
#[derive(Resource)]
pub struct Bindings {
    /// The bindings in priority order: a key triggers the first one whose context is active.
    pub all: Vec<Binding>,
    /// The name of the binding that is waiting for a new key. While there is one, a key press
    /// triggers [`KeyCaptured`] in place of its action.
    pub listening: Option<String>,
}

/// A key was pressed while a binding was waiting for a new key (`Bindings::awaiting_key`).
#[derive(Event)]
pub struct KeyCaptured(pub Shortcut);

impl Default for Bindings {
    fn default() -> Self {
        Self { all: default_keys::table(OS), listening: None }
    }
}

fn apply_choices(settings: Res<Settings>, mut bindings: ResMut<Bindings>) {
    bindings.choose(&settings.keys);
}

impl Bindings {
    /// Sets each binding's keys from `overrides`, which maps a binding's name to a key. A binding
    /// with no override gets its defaults.
    fn choose(&mut self, choices: &BTreeMap<String, String>) {
        for binding in &mut self.all {
            let chosen = choices.get(&binding.name).map(|key| vec![Shortcut(key.clone())]);
            binding.keys = chosen.unwrap_or_else(|| binding.defaults.clone());
        }
    }

    /// Returns the action that `key` triggers in the active contexts, if any.
    pub(super) fn action_of(&self, key: &Shortcut, contexts: &ActiveContexts) -> Option<&Action> {
        let binding =
            self.all.iter().find(|it| it.keys.contains(key) && contexts.holds(it.context));
        binding.map(|binding| &binding.action)
    }

    /// Returns the display name of the first key bound to `action`, or an empty string if it is
    /// unbound.
    pub fn hint(&self, action: &Action) -> String {
        let binding = self.all.iter().find(|binding| binding.action == *action);
        binding.map(|binding| binding.keys[0].to_string()).unwrap_or_default()
    }

    /// Replaces each `{key:NAME}` in a level's text with the current key of the binding called
    /// `NAME`. A placeholder with an unknown name is left unchanged.
    pub fn name_keys(&self, text: &str) -> String {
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
    pub fn rival_of(&self, binding: &Binding) -> Option<&Binding> {
        self.all.iter().find(|other| {
            let is_contested = |key| {
                other.keys.contains(key)
                    && !(other.defaults.contains(key) && binding.defaults.contains(key))
            };
            other.action != binding.action
                && binding.keys.iter().any(is_contested)
                && other.context.meets(binding.context)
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
    fn every_released_name_is_still_there_and_none_is_there_twice() {
        let bindings = Bindings::default();
        let names = BTreeSet::from_iter(bindings.all.iter().map(|it| it.name.as_str()));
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
        let first_key = |system| {
            let bindings = default_keys::table(system).into_iter();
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
            texts.contains("{key:") && !Bindings::default().name_keys(&texts).contains("{key:")
        );
    }

    #[test]
    fn a_key_conflicts_only_where_both_uses_can_hold_at_once() {
        let rival = |name: &str, key: &str| {
            let mut bindings = Bindings::default();
            bindings.choose(&[(name.into(), key.into())].into());
            let binding = bindings.all.iter().find(|it| it.name == name).unwrap();
            bindings.rival_of(binding).map(|rival| rival.name.clone())
        };
        assert_eq!(rival("sell", "r").as_deref(), Some("restart"));
        assert_eq!(rival("snap", "m").as_deref(), Some("mute"));
        assert_eq!(
            [rival("sell", "g"), rival("next-level", "y"), rival("pause", "Space")],
            [None, None, None]
        );
    }
}
