//! Shows each `Toast` for a moment.

use bevy::prelude::*;

use super::{panels::Panels, widgets::*};
use crate::{
    game::{
        core::{FrameSystems, Layout, Toast, theme, words},
        input::Cursor,
        paint::PaintSystems,
    },
    level::text::sanitise,
};

/// Maximum number of toasts on screen at once. The oldest are dropped first.
const MAX_TOASTS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownToasts>().add_observer(show_explanation).add_systems(
        Update,
        (collect_toasts, describe_toasts)
            .chain()
            .in_set(FrameSystems::Draw)
            .after(PaintSystems::Aids),
    );
}

/// The toasts that are on screen, oldest first.
#[derive(Resource, Default)]
struct ShownToasts(Vec<ShownToast>);

/// A toast that is on screen.
struct ShownToast {
    text: String,
    color: Color,
    /// The pointer position, in window pixels, above which a refusal is shown. None for a toast in
    /// the corner of the window.
    pixel: Option<Vec2>,
    /// Seconds until the toast disappears.
    seconds_left: f32,
}

/// Shows this message as a toast, to tell the player why a button or a text field did nothing.
#[derive(Event, Clone)]
pub struct ShowExplanation(pub &'static str);

fn show_explanation(explanation: On<ShowExplanation>, mut toasts: MessageWriter<Toast>) {
    toasts.write(Toast::Info(explanation.0.into()));
}

/// Adds newly sent toasts to `ShownToasts`. A new toast replaces any with the same text, and only
/// one is shown at the pointer.
fn collect_toasts(
    mut toasts: MessageReader<Toast>,
    mut shown: ResMut<ShownToasts>,
    cursor: Res<Cursor>,
) {
    let shown = &mut shown.0;
    for toast in toasts.read() {
        let (text, color, pixel) = match toast {
            Toast::Info(text) => (sanitise(text), theme::TEXT, None),
            Toast::Warning(text) => (sanitise(text), theme::SIGHT, None),
            Toast::Refusal(text) => (words::capitalised(text), theme::ENEMY, cursor.pixel),
            Toast::Dismiss(text) => {
                shown.retain(|old| old.text != *text);
                continue;
            }
        };
        shown.retain(|old| old.text != text && (old.pixel.is_none() || pixel.is_none()));
        shown.push(ShownToast { seconds_left: Toast::display_seconds(&text), text, color, pixel });
    }
    shown.drain(..shown.len().saturating_sub(MAX_TOASTS));
}

/// Counts down each toast's time, and adds those that remain to this frame's panels.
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
            // The placement preview's label may already give the same reason.
            Some(_) if panels.labels.has_text(&toast.text) => {}
            Some(pixel) => {
                panels.labels.add_tag(&layout, pixel - vec2(0.0, 28.0), &toast.text, toast.color);
            }
            None => panels.toasts.push(tag(&toast.text, toast.color).pad(14.0, 6.0).wrap()),
        }
    }
}
