//! Touch input. One finger or a pen on the field acts as the left mouse button, and two fingers
//! zoom and pan.

use bevy::{input::touch::TouchPhase, prelude::*};

use super::cursor::{Cursor, Gesture, ZOOM_STEP};
use crate::game::core::Viewport;

/// The active touches that began on the field, at most two. Each has its touch id and its position
/// in window pixels.
#[derive(Default)]
pub struct Fingers(Vec<(u64, Vec2)>);

/// Converts a magnification factor to notches of `Gesture::Zoom`.
pub fn notches_for(times: f32) -> f32 {
    ops::ln(times.clamp(0.1, 10.0)) / ops::ln(ZOOM_STEP)
}

impl Fingers {
    /// Updates the touches and `cursor` for one touch event, and returns the resulting gestures.
    /// `field_area` is the part of the window in which the field takes input.
    pub fn follow(
        &mut self,
        touch: &TouchInput,
        cursor: &mut Cursor,
        open: Rect,
        viewport: &Viewport,
    ) -> Vec<Gesture> {
        let (at, index) = (touch.position, self.0.iter().position(|&(id, _)| id == touch.id));
        let gesture = match (touch.phase, index, &self.0[..]) {
            (TouchPhase::Started, None, [] | [_]) if open.contains(at) => {
                self.0.push((touch.id, at));
                if self.0.len() > 1 {
                    cursor.cancel()
                } else {
                    cursor.move_to(at, viewport);
                    cursor.press(open, viewport)
                }
            }
            (TouchPhase::Moved, Some(index), &[one, other]) => {
                let (before, fixed) = if index == 0 { (one.1, other.1) } else { (other.1, one.1) };
                self.0[index].1 = at;
                cursor.move_to(at.midpoint(fixed), viewport);
                let times = at.distance(fixed).max(1.0) / before.distance(fixed).max(1.0);
                return vec![Gesture::Pan((at - before) / 2.0), Gesture::Zoom(notches_for(times))];
            }
            (TouchPhase::Moved, Some(index), _) => {
                self.0[index].1 = at;
                cursor.move_to(at, viewport)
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
