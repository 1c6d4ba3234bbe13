//! Orders: the only way in which a player changes a battle.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    level::{
        Material, Priority, Ticks,
        format::{right_angle, whole},
    },
    sim::core::{BarricadeId, TurretId},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Order {
    Start,
    Undo,
    Build {
        kind: String,
        at: Vec2,
        #[serde(default = "right_angle")]
        facing: f32,
        #[serde(default = "right_angle")]
        sweep: f32,
    },
    Aim {
        turret: TurretId,
        facing: f32,
        sweep: f32,
    },
    Priority {
        turret: TurretId,
        priority: Priority,
    },
    Upgrade {
        turret: TurretId,
        upgrade: String,
    },
    /// Buys a lens for it.
    Fit {
        turret: TurretId,
        lens: String,
    },
    Sell {
        turret: TurretId,
    },
    /// Its middle, and the direction that it runs in.
    Barricade {
        at: Vec2,
        angle: f32,
    },
    /// Likewise. It is numbered among the barricades.
    Mirror {
        at: Vec2,
        angle: f32,
    },
    Dismantle {
        barricade: BarricadeId,
    },
    Flare {
        at: Vec2,
    },
    /// Takes one of a night's offers, which count from 0.
    Pick {
        #[serde(deserialize_with = "whole")]
        offer: usize,
    },
    /// In a sandbox. Without a place, at a random point of the gate that its kind enters by.
    AddTroop {
        kind: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Vec2>,
    },
    AddDrone {
        turret: TurretId,
    },
}

impl Order {
    /// Puts up a wall or a mirror.
    pub fn barricade(material: Material, at: Vec2, angle: f32) -> Self {
        match material {
            Material::Mirror => Self::Mirror { at, angle },
            _ => Self::Barricade { at, angle },
        }
    }

    /// The reverse of [`Self::barricade`].
    pub fn as_barricade(&self) -> Option<(Material, Vec2, f32)> {
        match *self {
            Self::Barricade { at, angle } => Some((Material::Wall, at, angle)),
            Self::Mirror { at, angle } => Some((Material::Mirror, at, angle)),
            _ => None,
        }
    }

    /// The turret that it is about, if it is about one that stands.
    pub fn turret_mut(&mut self) -> Option<&mut TurretId> {
        use Order::*;

        match self {
            Aim { turret, .. }
            | Priority { turret, .. }
            | Upgrade { turret, .. }
            | Fit { turret, .. }
            | Sell { turret }
            | AddDrone { turret } => Some(turret),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimedOrder {
    /// From 1.
    #[serde(deserialize_with = "whole")]
    pub wave: u32,
    /// How many of the wave's ticks have run.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub tick: Ticks,
    pub order: Order,
}

fn is_zero(ticks: &Ticks) -> bool {
    ticks.0 == 0
}
