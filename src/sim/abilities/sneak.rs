//! The sneaking gait: a sneak takes the route that spends the least time in view of turrets.

use std::{cell::LazyCell, collections::HashMap, sync::Arc};

use bevy::prelude::*;

use super::flare::Flare;
use crate::{
    ground::{NavRoute, WeightCache, WeightedRoute},
    level::Ticks,
    sim::{
        core::{Battlefield, Position, TickCount},
        troop::{Body, Intent, SpawnQueue, Troop, Walker, Waypoints, gait::detour},
        turret::{Turret, Watched, Watchers},
    },
    vision::{DynamicOccluders, Occluders, Scenery},
};

/// The pathfinding cost per unit of ground that a panning cone passes over. Unwatched ground costs
/// 1.
const SWEPT_COST: f32 = 6.0;
/// The pathfinding cost per unit of ground that is in view at all times.
const ALWAYS_WATCHED_COST: f32 = 9.0;
/// How often sneaks check whether the smoke has changed. Planning is costly and clouds appear
/// often, so they do not check every tick.
const SMOKE_CHECK_INTERVAL: Ticks = Ticks::from_seconds(1.0);

/// Component of a troop with the sneaking gait, which holds its planned route.
#[derive(Component, Debug, Default)]
pub struct Sneak {
    /// The remaining corners of the route, in reverse order so that the next one is last.
    pub route: Vec<Vec2>,
    /// The `SneakRoutes::version` at the time that the route was planned.
    version: u32,
    /// The leg (number of gates passed) that the troop was on when it was last steered.
    leg: u8,
}

/// Cache of the cheapest routes for sneaks, given the current turrets. Each is computed when first
/// needed.
#[derive(Resource, Default)]
pub struct SneakRoutes {
    /// Incremented on each invalidation, so that a sneak can tell that its route is stale.
    version: u32,
    /// The pathfinding costs computed so far, which the groups' routes share.
    weights: WeightCache,
    /// The weighted route of each spawn group, keyed by the group's index.
    by_group: HashMap<u16, WeightedRoute>,
    /// The smoke at the last check. Routes are planned against this snapshot.
    dynamic_occluders: DynamicOccluders,
    /// The number of flares that were burning at the last check.
    flare_count: usize,
}

impl SneakRoutes {
    /// Clears the cache so that every sneak plans again. Call this when a turret changes, or when a
    /// flare or smoke appears or disappears.
    pub fn invalidate(&mut self) {
        let dynamic_occluders = std::mem::take(&mut self.dynamic_occluders);
        *self = Self {
            version: self.version + 1,
            dynamic_occluders,
            flare_count: self.flare_count,
            ..default()
        };
    }
}

/// Invalidates the sneaks' routes when a flare goes out or the smoke changes. Changes that come
/// from an order are handled where the order is applied.
pub fn invalidate_stale_routes(
    mut routes: ResMut<SneakRoutes>,
    flares: Query<(), With<Flare>>,
    dynamic_occluders: Res<DynamicOccluders>,
    now: Res<TickCount>,
) {
    let burning_count = flares.count();
    let has_flare_expired = burning_count < routes.flare_count;
    routes.flare_count = burning_count;
    if has_flare_expired {
        routes.invalidate();
    }
    if now.0.0.is_multiple_of(SMOKE_CHECK_INTERVAL.0)
        && routes.dynamic_occluders.smoke.shapes() != dynamic_occluders.smoke.shapes()
    {
        routes.dynamic_occluders.smoke = dynamic_occluders.smoke.clone();
        routes.invalidate();
    }
}

/// Returns `nav_route` with each part weighted by how closely `turrets` watch it.
pub fn weighted_route(
    nav_route: &Arc<NavRoute>,
    scenery: &Scenery,
    turrets: &[&Turret],
) -> WeightedRoute {
    let watchers = Watchers::new(turrets.iter().copied(), scenery.occluders());
    WeightCache::default().weighted_route(nav_route, |point| cost_per_unit(watchers.at(point)))
}

/// Returns a sneak's pathfinding cost per unit of ground that is `watched` to this degree.
pub fn cost_per_unit(watched: Watched) -> f32 {
    match watched {
        Watched::Never => 1.0,
        Watched::Swept => SWEPT_COST,
        Watched::Always => ALWAYS_WATCHED_COST,
    }
}

/// Sets each sneak's `Intent` toward the next corner of its route, replanning first if the route is
/// stale or the sneak is stuck.
pub fn steer_sneaks(
    mut sneaks: Populated<(
        &Troop,
        &Position,
        &Body,
        &Waypoints,
        &mut Sneak,
        &mut Walker,
        &mut Intent,
    )>,
    turrets: Query<&Turret>,
    flares: Query<&Flare>,
    routes: ResMut<SneakRoutes>,
    spawn_queue: Res<SpawnQueue>,
    battlefield: Res<Battlefield>,
) {
    let SneakRoutes { version, weights, by_group, dynamic_occluders, .. } = routes.into_inner();
    let occluders = Occluders::new(&battlefield.terrain.scenery, dynamic_occluders);
    let watchers = LazyCell::new(|| Watchers::new(turrets, occluders));
    let flare_views =
        LazyCell::new(|| Vec::from_iter(flares.iter().map(|flare| occluders.view(&flare.eye()))));
    let point_cost = |point| {
        let is_lit = flare_views.iter().any(|view| !view.paths(point).is_empty());
        cost_per_unit(if is_lit { Watched::Always } else { watchers.at(point) })
    };
    for (troop, &Position(position), body, waypoints, mut sneak, mut walker, mut intent) in
        &mut sneaks
    {
        let Some(nav_route) = &spawn_queue.group_of(troop).nav_route else { continue };
        // Stepping onto a gate takes the troop off its route. After a long step it must replan.
        let is_off_route = std::mem::replace(&mut sneak.leg, waypoints.leg) != waypoints.leg
            && sneak.route.last().is_some_and(|corner| corner.distance(position) > body.radius);
        if sneak.route.is_empty()
            || sneak.version != *version
            || walker.needs_new_route()
            || is_off_route
        {
            sneak.version = *version;
            let weighted = by_group
                .entry(troop.group)
                .or_insert_with(|| weights.weighted_route(nav_route, point_cost));
            sneak.route = weighted.cheapest_path(waypoints.leg.into(), position, waypoints.region);
            sneak.route.reverse();
        }
        while sneak
            .route
            .pop_if(|corner| corner.distance(position) < detour::ARRIVAL_DISTANCE)
            .is_some()
        {}
        while let [.., next, corner] = sneak.route[..]
            && corner.distance(position) < walker.arrival_radius
            && nav_route.nav_grid.is_clear(position, next)
        {
            sneak.route.pop();
        }
        walker.is_following_path = true;
        intent.move_along(
            sneak.route.last().map_or(Vec2::ZERO, |&corner| corner - position),
            body.speed,
        );
    }
}
