//! Drinking: a moth flies to the nearest supply beam, and none of a beam that it sits on arrives.

use bevy::prelude::*;

use crate::{
    geometry::Segment,
    level::Ticks,
    sim::{
        core::Position,
        troop::{Body, Intent},
        turret::{Supply, SupplyBeam},
    },
};

/// A drinker keeps this far from the ends of a beam. On the relay itself, one could drink every
/// beam at once.
const TURRET_CLEARANCE: f32 = 30.0;

/// Component of a flier that drinks supply beams.
#[derive(Component)]
pub struct Drinker {
    /// How much longer the troop will seek and drink beams, counted from when it first turns to
    /// one. After that it flies on to its gate, so one that nothing can shoot does not hold up its
    /// wave for ever.
    pub time_left: Ticks,
    /// Whether the troop has turned toward a beam yet.
    pub has_begun: bool,
    /// Whether the troop is on a beam in this tick.
    pub is_drinking: bool,
}

/// Turns each drinker that still has time left toward the nearest point of any supply beam.
pub fn steer_drinkers(
    mut drinkers: Populated<(&Position, &Body, &mut Drinker, &mut Intent)>,
    supply: Res<Supply>,
) {
    let legs = Vec::from_iter(supply.beams.iter().flat_map(legs_of));
    for (&Position(position), body, mut drinker, mut intent) in &mut drinkers {
        let points = legs.iter().map(|leg| leg.closest_point(position));
        let nearest = points.min_by_key(|point| point.distance_squared(position).to_bits());
        drinker.is_drinking = false;
        if let Some(point) = nearest.filter(|_| drinker.time_left > Ticks(0)) {
            drinker.has_begun = true;
            intent.move_along(point - position, body.speed);
        }
        drinker.time_left = drinker.time_left.since(Ticks(drinker.has_begun.into()));
    }
}

/// Marks each supply beam as drained if a drinker touches it and still has time left to drink.
pub fn drain_supply(
    mut drinkers: Query<(&Position, &Body, &mut Drinker)>,
    mut supply: ResMut<Supply>,
) {
    for beam in &mut supply.beams {
        let legs = legs_of(beam);
        for (position, body, mut drinker) in &mut drinkers {
            if drinker.time_left > Ticks(0)
                && legs.iter().any(|leg| leg.distance(position.0) <= body.radius)
            {
                (drinker.is_drinking, beam.is_drained) = (true, true);
            }
        }
    }
}

/// Returns the straight parts of `beam`, each stopping short of the turrets at its ends.
fn legs_of(beam: &SupplyBeam) -> Vec<Segment> {
    let mut corners = beam.corners();
    let last = corners.len() - 1;
    for (end, next) in [(0, 1), (last, last - 1)] {
        let clearance = TURRET_CLEARANCE.min(corners[end].distance(corners[next]) / 3.0);
        corners[end] = corners[end].move_towards(corners[next], clearance);
    }
    Segment::polyline(&corners).collect()
}
