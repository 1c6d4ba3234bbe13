//! Mistakes in a level or a plan, shown over the field.

use bevy::prelude::*;

use crate::{
    game::{
        Screen,
        session::Session,
        theme,
        ui::{El, Ui, column, text, widgets::*},
    },
    sim::script::Script,
};

/// Lines of a report that are shown. `sightline check` prints the rest.
const MOST_LINES: usize = 120;

pub(super) fn describe(
    mut ui: ResMut<Ui>,
    (session, screen, script): (Res<Session>, Res<Screen>, Option<Res<Script>>),
    mut misfits: Local<Option<(usize, String)>>,
) {
    // Finding their lines parses the plan, so it is done only when there is a new one.
    let refused = script.as_ref().map_or(&[][..], |script| &script.refused);
    if misfits.as_ref().map_or(0, |(count, _)| *count) != refused.len() {
        *misfits = session
            .opening
            .plan
            .as_ref()
            .and_then(|plan| plan.report(refused).err())
            .map(|report| (refused.len(), report.to_string()));
    }
    if !matches!(*screen, Screen::Play | Screen::Workshop) {
        return;
    }
    if let Some(mistake) = &session.mistake {
        let title = if session.has_level {
            "The level has a mistake. Its last good version is shown."
        } else {
            "The level has a mistake. Mend it and save, and it will open."
        };
        ui.banners.push(report(title, &mistake.to_string()));
    }
    ui.banners.extend(
        misfits.as_ref().map(|(_, text)| report("The plan has orders that do not fit.", text)),
    );
}

/// The same text as in the terminal. It takes at most half the field, so that play can go on.
fn report(title: &str, report: &str) -> El {
    let lines = report.lines().take(MOST_LINES).map(|line| {
        let is_pointer = line.trim_start_matches([' ', '|']).starts_with('^');
        let color = match line.trim_start().split(' ').next() {
            Some("error:") => theme::ENEMY,
            _ if is_pointer => theme::ENEMY,
            Some("=") => theme::SIGHT,
            _ => theme::TEXT,
        };
        let words = text(if line.is_empty() { " " } else { line }).mono().font(12.0).color(color);
        // Quoted lines keep their columns. Sentences wrap.
        if line.starts_with("error") || line.trim_start().starts_with(['=', '-']) {
            words.wrap()
        } else {
            words
        }
    });
    let panel = sheet()
        .pad(14.0, 10.0)
        .gap(6.0)
        .outline(theme::ENEMY)
        .with(text(title).bold().wrap())
        .with(column().scrolling().all(lines));
    panel.style(|node| {
        (node.max_height, node.width, node.max_width) = (percent(50), percent(100), px(880))
    })
}
