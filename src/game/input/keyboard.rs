//! Keys, with their modifiers and their names.

use std::fmt;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

/// Letters are lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Char(char),
    Ctrl(char),
    CtrlShift(char),
    Space,
    Enter,
    Escape,
    Backspace,
    Delete,
    Tab,
    ShiftTab,
    /// x right and y up.
    Arrow(IVec2),
    Function(u8),
    /// By its place on the keyboard, for as long as it is down.
    Held(KeyCode),
}

/// Followed event by event, since several keys may come and go within one slow frame.
#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub shift: bool,
    /// Or Cmd.
    pub ctrl: bool,
}

impl Modifiers {
    /// Follows `input`, and gives the shortcut that it presses, if any.
    pub(super) fn read(&mut self, input: &KeyboardInput) -> Option<Shortcut> {
        use KeyCode::*;

        let is_down = input.state.is_pressed();
        match input.logical_key {
            Key::Shift => self.shift = is_down,
            Key::Control | Key::Super => self.ctrl = is_down,
            _ => {}
        }
        // Digits go by their place, since some layouts need Shift for them.
        let digits =
            [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
        let digit = digits
            .iter()
            .zip('0'..)
            .find(|&(&code, _)| code == input.key_code)
            .map(|(_, digit)| digit);
        let shortcut = match &input.logical_key {
            Key::Character(text) => {
                let character = digit.or(text.to_lowercase().chars().next())?;
                match (self.ctrl, self.shift) {
                    (true, true) => Shortcut::CtrlShift(character),
                    (true, false) => Shortcut::Ctrl(character),
                    (false, _) => Shortcut::Char(character),
                }
            }
            Key::Space => Shortcut::Space,
            Key::Enter => Shortcut::Enter,
            Key::Escape => Shortcut::Escape,
            Key::Backspace => Shortcut::Backspace,
            Key::Delete => Shortcut::Delete,
            Key::Tab if self.shift => Shortcut::ShiftTab,
            Key::Tab => Shortcut::Tab,
            Key::ArrowLeft => Shortcut::Arrow(IVec2::NEG_X),
            Key::ArrowRight => Shortcut::Arrow(IVec2::X),
            Key::ArrowUp => Shortcut::Arrow(IVec2::Y),
            Key::ArrowDown => Shortcut::Arrow(IVec2::NEG_Y),
            Key::F1 => Shortcut::Function(1),
            Key::F3 => Shortcut::Function(3),
            Key::F11 => Shortcut::Function(11),
            _ => return None,
        };
        is_down.then_some(shortcut)
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Char('-') => write!(out, "−"),
            Self::Char(character) => write!(out, "{}", character.to_uppercase()),
            Self::Ctrl(character) => write!(out, "Ctrl+{}", Self::Char(character)),
            Self::CtrlShift(character) => write!(out, "Ctrl+Shift+{}", Self::Char(character)),
            Self::Escape => write!(out, "Esc"),
            Self::ShiftTab => write!(out, "Shift+Tab"),
            Self::Arrow(IVec2::NEG_X) => write!(out, "←"),
            Self::Arrow(IVec2::X) => write!(out, "→"),
            Self::Arrow(IVec2::Y) => write!(out, "↑"),
            Self::Arrow(_) => write!(out, "↓"),
            Self::Function(number) => write!(out, "F{number}"),
            Self::Held(code) => write!(out, "{}", format!("{code:?}").trim_start_matches("Key")),
            Self::Space | Self::Enter | Self::Backspace | Self::Delete | Self::Tab => {
                write!(out, "{self:?}")
            }
        }
    }
}
