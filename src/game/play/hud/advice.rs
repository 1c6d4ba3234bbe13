//! "Show me a way" in the side panel: the offer, the search, and what it found.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        core::{theme, words},
        input::Action,
        play::advice::{Advice, AdviceSearch, FailedAttempts, SearchStatus, Suggestion},
        session::{CurrentBattle, RewindTo},
        ui::{Element, Tip, column, row, text, widgets::*},
    },
    sim::{core::Phase, orders::Order},
};

/// System parameter that builds the "Show me a way" section of the side panel.
#[derive(SystemParam)]
pub(super) struct AdvicePanel<'w> {
    advice: Res<'w, Advice>,
    attempts: Res<'w, FailedAttempts>,
    battle: CurrentBattle<'w>,
    time: Res<'w, Time<Real>>,
}

impl AdvicePanel<'_> {
    /// Builds the section. None during a wave, or when there is no help to offer.
    pub fn describe(&self) -> Option<Element> {
        match (&*self.advice, *self.battle.phase) {
            (_, Phase::Running) => None,
            (Advice::Asked(search), Phase::Waiting) => Some(self.describe_search(search)),
            (Advice::Shown(shown), Phase::Waiting) => Some(self.suggestion(shown)),
            _ => self.attempts.stuck_on(&self.battle).map(|wave| self.offer(wave)),
        }
    }

    /// Builds the "Show me a way" button, with a warning if it would rewind the battle.
    fn offer(&self, wave: usize) -> Element {
        let tip = Tip::new("Show me a way").key_of(Action::ShowWay);
        let tip = tip.says(
            "Looks for orders that hold the wave, from what you have built. It costs no medal.",
        );
        let offer = button("Show me a way", Action::ShowWay).outline(theme::ADVICE).tip(tip);
        let warning =
            self.battle.rewind_for(wave).map(|to| format!("It rewinds to wave {}.", to + 1));
        column().fixed().gap(4.0).with(offer).all(warning.map(|it| text(it).small().quiet()))
    }

    /// Builds the view of a search: its progress, or its result if there is no suggestion to show.
    fn describe_search(&self, search: &AdviceSearch) -> Element {
        let dots = ".".repeat(1 + self.time.elapsed_secs() as usize % 3);
        let (wave, hide) = (search.wave + 1, |label| button(label, Action::ShowWay));
        match &search.status {
            SearchStatus::Searching => {
                note(format!("Looking for a way{dots}"), "You can go on building.".into())
                    .with(hide("Stop"))
            }
            SearchStatus::SearchingBack => {
                note("No way found from here".into(), format!("Trying earlier waves{dots}"))
                    .with(hide("Stop"))
            }
            SearchStatus::Found(way) => {
                let back = way.start.wave;
                note(
                    "No way found from here".into(),
                    format!("There is one from wave {}.", back + 1),
                )
                .with(button(format!("Rewind to wave {}", back + 1), RewindTo(back)))
            }
            SearchStatus::NotFound => {
                let words = format!(
                    "It could not hold wave {wave} without a leak. You may still win with one."
                );
                note("No way found".into(), words).with(hide("Close"))
            }
        }
    }

    /// Builds the summary of a suggestion, with buttons to take or hide it.
    fn suggestion(&self, shown: &Suggestion) -> Element {
        let last = shown.way.start.wave + shown.way.orders.len();
        let (title, hide) =
            (format!("A way through wave {last}"), button("Hide", Action::ShowWay).grow());
        if shown.is_taken(&self.battle.progress) {
            return note(title, "This will hold. Start the wave.".into());
        }
        let cost = match shown.goal.spent.saturating_sub(shown.way.start.spent) {
            0 => "no credits".into(),
            cost => words::plural(cost, "credit"),
        };
        let is_sale =
            |order: &&Order| matches!(order, Order::Sell { .. } | Order::Dismantle { .. });
        let orders = words::plural(shown.orders().len() as u64, "order");
        let orders = match shown.orders().iter().filter(is_sale).count() {
            0 => orders,
            sales => format!("{orders}, {sales} of them to sell"),
        };
        let take = button("Take it", Action::TakeWay).outline(theme::ADVICE).grow();
        let par = self.battle.battlefield.level.par.map(u64::from);
        let is_over = par.is_some_and(|par| {
            shown.way.start.peak_spent.max(shown.way.start.spent) <= par && shown.goal.spent > par
        });
        note(
            title,
            format!(
                "{orders}, for {cost}{}.",
                if is_over { ". That takes you over par" } else { "" }
            ),
        )
        .with(row().gap(6.0).with(take).with(hide))
    }
}

/// Builds a bold title in the advice colour, above a line of detail.
fn note(title: String, detail: String) -> Element {
    let title = text(title).bold().color(theme::ADVICE);
    column().fixed().gap(4.0).with(title).with(text(detail).small().quiet().wrap())
}
