//! Passing notices, and refusals at the pointer.

use bevy::prelude::*;

use crate::{
    game::{
        Frame,
        input::Pointer,
        theme,
        ui::{Layout, Ui, widgets::*},
        words,
    },
    level::text::plain,
};

/// Real seconds that a notice stays, and more for each of its characters.
const BRIEFLY: f32 = 1.8;
const PER_CHARACTER: f32 = 0.06;
const MOST_NOTICES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, describe.in_set(Frame::Draw));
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
    add(world, &words::title(&reason.to_string()), theme::ENEMY, pixel);
}

/// Takes a notice down. False if it had gone already.
pub fn withdraw(world: &mut World, words: &str) -> bool {
    world.resource_mut::<Notices>().0.extract_if(.., |notice| notice.words == words).count() > 0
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
