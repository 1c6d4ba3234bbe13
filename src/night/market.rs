//! Draws the offers of a night's market.

use std::sync::Arc;

use bevy::math::Vec2;
use strum::IntoEnumIterator;

use super::{rng::sort_key, state::Night};
use crate::{
    level::{
        CharmKind, LensEffect, LensKind, Loadout, TroopKind,
        format::{Bargain, Joiners},
        night::NightRules,
    },
    sim::{
        core::{Offer, Pick, Scenario, TurretId},
        orders::BattleProgress,
        troop::{Blow, DamageSource, resolve_hit},
    },
};

/// An offer that was made in this many markets before, or earlier in this one, goes to the back of
/// the shuffle.
const REMEMBERED_MARKETS: usize = 3;
/// A weapon counters armour if its damage is at least this many times the armour.
const MIN_DAMAGE_TO_ARMOUR_RATIO: u32 = 3;

/// A kind of enemy that the starting turret handles poorly. The market offers a counter to each
/// before it can appear.
#[derive(Clone, Copy, Debug, strum::EnumIter)]
pub enum Threat {
    Hordes,
    Armour,
    Shields,
}

/// Draws the offers that the market shows before `wave` after `roll` rerolls, to a player who has
/// come as far as `progress`.
pub fn draw_offers(
    night: &Night,
    progress: &BattleProgress,
    wave: usize,
    roll: usize,
) -> Vec<Offer> {
    let (market, picks) = (&night.rules.market, &progress.picks);
    if wave == 0 || !wave.is_multiple_of(market.interval) {
        return Vec::new();
    }
    let scenario = &night.scenario(picks);
    let mut pool = available_offers(night, scenario, picks, wave);
    let withheld = &night.keeper.withheld;
    pool.retain(|offer| !matches!(offer, Offer::Turret(name) | Offer::Lens(name) | Offer::Charm(name) if withheld.contains(name)));
    let offers_since = |first_wave| {
        night
            .waves
            .iter()
            .take(wave + 1)
            .skip(first_wave)
            .flat_map(|wave| wave.offers.iter().flatten())
    };
    let was_offered_since =
        |first_wave, offer: &Offer| offers_since(first_wave).any(|other| other == offer);
    let is_stale = |offer: &Offer| {
        !matches!(offer, Offer::Charm(_) | Offer::Lens(_) | Offer::Lives(_))
            && progress.market.held.as_ref() != Some(offer)
            && offers_since(0).filter(|&other| other == offer).count() >= market.max_repeats
    };
    pool.retain(|offer| !is_stale(offer));
    let owned_charms = scenario.charms(picks);
    let is_build_settled = !owned_charms.is_empty() && progress.free_charm_slots(scenario) == 0;
    pool.sort_by_cached_key(|offer| {
        let is_rare =
            matches!(offer, Offer::Charm(name) if scenario.units.charms[name].needs_family > 0);
        let recency = [wave, wave.saturating_sub(REMEMBERED_MARKETS * market.interval)]
            .map(|first_wave| was_offered_since(first_wave, offer));
        // A rare charm that the player has earned comes first, whenever it is not fresh in memory.
        let can_wait = !is_rare || recency.contains(&true);
        (
            can_wait,
            recency,
            is_build_settled && !suits_build(offer, &owned_charms, scenario),
            sort_key(night.seed, wave, &(frozen_shuffle_key(offer) + &"+".repeat(roll))),
        )
    });
    let mut chosen =
        Vec::from_iter(pool.extract_if(.., |offer| progress.market.held.as_ref() == Some(offer)));
    let earlier_offers = offers_since(0);
    let owned = Vec::from_iter(
        scenario.turrets_for_sale(picks).iter().map(|kind| Offer::Turret(kind.name.clone())),
    );
    for threat in Threat::iter() {
        let is_last_chance = threat.first_wave(&night.rules, scenario) < wave + market.interval;
        let is_counter = |offer: &Offer| threat.is_countered_by_offer(offer, scenario);
        let has_counter =
            earlier_offers.clone().any(is_counter) || owned.iter().chain(&chosen).any(is_counter);
        if is_last_chance && !has_counter && chosen.len() < market.offer_count {
            chosen.extend(pool.iter().position(is_counter).map(|index| pool.remove(index)));
        }
    }
    while chosen.len() < market.offer_count && !pool.is_empty() {
        let has_room_in_category = |offer: &Offer| {
            let (category, max_count) = category_and_limit(offer);
            // By the second half of the night, the player has most of the other things.
            let is_late_charm =
                matches!(offer, Offer::Charm(_)) && 2 * wave >= night.waves_until_dawn;
            let max_count = max_count + usize::from(is_late_charm);
            chosen.iter().filter(|other| category_and_limit(other).0 == category).count()
                < max_count
        };
        chosen.push(pool.remove(pool.iter().position(has_room_in_category).unwrap_or_default()));
    }
    chosen.sort_by_key(category_and_limit);
    chosen
}

