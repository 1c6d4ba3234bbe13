//! Ids of troops, turrets, barricades and drones. Unlike `Entity` values they are the same in every
//! run, so they can break ties deterministically.

use serde::{Deserialize, Serialize};

use crate::level::format::whole;

/// Identifies a troop. Ids count from 0 in order of spawning, across all waves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct TroopId(pub u32);

/// Identifies a turret. Ids count from 0: first the turrets in the level's file, then those that
/// the player builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TurretId(#[serde(deserialize_with = "whole")] pub u32);

/// Identifies a wall or mirror that the player has built. Ids count from 0 in order of building.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BarricadeId(#[serde(deserialize_with = "whole")] pub u32);

/// Identifies a drone. Ids restart from 0 in each wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct DroneId(pub u32);
