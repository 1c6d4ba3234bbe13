//! The waves and offers of one battle, and the supplies that the player has for it.

use std::{ops::Range, sync::Arc};

use super::{Offer, Pick};
use crate::level::{Group, LensKind, Level, Material, Surroundings, TurretKind, Units, Wave};

/// The waves and troops of one battle, and the offers that are made in it.
///
/// A [`Level`] never changes once it is loaded. In an ordinary battle the scenario is just what the
/// level lists. A night draws its own waves and offers, and makes its bosses stronger as it goes,
/// so code that runs during a battle reads those from here and not from the level.
#[derive(Clone)]
pub struct Scenario {
    pub level: Arc<Level>,
    /// The battle's waves, in the order that they are played.
    pub waves: Vec<Wave>,
    /// The level's kinds of unit, with any changes that this battle makes to their stats.
    pub units: Units,
    /// The offers before each wave. Waves past the end of this list have none.
    pub offers: Vec<Vec<Offer>>,
    /// What the player has from the start without picking it, on top of what the level gives.
    pub granted: Vec<Offer>,
}

/// The total of each resource that the player has been given, before any is lost, spent or placed.
#[derive(Clone, Copy)]
pub struct Supplies {
    /// The total lives, or `None` if the battle cannot be lost.
    pub lives: Option<u64>,
    /// The total credits, excluding the pay for clearing waves.
    pub credits: u64,
    /// How many barricades may stand at once.
    pub barricades: u32,
    /// How many of the player's mirrors may stand at once.
    pub mirrors: u32,
    /// How many flares may be lit in each wave.
    pub flares: u32,
}

impl Supplies {
    /// Returns how many barricades of `material` may stand at once.
    pub fn max_standing(self, material: Material) -> u32 {
        match material {
            Material::Wall => self.barricades,
            Material::Mirror => self.mirrors,
            Material::Glass | Material::Hedge => 0,
        }
    }
}

impl Scenario {
    /// Returns the scenario of an ordinary battle, which is what `level` lists.
    pub fn new(level: Arc<Level>) -> Self {
        let (waves, units) = (level.waves.clone(), level.units.clone());
        Self { level, waves, units, offers: Vec::new(), granted: Vec::new() }
    }

    /// Returns the offers that are made before `wave`, which counts from 0.
    pub fn offers_before(&self, wave: usize) -> &[Offer] {
        self.offers.get(wave).map_or(&[], Vec::as_slice)
    }

    /// Returns the offer that each of `picks` took, with the wave that it was taken before.
    pub fn picked_offers<'a>(
        &'a self,
        picks: &'a [Pick],
    ) -> impl Iterator<Item = (usize, &'a Offer)> + Clone {
        picks
            .iter()
            .filter_map(|pick| Some((pick.wave, self.offers_before(pick.wave).get(pick.offer)?)))
    }

    /// Returns what the level gives, plus what the player has been granted and has picked.
    pub fn supplies(&self, picks: &[Pick]) -> Supplies {
        let level = &self.level;
        let mut supplies = Supplies {
            lives: level.lives.map(u64::from),
            credits: level.credits.into(),
            barricades: level.barricades,
            mirrors: level.spare_mirrors,
            flares: level.flares,
        };
        for offer in self.owned_offers(picks) {
            match *offer {
                Offer::Mirrors(count) => supplies.mirrors += count,
                Offer::Barricades(count) => supplies.barricades += count,
                Offer::Flares(count) => supplies.flares += count,
                Offer::Lives(count) => {
                    supplies.lives = supplies.lives.map(|lives| lives + u64::from(count))
                }
                Offer::Bargain(ref bargain) => supplies.credits += u64::from(bargain.credits),
                Offer::Turret(_) | Offer::Lens(_) => {}
            }
        }
        supplies
    }

    /// Returns the kinds of turret that are for sale after `picks`, in the order that they went on
    /// sale.
    pub fn turrets_for_sale(&self, picks: &[Pick]) -> Vec<Arc<TurretKind>> {
        let added = self.owned_offers(picks).filter_map(|offer| match offer {
            Offer::Turret(name) => self.units.turrets.get(name),
            _ => None,
        });
        with_new_kinds(&self.level.shop, added)
    }

    /// Returns the kinds of lens that are for sale after `picks`, in the order that they went on
    /// sale.
    pub fn lenses_for_sale(&self, picks: &[Pick]) -> Vec<Arc<LensKind>> {
        let added = self.owned_offers(picks).filter_map(|offer| match offer {
            Offer::Lens(name) => self.units.lenses.get(name),
            _ => None,
        });
        with_new_kinds(&self.level.lenses, added)
    }

    /// Returns the features of the battle that decide whether a lens would be of any use, after
    /// `picks`.
    pub fn surroundings(&self, picks: &[Pick]) -> Surroundings {
        let has_spare_mirrors = self.supplies(picks).mirrors > 0;
        self.level.surroundings(self.groups_from(0), has_spare_mirrors)
    }

    /// Returns every group that may still come, from the wave `first_wave` on.
    pub fn groups_from(&self, first_wave: usize) -> impl Iterator<Item = &Group> + Clone {
        self.groups_in(first_wave..usize::MAX)
    }

    /// Returns every group that may come in `waves`, which count from 0.
    pub fn groups_in(&self, waves: Range<usize>) -> impl Iterator<Item = &Group> + Clone {
        let waves = self.waves.iter().take(waves.end).skip(waves.start);
        self.level.possible_groups.iter().chain(waves.flat_map(|wave| &wave.groups))
    }

    /// Returns every offer that the player has: those granted at the start, then those in `picks`.
    fn owned_offers<'a>(&'a self, picks: &'a [Pick]) -> impl Iterator<Item = &'a Offer> {
        self.granted.iter().chain(self.picked_offers(picks).map(|(_, offer)| offer))
    }
}

/// Returns `listed`, followed by each of `added` that is not there already.
fn with_new_kinds<'a, Kind: PartialEq + 'a>(
    listed: &[Arc<Kind>],
    added: impl Iterator<Item = &'a Arc<Kind>>,
) -> Vec<Arc<Kind>> {
    let mut kinds = listed.to_vec();
    for kind in added {
        if !kinds.contains(kind) {
            kinds.push(kind.clone());
        }
    }
    kinds
}
