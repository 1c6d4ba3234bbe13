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
/// How many troops a query tests before it visits those that passed.
const BATCH_SIZE: usize = 32;

/// A troop's index in the `TroopIndex`, counting from 0. It is valid only until the index is
/// rebuilt.
pub type TroopSlot = u32;

/// A troop's identity and position, as found in the `TroopIndex`.
#[derive(Clone, Copy)]
pub struct IndexedTroop {
    /// The troop's position when the index was last rebuilt.
    pub position: Vec2,
    pub id: TroopId,
    pub kind: TroopKindId,
    pub entity: Entity,
}

impl IndexedTroop {
    #[inline]
    pub fn new(entity: Entity, troop: &Troop, position: Vec2) -> Self {
        Self { position, id: troop.id, kind: troop.kind, entity }
    }
}

/// A spatial index of every troop. Results come in no fixed order, so code that picks one troop
/// from them must break ties by id.
#[derive(Resource, Default)]
pub struct TroopIndex {
    troops: Vec<(Entity, Troop)>,
    /// The position of each of `troops`.
    positions: Vec<Vec2>,
    /// A spatial grid of slots, which index both `troops` and `positions`.
    grid: Grid<TroopSlot>,
    /// The largest radius plus step length of any troop in this tick. It bounds how far a body can
    /// have been from its indexed position.
    max_extent: f32,
}

impl TroopIndex {
    /// Returns how many troops are indexed.
    pub fn len(&self) -> usize {
        self.troops.len()
    }

    /// Returns the troop in `slot`. Panics if there is no such slot.
    #[inline]
    pub fn troop(&self, slot: TroopSlot) -> IndexedTroop {
        let (entity, troop) = &self.troops[slot as usize];
        IndexedTroop::new(*entity, troop, self.positions[slot as usize])
    }

    /// Calls `visit` with the slot and position of each troop that passes `predicate`, of those in
    /// or near `area`.
    #[inline]
    pub fn for_each_matching(
        &self,
        area: Rect,
        predicate: impl Fn(TroopSlot, Vec2) -> bool,
        mut visit: impl FnMut(TroopSlot, Vec2),
    ) {
        let mut passed = [0; BATCH_SIZE];
        for row in self.grid.rows_within(area) {
            for batch in row.chunks(BATCH_SIZE) {
                let mut count = 0;
                for &slot in batch {
                    // Writing every candidate, but counting only those that pass, leaves no branch
                    // to mispredict.
                    passed[count] = slot;
                    count += usize::from(predicate(slot, self.positions[slot as usize]));
                }
                for &slot in &passed[..count] {
                    visit(slot, self.positions[slot as usize]);
                }
            }
        }
    }

    /// Calls `visit` with each troop that is within the range and cone of `eye`, whether or not
    /// anything hides it.
    #[inline]
    pub fn for_each_in_cone(&self, eye: &Eye, mut visit: impl FnMut(IndexedTroop)) {
        let is_in_cone = |_, position| eye.contains(position);
        self.for_each_matching(eye.bounds(), is_in_cone, |slot, _| visit(self.troop(slot)));
    }

    /// Returns every troop whose body came within `padding` of `line` in this tick. It may also
    /// return some that did not.
    pub fn along(&self, line: Segment, padding: f32) -> impl Iterator<Item = IndexedTroop> {
        let search_radius = padding + self.max_extent;
        let is_near = move |&&slot: &&u32| {
            line.offset_to(self.positions[slot as usize]).length_squared()
                <= (search_radius + 0.1).powi(2)
        };
        self.grid.along(line, search_radius).filter(is_near).map(|&slot| self.troop(slot))
    }
}

/// Rebuilds the `TroopIndex` from the troops' current positions.
pub fn index_troops(
    troops: Query<(Entity, &Troop, &Position, &Body, &Velocity)>,
    battlefield: Res<Battlefield>,
    index: ResMut<TroopIndex>,
) {
    let TroopIndex { troops: indexed, positions, grid, max_extent } = index.into_inner();
    indexed.clear();
    positions.clear();
    *max_extent =
        troops.iter().fold(0.0, |max_extent, (entity, troop, position, body, velocity)| {
            indexed.push((entity, *troop));
            positions.push(position.0);
            let extent = body.radius + velocity.0.abs().element_sum();
            if extent > max_extent { extent } else { max_extent }
        });
    let field = Rect::from_corners(Vec2::ZERO, battlefield.level.map.size);
    grid.rebuild(field, positions.len() / TROOPS_PER_CELL, positions);
}
