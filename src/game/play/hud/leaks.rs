//! The leak report in the side panel: who got through in the last wave, and why.

use crate::{
    game::{
        core::{
            theme,
            words::{self, elide},
        },
        ui::{Element, Tip, column, text, widgets::*},
    },
    sim::{
        core::{Scenario, TurretId},
        orders::BattleProgress,
        report::{Cause, LeakReport},
    },
};

/// Maximum number of cards in the leak report. The commonest causes are listed first.
const MAX_CARDS: usize = 24;

/// Builds the "Why they leaked" section, with a card for each combination of cause and troop kind.
pub(super) fn describe_leak_report(
    report: &LeakReport,
    scenario: &Scenario,
    progress: &BattleProgress,
) -> Element {
    let turret_name = |id: TurretId| {
        let kind = progress.turret(id).and_then(|turret| turret.kind(scenario));
        format!(
            "{} {}",
            elide(&kind.map_or("turret".into(), |kind| kind.title.to_lowercase()), 12),
            id.0
        )
    };
    let mut groups: Vec<_> = report.groups.iter().collect();
    groups.sort_by_key(|(_, group)| std::cmp::Reverse(group.count));
    let lines = groups.into_iter().take(MAX_CARDS).map(|(&(cause, kind), group)| {
        let kind = scenario.units.troop(kind);
        let troop_summary = format!("{}, {}", elide(&kind.title, 14), group.describe_health());
        let details = [troop_summary]
            .into_iter()
            .chain(group.describe_distraction(&scenario.units, turret_name));
        let count =
            text(format!("×{}", words::format_count(group.count))).bold().color(theme::ENEMY);
        let lines = column()
            .grow()
            .with(space_between(text(cause.describe()).bold(), count))
            .with_all(details.map(|line| text(line).small().dim().wrap()));
        let distracted_turret = group.main_distraction().and_then(|(id, _)| progress.turret(id));
        let tip = Tip::new(words::capitalised(cause.describe())).paragraph(advice_for(cause));
        let tip = tip
            .labels(distracted_turret.map(|turret| (turret.placement.at, turret_name(turret.id))));
        card().pad(8.0, 5.0).with(lines).tip(tip)
    });
    section().with(heading("Why they leaked")).with_all(lines)
}

/// Returns the tooltip text that explains a cause of leaks, and how to prevent it.
fn advice_for(cause: Cause) -> &'static str {
    match cause {
        Cause::TooTough => "It was under fire, but not for long enough. Add more firepower.",
        Cause::Healed => {
            "A mender undid the damage. Keep the mender in sight, so that it cannot heal."
        }
        Cause::Armoured => "Its armour took most of each hit. Use fewer, heavier hits.",
        Cause::Shielded => {
            "The beams met its shield. Hit it from the side, by a mirror, or from above."
        }
        Cause::Unspotted => "A mortar could have reached it, but nothing saw it. Add a spotter.",
        Cause::Smoke => {
            "A dead smoker's cloud hid it. Kill them elsewhere, or look from another side."
        }
        Cause::Busy => {
            "The turret had another target, or was reloading. Add one, or change its target."
        }
        Cause::Dark => "The turret was dazzled, or had just been built or aimed.",
        Cause::BetweenSweeps => "The cone was elsewhere. A narrower sweep comes back sooner.",
        Cause::TooClose => "It passed through a blind band. Stand further back.",
        Cause::Wall => "A wall, hedge, rock or bulwark hid it. Look from another side.",
        Cause::OutOfRange => "It was seen, but no weapon reached. Build nearer its route.",
        Cause::OutOfSweep => "No turret could turn far enough to see it. Aim one at its route.",
    }
}
