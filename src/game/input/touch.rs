//! Touch input. One finger or a pen on the field acts as the left mouse button, and two fingers
//! zoom and pan.

use bevy::{input::touch::TouchPhase, prelude::*};

use super::cursor::{Cursor, Gesture, ZOOM_STEP};
use crate::game::core::Viewport;

/// The active touches that began on the field, at most two. Each has its touch id and its position
/// in window pixels.
#[derive(Default)]
pub struct ActiveTouches(Vec<(u64, Vec2)>);

/// Converts a magnification factor to notches of `Gesture::Zoom`.
pub fn zoom_factor_to_notches(factor: f32) -> f32 {
    ops::ln(factor.clamp(0.1, 10.0)) / ops::ln(ZOOM_STEP)
}

impl ActiveTouches {
    /// Updates the touches and `cursor` for one touch event, and returns the resulting gestures.
    /// `field_area` is the part of the window in which the field takes input.
    pub fn handle_touch(
        &mut self,
        touch: &TouchInput,
        cursor: &mut Cursor,
        field_area: Rect,
        viewport: &Viewport,
    ) -> Vec<Gesture> {
        let (position, index) = (touch.position, self.0.iter().position(|&(id, _)| id == touch.id));
        let gesture = match (touch.phase, index, &self.0[..]) {
            (TouchPhase::Started, None, [] | [_]) if field_area.contains(position) => {
                self.0.push((touch.id, position));
                if self.0.len() > 1 {
                    cursor.cancel()
                } else {
                    cursor.move_to(position, viewport);
                    cursor.press(field_area, viewport)
                }
            }
            (TouchPhase::Moved, Some(index), &[first, second]) => {
                let (before, anchor) =
                    if index == 0 { (first.1, second.1) } else { (second.1, first.1) };
                self.0[index].1 = position;
                cursor.move_to(position.midpoint(anchor), viewport);
                let factor = position.distance(anchor).max(1.0) / before.distance(anchor).max(1.0);
                return vec![
                    Gesture::Pan((position - before) / 2.0),
                    Gesture::Zoom(zoom_factor_to_notches(factor)),
                ];
            }
            (TouchPhase::Moved, Some(index), _) => {
                self.0[index].1 = position;
                cursor.move_to(position, viewport)
            }
            (TouchPhase::Ended | TouchPhase::Canceled, Some(index), _) => {
                self.0.remove(index);
                if touch.phase == TouchPhase::Ended {
                    cursor.release(viewport)
                } else {
                    cursor.cancel()
                }
            }
            _ => None,
        };
        gesture.into_iter().collect()
    }
}
