//! What a tooltip says.

use bevy::prelude::*;

use crate::game::{core::words::elide, input::Action};

/// All of it is plain text.
#[derive(Component, Clone, Default, PartialEq)]
pub struct Tip {
    pub(super) title: String,
    /// Its key is named beside the title.
    pub(super) action: Option<Action>,
    pub(super) sentences: Vec<String>,
    pub(super) facts: Vec<(String, String)>,
    /// Shown at these points of the field for as long as the tooltip is.
    pub(super) labels: Vec<(Vec2, String)>,
}

impl Tip {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..default() }
    }

    pub fn key_of(self, action: impl Into<Option<Action>>) -> Self {
        Self { action: action.into(), ..self }
    }

    /// Adds a paragraph, unless it is empty.
    pub fn says(mut self, sentence: impl AsRef<str>) -> Self {
        let sentence = sentence.as_ref();
        self.sentences.extend((!sentence.is_empty()).then(|| elide(sentence, 200)));
        self
    }

    pub fn fact(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.facts.push((name.into(), value.into()));
        self
    }

    pub fn facts(mut self, facts: impl IntoIterator<Item = (String, String)>) -> Self {
        self.facts.extend(facts);
        self
    }

    pub fn labels(mut self, labels: impl IntoIterator<Item = (Vec2, String)>) -> Self {
        self.labels.extend(labels);
        self
    }
}
