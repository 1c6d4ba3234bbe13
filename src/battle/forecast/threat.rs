//! What the turrets could do to a troop along its route.

use bevy::prelude::*;

use crate::{
    battle::survey::Route,
    geometry::Segment,
    level::{Attack, Ticks, Weapon},
    sim::{
        core::Battlefield,
        turret::{Turret, Watched},
    },
    vision::Scenery,
};

/// From the least to the most. None of them promises a kill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Threat {
    Unseen,
    /// Some turret looks there, but no weapon reaches.
    Seen,
    /// Under fire, but all the fire on this route could not kill its troop even if it came alone.
    TooLittleFire,
    /// A weapon's cone comes and goes there, or drones would be called.
    SweptFire,
    /// Always in a weapon's cone while that turret has no target.
    SteadyFire,
}

impl Threat {
    pub const ALL: [Self; 5] =
        [Self::SteadyFire, Self::SweptFire, Self::TooLittleFire, Self::Seen, Self::Unseen];

    pub fn describe(self) -> &'static str {
        match self {
            Self::Unseen => "unseen",
            Self::Seen => "only seen",
            Self::TooLittleFire => "too little fire",
            Self::SweptFire => "swept by fire",
            Self::SteadyFire => "under fire",
        }
    }

    fn at(point: Vec2, turrets: &[&Turret], scenery: &Scenery) -> Self {
        let threats = turrets.iter().map(|turret| {
            match (turret.watch(scenery, point), weapon_at(turret, point)) {
                (Watched::Never, _) => Self::Unseen,
                (_, None) => Self::Seen,
                (Watched::Swept, Some(_)) => Self::SweptFire,
                (Watched::Always, Some(_)) => Self::SteadyFire,
            }
        });
        let is_hunted = |turret: &&Turret| {
            turret.loadout.drones.is_some_and(|drones| turret.at.distance(point) <= drones.leash)
        };
        match threats.max() {
            Some(Self::Seen) if turrets.iter().any(is_hunted) => Self::SweptFire,
            threat => threat.unwrap_or(Self::Unseen),
        }
    }
}

/// A short stretch of a route.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub line: Segment,
    pub threat: Threat,
    /// How long its troop takes over it.
    ticks: f32,
}

/// Cuts `route` into pieces of at most `length`, and judges each.
pub(super) fn judge_route(
    route: &Route,
    length: f32,
    turrets: &[&Turret],
    battlefield: &Battlefield,
) -> Vec<Piece> {
    let (scenery, mut pieces) = (&battlefield.terrain.scenery, Vec::new());
    for (part, times) in Segment::chain(&route.points).zip(route.ticks.windows(2)) {
        let ends: Vec<Vec2> = part.samples(length).collect();
        let ticks = (times[1] - times[0]) / (ends.len() - 1) as f32;
        let judge = |line: Segment| Piece {
            line,
            threat: Threat::at(line.at(0.5), turrets, scenery),
            ticks,
        };
        pieces.extend(Segment::chain(&ends).map(judge));
    }
    let kind = battlefield.level.units.troop(route.kind);
    let mut harm = turrets.iter().scan(0.0, |sum, turret| {
        *sum += most_harm(turret, &pieces, scenery);
        Some(*sum)
    });
    // Nothing need kill a troop whose leak is free.
    if kind.lives > 0 && !harm.any(|sum| sum >= kind.health as f32) {
        pieces.iter_mut().for_each(|piece| piece.threat = piece.threat.min(Threat::TooLittleFire));
    }
    pieces
}

fn weapon_at(turret: &Turret, point: Vec2) -> Option<Weapon> {
    turret.loadout.bands[turret.loadout.band_at(turret.at.distance_squared(point))?].act.weapon()
}

/// What `turret` would deal if it fired on this troop whenever it could be pointing at it.
fn most_harm(turret: &Turret, pieces: &[Piece], scenery: &Scenery) -> f32 {
    let over = |is_exposed: &dyn Fn(Vec2) -> bool, damage: f32, reload: Ticks| -> f32 {
        let exposed = exposure(pieces, is_exposed);
        let stretches = exposed.chunk_by(|a, b| a.0 == b.0).filter(|stretch| stretch[0].0);
        // A stretch is known only to within a step, and the first shot needs no reloading.
        let ticks = stretches
            .map(|stretch| stretch.iter().map(|(_, ticks)| ticks).sum::<f32>() + stretch[0].1);
        ticks.map(|ticks| ((ticks / reload.0 as f32).floor() + 1.0) * damage).sum()
    };
    let beams = turret.loadout.bands.iter().enumerate().filter_map(|(index, band)| {
        let weapon = band.act.weapon()?;
        let is_exposed = |point: Vec2| {
            let is_in_band = match turret.loadout.band_at(turret.at.distance_squared(point)) {
                // A piercing beam also hits what it passes on the way.
                Some(nearer) if weapon.attack == Attack::Pierce => nearer <= index,
                found => found == Some(index),
            };
            is_in_band && scenery.look(&turret.reach, point).is_ok()
        };
        Some(over(&is_exposed, weapon.damage as f32, weapon.reload))
    });
    let drones = turret.loadout.drones.map(|drones| {
        let is_exposed = |point: Vec2| turret.at.distance(point) <= drones.leash + drones.range;
        over(&is_exposed, drones.damage as f32 * drones.count as f32, drones.reload)
    });
    beams.chain(drones).sum()
}

/// The route as steps: whether each is exposed, and its ticks. Pieces where that changes are cut
/// finer, since a single shot can decide a kill.
fn exposure(pieces: &[Piece], is_exposed: &dyn Fn(Vec2) -> bool) -> Vec<(bool, f32)> {
    const CUTS: u8 = 16;
    let coarse: Vec<bool> = pieces.iter().map(|piece| is_exposed(piece.line.at(0.5))).collect();
    let mut steps = Vec::with_capacity(pieces.len());
    for (index, piece) in pieces.iter().enumerate() {
        let around = &coarse[index.saturating_sub(1)..pieces.len().min(index + 2)];
        if around.contains(&!coarse[index]) {
            steps.extend((0..CUTS).map(|cut| {
                let middle = piece.line.at((f32::from(cut) + 0.5) / f32::from(CUTS));
                (is_exposed(middle), piece.ticks / f32::from(CUTS))
            }));
        } else {
            steps.push((coarse[index], piece.ticks));
        }
    }
    steps
}
