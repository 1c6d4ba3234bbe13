//! The scout: plays candidate waves against a copy of the defence, on other threads, and chooses one.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    thread::{self, JoinHandle},
};

use bevy::{
    prelude::*,
    tasks::{ParallelSlice, TaskPool},
};

use super::sighting::gap;
use crate::{
    level::{Group, Level, Ticks, TroopKindId},
    sim::{
        self,
        core::{Battlefield, Position, Tick, TickSystems},
        flow::{begin_battle, is_past, tidy},
        orders::{BattleProgress, History},
        report::LeakReport,
        troop::{Fate, Health, SpawnQueue, Spotted, Troop, Waypoints},
    },
};

/// A candidate that lasts longer is judged by what it has done so far.
const LONGEST_TRIAL: Ticks = Ticks::from_seconds(600.0);
/// Troops that the leak report judges in a tick.
const MOST_JUDGED: usize = 60;

/// Its threads stop soon after it is dropped.
pub struct Scout {
    thread: JoinHandle<Option<Choice>>,
    _interest: Arc<()>,
}

pub struct Choice {
    pub groups: Vec<Group>,
    /// What the enemy noticed, in a sentence.
    pub line: String,
}

/// What it is sent to find out.
pub struct Errand {
    /// Each with a level in which it is the wave that `defence` waits for.
    pub candidates: Vec<(Vec<Group>, Arc<Level>)>,
    pub defence: BattleProgress,
    pub seed: u64,
    pub cunning: f32,
}

/// What came of one candidate. All of it is in whole numbers, whose sums no order can change.
#[derive(Resource, Default)]
pub(super) struct Trial {
    /// The lives that leaks cost, by kind and by the gate that they came from.
    pub leaks: BTreeMap<(TroopKindId, Arc<str>), u64>,
    /// Health, times thousandths of the route covered.
    advance: u64,
    /// The gates from which any troop was ever seen.
    pub watched: BTreeSet<Arc<str>>,
}

impl Scout {
    pub fn send(errand: Errand) -> Self {
        let interest = Arc::new(());
        let watch = Arc::downgrade(&interest);
        // Not a task: it would keep one of the pool's few threads from the ribbon.
        let thread = thread::spawn(move || errand.run(&|| watch.strong_count() == 0));
        Self { thread, _interest: interest }
    }

    pub fn is_back(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for it if need be.
    pub fn hear(self) -> Option<Choice> {
        self.thread.join().ok().flatten()
    }
}

impl Errand {
    fn run(mut self, is_unwanted: &(impl Fn() -> bool + Sync)) -> Option<Choice> {
        let trials = self.candidates.par_chunk_map(&TaskPool::new(), 1, |_, one| {
            self.play(&one[0].1, None, is_unwanted).remove_resource::<Trial>().unwrap_or_default()
        });
        // The sort is stable, so ties keep the order that the seed gave.
        let mut order = Vec::from_iter(0..trials.len());
        order.sort_by_key(|&nth| (trials[nth].leaks.values().sum::<u64>(), trials[nth].advance));
        let chosen = order[(self.cunning * order.len().checked_sub(1)? as f32).round() as usize];

        // If the chosen one took no life, the line is of the worst.
        let told = if trials[chosen].leaks.is_empty() { *order.last()? } else { chosen };
        let level = &self.candidates[told].1;
        // The report costs more than the battle, so only that one is played with it.
        let why = || {
            let report = Some(LeakReport::sampling(MOST_JUDGED));
            self.play(level, report, is_unwanted).remove_resource().unwrap_or_default()
        };
        let line = match gap(&trials, told, &level.units, why) {
            Some(gap) if told == chosen => format!("They noticed that {gap}."),
            Some(gap) => format!("They held back a worse wave: {gap}."),
            None => "They found no gap.".into(),
        };
        Some(Choice { groups: self.candidates.swap_remove(chosen).0, line })
    }

    fn play(
        &self,
        level: &Arc<Level>,
        report: Option<LeakReport>,
        is_unwanted: impl Fn() -> bool,
    ) -> World {
        let mut world = sim::headless(|app| {
            app.init_resource::<Trial>().add_systems(Tick, tally_hurt.in_set(TickSystems::Record));
        });
        begin_battle(
            &mut world,
            level.clone(),
            self.seed,
            self.defence.clone(),
            History::default(),
        );
        if let Some(report) = report {
            world.insert_resource(report);
        }
        for _ in 0..LONGEST_TRIAL.0 {
            if is_past(&world, self.defence.wave) || is_unwanted() {
                break;
            }
            tidy(&mut world);
            world.run_schedule(Tick);
        }
        world
    }
}

fn tally_hurt(
    troops: Query<
        (&Troop, &Position, &Health, &Waypoints, &Spotted),
        Or<(Changed<Health>, Changed<Waypoints>)>,
    >,
    battlefield: Res<Battlefield>,
    spawn_queue: Res<SpawnQueue>,
    mut trial: ResMut<Trial>,
) {
    for (troop, at, health, waypoints, spotted) in &troops {
        let Some(fate) = Fate::of(health, Some(waypoints)) else { continue };
        let (kind, spawn_group) =
            (battlefield.level.units.troop(troop.kind), spawn_queue.group_of(troop));
        let (group, gate) = (&spawn_group.group, &spawn_group.group.from);
        if spotted.last_seen > Ticks(0) {
            trial.watched.insert(gate.name.clone());
        }
        // A lure is meant to be let pass.
        if kind.lives == 0 {
            continue;
        }
        let covered = if fate == Fate::Leaked {
            *trial.leaks.entry((troop.kind, gate.name.clone())).or_default() +=
                u64::from(kind.leak_cost(health.0));
            1.0
        } else {
            let (start, region) = spawn_group.settle(&battlefield, gate.line.at(0.5));
            let whole = Waypoints::new(group, 0, region, 0.5).distance_left(spawn_group, start);
            (1.0 - waypoints.distance_left(spawn_group, at.0) / whole).clamp(0.0, 1.0)
        };
        trial.advance += u64::from(kind.health) * (1000.0 * covered) as u64;
    }
}
