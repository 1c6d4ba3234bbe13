//! Tracks the pointer's position on the field, and turns its input into gestures.

use std::env::consts::OS;

use bevy::{
    input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
    prelude::*,
};

use super::keyboard::Modifiers;
use crate::game::core::Viewport;

/// Maximum distance, in window pixels, that a press may move and still count as a click.
const DRAG_THRESHOLD: f32 = 4.0;
/// Logical pixels of touchpad scrolling that count as one notch of a mouse wheel.
const NOTCH: f32 = 40.0;
/// The factor by which one notch of [`Gesture::Zoom`] magnifies the field.
pub const ZOOM_STEP: f32 = 1.25;

/// A pointer gesture on the field. Positions are in field units.
#[derive(Event, Clone, Copy, Debug)]
pub enum Gesture {
    /// The left button, or a finger, went down at this position.
    Press(Vec2),
    /// The held pointer moved to this position, having gone too far to count as a click.
    Drag(Vec2),
    /// A press was released without dragging. The position is where it was pressed.
    Click(Vec2),
    /// A drag ended.
    Drop,
    /// A press or a drag was interrupted and will get no release, as when the window loses the
    /// focus.
    Cancel,
    /// The mouse wheel turned by this whole number of notches. Positive is away from the player.
    Wheel(f32),
    /// A touchpad scrolled by this many notches, usually a small fraction of one. Positive is away
    /// from the player.
    Scroll(f32),
    /// Zooms the camera by this many notches. Positive zooms in.
    Zoom(f32),
    /// Pans the camera by this many window pixels, dragged with the right or middle button or two
    /// fingers.
    Pan(Vec2),
}

/// The pointer's position and button state, and the modifier keys that are held.
#[derive(Resource, Default)]
pub struct Cursor {
    /// Position in window pixels from the top left. None when the pointer is outside the window.
    pub pixel: Option<Vec2>,
    /// Position in field units. None unless the pointer is over the field or dragging from it.
    pub at: Option<Vec2>,
    pub modifiers: Modifiers,
    /// The press that is being held, if it began on the field.
    held: Option<HeldPress>,
    /// Whether the right or middle button is held, so that moving the pointer pans the camera.
    is_panning: bool,
    /// Whether the keyboard last moved the cursor. If so, any UI under the real mouse pointer is
    /// ignored.
    pub is_keyed: bool,
    /// The fraction of a wheel notch that has been scrolled but not yet reported.
    wheel: f32,
}

/// A press that began on the field and has not been released yet.
#[derive(Clone, Copy)]
struct HeldPress {
    /// Where the press began, in window pixels.
    from: Vec2,
    /// Whether the pointer has moved too far for the press to count as a click.
    is_drag: bool,
}

impl Cursor {
    /// Returns the pointer's position in field units if it is inside `field_area`, the part of the
    /// window in which the field takes input.
    fn on_field(&self, open: Rect, viewport: &Viewport) -> Option<Vec2> {
        self.pixel.filter(|&pixel| open.contains(pixel)).map(|pixel| viewport.to_field(pixel))
    }

    /// Recomputes `at` from the pixel position. A held press is tracked even outside `field_area`.
    pub(super) fn locate(&mut self, open: Rect, viewport: &Viewport) {
        self.at = match self.held {
            Some(_) => self.pixel.map(|pixel| viewport.to_field(pixel)),
            None => self.on_field(open, viewport),
        };
    }

    /// Moves the cursor to the field position `at`, clamped to the visible area, for keyboard
    /// control.
    pub fn point_at(&mut self, at: Vec2, viewport: &Viewport) {
        let inside = viewport.shown.inflate(-viewport.units(1.0));
        let at = at.min(inside.max).max(inside.min);
        (self.pixel, self.at, self.is_keyed) = (Some(viewport.to_pixel(at)), Some(at), true);
    }

    /// Ends any pan or held press. Returns `Gesture::Cancel` if a press was held.
    pub(super) fn cancel(&mut self) -> Option<Gesture> {
        self.is_panning = false;
        self.held.take().map(|_| Gesture::Cancel)
    }

