//! Words that lie on the field, and keep clear of each other.

use bevy::prelude::*;

use super::{
    element::{Element, row},
    widgets::tag,
};
use crate::game::core::Layout;

/// A label moves no more than this many of its own heights, up or down, to get clear.
const MAX_STEPS: u8 = 6;

/// This frame's. They let clicks through.
#[derive(Default)]
pub struct Labels {
    pub(super) elements: Vec<Element>,
    /// In logical pixels.
    taken: Vec<Rect>,
}

/// In UI pixels, roughly: text is measured only after it has been placed.
pub fn half_tag(words: &str) -> Vec2 {
    vec2(3.9 * words.chars().count() as f32 + 12.0, 13.0)
}

impl Labels {
    /// Has labels that can move keep off the `radius` round a logical `pixel`.
    pub fn keep_clear(&mut self, pixel: Vec2, radius: f32) {
        self.taken.push(Rect::from_center_half_size(pixel, Vec2::splat(radius)));
    }

    /// Centres `label` on a logical `pixel`, or as near as keeps it over the field. `half` is half
    /// its size, in UI pixels.
    pub fn pin(&mut self, layout: &Layout, pixel: Vec2, half: Vec2, label: Element) {
        let pixel = layout.keep_on_field(pixel, half.x);
        self.taken.push(Rect::from_center_half_size(pixel, half * layout.scale));
        let corner = (pixel / layout.scale).round() - vec2(300.0, 30.0);
        let frame = row().with(label.fixed()).size(600.0, 60.0).justify(JustifyContent::Center);
        let place = |node: &mut Node| (node.left, node.top) = (px(corner.x), px(corner.y));
        self.elements.push(frame.floating().style(place));
    }

    /// The same, but moved up or down until it covers none pinned so far. Gives its middle.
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

    /// A [`tag`], clear of the others. Gives its middle.
    pub fn tag(&mut self, layout: &Layout, pixel: Vec2, words: &str, color: Color) -> Vec2 {
        self.pin_clear(layout, pixel, half_tag(words), tag(words, color))
    }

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
