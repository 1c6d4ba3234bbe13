//! How a troop looks in the current frame, and a system parameter that finds newly entered bosses.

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

/// A troop is enlarged to a radius of this many pixels, but never to more than twice its size.
const MIN_SIZE: f32 = 8.5;
/// Minimum radius at which any troop is drawn, in pixels.
const SPECK: f32 = 1.1;

/// Everything that is needed to draw one troop in the current frame.
pub(super) struct Creature<'a> {
    pub kind: &'a TroopKind,
    pub color: LinearRgba,
    pub at: Vec2,
    /// The direction that the troop faces, as a unit vector.
    pub ahead: Vec2,
    /// Progress of the walk animation, in cycles.
    pub stride: f32,
    /// Remaining health, as a fraction of full health.
    pub health: f32,
    /// Whether the defence can see the troop. An unseen troop is drawn dark.
    pub is_seen: bool,
}

impl<'a> Creature<'a> {
    /// Creates the visual of a troop that is standing still at full health.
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

    /// Returns the radius at which the troop is drawn, where `pixel` is one pixel in field units.
    /// Most models are slimmer than the disc that the rules give them, so they are drawn larger.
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

    /// Returns the figure that the renderer draws for this troop. `pixel` is one pixel in field
    /// units.
    pub fn figure(&self, pixel: f32) -> Figure {
        Figure {
            degrees: angle::bearing(self.ahead),
            stride: self.stride,
            style: if self.is_seen { Style::SeenTroop } else { Style::UnseenTroop },
            ..Figure::new(self.kind.into(), self.at, self.size(pixel), self.color)
        }
    }
}

/// Returns the speed of a troop kind's walk animation, in cycles per second. Small and fast troops
/// step more quickly.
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
    /// Returns the id, kind and position of each boss that has just entered.
    pub fn iter(&self) -> impl Iterator<Item = (TroopId, &TroopKind, Vec2)> {
        self.added.iter().filter_map(|(troop, &Position(at))| {
            let kind = Some(self.battlefield.troop(troop.kind)).filter(|kind| kind.is_boss())?;
            // When a wave is resumed, a boss's entity may be new although it is far along its
            // route.
            let gate = self.spawn_queue.groups[usize::from(troop.group)].group.from.line;
            (gate.distance(at) < 2.0 * kind.radius).then_some((troop.id, kind, at))
        })
    }
}