    /// Clears the position when the pointer leaves the window, unless a press is held.
    pub(super) fn leave(&mut self) {
        self.pixel = self.held.and(self.pixel);
    }

    /// Moves the pointer to the window pixel `to`, and returns the resulting drag or pan, if any.
    pub(super) fn move_to(&mut self, to: Vec2, viewport: &Viewport) -> Option<Gesture> {
        let before = self.pixel.replace(to);
        self.is_keyed = false;
        let Some(HeldPress { from, is_drag }) = &mut self.held else {
            return before.filter(|_| self.is_panning).map(|before| Gesture::Pan(to - before));
        };
        *is_drag |= from.distance(to) > DRAG_THRESHOLD;
        is_drag.then(|| Gesture::Drag(viewport.to_field(to)))
    }

    /// Handles a mouse button going down or up. The left button presses and releases; any other
    /// pans.
    pub(super) fn click(
        &mut self,
        click: &MouseButtonInput,
        open: Rect,
        viewport: &Viewport,
    ) -> Option<Gesture> {
        if click.button != MouseButton::Left {
            self.is_panning = click.state.is_pressed();
            None
        } else if click.state.is_pressed() {
            self.press(open, viewport)
        } else {
            self.release(viewport)
        }
    }

    /// Begins a press if the pointer is inside `field_area`, and returns its gesture.
    pub(super) fn press(&mut self, open: Rect, viewport: &Viewport) -> Option<Gesture> {
        let at = self.on_field(open, viewport);
        self.held = at.and(self.pixel).map(|from| HeldPress { from, is_drag: false });
        at.map(Gesture::Press)
    }

    /// Ends the held press as a click or a drop. Returns None if no press was held.
    pub(super) fn release(&mut self, viewport: &Viewport) -> Option<Gesture> {
        let HeldPress { from, is_drag } = self.held.take()?;
        Some(if is_drag { Gesture::Drop } else { Gesture::Click(viewport.to_field(from)) })
    }

    /// Turns wheel or touchpad scrolling over the field into a gesture. It zooms while Ctrl is
    /// held, while panning, or if the field is large.
    pub(super) fn scroll(
        &mut self,
        wheel: &MouseWheel,
        open: Rect,
        viewport: &Viewport,
    ) -> Option<Gesture> {
        self.on_field(open, viewport)?;
        let notches = notches(wheel.unit, wheel.y, viewport.density, OS);
        if self.modifiers.ctrl || self.is_panning || viewport.is_large {
            return Some(Gesture::Zoom(notches));
        }
        if wheel.unit == MouseScrollUnit::Pixel {
            return Some(Gesture::Scroll(notches));
        }
        let turned = self.wheel + notches;
        self.wheel = turned.fract();
        (turned.trunc() != 0.0).then(|| Gesture::Wheel(turned.trunc()))
    }
}

/// Converts a scroll amount to wheel notches. Pixel amounts are physical pixels, so they are
/// divided by `density`. macOS reports a slow wheel's notch as a tenth of a line, so there it is
/// raised to one.
fn notches(unit: MouseScrollUnit, amount: f32, density: f32, system: &str) -> f32 {
    match unit {
        MouseScrollUnit::Pixel => amount / density / NOTCH,
        MouseScrollUnit::Line if system == "macos" && amount != 0.0 => {
            amount.abs().max(1.0).copysign(amount)
        }
        MouseScrollUnit::Line => amount,
    }
}

/// Rounds to a multiple of `step`, or to a tenth while Shift is held.
pub fn snap(value: f32, step: f32, cursor: &Cursor) -> f32 {
    if cursor.modifiers.shift {
        (value * 10.0).round() / 10.0 + 0.0
    } else {
        (value / step).round() * step + 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_macs_slow_notch_is_a_whole_one_and_a_fine_wheels_part_is_not() {
        let line = |amount, system| notches(MouseScrollUnit::Line, amount, 2.0, system);
        assert_eq!(
            [line(-0.1, "macos"), line(3.0, "macos"), line(0.25, "windows")],
            [-1.0, 3.0, 0.25]
        );
    }
}
