//! The content of a tooltip.

use bevy::prelude::*;

use crate::game::{core::words::elide, input::Action};

/// The content of a tooltip: a title, paragraphs and rows of facts. All of it is plain text.
#[derive(Component, Clone, Default, PartialEq)]
pub struct Tip {
    pub(super) title: String,
    /// The action whose key is shown beside the title, if any.
    pub(super) action: Option<Action>,
    pub(super) paragraphs: Vec<String>,
    /// Rows of (name, value), shown under the paragraphs.
    pub(super) facts: Vec<(String, String)>,
}

/// Maximum number of paragraphs that [`Tip::paragraphs`] adds.
const MAX_ADDED_PARAGRAPHS: usize = 5;

impl Tip {
    /// Creates a tooltip that has only a title so far.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..default() }
    }

    /// Shows the key that is bound to `action` beside the title.
    pub fn key_hint(self, action: impl Into<Option<Action>>) -> Self {
        Self { action: action.into(), ..self }
    }

    /// Adds a paragraph, shortened to 200 characters. An empty one is ignored.
    pub fn paragraph(mut self, text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        self.paragraphs.extend((!text.is_empty()).then(|| elide(text, 200)));
        self
    }

    /// Adds each of `texts` as a paragraph, up to as many as a tooltip has room for.
    pub fn paragraphs(self, texts: impl IntoIterator<Item = String>) -> Self {
        let mut texts = texts.into_iter();
        let tip = texts.by_ref().take(MAX_ADDED_PARAGRAPHS).fold(self, Self::paragraph);
        match texts.count() {
            0 => tip,
            count => tip.paragraph(format!("And {count} more.")),
        }
    }

    /// Adds a row with `name` on the left and `value` on the right.
    pub fn fact(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.facts.push((name.into(), value.into()));
        self
    }

    /// Adds a row for each (name, value) pair.
    pub fn facts(mut self, facts: impl IntoIterator<Item = (String, String)>) -> Self {
        self.facts.extend(facts);
        self
    }
}

#[cfg(test)]
impl Tip {
    /// Returns every text that the tooltip shows.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        let facts = self.facts.iter().flat_map(|(name, value)| [name, value]);
        [&self.title].into_iter().chain(&self.paragraphs).chain(facts).cloned()
    }
}
