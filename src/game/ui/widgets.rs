//! The parts that panels are made of.

use bevy::prelude::*;

use super::{
    element::{Element, Side, column, key_hint, row, text},
    icon::Icon,
};
use crate::game::{
    core::{Menu, Navigate, theme, words::elide},
    input::Action,
};

pub fn card() -> Element {
    row().fill(theme::CARD).outline(Color::NONE).round(7.0).pad(10.0, 5.0).gap(8.0).fixed()
}

/// It shows the key that does the same.
pub fn button(label: impl Into<String>, action: impl Into<Action>) -> Element {
    let action = action.into();
    bare_button(label).with(key_hint(action.clone())).on_press(action)
}

/// Opens the pause menu, as cancelling does when there is nothing to cancel.
pub fn menu_button() -> Element {
    bare_button("Menu").with(key_hint(Action::Cancel)).on_press(Navigate::OpenMenu(Menu::Pause))
}

fn bare_button(label: impl Into<String>) -> Element {
    card().height(30.0).gap(6.0).centred().with(text(label).bold())
}

/// With its key under its label.
pub fn tall_button(label: impl Into<String>, action: impl Into<Action>) -> Element {
    let action = action.into();
    let words = column().centred().with(text(label).bold()).with(key_hint(action.clone()));
    card().pad(6.0, 3.0).centred().with(words).on_press(action)
}

/// A line of a menu, with its key.
pub fn menu_item(label: &str, action: impl Into<Action>) -> Element {
    let action = action.into();
    menu_line(label, key_hint(action.clone())).on_press(action)
}

/// A line of a menu, with a note in place of its key.
pub fn noted_menu_item(label: &str, note: &str, action: impl Into<Action>) -> Element {
    menu_line(label, text(elide(note, 28))).on_press(action)
}

fn menu_line(label: &str, note: Element) -> Element {
    let note = row().grow().clip().justify(JustifyContent::End).with(note.font(12.0).quiet());
    card().height(38.0).pad(14.0, 0.0).with(text(label).bold().font(15.0)).with(note)
}

pub fn menu_sheet(title: &str, width: f32) -> Element {
    sheet().width(width).gap(6.0).scrolling().with(text(title).font(20.0).bold().wrap())
}

/// Centres the `sheet` of a menu, and dims all behind it.
pub fn modal(menu: Menu, sheet: Element) -> Element {
    column()
        .key(("menu", menu))
        .centred()
        .pad(12.0, 12.0)
        .fill(theme::SURROUND.with_alpha(0.88))
        .with(sheet)
}

pub fn heading(label: &str) -> Element {
    text(label.to_uppercase()).font(11.0).bold().spaced(0.9).quiet()
}

/// One at each end.
pub fn spread(left: Element, right: Element) -> Element {
    row().fixed().gap(8.0).with(row().grow().clip().with(left)).with(right)
}

pub fn fact(name: impl Into<String>, value: impl Into<String>) -> Element {
    spread(text(name).quiet(), text(value).bold())
}

/// A part of the side panel.
pub fn section() -> Element {
    last_section().border(Side::Bottom)
}

pub fn last_section() -> Element {
    column().fixed().pad(12.0, 10.0).gap(5.0)
}

/// The buttons that stay in view at the foot of the side panel.
pub fn foot() -> Element {
    column().fixed().pad(10.0, 8.0).gap(5.0).border(Side::Top)
}

/// A word on the field.
pub fn tag(label: impl Into<String>, color: Color) -> Element {
    row()
        .fill(theme::PANEL)
        .outline(color.mix(&theme::PANEL, 0.55))
        .round(12.0)
        .pad(10.0, 3.0)
        .with(text(label).color(color))
}

/// A box that floats over the field.
pub fn sheet() -> Element {
    column()
        .fill(theme::PANEL)
        .outline(theme::EDGE)
        .round(12.0)
        .pad(20.0, 16.0)
        .gap(8.0)
        .blocking()
        .style(|node| (node.max_width, node.max_height) = (percent(100), percent(100)))
}

pub fn medals(earned: u8, size: f32) -> Element {
    row()
        .fixed()
        .gap(size / 6.0)
        .all((0..3).map(|medal| Icon::Medal(medal < earned).sized(size, size)))
}
