//! A button sends its action when Bevy activates it, and shows when it is hovered or has the focus.

use bevy::{
    input_focus::InputFocus,
    picking::hover::Hovered,
    prelude::*,
    ui_widgets::{self, Activate, ActivateOnPress},
};

use crate::game::{
    core::theme,
    input::{Action, InputQueue},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(send_action).add_systems(PostUpdate, highlight_buttons);
}

#[derive(Component)]
#[require(ui_widgets::Button, ActivateOnPress, Hovered)]
pub(super) struct ActionButton {
    pub action: Action,
    /// Its colours at rest.
    pub fill: Color,
    pub edge: Color,
}

fn send_action(
    activate: On<Activate>,
    buttons: Query<&ActionButton>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut queue: ResMut<InputQueue>,
) {
    // Bevy lets any mouse button press one, and these two pan.
    if let Ok(button) = buttons.get(activate.entity)
        && !mouse.any_just_pressed([MouseButton::Right, MouseButton::Middle])
    {
        queue.push(button.action.clone());
    }
}

fn highlight_buttons(
    mut buttons: Query<(Entity, &ActionButton, &Hovered, &mut BackgroundColor, &mut BorderColor)>,
    focus: Res<InputFocus>,
) {
    for (entity, &ActionButton { mut fill, mut edge, .. }, hovered, mut background, mut border) in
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
