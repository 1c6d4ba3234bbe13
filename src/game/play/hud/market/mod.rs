//! The column to the left of the field: the player's charms and, between a night's waves, its
//! market.
//!
//! The column keeps its width all through the battle, so that it hides nothing and the field never
//! moves.

mod charm_buttons;
mod charms;
mod offers;
mod swap;

use bevy::prelude::*;

use self::{
    charms::{CharmDisplay, LitShare},
    offers::offer_card,
    swap::{SetSwap, Swap},
};
use crate::{
    game::{
        core::{FrameSystems, Layout, MeasureLayout, Screen, theme, words},
        input::Action,
        session::{CurrentBattle, order},
        ui::{Element, FLOATING_GAP, Panels, Tip, column, key_hint, row, text, title, widgets::*},
    },
    sim::{
        core::{Phase, Scenario},
        orders::{BattleProgress, Order},
    },
};

/// Width of the column, in UI pixels.
const WIDTH: f32 = 272.0;
/// Maximum number of re-aims that are shown as pips. More are shown as a number.
const MAX_PIPS: u32 = 6;
const REAIMS_HELP: &str = "This many turrets may be turned before this wave ends. New turrets aim \
    free, and so does one that you have already turned. Steering is always free.";
const REROLL_HELP: &str =
    "Shows new offers. It costs more each time, and neither undo nor a rewind gives that back.";

pub(super) fn plugin(app: &mut App) {
    let systems =
        (reserve_column.before(MeasureLayout), describe_column.in_set(FrameSystems::Draw));
    app.init_resource::<ColumnFolded>()
        .add_plugins((charms::plugin, swap::plugin))
        .add_observer(handle_market_action.run_if(in_state(Screen::Play)))
        .add_systems(Update, systems.run_if(in_state(Screen::Play)));
}

/// Whether the player has folded the column away, to give the field the whole window.
#[derive(Resource, Default)]
struct ColumnFolded(bool);

/// Returns whether the battle has a market or any charm.
fn has_column(battle: &CurrentBattle) -> bool {
    battle.night.is_some() || !battle.battlefield.level.charms.is_empty()
}

/// Turns the market's actions into orders, and folds or unfolds the column.
fn handle_market_action(
    action: On<Action>,
    mut commands: Commands,
    mut folded: ResMut<ColumnFolded>,
    battle: CurrentBattle,
) {
    let can_trade = battle.night.is_some() && !battle.is_scouting() && !folded.0;
    let offer_count = battle.progress.shown_offers(&battle.battlefield.scenario).len();
    match *action {
        Action::Pick(offer) | Action::Hold(offer) if offer >= offer_count => {}
        Action::Pick(offer)
            if can_trade && *battle.phase == Phase::Waiting && swap::needs_room(offer, &battle) =>
        {
            commands.trigger(SetSwap(Some(offer)))
        }
        Action::Pick(offer) if can_trade => commands.queue(order(Order::Pick { offer })),
        Action::Hold(offer) if can_trade => commands.queue(order(Order::Hold { offer })),
        Action::Reroll if can_trade => commands.queue(order(Order::Reroll)),
        Action::ToggleMarket if has_column(&battle) => folded.0 ^= true,
        _ => {}
    }
}

/// Reserves room for the column beside the field.
fn reserve_column(battle: CurrentBattle, folded: Res<ColumnFolded>, mut layout: ResMut<Layout>) {
    layout.floating_left_width =
        if has_column(&battle) && !folded.0 { WIDTH + FLOATING_GAP } else { 0.0 };
}

/// Builds the column for this frame, or a button to unfold it.
fn describe_column(
    mut panels: ResMut<Panels>,
    battle: CurrentBattle,
    mut charms: CharmDisplay,
    swap: Res<Swap>,
    lit: Res<LitShare>,
    folded: Res<ColumnFolded>,
) {
    if !has_column(&battle) {
        return;
    }
    if folded.0 {
        return panels.floating_left = Some(
            button(if battle.night.is_some() { "Market" } else { "Charms" }, Action::ToggleMarket)
                .shadow(),
        );
    }
    let (scenario, progress) = (&*battle.battlefield.scenario, &*battle.progress);
    // The player judges the offers against the next wave, so they appear only once it is known.
    let is_open = *battle.phase == Phase::Waiting
        && !battle.is_scouting()
        && (!progress.open_offers(scenario).is_empty()
            || progress.reroll_price(scenario).is_some());
    let panel =
        floating_card("market", WIDTH).pad(8.0, 7.0).with_all(reaims_row(scenario, progress));
    panels.floating_left = Some(match is_open {
        true if let Some(choices) = swap.describe(&battle, &mut charms) => panel.with_all(choices),
        true => panel
            .with(charms.slots(&battle))
            .with_all(charms.selected(&battle))
            .with_all(market(scenario, progress, &lit)),
        false => panel.with_all(charms.list(&battle)),
    });
}

/// Builds the row that shows how many re-aims are left. None if there is no limit.
fn reaims_row(scenario: &Scenario, progress: &BattleProgress) -> Option<Element> {
    let (left, total) = (progress.reaims_left(scenario)?, scenario.max_reaims(&progress.picks)?);
    let pip = |index| {
        let pip = row().size(11.0, 11.0).rounded(11.0).outline(theme::FRIEND);
        if index < left { pip.fill(theme::FRIEND) } else { pip }
    };
    let count = text(format!("{left} of {total}")).small().bold();
    let pips =
        row().gap(4.0).with_all((0..total).filter(|_| total <= MAX_PIPS).map(pip)).with(count);
    let tip = Tip::new("Re-aims")
        .paragraph(REAIMS_HELP)
        .fact("Each that is left pays", words::format_count(scenario.market.reaim_pay.into()));
    Some(space_between(text("Re-aims").small().dim(), pips).tip(tip))
}

/// Builds the market's heading, the cards of its offers, and the interest that saving would earn.
fn market(scenario: &Scenario, progress: &BattleProgress, lit: &LitShare) -> Vec<Element> {
    let rules = &scenario.market;
    let reroll = progress.reroll_price(scenario).map(|cost| {
        let tip = Tip::new("Reroll").key_hint(Action::Reroll).paragraph(REROLL_HELP);
        let button = small_button(
            bare_button("Reroll").with(price(cost.into(), 14.0)).with(key_hint(Action::Reroll)),
        );
        button
            .available(progress.credits(scenario) >= cost.into())
            .tip(tip)
            .on_press(Action::Reroll)
    });
    let heading = space_between(
        title(if rules.max_purchases == 1 { "Pick one" } else { "Market" }, 22.0),
        row().with_all(reroll),
    );
    let offers = progress
        .open_offers(scenario)
        .into_iter()
        .filter_map(|(index, offer)| offer_card(offer, index, scenario, progress, lit));
    let interest = (rules.max_interest > 0 && rules.interest_rate > 0.0).then(|| {
        let tip = Tip::new("Interest").paragraph(format!(
            "When the wave ends you get {} of the credits that you have not spent, up to {}.",
            words::format_percent(rules.interest_rate),
            rules.max_interest
        ));
        fact_row(
            "Interest on what you keep",
            format!("+{}", rules.interest_on(progress.credits(scenario))),
        )
        .small()
        .tip(tip)
    });
    let debt = (progress.market.debt > 0).then(|| {
        fact_row(
            "Owed for rewound rerolls",
            format!("−{}", words::format_count(progress.market.debt)),
        )
        .small()
    });
    [heading, column().no_shrink().gap(4.0).with_all(offers)]
        .into_iter()
        .chain(interest)
        .chain(debt)
        .collect()
}
