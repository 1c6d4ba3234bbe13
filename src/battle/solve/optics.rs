//! The changes that the search makes with mirrors and lenses. Either is of use only together with an
//! aim that suits it, so both are changed at once.

use rand::{
    RngExt,
    rngs::Xoshiro256PlusPlus as Random,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    candidate::{Aim, Candidate, Piece, Site},
    mutator::{Mutator, TRIES},
};
use crate::{
    battle::aiming::mirror_angle,
    geometry::angle,
    level::{Condition, LensKind, Material, Priority, limits},
    sim::orders::BattleProgress,
};

/// Units from a turret to its mirror, and from that to a route, which it should not block.
const NEAREST_MIRROR: f32 = 25.0;
const SWEEPS: [f32; 5] = [0.0, 10.0, 20.0, 40.0, 80.0];

impl Mutator<'_> {
    /// Stands a mirror, in place of another if none is spare, and turns a turret to it: one that
    /// stands, or a new one.
    pub(super) fn mirror(
        &self,
        candidate: &mut Candidate,
        progress: &BattleProgress,
        random: &mut Random,
    ) {
        let is_mirror =
            |it: &Piece| matches!(it, Piece::Barricade { material: Material::Mirror, .. });
        let mirrors = Vec::from_iter(
            (0..candidate.pieces.len()).filter(|&it| is_mirror(&candidate.pieces[it])),
        );
        if mirrors.len() >= self.level.spare_mirrors as usize || random.random_bool(0.3) {
            mirrors.choose(random).map(|&index| candidate.pieces.remove(index));
        }
        let index = random.random_range(0..=candidate.pieces.len());
        let old = candidate.pieces.get(index).and_then(Piece::site).cloned();
        let found = (0..TRIES).find_map(|_| {
            let new = || self.unaimed_site(self.kit.turrets.choose(random)?, progress, random);
            let site = old.clone().or_else(new)?;
            Some((self.mirror_for(&site, progress, random)?, site))
        });
        let Some(((mirror, aim), mut site)) = found else { return };
        let replaced = site.aims.get(progress.wave).copied();
        site.aims.resize(self.trodden.len(), aim);
        site.aims.iter_mut().filter(|it| Some(**it) == replaced).for_each(|it| *it = aim);
        match old {
            Some(_) => candidate.pieces[index] = Piece::Turret(site),
            None => self.insert(candidate, Some(Piece::Turret(site)), random),
        }
        self.insert(candidate, Some(mirror), random);
    }

    /// One that shows the turret a point of the wave's routes, and the aim that looks into it.
    fn mirror_for(
        &self,
        site: &Site,
        progress: &BattleProgress,
        random: &mut Random,
    ) -> Option<(Piece, Aim)> {
        let (turret, sight) = (self.all_round(site)?, self.terrain.scenery.without_cover());
        let range = turret.loadout.useful_range();
        (0..TRIES).find_map(|_| {
            let point = *self.trodden[progress.wave].choose(random)?;
            let facing = random.random_range(0..360) as f32;
            let first = NEAREST_MIRROR + random.random::<f32>() * (range - NEAREST_MIRROR);
            let at = (site.at + angle::direction(facing) * first).round();
            let second = at.distance(point);
            let length = if turret.loadout.optics.is_silvered { second } else { first + second };
            let fits = second > NEAREST_MIRROR
                && length <= range
                && turret.loadout.band_seeing(length * length).is_some()
                && self.level.map.contains(at)
                && [site.at, point]
                    .iter()
                    .all(|&end| sight.of(&turret.reach).blocker(end, at).is_none());
            let angle = mirror_angle(site.at, at, point).filter(|_| fits)?.round();
            let aim = Aim { facing, sweep: *SWEEPS.choose(random)?, priority: Priority::Closest };
            Some((Piece::Barricade { material: Material::Mirror, at, angle }, aim))
        })
    }

    /// Fits a lens to a few turrets, and gives up a piece for that if the `spare` credits fall short.
    pub(super) fn lens(&self, candidate: &mut Candidate, spare: u64, random: &mut Random) {
        let Some(lens) = self.kit.lenses.choose(random) else { return };
        let (count, listed) = (random.random_range(1..=3), self.level.turrets.len());
        if count * u64::from(lens.cost) > spare
            && listed < candidate.pieces.len()
            && random.random_bool(0.7)
        {
            candidate.pieces.remove(random.random_range(listed..candidate.pieces.len()));
        }
        let sites = candidate.pieces.iter_mut().filter_map(Piece::site_mut);
        for site in sites.sample(random, count as usize) {
            self.toggle_lens(site, lens, random);
        }
    }

    fn toggle_lens(&self, site: &mut Site, lens: &LensKind, random: &mut Random) {
        if site.lenses.contains(&lens.name) {
            return site.lenses.retain(|name| *name != lens.name);
        }
        if site.lenses.len() >= limits::LENS_SLOTS {
            site.lenses.remove(random.random_range(0..site.lenses.len()));
        }
        site.lenses.push(lens.name.clone());
        let cone = self.all_round(site).map_or(0.0, |turret| turret.loadout.cone);
        for bonus in &lens.optics.bonuses {
            if let Condition::Narrow { to, .. } = bonus.when
                && random.random()
            {
                site.aims
                    .iter_mut()
                    .for_each(|aim| aim.sweep = aim.sweep.min((to - cone).max(0.0).floor()));
            }
        }
    }
}
