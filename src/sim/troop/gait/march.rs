//! Marching: straight at the gate, into walls and along them.

use bevy::prelude::*;

use super::detour::Detour;
use crate::sim::{
    core::Position,
    troop::{
        components::{Body, Intent, Troop},
        spawn_queue::SpawnQueue,
        wall::Walker,
        waypoints::Waypoints,
    },
};

/// Takes a detour only once sliding has stalled, at a flat wall or in a pocket.
#[derive(Component, Default, Reflect)]
#[reflect(Component)]
pub struct March {
    detour: Option<Detour>,
}

pub fn steer_marchers(
    mut marchers: Query<(
        &Troop,
        &Position,
        &Body,
        &Waypoints,
        &mut March,
        &mut Walker,
        &mut Intent,
    )>,
    spawn_queue: Res<SpawnQueue>,
) {
    for (troop, &Position(at), body, waypoints, mut march, mut walker, mut intent) in &mut marchers
    {
        let mut span = -waypoints.goal().offset(at);
        if (walker.has_stalled || march.detour.is_some())
            && let Some(nav_route) = &spawn_queue.group_of(troop).nav_route
        {
            march.detour = match march.detour {
                Some(detour) => {
                    Some(detour).filter(|detour| !detour.is_over(nav_route, waypoints, at))
                }
                None => Detour::begin(nav_route, waypoints, at, span.length()),
            };
            if let Some(detour) = &mut march.detour {
                let is_off_route = walker.has_stalled && walker.is_guided;
                span = detour.follow(nav_route, waypoints, at, is_off_route) - at;
            }
            walker.is_guided = march.detour.is_some();
        }
        intent.head_along(span, body.speed);
    }
}
