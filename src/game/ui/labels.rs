//! Text labels over the field, placed so that they do not overlap.

use bevy::prelude::*;

use super::{
    element::{Element, row},
    widgets::tag,
};
use crate::game::core::Layout;

/// Maximum distance that a label moves up or down to avoid others, in multiples of its own height.
const MAX_SHIFT_STEPS: u8 = 6;

/// The labels shown over the field in this frame. They do not block clicks.
#[derive(Default)]
pub struct Labels {
    pub(super) elements: Vec<Element>,
    /// The areas that labels or `reserve_area` have occupied, in logical pixels.
    occupied: Vec<Rect>,
}

/// Estimates half the size of a `add_tag` that shows `text`, in UI pixels. The real size is not
/// known until after layout.
pub fn tag_half_size(text: &str) -> Vec2 {
    vec2(3.9 * text.chars().count() as f32 + 12.0, 13.0)
}

impl Labels {
    /// Makes movable labels avoid the square that extends `radius` from `pixel`, both in logical
    /// pixels.
    pub fn reserve_area(&mut self, pixel: Vec2, radius: f32) {
        self.occupied.push(Rect::from_center_half_size(pixel, Vec2::splat(radius)));
    }

    /// Adds `label`, centred on the logical `pixel` or as near as keeps it over the field.
    /// `half_size` is in UI pixels.
    pub fn place_at(&mut self, layout: &Layout, pixel: Vec2, half_size: Vec2, label: Element) {
        let pixel = layout.clamp_to_field(pixel, half_size.x);
        self.occupied.push(Rect::from_center_half_size(pixel, half_size * layout.scale));
        let corner = (pixel / layout.scale).round() - vec2(300.0, 30.0);
        let frame = row().with(label.no_shrink()).size(600.0, 60.0).justify(JustifyContent::Center);
        let set_position = |node: &mut Node| (node.left, node.top) = (px(corner.x), px(corner.y));
        self.elements.push(frame.absolute().style(set_position));
    }

    /// Adds `label` near the logical `pixel`, moved up or down if possible to avoid the labels
    /// placed so far. Returns its centre.
    pub fn place_without_overlap(
        &mut self,
        layout: &Layout,
        pixel: Vec2,
        half_size: Vec2,
        label: Element,
    ) -> Vec2 {
        let steps = (0..=2 * MAX_SHIFT_STEPS)
            .flat_map(|step| [1.0, -1.0].map(|sign| sign * f32::from(step)));
        let mut candidates = steps.map(|step| {
            layout.clamp_to_field(
                pixel + Vec2::Y * step * (half_size.y + 0.5) * layout.scale,
                half_size.x,
            )
        });
        let is_clear = |&position: &Vec2| {
            let area = Rect::from_center_half_size(position, half_size * layout.scale);
            self.occupied.iter().all(|other| other.intersect(area).is_empty())
        };
        let position = candidates.find(is_clear).unwrap_or(pixel);
        self.place_at(layout, position, half_size, label);
        position
    }

    /// Adds a `add_tag` that shows `text` near the logical `pixel`, avoiding other labels. Returns
    /// its centre.
    pub fn add_tag(&mut self, layout: &Layout, pixel: Vec2, text: &str, color: Color) -> Vec2 {
        self.place_without_overlap(layout, pixel, tag_half_size(text), tag(text, color))
    }

    /// Whether any label's text equals `text` exactly.
    pub fn has_text(&self, text: &str) -> bool {
        self.elements.iter().any(|label| label.has_text(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_for_one_point_do_not_overlap_even_at_the_fields_edge() {
        let layout = Layout { scale: 1.5, field: Rect::new(0.0, 0.0, 900.0, 600.0), ..default() };
        for pixel in [vec2(400.0, 300.0), Vec2::ZERO, vec2(900.0, 600.0)] {
            let mut labels = Labels::default();
            let mut rows =
                [0; 5].map(|_| labels.add_tag(&layout, pixel, "too dear", Color::WHITE).y);
            rows.sort_by(f32::total_cmp);
            assert!(rows.windows(2).all(|pair| pair[1] - pair[0] >= 39.0), "{rows:?}");
            assert!(labels.has_text("too dear") && !labels.has_text("dear"));
        }
    }
}
