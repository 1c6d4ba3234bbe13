//! Things that the game has to say: passing notices, refusals at the pointer, and mistakes in files.

use bevy::prelude::*;

use crate::{
    game::{
        Frame, Screen,
        input::Pointer,
        session::Session,
        theme,
        ui::{El, Layout, Ui, column, text, widgets::*},
    },
    level::text::plain,
    sim::script::Script,
};

/// Real seconds that a notice stays, and more for each of its characters.
const BRIEFLY: f32 = 1.8;
const PER_CHARACTER: f32 = 0.06;
const MOST_NOTICES: usize = 3;
/// Lines of a report that are shown. `sightline check` prints the rest.
const MOST_LINES: usize = 120;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(Update, (describe, describe_mistakes).chain().in_set(Frame::Draw));
}

#[derive(Resource, Default)]
struct Notices(Vec<Notice>);

struct Notice {
    words: String,
    color: Color,
    /// Where it is pinned, if it answers the pointer.
    pixel: Option<Vec2>,
    seconds_left: f32,
}

pub fn post(world: &mut World, words: impl AsRef<str>) {
    add(world, words.as_ref(), theme::TEXT, None);
}

pub fn warn(world: &mut World, words: impl AsRef<str>) {
    add(world, words.as_ref(), theme::SIGHT, None);
}

/// Says why not, where the pointer is.
pub fn refuse(world: &mut World, reason: impl ToString) {
    let pixel = world.resource::<Pointer>().pixel;
    add(world, &theme::title(&reason.to_string()), theme::ENEMY, pixel);
}

fn add(world: &mut World, words: &str, color: Color, pixel: Option<Vec2>) {
    let (words, notices) = (plain(words), &mut world.resource_mut::<Notices>().into_inner().0);
    notices.retain(|old| old.words != words && (old.pixel.is_none() || pixel.is_none()));
    notices.push(Notice {
        seconds_left: BRIEFLY + PER_CHARACTER * words.len() as f32,
        words,
        color,
        pixel,
    });
    notices.drain(..notices.len().saturating_sub(MOST_NOTICES));
}

fn describe(
    mut ui: ResMut<Ui>,
    mut notices: ResMut<Notices>,
    time: Res<Time<Real>>,
    layout: Res<Layout>,
) {
    notices.0.retain(|notice| notice.seconds_left > 0.0);
    for notice in &mut notices.0 {
        notice.seconds_left -= time.delta_secs().min(1.0);
        let label = tag(&notice.words, notice.color);
        match notice.pixel {
            Some(pixel) => ui.labels.push(layout.pin(
                pixel - vec2(0.0, 28.0),
                3.6 * notice.words.len() as f32 + 12.0,
                label,
            )),
            None => ui.notices.push(label.pad(14.0, 6.0).wrap()),
        }
    }
}

fn describe_mistakes(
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
pub fn report(title: &str, report: &str) -> El {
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
