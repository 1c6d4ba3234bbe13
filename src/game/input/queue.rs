//! Keeps keys, buttons and gestures in the order that they came, and triggers them in turn. So a
//! press, a drag and a release that all fall within one slow frame still mean what they should.

use std::collections::VecDeque;

use bevy::{
    input_focus::InputFocus,
    picking::{hover::HoverMap, pointer::PointerId},
    prelude::*,
    ui_widgets,
    window::{RequestRedraw, WindowEvent, WindowFocused},
};

use super::{
    actions::Action,
    bindings::Bindings,
    contexts::ActiveContexts,
    cursor::{Cursor, Gesture},
    edit_actions::WaveAction,
    keyboard::Shortcut,
    touch::{Fingers, notches_for},
};
use crate::game::core::{ControlSystems, Layout, Viewport};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputQueue>()
        .init_resource::<HeldKeys>()
        .add_systems(PreUpdate, queue_window_events.in_set(ControlSystems::Read))
        .add_systems(
            PreUpdate,
            (trigger_queued, trigger_held_keys).chain().in_set(ControlSystems::Act),
        );
}

#[derive(Resource, Default)]
pub struct InputQueue(VecDeque<Input>);

/// Each by its place, which is all that is sure to be the same when it is let go.
#[derive(Resource, Default)]
struct HeldKeys(Vec<(KeyCode, Shortcut)>);

enum Input {
    Key { shortcut: Shortcut, is_repeat: bool },
    Button(Action),
    Gesture(Gesture),
}

impl InputQueue {
    pub fn push(&mut self, action: Action) {
        // Like a drag on the field, only the last of several in a row matters.
        let is_sliding = |action: &Action| {
            matches!(action, Action::Wave(WaveAction::Slide { is_done: false, .. }))
        };
        self.0.pop_back_if(|last| {
            is_sliding(&action) && matches!(last, Input::Button(last) if is_sliding(last))
        });
        self.0.push_back(Input::Button(action));
    }

    /// Ahead of all that is waiting.
    pub fn push_first(&mut self, action: Action) {
        self.0.push_front(Input::Button(action));
    }

    fn push_gesture(&mut self, gesture: Gesture) {
        // In the workshop each move loads the level again, so of several in a row the last is enough.
        if let Gesture::Drag(_) = gesture {
            self.0.pop_back_if(|last| matches!(last, Input::Gesture(Gesture::Drag(_))));
        }
        self.0.push_back(Input::Gesture(gesture));
    }
}

fn queue_window_events(
    mut events: MessageReader<WindowEvent>,
    mut cursor: ResMut<Cursor>,
    mut queue: ResMut<InputQueue>,
    window: Single<&Window>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    hovers: Res<HoverMap>,
    focus: Res<InputFocus>,
    nodes: Query<Has<ui_widgets::Button>, With<Node>>,
    bindings: Res<Bindings>,
    mut held: ResMut<HeldKeys>,
    mut fingers: Local<Fingers>,
) {
    let is_on_node = |pointer| {
        hovers.get(&pointer).is_some_and(|hits| hits.keys().any(|&hit| nodes.contains(hit)))
    };
    let open_unless = |is_covered| if is_covered { Rect::EMPTY } else { layout.field };
    // Picking knows only where the pointer ended up. Beside the field, that says nothing of it.
    let is_over_field = window.cursor_position().is_some_and(|pixel| layout.field.contains(pixel));
    let open = open_unless(is_over_field && is_on_node(PointerId::Mouse));
    let is_on_button =
        bindings.listening.is_none() && focus.get().is_some_and(|it| nodes.get(it) == Ok(true));
    for event in events.read() {
        let mut gesture = None;
        match event {
            WindowEvent::KeyboardInput(input) => {
                held.0.retain(|(place, _)| *place != input.key_code);
                match cursor.modifiers.read(input) {
                    // Bevy's button has taken these.
                    Some(_)
                        if is_on_button
                            && matches!(input.key_code, KeyCode::Enter | KeyCode::Space) => {}
                    Some(shortcut) => {
                        held.0.push((input.key_code, shortcut.clone()));
                        queue.0.push_back(Input::Key { shortcut, is_repeat: input.repeat })
                    }
                    None => {}
                }
            }
            WindowEvent::KeyboardFocusLost(_)
            | WindowEvent::WindowFocused(WindowFocused { focused: false, .. }) => {
                (cursor.modifiers, *held, *fingers) = default();
                gesture = cursor.cancel();
            }
            WindowEvent::CursorLeft(_) => cursor.leave(),
            WindowEvent::CursorMoved(moved) => gesture = cursor.move_to(moved.position, &viewport),
            WindowEvent::MouseButtonInput(click) => gesture = cursor.click(click, open, &viewport),
            WindowEvent::MouseWheel(wheel) => gesture = cursor.scroll(wheel, open, &viewport),
            WindowEvent::PinchGesture(pinch) => {
                gesture = Some(Gesture::Zoom(notches_for(1.0 + pinch.0)))
            }
            WindowEvent::TouchInput(touch) => {
                let open = open_unless(is_on_node(PointerId::Touch(touch.id)));
                fingers
                    .follow(touch, &mut cursor, open, &viewport)
                    .into_iter()
                    .for_each(|it| queue.push_gesture(it));
            }
            _ => {}
        }
        if let Some(gesture) = gesture {
            queue.push_gesture(gesture);
        }
    }
    let open = if cursor.is_keyed { layout.field } else { open };
    cursor.locate(open, &viewport);
}

/// An action may change what the next key means, and states change only once a frame. So the rest
/// wait for the next frame after any action, except one that repeats, such as a nudge.
fn trigger_queued(
    mut commands: Commands,
    mut queue: ResMut<InputQueue>,
    bindings: Res<Bindings>,
    contexts: ActiveContexts,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    // What was typed in this frame reaches its field later in it.
    let mut may_go_on = contexts.focused_field().is_none_or(|field| field.pending_edits.is_empty());
    while let Some(input) = queue.0.pop_front_if(|_| may_go_on) {
        let action = match input {
            Input::Button(action) => Some(action),
            Input::Key { shortcut, is_repeat } if bindings.listening.is_some() => {
                (!is_repeat).then_some(Action::Bind(shortcut.0))
            }
            Input::Key { shortcut, is_repeat } => {
                let action = bindings.action_of(&shortcut, &contexts);
                action
                    .filter(|it| !matches!(it, Action::Pan(_)) && (!is_repeat || it.repeats()))
                    .cloned()
            }
            Input::Gesture(gesture) => {
                commands.trigger(gesture);
                may_go_on = !matches!(gesture, Gesture::Click(_) | Gesture::Drop);
                None
            }
        };
        if let Some(action) = action {
            may_go_on = action.repeats();
            commands.trigger(action);
        }
    }
    if !queue.0.is_empty() {
        redraws.write(RequestRedraw);
    }
}

fn trigger_held_keys(
    mut commands: Commands,
    held: Res<HeldKeys>,
    bindings: Res<Bindings>,
    contexts: ActiveContexts,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    for (_, key) in &held.0 {
        if let Some(pan @ Action::Pan(_)) = bindings.action_of(key, &contexts) {
            commands.trigger(pan.clone());
            redraws.write(RequestRedraw);
        }
    }
}
