//! Checks an offer that was read from a file, and applies bargains to a night's waves.

use crate::{
    level::{
        Group, Level, Ticks, limits,
        text::{Findings, Place},
    },
    sim::core::{Offer, Pick, Scenario},
};

/// How long after a wave starts the extra troops from a bargain begin to enter.
const JOINERS_DELAY: Ticks = Ticks::from_seconds(4.0);
/// The wait between one of a bargain's extra troops and the next.
const JOINERS_GAP: Ticks = Ticks::from_seconds(2.0);

impl Offer {
    /// Validates an offer from a plan or a save, and reports any mistakes. The offer that is
    /// returned is always safe to grant.
    pub(super) fn checked(&self, findings: &mut Findings, place: &Place, level: &Level) -> Self {
        let units = &level.units;
        let mut count =
            |&count: &u32, most| findings.whole(place, count.into(), limits::up_to(most));
        match self {
            Self::Mirrors(it) => return Self::Mirrors(count(it, limits::BARRICADES)),
            Self::Barricades(it) => return Self::Barricades(count(it, limits::BARRICADES)),
            Self::Flares(it) => return Self::Flares(count(it, limits::FLARES)),
            Self::Lives(it) => return Self::Lives(count(it, limits::OFFERED_LIVES)),
            Self::Bargain(it) => return Self::Bargain(findings.bargain(&place.item(0), it, units)),
            Self::Turret(name) if !units.turrets.contains_key(name) => findings.add_unknown(
                place,
                "turret kind",
                name,
                units.turrets.keys().map(|it| &**it),
            ),
            Self::Lens(name) if !units.lenses.contains_key(name) => {
                findings.add_unknown(place, "lens kind", name, units.lenses.keys().map(|it| &**it))
            }
            Self::Turret(_) | Self::Lens(_) => {}
        }
        self.clone()
    }
}

/// Applies each bargain among `picks` to the wave that it was taken before, and to all later
/// ones. Every extra troop joins before any pace is multiplied, so the order in which bargains were
/// taken does not matter.
pub(super) fn worsen_waves(scenario: &mut Scenario, picks: &[Pick]) {
    let taken = Vec::from_iter(scenario.picked(picks).map(|(wave, offer)| (wave, offer.clone())));
    for (index, wave) in scenario.waves.iter_mut().enumerate() {
        let in_force = taken.iter().filter_map(|(first_wave, offer)| match offer {
            Offer::Bargain(bargain) if *first_wave <= index => Some(bargain),
            _ => None,
        });
        for joiners in in_force.clone().filter_map(|bargain| bargain.joins.as_ref()) {
            // The extra troops take the same route as the wave's first group.
            let troop = scenario.units.troop_named(&joiners.troop);
            let group = troop.zip(wave.groups.first()).map(|(troop, leader)| Group {
                count: joiners.count,
                delay: JOINERS_DELAY,
                every: JOINERS_GAP,
                ..Group::single(troop, leader.from.clone(), leader.gates.clone())
            });
            wave.groups.extend(group);
        }
        for pace in in_force.filter_map(|bargain| bargain.pace) {
            for group in &mut wave.groups {
                group.pace = (group.pace * pace).min(*limits::PACE.end() as f32);
            }
        }
    }
}
