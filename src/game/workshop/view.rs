//! What the workshop is showing: the side panel's page, the selected wave, and the overlays.

use bevy::prelude::*;

use super::edits::KindName;
use crate::{
    game::input::Cursor,
    level::{Level, text::Place},
};

/// The choices that decide what the workshop shows. None of them changes the level.
#[derive(Resource)]
pub struct WorkshopView {
    /// The page that the side panel shows.
    pub page: Page,
    /// The place in the file of the field whose list of choices is open.
    pub open_dropdown: Option<Place>,
    /// The index of the selected wave, whose routes are shown and from which play starts.
    pub wave: usize,
    /// The index of the selected group in that wave.
    pub group: usize,
    /// The kind that the Kinds page shows.
    pub kind: KindName,
    /// The index of the current lesson. Past the last lesson, the whole level shows.
    pub lesson: usize,
    /// The field position where the probe is pinned. None if the probe follows the pointer.
    pub pinned_probe: Option<Vec2>,
    /// The active dot overlay. None shows the grid instead.
    pub dot_overlay: Option<DotOverlay>,
    /// Whether the rays that form the outline of each turret's visible area are drawn.
    pub shows_rays: bool,
}

/// A page of the side panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
pub enum Page {
    Map,
    Waves,
    Level,
    Kinds,
}

/// An overlay that covers the field with a grid of dots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DotOverlay {
    /// Each dot has the colour that the probe would have there.
    Sight,
    /// Each dot is coloured by its side of the selected wall, and is hollow if behind the wall's
    /// start.
    Sides,
}

impl WorkshopView {
    /// Creates the initial view. A level that opens straight in the workshop teaches sight, so it
    /// starts with the probe pinned and the overlays on.
    pub fn new(level: &Level) -> Self {
        let teaches_sight = level.workshop;
        let first_kind = level.turret_kinds().next().map_or("sentry", |kind| &kind.name);
        Self {
            page: Page::Map,
            open_dropdown: None,
            wave: 0,
            group: 0,
            kind: KindName::Turret(first_kind.into()),
            lesson: 0,
            pinned_probe: teaches_sight.then(|| (level.map.size * vec2(0.5, 0.55)).round()),
            dot_overlay: teaches_sight.then_some(DotOverlay::Sight),
            shows_rays: teaches_sight,
        }
    }

    /// Returns where the probe is: at its pin, or else under the pointer.
    pub fn probe_position(&self, cursor: &Cursor) -> Option<Vec2> {
        self.pinned_probe.or(cursor.field_position.map(Vec2::round))
    }

    /// Shows the overlay `dots`, or hides it if it is already showing.
    pub fn toggle_dot_overlay(&mut self, dots: DotOverlay) {
        self.dot_overlay = (self.dot_overlay != Some(dots)).then_some(dots);
    }
}
