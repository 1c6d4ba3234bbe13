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

/// An action by the player. Orders are the only way in which a player changes a battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Order {
    /// Starts the next wave.
    Start,
    /// Undoes the last order given between waves.
    Undo,
    /// Builds a turret of the named kind. `facing` and `sweep` are in degrees.
    Build {
        kind: String,
        at: Vec2,
        #[serde(default = "right_angle")]
        facing: f32,
        #[serde(default = "right_angle")]
        sweep: f32,
    },
    /// Changes a turret's facing and sweep, both in degrees.
    Aim { turret: TurretId, facing: f32, sweep: f32 },
    /// During a wave, turns a turret toward `facing`, in degrees, whatever its sweep. It stays so
    /// until it is released, another turret is steered, or the wave ends.
    Steer { turret: TurretId, facing: f32 },
    /// Lets a steered turret return to its sweep.
    Release { turret: TurretId },
    /// Changes how a turret chooses between targets.
    Priority { turret: TurretId, priority: Priority },
    /// Buys the named upgrade for a turret.
    Upgrade { turret: TurretId, upgrade: String },
    /// Buys the named lens and fits it to a turret.
    Fit { turret: TurretId, lens: String },
    /// In a night, takes the named lens out of a turret, so that it can be fitted again for
    /// nothing.
    Unfit { turret: TurretId, lens: String },
    /// Removes a turret, for a refund.
    Sell { turret: TurretId },
    /// Builds a wall with its middle at `at`, running in the direction `angle`, in degrees.
    Barricade { at: Vec2, angle: f32 },
    /// Builds a mirror with its middle at `at`, running in the direction `angle`, in degrees.
    /// Mirrors and walls share one sequence of `BarricadeId`s.
    Mirror { at: Vec2, angle: f32 },
    /// Removes one of the player's walls or mirrors, for a refund.
    Dismantle { barricade: BarricadeId },
    /// Lights a flare during a wave.
    Flare { at: Vec2 },
    /// Buys one of the offers that a night's market shows, which count from 0.
    Pick {
        #[serde(deserialize_with = "whole")]
        offer: usize,
    },
    /// Replaces the market's offers with new ones. It cannot be undone, and nor can any order
    /// before it.
    Reroll,
    /// Keeps one offer through rerolls and into the next market, or lets go of it if it is being
    /// kept.
    Hold {
        #[serde(deserialize_with = "whole")]
        offer: usize,
    },
    /// Gives up the named charm, for a part of its price.
    SellCharm { charm: String },
    /// Pays to make the named charm stronger.
    UpgradeCharm { charm: String },
    /// Buys room for one more charm.
    BuySlot,
    /// Takes these credits when the wave ends. A rewind gives this order for the rerolls that it
    /// takes back, because the player has seen them.
    Forfeit {
        #[serde(deserialize_with = "whole")]
        credits: u64,
    },
    /// Spawns a troop of the named kind, in a sandbox only. If `at` is `None`, the troop enters at
    /// a random point of its kind's entry gate.
    AddTroop {
        kind: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Vec2>,
    },
    /// Gives a turret one more drone, in a sandbox only.
    AddDrone { turret: TurretId },
}

impl Order {
    /// Returns the order that builds a wall or a mirror, according to `material`.
    pub fn barricade(material: Material, at: Vec2, angle: f32) -> Self {
        match material {
            Material::Mirror => Self::Mirror { at, angle },
            _ => Self::Barricade { at, angle },
        }
    }

    /// Returns the material, position and angle if this order builds a wall or a mirror.
    pub fn as_barricade(&self) -> Option<(Material, Vec2, f32)> {
        match *self {
            Self::Barricade { at, angle } => Some((Material::Wall, at, angle)),
            Self::Mirror { at, angle } => Some((Material::Mirror, at, angle)),
            _ => None,
        }
    }

    /// Returns whether this order trades with the market of its own wave.
    pub fn is_trade(&self) -> bool {
        matches!(
            self,
            Self::Pick { .. }
                | Self::Reroll
                | Self::Hold { .. }
                | Self::SellCharm { .. }
                | Self::UpgradeCharm { .. }
                | Self::BuySlot
        )
    }

    /// Returns whether this order steers or releases a turret.
    pub fn is_steering(&self) -> bool {
        matches!(self, Self::Steer { .. } | Self::Release { .. })
    }

    /// Returns the id of the existing turret that this order acts on, if there is one.
    pub fn turret_mut(&mut self) -> Option<&mut TurretId> {
        use Order::*;

        match self {
            Aim { turret, .. }
            | Steer { turret, .. }
            | Release { turret }
            | Priority { turret, .. }
            | Upgrade { turret, .. }
            | Fit { turret, .. }
            | Unfit { turret, .. }
            | Sell { turret }
            | AddDrone { turret } => Some(turret),
            _ => None,
        }
    }
}

/// An order, with the wave and tick at which it is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimedOrder {
    /// The wave in or before which the order is given, counting from 1.
    #[serde(deserialize_with = "whole")]
    pub wave: u32,
    /// How many of the wave's ticks have run when the order is given.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub tick: Ticks,
    pub order: Order,
}

/// Tells serde to leave out a `tick` of 0.
fn is_zero(ticks: &Ticks) -> bool {
    ticks.0 == 0
}
