//! Mutations that turn turrets toward a relay. A relay is useless until something feeds it, so the
//! search would never keep one if it had to stumble on the aims by chance.

use rand::{RngExt, seq::IteratorRandom};

use super::{
    Search,
    candidate::{Aim, Candidate},
    mutator::Mutator,
};
use crate::{geometry::angle, sim::turret::Turret};

/// How far inside the edge of its reach a feeder keeps its relay, in degrees.
const MARGIN_DEGREES: f32 = 2.0;

impl Candidate {
    pub fn has_relay(&self, search: &Search) -> bool {
        (0..self.sites.len()).any(|site| self.is_relay(search, site))
    }

    fn is_relay(&self, search: &Search, site: usize) -> bool {
        self.sites[site].turret.kind(&search.scenario).is_some_and(|kind| kind.loadout.is_relay())
    }
}

impl Mutator<'_, '_> {
    /// If the new turret at `site` is a relay, has most of the others feed it. Otherwise it may
    /// feed one itself.
    pub(super) fn connect_to_relays(&mut self, candidate: &mut Candidate, site: usize) {
        let is_relay = candidate.is_relay(self.search, site);
        for feeder in (0..candidate.sites.len()).filter(|&other| (other == site) != is_relay) {
            if self.rng.random_bool(0.7)
                && self.aim_to_feed(candidate, feeder).is_some()
                && feeder == site
            {
                let aim = candidate.sites[site].aims[self.wave];
                candidate.sites[site].aims.fill(aim);
            }
        }
    }

    /// Widens the sweep of the turret at `site` in this wave, until it takes in a random relay.
    /// Returns `None` if it could feed no relay, whichever way it faced.
    pub(super) fn aim_to_feed(&mut self, candidate: &mut Candidate, site: usize) -> Option<()> {
        let (scenario, scenery) = (&*self.search.scenario, self.scenery());
        let turret_at =
            |site| Turret::new(scenario, &candidate.equipped_turret(site, self.credits[self.wave]));
        let mut feeder = turret_at(site)?;
        feeder.reachable_cone = feeder.reachable_cone.all_round();
        let relays =
            (0..candidate.sites.len()).filter(|&other| candidate.is_relay(self.search, other));
        let lines =
            relays.filter_map(|relay| feeder.supply_line(&turret_at(relay)?, scenery.occluders()));
        let line = Vec::from_iter(lines).into_iter().choose(self.rng)?;

        let aim = &mut candidate.sites[site].aims[self.wave];
        let offset = angle::wrap_signed(angle::bearing(line.aim_direction(&feeder)) - aim.facing);
        let shortfall = (offset.abs() + MARGIN_DEGREES - (aim.sweep + feeder.loadout.cone) / 2.0)
            .ceil()
            .max(0.0);
        let facing = angle::wrap_positive(aim.facing + (shortfall / 2.0).copysign(offset));
        *aim = Aim { facing, sweep: (aim.sweep + shortfall).min(360.0), ..*aim };
        Some(())
    }
}
