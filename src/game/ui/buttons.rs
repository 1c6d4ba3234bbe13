//! A button triggers its event when Bevy activates it, and shows when it is hovered or focused.

use bevy::{
    input_focus::InputFocus,
    picking::hover::Hovered,
    prelude::*,
    ui_widgets::{self, Activate, ActivateOnPress},
};

use crate::game::{
    core::theme,
    input::{AnyEvent, InputQueue},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(queue_event).add_systems(PostUpdate, highlight_buttons);
}

/// The event that a button triggers.
#[derive(Component)]
#[require(ui_widgets::Button, ActivateOnPress, Hovered)]
pub(super) struct OnPress(pub AnyEvent);

/// A button's colours while it is neither hovered nor focused.
#[derive(Component)]
pub(super) struct ButtonColors {
    /// The background colour.
    pub fill: Color,
    pub border_color: Color,
}

/// Adds an activated button's event to the input queue.
fn queue_event(
    activate: On<Activate>,
    buttons: Query<&OnPress>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut queue: ResMut<InputQueue>,
) {
    // Bevy activates a button for any mouse button, but the right and middle ones are for panning.
    if let Ok(OnPress(event)) = buttons.get(activate.entity)
        && !mouse.any_just_pressed([MouseButton::Right, MouseButton::Middle])
    {
        queue.push(event.clone());
    }
}

/// Brightens hovered buttons, and outlines the focused one.
fn highlight_buttons(
    mut buttons: Query<(Entity, &ButtonColors, &Hovered, &mut BackgroundColor, &mut BorderColor)>,
    focus: Res<InputFocus>,
) {
    for (
        entity,
        &ButtonColors { mut fill, mut border_color, .. },
        hovered,
        mut background,
        mut border,
    ) in &mut buttons
    {
        let is_highlighted = fill == theme::ACCENT;
        if hovered.get() {
            fill = fill.mix(&theme::TEXT, 0.08);
            border_color = if border_color == Color::NONE { theme::BORDER } else { border_color }
                .mix(&theme::TEXT, 0.25);
        }
        if focus.get() == Some(entity) {
            border_color = if is_highlighted { theme::TEXT } else { theme::ACCENT };
        }
        background.set_if_neq(BackgroundColor(fill));
        border.set_if_neq(BorderColor::all(border_color));
    }
}
