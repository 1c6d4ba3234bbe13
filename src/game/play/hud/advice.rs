//! The card for "Show me a way": the offer, the search, and then each order that it found.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        core::{
            Layout, Viewport, theme,
            words::{self, elide},
        },
        input::Action,
        play::advice::{
            Advice, AdviceSearch, FailedAttempts, Reason, SearchStatus, Step, Suggestion,
        },
        session::{CurrentBattle, RewindTo},
        ui::{
            CardPosition, Element, Importance, Panels, Tip, column, explain, row, text, widgets::*,
        },
    },
    sim::{
        core::{Phase, Scenario},
        orders::Order,
    },
};

/// Width of the card, in UI pixels.
const WIDTH: f32 = 250.0;
/// About how large the ring round the next order's subject is, in UI pixels. It is left uncovered.
const RING_RADIUS: f32 = 38.0;

/// Shows the card near the Start button, whenever there is help to offer.
pub(super) fn describe_advice(
    mut panels: ResMut<Panels>,
    advice: AdvicePanel,
    layout: Res<Layout>,
    viewport: Res<Viewport>,
    mut position: Local<CardPosition>,
) {
    if let Advice::Shown(suggestion) = &*advice.advice
        && let Some(subject) = suggestion.next_step().and_then(|step| step.position())
    {
        let ring = Rect::from_center_half_size(
            viewport.to_pixel(subject),
            Vec2::splat(RING_RADIUS * layout.scale),
        );
        panels.labels.reserve(ring, Importance::Essential);
    }
    if let Some(content) = advice.describe() {
        let card = floating_card("advice", WIDTH).with(content);
        panels.labels.add_card(&layout, layout.clear.max, card, &mut position);
    }
}

/// System parameter that builds the card's content.
#[derive(SystemParam)]
pub(super) struct AdvicePanel<'w> {
    advice: Res<'w, Advice>,
    attempts: Res<'w, FailedAttempts>,
    battle: CurrentBattle<'w>,
    time: Res<'w, Time<Real>>,
}

impl AdvicePanel<'_> {
    /// Builds the content. None during a wave, or when there is no help to offer.
    fn describe(&self) -> Option<Element> {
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

    /// Builds the next order of a suggestion, with its reason and the buttons that carry it out.
    /// Once all have been, this only says to start the wave.
    fn describe_suggestion(&self, suggestion: &Suggestion) -> Element {
        let (start, scenario) = (&suggestion.plan.start, &self.battle.battlefield.scenario);
        let title = format!("A way through wave {}", start.wave + suggestion.plan.orders.len());
        let Some(step) = suggestion.next_step() else {
            return titled_note(title, "This will hold. Start the wave.".into());
        };
        let cost = match suggestion.goal().spent.saturating_sub(start.spent) {
            0 => "It is all free".into(),
            cost => format!("It all costs {}", words::plural(cost, "credit")),
        };
        let exceeds_par = scenario.level.par.map(u64::from).is_some_and(|par| {
            start.peak_spent.max(start.spent) <= par && suggestion.goal().spent > par
        });
        let overview = format!(
            "Step {} of {}. {cost}{}.",
            suggestion.done_count + 1,
            suggestion.orders().len(),
            if exceeds_par { ", which is over par" } else { "" }
        );
        let reason = step.reason.map_or("…".into(), |reason| describe_reason(reason, scenario));
        let buttons = [
            button("Do it", Action::TakeSuggestedOrder).outline(theme::ADVICE),
            button("Do all", Action::TakeSuggestion),
            button("Hide", Action::ToggleSuggestion),
        ];
        titled_note(title, overview)
            .with(text(describe_order(&step, scenario)).bold().wrap())
            .with(text(reason).small().wrap())
            .with(
                row()
                    .gap(4.0)
                    .with_all(buttons.map(|button| small_button(button).height(28.0).grow())),
            )
    }
}

/// Says what a suggested order does. What it acts on has a ring on the field.
fn describe_order(step: &Step, scenario: &Scenario) -> String {
    let kind = step.turret().and_then(|turret| turret.kind(scenario));
    let kind = kind.map_or("turret".into(), |kind| elide(&kind.title.to_lowercase(), 14));
    match step.order {
        Order::Build { .. } => format!("Build {} in the green ring.", words::with_article(&kind)),
        Order::Aim { .. } => format!("Aim the ringed {kind} as shown."),
        Order::Priority { priority, .. } => {
            format!(
                "Set the ringed {kind}'s Target to “{}”.",
                <&str>::from(priority).to_lowercase()
            )
        }
        Order::Upgrade { upgrade, .. } => {
            format!("Buy {} for the ringed {kind}.", elide(upgrade, 16))
        }
        Order::Fit { lens, .. } => {
            let lens = scenario.units.lenses.get(lens).map_or(lens, |lens| &lens.title);
            format!("Fit the {} lens to the ringed {kind}.", elide(lens, 16))
        }
        Order::Sell { .. } => format!("Sell the ringed {kind}."),
        Order::Mirror { .. } => "Place a mirror in the green ring.".into(),
        Order::Barricade { .. } => "Place a barricade in the green ring.".into(),
        _ => "Sell what is in the green ring.".into(),
    }
}

/// Says why an order is suggested.
fn describe_reason(reason: &Reason, scenario: &Scenario) -> String {
    match reason {
        Reason::Stops { count, kind, gate } => format!(
            "That stops {} ×{} from the {}.",
            elide(&scenario.units.troop(*kind).title, 14),
            words::format_count(*count),
            explain::gate_name(gate)
        ),
        Reason::Weakens { kind, health_left: [before, after] } => format!(
            "That leaves {} with {} health, down from {}.",
            elide(&scenario.units.troop(*kind).title, 14),
            words::format_percent(*after),
            words::format_percent(*before)
        ),
        Reason::Refunds(credits) => {
            format!("That frees {} for what follows.", words::plural(*credits, "credit"))
        }
        Reason::PreparesNextOrders => "This pays off together with the steps after it.".into(),
        Reason::PreparesLaterWave => {
            "This wave would hold without it. It is for a later one.".into()
        }
    }
}

/// Builds a bold title in the advice colour, above a line of detail.
fn titled_note(title: String, detail: String) -> Element {
    let title = text(title).bold().color(theme::ADVICE);
    column().no_shrink().gap(4.0).with(title).with(text(detail).small().dim().wrap())
}
