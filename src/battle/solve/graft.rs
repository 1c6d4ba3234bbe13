//! Copies a complete turret from another candidate. A good turret often depends on several things
//! at once, such as its position, a lens and a mirror, and those are slow to rediscover one by one.

use rand::seq::IndexedRandom;

use super::{
    candidate::{Candidate, Item, Purchase},
    mutator::Mutator,
};
use crate::{
    level::Material,
    sim::{orders::SPACING, turret::Turret},
};

impl Mutator<'_, '_> {
    /// Copies a random turret from a donor into `candidate`, with its aims, upgrade and lenses, and
    /// the mirrors that it faces in this wave. Returns its new site index, or `None` if it cannot
    /// be added.
    pub(super) fn graft(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let (donor, level) = (self.donors.choose(self.random)?, &*self.search.scenario.level);
        let bought = Vec::from_iter(donor.list.iter().filter(|it| !it.is_kept));
        let old = bought.choose(self.random)?.item.site()?;
        bought.iter().find(|it| matches!(it.item, Item::Turret(site) if site == old))?;
        let site = donor.sites[old].clone();
        let reach = Turret::new(level, &donor.aimed_turret(old, self.wave, u64::MAX))?.reach;
        let is_wanted = |purchase: &&Purchase| match purchase.item {
            Item::Barricade { material: Material::Mirror, at, .. } => {
                let line = purchase.item.line(self.search);
                reach.contains(at)
                    && candidate.list.iter().all(|it| it.item.line(self.search) != line)
            }
            ref item => item.site() == Some(old),
        };
        let wanted = Vec::from_iter(bought.into_iter().filter(is_wanted));

        let at = site.turret.placement.at;
        let is_in_the_way = |candidate: &Candidate, purchase: &Purchase| match purchase.item {
            Item::Turret(it) => candidate.sites[it].turret.placement.at.distance(at) < SPACING,
            _ => false,
        };
        while let Some(index) =
            candidate.list.iter().position(|it| !it.is_kept && is_in_the_way(candidate, it))
        {
            candidate.remove(index);
        }
        self.make_room(candidate, wanted.iter().map(|it| it.price).sum())?;
        self.is_free(candidate, at).then(|| candidate.sites.push(site))?;
        let new = candidate.sites.len() - 1;
        for Purchase { item, price, .. } in wanted {
            let mut item = item.clone();
            if let Some(site) = item.site_mut() {
                *site = new;
            } else if item
                .line(self.search)
                .is_some_and(|(_, line)| self.has_room_for_mirror(candidate, line))
            {
                self.free_stock(candidate, Material::Mirror);
            } else {
                continue;
            }
            self.add(candidate, item, *price);
        }
        Some(new)
    }
}
