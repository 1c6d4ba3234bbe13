//! Small parts that several of the workshop's panels use.

use crate::game::ui::{Element, row, text};

/// Builds a paragraph of small, muted text.
pub fn note(words: &str) -> Element {
    text(words).small().quiet().wrap()
}

/// Builds a row of small buttons that share its width.
pub fn button_row(buttons: impl IntoIterator<Item = Element>) -> Element {
    let share = |button: Element| button.pad(0.0, 0.0).height(28.0).small().grow();
    row().fixed().gap(4.0).all(buttons.into_iter().map(share))
}
