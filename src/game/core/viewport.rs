//! Where the field and the panels lie in the window.

use bevy::prelude::*;

/// How the field lies in the window. Pixels are logical, so the display's density does not matter.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Viewport {
    /// Pixels a unit.
    pub scale: f32,
    /// The pixel of the field's bottom-left corner.
    pub origin: Vec2,
    /// The field units that the window shows, beside its panels.
    pub shown: Rect,
    /// Physical pixels in a logical one.
    pub density: f32,
    /// How many times as thick lines and handles are drawn. They grow with the panels.
    pub grain: f32,
    /// The field is too large to play unzoomed, so the wheel zooms and a drag pans.
    pub is_large: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            scale: 1.0,
            origin: Vec2::ZERO,
            shown: Rect::default(),
            density: 1.0,
            grain: 1.0,
            is_large: false,
        }
    }
}

impl Viewport {
    pub fn to_field(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) * Vec2::new(1.0, -1.0) / self.scale
    }

    pub fn to_pixel(self, point: Vec2) -> Vec2 {
        self.origin + point * Vec2::new(1.0, -1.0) * self.scale
    }

    /// The field units that a line or handle of so many pixels spans.
    pub fn units(&self, pixels: f32) -> f32 {
        pixels * self.grain / self.scale
    }
}

/// How the panels divide the window.
#[derive(Resource, Default)]
pub struct Layout {
    /// Logical pixels in a UI pixel.
    pub scale: f32,
    /// The window, in UI pixels.
    pub size: Vec2,
    /// What the panels leave for the field, in logical pixels.
    pub field: Rect,
    /// Set by the screen that is showing.
    pub bar: Bar,
    /// Room is left under the field for a hint of this many characters.
    pub longest_hint: usize,
}

/// What lies under the field and its hint.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Bar {
    #[default]
    None,
    Tools,
    /// A third of the window.
    Drawer,
}

impl Layout {
    pub fn is_narrow(&self) -> bool {
        self.size.x < 1150.0
    }

    pub fn is_short(&self) -> bool {
        self.size.y < 700.0
    }

    /// About how many characters of a hint fit on one line under the field.
    pub fn hint_line_length(&self) -> usize {
        const CHARACTER_WIDTH: f32 = 7.1;
        ((self.field.width() / self.scale / CHARACTER_WIDTH) as usize).max(1)
    }

    /// The nearest logical pixel to `pixel` at which a label of about `half_width` is over the field.
    pub fn keep_on_field(&self, pixel: Vec2, half_width: f32) -> Vec2 {
        let half = vec2(half_width, 14.0) * self.scale;
        pixel.min(self.field.max - half).max(self.field.min + half)
    }
}
