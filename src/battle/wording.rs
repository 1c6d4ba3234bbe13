//! Sentences for the typed values that the rules return. The window and the command line share
//! them.

use crate::{
    level::{
        Units,
        format::Bargain,
        text::{sanitise, with_article},
    },
    night::{Gap, ScoutReport},
    sim::{
        core::{Offer, TurretId},
        report::{Cause, leaks::LeakGroup},
    },
};

impl Cause {
    /// Returns a few words for why a troop leaked.
    pub fn describe(self) -> &'static str {
        self.phrases().0
    }

    /// Returns the cause as a label, and as something that a troop does.
    fn phrases(self) -> (&'static str, &'static str) {
        match self {
            Self::Healed => ("healed on the way", "is healed of most of your damage"),
            Self::Soaked => {
                ("its shield soaks up the damage", "soaks up your fire with its shield")
            }
            Self::Drained => {
                ("a moth drinks the relay's supply", "gets by while moths drink your supply")
            }
            Self::Unfed => ("nothing feeds the relay", "gets by while your relay has no supply"),
            Self::TooTough => ("not enough firepower", "outlasts your fire"),
            Self::Armoured => ("too well armoured", "shrugs off your light hits"),
            Self::Busy => ("turrets busy or reloading", "gets by while your turrets are busy"),
            Self::Dark => ("a turret is blinded", "gets by while your turrets are dark"),
            Self::BetweenSweeps => ("missed between sweeps", "slips between your sweeps"),
            Self::Shielded => ("shields face the beam", "takes your fire on its shield"),
            Self::Unspotted => {
                ("not spotted by another eye", "passes with no other turret to spot it")
            }
            Self::TooClose => ("too close to be seen", "passes too close to be seen"),
            Self::Smoke => ("hidden by smoke", "can hide in smoke"),
            Self::Wall => ("hidden behind cover", "can keep behind cover"),
            Self::Harmless => {
                ("lit only by harmless light", "meets only light that cannot hurt it")
            }
            Self::OutOfRange => ("seen, but out of range", "can keep out of range"),
            Self::OutOfSweep => ("no light reaches the route", "can keep out of every sweep"),
        }
    }
}

impl LeakGroup {
    /// Says what kept a turret from these troops for longest, as in "turret 1 was busy with a
    /// lure". `turret_name` gives the name of a turret.
    pub fn describe_distraction(
        &self,
        units: &Units,
        turret_name: impl Fn(TurretId) -> String,
    ) -> Option<String> {
        let (turret, other) = self.main_distraction()?;
        Some(match other {
            Some(kind) => {
                format!(
                    "{} was busy with {}",
                    turret_name(turret),
                    with_article(&units.troop(kind).name)
                )
            }
            None => format!("{} was reloading", turret_name(turret)),
        })
    }

    /// Says how much health these troops leaked with, as in "12–30 of 60 health left".
    pub fn describe_health(&self) -> String {
        if !self.is_any_hurt {
            return "unhurt".into();
        }
        let [left, full] = [self.health_left, self.full_health]
            .map(|[min, max]| if min == max { min.to_string() } else { format!("{min}–{max}") });
        format!("{left} of {full} health left")
    }
}

impl Offer {
    /// Returns the offer's name in a word or two, for a list of picks.
    pub fn name(&self) -> String {
        sanitise(match self {
            Self::Turret(name)
            | Self::Lens(name)
            | Self::Charm(name)
            | Self::Bargain(Bargain { name, .. }) => name,
            Self::Mirrors(_) => "mirrors",
            Self::Barricades(_) => "barricades",
            Self::Flares(_) => "flares",
            Self::Lives(_) => "lives",
        })
    }
}

impl ScoutReport {
    /// Returns the sentence that the player is shown before the wave.
    pub fn describe(&self, units: &Units) -> String {
        match self {
            Self::FirstWave => "They come blind. From now on they will scout your defence.".into(),
            Self::NewGate(gate) => {
                format!(
                    "They have found a way in by the {}, and have not scouted it yet.",
                    sanitise(gate)
                )
            }
            Self::NotScouted => "They have not scouted this one.".into(),
            Self::Liked(gap) => {
                format!("The scout liked how far {} got.", gap.describe_troop(units))
            }
            Self::Secret => "The scout is keeping what it found to itself.".into(),
            Self::Noticed(gap) => format!("The scout noticed that {}.", gap.describe(units)),
            Self::HeldBack(gap) => {
                format!("The scout held back a worse wave: {}.", gap.describe(units))
            }
        }
    }
}

impl Gap {
    /// Returns a phrase that names the troop and its gate.
    fn describe_troop(&self, units: &Units) -> String {
        let troop = match units.troop_named(&self.troop).map(|id| units.troop(id)) {
            Some(kind) if kind.is_boss() => kind.title.replace("The ", "the "),
            Some(kind) => with_article(&kind.title.to_lowercase()),
            None => with_article(&sanitise(&self.troop)),
        };
        let from_gate = self
            .gate
            .as_ref()
            .map_or(String::new(), |gate| format!(" from the {}", sanitise(gate)));
        format!("{troop}{from_gate}")
    }

    /// Returns a clause for the player that names the troop, its gate and how it gets through.
    fn describe(&self, units: &Units) -> String {
        let action = match self.cause {
            Some(cause) => cause.phrases().1,
            None if self.unseen => "gets through unseen",
            None => "gets through",
        };
        format!("{} {action}", self.describe_troop(units))
    }
}
