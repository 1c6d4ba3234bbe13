//! Reusable widgets, such as buttons, menu items and dialogs, from which panels are built.

use bevy::prelude::*;

use super::{
    element::{Element, column, key_hint, row, text, title},
    icon::Icon,
    tip::Tip,
};
use crate::game::{
    core::{
        Layout, Menu, Navigate, theme,
        words::{elide, format_count},
    },
    input::{Action, AnyEvent},
};

/// Builds an empty rounded box with padding, the base of most buttons.
pub fn card() -> Element {
    row().fill(theme::CARD).outline(Color::NONE).rounded(8.0).pad(10.0, 5.0).gap(8.0).no_shrink()
}

/// Builds an action's key name inside a box, for places where a bare name could be read as part of
/// the nearby text.
pub fn keycap(action: Action) -> Element {
    row()
        .no_shrink()
        .height(18.0)
        .pad(4.0, 0.0)
        .rounded(4.0)
        .outline(theme::BORDER)
        .with(key_hint(action))
}

/// A button that triggers `event`, and shows the key that does the same if there is one.
pub fn button(label: impl Into<String>, event: impl Into<AnyEvent>) -> Element {
    let event = event.into();
    bare_button(label).with(key_hint(event.action())).on_press(event)
}

/// Builds the Menu button, which opens the pause menu.
pub fn menu_button() -> Element {
    let tip = Tip::new("Menu")
        .key_hint(Action::Cancel)
        .paragraph("The battle is paused while the menu is open.");
    bare_button("Menu").tip(tip).on_press(Navigate::OpenMenu(Menu::Pause))
}

/// Builds a button whose tooltip says what it does. Its key is shown in the tooltip instead of on
/// the button.
pub fn button_with_tip(label: &str, event: impl Into<AnyEvent>, description: &str) -> Element {
    let event = event.into();
    let tip = Tip::new(label).key_hint(event.action()).paragraph(description);
    bare_button(label).tip(tip).on_press(event)
}

/// Builds a labelled button with no key hint and no event. Add an event with `on_press`.
pub fn bare_button(label: impl Into<String>) -> Element {
    card().height(32.0).gap(6.0).centred().with(text(label).bold())
}

/// Makes `button` small, for a lesser command on a card.
pub fn small_button(button: Element) -> Element {
    button.small().height(24.0).pad(7.0, 0.0)
}

/// Builds a button that triggers `event`, with its key shown under its label.
pub fn tall_button(label: impl Into<String>, event: impl Into<AnyEvent>) -> Element {
    let event = event.into();
    let caption = column().centred().with(text(label).bold()).with(key_hint(event.action()));
    card().pad(6.0, 3.0).centred().with(caption).on_press(event)
}

/// Builds a menu row that triggers `event`, with its key shown on the right.
pub fn menu_item(label: &str, event: impl Into<AnyEvent>) -> Element {
    let event = event.into();
    menu_row(label, key_hint(event.action())).on_press(event)
}

/// Builds a menu row that triggers `event`, with `note` shown on the right instead of a key.
pub fn menu_item_with_note(label: &str, note: &str, event: impl Into<AnyEvent>) -> Element {
    menu_row(label, text(elide(note, 28))).on_press(event)
}

/// Builds the layout of a menu row: `label` on the left and `note` on the right.
fn menu_row(label: &str, note: Element) -> Element {
    let note = row().grow().clip().justify(JustifyContent::End).with(note.small().dim());
    card().height(40.0).pad(14.0, 0.0).with(text(label).bold().font_size(16.0)).with(note)
}

/// Builds a scrolling dialog box with a title, to which a menu adds its items. `width` is in UI
/// pixels.
pub fn menu_dialog(heading: &str, width: f32) -> Element {
    dialog_box().width(width).gap(6.0).scrolling().with(title(heading, 30.0).wrap())
}

/// Centres a menu's dialog box in the window, and dims everything behind it.
pub fn modal(menu: Menu, dialog: Element) -> Element {
    column()
        .key(("menu", menu))
        .centred()
        .pad(12.0, 12.0)
        .fill(theme::BACKDROP.with_alpha(0.8))
        .with(dialog)
}

/// Builds a section heading in bold, dim text.
pub fn heading(label: &str) -> Element {
    text(label).bold().dim()
}

