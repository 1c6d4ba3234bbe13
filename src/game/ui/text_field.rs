//! A text field shows its panel's value until it is clicked. Then Bevy's `EditableText` has the
//! keyboard, until the text is confirmed, cancelled or clicked away from.

use bevy::{
    input_focus::InputFocus,
    picking::hover::Hovered,
    prelude::*,
    text::{EditableText, TextCursorStyle},
    ui_widgets::SelectAllOnFocus,
};

use crate::game::{
    core::{ControlSystems, FrameSystems, theme},
    input::{Action, InputQueue},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(finish_typing)
        .add_systems(PreUpdate, confirm_on_click_away.in_set(ControlSystems::Read))
        .add_systems(Update, show_values.after(FrameSystems::SyncUi));
}

#[derive(Component)]
#[require(EditableText, SelectAllOnFocus, Hovered, TextCursorStyle = caret())]
pub(super) struct TextField {
    pub value: String,
    /// Makes the action that confirming some other text sends.
    pub action: fn(String) -> Action,
}

fn caret() -> TextCursorStyle {
    TextCursorStyle {
        color: theme::FRIEND,
        selection_color: theme::RIVER,
        unfocused_selection_color: Color::NONE,
        ..default()
    }
}

fn finish_typing(
    action: On<Action>,
    mut commands: Commands,
    fields: Query<(&TextField, &EditableText)>,
    mut focus: ResMut<InputFocus>,
) {
    if !matches!(*action, Action::ConfirmText | Action::CancelText) {
        return;
    }
    let Some((field, editor)) = focus.get().and_then(|focused| fields.get(focused).ok()) else {
        return;
    };
    let typed = editor.value().to_string();
    if *action == Action::ConfirmText && typed != field.value {
        commands.trigger((field.action)(typed));
    }
    focus.clear();
}

fn confirm_on_click_away(
    fields: Query<&Hovered, With<TextField>>,
    focus: Res<InputFocus>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut queue: ResMut<InputQueue>,
) {
    let focused = focus.get().and_then(|focused| fields.get(focused).ok());
    if mouse.just_pressed(MouseButton::Left) && focused.is_some_and(|hovered| !hovered.get()) {
        // Before the click itself, which may be on Save.
        queue.push_first(Action::ConfirmText);
    }
}

fn show_values(
    mut fields: Query<(Entity, &TextField, &mut EditableText, &mut BorderColor)>,
    focus: Res<InputFocus>,
) {
    for (entity, field, mut editor, mut border) in &mut fields {
        let has_focus = focus.get() == Some(entity);
        border.set_if_neq(BorderColor::all(if has_focus { theme::FRIEND } else { theme::EDGE }));
        if !has_focus && editor.value().to_string() != field.value {
            editor.editor_mut().set_text(&field.value);
        }
    }
}
