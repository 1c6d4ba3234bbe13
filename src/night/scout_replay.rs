//! The paths of the troops that got furthest in one of the scout's trials, which the window replays
//! as ghosts.

use bevy::{platform::collections::HashMap, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    level::{Ticks, TroopKindId, Units},
    sim::{
        core::{Position, TickCount, TroopId},
        troop::Troop,
    },
};

/// How many troops a replay shows.
const MAX_GHOSTS: usize = 7;

/// The attack that the scout liked.
#[derive(Default)]
pub struct ScoutReplay {
    /// The troops that got furthest, furthest first.
    pub ghosts: Vec<Ghost>,
}

/// One troop of a trial.
pub struct Ghost {
    pub kind: TroopKindId,
    /// Where the troop was, once in each `ScoutReplay::INTERVAL`.
    pub path: Vec<Vec2>,
    /// The thousandths of its route that the troop covered.
    progress: u64,
}

/// A ghost as a save stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGhost {
    /// The name of its kind of troop.
    troop: String,
    /// Its path, in whole field units.
    path: Vec<IVec2>,
}

/// Follows the troops of a trial, to make its `ScoutReplay`.
#[derive(Resource, Default)]
pub struct ReplayRecorder {
    on_field: HashMap<TroopId, Ghost>,
    pub replay: ScoutReplay,
}

impl ScoutReplay {
    /// The time from one point of a ghost's path to the next.
    pub const INTERVAL: Ticks = Ticks(10);

    /// Restores a replay from a save, without any ghost whose kind is no longer in `units`.
    pub(super) fn from_saved(saved: &[SavedGhost], units: &Units) -> Self {
        let restore = |ghost: &SavedGhost| {
            let path = ghost.path.iter().map(|point| point.as_vec2()).collect();
            Some(Ghost { kind: units.troop_named(&ghost.troop)?, path, progress: 0 })
        };
        Self { ghosts: saved.iter().filter_map(restore).take(MAX_GHOSTS).collect() }
    }

    pub(super) fn to_saved(&self, units: &Units) -> Vec<SavedGhost> {
        let save = |ghost: &Ghost| SavedGhost {
            troop: units.troop(ghost.kind).name.clone(),
            path: ghost.path.iter().map(|point| point.round().as_ivec2()).collect(),
        };
        self.ghosts.iter().map(save).collect()
    }
}

impl ReplayRecorder {
    /// Ends the path of a troop that has left the field after `progress` thousandths of its route,
    /// and keeps it if it is among the furthest. Troops must be given in a fixed order.
    pub fn finish(&mut self, troop: TroopId, progress: u64) {
        let Some(ghost) = self.on_field.remove(&troop) else { return };
        let ghosts = &mut self.replay.ghosts;
        ghosts.insert(
            ghosts.partition_point(|other| other.progress >= progress),
            Ghost { progress, ..ghost },
        );
        ghosts.truncate(MAX_GHOSTS);
    }
}

/// Adds a point to the path of every troop, once in each interval.
pub fn record_paths(
    troops: Query<(&Troop, &Position)>,
    now: Res<TickCount>,
    mut recorder: ResMut<ReplayRecorder>,
) {
    if !now.0.0.is_multiple_of(ScoutReplay::INTERVAL.0) {
        return;
    }
    for (troop, position) in &troops {
        let new = || Ghost { kind: troop.kind, path: Vec::new(), progress: 0 };
        recorder.on_field.entry(troop.id).or_insert_with(new).path.push(position.0);
    }
}
