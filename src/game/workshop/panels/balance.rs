//! The parts of the Waves page that show the solver's result.

use bevy::prelude::*;

use super::data::WorkshopData;
use crate::{
    battle::{
        WaveSummary,
        balance::{Balance, OTHER_SEED_COUNT},
    },
    game::{
        core::{Layout, theme, words},
        input::Action,
        ui::{Element, text, widgets::*},
        workshop::balance::{TryDefence, UseSuggestedPar},
    },
    level::Level,
};

/// The label and tooltip of each row of solver results under the wave graph, in the order of
/// `result_cells`.
pub const RESULT_ROWS: [(&str, &str); 2] = [
    (
        "Came within",
        "The closest that a troop came to its exit, in field units. A red number is the lives lost in the wave.",
    ),
    ("Spent", "The credits that the solver had tied up during the wave."),
];
/// A wave counts as a close call if a troop came within this distance of its exit, in field units.
const CLOSE_CALL_DISTANCE: f32 = 100.0;

/// Returns the solver's summary of the wave with this index, even if the result is stale.
fn wave_summary<'a>(workshop: &'a WorkshopData, index: usize) -> Option<&'a WaveSummary> {
    workshop.balance.as_ref()?.report.best.as_ref()?.waves.get(index)
}

/// Builds the solver's figures that go under one wave's bar. They are dimmed if the level has since
/// changed.
pub fn result_cells(workshop: &WorkshopData, index: usize) -> Vec<Element> {
    let Some(wave) = wave_summary(workshop, index) else { return Vec::new() };
    let (nearest, color) = match (wave.lives_lost, wave.min_threat_distance) {
        (0, None) => ("–".into(), theme::MUTED_TEXT),
        (0, Some(distance)) => (
            format!("{distance:.0}"),
            if distance < CLOSE_CALL_DISTANCE { theme::SIGHT } else { theme::HEALING },
        ),
        (lost, _) => (format!("−{lost}♥"), theme::ENEMY),
    };
    let alpha = if workshop.is_balance_stale() { 0.3 } else { 1.0 };
    let cells = [(nearest, color), (wave.spent.to_string(), theme::TEXT)];
    cells.map(|(label, color)| text(label).small().color(color.with_alpha(alpha))).into()
}

/// Returns the total credits that the player has been given before the wave at `index`.
fn credits_before_wave(index: usize, level: &Level) -> u64 {
    let pay = level.waves.iter().take(index).map(|wave| wave.pay);
    pay.chain([level.credits]).map(u64::from).sum()
}

/// Returns the solver's figures for one wave's tooltip, as labels and values. Empty if the result
/// is missing or stale.
pub fn tooltip_facts(workshop: &WorkshopData, index: usize) -> Vec<(String, String)> {
    let Some(wave) = wave_summary(workshop, index).filter(|_| !workshop.is_balance_stale()) else {
        return Vec::new();
    };
    let available =
        words::format_count(credits_before_wave(index, &workshop.document.last_valid_level));
    let facts = [
        ("The solver lost", Some(words::format_lives(wave.lives_lost))),
        ("Closest to the exit", wave.min_threat_distance.map(|distance| format!("{distance:.0}"))),
        ("It spent", Some(format!("{} of {available}", words::format_count(wave.spent)))),
    ];
    facts.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
}

/// Builds the Balance or Stop button, and the buttons that use an up-to-date result.
pub fn buttons(workshop: &WorkshopData) -> impl Iterator<Item = Element> {
    let is_running = workshop.balance.as_ref().is_some_and(|run| run.is_running());
    let description =
        "The solver looks for the cheapest defence that loses no life. You can go on working.";
    let start =
        button_with_tip(if is_running { "Stop" } else { "Balance" }, Action::Balance, description);
    let balance = workshop.current_balance();
    let par = balance.and_then(Balance::suggested_par);
    let par = par
        .filter(|&par| {
            !is_running && workshop.document.last_valid_level.par.map(u64::from) != Some(par)
        })
        .map(|par| {
            button_with_tip(
                &format!("Set par to {par}"),
                UseSuggestedPar,
                "Up to 15% more than the solver spent.",
            )
        });
    let play = balance.map(|_| {
        button_with_tip(
            "Play its defence",
            TryDefence,
            "Plays the selected wave, with what the solver had built by then.",
        )
    });
    [start].into_iter().chain(play).chain(par)
}

