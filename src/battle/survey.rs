//! The routes that a wave will take, found by walking a few of its troops through the real rules.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    battle::Battle,
    geometry::Segment,
    ground::{NavRoute, Region},
    level::{Gait, TICKS_PER_SECOND, Ticks, TroopKindId, Units},
    sim::{
        abilities::sneak,
        core::{Battlefield, Position, Scenario},
        orders::BattleProgress,
        troop::{QueuedTroop, SpawnGroup, SpawnQueue, Troop, TroopRemoved},
        turret::Turret,
    },
};

/// Maximum number of troops that a sampled survey follows. It also limits the extra routes of
/// summoned troops.
const MAX_SAMPLED_TROOPS: usize = 120;
/// Maximum number of troops that `Survey::of_every_route` follows.
const MAX_ROUTES: usize = 240;
/// The time after which a survey stops following its troops.
pub const MAX_SURVEY_DURATION: Ticks = Ticks::from_seconds(300.0);
/// The distance between the points of a route, in world units.
const POINT_SPACING: f32 = 3.0;

/// The routes that a wave's troops take, found by simulating some of them with no turrets on the
/// field.
pub struct Survey {
    /// The level, seed and terrain that the routes were surveyed on.
    battlefield: Battlefield,
    /// The routes that do not depend on where turrets look.
    fixed_routes: Vec<Route>,
    /// The sneaks, whose routes depend on the turrets and so are computed on demand.
    sneaks: Vec<SneakGroup>,
}

/// The path of one troop across the field, with its timing.
#[derive(Clone)]
pub struct Route {
    pub kind: TroopKindId,
    /// An index into the groups of the wave's [`SpawnQueue`].
    pub group: u16,
    /// The troop's positions along the route, in the order that it reaches them.
    pub points: Vec<Vec2>,
    /// The tick at which the troop reaches each of `points`.
    pub ticks: Vec<f32>,
}

/// The surveyed sneaks that share one navigation route.
struct SneakGroup {
    /// The ways to the sneaks' gates, before any weighting by where turrets look.
    nav_route: Arc<NavRoute>,
    starts: Vec<SneakStart>,
}

/// Where one surveyed sneak enters the field, and what is needed to work out its route.
struct SneakStart {
    at: Vec2,
    /// The connected area of walkable ground that the sneak starts in.
    region: Region,
    kind: TroopKindId,
    /// An index into the groups of the wave's [`SpawnQueue`].
    group: u16,
    /// The speed in world units per tick.
    speed: f32,
}

impl Survey {
    /// Surveys the next wave of `progress`, following up to `per_group` troops from each group.
    pub fn new(
        scenario: Arc<Scenario>,
        seed: u64,
        progress: &BattleProgress,
        per_group: usize,
    ) -> Self {
        Self::survey_troops(scenario, seed, progress, |queue| {
            sample_troops(queue, per_group, MAX_SAMPLED_TROOPS)
        })
    }

    /// Surveys the next wave of `progress`, following every troop that could take a different
    /// route, up to `MAX_ROUTES`.
    pub fn of_every_route(scenario: Arc<Scenario>, seed: u64, progress: &BattleProgress) -> Self {
        Self::survey_troops(scenario, seed, progress, |queue| {
            sample_troops(queue, MAX_ROUTES, MAX_ROUTES)
        })
    }

