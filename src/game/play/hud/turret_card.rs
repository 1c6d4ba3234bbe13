//! The card beside the selected turret or barricade: what it does in one line, and what can be
//! bought for it. Its numbers are there on request.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    activity::{Activity, ShotRecord, ShotRecords},
    all_button::all_button,
    lenses::{lens_list, lens_slots},
    stats::{stat_changes, stat_line, stat_lines},
    summaries::{added_effects, effects_summary, turret_summary, upgrade_summary},
};
use crate::{
    game::{
        core::{
            Layout, Viewport, theme,
            words::{self, elide},
        },
        input::Action,
        paint::Overlays,
        play::selection::{CardPage, Selection},
        session::{CurrentBattle, GiveOrder},
        ui::{
            CardPosition, Element, Icon, Panels, Tip, column, explain, row, text, title, widgets::*,
        },
    },
    level::{Attack, Priority, Stat, Upgrade, text::sanitise},
    sim::{
        core::Phase,
        orders::{Barricade, Order, PlacedTurret},
        troop::ActiveEffects,
        turret::Turret,
    },
};

/// Width of the card, in UI pixels.
const WIDTH: f32 = 264.0;
/// Maximum number of stat changes that an upgrade's tooltip lists.
const MAX_LISTED_CHANGES: usize = 6;
/// Maximum number of counters that the card lists.
const MAX_LISTED_COUNTERS: usize = 3;
/// A sweep below this many degrees gets a warning, since the turret can hardly follow its target.
const NARROW_SWEEP_DEGREES: f32 = 15.0;
const UPGRADE_ALL_HELP: &str = "Buys this upgrade for every turret of this kind that has none.";
const BOOST_HELP: &str = "What lenses, charms and other effects did to its damage, in the current \
    wave or, between waves, the last one.";

/// System parameter that builds a turret's card.
#[derive(SystemParam)]
pub(super) struct TurretCard<'w, 's> {
    turrets: Query<'w, 's, &'static Turret>,
    battle: CurrentBattle<'w>,
    activity: Activity<'w, 's>,
    records: Res<'w, ShotRecords>,
    effects: Res<'w, ActiveEffects>,
}

/// Shows the card of the selected turret or barricade, with a line to it. The card is put away
/// while the player is dragging or building.
pub(super) fn describe_card(
    mut panels: ResMut<Panels>,
    mut overlays: ResMut<Overlays>,
    turret_card: TurretCard,
    selection: Res<Selection>,
    viewport: Res<Viewport>,
    layout: Res<Layout>,
    mut position: Local<CardPosition>,
) {
    let battle = &turret_card.battle;
    let is_busy =
        selection.tool.is_some() || selection.drag.is_some_and(|drag| drag.dragged_to.is_some());
    if selection.card == CardPage::Closed || is_busy {
        return;
    }
    let barricade =
        selection.barricade(&battle.progress).and_then(|id| battle.progress.barricade(id));
    let (subject, card) = match (barricade, selection.placed_turret(&battle.progress)) {
        (Some(barricade), _) => {
            (barricade.line().point_at(0.5), Some(barricade_card(barricade, *battle.phase)))
        }
        (None, Some(placed)) => (placed.placement.at, turret_card.describe(placed, selection.card)),
        (None, None) => return,
    };
    let Some(card) = card else { return };
    let area = panels.labels.add_card(&layout, viewport.to_pixel(subject), card, &mut position);
    let nearest =
        viewport.to_field(viewport.to_pixel(subject).clamp(area.min + 8.0, area.max - 8.0));
    let canvas = &mut overlays.ground;
    canvas.line(subject, nearest, 1.8 * canvas.pixel, theme::FRIEND.with_alpha(0.7));
}

/// Builds the card of a barricade or mirror, which can be sold between waves.
fn barricade_card(barricade: &Barricade, phase: Phase) -> Element {
    let sell = sell_button(barricade.receipt.refund()).available(phase == Phase::Waiting);
    let (icon, name, description) = explain::barricade(barricade.material);
    floating_card("selection", WIDTH)
        .with(space_between(card_title(icon, name), sell))
        .with(text(description).small().dim().wrap())
}

