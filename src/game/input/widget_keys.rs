//! Hands keys to Bevy's text fields and buttons one at a time, as the input queue reaches them.
//!
//! By default, Bevy sends all of a frame's keys to whatever had the focus when the frame began,
//! with the modifiers that were held when it ended. In a slow frame, "7, Tab, 5" would then type
//! "75" in one field, and a quick Ctrl+A would type an "a".

use std::env::consts::OS;

use bevy::{
    input::{
        InputSystems,
        keyboard::{Key, KeyboardInput},
    },
    input_focus::{InputFocusSystems, dispatch_focused_input},
    prelude::*,
    text::apply_text_edits,
};

use super::{cursor::Cursor, keyboard::Modifiers};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        withhold_keys.after(InputSystems).before(InputFocusSystems::Dispatch),
    );
}

/// Clears this frame's keyboard messages before Bevy sends them to widgets. The input queue still
/// receives the keys as window events.
fn withhold_keys(
    mut messages: ResMut<Messages<KeyboardInput>>,
    mut keys: ResMut<ButtonInput<Key>>,
    cursor: Res<Cursor>,
) {
    messages.clear();
    // A text field also checks for Shift when it is clicked.
    set_held_modifiers(&mut keys, cursor.modifiers);
}

/// Returns a command that sends one key to the focused widget. A text field applies the edit at
/// once.
pub(super) fn send_to_focus(input: KeyboardInput, modifiers: Modifiers) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let modifiers = if is_text_input(&input, modifiers, OS) { default() } else { modifiers };
        set_held_modifiers(&mut world.resource_mut(), modifiers);
        world.write_message(input);
        world.run_system_cached(dispatch_focused_input::<KeyboardInput>).ok();
        world.resource_mut::<Messages<KeyboardInput>>().clear();
        world.run_system_cached(apply_text_edits).ok();
    }
}

/// Whether `input` types text, with the modifiers only selecting the character, as Shift does
/// anywhere and Option does on a Mac. Bevy would drop a character typed with Option, and a space
/// typed with Shift.
fn is_text_input(input: &KeyboardInput, modifiers: Modifiers, os: &str) -> bool {
    let has_text = input.text.as_ref().is_some_and(|text| !text.contains(char::is_control));
    has_text && !modifiers.ctrl && (!modifiers.alt || os == "macos")
}

/// Sets the modifiers that Bevy's widgets see.
fn set_held_modifiers(keys: &mut ButtonInput<Key>, Modifiers { shift, ctrl, alt }: Modifiers) {
    keys.reset_all();
    let command = if OS == "macos" { Key::Super } else { Key::Control };
    for (key, is_held) in [(Key::Shift, shift), (command, ctrl), (Key::Alt, alt)] {
        if is_held {
            keys.press(key);
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState;

    use super::*;

    #[test]
    fn option_types_a_character_on_a_mac_and_alt_does_not_elsewhere() {
        let input = |text: &str| KeyboardInput {
            key_code: KeyCode::KeyC,
            logical_key: Key::Character(text.into()),
            state: ButtonState::Pressed,
            text: Some(text.into()),
            repeat: false,
            window: Entity::PLACEHOLDER,
        };
        let alt = Modifiers { alt: true, ..default() };
        assert!(
            is_text_input(&input("ç"), alt, "macos") && !is_text_input(&input("c"), alt, "linux")
        );
        // Option with Backspace deletes a word, and Cmd with C copies.
        assert!(!is_text_input(&input("\u{8}"), alt, "macos"));
        assert!(!is_text_input(&input("c"), Modifiers { ctrl: true, ..default() }, "macos"));
    }
}
