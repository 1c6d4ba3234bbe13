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
    geometry::{Grid, Patches, Segment, cache},
    ground::SKIN,
    level::TroopKindId,
    vision::Eye,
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

/// All that the grid holds of a troop, so that there is little to sort and to search through.
#[derive(Clone, Copy)]
pub struct Dot {
    pub at: Vec2,
    /// An index into [`Listed::troops`].
    troop: u32,
}

/// Its order follows the query's, so whoever picks from it must break ties by id.
#[derive(Resource, Default)]
pub struct Crowd {
    grid: Grid<Dot>,
    listed: Listed,
    /// Kept for its memory.
    wanted: Patches,
    /// The most that any troop's body reached from its centre during this tick's step.
    widest: f32,
}

impl Crowd {
    /// Every troop whose centre is in `area`, and some more.
    #[inline]
    pub fn within(&self, area: Rect) -> impl Iterator<Item = Spot> {
        self.grid.within(area).map(|&dot| self.spot(dot))
    }

    /// Every troop whose centre is within `reach` of `point`.
    pub fn around(&self, point: Vec2, reach: f32) -> impl Iterator<Item = Spot> {
        self.within(Rect::from_center_half_size(point, Vec2::splat(reach)))
            .filter(move |spot| spot.at.distance(point) <= reach)
    }

    /// Every troop whose body came within `pad` of `line` in this tick, and some more.
    pub fn along(&self, line: Segment, pad: f32) -> impl Iterator<Item = Spot> {
        self.grid.along(line, pad + self.widest).map(|&dot| self.spot(dot))
    }

    /// Replaces `found` with the troops in the range and cone of `eye`.
    pub fn in_cone(&self, eye: &Eye, found: &mut Vec<Dot>) {
        found.clear();
        for row in self.grid.rows_within(eye.bounds()) {
            // Without a branch: the processor could not guess which way it goes.
            let mut count = found.len();
            found.extend(row);
            for &dot in row {
                found[count] = dot;
                count += usize::from(eye.holds(dot.at));
            }
            found.truncate(count);
        }
    }

    #[inline]
    pub fn spot(&self, dot: Dot) -> Spot {
        let (entity, Troop { id, kind, .. }) = self.listed.troops[dot.troop as usize];
        Spot { at: dot.at, id, kind, entity }
    }

    /// Brings the dots in `area` into the processor's cache.
    pub fn fetch(&self, area: Rect) {
        self.grid.rows_within(area).for_each(cache::fetch_all);
    }
}

/// The troops that are in the grid, in the query's order.
#[derive(Default)]
struct Listed {
    dots: Vec<Dot>,
    troops: Vec<(Entity, Troop)>,
}

impl Listed {
    /// Adds those of a table that are wanted. They are marked 64 at a time, so that there is no
    /// branch on each.
    fn extend(
        &mut self,
        (entities, troops, places): (&[Entity], &[Troop], &[Position]),
        is_wanted: impl Fn(Vec2) -> bool,
    ) {
        for (chunk, first) in places.chunks(64).zip((0..).step_by(64)) {
            for row in (first..first + chunk.len()).step_by(8) {
                cache::fetch_past(&entities[row]);
                cache::fetch_past(&troops[row]);
                cache::fetch_past(&places[row]);
            }
            let mut marks =
                chunk.iter().rev().fold(0, |marks, at| marks << 1 | u64::from(is_wanted(at.0)));
            while marks != 0 {
                let row = first + marks.trailing_zeros() as usize;
                marks &= marks - 1;
                self.dots.push(Dot { at: places[row].0, troop: self.troops.len() as u32 });
                self.troops.push((entities[row], troops[row]));
            }
        }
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
    let Crowd { grid, listed, wanted, widest } = crowd.into_inner();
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
            troops.count(),
            of_turrets.chain(of_shots).map(|area| area.inflate(*widest)),
        );
    }
    listed.dots.clear();
    listed.troops.clear();
    for table in troops.contiguous_iter().into_iter().flatten() {
        listed.extend(table, |at| !is_large || wanted.contains(at));
    }
    let cell_count = listed.dots.len() / TROOPS_PER_CELL;
    grid.refill(field, cell_count, listed.dots.iter().copied(), |dot| dot.at);
}