/// Builds a row with `left` and `right` at opposite ends. `left` is clipped if there is not enough
/// room.
pub fn space_between(left: Element, right: Element) -> Element {
    row().no_shrink().gap(8.0).with(row().grow().clip().with(left)).with(right)
}

/// Builds a row with a dim `name` on the left and a bold `value` on the right.
pub fn fact_row(name: impl Into<String>, value: impl Into<String>) -> Element {
    space_between(text(name).dim(), text(value).bold())
}

/// Builds a coin and a number of credits, with a font `size` in UI pixels.
pub fn price(credits: u64, size: f32) -> Element {
    let diameter = (0.75 * size).round();
    let coin = row().no_shrink().size(diameter, diameter).rounded(size).fill(theme::SIGHT);
    let amount = text(format_count(credits)).font_size(size).bold().color(theme::SIGHT);
    row().no_shrink().gap(4.0).with(coin.outline(theme::HEAT)).with(amount)
}

/// Builds a progress bar. `fraction` is the filled fraction of its length, from 0 to 1.
pub fn progress_bar(fraction: f32, color: Color) -> Element {
    let bar = |fraction: f32, color| {
        row()
            .height(6.0)
            .rounded(3.0)
            .fill(color)
            .style(|node| node.width = percent(100.0 * fraction))
    };
    bar(1.0, theme::TERRACE_EDGE).with(bar(fraction, color))
}

/// Builds an empty padded column for one section of the workshop's side panel.
pub fn section() -> Element {
    column().no_shrink().pad(12.0, 7.0).gap(4.0)
}

/// Builds the container for the buttons that stay in view at the bottom of the workshop's side
/// panel.
pub fn panel_footer() -> Element {
    column().no_shrink().pad(12.0, 8.0).gap(6.0).top_border()
}

/// Builds the workshop's line of advice under the field. Text that is too long for one line is made
/// smaller and wrapped.
pub fn hint_line(advice: &str, layout: &Layout) -> Element {
    if advice.chars().count() <= layout.hint_line_length() {
        return row().centred().pad(10.0, 0.0).with(text(advice));
    }
    // Automatic margins centre the text, but unlike `centred` they keep its top reachable if it has
    // to scroll.
    let label =
        text(advice).small().wrap().no_shrink().style(|node| node.margin = UiRect::all(auto()));
    column().scrolling().pad(10.0, 0.0).with(label)
}

/// Builds a small pill-shaped text label, as used over the field and for toasts.
pub fn tag(label: impl Into<String>, color: Color) -> Element {
    row()
        .fill(theme::PANEL)
        .outline(color.mix(&theme::PANEL, 0.55))
        .rounded(12.0)
        .pad(10.0, 3.0)
        .with(text(label).color(color))
}

/// Builds an empty row that floats over the field, and blocks clicks.
pub fn floating_panel() -> Element {
    row()
        .no_shrink()
        .fill(theme::PANEL)
        .outline(theme::BORDER)
        .rounded(10.0)
        .pad(12.0, 0.0)
        .blocking()
}

/// Builds an empty column, `width` UI pixels wide, for `Labels::add_card`. It scrolls if it is too
/// tall for the window.
pub fn floating_card(key: &str, width: f32) -> Element {
    let card = column().key(("card", key)).width(width).pad(10.0, 8.0).gap(5.0).scrolling();
    card.fill(theme::PANEL).outline(theme::BORDER).rounded(10.0).shadow().blocking()
}

/// Builds an empty dialog box with a border and a shadow, which floats over the field and blocks
/// clicks.
pub fn dialog_box() -> Element {
    column()
        .fill(theme::PANEL)
        .outline(theme::BORDER)
        .rounded(12.0)
        .shadow()
        .pad(20.0, 16.0)
        .gap(8.0)
        .blocking()
        .style(|node| (node.max_width, node.max_height) = (percent(100), percent(100)))
}

/// Builds the tooltip that explains how medals are earned.
pub fn medals_tip() -> Tip {
    Tip::new("Medals").paragraph(
        "One for a win, two if no lives were lost, and three if you also spent no more than par.",
    )
}

/// Builds a row of three medal icons, of which the first `earned` are filled. `size` is each icon's
/// size in UI pixels.
pub fn medals(earned: u8, size: f32) -> Element {
    row()
        .no_shrink()
        .gap(size / 6.0)
        .with_all((0..3).map(|medal| Icon::Medal(medal < earned).sized(size, size)))
}
