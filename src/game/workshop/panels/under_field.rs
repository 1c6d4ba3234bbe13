//! Under the field: one line of advice, and the tool bar or, on the Waves page, the timeline.

use bevy::prelude::*;

use super::{balance, timeline, tools};
use crate::game::{
    core::{Bar, Layout},
    input::{Bindings, Page},
    session::Session,
    ui::{Panels, widgets::hint_line},
    workshop::{mistakes::mistake_line, state::WorkshopState},
};

pub fn describe_under_field(
    mut panels: ResMut<Panels>,
    mut layout: ResMut<Layout>,
    state: Res<WorkshopState>,
    session: Res<Session>,
    bindings: Res<Bindings>,
) {
    layout.longest_hint = 0;
    let (bar, hint) = if state.page == Page::Waves {
        layout.bar = Bar::Drawer;
        (timeline::drawer(&state, &layout), balance::verdict(&state, &layout))
    } else {
        layout.bar = Bar::Tools;
        let advice = tools::advice(&state, state.tool, &bindings);
        (tools::bar(&state, &bindings), hint_line(&advice, &layout))
    };
    panels.bar = Some(bar);
    panels.hint = Some(mistake_line(&state, &session, &layout).unwrap_or(hint));
}
