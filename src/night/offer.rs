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
    /// It is taken before `wave`. A kind that the level lacks does nothing.
    pub fn grant(&self, level: &mut Level, wave: usize) {
        match self {
            Self::Turret(name) if level.shop.iter().any(|kind| kind.name == *name) => {}
            Self::Turret(name) => level.shop.extend(level.units.turrets.get(name).cloned()),
            Self::Lens(name) if level.lenses.iter().any(|kind| kind.name == *name) => {}
            Self::Lens(name) => level.lenses.extend(level.units.lenses.get(name).cloned()),
            Self::Mirrors(count) => level.spare_mirrors += count,
            Self::Barricades(count) => level.barricades += count,
            Self::Flares(count) => level.flares += count,
            Self::Lives(count) => level.lives = level.lives.map(|lives| lives + count),
            Self::Bargain(bargain) => apply_bargain(bargain, level, wave),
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

fn apply_bargain(bargain: &Bargain, level: &mut Level, first_wave: usize) {
    level.credits = level.credits.saturating_add(bargain.credits);
    let joiners = bargain.joins.as_ref();
    let joiners = joiners.and_then(|it| Some((level.units.troop_named(&it.troop)?, it.count)));
    for wave in level.waves.iter_mut().skip(first_wave) {
        for group in &mut wave.groups {
            group.pace = (group.pace * bargain.pace.unwrap_or(1.0)).min(*limits::PACE.end() as f32);
        }
        // They go the leader's way.
        let joining = joiners.zip(wave.groups.first()).map(|((troop, count), leader)| Group {
            count,
            delay: JOINERS_DELAY,
            every: JOINERS_GAP,
            ..Group::single(troop, leader.from.clone(), leader.gates.clone())
        });
        wave.groups.extend(joining);
    }
}
