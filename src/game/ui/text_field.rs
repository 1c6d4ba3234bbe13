//! Text fields. A field shows the value that its panel supplies until it is clicked. Bevy's
//! `EditableText` then has the keyboard focus, until the player confirms, cancels or clicks
//! elsewhere.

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
        .add_systems(Update, refresh_fields.after(FrameSystems::SyncUi));
}

/// The component of an editable text field's node.
#[derive(Component)]
#[require(EditableText, FieldState, TextCursorStyle = caret_style())]
pub(super) struct TextField {
    /// The value that the panel supplied in this frame. The text being edited is in `EditableText`.
    pub value: String,
    /// Makes the event to trigger when the typed text is committed.
    pub on_commit: OnCommit,
}

/// The state that a text field keeps between frames.
#[derive(Component, Default)]
struct FieldState {
    /// The panel's value in the last frame. While the edited text equals this, nothing has been
    /// typed.
    last_value: String,
    /// Whether all the text has been selected since the field gained the focus, so that typing
    /// replaces it.
    has_selected_all: bool,
}

/// Enter has been pressed in a menu's text field, after the field has triggered its own event.
#[derive(Event, Clone)]
pub struct Submit;

/// A queued click that moves the keyboard focus to this widget, or clears it if None. Any text
/// field that had the focus commits its text.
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

/// The input focus at the start of the frame, before Bevy handled any clicks.
#[derive(Resource, Default)]
struct FocusBeforeClicks(InputFocus);

/// Returns the colours of a text field's caret and selection.
fn caret_style() -> TextCursorStyle {
    TextCursorStyle {
        color: theme::ACCENT,
        selection_color: theme::RIVER,
        unfocused_selection_color: Color::NONE,
        ..default()
    }
}

/// Records the input focus before Bevy handles this frame's clicks.
fn remember_focus(focus: Res<InputFocus>, mut before: ResMut<FocusBeforeClicks>) {
    before.0 = focus.clone();
}

/// Undoes a click's focus change to or from a text field, and queues it as a `MoveFocus` instead.
/// Bevy moves the focus as soon as it sees a click, which would be ahead of any keys pressed before
/// that click.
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
    let is_hovered = |entity| hovers.get(&pointer).is_some_and(|hits| hits.contains_key(&entity));
    let next = match old.and_then(|old| fields.get(old).ok()) {
        // In a menu, some widget always has the focus.
        Some(is_in_menu) => new.filter(|&new| Some(new) != old || is_in_menu || is_hovered(new)),
        None if new.is_some_and(|new| fields.contains(new)) => new,
        None => return,
    };
    *focus = before.0.clone();
    // Commit the text before the click's own action, which may be Save.
    queue.push_first(MoveFocus(next).into());
}

/// Selects all of a text field's text when it gains the focus. This waits for the click to end,
/// because dragging selects a part. Bevy's `SelectAllOnFocus` waits one frame longer, which is too
/// late for keys typed in a slow frame.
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

/// Commits the focused text field, if any, and then moves the focus as the `MoveFocus` event says.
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

/// Handles the confirm, cancel and next-field keys in a text field: commits or discards the text,
/// and moves the focus.
fn finish_typing(
    action: On<Action>,
    mut commands: Commands,
    fields: Query<(&TextField, &EditableText, Has<TabIndex>)>,
    transforms: Query<(Entity, &UiGlobalTransform), With<TextField>>,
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
        // In a menu some widget always has the focus, so cancelling leaves the panel or closes the
        // menu.
        (Action::CancelText, true) if key_focus.is_in_panel => {
            commands.trigger(Action::TogglePanelFocus)
        }
        (Action::CancelText, true) => commands.trigger(Action::Go(Navigate::CloseMenu)),
        (Action::ConfirmText, true) if !key_focus.is_in_panel => commands.trigger(Submit),
        (_, true) => commands.trigger(Action::FocusNext),
        (Action::NextField, false) => {
            let mut order = Vec::from_iter(transforms.iter());
            order.sort_by_key(|(_, transform)| transform.translation.yx().as_ivec2().to_array());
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
/// Also highlights the border of the field that has the focus.
fn refresh_fields(
    mut fields: Query<(Entity, &TextField, &mut EditableText, &mut FieldState, &mut BorderColor)>,
    focus: Res<InputFocus>,
) {
    for (entity, field, mut editor, mut state, mut border) in &mut fields {
        let (has_focus, text) = (focus.get() == Some(entity), editor.value().to_string());
        border.set_if_neq(BorderColor::all(if has_focus { theme::ACCENT } else { theme::BORDER }));
        if text != field.value && (!has_focus || text == state.last_value) {
            replace_text(&mut editor, &field.value);
            state.has_selected_all = false;
        }
        state.last_value.clone_from(&field.value);
    }
}

/// Replaces the editor's text and moves the caret to the start. Setting only the text would leave
/// the selection past the end or inside a character, and the next edit would panic.
fn replace_text(editor: &mut EditableText, text: &str) {
    editor.clear();
    editor.editor_mut().set_text(text);
    editor.queue_edit(TextEdit::TextStart(false));
}
