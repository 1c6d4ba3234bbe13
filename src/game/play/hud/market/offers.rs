//! The card of each offer in a night's market.

use bevy::prelude::*;

use super::charms::LitShare;
use crate::{
    game::{
        core::{
            theme,
            words::{self, elide},
        },
        input::Action,
        paint::glyph::Emblem,
        play::hud::summaries::turret_summary,
        ui::{Element, Icon, Tip, column, explain, key_hint, row, text, widgets::*},
    },
    level::{Material, Units, format::Bargain},
    sim::{
        core::{Offer, Pick, Scenario},
        orders::BattleProgress,
    },
};

/// The side of an offer's picture, in UI pixels.
const PICTURE_SIZE: f32 = 44.0;

/// The contents of one offer's card.
struct OfferContent {
    icon: Icon,
    name: String,
    /// A line under the name that gives the type of offer.
    subtitle: String,
    /// The colour of that line.
    color: Color,
    description: String,
    tip: Tip,
}

/// Builds the card of the shown `offer` with this `index`. None if the level no longer has its
/// kind.
pub(super) fn offer_card(
    offer: &Offer,
    index: usize,
    scenario: &Scenario,
    progress: &BattleProgress,
    lit: &LitShare,
) -> Option<Element> {
    let content = offer_content(offer, scenario, &progress.picks, lit)?;
    let (cost, is_held) =
        (u64::from(scenario.price_of(offer)), progress.market.held.as_ref() == Some(offer));
    // The sale that makes room for a charm may also pay for it.
    let owned = scenario.charms(&progress.picks);
    let refunds = owned.iter().filter_map(|charm| progress.charm_refund(scenario, &charm.name));
    let refund = refunds.max().filter(|_| progress.needs_room_for(offer, scenario));
    let label = if cost == 0 { text("Take").bold() } else { price(cost, 14.0) };
    let buy = small_button(
        card()
            .gap(6.0)
            .centred()
            .with(label)
            .with(key_hint(Action::Pick(index)).bold().color(theme::TEXT)),
    );
    let buy = buy
        .fill(theme::BORDER)
        .available(progress.credits(scenario) + refund.unwrap_or_default() >= cost)
        .on_press(Action::Pick(index));
    let hold = scenario.market.can_hold.then(|| {
        let description =
            "Keeps this offer through rerolls and into the next market. One offer can be held.";
        small_button(button_with_tip(
            if is_held { "Held" } else { "Hold" },
            Action::Hold(index),
            description,
        ))
        .outline(theme::BORDER)
        .highlighted(is_held)
    });
    let subtitle = text(content.subtitle).small().color(content.color);
    let heading = column()
        .grow()
        .gap(1.0)
        .with(row().clip().with(text(elide(&content.name, 24)).font_size(15.0).bold()))
        .with(space_between(subtitle, row().no_shrink().gap(2.0).with_all(hold).with(buy)));
    let top = row()
        .no_shrink()
        .gap(7.0)
        .with(content.icon.sized(PICTURE_SIZE, PICTURE_SIZE).tip(content.tip.clone()))
        .with(heading);
    let description =
        text(elide(&content.description, 150)).small().wrap().no_shrink().tip(content.tip);
    let card = column()
        .no_shrink()
        .pad(7.0, 5.0)
        .gap(2.0)
        .rounded(8.0)
        .fill(theme::CARD)
        .outline(if is_held { theme::ACCENT } else { Color::NONE });
    Some(card.key(("offer", index)).with(top).with(description))
}

/// Returns what an offer's card shows. None if the level no longer has that kind.
fn offer_content(
    offer: &Offer,
    scenario: &Scenario,
    picks: &[Pick],
    lit: &LitShare,
) -> Option<OfferContent> {
    let (units, price) = (&scenario.units, |cost: u32| words::format_count(cost.into()));
    let barricade_content = |material, count: u32| {
        let (icon, name, description) = explain::barricade(material);
        OfferContent {
            icon,
            name: words::plural(count.into(), &name.to_lowercase()),
            subtitle: "Supplies".into(),
            color: theme::FRIEND,
            description: format!(
                "{description}. Each costs {} to lay.",
                price(units.barricade_of(material).cost)
            ),
            tip: explain::material(material),
        }
    };
    Some(match offer {
        Offer::Turret(name) => {
            let kind = units.turrets.get(name)?;
            OfferContent {
                icon: Icon::from(&**kind),
                name: kind.title.clone(),
                subtitle: "Turret".into(),
                color: theme::FRIEND,
                description: format!(
                    "{} It goes on sale for {}.",
                    explain::to_sentence(&turret_summary(kind, &kind.loadout)),
                    price(kind.cost)
                ),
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
                subtitle: "Lens".into(),
                color: theme::FRIEND,
                description: format!(
                    "{} {} {} each.",
                    explain::to_sentence(&lens.description),
                    if scenario.market.has_loose_lenses {
                        "You get one to fit, and more cost"
                    } else {
                        "It goes on sale for"
                    },
                    price(lens.cost)
                ),
                tip: explain::lens(lens).paragraph(format!("It suits your {suited}.")),
            }
        }
        Offer::Charm(name) => {
            let charm = &**units.charms.get(name)?;
            let family = charm.families.first().copied();
            OfferContent {
                icon: charm.into(),
                name: charm.title.clone(),
                subtitle: match family {
                    _ if charm.needs_family > 0 => "Rare".into(),
                    Some(family) => family.to_string(),
                    None => "Charm".into(),
                },
                color: theme::family_color(family),
                description: match explain::charm_summary(charm) {
                    summary if charm.effects.asks_about_light() => {
                        format!("{summary} You light {} now.", words::format_percent(lit.0))
                    }
                    summary => summary,
                },
                tip: explain::charm(charm),
            }
        }
        &Offer::Mirrors(count) => barricade_content(Material::Mirror, count),
        &Offer::Barricades(count) => barricade_content(Material::Wall, count),
        &Offer::Flares(count) => OfferContent {
            icon: Icon::Flare,
            name: words::plural(count.into(), "flare"),
            subtitle: "Supplies".into(),
            color: theme::FRIEND,
            description: "For every wave from now on. A flare marks and slows all that it sees."
                .into(),
            tip: Tip::new("Flare").fact("Burns for", words::format_seconds(units.flare.duration)),
        },
        &Offer::Lives(count) => OfferContent {
            icon: Icon::Emblem(Emblem::lives()),
            name: words::format_lives(count.into()),
            subtitle: "Supplies".into(),
            color: theme::FRIEND,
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
        subtitle: "Bargain".into(),
        color: theme::ENEMY,
        description: format!(
            "Pays {} now. {description} Your score for each rises by a tenth.",
            words::plural(bargain.credits.into(), "credit")
        ),
        tip,
    }
}
