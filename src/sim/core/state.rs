//! Resources that describe the current battle: its level, phase and tick.

use std::sync::Arc;

use bevy::prelude::*;

use super::Scenario;
use crate::level::{Level, Terrain, Ticks, TroopKind, TroopKindId};

/// The setting of the current battle: its level, scenario, seed and terrain.
#[derive(Resource, Clone)]
pub struct Battlefield {
    /// The level as its file defines it. It stays the same for the whole battle.
    pub level: Arc<Level>,
    /// The waves, troops and offers of this battle. In a night, it changes between waves.
    pub scenario: Arc<Scenario>,
    /// The seed for the battle's random numbers.
    pub seed: u64,
    /// The level's map with the current barricades. It changes only between waves.
    pub terrain: Arc<Terrain>,
}

impl Battlefield {
    /// Returns a kind of troop, with the stats that it has in this battle.
    #[inline]
    pub fn troop_kind(&self, id: TroopKindId) -> &TroopKind {
        self.scenario.units.troop(id)
    }
}

/// Whether the battle is between waves, in a wave, or over. It is a resource rather than a Bevy
/// state because it can change several times within a frame.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Nothing moves until the next wave is started.
    Waiting,
    /// A wave is in progress.
    Running,
    Won,
    Lost,
}

/// Message sent when the battle's `Phase` changes, or the battle is reset.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum PhaseChanged {
    /// A battle was begun, or was rewound to an earlier wave.
    Reset,
    /// A wave started.
    Started,
    /// A wave ended, and there is another to come.
    Cleared,
    Won,
    Lost,
}

/// The number of the current tick, counted from 1 in each wave. It is 0 between waves.
#[derive(Resource, Clone, Copy, Default, Deref)]
pub struct TickCount(pub Ticks);

/// Marks an entity that is despawned whenever the field is reset, such as between waves.
#[derive(Component, Default)]
pub struct OnField;
