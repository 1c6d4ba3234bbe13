//! Keys, with their modifiers and their names.

use std::{env::consts::OS, fmt};

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

/// A key as the settings spell it: a character in lower case, or Bevy's name for any other key, after
/// any `Ctrl+` and `Shift+`. So `x`, `Space`, `ArrowLeft` or `Ctrl+Shift+z`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortcut(pub String);

#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub shift: bool,
    /// Or Cmd.
    pub ctrl: bool,
    /// Keys with it belong to the desktop.
    pub(super) alt: bool,
}

impl Modifiers {
    /// Notes `input` if it presses or releases a modifier, and says whether it did.
    pub(super) fn follow(&mut self, input: &KeyboardInput) -> bool {
        let modifier = match input.logical_key {
            Key::Shift => &mut self.shift,
            Key::Control | Key::Super => &mut self.ctrl,
            Key::Alt => &mut self.alt,
            _ => return false,
        };
        *modifier = input.state.is_pressed();
        true
    }

    /// What `key`, at `place` on the keyboard, means with these held.
    pub(super) fn shortcut(self, key: &Key, place: KeyCode) -> Option<Shortcut> {
        let name = match key {
            _ if self.alt => return None,
            Key::Dead(_) | Key::Unidentified(_) | Key::AltGraph | Key::CapsLock | Key::Meta => {
                return None;
            }
            Key::Character(text) => character(text.to_lowercase().chars().next()?, place).into(),
            named => ron::to_string(named).ok()?,
        };
        // Elsewhere Shift chooses the character, or a finer step.
        let has_shift = self.shift && (self.ctrl || *key == Key::Tab);
        let ctrl = if self.ctrl { "Ctrl+" } else { "" };
        let shift = if has_shift { "Shift+" } else { "" };
        Some(Shortcut(format!("{ctrl}{shift}{name}")))
    }
}

/// A key means what it types, so that a hint names the key that is printed so. But digits go by their
/// place, since some layouts need Shift for them, and so do the letters of other alphabets.
fn character(typed: char, place: KeyCode) -> char {
    // Bevy serialises a key code as its name in the W3C standard, such as `KeyA` or `Digit1`.
    let place = ron::to_string(&place).unwrap_or_default();
    let on_us_layout = match place.as_str() {
        "Comma" => Some(','),
        "Period" => Some('.'),
        _ => (place.strip_prefix("Digit").or(place.strip_prefix("Key")))
            .and_then(|it| it.chars().next()),
    };
    match on_us_layout {
        _ if matches!(typed, '+' | '-') => typed,
        Some(own) if own.is_ascii_digit() || !typed.is_ascii() => own.to_ascii_lowercase(),
        _ => typed,
    }
}

/// What the key that is held for shortcuts is called on `system`.
fn ctrl_name(system: &str) -> &'static str {
    if system == "macos" { "Cmd" } else { "Ctrl" }
}

impl Shortcut {
    pub fn ctrl_name() -> &'static str {
        ctrl_name(OS)
    }

    fn label(&self, system: &str) -> String {
        let bare = self.0.trim_start_matches("Ctrl+").trim_start_matches("Shift+");
        let key = match bare {
            "-" => "−".into(),
            "Escape" => "Esc".into(),
            "ArrowLeft" => "←".into(),
            "ArrowRight" => "→".into(),
            "ArrowUp" => "↑".into(),
            "ArrowDown" => "↓".into(),
            _ if bare.chars().count() == 1 => bare.to_uppercase(),
            _ => bare.into(),
        };
        self.0[..self.0.len() - bare.len()].replace("Ctrl", ctrl_name(system)) + &key
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&crate::level::text::plain(&self.label(OS)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_means_one_thing_on_each_layout() {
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
        for (layout, typed, place, meant) in keys {
            assert_eq!(character(typed, place), meant, "{layout}");
        }
    }

    #[test]
    fn labels_say_cmd_on_a_mac() {
        let labels = |system| {
            ["Ctrl+Shift+z", "Ctrl++", "ArrowUp"].map(|it| Shortcut(it.into()).label(system))
        };
        assert_eq!(labels("macos"), ["Cmd+Shift+Z", "Cmd++", "↑"]);
        assert_eq!(labels("windows"), ["Ctrl+Shift+Z", "Ctrl++", "↑"]);
    }
}