impl TurretCard<'_, '_> {
    /// Builds one `page` of the card of the turret `placed`. None if it is not on the field.
    fn describe(&self, placed: &PlacedTurret, page: CardPage) -> Option<Element> {
        let (scenario, progress) = (&self.battle.battlefield.scenario, &*self.battle.progress);
        if page == CardPage::Lenses {
            return Some(lens_list(placed, scenario, progress));
        }
        let turret = self.turrets.iter().find(|turret| turret.id == placed.id)?;
        let is_running = *self.battle.phase == Phase::Running;
        let is_over = matches!(*self.battle.phase, Phase::Won | Phase::Lost);
        let sell = (Some(turret.id) != progress.home_turret() && !is_over)
            .then(|| sell_button(placed.receipt.refund()));
        let summary = text(turret_summary(&turret.kind, &turret.loadout)).small().dim().wrap();
        let activity = self.activity.describe(turret.id).filter(|_| is_running);
        let record = self.records.get(&turret.id);
        let boost = record
            .and_then(ShotRecord::mean_multiplier)
            .filter(|_| turret.loadout.effects.modifies(Stat::Damage));
        let boost = boost.map(|multiplier| {
            stat_line("Its average shot", words::format_change(multiplier), BOOST_HELP).small()
        });
        let sells_lenses = !is_over && !progress.fittable_lenses(scenario).is_empty();

        let details = (page == CardPage::Details).then(|| {
            let dealt = record.map(|record| {
                let description = "In the current wave or, between waves, the last one.";
                stat_line("Damage dealt", words::format_count(record.damage_dealt), description)
            });
            column().no_shrink().with_all(stat_lines(turret)).with_all(dealt).small()
        });
        let more = if details.is_some() { "Less" } else { "More" };
        let more = small_button(button_with_tip(
            more,
            Action::ToggleDetails,
            "Shows or hides the turret's numbers.",
        ));
        let priority =
            (turret.loadout.is_armed() && !is_over).then(|| priority_button(turret.priority));
        Some(
            floating_card("selection", WIDTH)
                .with(space_between(
                    card_title(Icon::from(&*turret.kind), &turret.kind.title),
                    row().with_all(sell),
                ))
                .with(summary.no_shrink().tip(explain::turret(&turret.kind, &turret.loadout)))
                .with_all(effects_summary(turret).map(|line| text(line).small().wrap().no_shrink()))
                .with_all(boost)
                .with_all(self.counter_lines(turret))
                .with_all(activity.map(|line| text(line).small().color(theme::SIGHT).no_shrink()))
                .with_all(self.reaim_note(placed).filter(|_| !is_over))
                .with_all(narrow_sweep_warning(turret))
                .with_all(self.upgrade_buttons(turret, placed).into_iter().filter(|_| !is_over))
                .with_all(lens_slots(
                    turret,
                    sells_lenses,
                    scenario.market.has_loose_lenses && !is_over && !is_running,
                ))
                .with(space_between(
                    row()
                        .gap(4.0)
                        .with_all(priority)
                        .with_all(all_round_button(turret, placed).filter(|_| !is_over)),
                    more,
                ))
                .with_all(details),
        )
    }

    /// Builds a line that says what aiming the turret would cost. None unless re-aims are limited.
    fn reaim_note(&self, placed: &PlacedTurret) -> Option<Element> {
        let progress = &self.battle.progress;
        let note = match progress.reaims_left(&self.battle.battlefield.scenario)? {
            _ if progress.aims_free(placed) => "Free to aim until this wave ends.".into(),
            0 => "No re-aims are left for this wave.".into(),
            left => format!("Aiming it uses a re-aim. You have {left}."),
        };
        Some(text(note).small().dim().wrap().no_shrink())
    }

    /// Builds a line for each of the counters that the turret's effects keep.
    fn counter_lines(&self, turret: &Turret) -> Vec<Element> {
        let counters =
            self.effects.turrets.get(&turret.id).into_iter().flat_map(|memory| &memory.counters);
        let line = |(name, &value): (&Arc<str>, &u32)| {
            let name = elide(&words::capitalised(&sanitise(name)), 16);
            stat_line(&name, words::format_count(value.into()), "A counter that its effects keep.")
                .small()
        };
        counters.take(MAX_LISTED_COUNTERS).map(line).collect()
    }

