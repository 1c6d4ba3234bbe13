//! The random mutations that the search tries, modelled on the changes that a player would think
//! of.

use bevy::math::Vec2;
use rand::{
    RngExt,
    rngs::Xoshiro256PlusPlus as Random,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    Kit, Search, Work,
    candidate::{Aim, Candidate, Defence, Item, Purchase, Site},
    sketch::Sketcher,
    trodden::Trodden,
};
use crate::{
    geometry::angle,
    level::{Condition, Material, Priority, TurretKind, TurretPlacement},
    sim::{core::TurretId, orders::PlacedTurret},
};

/// The kind of change that a mutation made to a candidate.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// Only the aims of turrets changed.
    Aimed,
    /// The shopping list changed. Holds the position of the turret that was affected, if any.
    Bought(Option<Vec2>),
}

/// Applies random mutations to a candidate, with the aim of improving one wave.
pub struct Mutator<'m, 'a> {
    pub search: &'a Search,
    /// The turrets, lenses and mirrors that may be bought.
    pub kit: &'m Kit,
    /// The budget for each wave.
    pub credits: &'m [u64],
    /// One sketcher for each wave.
    pub sketchers: &'m mut [Sketcher<'a>],
    /// For each wave, the current defence and how much each path needs more fire against it.
    pub needs: Vec<(&'m Defence, &'m [f32])>,
    pub trodden: &'m Trodden,
    /// Good earlier candidates, from which turrets can be copied.
    pub donors: &'m [Candidate],
    /// The wave to improve, as an index into the search's waves.
    pub wave: usize,
    pub random: &'m mut Random,
    /// The climber's total work, which mutations add to.
    pub work: &'m mut Work,
}

impl Mutator<'_, '_> {
    /// Applies one random mutation. Returns `None` if it proved impossible, in which case
    /// `candidate` may be partly changed and must be discarded.
    pub fn change(&mut self, candidate: &mut Candidate) -> Option<Change> {
        let spare = self.credits[self.wave].saturating_sub(candidate.price());
        let can_buy = self.kit.turrets.iter().any(|kind| u64::from(kind.cost) <= spare);
        let touched = match self.random.random_range(0..100) {
            _ if can_buy && self.random.random_bool(0.3) => Some(self.buy(candidate)?),
            _ if !self.donors.is_empty() && self.random.random_bool(0.12) => {
                Some(self.graft(candidate)?)
            }
            0..10 => Some(self.buy(candidate)?),
            10..16 => Some(self.replace(candidate)?),
            16..26 => Some(self.shift(candidate)?),
            26..31 => Some(self.upgrade(candidate)?),
            31..33 => self.drop_purchase(candidate).map(|()| None)?,
            33..37 => self.hasten(candidate).map(|()| None)?,
            37..48 if !self.kit.lenses.is_empty() => Some(self.fit_lens(candidate)?),
            48..56 if self.kit.has_mirrors => Some(self.stand_mirror(candidate)?),
            56..60 if self.kit.has_mirrors => self.nudge_mirror(candidate).map(|()| None)?,
            60 if self.search.max_standing(Material::Wall) > 0 => {
                self.bar(candidate).map(|()| None)?
            }
            _ => {
                for _ in 0..if self.random.random_bool(0.25) { 2 } else { 1 } {
                    let site = self.any_site(candidate)?;
                    self.reaim(candidate, site);
                }
                return Some(Change::Aimed);
            }
        };
        let touched = touched.map(|site: usize| candidate.sites[site].turret.placement.at);
        candidate.trim(self.search, *self.credits.last()?, self.random);
        Some(Change::Bought(touched))
    }

    /// Re-aims one turret at the troops that now get through: either the turret that `mutation` affected,
    /// or a random one.
    pub fn repair(&mut self, candidate: &mut Candidate, touched: Change) {
        let is_touched = |it: &Site| Change::Bought(Some(it.turret.placement.at)) == touched;
        let site = candidate.sites.iter().position(is_touched).filter(|_| self.random.random());
        if let Some(site) = site.or_else(|| self.any_site(candidate)) {
            self.aim_afresh(candidate, site, self.wave);
        }
    }

    /// Returns the site of a random turret that is built by this wave, or `None` if there is none.
    pub(super) fn any_site(&mut self, candidate: &Candidate) -> Option<usize> {
        candidate.sites_within(self.credits[self.wave]).choose(self.random).copied()
    }

    /// Inserts `item` into the shopping list, early enough to be bought by this wave if possible.
    pub(super) fn add(&mut self, candidate: &mut Candidate, item: Item, price: impl Into<u64>) {
        let (price, earliest) = (price.into(), candidate.earliest(&item));
        let latest =
            candidate.affordable(self.credits[self.wave].saturating_sub(price)).max(earliest);
        let index = if self.random.random_bool(0.7) {
            latest
        } else {
            self.random.random_range(earliest..=latest)
        };
        candidate.list.insert(index, Purchase { item, price, is_kept: false });
    }

