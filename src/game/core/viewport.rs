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
    /// The area in which the field is drawn, in field units.
    pub visible_area: Rect,
    /// The part of `visible_area` between the floating panels, in field units.
    pub clear_area: Rect,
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
            clear_area: Rect::default(),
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
    /// The area in which the field is drawn, in logical pixels. In play it is the whole window.
    pub field: Rect,
    /// The part of `field` between the floating panels at its edges, in logical pixels.
    pub clear: Rect,
    /// The height that the play screen's floating panels take at the bottom, in UI pixels.
    pub floating_bottom_height: f32,
    /// The width that the play screen's column of charms and offers takes at the left, in UI
    /// pixels.
    pub floating_left_width: f32,
    /// The workshop's panel below the field.
    pub bottom_panel: BottomPanel,
}

/// The kind of panel at the bottom of the workshop, below the field and its hint.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum BottomPanel {
    /// A single row of tools.
    #[default]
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

    /// Returns a rectangle of `size` that is centred on `centre`, or as near as keeps it in the
    /// clear part of the field. All are in logical pixels.
    pub fn fit_in_clear_area(&self, centre: Vec2, size: Vec2) -> Rect {
        let inset = size / 2.0 + 4.0 * self.scale;
        Rect::from_center_size(centre.min(self.clear.max - inset).max(self.clear.min + inset), size)
    }
}
