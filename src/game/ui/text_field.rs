//! A text field shows its panel's value until it is clicked. Then Bevy's `EditableText` has the
//! keyboard, until the text is confirmed, cancelled or clicked away from.

use bevy::{
    input_focus::{FocusCause, InputFocus, tab_navigation::TabIndex},
    picking::{PickingSystems, hover::HoverMap, pointer::PointerId},
    prelude::*,
    text::{EditableText, TextCursorStyle, TextEdit},
    ui_widgets::ScrollIntoView,
};

use super::element::OnCommit;
use crate::game::{
    core::{ControlSystems, FrameSystems, Navigate, theme},
    input::{Action, InputQueue, KeyFocus},
};

pub(super) fn plugin(app: &mut App) {
    let after_clicks = (queue_focus_change, select_all_on_focus).chain();
    app.init_resource::<FocusBeforeClicks>()
        .add_observer(move_focus)
        .add_observer(finish_typing)
        .add_systems(First, remember_focus)
        .add_systems(
            PreUpdate,
            after_clicks.after(PickingSystems::Last).before(ControlSystems::Read),
        )
        .add_systems(Update, show_values.after(FrameSystems::SyncUi));
}

#[derive(Component)]
#[require(EditableText, FieldState, TextCursorStyle = caret())]
pub(super) struct TextField {
    pub value: String,
    pub on_commit: OnCommit,
}

#[derive(Component, Default)]
struct FieldState {
    /// The panel's value in the last frame. While the text is still this, nothing has been typed.
    last_value: String,
    /// Its text has been selected since it gained the focus, so that typing replaces it.
    has_selected_all: bool,
}

/// Enter has been pressed in a menu's text field, after the field has triggered its own event.
#[derive(Event, Clone)]
pub struct Submit;

/// A click moves the keyboard to this widget, or to none. Any field that had it is confirmed.
#[derive(Event, Clone)]
struct MoveFocus(Option<Entity>);

impl TextField {
    /// Triggers the field's event, if the text in its `editor` has been changed.
    fn commit(&self, editor: &EditableText, commands: &mut Commands) {
        let typed = editor.value().to_string();
        if typed != self.value {
            commands.queue(self.on_commit.0(typed));
        }
    }
}

/// The focus as the frame began.
#[derive(Resource, Default)]
struct FocusBeforeClicks(InputFocus);

fn caret() -> TextCursorStyle {
    TextCursorStyle {
        color: theme::FRIEND,
        selection_color: theme::RIVER,
        unfocused_selection_color: Color::NONE,
        ..default()
    }
}

fn remember_focus(focus: Res<InputFocus>, mut before: ResMut<FocusBeforeClicks>) {
    before.0 = focus.clone();
}

/// Bevy moves the focus as soon as it sees a click, ahead of any keys that came before that click. So
/// where a text field is concerned, the move is taken back and queued to happen in its turn.
fn queue_focus_change(
    fields: Query<Has<TabIndex>, With<TextField>>,
    mouse: Res<ButtonInput<MouseButton>>,
    touches: Res<Touches>,
    hovers: Res<HoverMap>,
    before: Res<FocusBeforeClicks>,
    mut focus: ResMut<InputFocus>,
    mut queue: ResMut<InputQueue>,
) {
    let (old, new) = (before.0.get(), focus.get());
    let click = mouse.just_pressed(MouseButton::Left).then_some(PointerId::Mouse);
    let taps = touches.iter_just_pressed().map(|touch| PointerId::Touch(touch.id()));
    let Some(pointer) = taps.chain(click).next() else { return };
    let is_on = |entity| hovers.get(&pointer).is_some_and(|hits| hits.contains_key(&entity));
    let next = match old.and_then(|old| fields.get(old).ok()) {
        // A menu always has the focus somewhere.
        Some(is_in_menu) => new.filter(|&new| Some(new) != old || is_in_menu || is_on(new)),
        None if new.is_some_and(|new| fields.contains(new)) => new,
        None => return,
    };
    *focus = before.0.clone();
    // Ahead of the click's own action, which may be Save.
    queue.push_first(MoveFocus(next).into());
}

