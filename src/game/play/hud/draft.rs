//! A night's draft: three offers to pick from, on a card beside the field.

use bevy::prelude::*;

use super::summaries::turret_summary;
use crate::{
    game::{
        core::{
            Layout, Screen, theme,
            words::{self, elide},
        },
        input::Action,
        session::{CurrentBattle, order},
        ui::{CardPosition, Element, Icon, Panels, Tip, column, explain, text, title, widgets::*},
    },
    level::{Material, Units, format::Bargain},
    sim::{
        core::{Offer, Pick, Scenario},
        orders::Order,
    },
};

/// Width of the draft's panel, in UI pixels.
const PANEL_WIDTH: f32 = 280.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DraftCollapsed>()
        .add_observer(handle_draft_action.run_if(in_state(Screen::Play)));
}

/// Whether the player has collapsed the draft's panel, to see the field under it.
#[derive(Resource, Default)]
pub(super) struct DraftCollapsed(bool);

/// The contents of one offer's card.
struct OfferContent {
    icon: Icon,
    name: String,
    /// A line under the name that gives the type of offer and its price.
    subtitle: String,
    description: String,
    tip: Tip,
}

/// Handles the actions that pick an offer, and that collapse or expand the draft's panel.
fn handle_draft_action(
    action: On<Action>,
    mut commands: Commands,
    mut collapsed: ResMut<DraftCollapsed>,
    battle: CurrentBattle,
) {
    match *action {
        Action::Pick(offer) if battle.is_drafting() => commands.queue(order(Order::Pick { offer })),
        Action::ToggleDraft => collapsed.0 ^= true,
        _ => {}
    }
}

/// Builds the draft's panel while an offer can be picked, or a button to expand it if it is
/// collapsed.
pub(super) fn describe_draft(
    mut panels: ResMut<Panels>,
    mut collapsed: ResMut<DraftCollapsed>,
    battle: CurrentBattle,
    layout: Res<Layout>,
    mut position: Local<CardPosition>,
) {
    // The player judges the offers against the next wave, so they appear only once it is known.
    if !battle.is_drafting() || battle.is_scouting() {
        return collapsed.0 = false;
    }
    let (scenario, progress) = (&battle.battlefield.scenario, &battle.progress);
    let card = if collapsed.0 {
        button("Show the offers", Action::ToggleDraft).highlighted(true).shadow()
    } else {
        let offers = progress.open_offers(scenario).iter().enumerate();
        let cards = offers.filter_map(|(index, offer)| {
            Some(offer_card(offer_content(offer, scenario, &progress.picks)?, index))
        });
        let hide = small_button(button("Hide", Action::ToggleDraft));
        floating_card("draft", PANEL_WIDTH)
            .with(space_between(title("Pick one", 24.0), hide))
            .with(text("You keep it for the rest of the night.").small().dim().no_shrink())
            .with_all(cards)
    };
    let left = vec2(layout.clear.min.x, layout.clear.center().y);
    panels.labels.add_card(&layout, left, card, &mut position);
}

/// Builds the card for the offer with index `index`.
fn offer_card(details: OfferContent, index: usize) -> Element {
    let name = space_between(text(elide(&details.name, 18)).bold(), keycap(Action::Pick(index)));
    let lines = column()
        .grow()
        .with(name)
        .with(text(details.subtitle).small().color(theme::SIGHT).wrap())
        .with(text(elide(&details.description, 110)).small().wrap());
    let card = card().pad(6.0, 4.0).gap(6.0).with(details.icon.sized(34.0, 34.0)).with(lines);
    card.tip(details.tip).on_press(Action::Pick(index))
}

/// Returns what an offer's card shows. None if the level no longer has that kind of turret or lens.
fn offer_content(offer: &Offer, scenario: &Scenario, picks: &[Pick]) -> Option<OfferContent> {
    let (units, price) = (&scenario.units, |cost: u32| words::format_count(cost.into()));
    let barricade_content = |material, count: u32| {
        let (icon, name, description) = explain::barricade(material);
        OfferContent {
            icon,
            name: words::plural(count.into(), &name.to_lowercase()),
            subtitle: format!("To lay, for {} each", price(units.barricade_of(material).cost)),
            description: format!("{description}."),
            tip: explain::material(material),
        }
    };
    Some(match offer {
        Offer::Turret(name) => {
            let kind = units.turrets.get(name)?;
            OfferContent {
                icon: Icon::from(&**kind),
                name: kind.title.clone(),
                subtitle: format!("A turret, for {} each", price(kind.cost)),
                description: turret_summary(kind, &kind.loadout),
                tip: explain::turret(kind, &kind.loadout),
            }
        }
        Offer::Lens(name) => {
            let lens = units.lenses.get(name)?;
            let (for_sale, surroundings) =
                (scenario.turrets_for_sale(picks), scenario.surroundings(picks));
            let suited =
                for_sale.iter().filter(|kind| lens.is_useful_on(&kind.loadout, surroundings));
            let suited = Vec::from_iter(suited.map(|kind| kind.title.to_lowercase())).join(", ");
            OfferContent {
                icon: Icon::Lens(lens.color),
                name: lens.title.clone(),
                subtitle: format!("A lens, for {} each", price(lens.cost)),
                description: explain::to_sentence(&lens.description),
                tip: explain::lens(lens).paragraph(format!("It suits your {suited}.")),
            }
        }
        &Offer::Mirrors(count) => barricade_content(Material::Mirror, count),
        &Offer::Barricades(count) => barricade_content(Material::Wall, count),
        &Offer::Flares(count) => OfferContent {
            icon: Icon::Flare,
            name: words::plural(count.into(), "flare"),
            subtitle: "Free, in every wave".into(),
            description: "Lit during a wave. It marks and slows all that it sees.".into(),
            tip: Tip::new("Flare").fact("Burns for", words::format_seconds(units.flare.duration)),
        },
        &Offer::Lives(count) => OfferContent {
            icon: Icon::Medal(false),
            name: words::format_lives(count.into()),
            subtitle: "Free, at once".into(),
            description: "Extra lives. Each life that you have left adds to every wave's score."
                .into(),
            tip: Tip::new("Lives").paragraph("They are added to those that you have left."),
        },
        Offer::Bargain(bargain) => bargain_content(bargain, units),
    })
}

/// Returns what a bargain's card shows: the credits that it pays, and how it makes the waves
/// harder.
fn bargain_content(bargain: &Bargain, units: &Units) -> OfferContent {
    let extra_troops = bargain.joins.as_ref();
    let extra_troops = extra_troops
        .and_then(|extra| Some((units.troop(units.troop_named(&extra.troop)?), extra.count)));
    let penalties = [
        bargain
            .pace
            .map(|pace| format!("is {}% faster", words::format_whole(100.0 * (pace - 1.0)))),
        extra_troops.map(|(kind, count)| {
            format!("gains {} ×{count}", elide(&kind.title.to_lowercase(), 14))
        }),
    ];
    let description = match Vec::from_iter(penalties.into_iter().flatten()).join(" and ") {
        penalties if penalties.is_empty() => String::new(),
        penalties => format!("Every wave from this one on {penalties}."),
    };
    let tip =
        extra_troops.map_or(Tip::new(&bargain.name), |(kind, _)| explain::troop(kind, &[], None));
    OfferContent {
        icon: extra_troops.map_or(Icon::Medal(true), |(kind, _)| Icon::from(kind)),
        name: bargain.name.clone(),
        subtitle: format!("A bargain: +{} now", words::format_count(bargain.credits.into())),
        description: format!("{description} Each scores a tenth more."),
        tip,
    }
}
