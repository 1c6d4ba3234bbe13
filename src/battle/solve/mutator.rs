//! The random mutations that the search tries, modelled on the changes that a player would think
//! of.

use bevy::math::Vec2;
use rand::{
    RngExt,
    rngs::Xoshiro256PlusPlus as Random,
    seq::{IndexedRandom, IteratorRandom},
};
use strum::VariantArray;

use super::{
    Catalogue, Search, Work,
    candidate::{Aim, Candidate, Defence, Item, Purchase, Site},
    route_map::RouteMap,
    sketch::Sketcher,
};
use crate::{
    geometry::angle,
    level::{Condition, Material, Priority, TurretKind, TurretPlacement},
    sim::{core::TurretId, orders::PlacedTurret},
};

/// The kind of change that a mutation made to a candidate.
#[derive(Clone, Copy, PartialEq)]
pub enum Mutation {
    /// Only the aims of turrets changed.
    AimChanged,
    /// The shopping list changed. Holds the position of the turret that was affected, if any.
    PurchasesChanged(Option<Vec2>),
}

/// Applies random mutations to a candidate, with the aim of improving one wave.
pub struct Mutator<'m, 'a> {
    /// The problem being solved, and the settings to solve it with.
    pub search: &'a Search,
    /// The turrets, lenses and mirrors that may be bought.
    pub catalogue: &'m Catalogue,
    /// The budget for each wave.
    pub credits: &'m [u64],
    /// The most that a candidate may cost, however much it earns.
    pub cap: u64,
    /// One sketcher for each wave.
    pub sketchers: &'m mut [Sketcher<'a>],
    /// For each wave, the current defence and how much each path needs more fire against it.
    pub fire_needs: Vec<(&'m Defence, &'m [f32])>,
    /// Where troops walk, and the gaps that a barricade could close.
    pub route_map: &'m RouteMap,
    /// Good earlier candidates, from which turrets can be copied.
    pub donors: &'m [Candidate],
    /// The wave to improve, as an index into the search's waves.
    pub wave: usize,
    pub rng: &'m mut Random,
    /// The climber's total work, which mutations add to.
    pub work: &'m mut Work,
}

impl Mutator<'_, '_> {
    /// Applies one random mutation. Returns `None` if it proved impossible, in which case
    /// `candidate` may be partly changed and must be discarded.
    pub fn mutate(&mut self, candidate: &mut Candidate) -> Option<Mutation> {
        let spare_credits = self.credits[self.wave].saturating_sub(candidate.total_price());
        let can_buy =
            self.catalogue.turrets.iter().any(|kind| u64::from(kind.cost) <= spare_credits);
        let affected = match self.rng.random_range(0..100) {
            _ if can_buy && self.rng.random_bool(0.3) => Some(self.buy_turret(candidate)?),
            _ if !self.donors.is_empty() && self.rng.random_bool(0.12) => {
                Some(self.copy_donor_turret(candidate)?)
            }
            _ if candidate.has_relay(self.search) && self.rng.random_bool(0.12) => {
                let site = self.random_site(candidate)?;
                return self.aim_to_feed(candidate, site).map(|()| Mutation::AimChanged);
            }
            0..10 => Some(self.buy_turret(candidate)?),
            10..16 => Some(self.replace_turret(candidate)?),
            16..26 => Some(self.move_turret(candidate)?),
            26..31 => Some(self.buy_upgrade(candidate)?),
            31..33 => self.drop_purchase(candidate).map(|()| None)?,
            33..37 => self.buy_earlier(candidate).map(|()| None)?,
            37..48 if !self.catalogue.lenses.is_empty() => Some(self.buy_lens(candidate)?),
            48..56 if self.catalogue.has_mirrors => Some(self.add_mirror(candidate)?),
            56..60 if self.catalogue.has_mirrors => self.nudge_mirror(candidate).map(|()| None)?,
            60 if self.search.max_barricades(Material::Wall) > 0 => {
                self.add_barricade(candidate).map(|()| None)?
            }
            _ => {
                for _ in 0..if self.rng.random_bool(0.25) { 2 } else { 1 } {
                    let site = self.random_site(candidate)?;
                    self.mutate_aim(candidate, site);
                }
                return Some(Mutation::AimChanged);
            }
        };
        let affected = affected.map(|site: usize| candidate.sites[site].turret.placement.at);
        candidate.trim_to_budget(self.search, self.cap, self.rng);
        Some(Mutation::PurchasesChanged(affected))
    }

