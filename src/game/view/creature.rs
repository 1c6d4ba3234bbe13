//! A troop as it is to be drawn in this frame.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        core::theme,
        paint::{Figure, Style},
    },
    geometry::angle,
    level::{Gait, TroopKind, TroopShape},
    sim::{
        core::{Battlefield, Position, TroopId},
        troop::{SpawnQueue, Troop},
    },
};

/// A figure's radius is at least this many pixels, if that does not more than double it.
const MIN_SIZE: f32 = 8.5;
/// Even the smallest is this many pixels.
const SPECK: f32 = 1.1;

pub(super) struct Creature<'a> {
    pub kind: &'a TroopKind,
    pub color: LinearRgba,
    pub at: Vec2,
    /// A unit vector.
    pub ahead: Vec2,
    /// How many cycles of its walk it has made.
    pub stride: f32,
    /// A share of its whole health.
    pub health: f32,
    pub is_seen: bool,
}

impl<'a> Creature<'a> {
    /// Unhurt, and standing.
    pub fn still(kind: &'a TroopKind, at: Vec2, ahead: Vec2, is_seen: bool) -> Self {
        Self {
            kind,
            color: theme::color(kind.color).into(),
            at,
            ahead,
            stride: 0.0,
            health: 1.0,
            is_seen,
        }
    }

    /// Its radius as it is drawn, where `pixel` is one pixel in field units. Most models are slighter
    /// than the disc that the rules give them, and so are drawn larger.
    pub fn size(&self, pixel: f32) -> f32 {
        let TroopKind { shape, radius, .. } = *self.kind;
        let body = match shape {
            TroopShape::Dot => return (1.25 * radius).max(SPECK * pixel),
            TroopShape::Shield | TroopShape::Cluster => 1.1 * radius,
            TroopShape::Dart | TroopShape::Kite => radius + radius.min(5.5),
            _ => radius + (0.8 * radius).min(4.0),
        };
        let body = body * if self.kind.is_boss() { 1.3 } else { 1.0 };
        body.max((MIN_SIZE * pixel).min(2.0 * body)).max(SPECK * pixel)
    }

    pub fn figure(&self, pixel: f32) -> Figure {
        Figure {
            degrees: angle::bearing(self.ahead),
            stride: self.stride,
            style: if self.is_seen { Style::SeenTroop } else { Style::UnseenTroop },
            ..Figure::new(self.kind.into(), self.at, self.size(pixel), self.color)
        }
    }
}

/// Cycles of its walk a second. Short legs and high speeds both make it quicker.
pub(super) fn cadence(kind: &TroopKind) -> f32 {
    match kind.gait {
        Gait::Fly => 3.5,
        _ => (kind.speed / (3.0 * kind.radius + 8.0)).clamp(0.7, 3.2),
    }
}

/// The bosses that have come through their gates since this system last ran.
#[derive(SystemParam)]
pub struct NewBosses<'w, 's> {
    added: Query<'w, 's, (&'static Troop, &'static Position), Added<Troop>>,
    battlefield: Res<'w, Battlefield>,
    spawn_queue: Res<'w, SpawnQueue>,
}

impl NewBosses<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = (TroopId, &TroopKind, Vec2)> {
        self.added.iter().filter_map(|(troop, &Position(at))| {
            let kind = Some(self.battlefield.troop(troop.kind)).filter(|kind| kind.is_boss())?;
            // When a wave is resumed, a boss may be new to the window but far along its way.
            let gate = self.spawn_queue.groups[usize::from(troop.group)].group.from.line;
            (gate.distance(at) < 2.0 * kind.radius).then_some((troop.id, kind, at))
        })
    }
}
