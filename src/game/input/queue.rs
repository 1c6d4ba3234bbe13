//! Keeps keys, buttons and gestures in the order that they came, and triggers them in turn. So a
//! press, a drag and a release that all fall within one slow frame still mean what they should.

use std::collections::VecDeque;

use bevy::{
    input_focus::InputFocus,
    picking::{hover::HoverMap, pointer::PointerId},
    prelude::*,
    ui_widgets,
    window::{RequestRedraw, WindowEvent},
};

use super::{
    actions::Action,
    bindings::{ActiveContexts, Bindings},
    cursor::{Cursor, Gesture},
    edit_actions::WaveAction,
    keyboard::Shortcut,
};
use crate::game::core::{ControlSystems, Layout, Viewport};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputQueue>()
        .add_systems(PreUpdate, queue_window_events.in_set(ControlSystems::Read))
        .add_systems(
            PreUpdate,
            (trigger_queued, trigger_held_keys).chain().in_set(ControlSystems::Act),
        );
}

#[derive(Resource, Default)]
pub struct InputQueue(VecDeque<Input>);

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
) {
    // Picking knows only where the pointer ended up. Beside the field, that says nothing of it.
    let is_under_panel = window.cursor_position().is_some_and(|pixel| layout.field.contains(pixel))
        && hovers
            .get(&PointerId::Mouse)
            .is_some_and(|hits| hits.keys().any(|&hit| nodes.contains(hit)));
    let open = if is_under_panel { Rect::EMPTY } else { layout.field };
    let is_on_button = focus.get().is_some_and(|focused| nodes.get(focused) == Ok(true));
    for event in events.read() {
        let mut gesture = None;
        match event {
            WindowEvent::KeyboardInput(input) => match cursor.modifiers.read(input) {
                // Bevy's button has taken these.
                Some(Shortcut::Enter | Shortcut::Space) if is_on_button => {}
                Some(shortcut) => {
                    queue.0.push_back(Input::Key { shortcut, is_repeat: input.repeat })
                }
                None => {}
            },
            WindowEvent::KeyboardFocusLost(_) => cursor.modifiers = default(),
            WindowEvent::CursorLeft(_) => cursor.leave(),
            WindowEvent::CursorMoved(moved) => gesture = cursor.move_to(moved.position, &viewport),
            WindowEvent::MouseButtonInput(click) => gesture = cursor.click(click, open, &viewport),
            WindowEvent::MouseWheel(wheel) => gesture = cursor.scroll(wheel, open, &viewport),
            _ => {}
        }
        if let Some(gesture) = gesture {
            queue.push_gesture(gesture);
        }
    }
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
            Input::Key { shortcut, is_repeat } => {
                let binding = bindings.active(&contexts).find(|&(key, _)| key == shortcut);
                binding
                    .map(|(_, action)| action.clone())
                    .filter(|action| !is_repeat || action.repeats())
            }
            Input::Gesture(gesture) => {
                commands.trigger(gesture);
                may_go_on = !matches!(gesture, Gesture::Click(_));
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
    keys: Res<ButtonInput<KeyCode>>,
    cursor: Res<Cursor>,
    bindings: Res<Bindings>,
    contexts: ActiveContexts,
) {
    for (shortcut, action) in bindings.active(&contexts).filter(|_| !cursor.modifiers.ctrl) {
        if matches!(shortcut, Shortcut::Held(key) if keys.pressed(key)) {
            commands.trigger(action.clone());
        }
    }
}
