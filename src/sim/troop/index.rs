//! The spatial index of every troop, rebuilt after they move.

use bevy::prelude::*;

use super::components::{Body, Troop};
use crate::{
    geometry::{Grid, Segment},
    level::TroopKindId,
    sim::core::{Battlefield, Position, TroopId, Velocity},
    vision::Eye,
};

/// The average number of troops per cell that the grid is sized for.
const TROOPS_PER_CELL: usize = 6;

/// A troop's index in the `TroopIndex`, counting from 0. It is valid only until the index is
/// rebuilt.
pub type TroopSlot = u32;

/// A troop's identity and position, as found in the `TroopIndex`.
#[derive(Clone, Copy)]
pub struct IndexedTroop {
    pub at: Vec2,
    pub id: TroopId,
    pub kind: TroopKindId,
    pub entity: Entity,
}

/// A spatial index of every troop. Results come in no fixed order, so code that picks one troop
/// from them must break ties by id.
#[derive(Resource, Default)]
pub struct TroopIndex {
    troops: Vec<(Entity, Troop)>,
    /// The position of each of `troops`.
    places: Vec<Vec2>,
    /// A spatial grid of slots, which index both `troops` and `positions`.
    grid: Grid<TroopSlot>,
    /// The largest radius plus step length of any troop in this tick. It bounds how far a body can
    /// have been from its indexed position.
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

    /// Returns every troop whose centre is within `radius` of `centre`.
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
                // Writing every candidate, but counting only those that pass, leaves no branch to
                // mispredict.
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

    /// Returns every troop whose body came within `pad` of `line` in this tick. It may also return
    /// some that did not.
    pub fn along(&self, line: Segment, pad: f32) -> impl Iterator<Item = IndexedTroop> {
        let reach = pad + self.widest;
        let is_near = move |&&slot: &&u32| {
            line.offset(self.places[slot as usize]).length_squared() <= (reach + 0.1).powi(2)
        };
        self.grid.along(line, reach).filter(is_near).map(|&slot| self.troop(slot))
    }
}

/// Rebuilds the `TroopIndex` from the troops' current positions.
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
