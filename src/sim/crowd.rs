//! The spatial index of troops, rebuilt after they move.

use bevy::prelude::*;

use super::{
    Now, Stage,
    inquest::Inquest,
    movement::{Position, Velocity},
    roster::Roster,
    shot::{self, Shot},
    target::LastMark,
    troop::{Troop, TroopId},
    turn::Heading,
    turret::Turret,
};
use crate::{
    geometry::{Grid, Patches, Segment},
    ground::SKIN,
    level::{Group, TICKS_PER_SECOND, TroopKindId},
};

const TROOPS_PER_CELL: usize = 4;
/// With more troops than this, those that nothing could ask about are left out.
const FEW: usize = 500;

#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Vec2,
    pub id: TroopId,
    pub kind: TroopKindId,
    pub entity: Entity,
}

/// Its order follows the query's, so whoever picks from it must break ties by id.
#[derive(Resource, Default)]
pub struct Crowd {
    grid: Grid<Spot>,
    unsorted: Vec<Spot>,
    wanted: Patches,
    /// Rows of one table; kept for its memory.
    picked: Vec<u32>,
    /// The most that any troop's body reached from its centre during this tick's step.
    widest: f32,
}

impl Crowd {
    /// Every troop whose centre is in `area`, and some more.
    #[inline]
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

/// Boxes round where a turret and its drones may ask about troops in this tick.
fn interest(
    turret: &Turret,
    heading: &Heading,
    asks_all_round: bool,
) -> impl Iterator<Item = Rect> + use<> {
    let eye = if asks_all_round { turret.reach } else { turret.eye(heading.degrees(turret)) };
    let leash = turret
        .loadout
        .drones
        .map(|drones| Rect::from_center_half_size(turret.at, Vec2::splat(drones.leash)));
    eye.boxes().chain(leash)
}

pub fn index(
    troops: Query<(Entity, &Troop, &Position)>,
    (turrets, shots): (Query<(&Turret, &Heading)>, Query<(&Position, &Velocity), With<Shot>>),
    (stage, roster, inquest): (Res<Stage>, Res<Roster>, Option<Res<Inquest>>),
    (last_mark, now): (Res<LastMark>, Res<Now>),
    crowd: ResMut<Crowd>,
) {
    let Crowd { grid, unsorted, picked, wanted, widest } = crowd.into_inner();
    let (level, field) = (&stage.level, Rect::from_corners(Vec2::ZERO, stage.level.map.size));
    let fastest_water = level.map.rivers.iter().fold(1.0, |most: f32, &(_, pace)| most.max(pace));
    let reach = |group: &Group| {
        level.troop_kind(group).radius
            + level.troop_kind(group).speed * group.pace * fastest_water / TICKS_PER_SECOND
    };
    *widest = roster.parties.iter().map(|party| reach(&party.group)).fold(0.0, f32::max) + SKIN;

    let is_large = troops.count() > FEW;
    if is_large {
        let asks_all_round = inquest.is_some()
            || turrets.iter().any(|(turret, _)| turret.loadout.marks())
            || last_mark.0 >= now.0;
        let of_turrets =
            turrets.iter().flat_map(|(turret, heading)| interest(turret, heading, asks_all_round));
        let of_shots = shots.iter().map(|(at, velocity)| {
            Rect::from_corners(at.0, at.0 + velocity.0).inflate(shot::RADIUS)
        });
        wanted.cover(
            field,
            troops.count() / 2,
            of_turrets.chain(of_shots).map(|area| area.inflate(*widest)),
        );
    }
    unsorted.clear();
    for (entities, troops, places) in troops.contiguous_iter().into_iter().flatten() {
        // Picked without a branch, since the processor could not guess which way it goes.
        picked.resize(places.len() + 1, 0);
        let count = places.iter().zip(0..).fold(0, |count, (at, row)| {
            picked[count] = row;
            count + usize::from(!is_large || wanted.contains(at.0))
        });
        unsorted.extend(picked[..count].iter().map(|&row| row as usize).map(|row| Spot {
            at: places[row].0,
            id: troops[row].id,
            kind: troops[row].kind,
            entity: entities[row],
        }));
    }
    grid.refill(field, unsorted.len() / TROOPS_PER_CELL, unsorted, |spot| spot.at);
}
