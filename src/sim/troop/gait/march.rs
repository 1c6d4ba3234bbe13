//! The marching gait: a troop heads straight for its gate, and slides along any wall that it meets.

use bevy::prelude::*;

use super::detour::Detour;
use crate::sim::{
    core::Position,
    troop::{
        components::{Body, Intent, Troop},
        spawn_queue::{SpawnGroup, SpawnQueue},
        wall::Walker,
        waypoints::Waypoints,
    },
};

/// Component of a troop with the marching gait. A marcher takes a detour only once sliding has
/// stalled, at a flat wall or in a dead end.
#[derive(Component, Debug, Default)]
pub struct March {
    /// The way round an obstacle that the troop is following. `None` while it heads straight for
    /// its gate.
    detour: Option<Detour>,
}

/// Sets each marcher's `Intent` toward its next gate, or along its detour if it has one.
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
    for (troop, position, body, waypoints, mut march, mut walker, mut intent) in &mut marchers {
        if (walker.needs_new_route() || walker.is_following_path)
            && let Some(corner) =
                march.next_corner(&mut walker, spawn_queue.group_of(troop), waypoints, position.0)
        {
            intent.move_along(corner - position.0, body.speed);
        } else {
            waypoints.head_for_gate(position.0, body.speed, &mut intent);
        }
    }
}

impl March {
    /// Begins, follows or ends a detour. Returns the point to walk toward, or `None` if there is no
    /// detour.
    #[inline(never)]
    fn next_corner(
        &mut self,
        walker: &mut Walker,
        group: &SpawnGroup,
        waypoints: &Waypoints,
        position: Vec2,
    ) -> Option<Vec2> {
        let nav_route = group.nav_route.as_ref()?;
        self.detour = match self.detour {
            Some(detour) => {
                Some(detour).filter(|detour| !detour.is_over(nav_route, waypoints, position))
            }
            None => {
                Detour::begin(nav_route, waypoints, position, waypoints.goal().distance(position))
            }
        };
        let is_off_route = walker.needs_new_route() && walker.is_following_path;
        walker.is_following_path = self.detour.is_some();
        Some(self.detour.as_mut()?.follow(
            nav_route,
            waypoints,
            position,
            is_off_route,
            walker.arrival_radius,
        ))
    }
}
