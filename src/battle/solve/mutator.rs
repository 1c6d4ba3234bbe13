//! The changes that the search tries, drawn the way a player would think of them.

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

/// What a change did.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// Only turned turrets.
    Aimed,
    /// Changed the list, and the turret that stands here if any.
    Bought(Option<Vec2>),
}

pub struct Mutator<'m, 'a> {
    pub search: &'a Search,
    pub kit: &'m Kit,
    /// These three are by wave. The needs are as the sketch of each defence found them.
    pub credits: &'m [u64],
    pub sketchers: &'m mut [Sketcher<'a>],
    pub needs: Vec<(&'m Defence, &'m [f32])>,
    pub trodden: &'m Trodden,
    /// Good candidates that it has left behind.
    pub donors: &'m [Candidate],
    /// The one that it is trying to help.
    pub wave: usize,
    pub random: &'m mut Random,
    pub work: &'m mut Work,
}

impl Mutator<'_, '_> {
    /// None if what it drew was not possible.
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

    /// Turns the turret that was `touched`, or another, toward what now gets through.
    pub fn repair(&mut self, candidate: &mut Candidate, touched: Change) {
        let is_touched = |it: &Site| Change::Bought(Some(it.turret.placement.at)) == touched;
        let site = candidate.sites.iter().position(is_touched).filter(|_| self.random.random());
        if let Some(site) = site.or_else(|| self.any_site(candidate)) {
            self.aim_afresh(candidate, site, self.wave);
        }
    }

    /// Of those that stand in this wave.
    pub(super) fn any_site(&mut self, candidate: &Candidate) -> Option<usize> {
        candidate.sites_within(self.credits[self.wave]).choose(self.random).copied()
    }

    /// Puts `item` on the list, in time for this wave if it can.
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

    /// Gives things up until there are credits for something of this `price`.
    pub(super) fn make_room(&mut self, candidate: &mut Candidate, price: u64) -> Option<()> {
        let cap = self.credits.last()?.checked_sub(price)?;
        candidate.trim(self.search, cap, self.random);
        Some(())
    }

    fn buy(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let kind = self.kit.turrets.choose(self.random)?;
        // One that cannot see gains nothing alone, so the search would never keep it.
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

    /// Adds a turret, aimed for each wave.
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

    /// Another kind, in the same place and at the same point of the list.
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

    /// A little way, or else to wherever it is most needed.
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

    fn upgrade(&mut self, candidate: &mut Candidate) -> Option<usize> {
        let site = self.any_site(candidate)?;
        let turret = Some(&candidate.sites[site].turret).filter(|it| it.upgrade.is_none())?;
        let upgrade = turret.kind(&self.search.scenario.level)?.upgrades.choose(self.random)?;
        candidate.list.retain(|it| !matches!(it.item, Item::Upgrade(other, _) if other == site));
        self.add(candidate, Item::Upgrade(site, upgrade.name.clone()), upgrade.cost);
        Some(site)
    }

    /// In place of another if its slots are full, and with a sweep that suits it.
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

    fn drop_purchase(&mut self, candidate: &mut Candidate) -> Option<()> {
        candidate.dispensable(self.search, self.random).map(|index| candidate.remove(index))
    }

    /// Buys in time for this wave something that came later.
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

    /// Aims afresh for this wave, and likewise in all the others.
    fn aim_like(&mut self, candidate: &mut Candidate, site: usize) {
        self.aim_afresh(candidate, site, self.wave);
        let aim = candidate.sites[site].aims[self.wave];
        candidate.sites[site].aims.fill(aim);
    }
}

impl Candidate {
    /// Gives things up at random until it costs no more than `cap`.
    pub fn trim(&mut self, search: &Search, cap: u64, random: &mut Random) {
        while self.price() > cap {
            let Some(index) = self.dispensable(search, random) else { return };
            self.remove(index);
        }
    }

    /// Something on the list that may be left out. What stands already is seldom drawn.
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
