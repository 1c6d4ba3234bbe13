//! The result of a battle, on a card beside the field.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::leaks::leak_entries;
use crate::{
    game::{
        core::{Files, Layout, Menu, Navigate, theme, words},
        input::Action,
        paint::Overlays,
        session::{BattleKind, BattleOrigin, ConcedeNight, CurrentBattle, Session},
        ui::{CardPosition, Element, Icon, Panels, column, row, text, title, widgets::*},
    },
    night::Night,
    sim::{core::Phase, report::LeakReport},
};

/// Width of the result's card, in UI pixels.
const WIDTH: f32 = 272.0;
/// Height beyond which the list of leaks scrolls, in UI pixels.
const MAX_LEAKS_HEIGHT: f32 = 170.0;

/// The parts of the card that is shown when a battle has ended.
struct OutcomeSections {
    /// The headline and any medals, for the top of the card.
    result: Element,
    /// The buttons for what to do next, for the bottom of the card.
    buttons: Element,
}

/// System parameter that builds the `OutcomeSections`.
#[derive(SystemParam)]
pub(super) struct OutcomePanel<'w, 's> {
    battle: CurrentBattle<'w>,
    session: Res<'w, Session>,
    files: Res<'w, Files>,
    /// Whether another level follows this one. Finding out lists a folder, so it is done once for
    /// each win.
    has_next_level: Local<'s, bool>,
}

/// Shows the result once a battle has been fought to its end, with the last wave's leaks.
pub(super) fn describe_outcome(
    mut panels: ResMut<Panels>,
    mut overlays: ResMut<Overlays>,
    mut outcome: OutcomePanel,
    report: Option<Res<LeakReport>>,
    layout: Res<Layout>,
    menu: Res<State<Menu>>,
    mut position: Local<CardPosition>,
) {
    let sections = outcome.sections().filter(|_| *menu.get() != Menu::NightEnd);
    let Some(OutcomeSections { result, buttons }) = sections else { return };
    let leaks = report.filter(|report| !report.groups.is_empty()).map(|report| {
        let entries = column().gap(4.0).max_height(MAX_LEAKS_HEIGHT).scrolling();
        let entries = entries.with_all(leak_entries(&report, &outcome.battle, &mut overlays));
        column().no_shrink().gap(4.0).with(heading("Why they leaked")).with(entries)
    });
    let card = floating_card("outcome", WIDTH)
        .pad(12.0, 10.0)
        .gap(8.0)
        .with(result)
        .with_all(leaks)
        .with(buttons);
    let right = vec2(layout.clear.max.x, layout.clear.center().y);
    panels.labels.add_card(&layout, right, card, &mut position);
}

impl OutcomePanel<'_, '_> {
    /// Builds the outcome, or returns None until a battle has been fought to its end. Call this in
    /// every frame, since it has to notice the moment of a win.
    fn sections(&mut self) -> Option<OutcomeSections> {
        let CurrentBattle { phase, history, origin, .. } = &self.battle;
        if phase.is_changed() && **phase == Phase::Won {
            *self.has_next_level = self.session.next_level(&self.files, origin).is_some();
        }
        match (**phase, &self.battle.night) {
            (Phase::Won | Phase::Lost, Some(night)) => Some(self.describe_night_end(night)),
            (Phase::Won, None) if history.can_rewind() => Some(self.describe_win()),
            (Phase::Lost, None) => Some(self.describe_loss()),
            _ => None,
        }
    }

