//! The pointer on the field: where it is, and the gestures that it makes.

use std::env::consts::OS;

use bevy::{
    input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
    prelude::*,
};

use super::keyboard::Modifiers;
use crate::game::core::Viewport;

/// Pixels that a press may move and still be a click.
const DRAG_THRESHOLD: f32 = 4.0;
/// Pixels of a touchpad's scroll that count as one notch of a wheel.
const NOTCH: f32 = 40.0;
/// The factor by which one notch of [`Gesture::Zoom`] magnifies the field.
pub const ZOOM_STEP: f32 = 1.25;

/// What the pointer did on the field, in field units.
#[derive(Event, Clone, Copy, Debug)]
pub enum Gesture {
    Press(Vec2),
    /// The held pointer moved here, having gone far enough not to be a click.
    Drag(Vec2),
    Click(Vec2),
    /// A drag ended.
    Drop,
    /// A press or a drag will never end, as when the window loses the focus.
    Cancel,
    /// Whole notches, away from the player.
    Wheel(f32),
    /// The same from a touchpad, which sends many small parts of one.
    Scroll(f32),
    /// Notches inward.
    Zoom(f32),
    /// Window pixels, with the right or middle button.
    Pan(Vec2),
}

#[derive(Resource, Default)]
pub struct Cursor {
    /// Window pixels from the top left; none when it is outside.
    pub pixel: Option<Vec2>,
    /// Field units; none unless it is over the field or dragging from it.
    pub at: Option<Vec2>,
    pub modifiers: Modifiers,
    held: Option<HeldPress>,
    is_panning: bool,
    /// The keyboard put it where it is, so it does not matter what the mouse is over.
    pub is_keyed: bool,
    /// The part of a notch that has been scrolled.
    wheel: f32,
}

/// One that began on the field.
#[derive(Clone, Copy)]
struct HeldPress {
    /// Window pixels.
    from: Vec2,
    is_drag: bool,
}

impl Cursor {
    /// Here and below, `open` is the part of the window in which the field can be touched.
    fn on_field(&self, open: Rect, viewport: &Viewport) -> Option<Vec2> {
        self.pixel.filter(|&pixel| open.contains(pixel)).map(|pixel| viewport.to_field(pixel))
    }

    pub(super) fn locate(&mut self, open: Rect, viewport: &Viewport) {
        self.at = match self.held {
            Some(_) => self.pixel.map(|pixel| viewport.to_field(pixel)),
            None => self.on_field(open, viewport),
        };
    }

    /// Moves it by keys, to a point of the field that is in view.
    pub fn point_at(&mut self, at: Vec2, viewport: &Viewport) {
        let inside = viewport.shown.inflate(-viewport.units(1.0));
        let at = at.min(inside.max).max(inside.min);
        (self.pixel, self.at, self.is_keyed) = (Some(viewport.to_pixel(at)), Some(at), true);
    }

    pub(super) fn cancel(&mut self) -> Option<Gesture> {
        self.is_panning = false;
        self.held.take().map(|_| Gesture::Cancel)
    }

    pub(super) fn leave(&mut self) {
        self.pixel = self.held.and(self.pixel);
    }

    pub(super) fn move_to(&mut self, to: Vec2, viewport: &Viewport) -> Option<Gesture> {
        let before = self.pixel.replace(to);
        self.is_keyed = false;
        let Some(HeldPress { from, is_drag }) = &mut self.held else {
            return before.filter(|_| self.is_panning).map(|before| Gesture::Pan(to - before));
        };
        *is_drag |= from.distance(to) > DRAG_THRESHOLD;
        is_drag.then(|| Gesture::Drag(viewport.to_field(to)))
    }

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

    pub(super) fn press(&mut self, open: Rect, viewport: &Viewport) -> Option<Gesture> {
        let at = self.on_field(open, viewport);
        self.held = at.and(self.pixel).map(|from| HeldPress { from, is_drag: false });
        at.map(Gesture::Press)
    }

    pub(super) fn release(&mut self, viewport: &Viewport) -> Option<Gesture> {
        let HeldPress { from, is_drag } = self.held.take()?;
        Some(if is_drag { Gesture::Drop } else { Gesture::Click(viewport.to_field(from)) })
    }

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

/// Pixels come as physical ones. A Mac reports a slow wheel's notch as a tenth of a line.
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
