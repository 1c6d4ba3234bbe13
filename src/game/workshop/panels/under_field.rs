//! Under the field: one line of advice, and the tool bar or, on the Waves page, the timeline.

use bevy::prelude::*;

use super::{balance, data::WorkshopData, timeline, tools};
use crate::game::{
    core::{BottomPanel, Layout},
    input::Bindings,
    session::Session,
    ui::{Panels, widgets::hint_line},
    workshop::{mistakes::mistake_line, view::Page},
};

/// Builds the hint line and the tool bar or timeline for this frame. An error in the draft replaces
/// the hint.
pub fn build_under_field(
    mut panels: ResMut<Panels>,
    mut layout: ResMut<Layout>,
    workshop: WorkshopData,
    session: Res<Session>,
    bindings: Res<Bindings>,
) {
    let (bar, hint) = if workshop.view.page == Page::Waves {
        layout.bottom_panel = BottomPanel::Drawer;
        (timeline::drawer(&workshop, &layout), balance::status_line(&workshop, &layout))
    } else {
        layout.bottom_panel = BottomPanel::Tools;
        let advice = tools::usage_hint(&workshop, workshop.tools.tool, &bindings);
        (tools::tool_bar(&workshop, &bindings), hint_line(&advice, &layout))
    };
    panels.bar = Some(bar);
    panels.hint = Some(mistake_line(&workshop.document, &session, &layout).unwrap_or(hint));
}
