//! Labels and cards over the field. Each is put as near to its subject as it can go without
//! covering another, or anything on the field that the player needs to see.

use bevy::prelude::*;

use super::{
    element::{Element, row},
    widgets::tag,
};
use crate::{game::core::Layout, geometry::angle};

/// The gaps between a subject and its label that are tried, in UI pixels.
const GAPS: [f32; 14] =
    [4.0, 14.0, 26.0, 40.0, 56.0, 76.0, 100.0, 130.0, 170.0, 220.0, 290.0, 380.0, 500.0, 700.0];
/// How many directions from the subject are tried at each gap.
const DIRECTION_COUNT: u8 = 24;
/// The spacing of the places that are tried for a card, all over the field, in UI pixels.
const CARD_STEP: f32 = 12.0;
/// A card stays where it is until that costs this much more than when it was put there, so that its
/// buttons do not move under the pointer.
const MIN_LOSS_TO_MOVE: f32 = 200.0;
/// How much further, in UI pixels, a label would move so as to cover no part of any route.
const ROUTE_COST: f32 = 450.0;
/// Extra width of the frame in which a label is centred, in case it is wider than its estimate.
const FRAME_SLACK: f32 = 200.0;

/// How much it matters that an area is not covered.
#[derive(Clone, Copy)]
pub enum Importance {
    /// A gate, a handle, a turret, a house or another label.
    Essential,
    /// A short stretch of a route.
    Route,
    /// A terrace, a patch of the selected turret's cone, or a place where troops got past.
    Useful,
    /// A patch of another turret's cone, or of a route's thin side path.
    Minor,
}

impl Importance {
    /// How much further, in UI pixels, a label would move to avoid covering one such area.
    fn cost(self) -> f32 {
        match self {
            Self::Essential => 100_000.0,
            Self::Route => 12.0,
            Self::Useful => 90.0,
            Self::Minor => 16.0,
        }
    }
}

/// The labels and cards that are shown over the field in this frame.
#[derive(Default)]
pub struct Labels {
    pub(super) elements: Vec<Element>,
    /// The cards, which lie over the labels and can take the keyboard's focus.
    pub(super) cards: Vec<Element>,
    /// The areas to leave uncovered, in logical pixels.
    reserved: Vec<(Rect, Importance)>,
}

/// Where a card was in the last frame. Keep one in a `Local` for each card.
#[derive(Default)]
pub struct CardPosition {
    placed: Option<PlacedCard>,
}

/// The place that was chosen for a card.
#[derive(Clone, Copy)]
struct PlacedCard {
    /// What the card is about, and the card's top left corner, in logical pixels.
    subject: Vec2,
    corner: Vec2,
    /// The clear part of the window at the time. If that changes, the card is placed again.
    clear: Rect,
    /// The cost of the place when it was chosen.
    cost: f32,
}

impl Labels {
    /// Makes later labels avoid `area`, which is in logical pixels.
    pub fn reserve(&mut self, area: Rect, importance: Importance) {
        self.reserved.push((area, importance));
    }

    /// Adds `label`, centred on the logical `pixel` or as near to it as there is room. Returns its
    /// area.
    pub fn add(&mut self, layout: &Layout, pixel: Vec2, label: Element) -> Rect {
        let area = self.find_place(layout, pixel, label.estimated_size() * layout.scale).0;
        self.reserve(area, Importance::Essential);
        let size = area.size() / layout.scale + Vec2::X * FRAME_SLACK;
        let frame = row().with(label.no_shrink()).size(size.x, size.y).centred();
        self.elements.push(frame.at(area.center() / layout.scale - size / 2.0));
        area
    }

    /// Adds a tag that shows `text` near the logical `pixel`. Returns its area.
    pub fn add_tag(&mut self, layout: &Layout, pixel: Vec2, text: &str, color: Color) -> Rect {
        self.add(layout, pixel, tag(text, color))
    }

