//! Buying a charm while every slot is full: the player chooses which charm makes room for it, or
//! buys another slot.

use bevy::prelude::*;

use super::charms::{CharmDisplay, PICTURE_SIZE, empty_slot};
use crate::{
    game::{
        core::{
            Screen, theme,
            words::{self, elide},
        },
        session::{CurrentBattle, GiveOrders, OrderApplied},
        ui::{Element, Icon, Tip, column, explain, row, text, title, widgets::*},
    },
    sim::orders::Order,
};

const SLOT_HELP: &str = "You keep all your charms, and have room for one more from now on.";

pub(super) fn plugin(app: &mut App) {
    let begin = |event: On<SetSwap>, mut swap: ResMut<Swap>| swap.0 = event.0;
    let finish = |_: On<OrderApplied>, mut swap: ResMut<Swap>| swap.0 = None;
    app.init_resource::<Swap>()
        .add_observer(begin.run_if(in_state(Screen::Play)))
        .add_observer(finish)
        .add_systems(OnExit(Screen::Play), |mut swap: ResMut<Swap>| swap.0 = None);
}

/// The index of the offer that the player is making room for, if any.
#[derive(Resource, Default)]
pub(super) struct Swap(Option<usize>);

/// Begins to make room for the offer with this index or, with `None`, gives that up.
#[derive(Event, Clone)]
pub(super) struct SetSwap(pub Option<usize>);

/// Returns whether the shown offer with this `index` is a charm for which there is no free slot.
pub(super) fn needs_room(index: usize, battle: &CurrentBattle) -> bool {
    let (scenario, progress) = (&battle.battlefield.scenario, &battle.progress);
    progress.open_offer(scenario, index).is_ok_and(|offer| progress.needs_room_for(offer, scenario))
}

impl Swap {
    /// Builds the offered charm, and a button for each way to make room for it. None unless the
    /// player is choosing one.
    pub fn describe(
        &self,
        battle: &CurrentBattle,
        charms: &mut CharmDisplay,
    ) -> Option<Vec<Element>> {
        let (scenario, progress) = (&*battle.battlefield.scenario, &*battle.progress);
        let offer = self.0.filter(|&offer| needs_room(offer, battle))?;
        let wanted = scenario.charm_of(progress.pick_of(offer))?;
        let cost = i64::from(scenario.price_of(&progress.shown_offers(scenario)[offer]));
        let choice = |first: Order, net_cost: i64, picture: Element, lines: Element| {
            let label = match u64::try_from(net_cost) {
                Ok(cost) => price(cost, 14.0),
                Err(_) => {
                    text(format!("Gain {}", words::format_count(net_cost.unsigned_abs()))).bold()
                }
            };
            let button = card()
                .no_shrink()
                .pad(6.0, 2.0)
                .gap(7.0)
                .with(picture)
                .with(lines.grow())
                .with(label);
            button
                .available(progress.credits(scenario) as i64 >= net_cost)
                .on_press(GiveOrders(vec![first, Order::Pick { offer }]))
        };
        let owned = scenario.charms(&progress.picks);
        let sales = owned.iter().filter_map(|charm| {
            let refund = progress.charm_refund(scenario, &charm.name)? as i64;
            let sale = Order::SellCharm { charm: charm.name.clone() };
            let button = choice(
                sale,
                cost - refund,
                charms.picture(charm, battle, PICTURE_SIZE),
                charms.name_and_earnings(charm, battle),
            );
            Some(button.tip(charms.tip(charm, battle)))
        });
        let slot = progress.slot_price(scenario).map(|slot_price| {
            let lines = column()
                .with(text("Another slot").bold())
                .with(text("Keep them all").small().dim());
            choice(Order::BuySlot, cost + i64::from(slot_price), empty_slot(PICTURE_SIZE), lines)
                .tip(
                    Tip::new("Another slot")
                        .paragraph(SLOT_HELP)
                        .fact("The slot costs", words::format_count(slot_price.into())),
                )
        });
        let heading =
            space_between(title("Make room", 22.0), small_button(button("Cancel", SetSwap(None))));
        let wanted = row().no_shrink().gap(7.0).with(Icon::from(&**wanted).sized(50.0, 50.0)).with(
            column()
                .grow()
                .with(text(elide(&wanted.title, 24)).bold().color(theme::SIGHT))
                .with(text(elide(&explain::charm_summary(wanted), 150)).small().wrap()),
        );
        let choices = column().no_shrink().gap(3.0).with_all(sales).with_all(slot);
        Some(vec![
            heading,
            wanted,
            text("Which charm does it replace? Each price is what you pay after selling that one.")
                .small()
                .dim()
                .wrap()
                .no_shrink(),
            choices,
        ])
    }
}
