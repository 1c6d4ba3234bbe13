//! Keys, with their modifiers and their names.

use std::{env::consts::OS, fmt};

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

/// A key with its modifiers, as written in the settings: a lower-case character or Bevy's name for
/// the key, after any `Ctrl+` and `Shift+`. Examples are `x`, `Space`, `ArrowLeft` and
/// `Ctrl+Shift+z`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortcut(pub String);

/// Which modifier keys are held.
#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub shift: bool,
    /// Whether Ctrl or Cmd (Super) is held.
    pub ctrl: bool,
    /// Whether Alt is held. Alt combinations are left to the desktop, and trigger no action.
    pub(super) alt: bool,
}

impl Modifiers {
    /// Updates the state if `input` presses or releases a modifier key. Returns whether it was one.
    pub(super) fn update(&mut self, input: &KeyboardInput) -> bool {
        let modifier = match input.logical_key {
            Key::Shift => &mut self.shift,
            Key::Control | Key::Super => &mut self.ctrl,
            Key::Alt => &mut self.alt,
            _ => return false,
        };
        *modifier = input.state.is_pressed();
        true
    }

    /// Returns the shortcut for the logical `key`, at the physical position `key_code`, with these
    /// modifiers. None if Alt is held or the key cannot be bound.
    pub(super) fn shortcut(self, key: &Key, key_code: KeyCode) -> Option<Shortcut> {
        let name = match key {
            _ if self.alt => return None,
            Key::Dead(_) | Key::Unidentified(_) | Key::AltGraph | Key::CapsLock | Key::Meta => {
                return None;
            }
            Key::Character(text) => {
                shortcut_character(text.to_lowercase().chars().next()?, key_code).into()
            }
            named => ron::to_string(named).ok()?,
        };
        // Shift is part of a shortcut only with Ctrl or Tab. Otherwise it selects the character, or
        // a finer step.
        let has_shift = self.shift && (self.ctrl || *key == Key::Tab);
        let ctrl = if self.ctrl { "Ctrl+" } else { "" };
        let shift = if has_shift { "Shift+" } else { "" };
        Some(Shortcut(format!("{ctrl}{shift}{name}")))
    }
}

/// Returns the character that a key press stands for in a shortcut. This is normally the typed one,
/// so that hints match the keycaps. Digits, which need Shift on some layouts, and non-ASCII letters
/// use the character at the same position on a US keyboard.
fn shortcut_character(typed: char, key_code: KeyCode) -> char {
    // Bevy serialises a key code as its name in the W3C standard, such as `KeyA` or `Digit1`.
    let code_name = ron::to_string(&key_code).unwrap_or_default();
    let on_us_layout = match code_name.as_str() {
        "Comma" => Some(','),
        "Period" => Some('.'),
        _ => (code_name.strip_prefix("Digit").or(code_name.strip_prefix("Key")))
            .and_then(|suffix| suffix.chars().next()),
    };
    match on_us_layout {
        _ if matches!(typed, '+' | '-') => typed,
        Some(us_character) if us_character.is_ascii_digit() || !typed.is_ascii() => {
            us_character.to_ascii_lowercase()
        }
        _ => typed,
    }
}

/// Returns the name of the shortcut modifier on the operating system `os`: "Cmd" or "Ctrl".
fn ctrl_name(os: &str) -> &'static str {
    if os == "macos" { "Cmd" } else { "Ctrl" }
}

impl Shortcut {
    /// Returns the name of the shortcut modifier on this computer: "Cmd" on macOS, or else "Ctrl".
    pub fn ctrl_name() -> &'static str {
        ctrl_name(OS)
    }

    /// Formats the shortcut for display on the operating system `os`, as in "Cmd+Shift+Z" or "↑".
    fn label(&self, os: &str) -> String {
        let key_name = self.0.trim_start_matches("Ctrl+").trim_start_matches("Shift+");
        let key = match key_name {
            "-" => "−".into(),
            "Escape" => "Esc".into(),
            "ArrowLeft" => "←".into(),
            "ArrowRight" => "→".into(),
            "ArrowUp" => "↑".into(),
            "ArrowDown" => "↓".into(),
            _ if key_name.chars().count() == 1 => key_name.to_uppercase(),
            _ => key_name.into(),
        };
        self.0[..self.0.len() - key_name.len()].replace("Ctrl", ctrl_name(os)) + &key
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&crate::level::text::sanitise(&self.label(OS)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_map_to_the_expected_character_on_each_layout() {
        use KeyCode::*;
        let keys = [
            ("US", 'r', KeyR, 'r'),
            ("US with Shift", '!', Digit1, '1'),
            ("French", 'z', KeyW, 'z'),
            ("French", '&', Digit1, '1'),
            ("French", '-', Digit6, '-'),
            ("French with Shift", '6', Digit6, '6'),
            ("Hungarian with Shift", '+', Digit3, '+'),
            ("Russian", 'ы', KeyS, 's'),
            ("Russian", 'ю', Period, '.'),
            ("Greek", 'ζ', KeyZ, 'z'),
            ("Colemak", 'r', KeyS, 'r'),
            ("Dvorak", ',', KeyW, ','),
        ];
        for (layout, typed, key_code, expected) in keys {
            assert_eq!(shortcut_character(typed, key_code), expected, "{layout}");
        }
    }

    #[test]
    fn labels_say_cmd_on_a_mac() {
        let labels =
            |os| ["Ctrl+Shift+z", "Ctrl++", "ArrowUp"].map(|keys| Shortcut(keys.into()).label(os));
        assert_eq!(labels("macos"), ["Cmd+Shift+Z", "Cmd++", "↑"]);
        assert_eq!(labels("windows"), ["Ctrl+Shift+Z", "Ctrl++", "↑"]);
    }
}