/// Returns whether `offer` is likely to interest a player whose slots are full of these `charms`.
fn suits_build(offer: &Offer, charms: &[Arc<CharmKind>], scenario: &Scenario) -> bool {
    match offer {
        Offer::Charm(name) => {
            let is_owned = |family| charms.iter().any(|charm| charm.families.contains(family));
            scenario.units.charms[name].families.iter().any(is_owned)
        }
        Offer::Lens(_) | Offer::Lives(_) | Offer::Bargain(_) => true,
        Offer::Turret(_) | Offer::Mirrors(_) | Offer::Barricades(_) | Offer::Flares(_) => false,
    }
}

/// Returns the text that seeds an offer's place in the shuffle. Plans that list only orders pick
/// their offers by number, so this text must never change, whatever becomes of the types.
fn frozen_shuffle_key(offer: &Offer) -> String {
    match offer {
        Offer::Turret(name) => format!("Turret(\"{name}\")"),
        Offer::Lens(name) => format!("Lens(\"{name}\")"),
        Offer::Charm(name) => format!("Charm(\"{name}\")"),
        Offer::Mirrors(count) => format!("Mirrors({count})"),
        Offer::Barricades(count) => format!("Barricades({count})"),
        Offer::Flares(count) => format!("Flares({count})"),
        Offer::Lives(count) => format!("Lives({count})"),
        Offer::Bargain(Bargain { name, credits, pace, joins }) => {
            let pace = ron::to_string(pace).unwrap_or_default();
            let joins = joins.as_ref().map_or("None".into(), |Joiners { troop, count }| {
                format!("Some(Joiners {{ troop: \"{troop}\", count: {count} }})")
            });
            format!(
                "Bargain(Bargain {{ name: \"{name}\", credits: {credits}, pace: {pace}, joins: {joins} }})"
            )
        }
    }
}

/// Returns an offer's category, which also orders the offers on screen, and the most offers of that
/// category that one market should have.
fn category_and_limit(offer: &Offer) -> (u8, usize) {
    match offer {
        Offer::Charm(_) => (0, 2),
        Offer::Turret(_) => (1, 1),
        Offer::Lens(_) => (2, 2),
        Offer::Mirrors(_) | Offer::Barricades(_) | Offer::Flares(_) | Offer::Lives(_) => (3, 1),
        Offer::Bargain(_) => (4, 1),
    }
}

/// Returns every offer that the player does not yet own and could use.
fn available_offers(night: &Night, scenario: &Scenario, picks: &[Pick], wave: usize) -> Vec<Offer> {
    let rules = &night.rules;
    let (shop, owned_lenses) = (scenario.turrets_for_sale(picks), scenario.lenses_for_sale(picks));
    let (owned, surroundings) = (scenario.supplies(picks), scenario.surroundings(picks));
    let has_turret = |name| shop.iter().any(|kind| kind.name == name);
    let turrets = rules.turrets.iter().filter(|kind| !has_turret(kind.name.clone()));
    let lenses = lenses_in_stock(night).into_iter().filter(|lens| {
        owned_lenses.iter().all(|owned| owned.name != lens.name)
            && shop.iter().any(|kind| lens.is_useful_on(&kind.loadout, surroundings))
    });
    let owned_charms = scenario.charms(picks);
    let is_wanted = |charm: &&Arc<CharmKind>| {
        let is_kin = |other: &&Arc<CharmKind>| {
            charm.families.first().is_some_and(|family| other.families.contains(family))
        };
        let has_armament = |&armament| shop.iter().any(|kind| kind.loadout.uses(armament));
        owned_charms.iter().all(|owned| owned.name != charm.name)
            && (charm.needs.is_empty() || charm.needs.iter().any(has_armament))
            && (!charm.needs_mirrors || owned.mirrors > 0)
            && wave + charm.needs_waves <= night.wave_count()
            && owned_charms.iter().filter(is_kin).count() >= charm.needs_family
    };
    let charms = rules.charms.iter().filter(|_| rules.market.charm_slots > 0).filter(is_wanted);
    let supplies = [
        (owned.mirrors, rules.spare_mirrors, Offer::Mirrors as fn(u32) -> Offer),
        (owned.barricades, rules.barricades, Offer::Barricades),
        (owned.flares, rules.flares, Offer::Flares),
    ];
    let supplies = supplies.into_iter().filter(|&(owned, count, _)| owned == 0 && count > 0);
    // Lives are offered only after the first boss, because few players have lost any before then.
    let has_met_boss = rules.waves.iter().take(wave).any(|wave_rule| !wave_rule.bosses.is_empty());
    let lives = (rules.lives > 0 && has_met_boss).then_some(Offer::Lives(rules.lives));
    let bargains = rules.bargains.iter().filter(|_| wave < rules.market.last_bargain_wave);
    let one_time_offers = bargains.cloned().map(Offer::Bargain).chain(lives);
    (turrets.map(|kind| Offer::Turret(kind.name.clone())))
        .chain(lenses.map(|lens| Offer::Lens(lens.name.clone())))
        .chain(charms.map(|charm| Offer::Charm(charm.name.clone())))
        .chain(supplies.map(|(_, count, make_offer)| make_offer(count)))
        .chain(
            one_time_offers
                .filter(|offer| scenario.picked_offers(picks).all(|(_, picked)| picked != offer)),
        )
        .collect()
}

