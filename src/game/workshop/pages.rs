//! Switching the side panel between its pages.

use bevy::prelude::*;

use super::{
    draft::Workshop,
    selection::Selection,
    tools::{Tool, can_edit},
    view::Page,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show_page.run_if(can_edit));
}

/// Switches the side panel to this page.
#[derive(Event, Clone)]
pub struct ShowPage(pub Page);

/// Switches the side panel to the requested page.
fn show_page(show: On<ShowPage>, mut workshop: Workshop) {
    workshop.show_page(show.0);
}

impl Workshop<'_, '_> {
    /// Switches to `page`, finishing any sketch. Every page but Map resets the tool and the
    /// selection.
    pub fn show_page(&mut self, page: Page) {
        self.finish_sketch();
        if page != Page::Map {
            (self.tools.tool, self.tools.selection) = (Tool::Select, Selection::default());
        }
        (self.view.page, self.view.open_dropdown) = (page, None);
    }
}
