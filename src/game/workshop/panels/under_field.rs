//! Under the field: one line of advice, and the tool bar or, on the Waves page, the timeline.

use bevy::prelude::*;

use super::{balance, data::WorkshopData, timeline, tools};
use crate::game::{
    core::{Bar, Layout},
    input::Bindings,
    session::Session,
    ui::{Panels, widgets::hint_line},
    workshop::{mistakes::mistake_line, view::Page},
};

/// Builds the hint line and the tool bar or timeline for this frame. An error in the draft replaces
/// the hint.
pub fn describe_under_field(
    mut panels: ResMut<Panels>,
    mut layout: ResMut<Layout>,
    workshop: WorkshopData,
    session: Res<Session>,
    bindings: Res<Bindings>,
) {
    layout.longest_hint = 0;
    let (bar, hint) = if workshop.view.page == Page::Waves {
        layout.bar = Bar::Drawer;
        (timeline::drawer(&workshop, &layout), balance::verdict(&workshop, &layout))
    } else {
        layout.bar = Bar::Tools;
        let advice = tools::advice(&workshop, workshop.tools.tool, &bindings);
        (tools::bar(&workshop, &bindings), hint_line(&advice, &layout))
    };
    panels.bar = Some(bar);
    panels.hint = Some(mistake_line(&workshop.document, &session, &layout).unwrap_or(hint));
}