    /// Re-aims one turret at the troops that now get through: either the turret that `mutation`
    /// affected, or a random one.
    pub fn repair(&mut self, candidate: &mut Candidate, mutation: Mutation) {
        let is_affected =
            |site: &Site| Mutation::PurchasesChanged(Some(site.turret.placement.at)) == mutation;
        let site = candidate.sites.iter().position(is_affected).filter(|_| self.rng.random());
        if let Some(site) = site.or_else(|| self.random_site(candidate)) {
            self.choose_new_aim(candidate, site, self.wave);
        }
    }

    /// Returns the site of a random turret that is built by this wave, or `None` if there is none.
    pub(super) fn random_site(&mut self, candidate: &Candidate) -> Option<usize> {
        candidate.affordable_sites(self.credits[self.wave]).choose(self.rng).copied()
    }

    /// Inserts `item` into the shopping list, early enough to be bought by this wave if possible.
    pub(super) fn add_purchase(
        &mut self,
        candidate: &mut Candidate,
        item: Item,
        price: impl Into<u64>,
    ) {
        let (price, earliest) = (price.into(), candidate.earliest_index(&item));
        let latest =
            candidate.affordable_count(self.credits[self.wave].saturating_sub(price)).max(earliest);
        let index = if self.rng.random_bool(0.7) {
            latest
        } else {
            self.rng.random_range(earliest..=latest)
        };
        candidate.shopping_list.insert(index, Purchase { item, price, is_owned: false });
    }

    /// Drops random purchases until `price` more credits can be spent. Returns `None` if `price`
    /// exceeds the whole budget.
    pub(super) fn free_up_credits(&mut self, candidate: &mut Candidate, price: u64) -> Option<()> {
        let cap = self.credits.last()?.checked_sub(price)?;
        candidate.trim_to_cap(self.search, cap, self.rng);
        Some(())
    }

    /// Buys a turret of a random kind, sometimes together with a spotter, and returns its site.
    fn buy_turret(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let kind = self.catalogue.turrets.choose(self.rng)?;
        // A turret that relies on others' sight is useless alone, so the search would never keep it
        // without a spotter.
        let spotters = self.catalogue.turrets.iter().filter(|spotter| spotter.loadout.has_sight());
        let is_blind = !kind.loadout.has_sight() || kind.loadout.drones.is_some();
        let spotter = spotters.choose(self.rng).filter(|_| is_blind && self.rng.random_bool(0.3));
        self.free_up_credits(
            candidate,
            u64::from(kind.cost) + spotter.map_or(0, |spotter| u64::from(spotter.cost)),
        )?;
        let mut built = None;
        for kind in spotter.into_iter().chain([kind]) {
            let at = self.best_position(candidate, kind)?;
            built = Some(self.add_turret(candidate, kind, at));
        }
        if candidate.has_relay(self.search) {
            self.connect_to_relays(candidate, built?);
        }
        built
    }

    /// Adds a turret at `at`, aims it for every wave, and returns its site.
    pub(super) fn add_turret(
        &mut self,
        candidate: &mut Candidate,
        kind: &TurretKind,
        at: Vec2,
    ) -> usize {
        let turret =
            PlacedTurret::new(TurretId(0), TurretPlacement::new(&kind.name, at, 90.0, 90.0));
        let (site, aims) =
            (candidate.sites.len(), vec![Aim::from_turret(&turret); self.credits.len()]);
        candidate.sites.push(Site { turret, aims });
        self.add_purchase(candidate, Item::Turret(site), kind.cost);
        self.aim_for_all_waves(candidate, site);
        site
    }

