//! Queues keys, button events and gestures in the order in which they arrived, and triggers them in
//! turn. A press, a drag and a release therefore work correctly even if all fall within one slow
//! frame.

use std::collections::VecDeque;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    picking::{hover::HoverMap, pointer::PointerId},
    prelude::*,
    window::{RequestRedraw, WindowEvent, WindowFocused},
    winit::RawWinitWindowEvent,
};

use super::{
    actions::Action,
    any_event::AnyEvent,
    bindings::{Bindings, KeyCaptured},
    contexts::ActiveContexts,
    cursor::{Cursor, Gesture},
    keyboard::{Modifiers, Shortcut},
    raw_keys::RawKeys,
    touch::{ActiveTouches, zoom_factor_to_notches},
    widget_keys::send_to_focus,
};
use crate::game::core::{ControlSystems, Layout, Viewport};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<RawWinitWindowEvent>()
        .init_resource::<InputQueue>()
        .init_resource::<HeldKeys>()
        .add_systems(PreUpdate, queue_window_events.in_set(ControlSystems::Read))
        .add_systems(
            PreUpdate,
            (trigger_queued, trigger_held_keys).chain().in_set(ControlSystems::Act),
        );
}

/// Key presses, widget events and gestures that are waiting to be triggered, oldest first.
#[derive(Resource, Default)]
pub struct InputQueue {
    inputs: VecDeque<QueuedInput>,
    /// Events that widgets have sent in this frame. Bevy's picking runs before the window's events
    /// are read here, so these wait to join `inputs` at the position of the click that caused them.
    pending_widget_events: Vec<WidgetEvent>,
}

/// The keys that are held.
#[derive(Resource, Default)]
struct HeldKeys(Vec<HeldKey>);

/// A key that is held down.
struct HeldKey {
    /// The physical key, which identifies it because the logical key may change before its release.
    code: KeyCode,
    shortcut: Shortcut,
    /// Whether it was pressed in this frame.
    is_new: bool,
}

/// One entry in the `InputQueue`.
enum QueuedInput {
    Key(KeyPress),
    Widget(WidgetEvent),
    Gesture(Gesture),
}

/// The event of a widget that has been pressed or dragged.
struct WidgetEvent {
    event: AnyEvent,
    /// Whether this is an intermediate step of a drag. Of several steps in a row, only the last is
    /// kept.
    is_drag_step: bool,
}

/// A queued key press, with the modifiers that were held at the time.
struct KeyPress {
    input: KeyboardInput,
    modifiers: Modifiers,
    /// The shortcuts to try, in order: the character typed, and then the same key without Shift. A
    /// key that rotates something therefore still works while Shift is held for a finer step.
    shortcuts: Vec<Shortcut>,
}

impl KeyPress {
    /// Records a press and works out its shortcuts. `unshifted` is what the same key would type
    /// without Shift, if that is known.
    fn new(input: &KeyboardInput, unshifted: Option<Key>, modifiers: Modifiers) -> Self {
        let keys =
            [&input.logical_key].into_iter().chain(unshifted.as_ref().filter(|_| modifiers.shift));
        let shortcuts = keys.filter_map(|key| modifiers.shortcut(key, input.key_code)).collect();
        Self { input: input.clone(), modifiers, shortcuts }
    }
}

impl InputQueue {
    /// Adds the event of a widget that has been pressed, or released after a drag.
    pub fn push(&mut self, event: AnyEvent) {
        self.pending_widget_events.push(WidgetEvent { event, is_drag_step: false });
    }

    /// Adds an event ahead of any that the same click has sent.
    pub fn push_first(&mut self, event: AnyEvent) {
        self.pending_widget_events.insert(0, WidgetEvent { event, is_drag_step: false });
    }

    /// Adds the event of a widget that is being dragged. The next step may replace it.
    pub fn push_drag_step(&mut self, event: AnyEvent) {
        self.pending_widget_events.push(WidgetEvent { event, is_drag_step: true });
    }

