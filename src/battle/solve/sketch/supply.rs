//! The supply beams of a sketch's relays.

use super::{squads::Squads, turrets::SketchTurret};
use crate::{
    level::Ticks,
    sim::turret::{Sightline, Supply, relay::SupplyNode},
    vision::Scenery,
};

/// The lines along which a sketch's turrets could feed its relays.
pub struct SupplyLines(Vec<Vec<Option<Sightline>>>);

impl SupplyLines {
    /// Finds the line from each turret to each relay. `None` if there is no relay.
    pub fn new(turrets: &[SketchTurret], scenery: impl FnOnce() -> Scenery) -> Option<Self> {
        let scenery = turrets.iter().any(|own| own.turret.loadout.is_relay()).then(scenery)?;
        let lines_from = |feeder: &SketchTurret| {
            let relays = turrets
                .iter()
                .map(|own| Some(&own.turret).filter(|turret| turret.loadout.is_relay()));
            relays.map(|relay| feeder.turret.supply_line(relay?, scenery.occluders())).collect()
        };
        Some(Self(turrets.iter().map(lines_from).collect()))
    }

    /// Tells each relay how much its idle feeders give it in this step. Smoke and bulwarks cut
    /// beams. A squad of moths keeps to its route, but drains the beam that is nearest to it.
    pub fn deliver(&self, turrets: &mut [SketchTurret], squads: &mut Squads) {
        let nodes =
            Vec::from_iter(turrets.iter().map(|own| SupplyNode::new(&own.turret, &own.target)));
        let mut supply = Supply::route(&nodes, |feeder, relay| {
            let (from, to) = (nodes[feeder].turret, nodes[relay].turret.position);
            self.0[feeder][relay]
                .filter(|line| !squads.is_hidden(&from.reachable_cone, line.origin(from), to))
        });
        let on_field = squads.on_field.iter().map(|&index| &squads.all[index]);
        for moths in on_field.filter(|squad| squad.kind.drinking_time() > Ticks(0)) {
            let nearest = supply
                .beams
                .iter_mut()
                .min_by_key(|beam| beam.from.distance(moths.point.at).to_bits());
            nearest.into_iter().for_each(|beam| beam.is_drained = true);
        }
        let inflows = supply.inflows();
        for SketchTurret { turret, target, .. } in turrets {
            target.inflow = inflows.get(&turret.id).copied().unwrap_or_default();
        }
        squads.supply = supply;
    }
}