    /// Surveys the troops that `pick` selects from the wave's spawn queue. Wandering troops are
    /// skipped.
    fn survey_troops(
        scenario: Arc<Scenario>,
        seed: u64,
        progress: &BattleProgress,
        pick: impl Fn(&SpawnQueue) -> Vec<QueuedTroop>,
    ) -> Self {
        let unarmed = BattleProgress { turrets: Vec::new(), tally: default(), ..progress.clone() };
        let mut battle = Battle::before_wave(scenario, seed, unarmed);
        let battlefield = battle.world.resource::<Battlefield>().clone();
        let mut spawn_queue = battle.world.resource_mut::<SpawnQueue>();
        let (mut walkers, mut fixed_routes, mut sneaks) =
            (Vec::new(), Vec::new(), Vec::<SneakGroup>::new());
        // No troop dies in a survey, so the offspring that a troop would split into walk its whole
        // route beside it.
        let picked = pick(&spawn_queue).into_iter().flat_map(|queued| {
            let split = split_groups(&spawn_queue, queued.group, &battlefield.scenario.units);
            [queued.group]
                .into_iter()
                .chain(split)
                .map(move |group| QueuedTroop { group, ..queued })
        });
        for queued in Vec::from_iter(picked) {
            let spawn_group = &spawn_queue.groups[usize::from(queued.group)];
            let group = &spawn_group.group;
            let (at, region) = spawn_group.resolve_spawn_position(&battlefield, queued.position);
            let kind = battlefield.troop_kind(group.troop);
            match (kind.gait, &spawn_group.nav_route) {
                (Gait::Wander, _) => {}
                (Gait::Sneak, Some(nav_route)) => {
                    let speed = kind.speed * group.pace / TICKS_PER_SECOND;
                    let start =
                        SneakStart { at, region, kind: group.troop, group: queued.group, speed };
                    // Sneaks that share one `NavRoute` are searched together.
                    match sneaks.iter_mut().find(|sneaks| Arc::ptr_eq(&sneaks.nav_route, nav_route))
                    {
                        Some(sneaks) => sneaks.starts.push(start),
                        None => sneaks
                            .push(SneakGroup { nav_route: nav_route.clone(), starts: vec![start] }),
                    }
                }
                _ => {
                    walkers.push(queued);
                    fixed_routes.push(Route {
                        kind: group.troop,
                        group: queued.group,
                        points: vec![at],
                        ticks: vec![0.0],
                    });
                }
            }
        }
        spawn_queue.groups.iter_mut().for_each(|spawn_group| spawn_group.group.respawn = None);
        spawn_queue.troops = walkers.into();
        // The sampled troops all enter at once, and must not get in each other's way.
        spawn_queue.is_crowd = false;
        Self { fixed_routes: record_routes(battle, fixed_routes), sneaks, battlefield }
    }

    /// Returns every route with its timing. Sneaks avoid the sight of `turrets`.
    pub fn timed_routes(&self, turrets: &[&Turret]) -> Vec<Route> {
        self.fixed_routes.iter().cloned().chain(self.sneak_routes(turrets)).collect()
    }

    /// Returns the routes that do not depend on where turrets look.
    pub fn fixed_routes(&self) -> &[Route] {
        &self.fixed_routes
    }

    /// Returns the routes that the sneaks take to avoid the sight of `turrets`.
    pub fn sneak_routes(&self, turrets: &[&Turret]) -> impl Iterator<Item = Route> {
        let map = &self.battlefield.level.map;
        self.sneaks.iter().flat_map(move |SneakGroup { nav_route, starts }| {
            let cost_field =
                sneak::weighted_route(nav_route, &self.battlefield.terrain.scenery, turrets);
            starts.iter().map(move |&SneakStart { at, region, kind, group, speed }| {
                let mut route = Route { kind, group, points: vec![at], ticks: vec![0.0] };
                let (corners, mut now) = (cost_field.cheapest_path(0, at, region), 0.0);
                for segment in Segment::polyline(&corners) {
                    // A sneak stops at each corner, which can cost it the rest of a tick.
                    now += 1.0;
                    for step in Segment::polyline(&Vec::from_iter(segment.samples(POINT_SPACING))) {
                        now += step.length() / (speed * map.speed_multiplier_at(step.a)).max(1e-6);
                        route.push(step.b, now);
                    }
                }
                route
            })
        })
    }

    /// Returns the points of every route, without timing. Sneaks avoid the sight of `turrets`.
    pub fn routes(&self, turrets: &[&Turret]) -> Vec<Vec<Vec2>> {
        self.timed_routes(turrets).into_iter().map(|route| route.points).collect()
    }

    /// Whether the routes are the same wherever turrets look.
    pub fn has_only_fixed_routes(&self) -> bool {
        self.sneaks.is_empty()
    }

    pub fn battlefield(&self) -> &Battlefield {
        &self.battlefield
    }
}

impl Route {
    /// Extends the route to `point`, which the troop reaches at the time `tick`.
    fn push(&mut self, point: Vec2, tick: f32) {
        self.points.push(point);
        self.ticks.push(tick);
    }
}

