//! The spatial index of every troop, rebuilt after they move.

use bevy::prelude::*;
use smallvec::SmallVec;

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
    troops: Vec<(Entity, Troop)>,
    /// Where each of `troops` is.
    places: Vec<Vec2>,
    /// Of indices into both.
    grid: Grid<u32>,
    /// The most that any troop's body reached from its centre during this tick's step.
    widest: f32,
}

impl TroopIndex {
    #[inline]
    fn troop(&self, index: u32) -> IndexedTroop {
        let (entity, Troop { id, kind, .. }) = self.troops[index as usize];
        IndexedTroop { at: self.places[index as usize], id, kind, entity }
    }

    /// Every troop whose centre is in `area`, and some more.
    #[inline]
    pub fn within(&self, area: Rect) -> impl Iterator<Item = IndexedTroop> {
        self.grid.within(area).map(|&index| self.troop(index))
    }

    /// The troops of [`Self::within`] whose places pass `test`.
    pub fn matching(&self, area: Rect, test: impl Fn(Vec2) -> bool) -> Vec<IndexedTroop> {
        // A step at a time, so that reading scattered troops never waits on a test.
        let mut near = SmallVec::<[_; 512]>::new();
        for row in self.grid.rows_within(area) {
            near.extend(row.iter().map(|&index| (index, self.places[index as usize])));
        }
        near.retain(|&mut (_, at)| test(at));
        near.iter().map(|&(index, _)| self.troop(index)).collect()
    }

    /// Every troop whose body came within `pad` of `line` in this tick, and some more.
    pub fn along(&self, line: Segment, pad: f32) -> impl Iterator<Item = IndexedTroop> {
        let reach = pad + self.widest;
        let is_near = move |&&index: &&u32| {
            line.offset(self.places[index as usize]).length_squared() <= (reach + 0.1).powi(2)
        };
        self.grid.along(line, reach).filter(is_near).map(|&index| self.troop(index))
    }
}

pub fn index_troops(
    troops: Query<(Entity, &Troop, &Position, &Body, &Velocity)>,
    battlefield: Res<Battlefield>,
    index: ResMut<TroopIndex>,
) {
    let TroopIndex { troops: indexed, places, grid, widest } = index.into_inner();
    indexed.clear();
    places.clear();
    *widest = troops.iter().fold(0.0, |widest, (entity, troop, at, body, velocity)| {
        indexed.push((entity, *troop));
        places.push(at.0);
        let reach = body.radius + velocity.0.abs().element_sum();
        if reach > widest { reach } else { widest }
    });
    let field = Rect::from_corners(Vec2::ZERO, battlefield.level.map.size);
    grid.refill(field, places.len() / TROOPS_PER_CELL, places);
}
