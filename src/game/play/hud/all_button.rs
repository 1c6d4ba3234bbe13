//! The button that buys the same thing for every turret of a kind.

use crate::{
    game::{
        core::words,
        session::GiveOrders,
        ui::{Element, Tip, widgets::*},
    },
    sim::orders::Order,
};

/// Builds a button that gives all of `orders`, which together have this `cost`, to a player who has
/// `credits`. None unless there are several.
pub(super) fn all_button(
    orders: Vec<Order>,
    cost: u64,
    credits: u64,
    help: &str,
) -> Option<Element> {
    (orders.len() > 1).then(|| {
        let label = format!("All {}", orders.len());
        let tip = Tip::new(&label).paragraph(help).fact("Cost", words::format_count(cost));
        small_button(bare_button(label))
            .available(credits >= cost)
            .tip(tip)
            .on_press(GiveOrders(orders))
    })
}
