//! Shows Bevy's text fields the modifiers that were held with each key.
//!
//! A field asks `ButtonInput<Key>`, which has already taken in all of the frame's events. So if
//! Ctrl+A came and went within one slow frame, it would type an "a". The modifiers are therefore
//! wound back to the start of the frame, and played again as each event reaches the focus.

use bevy::{
    input::{
        InputSystems,
        keyboard::{Key, KeyboardInput},
    },
    input_focus::{FocusedInput, InputFocusSystems},
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(replay_modifier).add_systems(
        PreUpdate,
        rewind_modifiers.after(InputSystems).before(InputFocusSystems::Dispatch),
    );
}

fn rewind_modifiers(mut events: MessageReader<KeyboardInput>, mut keys: ResMut<ButtonInput<Key>>) {
    for input in Vec::from_iter(events.read()).into_iter().rev() {
        set_modifier(&mut keys, input, !input.state.is_pressed());
    }
}

fn replay_modifier(event: On<FocusedInput<KeyboardInput>>, mut keys: ResMut<ButtonInput<Key>>) {
    set_modifier(&mut keys, &event.input, event.input.state.is_pressed());
}

/// Does nothing unless `input` presses or releases a modifier.
fn set_modifier(keys: &mut ButtonInput<Key>, input: &KeyboardInput, is_down: bool) {
    let key = &input.logical_key;
    if input.repeat || !matches!(key, Key::Control | Key::Super | Key::Alt | Key::Shift) {
        return;
    }
    if is_down { keys.press(key.clone()) } else { keys.release(key.clone()) }
}

#[cfg(test)]
mod tests {
    use bevy::{
        input::{
            ButtonState::{self, Pressed, Released},
            InputPlugin,
        },
        input_focus::{InputDispatchPlugin, InputFocus},
        window::PrimaryWindow,
    };

    use super::*;

    /// Whether Ctrl seemed to be held at each press of a letter.
    #[derive(Resource, Default)]
    struct WithCtrl(Vec<bool>);

    /// Asks as a text field does.
    fn note_ctrl(
        event: On<FocusedInput<KeyboardInput>>,
        keys: Res<ButtonInput<Key>>,
        mut noted: ResMut<WithCtrl>,
    ) {
        if event.input.state.is_pressed() && event.input.logical_key != Key::Control {
            noted.0.push(keys.pressed(Key::Control));
        }
    }

    #[test]
    fn each_key_of_a_frame_is_seen_with_the_modifiers_that_were_held_with_it() {
        let mut app = App::new();
        app.add_plugins((InputPlugin, InputDispatchPlugin, plugin))
            .init_resource::<InputFocus>()
            .init_resource::<WithCtrl>()
            .add_observer(note_ctrl);
        let window = app.world_mut().spawn((Window::default(), PrimaryWindow)).id();
        let event = |key_code, logical_key, state: ButtonState| KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        };
        let a = || event(KeyCode::KeyA, Key::Character("a".into()), Pressed);
        let ctrl = |state| event(KeyCode::ControlLeft, Key::Control, state);
        for (frame, with_ctrl) in [
            (vec![a(), ctrl(Pressed), a(), ctrl(Released), a()], vec![false, true, false]),
            (vec![a(), ctrl(Pressed)], vec![false]),
            (vec![a()], vec![true]),
            (vec![KeyboardInput { repeat: true, ..ctrl(Pressed) }, a()], vec![true]),
            (vec![a(), ctrl(Released)], vec![true]),
            (vec![a()], vec![false]),
        ] {
            app.world_mut().write_message_batch(frame);
            app.update();
            let noted = std::mem::take(&mut app.world_mut().resource_mut::<WithCtrl>().0);
            assert_eq!(noted, with_ctrl);
        }
    }
}
