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
const WIDEST: f32 = 800.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IsFolded>()
        .add_observer(pick_or_fold.run_if(in_state(Screen::Play)))
        .add_systems(
            Update,
            describe_draft.in_set(PaintSystems::Aids).run_if(in_state(Screen::Play)),
        );
}

/// Whether the player has collapsed the draft's panel, to see the field under it.
#[derive(Resource, Default)]
struct IsFolded(bool);

/// The contents of one offer's card.
struct Face {
    icon: Icon,
    name: String,
    /// A line under the name that gives the type of offer and its price.
    terms: String,
    meaning: String,
    /// The name and value of one notable statistic, if the offer has one.
    figure: Option<(String, String)>,
    tip: Tip,
}

/// Handles the actions that pick an offer, and that collapse or expand the draft's panel.
fn pick_or_fold(
    action: On<Action>,
    mut commands: Commands,
    mut is_folded: ResMut<IsFolded>,
    battle: CurrentBattle,
) {
    match *action {
        Action::Pick(offer) if battle.is_drafting() => commands.queue(order(Order::Pick { offer })),
        Action::ToggleDraft => is_folded.0 ^= true,
        _ => {}
    }
}

/// Builds the draft's panel while an offer can be picked, or a button to expand it if it is
/// collapsed.
fn describe_draft(
    mut panels: ResMut<Panels>,
    mut is_folded: ResMut<IsFolded>,
    battle: CurrentBattle,
    layout: Res<Layout>,
) {
    // The player judges the offers against the next wave, so they appear only once it is known.
    if !battle.is_drafting() || battle.is_scouting() {
        return is_folded.0 = false;
    }
    if is_folded.0 {
        return panels
            .banners
            .push(button("Show the offers", Action::ToggleDraft).lit(true).shadow());
    }
    let (scenario, progress) = (&battle.battlefield.scenario, &battle.progress);
    let offers = progress.open_offers(scenario).iter().enumerate();
    let cards = offers.filter_map(|(nth, offer)| {
        Some(offer_card(face(offer, scenario, &progress.picks)?, nth, &layout))
    });
    let title =
        row().gap(10.0).align(AlignItems::Baseline).with(text("Pick one").font(18.0).bold());
    let title = title.all(
        (!layout.is_narrow())
            .then(|| text("It is yours for the rest of the night. The others are lost.").quiet()),
    );
    let head = spread(title, button("See the field", Action::ToggleDraft).height(26.0));
    let cards = row().gap(8.0).align(AlignItems::Stretch).all(cards);
    // Put the panel on the side of the field away from where most of the wave enters.
    let groups = scenario.waves.get(progress.wave).into_iter().flat_map(|wave| &wave.groups);
    if groups.map(|group| group.from.line.at(0.5).y - scenario.level.map.size.y / 2.0).sum::<f32>()
        > 0.0
    {
        panels.banners.push(row().grow());
    }
    panels.banners.push(sheet().key("draft").width(WIDEST).pad(12.0, 10.0).with(head).with(cards));
}

/// Builds the card for the offer with index `nth`.
fn offer_card(face: Face, nth: usize, layout: &Layout) -> Element {
    let name = spread(text(elide(&face.name, 18)).font(16.0).bold(), keycap(Action::Pick(nth)));
    let lines =
        column().grow().clip().with(name).with(text(face.terms).small().color(theme::SIGHT));
    let icon = (!layout.is_narrow()).then(|| face.icon.sized(36.0, 36.0));
    let content = column().grow().gap(5.0).with(row().fixed().gap(8.0).all(icon).with(lines));
    let content = content.with(text(elide(&face.meaning, 110)).small().wrap());
    let content = content.all(
        face.figure.map(|(name, value)| text(format!("{name}: {value}")).small().quiet().wrap()),
    );
    let card = card().grow().pad(10.0, 8.0).align(AlignItems::Start).with(content);
    card.tip(face.tip).on_press(Action::Pick(nth))
}

