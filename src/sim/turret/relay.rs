//! Relays: a turret with no target pours its fire into a relay, which fires the sum as one beam.
//!
//! A relay has no lamp. It fires at a troop that it has a clear line to, and that another eye sees
//! or has marked.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Sightline, Target, TargetRank, TargetRanker, Turret, Vision, in_id_order};
use crate::{
    geometry::Segment,
    sim::{
        core::{TickCount, TurretId},
        orders::is_neighbour,
        troop::{IndexedTroop, Spotted},
    },
    vision::{Bounces, Occluders},
};

/// The most damage a second that a relay passes on, however long a chain of them amplifies it.
const MAX_OUTPUT: f32 = 1e9;

/// The supply beams of the current tick.
#[derive(Resource, Clone, Default)]
pub struct Supply {
    /// Each beam comes after those that feed its own feeder.
    pub beams: Vec<SupplyBeam>,
}

/// The fire that one idle turret pours into one relay.
#[derive(Clone, Copy)]
pub struct SupplyBeam {
    pub feeder: TurretId,
    pub relay: TurretId,
    /// The feeder's position.
    pub from: Vec2,
    pub bounces: Bounces,
    /// The relay's position.
    pub to: Vec2,
    /// The damage a second of the feeder's own weapon, before any lens or modifier.
    own_power: f32,
    /// The share of its fire that the feeder gives. It is less than 1 only while it has a target.
    given_share: f32,
    /// The share of what it receives that the relay passes on.
    share: f32,
    /// Whether a moth is drinking the beam, so that none of it arrives.
    pub is_drained: bool,
}

/// What one relay gets from its feeders.
#[derive(Clone, Copy, Default)]
pub struct Inflow {
    /// The damage a second that the relay passes on.
    pub power: f32,
    /// How many turrets feed the relay, directly or through other relays.
    pub feeder_count: u32,
    /// How many other relays are in the longest chain that feeds this one.
    pub link_count: u32,
}

/// A turret as a part of the supply network.
#[derive(Clone, Copy)]
pub struct SupplyNode<'a> {
    pub turret: &'a Turret,
    /// A dark turret neither gives nor takes a supply.
    pub is_dark: bool,
    pub has_target: bool,
}

impl Supply {
    /// Links each idle turret among `nodes`, which are in order of id, to the closest relay that it
    /// can feed. `line_between` is given the indices of a feeder and a relay.
    pub fn route(
        nodes: &[SupplyNode],
        line_between: impl Fn(usize, usize) -> Option<Sightline>,
    ) -> Self {
        let is_open_relay =
            |&index: &usize| nodes[index].turret.loadout.is_relay() && !nodes[index].is_dark;
        let relays = Vec::from_iter((0..nodes.len()).filter(is_open_relay));
        let mut links: Vec<Option<(usize, Sightline)>> = vec![None; nodes.len()];
        for (feeder, node) in
            nodes.iter().enumerate().filter(|(_, node)| !node.is_dark && node.given_share() > 0.0)
        {
            let lines =
                relays.iter().filter_map(|&relay| Some((relay, line_between(feeder, relay)?)));
            // A relay never feeds one that feeds it, however long the way round.
            let makes_loop = |relay| {
                node.turret.loadout.is_relay()
                    && downstream(&links, relay).any(|next| next == feeder)
            };
            links[feeder] = lines
                .filter(|&(relay, _)| !makes_loop(relay))
                .min_by_key(|(_, line)| line.path.distance_squared.to_bits());
        }

        let mut feeders = Vec::from_iter((0..nodes.len()).filter(|&index| links[index].is_some()));
        feeders.sort_by_cached_key(|&feeder| std::cmp::Reverse(downstream(&links, feeder).count()));
        let beams = feeders.into_iter().filter_map(|index| {
            let (relay, line) = links[index]?;
            let (feeder, relay) = (nodes[index].turret, nodes[relay].turret);
            let weapon = feeder.weapon(line)?;
            Some(SupplyBeam {
                feeder: feeder.id,
                relay: relay.id,
                from: feeder.position,
                bounces: line.path.bounces,
                to: relay.position,
                own_power: weapon.damage as f32 / weapon.reload.seconds(),
                given_share: nodes[index].given_share(),
                share: relay.loadout.relay_share?,
                is_drained: false,
            })
        });
        Self { beams: beams.collect() }
    }

    /// Returns the supply among `turrets` while none of them has a target, for previews.
    pub fn at_rest(turrets: &[&Turret], occluders: Occluders) -> Self {
        if !turrets.iter().any(|turret| turret.loadout.is_relay()) {
            return Self::default();
        }
        let mut nodes = Vec::from_iter(turrets.iter().map(|turret| SupplyNode {
            turret,
            is_dark: false,
            has_target: false,
        }));
        nodes.sort_by_key(|node| node.turret.id);
        Self::route(&nodes, |feeder, relay| {
            nodes[feeder].turret.supply_line(nodes[relay].turret, occluders)
        })
    }

