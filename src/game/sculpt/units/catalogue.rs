//! Identifies each unit model by a small key, so that it can be requested and cached.

use bevy::prelude::*;

use super::{
    anatomy::{self, WalkPhase},
    beasts, props, turrets, walkers,
};
use crate::{
    game::sculpt::Model,
    level::{TroopKind, TroopShape, TurretShape},
};

/// A shield's arc is rounded to a multiple of this many degrees, so that similar kinds share a
/// model.
const SHIELD_STEP_DEGREES: f32 = 60.0;

/// Identifies the model of a troop, a part of a turret, or a prop. It holds no colour, because the
/// colour of a unit's kind is applied to the tinted parts when they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnitModel {
    Troop {
        shape: TroopShape,
        is_boss: bool,
        /// The arc of the troop's shield, in multiples of [`SHIELD_STEP_DEGREES`]. It is 0 for no
        /// shield.
        shield: u8,
    },
    /// The fixed base of a turret.
    Tower(TurretShape),
    /// The rotating part of a turret, with the index of its upgrade if it has one.
    Head(TurretShape, Option<u8>),
    Lens,
    Drone,
    Villager,
    /// A night's scout.
    Scout,
    /// A barricade, for icons only. On the field, barricades are baked into the land.
    Barricade,
    /// A mirror, for icons only. On the field, mirrors are baked into the land.
    Mirror,
}

impl From<&TroopKind> for UnitModel {
    fn from(kind: &TroopKind) -> Self {
        let steps = (kind.shield_arc() / SHIELD_STEP_DEGREES).round().max(1.0) as u8;
        let shield = if kind.shield_arc() > 0.0 { steps } else { 0 };
        Self::Troop { shape: kind.shape, is_boss: kind.is_boss(), shield }
    }
}

impl UnitModel {
    /// Returns the number of directions that the model can be drawn facing.
    pub fn direction_count(self) -> u32 {
        match self {
            Self::Troop { .. } | Self::Drone | Self::Scout => 16,
            Self::Villager => 8,
            Self::Head(TurretShape::Comb, _) => 1,
            Self::Head(..) => 48,
            Self::Tower(_) | Self::Lens | Self::Barricade | Self::Mirror => 1,
        }
    }

    /// Returns the number of frames in the model's animation cycle.
    pub fn frame_count(self) -> u32 {
        match self {
            Self::Troop { .. } | Self::Scout => 8,
            Self::Drone | Self::Villager => 4,
            _ => 1,
        }
    }

    /// Builds the model facing `degrees`, at the given `fraction` of its animation cycle.
    pub fn build(self, degrees: f32, fraction: f32) -> Model {
        let (mut rotated, phase) = (Model::default(), WalkPhase(fraction));
        rotated.placed(Vec3::ZERO, degrees, 1.0, |model| match self {
            Self::Troop { shape, is_boss, shield } => {
                let head = add_troop_body(model, shape, phase);
                let head = if is_boss { anatomy::add_boss_head(model, head, phase) } else { head };
                anatomy::add_face(model, head);
                if shield > 0 {
                    anatomy::add_shield(model, f32::from(shield) * SHIELD_STEP_DEGREES, phase);
                }
            }
            Self::Tower(shape) => turrets::tower(model, shape),
            Self::Head(shape, upgrade) => turrets::head(model, shape, upgrade),
            Self::Scout => {
                let head = walkers::scout(model, phase);
                anatomy::add_face(model, head);
            }
            Self::Lens => props::lens(model),
            Self::Drone => props::drone(model, phase),
            Self::Villager => props::villager(model, phase),
            Self::Barricade => props::barricade(model),
            Self::Mirror => props::mirror(model),
        });
        rotated
    }
}

/// Adds the body of the creature that stands for `shape`, and returns its head.
fn add_troop_body(model: &mut Model, shape: TroopShape, phase: WalkPhase) -> anatomy::Head {
    let build = match shape {
        TroopShape::Chevron => walkers::imp,
        TroopShape::Buckler => walkers::soldier,
        TroopShape::Block => walkers::golem,
        TroopShape::Cross => walkers::monk,
        TroopShape::Crown => walkers::wraith,
        TroopShape::Puff => walkers::puffball,
        TroopShape::Lens => walkers::stilted_eye,
        TroopShape::Dart => beasts::hound,
        TroopShape::Dot => beasts::mite,
        TroopShape::Star => beasts::wisp,
        TroopShape::Wing => beasts::wasp,
        TroopShape::Moth => beasts::moth,
        TroopShape::Kite => beasts::serpent,
        TroopShape::Shield => beasts::tortoise,
        TroopShape::Crescent => beasts::crab,
        TroopShape::Cluster => beasts::spider,
    };
    build(model, phase)
}
