//! Orders: the only way in which a player changes a battle.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    level::{
        Priority, Ticks,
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
    Sell {
        turret: TurretId,
    },
    /// Its middle, and the direction that it runs in.
    Barricade {
        at: Vec2,
        angle: f32,
    },
    Dismantle {
        barricade: BarricadeId,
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
    /// The turret that it is about, if it is about one that stands.
    pub fn turret_mut(&mut self) -> Option<&mut TurretId> {
        use Order::*;

        match self {
            Aim { turret, .. }
            | Priority { turret, .. }
            | Upgrade { turret, .. }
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
