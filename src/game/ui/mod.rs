//! The UI toolkit. In every frame a system describes its panel as a tree of `Element`s and puts it
//! in a slot of `Panels`. The `sync` module then changes only the Bevy UI nodes that differ, so no
//! panel can go stale. Picking, focus, buttons, scrolling and text editing are Bevy's own.

mod buttons;
mod dragging;
mod element;
mod estimate;
pub mod explain;
mod focus;
mod fonts;
mod icon;
mod labels;
mod panels;
mod scrolling;
mod sync;
mod text_field;
mod tip;
mod toasts;
mod tooltip;
pub mod widgets;

use bevy::prelude::*;

pub use self::{
    element::{Element, column, key_hint, row, text, text_field, title},
    icon::Icon,
    labels::{CardPosition, Importance},
    panels::{FLOATING_GAP, FLOATING_TOP_HEIGHT, Panels},
    text_field::Submit,
    tip::Tip,
    toasts::ShowExplanation,
    tooltip::PointerDwell,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        fonts::plugin,
        panels::plugin,
        sync::plugin,
        buttons::plugin,
        dragging::plugin,
        focus::plugin,
        scrolling::plugin,
        text_field::plugin,
        toasts::plugin,
        tooltip::plugin,
    ));
}
