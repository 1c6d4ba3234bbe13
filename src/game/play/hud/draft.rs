//! A night's draft: three offers to pick from, shown across the top or the bottom of the field.

use bevy::prelude::*;

use crate::{
    game::{
        core::{
            Layout, Screen, theme,
            words::{self, elide},
        },
        input::Action,
        paint::PaintSystems,
        session::{CurrentBattle, order},
        ui::{Element, Icon, Panels, Tip, column, explain, row, text, widgets::*},
    },
    level::{Material, Units, format::Bargain},
    sim::{
        core::{Offer, Pick, Scenario},
        orders::Order,
    },
};

/// Width of the draft's panel, in UI pixels.
const PANEL_WIDTH: f32 = 800.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DraftCollapsed>()
        .add_observer(handle_draft_action.run_if(in_state(Screen::Play)))
        .add_systems(
            Update,
            describe_draft.in_set(PaintSystems::Aids).run_if(in_state(Screen::Play)),
        );
}

/// Whether the player has collapsed the draft's panel, to see the field under it.
#[derive(Resource, Default)]
struct DraftCollapsed(bool);

/// The contents of one offer's card.
struct OfferContent {
    icon: Icon,
    name: String,
    /// A line under the name that gives the type of offer and its price.
    subtitle: String,
    description: String,
    /// The name and value of one notable statistic, if the offer has one.
    key_stat: Option<(String, String)>,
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
fn describe_draft(
    mut panels: ResMut<Panels>,
    mut collapsed: ResMut<DraftCollapsed>,
    battle: CurrentBattle,
    layout: Res<Layout>,
) {
    // The player judges the offers against the next wave, so they appear only once it is known.
    if !battle.is_drafting() || battle.is_scouting() {
        return collapsed.0 = false;
    }
    if collapsed.0 {
        return panels
            .banners
            .push(button("Show the offers", Action::ToggleDraft).highlighted(true).shadow());
    }
    let (scenario, progress) = (&battle.battlefield.scenario, &battle.progress);
    let offers = progress.open_offers(scenario).iter().enumerate();
    let cards = offers.filter_map(|(index, offer)| {
        Some(offer_card(offer_content(offer, scenario, &progress.picks)?, index, &layout))
    });
    let title =
        row().gap(10.0).align(AlignItems::Baseline).with(text("Pick one").font_size(18.0).bold());
    let title =
        title
            .with_all((!layout.is_narrow()).then(|| {
                text("It is yours for the rest of the night. The others are lost.").dim()
            }));
    let header = space_between(title, button("See the field", Action::ToggleDraft).height(26.0));
    let cards = row().gap(8.0).align(AlignItems::Stretch).with_all(cards);
    // Put the panel on the side of the field away from where most of the wave enters.
    let groups = scenario.waves.get(progress.wave).into_iter().flat_map(|wave| &wave.groups);
    if groups
        .map(|group| group.from.line.point_at(0.5).y - scenario.level.map.size.y / 2.0)
        .sum::<f32>()
        > 0.0
    {
        panels.banners.push(row().grow());
    }
    panels.banners.push(
        dialog_box().key("draft").width(PANEL_WIDTH).pad(12.0, 10.0).with(header).with(cards),
    );
}

/// Builds the card for the offer with index `index`.
fn offer_card(details: OfferContent, index: usize, layout: &Layout) -> Element {
    let name = space_between(
        text(elide(&details.name, 18)).font_size(16.0).bold(),
        keycap(Action::Pick(index)),
    );
    let lines =
        column().grow().clip().with(name).with(text(details.subtitle).small().color(theme::SIGHT));
    let icon = (!layout.is_narrow()).then(|| details.icon.sized(36.0, 36.0));
    let content =
        column().grow().gap(5.0).with(row().no_shrink().gap(8.0).with_all(icon).with(lines));
    let content = content.with(text(elide(&details.description, 110)).small().wrap());
    let content = content.with_all(
        details.key_stat.map(|(name, value)| text(format!("{name}: {value}")).small().dim().wrap()),
    );
    let card = card().grow().pad(10.0, 8.0).align(AlignItems::Start).with(content);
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
            key_stat: None,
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
                description: explain::to_sentence(&kind.description),
                key_stat: match kind.loadout.drones {
                    Some(drones) => Some(("Drones".into(), drones.count.to_string())),
                    None => kind
                        .loadout
                        .bands
                        .len()
                        .checked_sub(1)
                        .map(|last| explain::band_fact(&kind.loadout, last)),
                },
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
                key_stat: explain::lens_facts(lens).next(),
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
            key_stat: None,
            tip: Tip::new("Flare").fact(
                "Burns for",
                format!("{} s", words::format_decimal(units.flare.duration.seconds())),
            ),
        },
        &Offer::Lives(count) => OfferContent {
            icon: Icon::Medal(false),
            name: words::format_lives(count.into()),
            subtitle: "Free, at once".into(),
            description: "Extra lives. Each life that you have left adds to every wave's score."
                .into(),
            key_stat: None,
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
            .map(|pace| format!("is {}% faster", words::format_decimal(100.0 * (pace - 1.0)))),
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
        key_stat: None,
        tip,
    }
}
