//! Where a battle is fought, and how far it has got.

use std::sync::Arc;

use bevy::prelude::*;

use super::Scenario;
use crate::level::{Level, Terrain, Ticks, TroopKind, TroopKindId};

#[derive(Resource, Clone)]
pub struct Battlefield {
    /// The level as its file defines it. It stays the same for the whole battle.
    pub level: Arc<Level>,
    /// The waves, troops and offers of this battle. In a night, it changes between waves.
    pub scenario: Arc<Scenario>,
    pub seed: u64,
    /// The level's map with the barricades that stand now. It changes only between waves.
    pub terrain: Arc<Terrain>,
}

impl Battlefield {
    /// Returns a kind of troop, with the numbers that it has in this battle.
    #[inline]
    pub fn troop(&self, id: TroopKindId) -> &TroopKind {
        self.scenario.units.troop(id)
    }
}

/// A resource and not a Bevy state, because it can change several times within a frame.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Nothing moves until the next wave is started.
    Waiting,
    Running,
    Won,
    Lost,
}

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum PhaseChanged {
    /// The battle was begun afresh, or wound back.
    Reset,
    Started,
    /// A wave ended, and another waits.
    Cleared,
    Won,
    Lost,
}

/// The tick in hand, counted from 1 in each wave.
#[derive(Resource, Clone, Copy, Default, Deref)]
pub struct TickCount(pub Ticks);

/// On everything that is cleared away between waves.
#[derive(Component, Default)]
pub struct OnField;