/// Builds the line under the field on the Waves page: the solver's progress or result, or a usage
/// hint if it has not been run.
pub fn status_line(workshop: &WorkshopData, layout: &Layout) -> Element {
    let Some(run) = &workshop.balance else {
        return hint_line(
            "Click a wave. Drag a group's bar for its delay, and the bar's end for its spacing.",
            layout,
        );
    };
    let (message, color) = match &run.report.best {
        _ if workshop.is_balance_stale() => {
            ("The level has changed since it was balanced.".into(), theme::MUTED_TEXT)
        }
        balance if run.is_running() => {
            let best = balance.as_ref().map(|balance| {
                format!(
                    " So far: {} lost, {} spent.",
                    words::format_lives(balance.lives_lost()),
                    words::format_count(balance.peak_spent())
                )
            });
            (
                format!(
                    "The solver is at work, {:.0}%.{}",
                    100.0 * run.report.patience_used,
                    best.unwrap_or_default()
                ),
                theme::TEXT,
            )
        }
        None => ("The solver was stopped before it had a plan.".into(), theme::MUTED_TEXT),
        Some(balance) => summarise_result(balance, &workshop.document.last_valid_level),
    };
    hint_line(&message, layout).color(color)
}

/// Summarises the solver's result, and how its plan fares on other seeds. Returns the text and its
/// colour.
fn summarise_result(balance: &Balance, level: &Level) -> (String, Color) {
    let available = credits_before_wave(level.waves.len().saturating_sub(1), level);
    let (lost, spent) = (
        balance.lives_lost(),
        format!(
            "{} of {} credits",
            words::format_count(balance.peak_spent()),
            words::format_count(available)
        ),
    );
    let is_defeat = |lost: u64| level.lives.is_some_and(|lives| lost >= lives.into());
    let first_leak =
        balance.waves.iter().find(|wave| wave.lives_lost > 0).map_or(0, |wave| wave.wave);
    let leaks = format!("lost {}, the first in wave {first_leak}", words::format_lives(lost));
    let (summary, color) = match lost {
        _ if balance.is_stuck => {
            return (format!("Wave {} does not end.", balance.waves.len()), theme::ENEMY);
        }
        _ if is_defeat(lost) => {
            return (
                format!("The solver found no win: it {leaks}. Ease that wave, or pay more."),
                theme::ENEMY,
            );
        }
        0 if 2 * balance.peak_spent() < available => {
            (format!("Easy: won with no life lost, for only {spent}."), theme::HEALING)
        }
        0 => (format!("Won with no life lost, for {spent}."), theme::HEALING),
        _ => (format!("Won for {spent}, but it {leaks}."), theme::SIGHT),
    };
    let (losses, wave) = (balance.total_losses_by_seed(), balance.least_reliable_wave() + 1);
    let (defeats, worst) = (losses.clone().filter(|&lost| is_defeat(lost)).count(), losses.max());
    let (other_seeds_note, color) = match worst {
        None => ("It was stopped before it tried other seeds.".into(), color),
        Some(_) if defeats > 0 => (
            format!(
                "That was luck: on {defeats} of {OTHER_SEED_COUNT} other seeds its plan is overrun. Look at wave {wave}."
            ),
            theme::SIGHT,
        ),
        Some(worst) if worst > lost => (
            format!(
                "On other seeds it still wins, but loses up to {}, most in wave {wave}.",
                words::format_lives(worst)
            ),
            color,
        ),
        Some(_) => (format!("The result is as good on {OTHER_SEED_COUNT} other seeds."), color),
    };
    (format!("{summary} {other_seeds_note}"), color)
}
