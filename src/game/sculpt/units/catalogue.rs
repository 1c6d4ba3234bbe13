//! Names each model, so that it can be asked for and cached.

use bevy::prelude::*;

use super::{
    anatomy::{self, Stride},
    beasts, props, turrets, walkers,
};
use crate::{
    game::sculpt::Model,
    level::{TroopKind, TroopShape, TurretShape},
};

/// A shield's arc is drawn to the nearest multiple of this, in degrees.
const SHIELD_STEP: f32 = 60.0;

/// It has no colour: a kind's own is given to its tinted parts as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnitModel {
    Troop {
        shape: TroopShape,
        is_boss: bool,
        /// The arc of its shield, in [`SHIELD_STEP`]s.
        shield: u8,
    },
    /// The part of a turret that stands still.
    Tower(TurretShape),
    /// The part that turns, with the index of its upgrade.
    Head(TurretShape, Option<u8>),
    Lens,
    Drone,
    Villager,
    /// These two are for icons. On the field they are part of the land.
    Barricade,
    Mirror,
}

impl From<&TroopKind> for UnitModel {
    fn from(kind: &TroopKind) -> Self {
        let steps = (kind.shield / SHIELD_STEP).round().max(1.0) as u8;
        let shield = if kind.shield > 0.0 { steps } else { 0 };
        Self::Troop { shape: kind.shape, is_boss: kind.boss, shield }
    }
}

impl UnitModel {
    /// How many directions it is drawn facing.
    pub fn directions(self) -> u32 {
        match self {
            Self::Troop { .. } | Self::Drone => 16,
            Self::Villager => 8,
            Self::Head(TurretShape::Comb, _) => 1,
            Self::Head(..) => 48,
            Self::Tower(_) | Self::Lens | Self::Barricade | Self::Mirror => 1,
        }
    }

    /// How many frames its stride has.
    pub fn frames(self) -> u32 {
        match self {
            Self::Troop { .. } => 8,
            Self::Drone | Self::Villager => 4,
            _ => 1,
        }
    }

    /// Facing `degrees`, and a `share` of the way through its stride.
    pub fn build(self, degrees: f32, share: f32) -> Model {
        let (mut whole, stride) = (Model::default(), Stride(share));
        whole.placed(Vec3::ZERO, degrees, 1.0, |model| match self {
            Self::Troop { shape, is_boss, shield } => {
                let head = troop(model, shape, stride);
                let head = if is_boss { anatomy::boss_head(model, head, stride) } else { head };
                anatomy::face(model, head);
                if shield > 0 {
                    anatomy::shield(model, f32::from(shield) * SHIELD_STEP, stride);
                }
            }
            Self::Tower(shape) => turrets::tower(model, shape),
            Self::Head(shape, upgrade) => turrets::head(model, shape, upgrade),
            Self::Lens => props::lens(model),
            Self::Drone => props::drone(model, stride),
            Self::Villager => props::villager(model, stride),
            Self::Barricade => props::barricade(model),
            Self::Mirror => props::mirror(model),
        });
        whole
    }
}

fn troop(model: &mut Model, shape: TroopShape, stride: Stride) -> anatomy::Head {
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
        TroopShape::Kite => beasts::serpent,
        TroopShape::Shield => beasts::tortoise,
        TroopShape::Crescent => beasts::crab,
        TroopShape::Cluster => beasts::spider,
    };
    build(model, stride)
}