/// Picks up to `per_group` troops of each group to survey, spread across its gate with the
/// outermost first. A group that respawns also gets some at its respawn gate.
///
/// If that would come to more than `max_troops` distinct troops, fewer are taken from each group.
fn sample_troops(
    spawn_queue: &SpawnQueue,
    per_group: usize,
    max_troops: usize,
) -> Vec<QueuedTroop> {
    // Offspring have groups of their own, which have no queued troops.
    let listed_groups =
        spawn_queue.groups.iter().zip(0..).filter(|(group, index)| group.family.start == *index);
    let (listed_count, group_count) = listed_groups
        .take(max_troops)
        .fold((0, 0), |(count, _), (group, _)| (count + 1, group.family.end));
    let mut by_group = vec![Vec::new(); group_count.into()];
    for queued in &spawn_queue.troops {
        if let Some(troops) = by_group.get_mut(usize::from(queued.group)) {
            troops.push(QueuedTroop { enters_after: Ticks(0), ..*queued });
        }
    }
    for (troops, spawn_group) in by_group.iter_mut().zip(&spawn_queue.groups) {
        troops.sort_by(|a, b| {
            a.position.x.total_cmp(&b.position.x).then(a.position.y.total_cmp(&b.position.y))
        });
        troops.dedup_by(|a, b| a.position == b.position && !spawn_group.group.spread);
    }
    let has_too_many =
        by_group.iter().map(|troops| troops.len().min(per_group)).sum::<usize>() > max_troops;
    let per_group = if has_too_many { per_group.min(max_troops / listed_count) } else { per_group };
    let pick = |(troops, spawn_group): (Vec<QueuedTroop>, &SpawnGroup)| {
        let count = per_group.min(troops.len());
        let mut picked: Vec<_> = (0..count)
            .map(|index| troops[index * (troops.len() - 1) / (count - 1).max(1)])
            .collect();
        picked.rotate_right(count.min(1));
        if let Some((gate, &template)) = spawn_group.group.respawn.as_ref().zip(picked.first()) {
            let count = per_group.min(gate.line.samples(4.0 * POINT_SPACING).count());
            picked.extend((0..count).map(|index| QueuedTroop {
                position: gate.line.point_at((index as f32 + 0.5) / count as f32),
                seed: sample_seed(index, template.seed),
                ..template
            }));
        }
        picked
    };
    by_group.into_iter().zip(&spawn_queue.groups).flat_map(pick).collect()
}

/// Returns the indices of the offspring groups of the group `listed` that are created by splitting.
fn split_groups(spawn_queue: &SpawnQueue, listed_group: u16, units: &Units) -> Vec<u16> {
    let family = spawn_queue.groups[usize::from(listed_group)].family.clone();
    let kind = |group: u16| units.troop(spawn_queue.groups[usize::from(group)].group.troop);
    let splits_into = |parent, child| {
        kind(parent).splits_into().is_some_and(|brood| brood.troop == kind(child).name)
    };
    family
        .clone()
        .filter(|&child| family.clone().any(|parent| splits_into(parent, child)))
        .collect()
}

/// Returns a seed for the sampled troop at `index`. Stepping by the golden ratio spreads any number
/// of troops evenly along an exit.
fn sample_seed(index: usize, first_seed: u32) -> u32 {
    first_seed.wrapping_add((index as u32).wrapping_mul(0x9E37_79B9))
}

/// Runs `battle` until every troop has left, and extends `routes`, which is indexed by troop id.
/// Troops summoned on the way get routes too, up to a limit.
fn record_routes(mut battle: Battle, mut routes: Vec<Route>) -> Vec<Route> {
    let mut troops = battle.world.query::<(&Troop, &Position)>();
    let (max_routes, wave) = (routes.len() + MAX_SAMPLED_TROOPS, battle.progress().wave);
    for tick in 1..=MAX_SURVEY_DURATION.0 {
        if battle.is_wave_over(wave) {
            break;
        }
        battle.step_ignoring_defeat();
        let empty_route =
            || Route { kind: TroopKindId(0), group: 0, points: Vec::new(), ticks: Vec::new() };
        routes.resize_with(
            routes.len().max(max_routes.min(battle.progress().tally.spawned as usize)),
            empty_route,
        );
        for (troop, at) in troops.iter(&battle.world) {
            let Some(route) = routes.get_mut(troop.id.0 as usize) else { continue };
            // A troop that becomes another kind stays on the route of the kind that it was.
            if route.points.is_empty() {
                (route.kind, route.group) = (troop.kind, troop.group);
            }
            if route.points.last().is_none_or(|last| last.distance(at.0) >= POINT_SPACING) {
                route.push(at.0, tick as f32);
            }
        }
        for removed in
            battle.world.resource::<Messages<TroopRemoved>>().iter_current_update_messages()
        {
            if let Some(route) = routes.get_mut(removed.troop.id.0 as usize) {
                route.push(removed.position, tick as f32);
            }
        }
    }
    routes
}