    /// Builds the outcome of a won level: its three medals, and a button to go on.
    fn describe_win(&self) -> OutcomeSections {
        let (level, progress) = (&self.battle.battlefield.level, &self.battle.progress);
        let (spent, earned) = (words::format_count(progress.peak_spent), progress.medals(level));
        let medal_conditions = [
            (
                "Hold every wave",
                words::plural(self.battle.battlefield.scenario.waves.len() as u64, "wave"),
            ),
            ("Lose no lives", format!("{} lost", words::format_lives(progress.lives_lost))),
            (
                "…and keep to the budget",
                level.par.map_or(format!("spent {spent}"), |par| {
                    format!("par {}, spent {spent}", words::format_count(par.into()))
                }),
            ),
        ];
        let medal_card = |((name, detail), index): ((&str, String), u8)| {
            let labels =
                column().grow().with(text(name).bold()).with(text(detail).small().dim().wrap());
            let card = card()
                .pad(8.0, 2.0)
                .with(Icon::Medal(index < earned).sized(30.0, 30.0))
                .with(labels);
            card.available(index < earned).tip(medals_tip())
        };
        let is_last = self.battle.origin.earns_medals() && !*self.has_next_level;
        let pack = self.session.pack.as_ref().filter(|_| is_last);
        let result = headline("The line held", theme::SIGHT)
            .with_all(pack.map(|pack| {
                text(format!("That was the last level of {}.", words::elide(&pack.heading, 40)))
                    .wrap()
            }))
            .with_all(medal_conditions.into_iter().zip(0..).map(medal_card))
            .with_all(
                medal_caveat(&self.battle.origin).map(|note| text(note).small().dim().wrap()),
            );
        let next = if *self.has_next_level { "Next level" } else { "Levels" };
        let next = match self.battle.origin.kind {
            BattleKind::Trial => button("Back to the workshop", Action::Edit),
            _ => button(next, Navigate::NextLevel),
        };
        OutcomeSections {
            result,
            buttons: button_layout(next, [rewind_button(&self.battle), restart_button()]),
        }
    }

    /// Builds the outcome of a night that has reached dawn or been lost.
    fn describe_night_end(&self, night: &Night) -> OutcomeSections {
        let phase = *self.battle.phase;
        let result = if phase == Phase::Won {
            headline("Dawn", theme::SIGHT)
        } else {
            self.describe_loss().result
        };
        let buttons = match night.is_over(phase) {
            true => {
                let others = [restart_button(), button("Nights", Navigate::Nights)];
                button_layout(button("See the score", Navigate::OpenMenu(Menu::NightEnd)), others)
            }
            false => {
                let end =
                    button_with_tip("End it", ConcedeNight, "Ends the night, and shows its score.");
                button_layout(rewind_button(&self.battle), [restart_button(), end])
            }
        };
        OutcomeSections { result, buttons }
    }

    /// Builds the outcome of a lost battle.
    fn describe_loss(&self) -> OutcomeSections {
        let progress = &self.battle.progress;
        let detail = match progress.tally.on_field() {
            0 => format!("The last life went in wave {}.", progress.wave + 1),
            left => format!(
                "The last life went in wave {}, with {} still on the field.",
                progress.wave + 1,
                words::plural(left, "troop")
            ),
        };
        let others = [restart_button(), button("Levels", Navigate::Levels)];
        OutcomeSections {
            result: headline("Overrun", theme::ENEMY).with(text(detail).dim().wrap()),
            buttons: button_layout(button("Rewind", Action::Rewind), others),
        }
    }
}

/// Builds the Rewind button, with the number of rewinds left if they are limited.
pub(super) fn rewind_button(battle: &CurrentBattle) -> Element {
    let left = battle.rewinds_left();
    button_with_tip(
        &left.map_or("Rewind".into(), |left| format!("Rewind ×{left}")),
        Action::Rewind,
        "Goes back to the start of the wave. Once more, and you can choose any earlier one.",
    )
    .available(battle.history.can_rewind() && left != Some(0))
}

fn restart_button() -> Element {
    button_with_tip("Restart", Action::Restart, "Begins the level again.")
}

/// Begins a section with `result` in large type, to announce the battle's result.
fn headline(result: &str, color: Color) -> Element {
    column().no_shrink().gap(4.0).with(title(result, 36.0).color(color))
}

/// Lays out the buttons at the bottom of the card: `primary` is large and highlighted, above the
/// `others`.
fn button_layout(primary: Element, others: [Element; 2]) -> Element {
    let others = row().gap(6.0).with_all(others.map(Element::grow));
    column().no_shrink().gap(6.0).with(primary.height(40.0).highlighted(true)).with(others)
}

/// Returns a note on why the medals are not kept, or are kept separately. None if they count as
/// usual.
fn medal_caveat(origin: &BattleOrigin) -> Option<&'static str> {
    match origin.kind {
        BattleKind::Replay(_) => Some("These are not kept: it was a replay."),
        BattleKind::Trial => Some("These are not kept: it was a trial from the workshop."),
        BattleKind::Own if !origin.earns_medals() => {
            Some("These are not kept: it was begun at a later wave.")
        }
        BattleKind::Own => origin
            .was_changed
            .then_some("The level was changed, so these are kept apart from the original's."),
    }
}