/// Returns what an offer's card shows. None if the level no longer has that kind of turret or lens.
fn face(offer: &Offer, scenario: &Scenario, picks: &[Pick]) -> Option<Face> {
    let (units, price) = (&scenario.units, |cost: u32| words::count(cost.into()));
    let supply = |material, count: u32| {
        let (icon, name, meaning) = explain::barricade(material);
        Face {
            icon,
            name: words::plural(count.into(), &name.to_lowercase()),
            terms: format!("To lay, for {} each", price(units.barricade_of(material).cost)),
            meaning: format!("{meaning}."),
            figure: None,
            tip: explain::material(material),
        }
    };
    Some(match offer {
        Offer::Turret(name) => {
            let kind = units.turrets.get(name)?;
            Face {
                icon: Icon::from(&**kind),
                name: kind.title.clone(),
                terms: format!("A turret, for {} each", price(kind.cost)),
                meaning: explain::sentence(&kind.description),
                figure: match kind.loadout.drones {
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
            let (shop, surroundings) =
                (scenario.turrets_for_sale(picks), scenario.surroundings(picks));
            let suited = shop.iter().filter(|kind| lens.suits(&kind.loadout, surroundings));
            let suited = Vec::from_iter(suited.map(|kind| kind.title.to_lowercase())).join(", ");
            Face {
                icon: Icon::Lens(lens.color),
                name: lens.title.clone(),
                terms: format!("A lens, for {} each", price(lens.cost)),
                meaning: explain::sentence(&lens.description),
                figure: explain::lens_facts(lens).next(),
                tip: explain::lens(lens).says(format!("It suits your {suited}.")),
            }
        }
        &Offer::Mirrors(count) => supply(Material::Mirror, count),
        &Offer::Barricades(count) => supply(Material::Wall, count),
        &Offer::Flares(count) => Face {
            icon: Icon::Flare,
            name: words::plural(count.into(), "flare"),
            terms: "Free, in every wave".into(),
            meaning: "Lit during a wave. It marks and slows all that it sees.".into(),
            figure: None,
            tip: Tip::new("Flare").fact(
                "Burns for",
                format!("{} s", words::format_decimal(units.flare.lasts.seconds())),
            ),
        },
        &Offer::Lives(count) => Face {
            icon: Icon::Medal(false),
            name: words::lives(count.into()),
            terms: "Free, at once".into(),
            meaning: "Extra lives. Each life that you have left adds to every wave's score."
                .into(),
            figure: None,
            tip: Tip::new("Lives").says("They are added to those that you have left."),
        },
        Offer::Bargain(bargain) => bargain_face(bargain, units),
    })
}

/// Returns what a bargain's card shows: the credits that it pays, and how it makes the waves
/// harder.
fn bargain_face(bargain: &Bargain, units: &Units) -> Face {
    let joiners = bargain.joins.as_ref();
    let joiners =
        joiners.and_then(|it| Some((units.troop(units.troop_named(&it.troop)?), it.count)));
    let costs = [
        bargain
            .pace
            .map(|pace| format!("is {}% faster", words::format_decimal(100.0 * (pace - 1.0)))),
        joiners.map(|(kind, count)| {
            format!("gains {} ×{count}", elide(&kind.title.to_lowercase(), 14))
        }),
    ];
    let meaning = match Vec::from_iter(costs.into_iter().flatten()).join(" and ") {
        costs if costs.is_empty() => String::new(),
        costs => format!("Every wave from this one on {costs}."),
    };
    let tip = joiners.map_or(Tip::new(&bargain.name), |(kind, _)| explain::troop(kind, &[], None));
    Face {
        icon: joiners.map_or(Icon::Medal(true), |(kind, _)| Icon::from(kind)),
        name: bargain.name.clone(),
        terms: format!("A bargain: +{} now", words::count(bargain.credits.into())),
        meaning: format!("{meaning} Each scores a tenth more."),
        figure: None,
        tip,
    }
}
