//! What winit knows of the keyboard that Bevy's own events leave out.
//!
//! The release of a modifier is sometimes never reported: macOS keeps the end of Cmd+Shift+4 to
//! itself, and Linux reports Alt as another key while Shift is held. winit's `ModifiersChanged` is
//! right even then.

use std::collections::VecDeque;

use bevy::{
    input::keyboard::Key,
    prelude::*,
    winit::{RawWinitWindowEvent, converters::convert_logical_key},
};
use winit::{event::WindowEvent, platform::modifier_supplement::KeyEventExtModifierSupplement};

use super::keyboard::Modifiers;

/// One frame's worth. Bevy reports the same key presses in the same order, so the two are read in step.
pub(super) struct RawKeys(VecDeque<RawKey>);

enum RawKey {
    Modifiers(Modifiers),
    /// A key was pressed. This is what it would be with no modifier held.
    Press(Key),
}

impl RawKeys {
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

    /// Brings `modifiers` up to the next key press, or to the end of the frame if there is none. Gives
    /// that key as it would be with no modifier held.
    pub fn advance(&mut self, modifiers: &mut Modifiers) -> Option<Key> {
        loop {
            match self.0.pop_front()? {
                RawKey::Modifiers(new) => *modifiers = new,
                RawKey::Press(key) => return Some(key),
            }
        }
    }
}
