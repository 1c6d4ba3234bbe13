//! A tiling, as one size of troop walks it.

use std::{ops::Deref, sync::Arc};

use bevy::math::Vec2;

use super::tiling::{Region, TileId, Tiling};
use crate::geometry::{Obstacles, Segment};

/// With this many grains clear all round, a point is surely on a free tile.
const OPEN: f32 = 2.0;

#[derive(Clone, Debug)]
pub struct NavGrid {
    /// The troop's own, which is at most the tiling's grain.
    pub radius: f32,
    pub solid: Arc<Obstacles>,
    pub(super) tiling: Arc<Tiling>,
}

impl Deref for NavGrid {
    type Target = Tiling;

    fn deref(&self) -> &Tiling {
        &self.tiling
    }
}

impl NavGrid {
    /// The nearest accepted tile within `reach` whose centre a troop at `point` can walk straight to.
    pub fn foothold(
        &self,
        point: Vec2,
        reach: f32,
        accept: impl Fn(Region) -> bool,
    ) -> Option<TileId> {
        self.nearest(point, reach, |tile| accept(tile.region) && self.is_clear(point, tile.centre))
    }

    /// How near a tile must be for a troop to count as on the grid, not down a crack in it.
    pub fn near(&self) -> f32 {
        2.0 * self.grain + (self.grain - self.radius)
    }

    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.solid.is_clear(Segment::new(from, to), self.radius)
    }

    /// The points of `line.samples(spacing)` that can tell of a new region. Of a run of them in the
    /// open, that is only the first.
    pub fn landmarks(&self, line: Segment, spacing: f32) -> impl Iterator<Item = Vec2> {
        let steps = (line.length() / spacing).ceil() as u32;
        let (mut step, mut room) = (0, 0.0_f32);
        std::iter::from_fn(move || {
            let point = (step <= steps).then(|| line.at(step as f32 / steps.max(1) as f32))?;
            let open = OPEN * self.grain;
            // It looks twice as far as it last saw, so that searches are short in a thicket.
            room = self.solid.clearance(point, 2.0 * room.max(open));
            step += (((room - open) / spacing) as u32).max(1);
            Some(point)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::{
        geometry::{Areas, Segment, samples::Dice},
        ground::Ground,
    };

    use super::*;

    #[test]
    fn landmarks_lie_in_every_region_that_all_the_samples_do() {
        let (mut dice, mut divided, mut counts) = (Dice::new(11), 0, [0; 2]);
        for _ in 0..60 {
            let ground =
                Ground::new(Vec2::splat(400.0), dice.scene(400.0, 40, 5), Areas::new(Vec::new()));
            let nav_grid = ground.nav_grid(2.0, 2.0);
            let line = Segment::new(dice.point(400.0), dice.point(400.0));
            let points: [Vec<_>; 2] =
                [line.samples(1.0).collect(), nav_grid.landmarks(line, 1.0).collect()];
            let [all, few] = [0, 1].map(|which| {
                counts[which] += points[which].len();
                let tiles = points[which]
                    .iter()
                    .filter_map(|&at| nav_grid.foothold(at, nav_grid.near(), |_| true));
                tiles.map(|tile| nav_grid.tile(tile).region).collect::<BTreeSet<_>>()
            });
            assert_eq!(all, few);
            divided += usize::from(all.len() > 1);
        }
        assert!(divided > 10 && counts[1] < counts[0] * 2 / 3, "{divided} {counts:?}");
    }
}
