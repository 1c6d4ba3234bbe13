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
            (Advice::Requested(search), Phase::Waiting) => Some(self.describe_search(search)),
            (Advice::Shown(suggestion), Phase::Waiting) => {
                Some(self.describe_suggestion(suggestion))
            }
            _ => self.attempts.stuck_wave(&self.battle).map(|wave| self.offer_button(wave)),
        }
    }

    /// Builds the "Show me a way" button, with a warning if it would rewind the battle.
    fn offer_button(&self, wave: usize) -> Element {
        let tip = Tip::new("Show me a way").key_hint(Action::ToggleSuggestion);
        let tip = tip.paragraph(
            "Looks for orders that hold the wave, from what you have built. It costs no medal.",
        );
        let offer =
            button("Show me a way", Action::ToggleSuggestion).outline(theme::ADVICE).tip(tip);
        let warning = self
            .battle
            .rewind_target_for(wave)
            .map(|target_wave| format!("It rewinds to wave {}.", target_wave + 1));
        column()
            .no_shrink()
            .gap(4.0)
            .with(offer)
            .with_all(warning.map(|warning| text(warning).small().dim()))
    }

    /// Builds the view of a search: its progress, or its result if there is no suggestion to show.
    fn describe_search(&self, search: &AdviceSearch) -> Element {
        let dots = ".".repeat(1 + self.time.elapsed_secs() as usize % 3);
        let (wave, hide) =
            (search.target_wave + 1, |label| button(label, Action::ToggleSuggestion));
        match &search.status {
            SearchStatus::Searching => {
                titled_note(format!("Looking for a way{dots}"), "You can go on building.".into())
                    .with(hide("Stop"))
            }
            SearchStatus::SearchingEarlierWaves => {
                titled_note("No way found from here".into(), format!("Trying earlier waves{dots}"))
                    .with(hide("Stop"))
            }
            SearchStatus::Found(way) => {
                let earlier_wave = way.start.wave;
                titled_note(
                    "No way found from here".into(),
                    format!("There is one from wave {}.", earlier_wave + 1),
                )
                .with(button(
                    format!("Rewind to wave {}", earlier_wave + 1),
                    RewindTo(earlier_wave),
                ))
            }
            SearchStatus::NotFound => {
                let detail = format!(
                    "It could not hold wave {wave} without a leak. You may still win with one."
                );
                titled_note("No way found".into(), detail).with(hide("Close"))
            }
        }
    }

    /// Builds the summary of a suggestion, with buttons to take or hide it. Once it has been taken,
    /// this only says to start the wave.
    fn describe_suggestion(&self, suggestion: &Suggestion) -> Element {
        let last_wave = suggestion.plan.start.wave + suggestion.plan.orders.len();
        let (title, hide) = (
            format!("A way through wave {last_wave}"),
            button("Hide", Action::ToggleSuggestion).grow(),
        );
        if suggestion.is_applied(&self.battle.progress) {
            return titled_note(title, "This will hold. Start the wave.".into());
        }
        let cost = match suggestion.goal.spent.saturating_sub(suggestion.plan.start.spent) {
            0 => "no credits".into(),
            cost => words::plural(cost, "credit"),
        };
        let is_sale =
            |order: &&Order| matches!(order, Order::Sell { .. } | Order::Dismantle { .. });
        let orders = words::plural(suggestion.orders().len() as u64, "order");
        let orders = match suggestion.orders().iter().filter(is_sale).count() {
            0 => orders,
            sales => format!("{orders}, {sales} of them to sell"),
        };
        let take = button("Take it", Action::TakeSuggestion).outline(theme::ADVICE).grow();
        let par = self.battle.battlefield.level.par.map(u64::from);
        let exceeds_par = par.is_some_and(|par| {
            suggestion.plan.start.peak_spent.max(suggestion.plan.start.spent) <= par
                && suggestion.goal.spent > par
        });
        titled_note(
            title,
            format!(
                "{orders}, for {cost}{}.",
                if exceeds_par { ". That takes you over par" } else { "" }
            ),
        )
        .with(row().gap(6.0).with(take).with(hide))
    }
}

/// Builds a bold title in the advice colour, above a line of detail.
fn titled_note(title: String, detail: String) -> Element {
    let title = text(title).bold().color(theme::ADVICE);
    column().no_shrink().gap(4.0).with(title).with(text(detail).small().dim().wrap())
}