    /// Returns what each relay gets. One with no feeder is not listed.
    pub fn inflows(&self) -> BTreeMap<TurretId, Inflow> {
        let mut inflows = BTreeMap::<_, Inflow>::new();
        for beam in self.beams.iter().filter(|beam| !beam.is_drained) {
            let upstream = inflows.get(&beam.feeder).copied();
            let Inflow { power, feeder_count, .. } = upstream.unwrap_or_default();
            let inflow = inflows.entry(beam.relay).or_default();
            inflow.power = (inflow.power
                + beam.share * beam.given_share * (beam.own_power + power))
                .min(MAX_OUTPUT);
            inflow.feeder_count += 1 + feeder_count;
            inflow.link_count =
                inflow.link_count.max(upstream.map_or(0, |upstream| 1 + upstream.link_count));
        }
        inflows
    }

    /// Returns each turret whose own fire reaches `relay`, directly or through other relays, with
    /// its share of all such fire.
    pub fn shares_of(&self, relay: TurretId) -> Vec<(TurretId, f32)> {
        let mut fed = vec![(relay, 0.0)];
        for beam in self.beams.iter().rev().filter(|beam| !beam.is_drained) {
            if fed.iter().any(|&(turret, _)| turret == beam.relay) {
                fed.push((beam.feeder, beam.given_share * beam.own_power));
            }
        }
        let total: f32 = fed.iter().map(|(_, power)| power).sum();
        fed.into_iter()
            .filter(|&(_, power)| power > 0.0)
            .map(|(turret, power)| (turret, power / total))
            .collect()
    }

    /// Returns each straight piece of the beams that go into `relay`.
    pub fn lines_into(&self, relay: TurretId) -> Vec<Segment> {
        let beams = self.beams.iter().filter(|beam| beam.relay == relay);
        beams.flat_map(|beam| Vec::from_iter(Segment::polyline(&beam.corners()))).collect()
    }
}

/// Returns `start`, then the relay that it feeds, then the one that feeds, and so on.
fn downstream(links: &[Option<(usize, Sightline)>], start: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(start), |&index| Some(links[index]?.0))
}

impl SupplyBeam {
    /// Returns the corners of the beam's path, from the feeder to the relay.
    pub fn corners(&self) -> Vec<Vec2> {
        self.bounces.between(self.from, self.to)
    }
}

impl Turret {
    /// Returns the line along which this turret could feed `relay`: one that lies within its sweep,
    /// in a band that has a weapon.
    pub fn supply_line(&self, relay: &Turret, occluders: Occluders) -> Option<Sightline> {
        let is_in_reach =
            is_neighbour(self.position, relay.position, self.reachable_cone.max_path_length());
        let line = is_in_reach
            .then(|| self.sight(&self.reachable_cone, occluders).best_line(relay.position))??;
        self.weapon(line).map(|_| line)
    }
}

/// Gives each relay a target: the best of the troops in its sweep that it has a line to, and that
/// are seen or marked. It keeps that target for as long as it can.
pub fn aim_relays(
    mut turrets: Query<(&Turret, &mut Target)>,
    spotted: Query<&Spotted>,
    vision: Vision,
    ranker: TargetRanker,
    now: Res<TickCount>,
) {
    let is_known = |troop: IndexedTroop| {
        spotted.get(troop.entity).is_ok_and(|spotted| spotted.is_seen_or_marked(*now))
    };
    for (turret, mut target) in &mut turrets {
        if turret.loadout.is_relay() && target.eye.is_some() {
            let in_line = vision.visible_troops(turret, &turret.reachable_cone, is_known);
            let in_reach = in_line.iter().filter(|seen| turret.weapon(seen.sightline).is_some());
            let rank = |seen: &_| ranker.rank(turret, seen).keeping_relay_target(turret, &target);
            target.chosen = TargetRank::best(in_reach, rank);
        }
    }
}

/// Works out this tick's supply beams, once every turret has chosen its target.
pub fn route_supply(
    turrets: Query<(&Turret, &Target)>,
    vision: Vision,
    mut supply: ResMut<Supply>,
) {
    let turrets = in_id_order(&turrets).into_iter();
    let nodes = Vec::from_iter(turrets.map(|(turret, target)| SupplyNode::new(turret, target)));
    let occluders = vision.occluders();
    *supply = Supply::route(&nodes, |feeder, relay| {
        nodes[feeder].turret.supply_line(nodes[relay].turret, occluders)
    });
}

/// Tells each relay how much it has to fire with.
pub fn deliver_supply(mut turrets: Query<(&Turret, &mut Target)>, supply: Res<Supply>) {
    let inflows = supply.inflows();
    for (turret, mut target) in &mut turrets {
        target.inflow = inflows.get(&turret.id).copied().unwrap_or_default();
    }
}

/// A run condition: whether there is a relay on the field, or one has just gone and left its beams.
pub fn any_relay(turrets: Query<&Turret>, supply: Res<Supply>) -> bool {
    !supply.beams.is_empty() || turrets.iter().any(|turret| turret.loadout.is_relay())
}

impl<'a> SupplyNode<'a> {
    /// Returns the node of `turret` in this tick.
    pub fn new(turret: &'a Turret, target: &Target) -> Self {
        Self { turret, is_dark: target.eye.is_none(), has_target: target.chosen.is_some() }
    }

    /// Returns the share of its fire that the turret has to spare for a relay.
    fn given_share(&self) -> f32 {
        if self.has_target { self.turret.loadout.busy_feeding_share } else { 1.0 }
    }
}
