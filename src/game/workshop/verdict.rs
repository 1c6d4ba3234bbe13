//! What a turret makes of one point, and where that point lies from a wall.

use bevy::prelude::*;

use crate::{
    game::{core::theme, ui::explain},
    geometry::{Capsule, Segment},
    level::{Act, Attack},
    sim::{core::Battlefield, turret::Turret},
    vision::{Eye, Hidden, Occluders},
};

#[derive(Clone, Copy)]
pub enum Verdict {
    /// In a band that sees, perhaps by a mirror at this point.
    Seen(Act, Option<Vec2>),
    /// Unseen, but where it could lob a shell.
    Shelled,
    TooClose,
    Behind(Capsule),
    OutsideCone,
    OutOfRange,
}

impl Verdict {
    pub fn of(occluders: Occluders, turret: &Turret, eye: &Eye, point: Vec2) -> Self {
        if let Some(view) = turret.best_sightline(eye, occluders, point) {
            return Self::Seen(turret.act(view), view.path.bounce);
        }
        match occluders.look(eye, point) {
            _ if turret.lob_line(point).is_some() => Self::Shelled,
            Err(Hidden::Range) => Self::OutOfRange,
            Err(Hidden::Cone) => Self::OutsideCone,
            Err(Hidden::Blocked) => {
                occluders.of(eye).blocker(turret.at, point).map_or(Self::OutOfRange, Self::Behind)
            }
            Ok(()) => Self::TooClose,
        }
    }

    /// From `eye` to the `point` that it is of, by the mirror if that is how it is seen.
    pub fn path_length(self, eye: Vec2, point: Vec2) -> f32 {
        match self {
            Self::Seen(_, Some(bounce)) => eye.distance(bounce) + bounce.distance(point),
            _ => eye.distance(point),
        }
    }

    /// Of several turrets' verdicts, the lowest is shown.
    pub fn rank(self) -> u8 {
        match self {
            Self::Seen(Act::Attack(_), _) => 0,
            Self::Seen(..) => 1,
            Self::Shelled | Self::TooClose => 2,
            Self::Behind(_) => 3,
            Self::OutsideCone => 4,
            Self::OutOfRange => 5,
        }
    }

    /// Whether the point is in the turret's cone and range, or where it could lob a shell.
    pub fn is_in_reach(self) -> bool {
        !matches!(self, Self::OutsideCone | Self::OutOfRange)
    }

    pub fn color(self) -> Color {
        match self {
            Self::Seen(act, _) => match act.weapon().map(|weapon| weapon.attack) {
                Some(Attack::Scorch | Attack::Lob) => theme::HEAT,
                Some(Attack::Laser) => theme::SIGHT,
                Some(Attack::Pierce) => theme::BEAM,
                None => theme::FRIEND,
            },
            Self::Shelled => theme::HEAT,
            Self::TooClose => theme::QUIET,
            Self::Behind(_) => theme::ENEMY,
            Self::OutsideCone => theme::WALL_SIDE,
            Self::OutOfRange => theme::TERRACE_EDGE,
        }
    }

    pub fn describe(self, battlefield: &Battlefield) -> String {
        let point = |at: Vec2| format!("({:.0}, {:.0})", at.x, at.y);
        match self {
            Self::Shelled => "in its Lob band: shelled if another eye sees it".into(),
            Self::Seen(act, bounce) => format!(
                "seen{}, in its {} band",
                bounce.map_or(String::new(), |at| format!(" by the mirror at {}", point(at))),
                explain::band_name(act)
            ),
            Self::TooClose => "too close: in its Blind band".into(),
            Self::Behind(shape) => match battlefield.level.map.material_of(shape) {
                Some(it) => format!(
                    "behind the {} {}–{}",
                    it.noun(),
                    point(shape.core.a),
                    point(shape.core.b)
                ),
                None => format!("behind the rock at {}", point(shape.core.a)),
            },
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
