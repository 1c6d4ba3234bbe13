//! How finely the ground must be cut for a size of troop.

use bevy::math::Vec2;

use super::Ground;
use crate::geometry::{Capsule, Segment};

/// Ground of no more [`Ground::intricacy`] than this is cut as finely as the troop is small.
const FEW_TILES: f32 = 100_000.0;
/// Pairs of obstacles that are measured before the ground is taken to be cramped.
const MAX_PAIRS: usize = 1_000_000;

/// Rounds `radius` up to one of 16 sizes in each doubling, so that like sizes share a tiling. A
/// tiling needs a gap of 3.7 grains at worst, so one of two diameters stays open.
fn size_class(radius: f32) -> f32 {
    const DROPPED: u32 = (1 << (f32::MANTISSA_DIGITS - 1 - 4)) - 1;
    f32::from_bits((radius.to_bits() + DROPPED) & !DROPPED)
}

impl Ground {
    /// The radius to cut tiles for, so that troops of `radius` need few and share them with others.
    /// It is at least `radius`, and closes no gap between obstacles of two diameters.
    pub fn grain(&self, radius: f32) -> f32 {
        let class = size_class(radius);
        self.grains.get(class.to_bits(), || self.coarsest_grain(class))
    }

    /// Doubles `class` while the tiles are many, and no gap that its troops fit would close.
    fn coarsest_grain(&self, class: f32) -> f32 {
        let mut grain = class;
        while self.intricacy(grain) > FEW_TILES && self.has_no_gap(0.9 * class, 8.0 * grain) {
            grain *= 2.0;
        }
        grain
    }

    /// Whether every gap, between obstacles or at the field's edge, is under `least` or over `most`.
    fn has_no_gap(&self, least: f32, most: f32) -> bool {
        let corners = [Vec2::ZERO, self.size.with_y(0.0), self.size, self.size.with_x(0.0)];
        let edges = Segment::ring(&corners).map(Capsule::wall);
        let mut gaps = self.solid.shapes().iter().copied().chain(edges).flat_map(|shape| {
            let near = self.solid.along(shape.core, shape.radius + most);
            near.map(move |other| shape.core.gap(other.core) - shape.radius - other.radius)
        });
        gaps.by_ref().take(MAX_PAIRS).all(|gap| !(least..=most).contains(&gap))
            && gaps.next().is_none()
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::vec2;

    use super::*;
    use crate::geometry::{Areas, angle, samples::Dice};

    fn ground(side: f32, walls: impl IntoIterator<Item = Segment>) -> Ground {
        let walls = walls.into_iter().map(Capsule::wall).collect();
        Ground::new(Vec2::splat(side), walls, Areas::new(Vec::new()))
    }

    #[test]
    fn like_sizes_share_a_grain_and_round_ones_keep_their_own() {
        assert_eq!([0.5, 4.5, 7.0, 31.0].map(size_class), [0.5, 4.5, 7.0, 31.0]);
        assert_eq!([4.001, 4.25, 4.251].map(size_class), [4.25, 4.25, 4.5]);
    }

    #[test]
    fn two_diameters_stay_open_for_the_least_of_a_class() {
        let (mut dice, radius) = (Dice::new(12), 4.001);
        for _ in 0..60 {
            let (middle, along) =
                (dice.point(60.0) + 170.0, angle::direction(dice.between(0.0, 360.0)));
            let wall = |way: Vec2| Segment::new(middle + way * 2.0 * radius, middle + way * 900.0);
            let ground = ground(400.0, [wall(along), wall(-along)]);
            let gate = Segment::point(middle + along.perp() * 100.0);
            let nav_route = ground.nav_route(radius, ground.grain(radius), &[gate]);
            assert_eq!(nav_route.first_closed_leg(&ground, middle - along.perp() * 100.0), None);
        }
    }

    #[test]
    fn long_walls_are_cut_no_finer_than_their_narrowest_gap_needs() {
        let grain = |gap: f32| {
            let wall = |row| Segment::new(vec2(500.0, row), vec2(19_500.0, row));
            ground(20_000.0, (0..20).map(|row| wall(1000.0 + row as f32 * gap))).grain(0.5)
        };
        assert_eq!([2.0, 9.0, 60.0].map(grain), [0.5, 2.0, 8.0]);
    }
}