    /// Drops random purchases until `price` more credits can be spent. Returns `None` if `price`
    /// exceeds the whole budget.
    pub(super) fn make_room(&mut self, candidate: &mut Candidate, price: u64) -> Option<()> {
        let cap = self.credits.last()?.checked_sub(price)?;
        candidate.trim(self.search, cap, self.random);
        Some(())
    }

    /// Buys a turret of a random kind, sometimes together with a spotter, and returns its site.
    fn buy(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let kind = self.kit.turrets.choose(self.random)?;
        // A turret that relies on others' sight is useless alone, so the search would never keep it
        // without a spotter.
        let spotters = self.kit.turrets.iter().filter(|it| it.loadout.has_sight());
        let is_blind = !kind.loadout.has_sight() || kind.loadout.drones.is_some();
        let spotter =
            spotters.choose(self.random).filter(|_| is_blind && self.random.random_bool(0.3));
        self.make_room(
            candidate,
            u64::from(kind.cost) + spotter.map_or(0, |it| u64::from(it.cost)),
        )?;
        let mut built = None;
        for kind in spotter.into_iter().chain([kind]) {
            let at = self.best_place(candidate, kind)?;
            built = Some(self.build(candidate, kind, at));
        }
        built
    }

    /// Adds a turret at `at`, aims it for every wave, and returns its site.
    pub(super) fn build(
        &mut self,
        candidate: &mut Candidate,
        kind: &TurretKind,
        at: Vec2,
    ) -> usize {
        let turret =
            PlacedTurret::new(TurretId(0), TurretPlacement::new(&kind.name, at, 90.0, 90.0));
        let (site, aims) = (candidate.sites.len(), vec![Aim::of(&turret); self.credits.len()]);
        candidate.sites.push(Site { turret, aims });
        self.add(candidate, Item::Turret(site), kind.cost);
        self.aim_like(candidate, site);
        site
    }

    /// Changes a random turret to another kind, with the same position and place in the list. It
    /// loses its upgrade and lenses. Returns its site.
    fn replace(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let (kind, site) = (self.kit.turrets.choose(self.random)?, self.any_site(candidate)?);
        let index = candidate.list.iter().position(|it| it.item.site() == Some(site))?;
        let placement = &mut candidate.sites[site].turret.placement;
        if candidate.list[index].is_kept || placement.kind == kind.name {
            return None;
        }
        placement.kind.clone_from(&kind.name);
        candidate.list[index].price = kind.cost.into();
        candidate
            .list
            .retain(|it| matches!(it.item, Item::Turret(_)) || it.item.site() != Some(site));
        self.aim_like(candidate, site);
        Some(site)
    }

    /// Moves a random turret that is not yet built, either a short way or to where it is most
    /// needed. Returns its site.
    fn shift(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let site = self.any_site(candidate)?;
        candidate.list.iter().find(|it| it.item.site() == Some(site)).filter(|it| !it.is_kept)?;
        let placement = &mut candidate.sites[site].turret.placement;
        let old = std::mem::replace(&mut placement.at, Vec2::INFINITY);
        if self.random.random_bool(0.6) {
            let nudge =
                Vec2::from_array([(); 2].map(|()| self.random.random_range(-25..=25) as f32));
            candidate.sites[site].turret.placement.at =
                Some(old + nudge).filter(|&at| self.is_free(candidate, at))?;
        } else {
            let kind = candidate.sites[site].turret.kind(&self.search.scenario.level)?;
            candidate.sites[site].turret.placement.at = self.best_place(candidate, kind)?;
            self.aim_like(candidate, site);
        }
        Some(site)
    }

    /// Buys a random upgrade for a random turret, replacing any on the list, and returns its site.
    fn upgrade(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let site = self.any_site(candidate)?;
        let turret = Some(&candidate.sites[site].turret).filter(|it| it.upgrade.is_none())?;
        let upgrade = turret.kind(&self.search.scenario.level)?.upgrades.choose(self.random)?;
        candidate.list.retain(|it| !matches!(it.item, Item::Upgrade(other, _) if other == site));
        self.add(candidate, Item::Upgrade(site, upgrade.name.clone()), upgrade.cost);
        Some(site)
    }

