//! The routes that a wave will take, found by walking a few of its troops through the real rules.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    battle::Battle,
    ground::{NavRoute, Region},
    level::{Gait, Level, Ticks},
    sim::{
        abilities::sneak,
        core::{Battlefield, Position},
        orders::BattleProgress,
        troop::{QueuedTroop, SpawnGroup, SpawnQueue, Troop, TroopRemoved},
        turret::Turret,
    },
};

/// The most routes in one survey, however many groups there are.
const MOST_ROUTES: usize = 120;
/// A walk is cut short after this long.
const LONGEST: Ticks = Ticks::from_seconds(300.0);
/// Units between a route's points.
const STEP: f32 = 4.0;

pub struct Survey {
    battlefield: Battlefield,
    /// Routes that no turret can change.
    walked: Vec<Vec<Vec2>>,
    sneaks: Vec<Sneaks>,
}

/// Where some troops of one sneaking group start.
struct Sneaks {
    nav_route: Arc<NavRoute>,
    starts: Vec<(Vec2, Region)>,
}

impl Survey {
    /// Follows up to `per_group` troops of each group in the wave of `progress`.
    pub fn new(level: Arc<Level>, seed: u64, progress: &BattleProgress, per_group: usize) -> Self {
        let mut battle = Battle::waiting(
            level,
            seed,
            BattleProgress { turrets: Vec::new(), tally: default(), ..progress.clone() },
        );
        let battlefield = battle.world.resource::<Battlefield>().clone();
        let mut spawn_queue = battle.world.resource_mut::<SpawnQueue>();
        let (mut walkers, mut sneaks) = (Vec::new(), Vec::new());
        for (spawn_group, entries) in spawn_queue.groups.iter().zip(sample(&spawn_queue, per_group))
        {
            match (battlefield.level.troop_kind(&spawn_group.group).gait, &spawn_group.nav_route) {
                (Gait::Wander, _) => {}
                (Gait::Sneak, Some(nav_route)) => sneaks.push(Sneaks {
                    nav_route: nav_route.clone(),
                    starts: entries
                        .iter()
                        .map(|entry| spawn_group.settle(&battlefield, entry.place))
                        .collect(),
                }),
                _ => walkers.extend(entries),
            }
        }
        let walked = walkers
            .iter()
            .map(|entry| {
                vec![
                    spawn_queue.groups[usize::from(entry.group)]
                        .settle(&battlefield, entry.place)
                        .0,
                ]
            })
            .collect();
        spawn_queue.groups.iter_mut().for_each(|spawn_group| spawn_group.group.respawn = None);
        spawn_queue.troops = walkers.into();
        Self { walked: walk(battle, walked), sneaks, battlefield }
    }

    /// Every route, as points in order, with sneaks avoiding these `turrets`.
    pub fn routes(&self, turrets: &[&Turret]) -> Vec<Vec<Vec2>> {
        let sneaked = self.sneaks.iter().flat_map(|Sneaks { nav_route, starts }| {
            let priced = sneak::price(nav_route, &self.battlefield.terrain.scenery, turrets);
            starts.iter().map(move |&(start, region)| priced.route(0, start, region))
        });
        self.walked.iter().cloned().chain(sneaked).collect()
    }

    /// Whether the routes are the same wherever turrets look.
    pub fn is_fixed(&self) -> bool {
        self.sneaks.is_empty()
    }

    pub fn battlefield(&self) -> &Battlefield {
        &self.battlefield
    }
}

/// By group: some of its real entries, spread across its gate, and some where it comes back.
fn sample(spawn_queue: &SpawnQueue, per_group: usize) -> Vec<Vec<QueuedTroop>> {
    let mut by_group = vec![Vec::new(); spawn_queue.groups.len().min(MOST_ROUTES)];
    let per_group = per_group.min(MOST_ROUTES / by_group.len().max(1));
    for entry in &spawn_queue.troops {
        if let Some(entries) = by_group.get_mut(usize::from(entry.group)) {
            entries.push(QueuedTroop { after: Ticks(0), ..*entry });
        }
    }
    let spread = |(entries, spawn_group): (Vec<QueuedTroop>, &SpawnGroup)| {
        let mut entries = entries;
        entries
            .sort_by(|a, b| a.place.x.total_cmp(&b.place.x).then(a.place.y.total_cmp(&b.place.y)));
        let count = per_group.min(entries.len());
        let mut picked: Vec<_> =
            (0..count).map(|nth| entries[nth * (entries.len() - 1) / (count - 1).max(1)]).collect();
        if let Some(gate) = &spawn_group.group.respawn {
            let returns = picked.clone().into_iter().enumerate();
            picked.extend(returns.map(|(nth, entry)| QueuedTroop {
                place: gate.line.at((nth as f32 + 0.5) / count as f32),
                ..entry
            }));
        }
        picked.dedup_by(|a, b| a.place == b.place && !spawn_group.group.spread);
        picked
    };
    by_group.into_iter().zip(&spawn_queue.groups).map(spread).collect()
}

/// Extends `routes`, which are by troop id, until every troop has left.
fn walk(mut battle: Battle, mut routes: Vec<Vec<Vec2>>) -> Vec<Vec<Vec2>> {
    let mut troops = battle.world.query::<(&Troop, &Position)>();
    for _ in 0..LONGEST.0 {
        if battle.progress().tally.leaked >= routes.len() as u64 {
            break;
        }
        battle.step_regardless();
        for (troop, at) in troops.iter(&battle.world) {
            let route = &mut routes[troop.id.0 as usize];
            if route.last().is_none_or(|last| last.distance(at.0) >= STEP) {
                route.push(at.0);
            }
        }
        for gone in battle.world.resource::<Messages<TroopRemoved>>().iter_current_update_messages()
        {
            routes[gone.troop.id.0 as usize].push(gone.at);
        }
    }
    routes
}
