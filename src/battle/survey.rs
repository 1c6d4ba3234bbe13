//! The routes that a wave will take, found by walking a few of its troops through the real rules.

use std::sync::Arc;

use bevy::prelude::*;

use super::Battle;
use crate::{
    ground::{Region, Way},
    level::{Gait, Level, Ticks},
    sim::{
        Stage, Standing,
        gait::sneak,
        movement::Position,
        roster::{Entry, Party, Roster},
        troop::{Removed, Troop},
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
    stage: Stage,
    /// Routes that no turret can change.
    walked: Vec<Vec<Vec2>>,
    sneaks: Vec<Sneaks>,
}

/// Where some troops of one sneaking group start.
struct Sneaks {
    way: Arc<Way>,
    starts: Vec<(Vec2, Region)>,
}

impl Survey {
    /// Follows up to `per_group` troops of each group in the wave of `standing`.
    pub fn new(level: Arc<Level>, seed: u64, standing: &Standing, per_group: usize) -> Self {
        let mut battle = Battle::waiting(
            level,
            seed,
            Standing { turrets: Vec::new(), tally: default(), ..standing.clone() },
        );
        let stage = battle.world.resource::<Stage>().clone();
        let mut roster = battle.world.resource_mut::<Roster>();
        let (mut walkers, mut sneaks) = (Vec::new(), Vec::new());
        for (party, entries) in roster.parties.iter().zip(sample(&roster, per_group)) {
            match (stage.level.troop_kind(&party.group).gait, &party.way) {
                (Gait::Wander, _) => {}
                (Gait::Sneak, Some(way)) => sneaks.push(Sneaks {
                    way: way.clone(),
                    starts: entries.iter().map(|entry| party.settle(&stage, entry.place)).collect(),
                }),
                _ => walkers.extend(entries),
            }
        }
        let walked = walkers
            .iter()
            .map(|entry| {
                vec![roster.parties[usize::from(entry.party)].settle(&stage, entry.place).0]
            })
            .collect();
        roster.parties.iter_mut().for_each(|party| party.group.respawn = None);
        roster.entries = walkers.into();
        Self { walked: walk(battle, walked), sneaks, stage }
    }

    /// Every route, as points in order, with sneaks avoiding these `turrets`.
    pub fn routes(&self, turrets: &[&Turret]) -> Vec<Vec<Vec2>> {
        let sneaked = self.sneaks.iter().flat_map(|Sneaks { way, starts }| {
            let priced = sneak::price(way, &self.stage.terrain.scenery, turrets);
            starts.iter().map(move |&(start, region)| priced.route(0, start, region))
        });
        self.walked.iter().cloned().chain(sneaked).collect()
    }

    /// Whether the routes are the same wherever turrets look.
    pub fn is_fixed(&self) -> bool {
        self.sneaks.is_empty()
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }
}

/// By party: some of its real entries, spread across its gate, and some where it comes back.
fn sample(roster: &Roster, per_group: usize) -> Vec<Vec<Entry>> {
    let mut by_party = vec![Vec::new(); roster.parties.len().min(MOST_ROUTES)];
    let per_group = per_group.min(MOST_ROUTES / by_party.len().max(1));
    for entry in &roster.entries {
        if let Some(entries) = by_party.get_mut(usize::from(entry.party)) {
            entries.push(Entry { after: Ticks(0), ..*entry });
        }
    }
    let spread = |(entries, party): (Vec<Entry>, &Party)| {
        let mut entries = entries;
        entries
            .sort_by(|a, b| a.place.x.total_cmp(&b.place.x).then(a.place.y.total_cmp(&b.place.y)));
        let count = per_group.min(entries.len());
        let mut picked: Vec<_> =
            (0..count).map(|nth| entries[nth * (entries.len() - 1) / (count - 1).max(1)]).collect();
        if let Some(gate) = &party.group.respawn {
            let returns = picked.clone().into_iter().enumerate();
            picked.extend(returns.map(|(nth, entry)| Entry {
                place: gate.line.at((nth as f32 + 0.5) / count as f32),
                ..entry
            }));
        }
        picked.dedup_by(|a, b| a.place == b.place && !party.group.spread);
        picked
    };
    by_party.into_iter().zip(&roster.parties).map(spread).collect()
}

/// Extends `routes`, which are by troop id, until every troop has left.
fn walk(mut battle: Battle, mut routes: Vec<Vec<Vec2>>) -> Vec<Vec<Vec2>> {
    let mut troops = battle.world.query::<(&Troop, &Position)>();
    for _ in 0..LONGEST.0 {
        if battle.standing().tally.leaked >= routes.len() as u64 {
            break;
        }
        battle.step_regardless();
        for (troop, at) in troops.iter(&battle.world) {
            let route = &mut routes[troop.id.0 as usize];
            if route.last().is_none_or(|last| last.distance(at.0) >= STEP) {
                route.push(at.0);
            }
        }
        for gone in battle.world.resource::<Messages<Removed>>().iter_current_update_messages() {
            routes[gone.troop.id.0 as usize].push(gone.at);
        }
    }
    routes
}
