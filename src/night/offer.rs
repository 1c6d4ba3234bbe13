//! What a draft can offer, and what taking it does to the level.

use serde::{Deserialize, Serialize};

use crate::level::{
    Group, Level, Ticks,
    format::{Bargain, whole},
    limits,
    text::{Findings, Place, plain},
};

/// When those who join a wave by a bargain begin to enter, and the wait between them.
const JOINERS_DELAY: Ticks = Ticks::from_seconds(4.0);
const JOINERS_GAP: Ticks = Ticks::from_seconds(2.0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Offer {
    /// These two go on sale, by name.
    Turret(String),
    Lens(String),
    Mirrors(#[serde(deserialize_with = "whole")] u32),
    Barricades(#[serde(deserialize_with = "whole")] u32),
    /// For each wave.
    Flares(#[serde(deserialize_with = "whole")] u32),
    Lives(#[serde(deserialize_with = "whole")] u32),
    Bargain(Bargain),
}

impl Offer {
    /// Gives the player what is offered. A kind that the level lacks does nothing. What a bargain does
    /// to the enemy is added by [`worsen_waves`].
    pub fn grant(&self, level: &mut Level) {
        match self {
            Self::Turret(name) if level.shop.iter().any(|kind| kind.name == *name) => {}
            Self::Turret(name) => level.shop.extend(level.units.turrets.get(name).cloned()),
            Self::Lens(name) if level.lenses.iter().any(|kind| kind.name == *name) => {}
            Self::Lens(name) => level.lenses.extend(level.units.lenses.get(name).cloned()),
            Self::Mirrors(count) => level.spare_mirrors += count,
            Self::Barricades(count) => level.barricades += count,
            Self::Flares(count) => level.flares += count,
            Self::Lives(count) => level.lives = level.lives.map(|lives| lives + count),
            Self::Bargain(bargain) => level.credits = level.credits.saturating_add(bargain.credits),
        }
    }

    pub fn name(&self) -> String {
        plain(match self {
            Self::Turret(name) | Self::Lens(name) | Self::Bargain(Bargain { name, .. }) => name,
            Self::Mirrors(_) => "mirrors",
            Self::Barricades(_) => "barricades",
            Self::Flares(_) => "flares",
            Self::Lives(_) => "lives",
        })
    }

    /// One from a plan or a save. Whatever is wrong with it, what this gives is safe to grant.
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

/// Applies each bargain among the offers `taken` to the wave that it was taken before, and to all later
/// ones. Every extra troop joins before any pace is multiplied, so the order in which bargains were
/// taken does not matter.
pub(super) fn worsen_waves(level: &mut Level, taken: &[(usize, &Offer)]) {
    for (index, wave) in level.waves.iter_mut().enumerate() {
        let in_force = taken.iter().filter_map(|&(first_wave, offer)| match offer {
            Offer::Bargain(bargain) if first_wave <= index => Some(bargain),
            _ => None,
        });
        for joiners in in_force.clone().filter_map(|bargain| bargain.joins.as_ref()) {
            // They take the same route as the wave's first group.
            let troop = level.units.troop_named(&joiners.troop);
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