/// Returns the kinds of lens that this night's market has. The seed leaves some out, so that no one
/// lens is the answer in every night, but never one that sees through smoke.
fn lenses_in_stock(night: &Night) -> Vec<&Arc<LensKind>> {
    let mut lenses = Vec::from_iter(&night.rules.lenses);
    lenses.sort_by_cached_key(|lens| {
        (
            !lens.optics.contains(&LensEffect::Periscope),
            sort_key(night.seed, 0, &format!("stock {}", lens.name)),
        )
    });
    lenses.truncate((night.rules.market.lens_share * lenses.len() as f32).ceil() as usize);
    lenses
}

impl Threat {
    /// Returns the index of the earliest wave that can bring this threat, or `usize::MAX` if none
    /// can.
    fn first_wave(self, rules: &NightRules, scenario: &Scenario) -> usize {
        let has_threat = |kind: &TroopKind| match self {
            Self::Hordes => false,
            Self::Armour => kind.armour() > 0,
            Self::Shields => kind.shield_arc() > 0.0,
        };
        let units = &scenario.units;
        let brings_threat =
            |id| units.descendants(id).chain([id]).any(|id| has_threat(units.troop(id)));
        let groups = rules.groups.iter().filter(|group| {
            brings_threat(group.troop)
                || group.escort.is_some_and(|escort| brings_threat(escort.troop))
        });
        let wave = rules.waves.iter().position(|wave| {
            wave.is_horde && matches!(self, Self::Hordes)
                || wave.bosses.iter().any(|&boss| brings_threat(boss))
        });
        groups.map(|group| group.first_wave).chain(wave).min().unwrap_or(usize::MAX)
    }

    /// Returns whether `offer` counters this threat. It judges by what a kind does and not by its
    /// name, so kinds from mods count too.
    fn is_countered_by_offer(self, offer: &Offer, scenario: &Scenario) -> bool {
        let units = &scenario.units;
        match (self, offer) {
            (_, Offer::Turret(name)) => units
                .turrets
                .get(name)
                .is_some_and(|kind| self.is_countered_by_loadout(&kind.loadout, scenario)),
            (Self::Hordes, Offer::Lens(name)) => units.lenses.get(name).is_some_and(|lens| {
                lens.optics.iter().any(|effect| matches!(effect, LensEffect::Fork { .. }))
            }),
            (Self::Shields, Offer::Mirrors(_)) => true,
            _ => false,
        }
    }

    /// Returns whether a turret with `loadout` counters this threat.
    fn is_countered_by_loadout(self, loadout: &Loadout, scenario: &Scenario) -> bool {
        let mut blows = loadout.weapons().map(|weapon| Blow::from_weapon(TurretId(0), weapon));
        let troop_kinds = scenario.groups_from(0).map(|group| scenario.units.troop(group.troop));
        let armoured = troop_kinds.filter(|kind| kind.armour() > 0);
        match self {
            Self::Hordes => loadout.weapons().any(|weapon| weapon.splash > 0.0),
            Self::Armour => blows.any(|blow| armoured.clone().all(|kind| beats_armour(blow, kind))),
            Self::Shields => blows.any(|blow| !blow.is_beam()) || loadout.drones.is_some(),
        }
    }
}

/// Returns whether most of `blow` gets through the armour of a troop of `kind`.
fn beats_armour(blow: Blow, kind: &TroopKind) -> bool {
    // The blow comes from above, as a shell does, so that a shield plays no part.
    let outcome = resolve_hit(Blow { source: DamageSource::Lob, ..blow }, kind, Vec2::X, Vec2::X);
    outcome.damage > 1 && outcome.absorbed <= blow.damage / MIN_DAMAGE_TO_ARMOUR_RATIO
}
