//! The spatial index of every troop, rebuilt after they move.

use bevy::prelude::*;

use super::components::{Body, Troop};
use crate::{
    geometry::{Grid, Segment},
    level::TroopKindId,
    sim::core::{Battlefield, Position, TroopId, Velocity},
    vision::Eye,
};

const TROOPS_PER_CELL: usize = 6;

/// A troop's number in the [`TroopIndex`], counting from 0. It holds only until the index is rebuilt.
pub type TroopSlot = u32;

#[derive(Clone, Copy)]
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
    /// Of slots, which index both.
    grid: Grid<TroopSlot>,
    /// The most that any troop's body reached from its centre during this tick's step.
    widest: f32,
}

impl TroopIndex {
    /// Returns how many troops are indexed.
    pub fn len(&self) -> usize {
        self.troops.len()
    }

    #[inline]
    pub fn troop(&self, slot: TroopSlot) -> IndexedTroop {
        let (entity, Troop { id, kind, .. }) = self.troops[slot as usize];
        IndexedTroop { at: self.places[slot as usize], id, kind, entity }
    }

    /// Every troop whose centre is within `radius` of `centre`.
    pub fn near(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = IndexedTroop> {
        let slots =
            self.grid.within(Rect::from_center_half_size(centre, Vec2::splat(radius + 0.1)));
        let is_near = move |&&slot: &&u32| {
            self.places[slot as usize].distance_squared(centre) <= radius * radius
        };
        slots.filter(is_near).map(|&slot| self.troop(slot))
    }

    /// Returns the slot and position of each troop that passes `test`, of those in or near `area`.
    pub fn slots_matching(
        &self,
        area: Rect,
        test: impl Fn(TroopSlot, Vec2) -> bool,
    ) -> Vec<(TroopSlot, Vec2)> {
        let rows = self.grid.rows_within(area);
        let mut found = vec![default(); self.grid.rows_within(area).map(<[u32]>::len).sum()];
        let mut count = 0;
        for row in rows {
            for &slot in row {
                // Writing every one, and counting those that pass, leaves no branch to mispredict.
                let at = self.places[slot as usize];
                found[count] = (slot, at);
                count += usize::from(test(slot, at));
            }
        }
        found.truncate(count);
        found
    }

    /// Returns the troops within the range and cone of `eye`, whether or not anything hides them.
    pub fn in_cone(&self, eye: &Eye) -> Vec<IndexedTroop> {
        let found = self.slots_matching(eye.bounds(), |_, at| eye.contains(at));
        found.iter().map(|&(slot, _)| self.troop(slot)).collect()
    }

    /// Every troop whose body came within `pad` of `line` in this tick, and some more.
    pub fn along(&self, line: Segment, pad: f32) -> impl Iterator<Item = IndexedTroop> {
        let reach = pad + self.widest;
        let is_near = move |&&slot: &&u32| {
            line.offset(self.places[slot as usize]).length_squared() <= (reach + 0.1).powi(2)
        };
        self.grid.along(line, reach).filter(is_near).map(|&slot| self.troop(slot))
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
