//! Small parts that several of the workshop's panels use.

use crate::game::ui::{Element, row, text};

/// Builds a paragraph of small, muted text.
pub fn note(content: &str) -> Element {
    text(content).small().dim().wrap()
}

/// Builds a row of small buttons that share its width.
pub fn button_row(buttons: impl IntoIterator<Item = Element>) -> Element {
    let shrink = |button: Element| button.pad(0.0, 0.0).height(28.0).small().grow();
    row().no_shrink().gap(4.0).with_all(buttons.into_iter().map(shrink))
}
