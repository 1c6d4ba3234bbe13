//! The side panel: the outcome, the leak report, the next wave, the inspector, and the buttons that
//! run waves.

use bevy::prelude::*;

use super::{
    advice::AdvicePanel,
    inspector::Inspector,
    leaks::leak_causes,
    outcome::{Outcome, OutcomePanel, rewind_button},
    wave_preview::{CardRoom, outlook, wave_preview},
};
use crate::{
    game::{
        core::{Layout, theme, words},
        input::{Action, Bindings},
        play::selection::{Selected, Selection},
        preview::Ribbon,
        session::{Clock, CurrentBattle, Session},
        ui::{Element, Panels, Tip, column, row, text, widgets::*},
        view::ribbon,
    },
    level::Wave,
    sim::{
        core::Phase,
        report::LeakReport,
        troop::{SpawnQueue, Troop},
    },
};

/// Height that everything but the troop cards needs with a turret selected, in UI pixels. The cards
/// get the rest of the window's height.
const TAKEN: f32 = 556.0;
/// Minimum height left for the troop cards, in UI pixels.
const MIN_ROOM: f32 = 40.0;
/// Extra height to reserve on a level that sells lenses, in UI pixels.
const LENS_ROOM: f32 = 26.0;
/// Extra height that the troop cards may take so as to keep their names, in UI pixels. The panel
/// then scrolls.
const NAMES_ROOM: f32 = 70.0;

/// Tracks where the leak report goes in the side panel. It comes first, and moves below the
/// inspector when the player selects something between waves.
#[derive(Default)]
pub(super) struct ReportPlace {
    last_selected: Option<Selected>,
    has_moved_down: bool,
}

impl ReportPlace {
    /// Returns whether the leak report goes above the inspector. Call this in every frame, since it
    /// watches for changes of selection.
    fn is_first(&mut self, phase: Phase, selected: Option<Selected>) -> bool {
        let has_just_selected = selected.is_some() && selected != self.last_selected;
        self.has_moved_down = phase == Phase::Waiting && (self.has_moved_down || has_just_selected);
        self.last_selected = selected;
        !self.has_moved_down
    }
}

