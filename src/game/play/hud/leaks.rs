//! The leak report: who got through in the last wave, and why.

use bevy::prelude::*;

use crate::{
    game::{
        core::{
            FrameSystems, Layout, theme,
            words::{self, elide},
        },
        paint::{Overlays, turret_radius},
        session::{CurrentBattle, OrderApplied},
        ui::{CardPosition, Element, Icon, Panels, Tip, column, text, title, widgets::*},
        view::LeakTrailsShown,
    },
    sim::{
        core::{Phase, PhaseChanged, TurretId},
        report::{Cause, LeakReport},
    },
};

/// Maximum number of entries in the report. The commonest causes are listed first.
const MAX_ENTRIES: usize = 24;
/// Width of the report's card, in UI pixels.
const WIDTH: f32 = 260.0;
/// Height beyond which the report's card scrolls, in UI pixels.
const MAX_HEIGHT: f32 = 250.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<ToggleLeakReport>, mut shown: ResMut<LeakTrailsShown>| shown.0 ^= true)
        .add_observer(|_: On<OrderApplied>, mut shown: ResMut<LeakTrailsShown>| shown.0 = false)
        .add_systems(Update, open_after_wave.in_set(FrameSystems::React));
}

/// Opens or closes the leak report between waves.
#[derive(Event, Clone)]
struct ToggleLeakReport;

/// Opens the report when a wave ends. The player's next order closes it, as does a rewind.
fn open_after_wave(mut changes: MessageReader<PhaseChanged>, mut shown: ResMut<LeakTrailsShown>) {
    for change in changes.read() {
        shown.0 = *change == PhaseChanged::Cleared;
    }
}

/// Between waves, shows the report on the last wave if it leaked, or a button that opens it.
pub(super) fn describe_leak_card(
    mut panels: ResMut<Panels>,
    mut overlays: ResMut<Overlays>,
    battle: CurrentBattle,
    report: Option<Res<LeakReport>>,
    shown: Res<LeakTrailsShown>,
    layout: Res<Layout>,
    mut position: Local<CardPosition>,
) {
    let report =
        report.filter(|report| *battle.phase == Phase::Waiting && !report.groups.is_empty());
    let Some(report) = report else { return };
    let card = if shown.0 {
        let close = small_button(bare_button("Close")).on_press(ToggleLeakReport);
        floating_card("leaks", WIDTH)
            .max_height(MAX_HEIGHT)
            .with(space_between(title("The last wave's leaks", 22.0), close))
            .with_all(leak_entries(&report, &battle, &mut overlays))
    } else {
        floating_panel()
            .height(26.0)
            .pad(8.0, 0.0)
            .with(text("Last leaks").small())
            .on_press(ToggleLeakReport)
    };
    panels.labels.add_card(&layout, layout.clear.min, card, &mut position);
}

/// Builds an entry for each combination of cause and kind of troop in `report`. A turret that an
/// entry mentions is ringed on the field.
pub(super) fn leak_entries(
    report: &LeakReport,
    battle: &CurrentBattle,
    overlays: &mut Overlays,
) -> Vec<Element> {
    let (scenario, progress) = (&battle.battlefield.scenario, &battle.progress);
    let mut named: Vec<TurretId> = Vec::new();
    let mut groups = Vec::from_iter(&report.groups);
    groups.sort_by_key(|(_, group)| std::cmp::Reverse(group.count));
    let entries = groups.into_iter().take(MAX_ENTRIES).map(|(&(cause, kind), group)| {
        let busy = group.main_distraction().and_then(|(id, _)| progress.turret(id));
        let turret_name = busy.map(|turret| {
            let rings = ring_count(&mut named, turret.id);
            let canvas = &mut overlays.top;
            for ring in 0..rings {
                let radius =
                    turret_radius(canvas.pixel) + (13.0 + 6.0 * ring as f32) * canvas.pixel;
                canvas.circle(turret.placement.at, radius, 2.5 * canvas.pixel, theme::HEAT);
            }
            let kind = turret
                .kind(scenario)
                .map_or("turret".into(), |kind| elide(&kind.title.to_lowercase(), 12));
            match rings {
                1 => format!("The circled {kind}"),
                2 => format!("The twice-circled {kind}"),
                _ => format!("The {kind} in {rings} circles"),
            }
        });
        let turret_name = |_| turret_name.clone().unwrap_or("A turret".into());
        let (kind, cause_text) = (scenario.units.troop(kind), words::capitalised(cause.describe()));
        let troops = format!(
            "{} ×{}, {}",
            elide(&kind.title, 14),
            words::format_count(group.count),
            group.describe_health()
        );
        let details =
            [troops].into_iter().chain(group.describe_distraction(&scenario.units, turret_name));
        let lines = column()
            .grow()
            .with(text(&cause_text).bold().wrap())
            .with_all(details.map(|line| text(line).small().dim().wrap()));
        let entry =
            card().pad(6.0, 4.0).gap(6.0).with(Icon::from(kind).sized(26.0, 26.0)).with(lines);
        entry.tip(cause_tip(cause))
    });
    entries.collect()
}

/// Returns how many rings mark the turret `id`: one for the first turret that is `named`, two for
/// the second, and so on.
fn ring_count(named: &mut Vec<TurretId>, id: TurretId) -> usize {
    if !named.contains(&id) {
        named.push(id);
    }
    named.iter().take_while(|&&other| other != id).count() + 1
}

/// Builds the tooltip that explains a cause of leaks, and how to prevent it.
pub(super) fn cause_tip(cause: Cause) -> Tip {
    Tip::new(words::capitalised(cause.describe())).paragraph(match cause {
        Cause::TooTough => "It was under fire, but not for long enough. Add more firepower.",
        Cause::Healed => {
            "A mender undid the damage. Keep the mender in sight, so that it cannot heal."
        }
        Cause::Armoured => "Its armour took most of each hit. Use fewer, heavier hits.",
        Cause::Shielded => {
            "The beams met its shield. Hit it from the side, by a mirror, or from above."
        }
        Cause::Soaked => "Its shield points took the damage. Keep it under fire, so that they cannot return.",
        Cause::Unspotted => "A mortar or a relay could have reached it, but nothing saw it. Add a spotter.",
        Cause::Drained => "A moth was drinking the relay's supply. Aim a turret across the beam to kill it.",
        Cause::Unfed => "No idle turret was feeding the relay. Widen a turret's sweep until it covers the relay.",
        Cause::Smoke => {
            "A dead smoker's cloud hid it. Kill them elsewhere, or look from another side."
        }
        Cause::Busy => {
            "The turret had another target, or was reloading. Add a turret, aim further up the route so that it has longer, or set its Target to first."
        }
        Cause::Dark => "The turret was dazzled, or had just been built or aimed.",
        Cause::BetweenSweeps => "The cone was elsewhere. A narrower sweep comes back sooner.",
        Cause::TooClose => "It passed through a blind band. Stand further back.",
        Cause::Wall => "A wall, hedge, rock or bulwark hid it. Look from another side.",
        Cause::Harmless => "The turrets that reached it do no damage that way. Point at your keeper to see which light hurts.",
        Cause::OutOfRange => "It was seen, but no weapon reached. Build nearer its route.",
        Cause::OutOfSweep => "No turret could turn far enough to see it. Aim one at its route.",
    })
}
