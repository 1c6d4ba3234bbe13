//! The spatial index of troops, rebuilt after they move.

use bevy::prelude::*;

use super::{
    Stage,
    movement::{Position, Velocity},
    troop::{Body, Troop, TroopId},
};
use crate::geometry::{Grid, Segment};

const TROOPS_PER_CELL: usize = 6;

#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Vec2,
    pub id: TroopId,
    pub entity: Entity,
}

/// Its order follows the query's, so whoever picks from it must break ties by id.
#[derive(Resource, Default)]
pub struct Crowd {
    grid: Grid<Spot>,
    unsorted: Vec<Spot>,
    /// The most that any troop's body reached from its centre during this tick's step.
    widest: f32,
}

impl Crowd {
    /// Every troop whose centre is in `area`, and some more.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = &Spot> {
        self.grid.within(area)
    }

    /// Every troop whose centre is within `reach` of `point`.
    pub fn around(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &Spot> {
        self.within(Rect::from_center_half_size(point, Vec2::splat(reach)))
            .filter(move |spot| spot.at.distance(point) <= reach)
    }

    /// Every troop whose body came within `pad` of `line` in this tick, and some more.
    pub fn along(&self, line: Segment, pad: f32) -> impl Iterator<Item = &Spot> {
        self.grid.along(line, pad + self.widest)
    }
}

pub(super) fn index(
    troops: Query<(Entity, &Troop, &Position, &Body, &Velocity)>,
    stage: Res<Stage>,
    crowd: ResMut<Crowd>,
) {
    let Crowd { grid, unsorted, widest } = crowd.into_inner();
    unsorted.clear();
    *widest = troops.iter().fold(0.0, |widest: f32, (entity, troop, at, body, velocity)| {
        unsorted.push(Spot { at: at.0, id: troop.id, entity });
        widest.max(body.radius + velocity.0.abs().element_sum())
    });
    grid.refill(
        Rect::from_corners(Vec2::ZERO, stage.level.map.size),
        unsorted.len() / TROOPS_PER_CELL,
        unsorted,
        |spot| spot.at,
    );
}
