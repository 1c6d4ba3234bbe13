//! The result of a battle. It is shown in the side panel, so that it covers nothing on the field.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        core::{Files, Menu, Navigate, theme, words},
        input::Action,
        session::{BattleKind, BattleOrigin, ConcedeNight, CurrentBattle, Session},
        ui::{Element, Icon, column, row, text, widgets::*},
    },
    night::Night,
    sim::core::Phase,
};

/// The parts of the side panel that are shown when a battle has ended.
pub(super) struct Outcome {
    /// The headline and any medals, for the top of the panel.
    pub verdict: Element,
    /// The buttons for what to do next, for the bottom of the panel.
    pub choices: Element,
}

/// System parameter that builds the side panel's `Outcome`.
#[derive(SystemParam)]
pub(super) struct OutcomePanel<'w, 's> {
    battle: CurrentBattle<'w>,
    session: Res<'w, Session>,
    files: Res<'w, Files>,
    /// Whether another level follows this one. Finding out lists a folder, so it is done once for
    /// each win.
    has_next_level: Local<'s, bool>,
}

impl OutcomePanel<'_, '_> {
    /// Builds the outcome, or returns None until a battle has been fought to its end. Call this in
    /// every frame, since it has to notice the moment of a win.
    pub fn outcome(&mut self) -> Option<Outcome> {
        let CurrentBattle { phase, history, origin, .. } = &self.battle;
        if phase.is_changed() && **phase == Phase::Won {
            *self.has_next_level = self.session.next_level(&self.files, origin).is_some();
        }
        match (**phase, &self.battle.night) {
            (Phase::Won | Phase::Lost, Some(night)) => Some(self.end_of_night(night)),
            (Phase::Won, None) if history.can_rewind() => Some(self.win()),
            (Phase::Lost, None) => Some(self.loss()),
            _ => None,
        }
    }

    /// Builds the outcome of a won level: its three medals, and a button to go on.
    fn win(&self) -> Outcome {
        let (level, progress) = (&self.battle.battlefield.level, &self.battle.progress);
        let (spent, earned) = (words::count(progress.peak_spent), progress.medals(level));
        let terms = [
            ("Held", words::plural(self.battle.battlefield.scenario.waves.len() as u64, "wave")),
            ("No leaks", format!("{} lost", words::lives(progress.lives_lost))),
            (
                "And within par",
                level.par.map_or(format!("spent {spent}"), |par| {
                    format!("spent {spent}, par {}", words::count(par.into()))
                }),
            ),
        ];
        let medal = |((name, detail), nth): ((&str, String), u8)| {
            let words = column()
                .grow()
                .with(text(name).font(15.0).bold())
                .with(text(detail).small().quiet().wrap());
            let card = card().with(Icon::Medal(nth < earned).sized(36.0, 36.0)).with(words);
            card.ready(nth < earned).tip(medals_tip())
        };
        let is_last = self.battle.origin.earns_medals() && !*self.has_next_level;
        let pack = self.session.pack.as_ref().filter(|_| is_last);
        let verdict = headline("The line held", theme::SIGHT)
            .all(pack.map(|it| {
                text(format!("That was the last level of {}.", words::elide(&it.heading, 40)))
                    .wrap()
            }))
            .all(terms.into_iter().zip(0..).map(medal))
            .all(caveat(&self.battle.origin).map(|words| text(words).small().quiet().wrap()));
        let onward = if *self.has_next_level { "Next level" } else { "Levels" };
        let onward = match self.battle.origin.kind {
            BattleKind::Trial => button("Back to the workshop", Action::Edit),
            _ => button(onward, Navigate::NextLevel),
        };
        Outcome {
            verdict,
            choices: choices(onward, [rewind_button(&self.battle), restart_button()]),
        }
    }

    /// Builds the outcome of a night that has reached dawn or been lost.
    fn end_of_night(&self, night: &Night) -> Outcome {
        let phase = *self.battle.phase;
        let verdict =
            if phase == Phase::Won { headline("Dawn", theme::SIGHT) } else { self.loss().verdict };
        let choices = match night.is_over(phase) {
            true => {
                let others = [restart_button(), button("Nights", Navigate::Nights)];
                choices(button("See the score", Navigate::OpenMenu(Menu::NightEnd)), others)
            }
            false => {
                let end =
                    tipped_button("End it", ConcedeNight, "Ends the night, and shows its score.");
                choices(rewind_button(&self.battle), [restart_button(), end])
            }
        };
        Outcome { verdict, choices }
    }

    /// Builds the outcome of a lost battle.
    fn loss(&self) -> Outcome {
        let when = format!("The last life went in wave {}.", self.battle.progress.wave + 1);
        let others = [restart_button(), button("Levels", Navigate::Levels)];
        Outcome {
            verdict: headline("Overrun", theme::ENEMY).with(text(when).quiet().wrap()),
            choices: choices(button("Rewind", Action::Rewind), others),
        }
    }
}

/// Builds the Rewind button, with the number of rewinds left if they are limited.
pub(super) fn rewind_button(battle: &CurrentBattle) -> Element {
    let left = battle.rewinds_left();
    tipped_button(
        &left.map_or("Rewind".into(), |left| format!("Rewind ×{left}")),
        Action::Rewind,
        "Goes back to the start of the wave. Once more, and you can choose any earlier one.",
    )
    .ready(battle.history.can_rewind() && left != Some(0))
}

fn restart_button() -> Element {
    tipped_button("Restart", Action::Restart, "Begins the level again.")
}

fn headline(words: &str, color: Color) -> Element {
    section().gap(6.0).with(text(words).font(28.0).bold().color(color))
}

/// Lays out the buttons at the bottom of the panel: `first` is large and highlighted, below the
/// `others`.
fn choices(first: Element, others: [Element; 2]) -> Element {
    let others = row().gap(6.0).all(others.map(Element::grow));
    foot().with(others).with(first.height(44.0).lit(true))
}

/// Returns a note on why the medals are not kept, or are kept separately. None if they count as
/// usual.
fn caveat(origin: &BattleOrigin) -> Option<&'static str> {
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
