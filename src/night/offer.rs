//! Checks an offer that was read from a file, and applies bargains to a night's waves.

use crate::{
    level::{
        Group, Level, Ticks, limits,
        text::{Findings, Place},
    },
    sim::core::{Offer, Pick, Scenario},
};

/// How long after a wave starts the extra troops from a bargain begin to enter.
const EXTRA_TROOPS_DELAY: Ticks = Ticks::from_seconds(4.0);
/// The wait between one of a bargain's extra troops and the next.
const EXTRA_TROOPS_INTERVAL: Ticks = Ticks::from_seconds(2.0);

impl Offer {
    /// Validates an offer from a plan or a save, and reports any mistakes. The offer that is
    /// returned is always safe to grant.
    pub(super) fn validated(&self, findings: &mut Findings, place: &Place, level: &Level) -> Self {
        let units = &level.units;
        let mut check_count =
            |&count: &u32, max| findings.check_whole(place, count.into(), limits::up_to(max));
        match self {
            Self::Mirrors(count) => {
                return Self::Mirrors(check_count(count, limits::MAX_BARRICADES));
            }
            Self::Barricades(count) => {
                return Self::Barricades(check_count(count, limits::MAX_BARRICADES));
            }
            Self::Flares(count) => return Self::Flares(check_count(count, limits::MAX_FLARES)),
            Self::Lives(count) => {
                return Self::Lives(check_count(count, limits::MAX_OFFERED_LIVES));
            }
            Self::Bargain(bargain) => {
                return Self::Bargain(findings.check_bargain(&place.item(0), bargain, units));
            }
            Self::Turret(name) if !units.turrets.contains_key(name) => findings.add_unknown(
                place,
                "turret kind",
                name,
                units.turrets.keys().map(|key| &**key),
            ),
            Self::Lens(name) if !units.lenses.contains_key(name) => findings.add_unknown(
                place,
                "lens kind",
                name,
                units.lenses.keys().map(|key| &**key),
            ),
            Self::Charm(name) if !units.charms.contains_key(name) => findings.add_unknown(
                place,
                "charm kind",
                name,
                units.charms.keys().map(|key| &**key),
            ),
            Self::Turret(_) | Self::Lens(_) | Self::Charm(_) => {}
        }
        self.clone()
    }
}

/// Applies each bargain among `picks` to the wave that it was taken before, and to all later
/// ones. Every extra troop joins before any pace is multiplied, so the order in which bargains were
/// taken does not matter.
pub(super) fn apply_bargains(scenario: &mut Scenario, picks: &[Pick]) {
    let taken =
        Vec::from_iter(scenario.picked_offers(picks).map(|(wave, offer)| (wave, offer.clone())));
    for (index, wave) in scenario.waves.iter_mut().enumerate() {
        let active_bargains = taken.iter().filter_map(|(first_wave, offer)| match offer {
            Offer::Bargain(bargain) if *first_wave <= index => Some(bargain),
            _ => None,
        });
        for extra_troops in active_bargains.clone().filter_map(|bargain| bargain.joins.as_ref()) {
            // The extra troops take the same route as the wave's first group.
            let troop = scenario.units.troop_named(&extra_troops.troop);
            let group = troop.zip(wave.groups.first()).map(|(troop, leader)| Group {
                count: extra_troops.count,
                delay: EXTRA_TROOPS_DELAY,
                interval: EXTRA_TROOPS_INTERVAL,
                ..Group::single(troop, leader.from.clone(), leader.gates.clone())
            });
            wave.groups.extend(group);
        }
        for pace in active_bargains.filter_map(|bargain| bargain.pace) {
            for group in &mut wave.groups {
                group.pace = (group.pace * pace).min(*limits::PACE.end() as f32);
            }
        }
    }
}
