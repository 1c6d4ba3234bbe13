//! Keyboard information from winit that Bevy's own events leave out.
//!
//! The release of a modifier is sometimes never reported: macOS swallows the end of Cmd+Shift+4,
//! and Linux reports Alt as another key while Shift is held. winit's `ModifiersChanged` is correct
//! even then.

use std::collections::VecDeque;

use bevy::{
    input::keyboard::Key,
    prelude::*,
    winit::{RawWinitWindowEvent, converters::convert_logical_key},
};
use winit::{event::WindowEvent, platform::modifier_supplement::KeyEventExtModifierSupplement};

use super::keyboard::Modifiers;

/// One frame's raw keyboard events from winit. Bevy reports the same key presses in the same order,
/// so the two streams are read in step.
pub(super) struct RawKeys(VecDeque<RawKey>);

/// A keyboard event from winit.
enum RawKey {
    /// The held modifiers changed to these.
    Modifiers(Modifiers),
    /// A key was pressed. The value is the logical key with no modifiers applied.
    Press(Key),
}

impl RawKeys {
    /// Collects this frame's modifier changes and key presses from winit's events.
    pub fn read(events: &mut MessageReader<RawWinitWindowEvent>) -> Self {
        let keys = events.read().filter_map(|raw| match &raw.event {
            WindowEvent::ModifiersChanged(modifiers) => {
                let state = modifiers.state();
                let ctrl = state.control_key() || state.super_key();
                Some(RawKey::Modifiers(Modifiers {
                    shift: state.shift_key(),
                    ctrl,
                    alt: state.alt_key(),
                }))
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                Some(RawKey::Press(convert_logical_key(&event.key_without_modifiers())))
            }
            _ => None,
        });
        Self(keys.collect())
    }

    /// Applies to `modifiers` every change up to the next key press, and returns that key with no
    /// modifiers applied. Returns None if the frame has no more key presses.
    pub fn advance(&mut self, modifiers: &mut Modifiers) -> Option<Key> {
        loop {
            match self.0.pop_front()? {
                RawKey::Modifiers(new) => *modifiers = new,
                RawKey::Press(key) => return Some(key),
            }
        }
    }
}
