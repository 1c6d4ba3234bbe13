//! What a turret makes of one point, and where that point lies from a wall.

use bevy::prelude::*;

use crate::{
    game::core::theme,
    geometry::{Capsule, Segment},
    level::{Act, Attack},
    sim::turret::Turret,
    vision::{Eye, Hidden, Sight},
};

#[derive(Clone, Copy)]
pub enum Verdict {
    /// In a band that is not blind.
    Seen(Act),
    TooClose,
    Behind(Capsule),
    OutsideCone,
    OutOfRange,
}

impl Verdict {
    pub fn of(sight: Sight, turret: &Turret, eye: &Eye, point: Vec2) -> Self {
        match (sight.look(eye, point), turret.loadout.band_at(turret.at.distance_squared(point))) {
            (Err(Hidden::Range), _) | (_, None) => Self::OutOfRange,
            (Err(Hidden::Cone), _) => Self::OutsideCone,
            (Err(Hidden::Blocked), _) => {
                sight.blocker(turret.at, point).map_or(Self::OutOfRange, Self::Behind)
            }
            (Ok(()), Some(band)) if turret.loadout.bands[band].act == Act::Blind => Self::TooClose,
            (Ok(()), Some(band)) => Self::Seen(turret.loadout.bands[band].act),
        }
    }

    /// Of several turrets' verdicts, the lowest is shown.
    pub fn rank(self) -> u8 {
        match self {
            Self::Seen(Act::Attack(_)) => 0,
            Self::Seen(_) => 1,
            Self::TooClose => 2,
            Self::Behind(_) => 3,
            Self::OutsideCone => 4,
            Self::OutOfRange => 5,
        }
    }

    pub fn color(self) -> Color {
        match self {
            Self::Seen(act) => match act.weapon().map(|weapon| weapon.attack) {
                Some(Attack::Scorch) => theme::HEAT,
                Some(Attack::Laser) => theme::SIGHT,
                Some(Attack::Pierce) => theme::BEAM,
                None => theme::FRIEND,
            },
            Self::TooClose => theme::QUIET,
            Self::Behind(_) => theme::ENEMY,
            Self::OutsideCone => theme::WALL_SIDE,
            Self::OutOfRange => theme::TERRACE_EDGE,
        }
    }

    pub fn describe(self) -> String {
        let point = |at: Vec2| format!("({:.0}, {:.0})", at.x, at.y);
        match self {
            Self::Seen(act) => format!(
                "seen, in its {} band",
                act.weapon().map_or("Watch".into(), |weapon| format!("{:?}", weapon.attack))
            ),
            Self::TooClose => "too close: in its Blind band".into(),
            Self::Behind(shape) if shape.is_disc() => {
                format!("behind the rock at {}", point(shape.core.a))
            }
            Self::Behind(shape) => {
                format!("behind the wall {}–{}", point(shape.core.a), point(shape.core.b))
            }
            Self::OutsideCone => "outside its cone".into(),
            Self::OutOfRange => "out of range".into(),
        }
    }
}

/// The cross and dot products of a wall's direction with the way from its start to `point`.
/// A positive cross is to its left, and a positive dot is ahead of its start.
pub fn products(wall: Segment, point: Vec2) -> (f32, f32) {
    let (along, offset) = (wall.b - wall.a, point - wall.a);
    (along.perp_dot(offset), along.dot(offset))
}
