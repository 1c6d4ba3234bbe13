//! Which of a candidate's turrets are re-aimed, and keeping their number within a night's limit.

use rand::{rngs::Xoshiro256PlusPlus as Random, seq::SliceRandom};

use super::{
    Search,
    candidate::{Aim, Candidate, Item},
};

impl Aim {
    /// Returns whether a turret needs no order but one of priority to go from this aim to `other`.
    fn has_same_sweep(self, other: Self) -> bool {
        (self.facing, self.sweep) == (other.facing, other.sweep)
    }
}

impl Candidate {
    /// Returns the wave of the battle for which the turret at `site` was last built or re-aimed, as
    /// of the search's `wave`. Only effects can tell, so without them it is always 0, and more
    /// defences are equal.
    pub(super) fn aimed_in_wave(&self, search: &Search, site: usize, wave: usize) -> usize {
        if !search.scenario.units.has_effects {
            return 0;
        }
        let aims = &self.sites[site].aims[..=wave];
        match aims.windows(2).rposition(|pair| !pair[0].has_same_sweep(pair[1])) {
            Some(before) => search.start.wave + before + 1,
            None if self.is_owned(site) && !self.is_reaimed_at_once(site) => {
                self.sites[site].turret.aimed_in_wave
            }
            None => search.start.wave,
        }
    }

    /// Gives random turrets their old aims back, until no more are re-aimed for the search's first
    /// wave than the rules allow.
    pub(super) fn limit_reaims(&mut self, search: &Search, rng: &mut Random) {
        let Some(allowed) = search.start.reaims_left(&search.scenario) else { return };
        let uses_reaim = |&site: &usize| {
            self.is_owned(site)
                && self.is_reaimed_at_once(site)
                && !search.start.aims_free(&self.sites[site].turret)
        };
        let mut reaimed = Vec::from_iter((0..self.sites.len()).filter(uses_reaim));
        reaimed.shuffle(rng);
        for &site in reaimed.iter().skip(allowed as usize) {
            let site = &mut self.sites[site];
            site.aims[0] =
                Aim { priority: site.aims[0].priority, ..Aim::from_turret(&site.turret) };
        }
    }

    /// Returns whether the turret at `site` is already built when the search starts.
    fn is_owned(&self, site: usize) -> bool {
        self.shopping_list.iter().any(|purchase| {
            purchase.is_owned && matches!(purchase.item, Item::Turret(other) if other == site)
        })
    }

    /// Returns whether the turret at `site` has another aim in the search's first wave than it
    /// started with.
    fn is_reaimed_at_once(&self, site: usize) -> bool {
        let site = &self.sites[site];
        !site.aims[0].has_same_sweep(Aim::from_turret(&site.turret))
    }
}
