//! How a troop looks in the current frame, and a system parameter that finds newly entered bosses.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        core::theme,
        paint::{Figure, FigureStyle},
    },
    geometry::angle,
    level::{Gait, TroopKind, TroopShape},
    sim::{
        core::{Battlefield, Position, TroopId},
        troop::{SpawnQueue, Troop},
    },
};

/// A troop is enlarged to a radius of this many pixels, but never to more than twice its size.
const PREFERRED_RADIUS_PIXELS: f32 = 8.5;
/// Minimum radius at which any troop is drawn, in pixels.
const MIN_RADIUS_PIXELS: f32 = 1.1;

/// Everything that is needed to draw one troop in the current frame.
pub(super) struct TroopVisual<'a> {
    pub kind: &'a TroopKind,
    /// The colour of the troop's kind.
    pub color: LinearRgba,
    /// Where the troop is drawn on the field, which may be between its positions in two ticks.
    pub at: Vec2,
    /// The direction that the troop faces, as a unit vector.
    pub facing: Vec2,
    /// Progress of the walk animation, in cycles.
    pub walk_phase: f32,
    /// Remaining health, as a fraction of full health.
    pub health_fraction: f32,
    /// Whether the defence can see the troop. An unseen troop is drawn dark.
    pub is_seen: bool,
}

impl<'a> TroopVisual<'a> {
    /// Creates the visual of a troop that is standing still at full health.
    pub fn standing(kind: &'a TroopKind, at: Vec2, facing: Vec2, is_seen: bool) -> Self {
        Self {
            kind,
            color: theme::color(kind.color).into(),
            at,
            facing,
            walk_phase: 0.0,
            health_fraction: 1.0,
            is_seen,
        }
    }

    /// Returns the radius at which the troop is drawn, where `pixel` is one pixel in field units.
    /// Most models are slimmer than the disc that the rules give them, so they are drawn larger.
    pub fn drawn_radius(&self, pixel: f32) -> f32 {
        let TroopKind { shape, radius, .. } = *self.kind;
        let body_radius = match shape {
            TroopShape::Dot => return (1.25 * radius).max(MIN_RADIUS_PIXELS * pixel),
            TroopShape::Shield | TroopShape::Cluster => 1.1 * radius,
            TroopShape::Dart | TroopShape::Kite => radius + radius.min(5.5),
            _ => radius + (0.8 * radius).min(4.0),
        };
        let body_radius = body_radius * if self.kind.is_boss() { 1.3 } else { 1.0 };
        body_radius
            .max((PREFERRED_RADIUS_PIXELS * pixel).min(2.0 * body_radius))
            .max(MIN_RADIUS_PIXELS * pixel)
    }

    /// Returns the figure that the renderer draws for this troop. `pixel` is one pixel in field
    /// units.
    pub fn figure(&self, pixel: f32) -> Figure {
        Figure {
            facing_degrees: angle::bearing(self.facing),
            walk_cycles: self.walk_phase,
            style: if self.is_seen { FigureStyle::SeenTroop } else { FigureStyle::UnseenTroop },
            ..Figure::new(self.kind.into(), self.at, self.drawn_radius(pixel), self.color)
        }
    }
}

/// Returns the speed of a troop kind's walk animation, in cycles per second. Small and fast troops
/// step more quickly.
pub(super) fn walk_cycles_per_second(kind: &TroopKind) -> f32 {
    match kind.gait {
        Gait::Fly => 3.5,
        _ => (kind.speed / (3.0 * kind.radius + 8.0)).clamp(0.7, 3.2),
    }
}

/// The bosses that have come through their gates since this system last ran.
#[derive(SystemParam)]
pub struct NewBosses<'w, 's> {
    /// The troops of any kind that were spawned since this system last ran.
    added: Query<'w, 's, (&'static Troop, &'static Position), Added<Troop>>,
    battlefield: Res<'w, Battlefield>,
    spawn_queue: Res<'w, SpawnQueue>,
}

impl NewBosses<'_, '_> {
    /// Returns the id, kind and position of each boss that has just entered.
    pub fn iter(&self) -> impl Iterator<Item = (TroopId, &TroopKind, Vec2)> {
        self.added.iter().filter_map(|(troop, &Position(at))| {
            let kind =
                Some(self.battlefield.troop_kind(troop.kind)).filter(|kind| kind.is_boss())?;
            // When a wave is resumed, a boss's entity may be new although it is far along its
            // route.
            let gate = self.spawn_queue.groups[usize::from(troop.group)].group.from.line;
            (gate.distance(at) < 2.0 * kind.radius).then_some((troop.id, kind, at))
        })
    }
}
