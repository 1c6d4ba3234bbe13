//! The paths of the troops that got furthest in one of the scout's trials, which the window replays
//! as ghosts.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    level::{Ticks, TroopKindId},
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

/// Follows the troops of a trial, to make its `ScoutReplay`.
#[derive(Resource, Default)]
pub struct ReplayRecorder {
    on_field: HashMap<TroopId, Ghost>,
    pub replay: ScoutReplay,
}

impl ScoutReplay {
    /// The time from one point of a ghost's path to the next.
    pub const INTERVAL: Ticks = Ticks(10);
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
