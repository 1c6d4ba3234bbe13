//! Estimates an element's size before Bevy has laid it out, so that a place can be found for it in
//! the frame in which it first appears. The estimate errs on the large side.

use bevy::prelude::*;

use super::element::{Content, Element, StyledText};

/// The mean width of a character, as a fraction of the font's size.
const CHARACTER_WIDTH: f32 = 0.56;
/// The height of a line of text, as a multiple of the font's size.
const LINE_HEIGHT: f32 = 1.25;
/// How many characters a key's name is assumed to have. It is looked up only later.
const KEY_NAME_LENGTH: usize = 2;

/// Returns a length that is given in pixels, or `None` if it is automatic or relative.
fn in_pixels(length: Val) -> Option<f32> {
    if let Val::Px(pixels) = length { Some(pixels) } else { None }
}

impl Element {
    /// Estimates the element's size, in UI pixels.
    pub fn estimated_size(&self) -> Vec2 {
        self.size_within(f32::INFINITY)
    }

    /// Estimates the element's size if its text wraps at `available_width`.
    fn size_within(&self, available_width: f32) -> Vec2 {
        let node = &self.node;
        let [width, height] = [node.width, node.height].map(in_pixels);
        let insets = [node.padding, node.border].into_iter().map(|edges| {
            let sum = |a, b| in_pixels(a).unwrap_or(0.0) + in_pixels(b).unwrap_or(0.0);
            vec2(sum(edges.left, edges.right), sum(edges.top, edges.bottom))
        });
        let insets = insets.sum::<Vec2>();
        let inner_width = width.unwrap_or(available_width) - insets.x;
        let size = insets
            + match &self.content {
                Content::Text(styled) | Content::TextField(styled, _) => {
                    text_size(styled, inner_width)
                }
                Content::Container | Content::Icon(_) => self.children_size(inner_width),
            };
        let max_height = in_pixels(node.max_height).unwrap_or(f32::INFINITY);
        vec2(width.unwrap_or(size.x), height.unwrap_or(size.y).min(max_height))
    }

    /// Estimates the size of the element's children together, in a row or in a column.
    fn children_size(&self, width: f32) -> Vec2 {
        let gaps = in_pixels(self.node.row_gap).unwrap_or(0.0)
            * self.children.len().saturating_sub(1) as f32;
        if self.node.flex_direction == FlexDirection::Column {
            let sizes = self.children.iter().map(|child| child.size_within(width));
            return sizes
                .fold(vec2(0.0, gaps), |sum, size| vec2(sum.x.max(size.x), sum.y + size.y));
        }
        // The children that grow share what the others leave.
        let (growing, fixed): (Vec<_>, Vec<_>) =
            self.children.iter().partition(|child| child.node.flex_grow > 0.0);
        let add = |sum: Vec2, size: Vec2| vec2(sum.x + size.x, sum.y.max(size.y));
        let used = fixed.iter().map(|child| child.size_within(width)).fold(vec2(gaps, 0.0), add);
        let share = (width - used.x) / growing.len() as f32;
        growing.iter().map(|child| child.size_within(share)).fold(used, add)
    }
}

/// Estimates the size of a text that may wrap at `width`.
fn text_size(styled: &StyledText, width: f32) -> Vec2 {
    let character_width = CHARACTER_WIDTH * styled.size;
    let length = match styled.key_hint_action {
        Some(_) => KEY_NAME_LENGTH,
        None => styled.text.chars().count(),
    };
    let unwrapped = length as f32 * character_width;
    if !styled.is_wrapped || unwrapped <= width {
        return vec2(unwrapped, LINE_HEIGHT * styled.size);
    }
    vec2(width, (unwrapped / width.max(character_width)).ceil() * LINE_HEIGHT * styled.size)
}
