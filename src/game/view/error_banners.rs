//! Shows errors in a level or a plan as banners over the field.

use bevy::prelude::*;

use crate::{
    game::{
        core::{FieldInUse, Screen, theme},
        paint::PaintSystems,
        session::{BattleOrigin, Session},
        ui::{Element, Panels, column, text, widgets::*},
    },
    level::Error,
    sim::{core::Battlefield, flow::Playback},
};

/// Maximum number of lines of an error report that are shown. `sightline check` prints them all.
const MAX_LINES: usize = 120;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_error_banners.in_set(PaintSystems::Battle));
}

/// Shows a banner for an error in the level file, and another for any orders of a replayed plan
/// that were refused.
fn show_error_banners(
    mut panels: ResMut<Panels>,
    session: Res<Session>,
    origin: Res<BattleOrigin>,
    battlefield: Res<Battlefield>,
    field_in_use: Option<Res<State<FieldInUse>>>,
    screen: Res<State<Screen>>,
    playback: Option<Res<Playback>>,
    // The number of refused orders, and the cached text of the report on them.
    mut refusal_report: Local<Option<(usize, String)>>,
) {
    // Finding the orders' line numbers parses the plan, so the report is rebuilt only when the plan
    // or its refusals change.
    let refused = playback.as_ref().map_or(&[][..], |playback| &playback.refused);
    if origin.is_changed()
        || refusal_report.as_ref().map_or(0, |(count, _)| *count) != refused.len()
    {
        *refusal_report = origin
            .replayed_plan()
            .and_then(|plan| plan.check_refusals(refused, &battlefield.level).err())
            .map(|report| (refused.len(), report.to_string()));
    }
    if field_in_use.is_none() {
        return;
    }
    // The workshop shows the errors that it can fix in its own panels, so they need no banner.
    let is_editable = |error: &Error| {
        *screen == Screen::Workshop && !error.findings_in(&session.file.path).is_empty()
    };
    if let Some(error) = session.load_error.as_ref().filter(|error| !is_editable(error)) {
        let title = if session.has_level {
            "The level has a mistake. Its last good version is shown."
        } else {
            "The level has a mistake. Fix it and save, and it will open."
        };
        panels.banners.push(error_banner(title, &error.to_string()));
    }
    panels.banners.extend(
        refusal_report
            .as_ref()
            .map(|(_, text)| error_banner("Some of the plan's orders were refused.", text)),
    );
}

/// Builds a banner with the same error text as the terminal shows. It covers at most half of the
/// field, so that play can go on.
fn error_banner(title: &str, report: &str) -> Element {
    let lines = report.lines().take(MAX_LINES).map(|line| {
        let is_caret_line = line.trim_start_matches([' ', '|']).starts_with('^');
        let color = match line.trim_start().split(' ').next() {
            Some("error:") => theme::ENEMY,
            _ if is_caret_line => theme::ENEMY,
            Some("=") => theme::SIGHT,
            _ => theme::TEXT,
        };
        let label = text(if line.is_empty() { " " } else { line }).mono().small().color(color);
        // Quoted source lines must keep their columns, so only sentences wrap.
        if line.starts_with("error") || line.trim_start().starts_with(['=', '-']) {
            label.wrap()
        } else {
            label
        }
    });
    let panel = dialog_box()
        .pad(14.0, 10.0)
        .gap(6.0)
        .outline(theme::ENEMY)
        .with(text(title).bold().wrap())
        .with(column().scrolling().with_all(lines));
    panel.style(|node| {
        (node.max_height, node.width, node.max_width) = (percent(50), percent(100), px(880))
    })
}
