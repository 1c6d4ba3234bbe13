//! A text field shows its panel's value until it is clicked. Then Bevy's `EditableText` has the
//! keyboard, until the text is confirmed, cancelled or clicked away from.

use bevy::{
    input_focus::{FocusCause, InputFocus, tab_navigation::TabIndex},
    picking::{hover::HoverMap, pointer::PointerId},
    prelude::*,
    text::{EditableText, TextCursorStyle},
    ui_widgets::{ScrollIntoView, SelectAllOnFocus},
};

use super::element::OnCommit;
use crate::game::{
    core::{ControlSystems, FrameSystems, Navigate, theme},
    input::{Action, InputQueue, KeyFocus},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(finish_typing)
        .add_systems(PreUpdate, confirm_on_click_away.in_set(ControlSystems::Read))
        .add_systems(Update, show_values.after(FrameSystems::SyncUi));
}

#[derive(Component)]
#[require(EditableText, SelectAllOnFocus, TextCursorStyle = caret())]
pub(super) struct TextField {
    pub value: String,
    pub on_commit: OnCommit,
}

impl TextField {
    /// What confirming it sends. Nothing, if the text is as it was.
    fn action(&self, editor: &EditableText) -> Option<Action> {
        let typed = editor.value().to_string();
        (typed != self.value).then(|| self.on_commit.0(typed))
    }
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
    mut fields: Query<(&TextField, &mut EditableText, Has<TabIndex>)>,
    places: Query<(Entity, &UiGlobalTransform), With<TextField>>,
    mut focus: ResMut<InputFocus>,
    key_focus: Res<KeyFocus>,
) {
    if !matches!(*action, Action::ConfirmText | Action::CancelText | Action::NextField) {
        return;
    }
    let Some(focused) = focus.get() else { return };
    let Ok((field, mut editor, is_in_menu)) = fields.get_mut(focused) else { return };
    if let Some(typed) = field.action(&editor).filter(|_| *action != Action::CancelText) {
        commands.trigger(typed);
    }
    editor.editor_mut().set_text(&field.value);
    match (&*action, is_in_menu) {
        // A menu always has the focus somewhere.
        (Action::CancelText, true) if key_focus.is_in_panel => {
            commands.trigger(Action::TogglePanelFocus)
        }
        (Action::CancelText, true) => commands.trigger(Action::from(Navigate::CloseMenu)),
        (Action::ConfirmText, true) if !key_focus.is_in_panel => commands.trigger(Action::Submit),
        (_, true) => commands.trigger(Action::FocusNext),
        (Action::NextField, false) => {
            let mut order = Vec::from_iter(places.iter());
            order.sort_by_key(|(_, place)| place.translation.yx().as_ivec2().to_array());
            let after = order.iter().skip_while(|(entity, _)| *entity != focused).nth(1);
            if let Some(&(entity, _)) = after.or(order.first()) {
                focus.set(entity, FocusCause::Navigated);
                commands.trigger(ScrollIntoView { entity });
            }
        }
        _ => focus.clear(),
    }
}

/// By now a click or a tap on another field, or on a menu's button, has already taken the focus there.
fn confirm_on_click_away(
    fields: Query<(Entity, &TextField, &EditableText, Has<TabIndex>)>,
    mouse: Res<ButtonInput<MouseButton>>,
    touches: Res<Touches>,
    hovers: Res<HoverMap>,
    mut focus: ResMut<InputFocus>,
    mut queue: ResMut<InputQueue>,
    mut had_focus: Local<Option<Entity>>,
) {
    let before = std::mem::replace(&mut *had_focus, focus.get());
    let Some(Ok((entity, field, editor, is_in_menu))) = before.map(|it| fields.get(it)) else {
        return;
    };
    let click = mouse.just_pressed(MouseButton::Left).then_some(PointerId::Mouse);
    let taps = touches.iter_just_pressed().map(|touch| PointerId::Touch(touch.id()));
    let is_away = |pointer| hovers.get(&pointer).is_none_or(|hits| !hits.contains_key(&entity));
    if taps.chain(click).any(is_away) {
        // Before the click itself, which may be on Save.
        field.action(editor).into_iter().for_each(|action| queue.push_first(action));
        if focus.get() == before && !is_in_menu {
            focus.clear();
        }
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