    /// Moves this frame's pending widget events into the main queue, merging consecutive drag
    /// steps.
    fn flush_widget_events(&mut self) {
        for new in self.pending_widget_events.drain(..) {
            self.inputs.pop_back_if(|last| {
                new.is_drag_step && matches!(last, QueuedInput::Widget(last) if last.is_drag_step)
            });
            self.inputs.push_back(QueuedInput::Widget(new));
        }
    }

    /// Queues a gesture. A drag replaces a drag that is directly before it.
    fn push_gesture(&mut self, gesture: Gesture) {
        // In the workshop each drag step parses the level, so keep only the last of several in a
        // row.
        if let Gesture::Drag(_) = gesture {
            self.inputs.pop_back_if(|last| matches!(last, QueuedInput::Gesture(Gesture::Drag(_))));
        }
        self.inputs.push_back(QueuedInput::Gesture(gesture));
    }
}

/// Reads this frame's window events in order, updates the `Cursor`, and queues the resulting key
/// presses and gestures.
fn queue_window_events(
    mut events: MessageReader<WindowEvent>,
    mut raw_events: MessageReader<RawWinitWindowEvent>,
    mut cursor: ResMut<Cursor>,
    mut queue: ResMut<InputQueue>,
    window: Single<&Window>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    hovers: Res<HoverMap>,
    nodes: Query<(), With<Node>>,
    mut held: ResMut<HeldKeys>,
    mut fingers: Local<ActiveTouches>,
) {
    let is_on_node = |pointer| {
        hovers.get(&pointer).is_some_and(|hits| hits.keys().any(|&hit| nodes.contains(hit)))
    };
    let field_area_unless = |is_covered| if is_covered { Rect::EMPTY } else { layout.field };
    // Picking reports only the pointer's final position. If that is on a panel at the window's
    // edge, it does not show that anything covered the rest of the field earlier in the frame.
    let is_at_edge = !window.cursor_position().is_some_and(|pixel| layout.clear.contains(pixel));
    let field_area = match is_on_node(PointerId::Mouse) {
        true if is_at_edge => layout.clear,
        is_covered => field_area_unless(is_covered),
    };
    let mut raw_keys = RawKeys::read(&mut raw_events);

    for event in events.read() {
        let mut gesture = None;
        if matches!(event, WindowEvent::MouseButtonInput(_) | WindowEvent::TouchInput(_)) {
            queue.flush_widget_events();
        }
        match event {
            WindowEvent::KeyboardInput(input) => {
                held.0.retain(|key| key.code != input.key_code);
                let is_press = input.state.is_pressed();
                let unshifted = is_press.then(|| raw_keys.advance(&mut cursor.modifiers)).flatten();
                if !cursor.modifiers.update(input) && is_press {
                    let key = KeyPress::new(input, unshifted, cursor.modifiers);
                    held.0.extend(key.shortcuts.first().map(|shortcut| HeldKey {
                        code: input.key_code,
                        shortcut: shortcut.clone(),
                        is_new: !input.repeat,
                    }));
                    queue.inputs.push_back(QueuedInput::Key(key));
                }
            }
            WindowEvent::KeyboardFocusLost(_)
            | WindowEvent::WindowFocused(WindowFocused { focused: false, .. }) => {
                (cursor.modifiers, *held, *fingers) = default();
                gesture = cursor.cancel();
            }
            WindowEvent::CursorLeft(_) => cursor.leave(),
            WindowEvent::CursorMoved(moved) => gesture = cursor.move_to(moved.position, &viewport),
            WindowEvent::MouseButtonInput(click) => {
                gesture = cursor.handle_button(click, field_area, &viewport)
            }
            WindowEvent::MouseWheel(wheel) => gesture = cursor.scroll(wheel, field_area, &viewport),
            WindowEvent::PinchGesture(pinch) => {
                gesture = Some(Gesture::Zoom(zoom_factor_to_notches(1.0 + pinch.0)))
            }
            WindowEvent::TouchInput(touch) => {
                let field_area = field_area_unless(is_on_node(PointerId::Touch(touch.id)));
                fingers
                    .handle_touch(touch, &mut cursor, field_area, &viewport)
                    .into_iter()
                    .for_each(|gesture| queue.push_gesture(gesture));
            }
            _ => {}
        }
        if let Some(gesture) = gesture {
            queue.push_gesture(gesture);
        }
    }
    raw_keys.advance(&mut cursor.modifiers);
    queue.flush_widget_events();
    let field_area = if cursor.is_keyboard_controlled { layout.field } else { field_area };
    cursor.update_field_position(field_area, &viewport);
}

