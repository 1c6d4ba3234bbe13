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
    pub fill: Color,
    pub edge: Color,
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
    for (entity, &ButtonColors { mut fill, mut edge, .. }, hovered, mut background, mut border) in
        &mut buttons
    {
        let is_lit = fill == theme::FRIEND;
        if hovered.get() {
            fill = fill.mix(&theme::TEXT, 0.08);
            edge = if edge == Color::NONE { theme::EDGE } else { edge }.mix(&theme::TEXT, 0.25);
        }
        if focus.get() == Some(entity) {
            edge = if is_lit { theme::TEXT } else { theme::FRIEND };
        }
        background.set_if_neq(BackgroundColor(fill));
        border.set_if_neq(BorderColor::all(edge));
    }
}
