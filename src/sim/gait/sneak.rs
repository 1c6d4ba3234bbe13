//! Sneaking: the route that spends least time where turrets look.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;

use super::detour::ARRIVED;
use crate::{
    ground::{TolledWay, Way},
    sim::{
        Stage,
        course::Course,
        movement::{Feet, Intent, Position},
        roster::Roster,
        troop::{Body, Troop},
        turret::{Turret, Watched},
    },
    vision::Scenery,
};

/// What a unit walked costs, where unwatched ground costs 1.
const SWEPT_TOLL: f32 = 6.0;
const STARED_TOLL: f32 = 9.0;

#[derive(Component, Default)]
pub struct Sneak {
    /// The corners still to come, the next one last.
    pub route: Vec<Vec2>,
    /// The [`SneakRoutes::version`] that it was planned under.
    version: u32,
}

/// The cheapest ways under the turrets as they stand, found when first needed.
#[derive(Resource, Default)]
pub struct SneakRoutes {
    version: u32,
    by_party: HashMap<u16, TolledWay>,
}

impl SneakRoutes {
    /// A turret was built, sold, upgraded or aimed, so every sneak plans again.
    pub(in crate::sim) fn outdate(&mut self) {
        self.version += 1;
        self.by_party.clear();
    }
}

/// Prices `way` by how closely `turrets` watch each part of it.
pub fn price(way: &Arc<Way>, scenery: &Scenery, turrets: &[&Turret]) -> TolledWay {
    TolledWay::new(way.clone(), |point| match Watched::by(turrets, scenery, point) {
        Watched::Never => 1.0,
        Watched::Swept => SWEPT_TOLL,
        Watched::Always => STARED_TOLL,
    })
}

type Sneaker<'a> =
    (&'a Troop, &'a Position, &'a Body, &'a Course, &'a mut Sneak, &'a mut Feet, &'a mut Intent);

pub(in crate::sim) fn sneak(
    mut sneaks: Query<Sneaker>,
    turrets: Query<&Turret>,
    mut routes: ResMut<SneakRoutes>,
    roster: Res<Roster>,
    stage: Res<Stage>,
) {
    for (troop, &Position(at), body, course, mut sneak, mut feet, mut intent) in &mut sneaks {
        let Some(way) = &roster.party(troop).way else { continue };
        if sneak.route.is_empty() || sneak.version != routes.version || feet.has_stalled {
            sneak.version = routes.version;
            let priced = routes.by_party.entry(troop.party).or_insert_with(|| {
                price(way, &stage.terrain.scenery, &turrets.iter().collect::<Vec<_>>())
            });
            sneak.route = priced.route(course.leg.into(), at, course.region);
            sneak.route.reverse();
        }
        while sneak.route.pop_if(|corner| corner.distance(at) < ARRIVED).is_some() {}
        feet.is_guided = true;
        intent.head_along(sneak.route.last().map_or(Vec2::ZERO, |&corner| corner - at), body.speed);
    }
}