/// Triggers queued inputs in order. An action may change what the next key means, and states change
/// only once per frame, so after an action the remaining inputs wait for the next frame. Repeating
/// actions, such as a nudge, are the exception.
fn trigger_queued(
    mut commands: Commands,
    mut queue: ResMut<InputQueue>,
    bindings: Res<Bindings>,
    contexts: ActiveContexts,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let mut can_continue = true;
    while let Some(input) = queue.inputs.pop_front_if(|_| can_continue) {
        match input {
            QueuedInput::Widget(WidgetEvent { event, .. }) => {
                can_continue = event.action().is_some_and(|action| action.repeats());
                commands.queue(event);
            }
            QueuedInput::Key(key) => {
                can_continue = trigger_key(key, &mut commands, &bindings, &contexts)
            }
            QueuedInput::Gesture(gesture) => {
                can_continue = !matches!(gesture, Gesture::Click(_) | Gesture::Drop);
                commands.trigger(gesture);
            }
        }
    }
    if !queue.inputs.is_empty() {
        redraws.write(RequestRedraw);
    }
}

/// Sends a key press to the Keys menu, the focused widget or its bound action. Returns whether the
/// next input may be handled in the same frame.
fn trigger_key(
    key: KeyPress,
    commands: &mut Commands,
    bindings: &Bindings,
    contexts: &ActiveContexts,
) -> bool {
    let KeyPress { input, modifiers, shortcuts } = key;
    let is_repeat = input.repeat;
    if bindings.awaiting_key.is_some() {
        let Some(shortcut) = shortcuts.first().filter(|_| !is_repeat) else { return true };
        commands.trigger(KeyCaptured(shortcut.clone()));
        return false;
    }
    if contexts.is_button_focused() && matches!(input.key_code, KeyCode::Enter | KeyCode::Space) {
        commands.queue(send_to_focus(input, modifiers));
        commands.run_system_cached(trigger_widget_events);
        return is_repeat;
    }
    if contexts.is_typing() {
        commands.queue(send_to_focus(input, modifiers));
    }
    let action = shortcuts.iter().find_map(|shortcut| bindings.action_for_key(shortcut, contexts));
    let action = action.filter(|action| !is_repeat || action.repeats());
    let Some(action) = action.cloned() else { return true };
    // An arrow may move the focus from a button to a text field, where keys mean other things.
    let can_continue = action.is_continuous()
        || action.repeats() && (is_repeat || !matches!(action, Action::FocusToward(_)));
    // The action's observers see the modifiers held at the key press, even if they have since been
    // released.
    commands.queue(move |world: &mut World| {
        let current_modifiers =
            std::mem::replace(&mut world.resource_mut::<Cursor>().modifiers, modifiers);
        world.trigger(action);
        world.resource_mut::<Cursor>().modifiers = current_modifiers;
    });
    can_continue
}

/// Triggers pending widget events at once, so that a button pressed by a key acts before any later
/// keys.
fn trigger_widget_events(mut commands: Commands, mut queue: ResMut<InputQueue>) {
    queue.pending_widget_events.drain(..).for_each(|widget| commands.queue(widget.event));
}

/// Triggers each continuous action whose key has been held since an earlier frame. In the frame of
/// the press, `trigger_key` does so, which lets the briefest tap count.
fn trigger_held_keys(
    mut commands: Commands,
    mut held: ResMut<HeldKeys>,
    bindings: Res<Bindings>,
    contexts: ActiveContexts,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    for key in &mut held.0 {
        let is_new = std::mem::take(&mut key.is_new);
        let action = bindings.action_for_key(&key.shortcut, &contexts);
        if let Some(action) = action.filter(|action| action.is_continuous()) {
            if !is_new {
                commands.trigger(action.clone());
            }
            redraws.write(RequestRedraw);
        }
    }
}
