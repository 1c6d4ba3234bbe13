//! Text labels over the field, placed so that they do not overlap.

use bevy::prelude::*;

use super::{
    element::{Element, row},
    widgets::tag,
};
use crate::game::core::Layout;

/// Maximum distance that a label moves up or down to avoid others, in multiples of its own height.
const MAX_STEPS: u8 = 6;

/// The labels shown over the field in this frame. They do not block clicks.
#[derive(Default)]
pub struct Labels {
    pub(super) elements: Vec<Element>,
    /// The areas that labels or `reserve_area` have occupied, in logical pixels.
    taken: Vec<Rect>,
}

/// Estimates half the size of a `tag` that shows `words`, in UI pixels. The real size is not known
/// until after layout.
pub fn half_tag(words: &str) -> Vec2 {
    vec2(3.9 * words.chars().count() as f32 + 12.0, 13.0)
}

impl Labels {
    /// Makes movable labels avoid the square that extends `radius` from `pixel`, both in logical
    /// pixels.
    pub fn keep_clear(&mut self, pixel: Vec2, radius: f32) {
        self.taken.push(Rect::from_center_half_size(pixel, Vec2::splat(radius)));
    }

    /// Adds `label`, centred on the logical `pixel` or as near as keeps it over the field.
    /// `half_size` is in UI pixels.
    pub fn pin(&mut self, layout: &Layout, pixel: Vec2, half: Vec2, label: Element) {
        let pixel = layout.keep_on_field(pixel, half.x);
        self.taken.push(Rect::from_center_half_size(pixel, half * layout.scale));
        let corner = (pixel / layout.scale).round() - vec2(300.0, 30.0);
        let frame = row().with(label.fixed()).size(600.0, 60.0).justify(JustifyContent::Center);
        let place = |node: &mut Node| (node.left, node.top) = (px(corner.x), px(corner.y));
        self.elements.push(frame.floating().style(place));
    }

    /// Adds `label` near the logical `pixel`, moved up or down if possible to avoid the labels
    /// placed so far. Returns its centre.
    pub fn pin_clear(&mut self, layout: &Layout, pixel: Vec2, half: Vec2, label: Element) -> Vec2 {
        let steps = (0..=2 * MAX_STEPS).flat_map(|step| [1.0, -1.0].map(|it| it * f32::from(step)));
        let mut places = steps.map(|step| {
            layout.keep_on_field(pixel + Vec2::Y * step * (half.y + 0.5) * layout.scale, half.x)
        });
        let is_clear = |&place: &Vec2| {
            let area = Rect::from_center_half_size(place, half * layout.scale);
            self.taken.iter().all(|other| other.intersect(area).is_empty())
        };
        let place = places.find(is_clear).unwrap_or(pixel);
        self.pin(layout, place, half, label);
        place
    }

    /// Adds a `tag` that shows `words` near the logical `pixel`, avoiding other labels. Returns its
    /// centre.
    pub fn tag(&mut self, layout: &Layout, pixel: Vec2, words: &str, color: Color) -> Vec2 {
        self.pin_clear(layout, pixel, half_tag(words), tag(words, color))
    }

    /// Whether any label's text equals `words` exactly.
    pub fn says(&self, words: &str) -> bool {
        self.elements.iter().any(|label| label.says(words))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_for_one_point_lie_apart_even_at_the_fields_edge() {
        let layout = Layout { scale: 1.5, field: Rect::new(0.0, 0.0, 900.0, 600.0), ..default() };
        for pixel in [vec2(400.0, 300.0), Vec2::ZERO, vec2(900.0, 600.0)] {
            let mut labels = Labels::default();
            let mut rows = [0; 5].map(|_| labels.tag(&layout, pixel, "too dear", Color::WHITE).y);
            rows.sort_by(f32::total_cmp);
            assert!(rows.windows(2).all(|pair| pair[1] - pair[0] >= 39.0), "{rows:?}");
            assert!(labels.says("too dear") && !labels.says("dear"));
        }
    }
}
