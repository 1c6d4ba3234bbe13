//! The spatial index of every troop, rebuilt after they move.

use bevy::prelude::*;

use super::components::{Body, Troop};
use crate::{
    geometry::{Grid, Segment},
    level::TroopKindId,
    sim::core::{Battlefield, Position, TroopId, Velocity},
};

const TROOPS_PER_CELL: usize = 8;

#[derive(Clone, Copy, Reflect)]
pub struct IndexedTroop {
    pub at: Vec2,
    pub id: TroopId,
    pub kind: TroopKindId,
    pub entity: Entity,
}

/// Its order follows the query's, so whoever picks from it must break ties by id.
#[derive(Resource, Default)]
pub struct TroopIndex {
    grid: Grid<IndexedTroop>,
    /// The most that any troop's body reached from its centre during this tick's step.
    widest: f32,
}

impl TroopIndex {
    /// Every troop whose centre is in `area`, and some more.
    #[inline]
    pub fn within(&self, area: Rect) -> impl Iterator<Item = IndexedTroop> {
        self.grid.within(area).copied()
    }

    /// Every troop whose centre is within `reach` of `point`.
    pub fn around(&self, point: Vec2, reach: f32) -> impl Iterator<Item = IndexedTroop> {
        self.within(Rect::from_center_half_size(point, Vec2::splat(reach)))
            .filter(move |troop| troop.at.distance(point) <= reach)
    }

    /// Every troop whose body came within `pad` of `line` in this tick, and some more.
    pub fn along(&self, line: Segment, pad: f32) -> impl Iterator<Item = IndexedTroop> {
        self.grid.along(line, pad + self.widest).copied()
    }
}

pub fn index_troops(
    troops: Query<(Entity, &Troop, &Position)>,
    bodies: Query<(&Body, &Velocity)>,
    battlefield: Res<Battlefield>,
    mut index: ResMut<TroopIndex>,
) {
    let field = Rect::from_corners(Vec2::ZERO, battlefield.level.map.size);
    let indexed = troops.iter().map(|(entity, troop, at)| IndexedTroop {
        at: at.0,
        id: troop.id,
        kind: troop.kind,
        entity,
    });
    index.grid.refill(field, troops.count() / TROOPS_PER_CELL, indexed, |troop| troop.at);
    let reaches =
        bodies.iter().map(|(body, velocity)| body.radius + velocity.0.abs().element_sum());
    index.widest = reaches.fold(0.0, f32::max);
}
