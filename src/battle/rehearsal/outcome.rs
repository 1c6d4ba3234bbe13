//! Plays the next wave in a world of its own, and records where each lane ends.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use bevy::prelude::*;

use super::{Lane, LaneEnd, LaneLeak};
use crate::{
    battle::Battle,
    geometry::Segment,
    level::Ticks,
    sim::{
        core::{Phase, Position, Scenario, TroopId},
        orders::BattleProgress,
        report::{Cause, Leak, LeakReport},
        troop::{Fate, Troop, TroopRemoved},
    },
};

/// A wave that lasts longer than this has no rehearsal.
const MAX_DURATION: Ticks = Ticks::from_seconds(900.0);
/// How many ticks pass between two points of a troop's path.
const PATH_INTERVAL: u32 = 6;
/// Maximum number of a leaking lane's side paths.
const MAX_SIDE_PATHS: usize = 10;
/// Two troops that enter nearer together than this, in field units, share one path.
const MIN_SIDE_PATH_SPACING: f32 = 45.0;
/// Maximum number of positions in `Rehearsal::falls`.
const MAX_FALLS: usize = 600;

/// How the next wave ends if the player gives no further orders.
///
/// The totals are exactly those of the real wave, which stops when the last life is lost. The lanes
/// are played on past that point, so that they show all that would get through.
pub struct Rehearsal {
    pub killed: u64,
    /// How many troops reach their exit, including those that cost no life.
    pub leaked: u64,
    pub lives_lost: u64,
    /// Whether the wave takes the last life.
    pub is_defeat: bool,
    pub lanes: Vec<Lane>,
    /// Where the troops are killed. For a horde, this is an even sample.
    pub falls: Vec<Vec2>,
}

/// What has become of one lane's troops so far.
#[derive(Default)]
struct LaneRecord {
    /// The best path to draw if no troop leaks, and its rank among the lane's paths.
    furthest: Option<(PathRank, Vec<Vec2>)>,
    /// For each main cause of leaks, how many troops it let through, and the first of them.
    leaks: BTreeMap<Cause, (u64, Leak)>,
    /// The sum, over all that leaked, of the fraction of health that each had left.
    health_left: f32,
    /// How many lives all the leaks cost.
    lives: u64,
    /// The paths of some that leaked, which start well apart from each other.
    leak_paths: Vec<Vec<Vec2>>,
}

/// Ranks the paths of a lane's troops. The greatest is drawn.
#[derive(PartialEq, PartialOrd)]
struct PathRank {
    has_reached_exit: bool,
    /// The path's length or, for offspring, which start at different places, the tick of its end.
    extent: f32,
}

impl Rehearsal {
    /// Plays the wave that `progress` is waiting for. Returns `None` if there is no such wave, if
    /// it never ends, or if `is_cancelled` returns true meanwhile.
    pub fn play(
        scenario: Arc<Scenario>,
        seed: u64,
        progress: BattleProgress,
        is_cancelled: impl Fn() -> bool,
    ) -> Option<Self> {
        let (wave, before, lives_lost_before) =
            (progress.wave, progress.tally, progress.lives_lost);
        scenario.waves.get(wave).filter(|wave| !wave.is_endless())?;
        let (mut lanes, lane_of_group) = Lane::all(&scenario, wave);
        let lane_of = |troop: Troop| lane_of_group[usize::from(troop.group)];
        let mut records = Vec::from_iter(lanes.iter().map(|_| LaneRecord::default()));
        let mut battle = Battle::before_wave(scenario, seed, progress);
        battle.world.insert_resource(LeakReport::for_player());
        let mut troops = battle.world.query::<(&Troop, &Position)>();
        let (mut paths, mut falls) = (HashMap::<TroopId, Vec<Vec2>>::new(), Vec::new());
        let mut at_defeat = None;

        for tick in 0.. {
            if tick >= MAX_DURATION.0 || is_cancelled() {
                return None;
            }
            battle.step_ignoring_defeat();
            if tick % PATH_INTERVAL == 0 {
                for (troop, position) in troops.iter(&battle.world) {
                    paths.entry(troop.id).or_default().push(position.0);
                }
            }
            let removals = battle.world.resource::<Messages<TroopRemoved>>();
            for removal in removals.iter_current_update_messages() {
                let (lane, mut path) =
                    (lane_of(removal.troop), paths.remove(&removal.troop.id).unwrap_or_default());
                path.push(removal.position);
                let length = Segment::polyline(&path).map(Segment::length).sum();
                let extent = if lanes[lane].is_offspring { tick as f32 } else { length };
                let has_reached_exit = removal.fate == Fate::Leaked;
                records[lane].add_path(PathRank { has_reached_exit, extent }, path);
                falls.extend((!has_reached_exit).then_some(removal.position));
            }
            for leak in battle.world.resource_mut::<LeakReport>().leaks.drain(..) {
                records[lane_of(leak.troop)].add_leak(leak);
            }
            if *battle.world.resource::<Phase>() == Phase::Lost && at_defeat.is_none() {
                at_defeat = Some(battle.progress().clone());
            }
            if battle.is_wave_over(wave) {
                break;
            }
        }

        lanes.iter_mut().zip(records).for_each(|(lane, record)| record.complete(lane));
        let after = at_defeat.as_ref().unwrap_or(battle.progress());
        Some(Self {
            killed: after.tally.killed - before.killed,
            leaked: after.tally.leaked - before.leaked,
            lives_lost: after.lives_lost - lives_lost_before,
            is_defeat: at_defeat.is_some(),
            lanes,
            falls: falls.iter().copied().step_by(falls.len().div_ceil(MAX_FALLS).max(1)).collect(),
        })
    }
}

impl LaneRecord {
    /// Keeps `path` if it outranks those recorded so far.
    fn add_path(&mut self, rank: PathRank, path: Vec<Vec2>) {
        if self.furthest.as_ref().is_none_or(|(best, _)| rank > *best) {
            self.furthest = Some((rank, path));
        }
    }

    /// Counts a troop that got through, and keeps its path if no similar one has been kept.
    fn add_leak(&mut self, leak: Leak) {
        let is_apart =
            |path: &Vec<Vec2>| path[0].distance(leak.trail[0].0) >= MIN_SIDE_PATH_SPACING;
        if self.leak_paths.len() < MAX_SIDE_PATHS && self.leak_paths.iter().all(is_apart) {
            self.leak_paths.push(leak.path());
        }
        self.health_left += leak.health_left;
        self.lives += u64::from(leak.lives);
        self.leaks.entry(leak.cause).or_insert((0, leak)).0 += 1;
    }

    /// Sets the path and the end of `lane`, once all its troops have left the field.
    fn complete(self, lane: &mut Lane) {
        let count: u64 = self.leaks.values().map(|(count, _)| count).sum();
        let health_left = self.health_left / count as f32;
        let commonest = self.leaks.into_values().max_by_key(|(count, _)| *count);
        (lane.end, lane.path) = match (commonest, self.furthest) {
            (Some((_, leak)), _) => (
                LaneEnd::Leaks(LaneLeak {
                    count,
                    lives: self.lives,
                    cause: leak.cause,
                    position: leak.cause_position(),
                    health_left,
                }),
                leak.path(),
            ),
            (None, Some((rank, path))) if rank.has_reached_exit => (LaneEnd::Passes, path),
            (None, furthest) => {
                (LaneEnd::Falls, furthest.map(|(_, path)| path).unwrap_or_default())
            }
        };
        lane.side_paths = self.leak_paths;
        lane.side_paths.retain(|path| path[0].distance(lane.path[0]) >= MIN_SIDE_PATH_SPACING);
    }
}
