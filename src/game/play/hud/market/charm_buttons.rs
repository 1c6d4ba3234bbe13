//! The buttons that upgrade and sell one of the player's charms.

use crate::{
    game::{
        core::words,
        session::{CurrentBattle, GiveOrder},
        ui::{Element, Tip, widgets::*},
    },
    level::CharmKind,
    sim::orders::Order,
};

const UPGRADE_HELP: &str = "Makes its bonuses larger, and its stuns, marks and lights last longer. \
    Any drawback stays as it is.";

/// Builds the button that upgrades `charm`. None if it can have no more upgrades.
pub(super) fn upgrade_button(charm: &CharmKind, battle: &CurrentBattle) -> Option<Element> {
    let (scenario, progress) = (&battle.battlefield.scenario, &battle.progress);
    let cost = progress.charm_upgrade_price(scenario, &charm.name)?.into();
    let upgrades = progress.charm_upgrades(scenario, &charm.name);
    let [now, next] = [upgrades, upgrades + 1]
        .map(|count| words::format_percent(CharmKind::strength_after(count)));
    let tip =
        Tip::new("Upgrade").paragraph(UPGRADE_HELP).fact("Strength", format!("{now} → {next}"));
    let button = small_button(bare_button("Upgrade").with(price(cost, 14.0)));
    let order = Order::UpgradeCharm { charm: charm.name.clone() };
    Some(button.available(progress.credits(scenario) >= cost).tip(tip).on_press(GiveOrder(order)))
}

/// Builds the button that sells `charm`. None if the level gave it.
pub(super) fn sell_button(charm: &CharmKind, battle: &CurrentBattle) -> Option<Element> {
    let refund = battle.progress.charm_refund(&battle.battlefield.scenario, &charm.name)?;
    Some(small_button(button_with_tip(
        &format!("Sell {}", words::format_count(refund)),
        GiveOrder(Order::SellCharm { charm: charm.name.clone() }),
        "Frees its slot. Whatever it has grown is lost.",
    )))
}
