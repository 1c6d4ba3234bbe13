//! A turret's lenses on its card, and the list of lenses that can be fitted.

use bevy::ui::px;

use super::all_button::all_button;
use crate::{
    game::{
        core::{
            theme,
            words::{self, elide},
        },
        input::Action,
        play::turret_orders::FitLens,
        session::GiveOrder,
        ui::{Element, Icon, Tip, column, explain, row, text, title, widgets::*},
    },
    level::{Condition, LensEffect, LensKind, Modifier, Owner, limits},
    sim::{
        core::Scenario,
        orders::{BattleProgress, Order, PlacedTurret},
        turret::Turret,
    },
};

/// Width of the list of lenses, in UI pixels.
const LIST_WIDTH: f32 = 330.0;
/// Height beyond which the list of lenses scrolls, in UI pixels.
const MAX_LIST_HEIGHT: f32 = 300.0;

/// Builds an entry for each lens fitted to the turret, and a button to add one if a slot is free
/// and the player `can_buy` lenses. If the player `can_unfit` them, each has a button for that.
pub(super) fn lens_slots(turret: &Turret, can_buy: bool, can_unfit: bool) -> Vec<Element> {
    let fitted = turret.lenses.iter().map(|lens| {
        let bonus =
            present_bonus(lens, turret).map(|bonus| text(bonus).small().bold().color(theme::SIGHT));
        let entry = lens_entry(lens, row().with_all(bonus)).grow().tip(explain::lens(lens));
        let unfit = can_unfit.then(|| {
            let order = Order::Unfit { turret: turret.id, lens: lens.name.clone() };
            let tip = Tip::new("Take it out")
                .paragraph("You keep the lens, and can fit it to any turret for nothing.");
            small_button(bare_button("×")).tip(tip).on_press(GiveOrder(order))
        });
        row().no_shrink().gap(4.0).with(entry).with_all(unfit)
    });
    let has_free_slot = turret.lenses.len() < limits::MAX_LENSES_PER_TURRET;
    let add_button = (has_free_slot && can_buy).then(|| {
        let tip = Tip::new("Lenses").key_hint(Action::ToggleLenses);
        let tip = tip.paragraph("A lens changes how a turret sees. Each turret takes two.");
        let button = card().height(28.0).pad(8.0, 0.0).gap(6.0).with(text("Fit a lens").bold());
        button.with(keycap(Action::ToggleLenses)).tip(tip).on_press(Action::ToggleLenses)
    });
    fitted.chain(add_button).collect()
}

/// Returns the damage that `lens` adds on `turret` as it is now aimed, such as "+80%". If that also
/// depends on the troops, it is the most that the lens can add. None if it has no bonus.
fn present_bonus(lens: &LensKind, turret: &Turret) -> Option<String> {
    let bonuses = lens.optics.iter().find_map(|effect| match effect {
        LensEffect::Bonuses(bonuses) => Some(bonuses),
        _ => None,
    })?;
    let narrowness = |bonus: &Modifier| match bonus.conditions.when[..] {
        [Condition::Narrow { from, to }] => {
            Some(Condition::narrowness(from, to, turret.sweep, turret.loadout.cone))
        }
        _ => None,
    };
    let multipliers = bonuses
        .iter()
        .map(|bonus| 1.0 + (bonus.change.times - 1.0) * narrowness(bonus).unwrap_or(1.0));
    let is_certain = bonuses.iter().all(|bonus| narrowness(bonus).is_some());
    let change = words::format_change(multipliers.product());
    Some(if is_certain { format!("now {change}") } else { format!("up to {change}") })
}

/// Builds the list of the level's lenses that would do something on `turret`, each with its price.
pub(super) fn lens_list(
    turret: &PlacedTurret,
    scenario: &Scenario,
    progress: &BattleProgress,
) -> Element {
    let (surroundings, for_sale) =
        (scenario.surroundings(&progress.picks), progress.fittable_lenses(scenario));
    let useful = for_sale
        .iter()
        .enumerate()
        .filter(|(_, lens)| turret.check_lens(scenario, lens, surroundings).is_ok());
    let buttons = Vec::from_iter(useful.map(|(index, lens)| {
        let (cost, note) = match progress.spare_count(lens) {
            0 => (lens.cost.into(), price(lens.cost.into(), 14.0)),
            count => (0, text(format!("{count} spare")).small().bold().color(theme::HEALING)),
        };
        let button = card().pad(6.0, 3.0).with(lens_entry(lens, note).grow());
        let button = button
            .available(progress.credits(scenario) >= cost)
            .tip(explain::lens(lens))
            .on_press(FitLens(index));
        row()
            .no_shrink()
            .gap(3.0)
            .with(button.grow())
            .with_all(fit_all_button(turret, lens, scenario, progress))
    }));
    let note = buttons.is_empty().then(|| text("No other lens fits this turret.").small().dim());
    let done = small_button(button("Done", Action::ToggleLenses));
    let free_slots = limits::MAX_LENSES_PER_TURRET.saturating_sub(turret.placement.lenses.len());
    let slots = text(format!("{} free", words::plural(free_slots as u64, "slot"))).small().dim();
    let heading = row().gap(8.0).with(title("Lenses", 22.0)).with(slots);
    let list = column()
        .gap(3.0)
        .max_height(MAX_LIST_HEIGHT)
        .scrolling()
        .style(|node| node.padding.right = px(9))
        .with_all(buttons)
        .with_all(note);
    floating_card("lenses", LIST_WIDTH).with(space_between(heading, done)).with(list)
}

/// Builds the button that fits `lens` to every turret of the same kind as `turret` that can take
/// it. None unless there are several.
fn fit_all_button(
    turret: &PlacedTurret,
    lens: &LensKind,
    scenario: &Scenario,
    progress: &BattleProgress,
) -> Option<Element> {
    let surroundings = scenario.surroundings(&progress.picks);
    let alike = progress.turrets.iter().filter(|other| {
        other.placement.kind == turret.placement.kind
            && other.check_lens(scenario, lens, surroundings).is_ok()
    });
    let orders =
        Vec::from_iter(alike.map(|other| Order::Fit { turret: other.id, lens: lens.name.clone() }));
    let cost =
        orders.len().saturating_sub(progress.spare_count(lens)) as u64 * u64::from(lens.cost);
    let help = "Fits this lens to every turret of this kind that has room for it.";
    all_button(orders, cost, progress.credits(scenario), help)
}

/// Builds a lens's picture, its title with a `note` beside it, and what it does.
fn lens_entry(lens: &LensKind, note: Element) -> Element {
    let description = match &*lens.description {
        "" => {
            let facts = explain::lens_facts(lens).map(|(name, value)| format!("{name}: {value}."));
            Vec::from_iter(facts.chain(lens.all_effects().describe(Owner::Turret))).join(" ")
        }
        description => description.into(),
    };
    let lines = column()
        .grow()
        .with(space_between(text(elide(&lens.title, 14)).bold(), note))
        .with(text(elide(&description, 140)).small().dim().wrap());
    row().gap(6.0).with(Icon::Lens(lens.color).sized(26.0, 26.0)).with(lines)
}