/// Builds the side panel: scrolling content, with any advice and the battle's buttons fixed below
/// it.
pub(super) fn describe_side_panel(
    mut panels: ResMut<Panels>,
    battle: CurrentBattle,
    spawn_queue: Res<SpawnQueue>,
    session: Res<Session>,
    layout: Res<Layout>,
    leak_report: Option<Res<LeakReport>>,
    troops: Query<(), With<Troop>>,
    inspector: Inspector,
    mut outcome_panel: OutcomePanel,
    advice_panel: AdvicePanel,
    bindings: Res<Bindings>,
    ribbon: Res<Ribbon>,
    clock: Res<Clock>,
    selection: Res<Selection>,
    mut report_place: Local<ReportPlace>,
) {
    let (scenario, progress, phase) =
        (&battle.battlefield.scenario, &battle.progress, *battle.phase);
    let is_running = phase == Phase::Running;
    let report = leak_report
        .filter(|leak_report| !is_running && !leak_report.groups.is_empty())
        .map(|leak_report| leak_causes(&leak_report, scenario, progress));
    let coming =
        scenario.waves.get(progress.wave + usize::from(is_running)).map(|wave| ("Next wave", wave));
    // A night's next wave is not chosen until this one ends.
    let coming = coming.filter(|_| !(is_running && battle.night.is_some()));
    let taken =
        TAKEN + if scenario.lenses_for_sale(&progress.picks).is_empty() { 0.0 } else { LENS_ROOM };
    let room = (layout.size.y - taken).max(MIN_ROOM);
    let room = CardRoom {
        usual: if report.is_some() { 0.0 } else { room },
        most: room + if layout.is_short() { 0.0 } else { NAMES_ROOM },
    };
    let is_report_first = report_place.is_first(phase, selection.selected);
    let (report, later_report) = if is_report_first { (report, None) } else { (None, report) };
    let preview = coming
        .or(scenario.waves.get(progress.wave).map(|wave| ("This wave", wave)))
        .filter(|_| phase != Phase::Lost && session.has_level)
        .map(|(title, wave)| wave_preview(title, &scenario.units, wave, room));

    // A short window, or one with advice, has no room to keep the legend always in view.
    let advice = advice_panel.describe();
    let legend = (phase == Phase::Waiting).then(|| ribbon::legend(&ribbon));
    let (loose_legend, fixed_legend) =
        if layout.is_short() || advice.is_some() { (legend, None) } else { (None, legend) };
    let file = (!session.is_in_series() && battle.night.is_none())
        .then(|| text(session.describe_file(&bindings.hint(&Action::Edit))).small().quiet().wrap());
    let (verdict, foot) = match outcome_panel.outcome() {
        Some(Outcome { verdict, choices }) => (Some(verdict), choices),
        None => {
            let status = match scenario.waves.get(progress.wave).filter(|_| is_running) {
                Some(wave) => troops_left(wave, troops.count() + spawn_queue.waiting()),
                None => start_button(&battle, &session),
            };
            let buttons = time_buttons(&battle, &clock);
            (None, foot().all(fixed_legend).with(buttons).with(status.height(44.0)))
        }
    };
    let content = column().grow().scrolling();
    let content = match inspector.lens_list() {
        Some(lenses) => content.with(lenses),
        None => content
            .all(verdict)
            .all(report)
            .all(preview)
            .all(
                battle
                    .night
                    .as_ref()
                    .filter(|_| phase != Phase::Lost)
                    .and_then(|night| outlook(night, &scenario.units, progress.wave)),
            )
            .all(inspector.describe())
            .all(later_report)
            .all([loose_legend, file].into_iter().flatten().map(|note| section().with(note))),
    };
    panels.side = Some(
        column().with(content).all(advice.map(|advice| section().ruled().with(advice))).with(foot),
    );
}

/// Builds the "Start wave" button, which is disabled while a night's enemy is scouting.
fn start_button(battle: &CurrentBattle, session: &Session) -> Element {
    let is_ready = *battle.phase == Phase::Waiting && session.has_level && !battle.is_scouting();
    let label = if battle.is_scouting() { "They are scouting" } else { "Start wave" };
    button(label, Action::StartWave).ready(is_ready).lit(is_ready && !battle.is_drafting())
}

/// Builds the row that holds Rewind, and either Pause (during a wave) or Undo (between waves).
fn time_buttons(battle: &CurrentBattle, clock: &Clock) -> Element {
    let first = if *battle.phase == Phase::Running {
        let label = if clock.is_paused { "Resume" } else { "Pause" };
        tipped_button(label, Action::TogglePause, "You can still build and aim while paused.")
            .lit(clock.is_paused)
    } else {
        tipped_button("Undo", Action::Undo, "Takes back your last order, for a full refund.")
            .ready(*battle.phase == Phase::Waiting && battle.history.can_undo())
    };
    let rewind = rewind_button(battle);
    row().gap(6.0).with(first.grow()).with(rewind.grow())
}

/// Builds the card that replaces the start button during a wave: the number of troops `left`, with
/// a gauge.
fn troops_left(wave: &Wave, left: usize) -> Element {
    let share = (left as f32 / wave.troop_count().max(1) as f32).min(1.0);
    let (suffix, meaning) = match wave.is_endless() {
        true => (", without end", "Each one that falls or leaks comes back."),
        false => (" left", "Those on the field, and those still to come."),
    };
    let words = format!("{}{suffix}", words::plural(left as u64, "troop"));
    let gauge = gauge(share, theme::ENEMY);
    card()
        .with(column().grow().centred().gap(4.0).with(text(words).bold()).with(gauge))
        .tip(Tip::new("Troops").says(meaning))
}
