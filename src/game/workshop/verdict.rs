//! Whether a turret can see a point and why, and which side of a wall a point is on.

use bevy::prelude::*;

use crate::{
    game::{core::theme, ui::explain},
    geometry::{Capsule, Segment},
    level::{Act, Attack},
    sim::{core::Battlefield, turret::Turret},
    vision::{Bounces, Eye, Hidden, Occluders},
};

/// Whether one turret can see a point, or the reason that it cannot.
#[derive(Clone, Copy)]
pub enum SightVerdict {
    /// Visible, in a band with this act. The line of sight may bounce off mirrors.
    Seen(Act, Bounces),
    /// Not visible, but within a band in which the turret can lob shells.
    Shelled,
    /// In clear view, but within the turret's blind band.
    TooClose,
    /// Hidden behind this obstacle.
    Behind(Capsule),
    OutsideCone,
    OutOfRange,
}

impl SightVerdict {
    /// Tests whether `turret`, looking through `eye`, can see `point`.
    pub fn evaluate(occluders: Occluders, turret: &Turret, eye: &Eye, point: Vec2) -> Self {
        if let Some(sightline) = turret.sight(eye, occluders).best_line(point) {
            return Self::Seen(turret.act(sightline), sightline.path.bounces);
        }
        match occluders.look(eye, point) {
            _ if turret.mortar_sightline(point).is_some() => Self::Shelled,
            Err(Hidden::Range) => Self::OutOfRange,
            Err(Hidden::Cone) => Self::OutsideCone,
            Err(Hidden::Blocked) => occluders
                .for_eye(eye)
                .find_blocker(turret.position, point)
                .map_or(Self::OutOfRange, Self::Behind),
            Ok(()) => Self::TooClose,
        }
    }

    /// Returns the length of the line of sight from `eye` to `point`, by way of any mirrors.
    pub fn path_length(self, eye: Vec2, point: Vec2) -> f32 {
        match self {
            Self::Seen(_, bounces) => {
                Segment::polyline(&bounces.between(eye, point)).map(Segment::length).sum()
            }
            _ => eye.distance(point),
        }
    }

    /// Returns a sort key that is lower the closer the turret is to attacking the point. Of several
    /// turrets' verdicts, the lowest is shown.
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

    /// Returns the colour of this verdict in the probe and the Sight overlay.
    pub fn color(self) -> Color {
        match self {
            Self::Seen(act, _) => match act.weapon().map(|weapon| weapon.attack) {
                Some(Attack::Scorch | Attack::Lob) => theme::HEAT,
                Some(Attack::Laser) => theme::SIGHT,
                Some(Attack::Pierce) => theme::BEAM,
                None => theme::FRIEND,
            },
            Self::Shelled => theme::HEAT,
            Self::TooClose => theme::MUTED_TEXT,
            Self::Behind(_) => theme::ENEMY,
            Self::OutsideCone => theme::WALL_SIDE,
            Self::OutOfRange => theme::TERRACE_EDGE,
        }
    }

    /// Returns the phrase that the probe shows for this verdict, such as "outside its cone".
    pub fn describe(self, battlefield: &Battlefield) -> String {
        let format_point = |at: Vec2| format!("({:.0}, {:.0})", at.x, at.y);
        match self {
            Self::Shelled => "in its Lob band: shelled if another eye sees it".into(),
            Self::Seen(act, bounces) => {
                let mirrors =
                    bounces.iter().map(|&at| format!(" by the mirror at {}", format_point(at)));
                format!(
                    "seen{}, in its {} band",
                    Vec::from_iter(mirrors).join(", then"),
                    explain::band_name(act)
                )
            }
            Self::TooClose => "too close: in its Blind band".into(),
            Self::Behind(shape) => match battlefield.level.map.material_of(shape) {
                Some(material) => format!(
                    "behind the {} {}–{}",
                    material.noun(),
                    format_point(shape.core.a),
                    format_point(shape.core.b)
                ),
                None => format!("behind the rock at {}", format_point(shape.core.a)),
            },
            Self::OutsideCone => "outside its cone".into(),
            Self::OutOfRange => "out of range".into(),
        }
    }
}

/// Returns the cross and dot products of a wall's direction with the offset from its start to
/// `point`. A positive cross means left of the wall, and a positive dot means ahead of its start.
pub fn cross_and_dot(wall: Segment, point: Vec2) -> (f32, f32) {
    let (along, offset) = (wall.b - wall.a, point - wall.a);
    (along.perp_dot(offset), along.dot(offset))
}
