//! The parts that panels are made of.

use bevy::prelude::*;

use super::{El, Icon, Side, column, row, text};
use crate::game::{theme, words::elide};

/// Its outline shows only when it means something, since that shades the whole card again.
pub fn card() -> El {
    row().fill(theme::CARD).outline(Color::NONE).round(7.0).pad(10.0, 5.0).gap(8.0).fixed()
}

/// `key` is the key that does the same, or empty.
pub fn button(
    label: impl Into<String>,
    key: &str,
    action: impl Fn(&mut World) + Send + Sync + 'static,
) -> El {
    card()
        .height(30.0)
        .gap(6.0)
        .centred()
        .with(text(label).bold())
        .all(key_hint(key))
        .on_press(action)
}

/// With its key under its label.
pub fn tall_button(
    label: impl Into<String>,
    key: &str,
    action: impl Fn(&mut World) + Send + Sync + 'static,
) -> El {
    card()
        .pad(6.0, 3.0)
        .centred()
        .with(column().centred().with(text(label).bold()).all(key_hint(key)))
        .on_press(action)
}

/// A line of a menu.
pub fn menu_item(
    label: impl Into<String>,
    note: &str,
    action: impl Fn(&mut World) + Send + Sync + 'static,
) -> El {
    let note = row()
        .grow()
        .clip()
        .justify(JustifyContent::End)
        .with(text(elide(note, 28)).font(12.0).quiet());
    card()
        .height(38.0)
        .pad(14.0, 0.0)
        .with(text(label).bold().font(15.0))
        .with(note)
        .on_press(action)
}

pub fn key_hint(key: &str) -> Option<El> {
    (!key.is_empty()).then(|| text(key).font(11.0).quiet())
}

pub fn heading(label: &str) -> El {
    text(label.to_uppercase()).font(11.0).bold().spaced(0.9).quiet()
}

/// One at each end.
pub fn spread(left: El, right: El) -> El {
    row().fixed().gap(8.0).with(row().grow().clip().with(left)).with(right)
}

pub fn fact(name: impl Into<String>, value: impl Into<String>) -> El {
    spread(text(name).quiet(), text(value).bold())
}

/// A part of the side panel.
pub fn section() -> El {
    last_section().rule(Side::Bottom)
}

pub fn last_section() -> El {
    column().fixed().pad(12.0, 10.0).gap(5.0)
}

/// The buttons that stay in view at the foot of the side panel.
pub fn foot() -> El {
    column().fixed().pad(10.0, 8.0).gap(5.0).rule(Side::Top)
}

/// A word on the field.
pub fn tag(label: impl Into<String>, color: Color) -> El {
    row()
        .fill(theme::PANEL)
        .outline(color.mix(&theme::PANEL, 0.55))
        .round(12.0)
        .pad(10.0, 3.0)
        .with(text(label).color(color))
}

/// A box that floats over the field.
pub fn sheet() -> El {
    column()
        .fill(theme::PANEL)
        .outline(theme::EDGE)
        .round(12.0)
        .pad(20.0, 16.0)
        .gap(8.0)
        .blocking()
        .style(|node| (node.max_width, node.max_height) = (percent(100), percent(100)))
}

pub fn medals(earned: u8, size: f32) -> El {
    row()
        .fixed()
        .gap(size / 6.0)
        .all((0..3).map(|medal| Icon::Medal(medal < earned).sized(size, size)))
}
