//! Shows each `Toast` for a moment.

use bevy::prelude::*;

use super::{panels::Panels, widgets::*};
use crate::{
    game::{
        core::{FrameSystems, Layout, Toast, theme, words},
        input::Cursor,
        paint::PaintSystems,
    },
    level::text::plain,
};

const MAX_TOASTS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownToasts>().add_observer(explain_button).add_systems(
        Update,
        (collect_toasts, describe_toasts)
            .chain()
            .in_set(FrameSystems::Draw)
            .after(PaintSystems::Aids),
    );
}

#[derive(Resource, Default)]
struct ShownToasts(Vec<ShownToast>);

struct ShownToast {
    text: String,
    color: Color,
    /// Where it is pinned, if it answers the pointer.
    pixel: Option<Vec2>,
    seconds_left: f32,
}

/// Tells the player why a button or a text field did nothing.
#[derive(Event, Clone)]
pub struct Explain(pub &'static str);

fn explain_button(explain: On<Explain>, mut toasts: MessageWriter<Toast>) {
    toasts.write(Toast::Info(explain.0.into()));
}

fn collect_toasts(
    mut toasts: MessageReader<Toast>,
    mut shown: ResMut<ShownToasts>,
    cursor: Res<Cursor>,
) {
    let shown = &mut shown.0;
    for toast in toasts.read() {
        let (text, color, pixel) = match toast {
            Toast::Info(text) => (plain(text), theme::TEXT, None),
            Toast::Warning(text) => (plain(text), theme::SIGHT, None),
            Toast::Refusal(text) => (words::title(text), theme::ENEMY, cursor.pixel),
            Toast::Withdraw(text) => {
                shown.retain(|old| old.text != *text);
                continue;
            }
        };
        shown.retain(|old| old.text != text && (old.pixel.is_none() || pixel.is_none()));
        shown.push(ShownToast { seconds_left: Toast::seconds_for(&text), text, color, pixel });
    }
    shown.drain(..shown.len().saturating_sub(MAX_TOASTS));
}

fn describe_toasts(
    mut panels: ResMut<Panels>,
    mut shown: ResMut<ShownToasts>,
    time: Res<Time<Real>>,
    layout: Res<Layout>,
) {
    shown.0.retain(|toast| toast.seconds_left > 0.0);
    for toast in &mut shown.0 {
        toast.seconds_left -= time.delta_secs().min(1.0);
        match toast.pixel {
            // A ghost may already say why it does not fit.
            Some(_) if panels.labels.says(&toast.text) => {}
            Some(pixel) => {
                panels.labels.tag(&layout, pixel - vec2(0.0, 28.0), &toast.text, toast.color);
            }
            None => panels.notices.push(tag(&toast.text, toast.color).pad(14.0, 6.0).wrap()),
        }
    }
}
