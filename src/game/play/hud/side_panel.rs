//! The side panel: the outcome, the leak report, the next wave, the inspector, and the buttons that
//! run waves.

use bevy::prelude::*;

use super::{
    advice::AdvicePanel,
    inspector::Inspector,
    leaks::describe_leak_report,
    outcome::{OutcomePanel, OutcomeSections, rewind_button},
    wave_preview::{CardHeightBudget, upcoming_threats, wave_preview},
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
const RESERVED_HEIGHT: f32 = 556.0;
/// Minimum height left for the troop cards, in UI pixels.
const MIN_CARDS_HEIGHT: f32 = 40.0;
/// Extra height to reserve on a level that sells lenses, in UI pixels.
const LENS_SECTION_HEIGHT: f32 = 26.0;
/// Extra height that the troop cards may take so as to keep their names, in UI pixels. The panel
/// then scrolls.
const EXTRA_HEIGHT_FOR_NAMES: f32 = 70.0;

/// Tracks where the leak report goes in the side panel. It comes first, and moves below the
/// inspector when the player selects something between waves.
#[derive(Default)]
pub(super) struct LeakReportPlacement {
    /// What was selected at the last update, so that a new selection can be noticed.
    last_selected: Option<Selected>,
    /// Whether the report has moved below the inspector.
    has_moved_down: bool,
}

impl LeakReportPlacement {
    /// Returns whether the leak report goes above the inspector. Call this in every frame, since it
    /// watches for changes of selection.
    fn is_above_inspector(&mut self, phase: Phase, selected: Option<Selected>) -> bool {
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
    mut report_placement: Local<LeakReportPlacement>,
) {
    let (scenario, progress, phase) =
        (&battle.battlefield.scenario, &battle.progress, *battle.phase);
    let is_running = phase == Phase::Running;
    let report = leak_report
        .filter(|leak_report| !is_running && !leak_report.groups.is_empty())
        .map(|leak_report| describe_leak_report(&leak_report, scenario, progress));
    let next_wave =
        scenario.waves.get(progress.wave + usize::from(is_running)).map(|wave| ("Next wave", wave));
    // A night's next wave is not chosen until this one ends.
    let next_wave = next_wave.filter(|_| !(is_running && battle.night.is_some()));
    let reserved_height = RESERVED_HEIGHT
        + if scenario.lenses_for_sale(&progress.picks).is_empty() {
            0.0
        } else {
            LENS_SECTION_HEIGHT
        };
    let cards_height = (layout.size.y - reserved_height).max(MIN_CARDS_HEIGHT);
    let height_budget = CardHeightBudget {
        preferred: if report.is_some() { 0.0 } else { cards_height },
        max: cards_height + if layout.is_short() { 0.0 } else { EXTRA_HEIGHT_FOR_NAMES },
    };
    let is_report_first = report_placement.is_above_inspector(phase, selection.selected);
    let (report, report_below) = if is_report_first { (report, None) } else { (None, report) };
    let preview = next_wave
        .or(scenario.waves.get(progress.wave).map(|wave| ("This wave", wave)))
        .filter(|_| phase != Phase::Lost && session.has_level)
        .map(|(title, wave)| wave_preview(title, &scenario.units, wave, height_budget));

    // A short window, or one with advice, has no room to keep the legend always in view.
    let advice = advice_panel.describe();
    let legend = (phase == Phase::Waiting).then(|| ribbon::legend(&ribbon));
    let (scrolling_legend, fixed_legend) =
        if layout.is_short() || advice.is_some() { (legend, None) } else { (None, legend) };
    let file_note = (!session.is_in_series() && battle.night.is_none()).then(|| {
        text(session.describe_file(&bindings.key_label(&Action::Edit))).small().dim().wrap()
    });
    let (result, footer) = match outcome_panel.outcome() {
        Some(OutcomeSections { result, buttons }) => (Some(result), buttons),
        None => {
            let status = match scenario.waves.get(progress.wave).filter(|_| is_running) {
                Some(wave) => troops_left_card(wave, troops.count() + spawn_queue.waiting_count()),
                None => start_button(&battle, &session),
            };
            let buttons = time_buttons(&battle, &clock);
            (None, panel_footer().with_all(fixed_legend).with(buttons).with(status.height(44.0)))
        }
    };
    let content = column().grow().scrolling();
    let content = match inspector.lens_list() {
        Some(lenses) => content.with(lenses),
        None => content
            .with_all(result)
            .with_all(report)
            .with_all(preview)
            .with_all(
                battle
                    .night
                    .as_ref()
                    .filter(|_| phase != Phase::Lost)
                    .and_then(|night| upcoming_threats(night, &scenario.units, progress.wave)),
            )
            .with_all(inspector.describe())
            .with_all(report_below)
            .with_all(
                [scrolling_legend, file_note]
                    .into_iter()
                    .flatten()
                    .map(|note| section().with(note)),
            ),
    };
    panels.side = Some(
        column()
            .with(content)
            .with_all(advice.map(|advice| section().top_border().with(advice)))
            .with(footer),
    );
}

/// Builds the "Start wave" button, which is disabled while a night's enemy is scouting.
fn start_button(battle: &CurrentBattle, session: &Session) -> Element {
    let is_ready = *battle.phase == Phase::Waiting && session.has_level && !battle.is_scouting();
    let label = if battle.is_scouting() { "They are scouting" } else { "Start wave" };
    button(label, Action::StartWave)
        .available(is_ready)
        .highlighted(is_ready && !battle.is_drafting())
}

/// Builds the row that holds Rewind, and either Pause (during a wave) or Undo (between waves).
fn time_buttons(battle: &CurrentBattle, clock: &Clock) -> Element {
    let pause_or_undo = if *battle.phase == Phase::Running {
        let label = if clock.is_paused { "Resume" } else { "Pause" };
        button_with_tip(label, Action::TogglePause, "You can still build and aim while paused.")
            .highlighted(clock.is_paused)
    } else {
        button_with_tip("Undo", Action::Undo, "Takes back your last order, for a full refund.")
            .available(*battle.phase == Phase::Waiting && battle.history.can_undo())
    };
    let rewind = rewind_button(battle);
    row().gap(6.0).with(pause_or_undo.grow()).with(rewind.grow())
}

/// Builds the card that replaces the start button during a wave: the number of troops `left`, with
/// a gauge.
fn troops_left_card(wave: &Wave, left: usize) -> Element {
    let fraction_left = (left as f32 / wave.troop_count().max(1) as f32).min(1.0);
    let (suffix, description) = match wave.is_endless() {
        true => (", without end", "Each one that falls or leaks comes back."),
        false => (" left", "Those on the field, and those still to come."),
    };
    let label = format!("{}{suffix}", words::plural(left as u64, "troop"));
    let gauge = progress_bar(fraction_left, theme::ENEMY);
    card()
        .with(column().grow().centred().gap(4.0).with(text(label).bold()).with(gauge))
        .tip(Tip::new("Troops").paragraph(description))
}
