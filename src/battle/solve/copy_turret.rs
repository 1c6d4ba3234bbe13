//! Copies a complete turret from another candidate. A good turret often depends on several things
//! at once, such as its position, a lens and a mirror, and those are slow to rediscover one by one.

use rand::seq::IndexedRandom;

use super::{
    candidate::{Candidate, Item, Purchase},
    mutator::Mutator,
};
use crate::{
    level::Material,
    sim::{orders::MIN_TURRET_SPACING, turret::Turret},
};

impl Mutator<'_, '_> {
    /// Copies a random turret from a donor into `candidate`, with its aims, upgrade and lenses, and
    /// the mirrors that it faces in this wave. Returns its new site index, or `None` if it cannot
    /// be added.
    pub(super) fn copy_donor_turret(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let (donor, scenario) = (self.donors.choose(self.rng)?, &*self.search.scenario);
        let bought =
            Vec::from_iter(donor.shopping_list.iter().filter(|purchase| !purchase.is_owned));
        let donor_site = bought.choose(self.rng)?.item.site()?;
        bought
            .iter()
            .find(|purchase| matches!(purchase.item, Item::Turret(site) if site == donor_site))?;
        let site = donor.sites[donor_site].clone();
        let reach = Turret::new(scenario, &donor.aimed_turret(donor_site, self.wave, u64::MAX))?
            .reachable_cone;
        let is_wanted = |purchase: &&Purchase| match purchase.item {
            Item::Barricade { material: Material::Mirror, at, .. } => {
                let line = purchase.item.line(self.search);
                reach.contains(at)
                    && candidate
                        .shopping_list
                        .iter()
                        .all(|purchase| purchase.item.line(self.search) != line)
            }
            ref item => item.site() == Some(donor_site),
        };
        let wanted = Vec::from_iter(bought.into_iter().filter(is_wanted));

        let at = site.turret.placement.at;
        let is_in_the_way = |candidate: &Candidate, purchase: &Purchase| match purchase.item {
            Item::Turret(index) => {
                candidate.sites[index].turret.placement.at.distance(at) < MIN_TURRET_SPACING
            }
            _ => false,
        };
        while let Some(index) = candidate
            .shopping_list
            .iter()
            .position(|purchase| !purchase.is_owned && is_in_the_way(candidate, purchase))
        {
            candidate.remove_purchase(index);
        }
        self.free_up_credits(candidate, wanted.iter().map(|purchase| purchase.price).sum())?;
        self.is_free(candidate, at).then(|| candidate.sites.push(site))?;
        let new_site = candidate.sites.len() - 1;
        for Purchase { item, price, .. } in wanted {
            let mut item = item.clone();
            if let Some(site) = item.site_mut() {
                *site = new_site;
            } else if item
                .line(self.search)
                .is_some_and(|(_, line)| self.has_room_for_mirror(candidate, line))
            {
                self.free_barricade_slot(candidate, Material::Mirror);
            } else {
                continue;
            }
            self.add_purchase(candidate, item, *price);
        }
        Some(new_site)
    }
}