    /// Changes a random turret to another kind, with the same position and place in the list. It
    /// loses its upgrade and lenses. Returns its site.
    fn replace_turret(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let (kind, site) = (self.catalogue.turrets.choose(self.rng)?, self.random_site(candidate)?);
        let index = candidate
            .shopping_list
            .iter()
            .position(|purchase| purchase.item.site() == Some(site))?;
        let placement = &mut candidate.sites[site].turret.placement;
        if candidate.shopping_list[index].is_owned || placement.kind == kind.name {
            return None;
        }
        placement.kind.clone_from(&kind.name);
        candidate.shopping_list[index].price = kind.cost.into();
        candidate.shopping_list.retain(|purchase| {
            matches!(purchase.item, Item::Turret(_)) || purchase.item.site() != Some(site)
        });
        self.aim_for_all_waves(candidate, site);
        Some(site)
    }

    /// Moves a random turret that is not yet built, either a short way or to where it is most
    /// needed. Returns its site.
    fn move_turret(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let site = self.random_site(candidate)?;
        candidate
            .shopping_list
            .iter()
            .find(|purchase| purchase.item.site() == Some(site))
            .filter(|purchase| !purchase.is_owned)?;
        let placement = &mut candidate.sites[site].turret.placement;
        let old = std::mem::replace(&mut placement.at, Vec2::INFINITY);
        if self.rng.random_bool(0.6) {
            let nudge = Vec2::from_array([(); 2].map(|()| self.rng.random_range(-25..=25) as f32));
            candidate.sites[site].turret.placement.at =
                Some(old + nudge).filter(|&at| self.is_free(candidate, at))?;
        } else {
            let kind = candidate.sites[site].turret.kind(&self.search.scenario)?;
            candidate.sites[site].turret.placement.at = self.best_position(candidate, kind)?;
            self.aim_for_all_waves(candidate, site);
        }
        Some(site)
    }

    /// Buys a random upgrade for a random turret, replacing any on the list, and returns its site.
    fn buy_upgrade(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let site = self.random_site(candidate)?;
        let turret =
            Some(&candidate.sites[site].turret).filter(|turret| turret.upgrade.is_none())?;
        let upgrade = turret.kind(&self.search.scenario)?.upgrades.choose(self.rng)?;
        candidate
            .shopping_list
            .retain(|purchase| !matches!(purchase.item, Item::Upgrade(other, _) if other == site));
        self.add_purchase(candidate, Item::Upgrade(site, upgrade.name.clone()), upgrade.cost);
        Some(site)
    }

    /// Buys a random lens for a random turret, and returns its site. It may replace another lens,
    /// and may narrow the sweep if the lens rewards that.
    fn buy_lens(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let (lens, site) = (self.catalogue.lenses.choose(self.rng)?, self.random_site(candidate)?);
        let scenario = &*self.search.scenario;
        let surroundings = self.search.scenario.surroundings(&self.search.start.picks);
        let fits = |candidate: &Candidate| {
            candidate
                .equipped_turret(site, u64::MAX)
                .check_lens(scenario, lens, surroundings)
                .is_ok()
        };
        if !fits(candidate) || self.rng.random_bool(0.2) {
            let is_lens_of_site = |&index: &usize| match candidate.shopping_list[index].item {
                Item::Lens(other, _) => other == site,
                _ => false,
            };
            if let Some(index) =
                (0..candidate.shopping_list.len()).filter(is_lens_of_site).choose(self.rng)
            {
                candidate.remove_purchase(index);
            }
        }
        let is_spare = |purchase: &&Purchase| {
            purchase.price == 0 && matches!(&purchase.item, Item::Lens(_, other) if other == lens)
        };
        let has_spare = candidate.shopping_list.iter().filter(is_spare).count()
            < self.search.start.spare_count(lens);
        let price = if has_spare { 0 } else { lens.cost };
        fits(candidate)
            .then(|| self.add_purchase(candidate, Item::Lens(site, lens.clone()), price))?;
        let loadout = candidate.equipped_turret(site, u64::MAX).loadout(scenario)?;
        for condition in
            loadout.effects.modifiers.iter().flat_map(|modifier| &modifier.conditions.when)
        {
            if let Condition::Narrow { to, .. } = *condition
                && self.rng.random()
            {
                let max_sweep = (to - loadout.cone).max(0.0).floor();
                candidate.sites[site]
                    .aims
                    .iter_mut()
                    .for_each(|aim| aim.sweep = aim.sweep.min(max_sweep));
            }
        }
        Some(site)
    }