    /// Adds `card` near its `subject`, a logical pixel, and returns its area. The card stays at its
    /// last `position` while that will do.
    pub fn add_card(
        &mut self,
        layout: &Layout,
        subject: Vec2,
        card: Element,
        position: &mut CardPosition,
    ) -> Rect {
        let max_height = layout.clear.height() / layout.scale - 8.0;
        let card = card.max_height(max_height);
        let size = card.estimated_size() * layout.scale;
        let area_at = |corner: Vec2| layout.fit_in_clear_area(corner + size / 2.0, size);
        let will_do = |placed: &PlacedCard| {
            (placed.subject, placed.clear) == (subject, layout.clear)
                && self.cost(layout, subject, area_at(placed.corner))
                    < placed.cost + MIN_LOSS_TO_MOVE
        };
        let placed = position.placed.filter(will_do).unwrap_or_else(|| {
            let (area, cost) = self.search_whole_field(layout, subject, size);
            PlacedCard { subject, corner: area.min, clear: layout.clear, cost }
        });
        position.placed = Some(placed);
        let area = area_at(placed.corner);
        self.reserve(area, Importance::Essential);
        self.cards.push(card.at(area.min / layout.scale));
        area
    }

    /// Does what `find_place` does, but also tries a grid of places over the whole field. A card is
    /// large, so it may fit in only a few.
    fn search_whole_field(&self, layout: &Layout, subject: Vec2, size: Vec2) -> (Rect, f32) {
        let (step, mut best) = (CARD_STEP * layout.scale, self.find_place(layout, subject, size));
        let counts = ((layout.clear.size() - size) / step).as_uvec2();
        for cell in (0..=counts.y).flat_map(|y| (0..=counts.x).map(move |x| uvec2(x, y))) {
            let area = layout
                .fit_in_clear_area(layout.clear.min + size / 2.0 + cell.as_vec2() * step, size);
            if distance_cost(layout, subject, area) < best.1 {
                let cost = self.cost(layout, subject, area);
                best = if cost < best.1 { (area, cost) } else { best };
            }
        }
        best
    }

    /// Returns the best area of `size` for a label about the logical pixel `subject`, and its cost.
    pub(super) fn find_place(&self, layout: &Layout, subject: Vec2, size: Vec2) -> (Rect, f32) {
        let place = |centre: Vec2| {
            let area = layout.fit_in_clear_area(centre, size);
            (area, self.cost(layout, subject, area))
        };
        let mut best = place(subject);
        for gap in GAPS {
            if gap >= best.1 {
                break;
            }
            for index in 0..DIRECTION_COUNT {
                let direction =
                    angle::direction(360.0 * f32::from(index) / f32::from(DIRECTION_COUNT));
                let to_edge = (size / 2.0 / direction.abs()).min_element();
                let candidate = place(subject + direction * (to_edge + gap * layout.scale));
                best = if candidate.1 < best.1 { candidate } else { best };
            }
        }
        best
    }

    /// Returns how bad it is to put a label at `area`: its distance from `subject` in UI pixels,
    /// plus a cost for each reserved area that it covers.
    fn cost(&self, layout: &Layout, subject: Vec2, area: Rect) -> f32 {
        let (mut cost, mut covers_route) = (distance_cost(layout, subject, area), false);
        for (_, importance) in
            self.reserved.iter().filter(|(other, _)| !other.intersect(area).is_empty())
        {
            cost += importance.cost();
            covers_route |= matches!(importance, Importance::Route);
        }
        cost + if covers_route { ROUTE_COST } else { 0.0 }
    }

    /// Whether any label's text equals `text` exactly.
    pub fn has_text(&self, text: &str) -> bool {
        self.elements.iter().any(|label| label.has_text(text))
    }
}

/// Returns how far a label at `area` is from `subject`, in UI pixels. The nearest edge counts most.
fn distance_cost(layout: &Layout, subject: Vec2, area: Rect) -> f32 {
    let to_edge = subject.distance(subject.clamp(area.min, area.max));
    (to_edge + 0.2 * subject.distance(area.center())) / layout.scale
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_for_one_point_do_not_overlap_even_at_the_fields_edge() {
        let layout = Layout { scale: 1.5, clear: Rect::new(0.0, 0.0, 900.0, 600.0), ..default() };
        for pixel in [vec2(400.0, 300.0), Vec2::ZERO, vec2(900.0, 600.0)] {
            let mut labels = Labels::default();
            let areas = [0; 5].map(|_| labels.add_tag(&layout, pixel, "too dear", Color::WHITE));
            for (index, area) in areas.iter().enumerate() {
                assert!(area.height() >= 35.0 && layout.clear.union(*area) == layout.clear);
                assert!(areas[..index].iter().all(|other| other.intersect(*area).is_empty()));
            }
            assert!(labels.has_text("too dear") && !labels.has_text("dear"));
        }
    }
}
