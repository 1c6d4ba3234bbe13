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
    level::TroopKindId,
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
    /// By table: the rows that are in the grid. Kept for its memory.
    picked: Vec<Vec<u32>>,
    wanted: Patches,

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
    let Crowd { grid, picked, wanted, widest } = crowd.into_inner();
    let field = Rect::from_corners(Vec2::ZERO, stage.level.map.size);
    *widest = roster.widest + SKIN;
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
    let tables: Vec<_> = troops.contiguous_iter().into_iter().flatten().collect();
    picked.resize_with(tables.len(), Vec::new);
    for ((.., places), picked) in tables.iter().zip(&mut *picked) {
        pick(places, |at| !is_large || wanted.contains(at), picked);
    }
    let spots = tables.iter().zip(&*picked).flat_map(|(&(entities, troops, places), rows)| {
        rows.iter().map(|&row| row as usize).map(move |row| Spot {
            at: places[row].0,
            id: troops[row].id,
            kind: troops[row].kind,
            entity: entities[row],
        })
    });
    let cell_count = picked.iter().map(Vec::len).sum::<usize>() / TROOPS_PER_CELL;
    grid.refill(field, cell_count, spots, |spot| spot.at);
}

/// Lists the rows that are wanted, without a branch: the processor could not guess which way it goes.
fn pick(places: &[Position], is_wanted: impl Fn(Vec2) -> bool, rows: &mut Vec<u32>) {
    const AT_ONCE: usize = 256;
    rows.clear();
    let mut found = [0; AT_ONCE];
    for (places, first) in places.chunks(AT_ONCE).zip((0..).step_by(AT_ONCE)) {
        let count = places.iter().zip(first..).fold(0, |count, (at, row)| {
            found[count % AT_ONCE] = row;
            count + usize::from(is_wanted(at.0))
        });
        rows.extend(&found[..count]);
    }
}