    /// Removes one random purchase from the list.
    fn drop_purchase(&mut self, candidate: &mut Candidate) -> Option<()> {
        candidate
            .random_droppable_index(self.search, self.rng)
            .map(|index| candidate.remove_purchase(index))
    }

    /// Moves a purchase from a later wave up the list, so that it is bought in time for this wave.
    fn buy_earlier(&mut self, candidate: &mut Candidate) -> Option<()> {
        let index = (candidate.affordable_count(self.credits[self.wave])
            ..candidate.shopping_list.len())
            .choose(self.rng)?;
        let Purchase { item, price, .. } = candidate.shopping_list.remove(index);
        let earliest = candidate.earliest_index(&item);
        let latest = candidate.affordable_count(self.credits[self.wave].saturating_sub(price));
        let new_index = (earliest..=latest.min(index)).choose(self.rng)?;
        candidate.shopping_list.insert(new_index, Purchase { item, price, is_owned: false });
        Some(())
    }

    /// Changes one turret's aim in this wave at random: a new aim, another wave's aim, a narrower
    /// sweep, another priority, or a small nudge.
    fn mutate_aim(&mut self, candidate: &mut Candidate, site: usize) {
        let (wave, old) = (self.wave, candidate.sites[site].aims[self.wave]);
        let mut step = |size: f32| size * self.rng.random_range(-3..=3) as f32;
        let nudged = Aim {
            facing: angle::wrap_positive(old.facing + step(4.0)),
            sweep: (old.sweep + step(10.0)).clamp(0.0, 360.0),
            ..old
        };
        let cut = step(10.0).clamp(-old.sweep, old.sweep);
        let narrowed = Aim {
            facing: angle::wrap_positive(old.facing + cut / 2.0),
            sweep: old.sweep - cut.abs(),
            ..old
        };
        let Site { turret, aims } = &mut candidate.sites[site];
        let Some(loadout) = turret.loadout(&self.search.scenario) else { return };
        let is_armed = loadout.is_armed();
        if loadout.cone >= 360.0 && !is_armed {
            return;
        }
        aims[wave] = match self.rng.random_range(0..22) {
            0..8 => return self.choose_new_aim(candidate, site, wave),
            8 | 9 => *aims.choose(self.rng).unwrap_or(&nudged),
            10 | 11 => wave.checked_sub(1).map_or(Aim::from_turret(turret), |before| aims[before]),
            20.. => narrowed,
            12..15 if is_armed => Aim {
                priority: *Priority::VARIANTS.choose(self.rng).unwrap_or(&old.priority),
                ..old
            },
            _ => nudged,
        };
    }

    /// Chooses a new aim for this wave, and copies it to every other wave.
    fn aim_for_all_waves(&mut self, candidate: &mut Candidate, site: usize) {
        self.choose_new_aim(candidate, site, self.wave);
        let aim = candidate.sites[site].aims[self.wave];
        candidate.sites[site].aims.fill(aim);
    }
}

impl Candidate {
    /// Drops random purchases until the candidate costs no more than `cap`, or nothing more can be
    /// dropped.
    pub fn trim_to_cap(&mut self, search: &Search, cap: u64, rng: &mut Random) {
        while self.total_price() > cap {
            let Some(index) = self.random_droppable_index(search, rng) else { return };
            self.remove_purchase(index);
        }
    }

    /// Returns the index of a random purchase that may be dropped. Items already owned are chosen
    /// less often, and only if they may be sold for a refund.
    fn random_droppable_index(&self, search: &Search, rng: &mut Random) -> Option<usize> {
        let weight = |&index: &usize| match self.shopping_list[index] {
            Purchase { is_owned: true, item: Item::Turret(site), .. }
                if search.start.home_turret() == Some(self.sites[site].turret.id) =>
            {
                0.0
            }
            Purchase { is_owned: true, price: 0, .. } => 0.0,
            Purchase { is_owned: true, .. } if search.may_sell => 0.3,
            Purchase { is_owned: true, .. } => 0.0,
            _ => 1.0,
        };
        Vec::from_iter(0..self.shopping_list.len()).choose_weighted(rng, weight).ok().copied()
    }
}
