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
const PIXELS_PER_NOTCH: f32 = 40.0;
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
    pub field_position: Option<Vec2>,
    /// The modifier keys that are held now.
    pub modifiers: Modifiers,
    /// The press that is being held, if it began on the field.
    held_press: Option<HeldPress>,
    /// Whether the right or middle button is held, so that moving the pointer pans the camera.
    is_panning: bool,
    /// Whether the keyboard last moved the cursor. If so, any UI under the real mouse pointer is
    /// ignored.
    pub is_keyboard_controlled: bool,
    /// The fraction of a wheel notch that has been scrolled but not yet reported.
    partial_notch: f32,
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
    fn position_on_field(&self, field_area: Rect, viewport: &Viewport) -> Option<Vec2> {
        self.pixel.filter(|&pixel| field_area.contains(pixel)).map(|pixel| viewport.to_field(pixel))
    }

    /// Recomputes `field_position` from the pixel position. A held press is tracked even outside
    /// `field_area`.
    pub(super) fn update_field_position(&mut self, field_area: Rect, viewport: &Viewport) {
        self.field_position = match self.held_press {
            Some(_) => self.pixel.map(|pixel| viewport.to_field(pixel)),
            None => self.position_on_field(field_area, viewport),
        };
    }

    /// Moves the cursor to the field position `field_position`, clamped to the visible area, for
    /// keyboard control.
    pub fn point_at(&mut self, field_position: Vec2, viewport: &Viewport) {
        let inside = viewport.clear_area.inflate(-viewport.pixels_to_units(1.0));
        let field_position = field_position.min(inside.max).max(inside.min);
        (self.pixel, self.field_position, self.is_keyboard_controlled) =
            (Some(viewport.to_pixel(field_position)), Some(field_position), true);
    }

    /// Ends any pan or held press. Returns `Gesture::Cancel` if a press was held.
    pub(super) fn cancel(&mut self) -> Option<Gesture> {
        self.is_panning = false;
        self.held_press.take().map(|_| Gesture::Cancel)
    }

    /// Clears the position when the pointer leaves the window, unless a press is held.
    pub(super) fn leave(&mut self) {
        self.pixel = self.held_press.and(self.pixel);
    }

    /// Moves the pointer to the window pixel `to`, and returns the resulting drag or pan, if any.
    pub(super) fn move_to(&mut self, to: Vec2, viewport: &Viewport) -> Option<Gesture> {
        let before = self.pixel.replace(to);
        self.is_keyboard_controlled = false;
        let Some(HeldPress { from, is_drag }) = &mut self.held_press else {
            return before.filter(|_| self.is_panning).map(|before| Gesture::Pan(to - before));
        };
        *is_drag |= from.distance(to) > DRAG_THRESHOLD;
        is_drag.then(|| Gesture::Drag(viewport.to_field(to)))
    }

    /// Handles a mouse button going down or up. The left button presses and releases; any other
    /// pans.
    pub(super) fn handle_button(
        &mut self,
        input: &MouseButtonInput,
        field_area: Rect,
        viewport: &Viewport,
    ) -> Option<Gesture> {
        if input.button != MouseButton::Left {
            self.is_panning = input.state.is_pressed();
            None
        } else if input.state.is_pressed() {
            self.press(field_area, viewport)
        } else {
            self.release(viewport)
        }
    }

    /// Begins a press if the pointer is inside `field_area`, and returns its gesture.
    pub(super) fn press(&mut self, field_area: Rect, viewport: &Viewport) -> Option<Gesture> {
        let field_position = self.position_on_field(field_area, viewport);
        self.held_press =
            field_position.and(self.pixel).map(|from| HeldPress { from, is_drag: false });
        field_position.map(Gesture::Press)
    }

    /// Ends the held press as a click or a drop. Returns None if no press was held.
    pub(super) fn release(&mut self, viewport: &Viewport) -> Option<Gesture> {
        let HeldPress { from, is_drag } = self.held_press.take()?;
        Some(if is_drag { Gesture::Drop } else { Gesture::Click(viewport.to_field(from)) })
    }

    /// Turns wheel or touchpad scrolling over the field into a gesture. It zooms while Ctrl is
    /// held, while panning, or if the field is large.
    pub(super) fn scroll(
        &mut self,
        wheel: &MouseWheel,
        field_area: Rect,
        viewport: &Viewport,
    ) -> Option<Gesture> {
        self.position_on_field(field_area, viewport)?;
        let notches = scroll_to_notches(wheel.unit, wheel.y, viewport.pixel_density, OS);
        if self.modifiers.ctrl || self.is_panning || viewport.is_large {
            return Some(Gesture::Zoom(notches));
        }
        if wheel.unit == MouseScrollUnit::Pixel {
            return Some(Gesture::Scroll(notches));
        }
        let total_notches = self.partial_notch + notches;
        self.partial_notch = total_notches.fract();
        (total_notches.trunc() != 0.0).then(|| Gesture::Wheel(total_notches.trunc()))
    }
}

/// Converts a scroll amount to wheel notches. Pixel amounts are physical pixels, so they are
/// divided by `density`. macOS reports a slow wheel's notch as a tenth of a line, so there it is
/// raised to one.
fn scroll_to_notches(unit: MouseScrollUnit, amount: f32, density: f32, os: &str) -> f32 {
    match unit {
        MouseScrollUnit::Pixel => amount / density / PIXELS_PER_NOTCH,
        MouseScrollUnit::Line if os == "macos" && amount != 0.0 => {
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
    fn a_fraction_of_a_notch_is_rounded_up_only_on_macos() {
        let line = |amount, os| scroll_to_notches(MouseScrollUnit::Line, amount, 2.0, os);
        assert_eq!(
            [line(-0.1, "macos"), line(3.0, "macos"), line(0.25, "windows")],
            [-1.0, 3.0, 0.25]
        );
    }
}
