//! Turns the window's events into keys and gestures.
//!
//! The events are read in their own order, so a press, a drag and a release that all fall within
//! one slow frame still mean what they should.

use bevy::{
    input::{
        keyboard::{Key as Logical, KeyboardInput},
        mouse::MouseScrollUnit,
    },
    prelude::*,
    window::WindowEvent,
};

use super::{Frame, camera::Fit, screens::Menus, ui::Hover};

/// Pixels that a press may move and still be a click.
const DRAG_THRESHOLD: f32 = 4.0;
/// Pixels of a touchpad's scroll that count as one notch of a wheel.
const NOTCH: f32 = 40.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointer>()
        .add_message::<Key>()
        .add_message::<Gesture>()
        .add_message::<Scrolled>()
        .add_systems(Update, read.in_set(Frame::Read));
}

/// A key was pressed. Letters are lower case.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Space,
    Enter,
    Escape,
    Backspace,
    Delete,
    /// True with Shift.
    Tab(bool),
    /// x right and y up.
    Arrow(IVec2),
    Function(u8),
}

/// What the pointer did on the field, in field units.
#[derive(Message, Clone, Copy, Debug)]
pub enum Gesture {
    Press(Vec2),
    /// The held pointer moved here, having gone far enough not to be a click.
    Drag(Vec2),
    Click(Vec2),
    /// A drag ended.
    Drop,
    /// Notches, away from the player.
    Wheel(f32),
    Zoom(f32),
    /// Window pixels, with the right or middle button.
    Pan(Vec2),
}

/// The wheel turned over a panel, by this many pixels down.
#[derive(Message, Clone, Copy)]
pub struct Scrolled(pub f32);

#[derive(Resource, Default)]
pub struct Pointer {
    /// Window pixels from the top left; none when it is outside.
    pub pixel: Option<Vec2>,
    /// Field units; none unless it is over the field or dragging from it.
    pub at: Option<Vec2>,
    pub shift: bool,
    ctrl: bool,
    /// Where a press on the field began, and whether it has become a drag.
    held: Option<(Vec2, bool)>,
    is_panning: bool,
    /// The part of a notch that has been scrolled.
    wheel: f32,
}

fn read(
    mut events: MessageReader<WindowEvent>,
    mut pointer: ResMut<Pointer>,
    (fit, hover, menus): (Res<Fit>, Hover, Res<Menus>),
    (mut keys, mut gestures, mut scrolls): (
        MessageWriter<Key>,
        MessageWriter<Gesture>,
        MessageWriter<Scrolled>,
    ),
) {
    let on_field = |pixel: Option<Vec2>| {
        pixel
            .filter(|&pixel| !menus.is_open() && hover.is_on_field(pixel))
            .map(|pixel| fit.to_field(pixel))
    };
    for event in events.read() {
        let gesture = match event {
            WindowEvent::KeyboardInput(input) => {
                keys.write_batch(pointer.key(input));
                None
            }
            WindowEvent::KeyboardFocusLost(_) => {
                (pointer.shift, pointer.ctrl) = (false, false);
                None
            }
            WindowEvent::CursorMoved(moved) => pointer.moved(moved.position, &fit),
            WindowEvent::CursorLeft(_) if pointer.held.is_none() => {
                pointer.pixel = None;
                None
            }
            WindowEvent::MouseButtonInput(click) if click.button != MouseButton::Left => {
                pointer.is_panning = click.state.is_pressed();
                None
            }
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                let at = on_field(pointer.pixel);
                pointer.held = at.and(pointer.pixel).map(|pixel| (pixel, false));
                at.map(Gesture::Press)
            }
            WindowEvent::MouseButtonInput(_) => pointer.held.take().map(|(from, is_drag)| {
                if is_drag { Gesture::Drop } else { Gesture::Click(fit.to_field(from)) }
            }),
            WindowEvent::MouseWheel(wheel) => {
                let notches =
                    if wheel.unit == MouseScrollUnit::Line { wheel.y } else { wheel.y / NOTCH };
                if on_field(pointer.pixel).is_none() {
                    scrolls.write(Scrolled(-notches * NOTCH));
                    None
                } else if pointer.ctrl || fit.is_large {
                    Some(Gesture::Zoom(notches))
                } else {
                    let turned = pointer.wheel + notches;
                    pointer.wheel = turned.fract();
                    (turned.trunc() != 0.0).then(|| Gesture::Wheel(turned.trunc()))
                }
            }
            _ => None,
        };
        gestures.write_batch(gesture);
    }
    pointer.at = if pointer.held.is_some() {
        pointer.pixel.map(|pixel| fit.to_field(pixel))
    } else {
        on_field(pointer.pixel)
    };
}

impl Pointer {
    fn moved(&mut self, to: Vec2, fit: &Fit) -> Option<Gesture> {
        let before = self.pixel.replace(to);
        let Some((from, is_drag)) = &mut self.held else {
            return before.filter(|_| self.is_panning).map(|before| Gesture::Pan(to - before));
        };
        *is_drag |= from.distance(to) > DRAG_THRESHOLD;
        is_drag.then(|| Gesture::Drag(fit.to_field(to)))
    }

    fn key(&mut self, input: &KeyboardInput) -> Option<Key> {
        use KeyCode::*;

        let is_down = input.state.is_pressed();
        match input.logical_key {
            Logical::Shift => self.shift = is_down,
            Logical::Control | Logical::Super => self.ctrl = is_down,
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
        let key = match &input.logical_key {
            Logical::Character(text) => {
                match (digit.or(text.to_lowercase().chars().next())?, self.ctrl) {
                    ('z', true) if self.shift => Key::Ctrl('y'),
                    (character, true) => Key::Ctrl(character),
                    (character, false) => Key::Char(character),
                }
            }
            Logical::Space => Key::Space,
            Logical::Enter => Key::Enter,
            Logical::Escape => Key::Escape,
            Logical::Backspace => Key::Backspace,
            Logical::Delete => Key::Delete,
            Logical::Tab => Key::Tab(self.shift),
            Logical::ArrowLeft => Key::Arrow(IVec2::NEG_X),
            Logical::ArrowRight => Key::Arrow(IVec2::X),
            Logical::ArrowUp => Key::Arrow(IVec2::Y),
            Logical::ArrowDown => Key::Arrow(IVec2::NEG_Y),
            Logical::F1 => Key::Function(1),
            Logical::F3 => Key::Function(3),
            Logical::F11 => Key::Function(11),
            _ => return None,
        };
        (is_down && (!input.repeat || matches!(key, Key::Arrow(_) | Key::Ctrl('z' | 'y'))))
            .then_some(key)
    }
}

/// Rounds to a multiple of `step`, or to a tenth while Shift is held.
pub fn snap(value: f32, step: f32, pointer: &Pointer) -> f32 {
    if pointer.shift {
        (value * 10.0).round() / 10.0 + 0.0
    } else {
        (value / step).round() * step + 0.0
    }
}
