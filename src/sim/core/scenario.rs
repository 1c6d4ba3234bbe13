//! The waves and offers of one battle, and the supplies that the player has for it.

use std::{ops::Range, sync::Arc};

use super::{Giver, GiverRecord, GiverRecords, Offer, Pick};
use crate::{
    geometry::Area,
    level::{
        CharmKind, Effects, Gifts, GivenEffects, GiverId, Group, LensKind, Level, Material, Stat,
        Surroundings, TurretKind, Units, Wave, limits, night::MarketRules,
    },
};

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
    /// The offers before each wave: first as its market opened, and then after each reroll so far.
    /// Waves past the end of this list have none.
    pub offers: Vec<Vec<Vec<Offer>>>,
    pub market: MarketRules,
    /// How many turrets may be re-aimed for each wave, before any charm changes that. `None` if
    /// there is no limit.
    pub base_reaims: Option<u32>,
    /// What the player has from the start without picking it, on top of what the level gives.
    pub gifts: Gifts,
    /// The charms, keeper and rank that give effects to this battle, indexed by `GiverId`.
    pub givers: Vec<Giver>,
    /// The effects that they give to every turret. Those for troops are already in `units`.
    pub turret_effects: Effects,
    /// The terrace on which a boss has put out every turret for the coming wave, if it has.
    pub darkened_terrace: Option<Area>,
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
        let mut scenario = Self::without_givers(level);
        scenario.add_charms(&[]);
        scenario
    }

    /// Returns what `level` lists, before even its own charms have given their effects.
    pub fn without_givers(level: Arc<Level>) -> Self {
        Self {
            waves: level.waves.clone(),
            units: level.units.clone(),
            level,
            offers: Vec::new(),
            market: MarketRules::default(),
            base_reaims: None,
            gifts: Gifts::default(),
            givers: Vec::new(),
            turret_effects: Effects::default(),
            darkened_terrace: None,
        }
    }

    /// Gives the effects of every charm that the player has after `picks`. They are given in order
    /// of name, so that the order of buying cannot matter.
    pub fn add_charms(&mut self, picks: &[Pick]) {
        let mut charms = self.charms(picks);
        charms.sort_by(|a, b| a.name.cmp(&b.name));
        for charm in charms {
            let upgrades =
                self.pick_of_charm(picks, &charm.name).map_or(0, |index| picks[index].upgrades);
            self.add_giver(Giver::Charm(charm.name.clone()), &charm.effects_after(upgrades));
        }
    }

    /// Returns how many turrets may be re-aimed for each wave after `picks`, or `None` if there is
    /// no limit.
    pub fn max_reaims(&self, picks: &[Pick]) -> Option<u32> {
        let from_charms = || self.charms(picks).iter().map(|charm| charm.reaims).sum();
        self.base_reaims.map(|count| count.saturating_add_signed(from_charms()))
    }

    /// Gives `effects` to every turret and every troop.
    pub fn add_giver(&mut self, giver: Giver, effects: &GivenEffects) {
        if effects.is_empty() {
            return;
        }
        let mut given = effects.given_by(GiverId(self.givers.len() as u8));
        // Further bounces among that many mirrors would be too slow to play.
        if self.level.map.mirror_count() > limits::MAX_MIRRORS_WITH_BOUNCES {
            given.turrets.modifiers.retain(|modifier| modifier.stat != Stat::Bounces);
        }
        self.givers.push(giver);
        self.turret_effects.extend(&given.turrets);
        self.units.troops.iter_mut().for_each(|kind| kind.effects.extend(&given.troops));
        self.units.has_effects = true;
    }

    /// Returns the record of each of this battle's givers, indexed by `GiverId`.
    pub fn giver_records(&self, records: &GiverRecords) -> Vec<GiverRecord> {
        self.givers.iter().map(|giver| records.get(giver).cloned().unwrap_or_default()).collect()
    }

    /// Returns the charms that the player has after `picks`: the level's own, then those bought and
    /// not sold.
    pub fn charms(&self, picks: &[Pick]) -> Vec<Arc<CharmKind>> {
        let kept =
            picks.iter().filter(|pick| !pick.is_sold).filter_map(|&pick| self.charm_of(pick));
        with_new_kinds(&self.level.charms, kept)
    }

    /// Returns the index in `picks` of the one that took the charm called `name`, if the player
    /// still has it.
    pub fn pick_of_charm(&self, picks: &[Pick], name: &str) -> Option<usize> {
        picks.iter().position(|&pick| {
            !pick.is_sold && self.charm_of(pick).is_some_and(|charm| charm.name == name)
        })
    }

    /// Returns the charm that `pick` took, if it took one.
    pub fn charm_of(&self, pick: Pick) -> Option<&Arc<CharmKind>> {
        match self.offers_before(pick.wave, pick.roll).get(pick.offer)? {
            Offer::Charm(name) => self.units.charms.get(name),
            _ => None,
        }
    }

    /// Returns the offers that are made before `wave`, which counts from 0, after `roll` rerolls.
    pub fn offers_before(&self, wave: usize, roll: usize) -> &[Offer] {
        self.offers.get(wave).and_then(|rolls| rolls.get(roll)).map_or(&[], Vec::as_slice)
    }

    /// Returns what the market asks for `offer`.
    pub fn price_of(&self, offer: &Offer) -> u32 {
        let price = match offer {
            Offer::Turret(_) => self.market.turret_price,
            Offer::Lens(name) => self.units.lenses.get(name).map_or(0, |lens| lens.cost),
            Offer::Charm(name) => self.units.charms.get(name).map_or(0, |charm| charm.cost),
            Offer::Mirrors(_) | Offer::Barricades(_) | Offer::Flares(_) => self.market.supply_price,
            &Offer::Lives(count) => self.market.supply_price.saturating_mul(count),
            Offer::Bargain(_) => 0,
        };
        self.market.marked_up(price)
    }

    /// Returns the offer that each of `picks` took, with the wave that it was taken before.
    pub fn picked_offers<'a>(
        &'a self,
        picks: &'a [Pick],
    ) -> impl Iterator<Item = (usize, &'a Offer)> + Clone {
        picks.iter().filter_map(|pick| {
            Some((pick.wave, self.offers_before(pick.wave, pick.roll).get(pick.offer)?))
        })
    }

    /// Returns what the level gives, plus what the player has been given and has picked.
    pub fn supplies(&self, picks: &[Pick]) -> Supplies {
        let level = &self.level;
        let mut supplies = Supplies {
            lives: level.lives.map(u64::from),
            credits: level.credits.into(),
            barricades: level.barricades,
            mirrors: level.spare_mirrors,
            flares: level.flares,
        };
        for gifts in self.all_gifts(picks) {
            supplies.mirrors += gifts.mirrors;
            supplies.barricades += gifts.barricades;
            supplies.flares += gifts.flares;
            supplies.credits += u64::from(gifts.credits);
        }
        for (_, offer) in self.picked_offers(picks) {
            match *offer {
                Offer::Mirrors(count) => supplies.mirrors += count,
                Offer::Barricades(count) => supplies.barricades += count,
                Offer::Flares(count) => supplies.flares += count,
                Offer::Lives(count) => {
                    supplies.lives = supplies.lives.map(|lives| lives + u64::from(count))
                }
                Offer::Bargain(ref bargain) => supplies.credits += u64::from(bargain.credits),
                Offer::Turret(_) | Offer::Lens(_) | Offer::Charm(_) => {}
            }
        }
        supplies
    }

    /// Returns the kinds of turret that are for sale after `picks`, in the order that they went on
    /// sale.
    pub fn turrets_for_sale(&self, picks: &[Pick]) -> Vec<Arc<TurretKind>> {
        let picked = picks.iter().flat_map(|&pick| {
            match self.offers_before(pick.wave, pick.roll).get(pick.offer) {
                Some(Offer::Turret(name)) => std::slice::from_ref(name),
                _ => self.charm_of(pick).map_or(&[][..], |charm| &charm.gifts.turrets),
            }
        });
        let names = self.all_gifts(&[]).flat_map(|gifts| &gifts.turrets).chain(picked);
        with_new_kinds(&self.level.shop, names.filter_map(|name| self.units.turrets.get(name)))
    }

    /// Returns the kinds of lens that are for sale after `picks`, in the order that they went on
    /// sale.
    pub fn lenses_for_sale(&self, picks: &[Pick]) -> Vec<Arc<LensKind>> {
        let added = self.picked_offers(picks).filter_map(|(_, offer)| match offer {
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

    /// Returns the gifts that the player starts with, and those of every charm in `picks`, sold or
    /// not.
    fn all_gifts<'a>(&'a self, picks: &'a [Pick]) -> impl Iterator<Item = &'a Gifts> {
        let charms =
            self.level.charms.iter().chain(picks.iter().filter_map(|&pick| self.charm_of(pick)));
        [&self.gifts].into_iter().chain(charms.map(|charm| &charm.gifts))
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
