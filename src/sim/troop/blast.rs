//! Blasts: which troops the splash of a shell or a shot reaches.

use bevy::prelude::*;

use crate::{
    level::{Gait, TroopKind},
    vision::{Eye, Occluders, OcclusionCache, Scenery},
};

/// A round explosion, from which scenery gives shelter. Smoke and other troops' bodies do not.
pub struct Blast<'a> {
    /// The circle that the blast covers.
    pub area: Eye,
    /// The scenery that gives shelter from the blast.
    occluders: Occluders<'a>,
    /// Speeds up repeated tests of whether a point is sheltered from the blast's centre.
    cache: OcclusionCache<'a>,
}

impl<'a> Blast<'a> {
    pub fn new(scenery: &'a Scenery, centre: Vec2, radius: f32) -> Self {
        let (area, occluders) = (Eye::circle(centre, radius), scenery.occluders());
        Self { area, occluders, cache: occluders.cache_for(&area) }
    }

    /// Returns whether the blast hurts a troop of `kind` at `position`. A flier is never sheltered
    /// while it, or the blast's centre, is over a rock or a wall.
    pub fn reaches(&self, kind: &TroopKind, position: Vec2) -> bool {
        let is_over_scenery = |point| self.occluders.is_in_scenery(point);
        self.area.contains(position)
            && (!self.cache.is_blocked(position)
                || kind.gait == Gait::Fly
                    && (is_over_scenery(self.area.position) || is_over_scenery(position)))
    }
}
