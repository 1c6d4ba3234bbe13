//! The one line in which the enemy says what it noticed. It says only what a trial showed.

use super::trial::Trial;
use crate::{
    level::{
        Units,
        text::{plain, with_article},
    },
    sim::report::{Cause, LeakReport},
};

pub const FIRST_WAVE: &str = "They come blind. From now on they will scout your defence.";
pub const UNSCOUTED: &str = "They have not scouted this one.";

pub fn new_gate(name: &str) -> String {
    format!("The {} has opened. They have not scouted it yet.", plain(name))
}

/// What cost most lives in the trial `nth`, if anything did. `why` plays it again, for its leak report.
pub fn gap(
    trials: &[Trial],
    nth: usize,
    units: &Units,
    why: impl FnOnce() -> LeakReport,
) -> Option<String> {
    let trial = &trials[nth];
    let ((troop, gate), _) = trial.leaks.iter().max_by_key(|(_, lives)| **lives)?;
    let kind = units.troop(*troop);
    let who = if kind.boss {
        kind.title.replace("The ", "the ")
    } else {
        with_article(&kind.title.to_lowercase())
    };
    if trials.iter().all(|any| !any.watched.contains(gate)) {
        return Some(format!("{who} from the {} gets through unseen", plain(gate)));
    }
    let report = why();
    let causes = report.groups.iter().filter(|((_, kind), _)| kind == troop);
    let cause = causes.max_by_key(|(_, group)| group.count).map(|(&(cause, _), _)| cause);
    // The report does not tell one gate's leakers from another's.
    let has_one_gate = trial.leaks.keys().filter(|(kind, _)| kind == troop).count() == 1;
    let whence = if has_one_gate { format!(" from the {}", plain(gate)) } else { String::new() };
    Some(format!("{who}{whence} {}", cause.map_or("gets through", feat)))
}

fn feat(cause: Cause) -> &'static str {
    match cause {
        Cause::Healed => "is healed of most of your damage",
        Cause::TooTough => "outlasts your fire",
        Cause::Armoured => "shrugs off your light hits",
        Cause::Busy => "gets by while your turrets are busy",
        Cause::Dark => "gets by while your turrets are dark",
        Cause::BetweenSweeps => "slips between your sweeps",
        Cause::Shielded => "takes your fire on its shield",
        Cause::Unspotted => "passes your mortars unspotted",
        Cause::TooClose => "passes too close to be seen",
        Cause::Smoke => "can hide in smoke",
        Cause::Wall => "can keep behind cover",
        Cause::OutOfRange => "can keep out of range",
        Cause::OutOfSweep => "can keep out of every sweep",
    }
}