    /// Buys a random lens for a random turret, and returns its site. It may replace another lens,
    /// and may narrow the sweep if the lens rewards that.
    fn fit_lens(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let (lens, site) = (self.kit.lenses.choose(self.random)?, self.any_site(candidate)?);
        let level = &*self.search.scenario.level;
        let surroundings = self.search.scenario.surroundings(&self.search.start.picks);
        let fits = |candidate: &Candidate| {
            candidate.turret(site, u64::MAX).check_lens(level, lens, surroundings).is_ok()
        };
        if !fits(candidate) || self.random.random_bool(0.2) {
            let is_its = |&index: &usize| match candidate.list[index].item {
                Item::Lens(other, _) => other == site,
                _ => false,
            };
            if let Some(index) = (0..candidate.list.len()).filter(is_its).choose(self.random) {
                candidate.remove(index);
            }
        }
        fits(candidate).then(|| self.add(candidate, Item::Lens(site, lens.clone()), lens.cost))?;
        let loadout = candidate.turret(site, u64::MAX).loadout(level)?;
        for bonus in loadout.bonuses() {
            if let Condition::Narrow { to, .. } = bonus.when
                && self.random.random()
            {
                let widest = (to - loadout.cone).max(0.0).floor();
                candidate.sites[site]
                    .aims
                    .iter_mut()
                    .for_each(|aim| aim.sweep = aim.sweep.min(widest));
            }
        }
        Some(site)
    }

    /// Removes one random purchase from the list.
    fn drop_purchase(&mut self, candidate: &mut Candidate) -> Option<()> {
        candidate.dispensable(self.search, self.random).map(|index| candidate.remove(index))
    }

    /// Moves a purchase from a later wave up the list, so that it is bought in time for this wave.
    fn hasten(&mut self, candidate: &mut Candidate) -> Option<()> {
        let index = (candidate.affordable(self.credits[self.wave])..candidate.list.len())
            .choose(self.random)?;
        let Purchase { item, price, .. } = candidate.list.remove(index);
        let earliest = candidate.earliest(&item);
        let latest = candidate.affordable(self.credits[self.wave].saturating_sub(price));
        let to = (earliest..=latest.min(index)).choose(self.random)?;
        candidate.list.insert(to, Purchase { item, price, is_kept: false });
        Some(())
    }

    /// Changes one turret's aim in this wave at random: a new aim, another wave's aim, a narrower
    /// sweep, another priority, or a small nudge.
    fn reaim(&mut self, candidate: &mut Candidate, site: usize) {
        let (wave, old) = (self.wave, candidate.sites[site].aims[self.wave]);
        let mut step = |size: f32| size * self.random.random_range(-3..=3) as f32;
        let nudged = Aim {
            facing: angle::positive(old.facing + step(4.0)),
            sweep: (old.sweep + step(10.0)).clamp(0.0, 360.0),
            ..old
        };
        let cut = step(10.0).clamp(-old.sweep, old.sweep);
        let trimmed = Aim {
            facing: angle::positive(old.facing + cut / 2.0),
            sweep: old.sweep - cut.abs(),
            ..old
        };
        let Site { turret, aims } = &mut candidate.sites[site];
        let Some(loadout) = turret.loadout(&self.search.scenario.level) else { return };
        let is_armed = loadout.is_armed();
        if loadout.cone >= 360.0 && !is_armed {
            return;
        }
        aims[wave] = match self.random.random_range(0..22) {
            0..8 => return self.aim_afresh(candidate, site, wave),
            8 | 9 => *aims.choose(self.random).unwrap_or(&nudged),
            10 | 11 => wave.checked_sub(1).map_or(Aim::of(turret), |before| aims[before]),
            20.. => trimmed,
            12..15 if is_armed => {
                Aim { priority: *Priority::ALL.choose(self.random).unwrap_or(&old.priority), ..old }
            }
            _ => nudged,
        };
    }

    /// Chooses a new aim for this wave, and copies it to every other wave.
    fn aim_like(&mut self, candidate: &mut Candidate, site: usize) {
        self.aim_afresh(candidate, site, self.wave);
        let aim = candidate.sites[site].aims[self.wave];
        candidate.sites[site].aims.fill(aim);
    }
}

impl Candidate {
    /// Drops random purchases until the candidate costs no more than `cap`, or nothing more can be
    /// dropped.
    pub fn trim(&mut self, search: &Search, cap: u64, random: &mut Random) {
        while self.price() > cap {
            let Some(index) = self.dispensable(search, random) else { return };
            self.remove(index);
        }
    }

    /// Returns the index of a random purchase that may be dropped. Items already owned are chosen
    /// less often, and only if they may be sold for a refund.
    fn dispensable(&self, search: &Search, random: &mut Random) -> Option<usize> {
        let weight = |&index: &usize| match self.list[index] {
            Purchase { is_kept: true, item: Item::Turret(site), .. }
                if search.start.home() == Some(self.sites[site].turret.id) =>
            {
                0.0
            }
            Purchase { is_kept: true, price: 0, .. } => 0.0,
            Purchase { is_kept: true, .. } if search.may_sell => 0.3,
            Purchase { is_kept: true, .. } => 0.0,
            _ => 1.0,
        };
        Vec::from_iter(0..self.list.len()).choose_weighted(random, weight).ok().copied()
    }
}
