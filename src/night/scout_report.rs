//! What the enemy noticed about the defence before it chose a wave. It holds only what a trial
//! showed.

use serde::{Deserialize, Serialize};

use super::trial::Trial;
use crate::{
    level::{
        Units,
        text::{Findings, Place},
    },
    sim::report::{Cause, LeakReport},
};

/// Why the enemy sent the wave that it did. `battle::wording` turns it into a sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ScoutReport {
    /// It is the first wave, so there was no defence to scout.
    FirstWave,
    /// The wave comes by the gate of this name, which has just opened and was not scouted.
    NewGate(String),
    /// The wave before this one was skipped, so the scout saw no defence.
    NotScouted,
    /// No candidate wave took a life. These are the troops that got furthest in the one that was
    /// sent.
    Liked(Gap),
    /// What the scout found is not told, since it would give away the wave's hidden troops.
    Secret,
    /// The wave that was sent goes for this gap.
    Noticed(Gap),
    /// The wave that was sent took no life in its trial, but a more damaging candidate found this
    /// gap.
    HeldBack(Gap),
}

/// The weakness of the defence that cost the most lives in one trial.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gap {
    /// The name of the kind of troop that got through.
    pub troop: String,
    /// The name of the gate that it came from. `None` if troops of that kind leaked from several.
    pub gate: Option<String>,
    /// Whether no troop from that gate was seen in any trial.
    pub unseen: bool,
    /// Why the troop got through. `None` if `unseen` is set, or if the leak report could not tell.
    pub cause: Option<Cause>,
}

impl ScoutReport {
    /// Reports any name in a report from a file that is too long to show.
    pub(super) fn check(&self, findings: &mut Findings, place: &Place) {
        let names = match self {
            Self::NewGate(gate) => [Some(gate), None],
            Self::Noticed(gap) | Self::HeldBack(gap) | Self::Liked(gap) => {
                [Some(&gap.troop), gap.gate.as_ref()]
            }
            Self::FirstWave | Self::NotScouted | Self::Secret => [None, None],
        };
        for name in names.into_iter().flatten() {
            findings.check_text(place, name);
        }
    }
}

impl Gap {
    /// Returns the troop that got furthest in `trial`, and its gate.
    pub(super) fn furthest_in(trial: &Trial, units: &Units) -> Option<Self> {
        let (_, kind, gate) = trial.furthest.as_ref()?;
        Some(Self {
            troop: units.troop(*kind).name.clone(),
            gate: Some(gate.to_string()),
            unseen: false,
            cause: None,
        })
    }

    /// Returns the gap that `trials[index]` found, or `None` if that trial took no life. `replay`
    /// plays the trial again for its leak report, and is called only if the report is needed.
    pub(super) fn find(
        trials: &[Trial],
        index: usize,
        units: &Units,
        replay: impl FnOnce() -> LeakReport,
    ) -> Option<Self> {
        let leaks = &trials[index].lives_lost;
        let ((kind, gate), _) = leaks.iter().max_by_key(|(_, lives)| **lives)?;
        let troop = units.troop(*kind).name.clone();
        if trials.iter().all(|trial| !trial.seen_gates.contains(gate)) {
            return Some(Self { troop, gate: Some(gate.to_string()), unseen: true, cause: None });
        }
        let report = replay();
        let causes = report.groups.iter().filter(|((_, leaked_kind), _)| leaked_kind == kind);
        let cause = causes.max_by_key(|(_, group)| group.count).map(|(&(cause, _), _)| cause);
        // The leak report does not tell one gate's leakers from another's.
        let has_one_gate = leaks.keys().filter(|(leaked_kind, _)| leaked_kind == kind).count() == 1;
        Some(Self { troop, gate: has_one_gate.then(|| gate.to_string()), unseen: false, cause })
    }
}