/// It waits for the click to end, since dragging selects a part. Bevy's `SelectAllOnFocus` waits a
/// frame longer, and so is too late for the keys of a slow frame.
fn select_all_on_focus(
    mut fields: Query<(Entity, &mut EditableText, &mut FieldState)>,
    focus: Res<InputFocus>,
    mouse: Res<ButtonInput<MouseButton>>,
    keys: Res<ButtonInput<KeyCode>>,
    touches: Res<Touches>,
) {
    let is_pointer_down = mouse.pressed(MouseButton::Left) || touches.iter().next().is_some();
    let is_click_over = !is_pointer_down || keys.get_just_pressed().next().is_some();
    for (entity, mut editor, mut state) in &mut fields {
        if focus.get() != Some(entity) {
            state.has_selected_all = false;
        } else if is_click_over && !state.has_selected_all {
            editor.queue_edit(TextEdit::SelectAllIfCollapsed);
            state.has_selected_all = true;
        }
    }
}

fn move_focus(
    event: On<MoveFocus>,
    mut commands: Commands,
    fields: Query<(&TextField, &EditableText, Has<TabIndex>)>,
    mut focus: ResMut<InputFocus>,
) {
    if let Some(Ok((field, editor, is_in_menu))) = focus.get().map(|entity| fields.get(entity)) {
        // A click inside the field only moves its caret.
        if event.0 == focus.get() && !is_in_menu {
            return;
        }
        field.commit(editor, &mut commands);
    }
    match event.0 {
        Some(next) => focus.set(next, FocusCause::Pressed),
        None => focus.clear(),
    }
}

/// Confirms or cancels what has been typed when a key says so, and moves the focus on.
fn finish_typing(
    action: On<Action>,
    mut commands: Commands,
    fields: Query<(&TextField, &EditableText, Has<TabIndex>)>,
    places: Query<(Entity, &UiGlobalTransform), With<TextField>>,
    mut focus: ResMut<InputFocus>,
    key_focus: Res<KeyFocus>,
) {
    if !matches!(*action, Action::ConfirmText | Action::CancelText | Action::NextField) {
        return;
    }
    let focused = focus.get();
    let Some(Ok((field, editor, is_in_menu))) = focused.map(|entity| fields.get(entity)) else {
        return;
    };
    if *action != Action::CancelText {
        field.commit(editor, &mut commands);
    }
    match (&*action, is_in_menu) {
        // A menu always has the focus somewhere.
        (Action::CancelText, true) if key_focus.is_in_panel => {
            commands.trigger(Action::TogglePanelFocus)
        }
        (Action::CancelText, true) => commands.trigger(Action::Go(Navigate::CloseMenu)),
        (Action::ConfirmText, true) if !key_focus.is_in_panel => commands.trigger(Submit),
        (_, true) => commands.trigger(Action::FocusNext),
        (Action::NextField, false) => {
            let mut order = Vec::from_iter(places.iter());
            order.sort_by_key(|(_, place)| place.translation.yx().as_ivec2().to_array());
            let after = order.iter().skip_while(|(entity, _)| Some(*entity) != focused).nth(1);
            if let Some(&(entity, _)) = after.or(order.first()) {
                focus.set(entity, FocusCause::Navigated);
                commands.trigger(ScrollIntoView { entity });
            }
        }
        _ => focus.clear(),
    }
}

/// Shows the panel's value in each field, unless that would replace what is being typed.
fn show_values(
    mut fields: Query<(Entity, &TextField, &mut EditableText, &mut FieldState, &mut BorderColor)>,
    focus: Res<InputFocus>,
) {
    for (entity, field, mut editor, mut state, mut border) in &mut fields {
        let (has_focus, text) = (focus.get() == Some(entity), editor.value().to_string());
        border.set_if_neq(BorderColor::all(if has_focus { theme::FRIEND } else { theme::EDGE }));
        if text != field.value && (!has_focus || text == state.last_value) {
            replace_text(&mut editor, &field.value);
            state.has_selected_all = false;
        }
        state.last_value.clone_from(&field.value);
    }
}

/// Setting the text alone leaves the selection at its old place, which may now lie past the end or
/// inside a character. The next edit would then panic, so moving the caret is made the next edit.
fn replace_text(editor: &mut EditableText, text: &str) {
    editor.clear();
    editor.editor_mut().set_text(text);
    editor.queue_edit(TextEdit::TextStart(false));
}
