//! Our own ids. Unlike `Entity` values they are the same in every run, so they break ties.

use serde::{Deserialize, Serialize};

use crate::level::format::whole;

/// Counts from 0 in order of creation, across waves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct TroopId(pub u32);

/// Counts from 0: those in the level's file, then those built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TurretId(#[serde(deserialize_with = "whole")] pub u32);

/// Counts from 0 in order of building.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BarricadeId(#[serde(deserialize_with = "whole")] pub u32);

/// Counts from 0 in each wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct DroneId(pub u32);
