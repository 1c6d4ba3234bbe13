//! Where the field and the panels lie in the window.

use bevy::prelude::*;

/// The mapping between field units and window pixels. Pixels are logical, so the display's density
/// does not matter.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Viewport {
    /// Pixels per field unit.
    pub scale: f32,
    /// The pixel of the field's bottom-left corner.
    pub origin: Vec2,
    /// The visible area that the panels do not cover, in field units.
    pub visible_area: Rect,
    /// Physical pixels per logical pixel.
    pub pixel_density: f32,
    /// Multiplier for the size of lines and handles, so that they grow with the UI. At least 1.
    pub line_scale: f32,
    /// The field is too large to play unzoomed, so the wheel zooms and a drag pans.
    pub is_large: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            scale: 1.0,
            origin: Vec2::ZERO,
            visible_area: Rect::default(),
            pixel_density: 1.0,
            line_scale: 1.0,
            is_large: false,
        }
    }
}

impl Viewport {
    /// Converts a window pixel to a point on the field.
    pub fn to_field(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) * Vec2::new(1.0, -1.0) / self.scale
    }

    /// Converts a point on the field to a window pixel.
    pub fn to_pixel(self, point: Vec2) -> Vec2 {
        self.origin + point * Vec2::new(1.0, -1.0) * self.scale
    }

    /// Converts the size of a line or handle from pixels to field units, applying `line_scale`.
    pub fn pixels_to_units(&self, pixels: f32) -> f32 {
        pixels * self.line_scale / self.scale
    }
}

/// How the panels divide the window.
#[derive(Resource, Default)]
pub struct Layout {
    /// Logical pixels per UI pixel.
    pub scale: f32,
    /// Size of the window, in UI pixels.
    pub size: Vec2,
    /// The area that the panels leave for the field, in logical pixels.
    pub field: Rect,
    /// The panel below the field. It is set by the current screen.
    pub bottom_panel: BottomPanel,
    /// Room is left under the field for a hint of this many characters.
    pub max_hint_length: usize,
}

/// The kind of panel at the bottom of the window, below the field and its hint.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum BottomPanel {
    #[default]
    None,
    /// A single row of build cards or workshop tools.
    Tools,
    /// A tall panel that takes a third of the window's height.
    Drawer,
}

impl Layout {
    /// Whether the window is under 1150 UI pixels wide, so that panels should save width.
    pub fn is_narrow(&self) -> bool {
        self.size.x < 1150.0
    }

    /// Whether the window is under 700 UI pixels tall, so that panels should save height.
    pub fn is_short(&self) -> bool {
        self.size.y < 700.0
    }

    /// About how many characters of a hint fit on one line under the field.
    pub fn hint_line_length(&self) -> usize {
        const CHARACTER_WIDTH: f32 = 7.1;
        ((self.field.width() / self.scale / CHARACTER_WIDTH) as usize).max(1)
    }

    /// Clamps `pixel` so that a label centred there stays over the field. `half_width` is in UI
    /// pixels.
    pub fn clamp_to_field(&self, pixel: Vec2, half_width: f32) -> Vec2 {
        let half_size = vec2(half_width, 14.0) * self.scale;
        pixel.min(self.field.max - half_size).max(self.field.min + half_size)
    }
}
