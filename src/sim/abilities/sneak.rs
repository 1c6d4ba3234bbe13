//! Sneaking: the route that spends least time where turrets look.

use std::{cell::LazyCell, collections::HashMap, sync::Arc};

use bevy::prelude::*;

use super::flare::Flare;
use crate::vision::DynamicOccluders;
use crate::{
    ground::{NavRoute, WeightedRoute, Weights},
    level::Ticks,
    sim::{
        core::{Battlefield, Position, TickCount},
        troop::{Body, Intent, SpawnQueue, Troop, Walker, Waypoints, gait::detour},
        turret::{Turret, Watched},
    },
    vision::{Occluders, Scenery},
};

/// What a unit walked costs, where unwatched ground costs 1.
const SWEPT_COST: f32 = 6.0;
const STARED_COST: f32 = 9.0;
/// Planning is costly and clouds come thick, so sneaks take note of them only this often.
const SMOKE_CHECK: Ticks = Ticks::from_seconds(1.0);

#[derive(Component, Debug, Default)]
pub struct Sneak {
    /// The corners still to come, the next one last.
    pub route: Vec<Vec2>,
    /// The [`SneakRoutes::version`] that it was planned under.
    version: u32,
    /// The leg that it was last steered on.
    leg: u8,
}

/// The cheapest ways under the turrets as they stand, found when first needed.
#[derive(Resource, Default)]
pub struct SneakRoutes {
    version: u32,
    weights: Weights,
    by_group: HashMap<u16, WeightedRoute>,
    /// The smoke, and the number of flares, as they last saw them.
    dynamic_occluders: DynamicOccluders,
    flares: usize,
}

impl SneakRoutes {
    /// A turret has changed, or a flare or smoke has come or gone, so every sneak plans again.
    pub fn outdate(&mut self) {
        let dynamic_occluders = std::mem::take(&mut self.dynamic_occluders);
        *self =
            Self { version: self.version + 1, dynamic_occluders, flares: self.flares, ..default() };
    }
}

/// Orders outdate the routes themselves. This is for what changes with no order.
pub fn notice_smoke_and_flares(
    mut routes: ResMut<SneakRoutes>,
    flares: Query<(), With<Flare>>,
    dynamic_occluders: Res<DynamicOccluders>,
    now: Res<TickCount>,
) {
    let burning = flares.count();
    let has_one_gone_out = burning < routes.flares;
    routes.flares = burning;
    if has_one_gone_out {
        routes.outdate();
    }
    if now.0.0.is_multiple_of(SMOKE_CHECK.0)
        && routes.dynamic_occluders.smoke.shapes() != dynamic_occluders.smoke.shapes()
    {
        routes.dynamic_occluders.smoke = dynamic_occluders.smoke.clone();
        routes.outdate();
    }
}

/// Prices `nav_route` by how closely `turrets` watch each part of it.
pub fn price(nav_route: &Arc<NavRoute>, scenery: &Scenery, turrets: &[&Turret]) -> WeightedRoute {
    Weights::default().weigh(nav_route, |point| weight(turrets, scenery.occluders(), point))
}

fn weight(turrets: &[&Turret], occluders: Occluders, point: Vec2) -> f32 {
    cost(Watched::by(turrets, occluders, point))
}

/// What a unit walked costs a sneak.
pub fn cost(watched: Watched) -> f32 {
    match watched {
        Watched::Never => 1.0,
        Watched::Swept => SWEPT_COST,
        Watched::Always => STARED_COST,
    }
}

pub fn steer_sneaks(
    mut sneaks: Query<(&Troop, &Position, &Body, &Waypoints, &mut Sneak, &mut Walker, &mut Intent)>,
    turrets: Query<&Turret>,
    flares: Query<&Flare>,
    routes: ResMut<SneakRoutes>,
    spawn_queue: Res<SpawnQueue>,
    battlefield: Res<Battlefield>,
) {
    let SneakRoutes { version, weights, by_group, dynamic_occluders, .. } = routes.into_inner();
    let turrets = LazyCell::new(|| turrets.iter().collect::<Vec<_>>());
    let occluders = Occluders::new(&battlefield.terrain.scenery, dynamic_occluders);
    let eyes = Vec::from_iter(flares.iter().map(Flare::eye));
    let is_lit = |point| eyes.iter().any(|eye| occluders.paths(eye, point).next().is_some());
    let weight =
        |point| if is_lit(point) { STARED_COST } else { weight(&turrets, occluders, point) };
    for (troop, &Position(at), body, waypoints, mut sneak, mut walker, mut intent) in &mut sneaks {
        let Some(nav_route) = &spawn_queue.group_of(troop).nav_route else { continue };
        // A step onto a gate leaves the route, and a long one leaves it far behind.
        let has_leapt = std::mem::replace(&mut sneak.leg, waypoints.leg) != waypoints.leg
            && sneak.route.last().is_some_and(|corner| corner.distance(at) > body.radius);
        if sneak.route.is_empty() || sneak.version != *version || walker.has_stalled || has_leapt {
            sneak.version = *version;
            let priced =
                by_group.entry(troop.group).or_insert_with(|| weights.weigh(nav_route, weight));
            sneak.route = priced.route(waypoints.leg.into(), at, waypoints.region);
            sneak.route.reverse();
        }
        while sneak.route.pop_if(|corner| corner.distance(at) < detour::ARRIVED).is_some() {}
        walker.is_guided = true;
        intent.head_along(sneak.route.last().map_or(Vec2::ZERO, |&corner| corner - at), body.speed);
    }
}
