//! Keeps keys, buttons and gestures in the order that they came, and triggers them in turn. So a
//! press, a drag and a release that all fall within one slow frame still mean what they should.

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
    touch::{Fingers, notches_for},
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

#[derive(Resource, Default)]
pub struct InputQueue {
    inputs: VecDeque<Input>,
    /// What widgets have sent in this frame. Bevy's picking runs before the window's events are read
    /// here, so these wait to be put in the queue at the click that caused them.
    from_widgets: Vec<WidgetEvent>,
}

/// Each by its place, which is all that is sure to be the same when it is let go.
#[derive(Resource, Default)]
struct HeldKeys(Vec<(KeyCode, Shortcut)>);

enum Input {
    Key(KeyPress),
    Widget(WidgetEvent),
    Gesture(Gesture),
}

/// The event of a widget that has been pressed or dragged.
struct WidgetEvent {
    event: AnyEvent,
    /// Whether it is a step of a drag. Of several steps in a row, only the last matters.
    is_drag_step: bool,
}

struct KeyPress {
    input: KeyboardInput,
    modifiers: Modifiers,
    /// What it may mean, in order: the character that it types, and then the one without Shift. So a
    /// key that turns something still does when Shift is held for a finer step.
    shortcuts: Vec<Shortcut>,
}

impl KeyPress {
    fn new(input: &KeyboardInput, unshifted: Option<Key>, modifiers: Modifiers) -> Self {
        let keys =
            [&input.logical_key].into_iter().chain(unshifted.as_ref().filter(|_| modifiers.shift));
        let shortcuts = keys.filter_map(|key| modifiers.shortcut(key, input.key_code)).collect();
        Self { input: input.clone(), modifiers, shortcuts }
    }
}

impl InputQueue {
    /// Adds the event of a widget that has been pressed, or let go after a drag.
    pub fn push(&mut self, event: AnyEvent) {
        self.from_widgets.push(WidgetEvent { event, is_drag_step: false });
    }

    /// Adds an event ahead of any that the same click has sent.
    pub fn push_first(&mut self, event: AnyEvent) {
        self.from_widgets.insert(0, WidgetEvent { event, is_drag_step: false });
    }

    /// Adds the event of a widget that is being dragged. The next step may replace it.
    pub fn push_drag_step(&mut self, event: AnyEvent) {
        self.from_widgets.push(WidgetEvent { event, is_drag_step: true });
    }

    fn admit_widget_events(&mut self) {
        for new in self.from_widgets.drain(..) {
            self.inputs.pop_back_if(|last| {
                new.is_drag_step && matches!(last, Input::Widget(last) if last.is_drag_step)
            });
            self.inputs.push_back(Input::Widget(new));
        }
    }

    fn push_gesture(&mut self, gesture: Gesture) {
        // In the workshop each move loads the level again, so of several in a row the last is enough.
        if let Gesture::Drag(_) = gesture {
            self.inputs.pop_back_if(|last| matches!(last, Input::Gesture(Gesture::Drag(_))));
        }
        self.inputs.push_back(Input::Gesture(gesture));
    }
}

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
    mut fingers: Local<Fingers>,
) {
    let is_on_node = |pointer| {
        hovers.get(&pointer).is_some_and(|hits| hits.keys().any(|&hit| nodes.contains(hit)))
    };
    let open_unless = |is_covered| if is_covered { Rect::EMPTY } else { layout.field };
    // Picking knows only where the pointer ended up. Beside the field, that says nothing of it.
    let is_over_field = window.cursor_position().is_some_and(|pixel| layout.field.contains(pixel));
    let open = open_unless(is_over_field && is_on_node(PointerId::Mouse));
    let mut raw_keys = RawKeys::read(&mut raw_events);

    for event in events.read() {
        let mut gesture = None;
        if matches!(event, WindowEvent::MouseButtonInput(_) | WindowEvent::TouchInput(_)) {
            queue.admit_widget_events();
        }
        match event {
            WindowEvent::KeyboardInput(input) => {
                held.0.retain(|(place, _)| *place != input.key_code);
                let is_press = input.state.is_pressed();
                let unshifted = is_press.then(|| raw_keys.advance(&mut cursor.modifiers)).flatten();
                if !cursor.modifiers.follow(input) && is_press {
                    let key = KeyPress::new(input, unshifted, cursor.modifiers);
                    held.0.extend(
                        key.shortcuts.first().map(|shortcut| (input.key_code, shortcut.clone())),
                    );
                    queue.inputs.push_back(Input::Key(key));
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
    raw_keys.advance(&mut cursor.modifiers);
    queue.admit_widget_events();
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
    let mut may_go_on = true;
    while let Some(input) = queue.inputs.pop_front_if(|_| may_go_on) {
        match input {
            Input::Widget(WidgetEvent { event, .. }) => {
                may_go_on = event.action().is_some_and(|action| action.repeats());
                commands.queue(event);
            }
            Input::Key(key) => may_go_on = trigger_key(key, &mut commands, &bindings, &contexts),
            Input::Gesture(gesture) => {
                may_go_on = !matches!(gesture, Gesture::Click(_) | Gesture::Drop);
                commands.trigger(gesture);
            }
        }
    }
    if !queue.inputs.is_empty() {
        redraws.write(RequestRedraw);
    }
}

/// Gives whether the next input may follow in the same frame.
fn trigger_key(
    key: KeyPress,
    commands: &mut Commands,
    bindings: &Bindings,
    contexts: &ActiveContexts,
) -> bool {
    let KeyPress { input, modifiers, shortcuts } = key;
    let is_repeat = input.repeat;
    if bindings.listening.is_some() {
        let Some(shortcut) = shortcuts.first().filter(|_| !is_repeat) else { return true };
        commands.trigger(KeyCaptured(shortcut.clone()));
        return false;
    }
    if contexts.is_on_button() && matches!(input.key_code, KeyCode::Enter | KeyCode::Space) {
        commands.queue(send_to_focus(input, modifiers));
        commands.run_system_cached(trigger_widget_events);
        return is_repeat;
    }
    if contexts.is_typing() {
        commands.queue(send_to_focus(input, modifiers));
    }
    let action = shortcuts.iter().find_map(|shortcut| bindings.action_of(shortcut, contexts));
    let action = action
        .filter(|action| !matches!(action, Action::Pan(_)) && (!is_repeat || action.repeats()));
    let Some(action) = action.cloned() else { return true };
    // An arrow may move the focus from a button to a text field, where keys mean other things.
    let may_go_on = action.repeats() && (is_repeat || !matches!(action, Action::FocusToward(_)));
    // Its observers see the modifiers that were held with it, even if they have since been released.
    commands.queue(move |world: &mut World| {
        let latest = std::mem::replace(&mut world.resource_mut::<Cursor>().modifiers, modifiers);
        world.trigger(action);
        world.resource_mut::<Cursor>().modifiers = latest;
    });
    may_go_on
}

/// A button that is pressed by a key acts at once, ahead of any later keys.
fn trigger_widget_events(mut commands: Commands, mut queue: ResMut<InputQueue>) {
    queue.from_widgets.drain(..).for_each(|widget| commands.queue(widget.event));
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