    /// Builds a button for each upgrade that the turret can buy, or a line naming the one that it
    /// has.
    fn upgrade_buttons(&self, turret: &Turret, placed: &PlacedTurret) -> Vec<Element> {
        let (scenario, kind) = (&self.battle.battlefield.scenario, &turret.kind);
        if let Some(name) = &placed.upgrade {
            return vec![stat_line("Upgrade", elide(name, 16), "A turret takes only one.").small()];
        }
        // On a level that never gives credits, upgrades would only be clutter.
        let has_income = scenario.level.credits > 0
            || scenario.waves.iter().any(|wave| wave.pay > 0)
            || self.battle.progress.earned > 0;
        let upgrade_button = |(index, upgrade): (usize, &Upgrade)| {
            let (action, cost) = (Action::Upgrade(index), u64::from(upgrade.cost));
            let upgraded = kind.loadout.upgraded(&upgrade.effects);
            let summary = text(upgrade_summary(&kind.loadout, &upgraded)).small().dim().wrap();
            let name = row()
                .gap(6.0)
                .with(text(elide(&upgrade.name, 14)).bold())
                .with(keycap(action.clone()));
            let lines = column().grow().with(space_between(name, price(cost, 14.0))).with(summary);
            let tip = Tip::new(&upgrade.name)
                .key_hint(action.clone())
                .paragraph("A turret takes one upgrade, for good.")
                .paragraphs(added_effects(&kind.loadout.effects, &upgraded.effects))
                .facts(stat_changes(&kind.loadout, &upgraded).into_iter().take(MAX_LISTED_CHANGES));
            let button = card().pad(8.0, 3.0).with(lines);
            let progress = &self.battle.progress;
            let alike = progress
                .turrets
                .iter()
                .filter(|other| other.placement.kind == kind.name && other.upgrade.is_none());
            let orders =
                Vec::from_iter(alike.map(|other| Order::Upgrade {
                    turret: other.id,
                    upgrade: upgrade.name.clone(),
                }));
            let (credits, total) = (progress.credits(scenario), cost * orders.len() as u64);
            let button = button.grow().available(credits >= cost).tip(tip).on_press(action);
            row().no_shrink().gap(3.0).with(button).with_all(all_button(
                orders,
                total,
                credits,
                UPGRADE_ALL_HELP,
            ))
        };
        kind.upgrades.iter().enumerate().filter(|_| has_income).map(upgrade_button).collect()
    }
}

/// Builds a warning if the turret needs to follow its targets, but has too narrow a sweep to. A
/// piercing turret is meant to be fixed down a lane, so it gets none.
fn narrow_sweep_warning(turret: &Turret) -> Option<Element> {
    let loadout = &turret.loadout;
    let needs_to_follow = loadout.is_armed() && !loadout.has_attack(Attack::Pierce);
    let is_narrow = loadout.cone < 360.0 && turret.sweep < NARROW_SWEEP_DEGREES;
    (needs_to_follow && loadout.track_speed > 0.0 && is_narrow).then(|| {
        text("It follows a troop only within its sweep, and this one is narrow.")
            .small()
            .color(theme::SIGHT)
            .wrap()
            .no_shrink()
    })
}

/// Builds the button that makes a turret sweep all round. None if it does already, or has no need.
fn all_round_button(turret: &Turret, placed: &PlacedTurret) -> Option<Element> {
    (placed.placement.sweep < 360.0 && turret.loadout.cone < 360.0).then(|| {
        let order = Order::Aim { turret: turret.id, facing: placed.placement.facing, sweep: 360.0 };
        small_button(button_with_tip("360°", GiveOrder(order), "Makes it sweep all the way round."))
    })
}

/// Builds the button that shows a turret's targeting priority, and changes it.
fn priority_button(priority: Priority) -> Element {
    let description = match priority {
        Priority::Closest => "the nearest",
        Priority::First => "the one nearest the end of its route",
        Priority::Strongest => "the one with the most health",
        Priority::Weakest => "the one with the least health",
        Priority::Fastest => "the fastest",
    };
    let tip = Tip::new("Target").key_hint(Action::NextPriority);
    let tip = tip
        .paragraph(format!("Of the troops that it sees, it takes {description}. Click to change."));
    let label = format!("Target: {}", <&str>::from(priority).to_lowercase());
    small_button(bare_button(label)).tip(tip).on_press(Action::NextPriority)
}

/// Builds the card's heading: a picture, and `name` capitalised and shortened to fit.
fn card_title(icon: Icon, name: &str) -> Element {
    row()
        .gap(5.0)
        .with(icon.sized(28.0, 28.0))
        .with(title(elide(&words::capitalised(name), 12), 22.0))
}

/// Builds the Sell button, which shows the `refund` in credits.
fn sell_button(refund: u64) -> Element {
    let tip = Tip::new("Sell").key_hint(Action::Sell);
    let tip = tip.paragraph(
        "Returns all that you paid until it has served in a wave, and most of it after.",
    );
    small_button(bare_button(format!("Sell {}", words::format_count(refund))))
        .tip(tip)
        .on_press(Action::Sell)
}
