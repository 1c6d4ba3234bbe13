//! The inspector: shows what the selected turret is doing and why, its stats, and buttons to change
//! it.

use std::collections::HashMap;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::{
    lenses::{lens_list, lens_slots},
    stats::{stat_changes, stat_line, stat_lines},
};
use crate::{
    game::{
        core::{
            FrameSystems, Layout, theme,
            words::{self, elide},
        },
        input::Action,
        play::selection::Selection,
        preview::Ghost,
        session::Clock,
        ui::{Element, Icon, Tip, column, explain, row, text, widgets::*},
    },
    level::{Act, Priority, Ticks, Upgrade},
    sim::{
        abilities::Drone,
        core::{Battlefield, Phase, PhaseChanged, Position, TickCount, TurretId},
        orders::{BattleProgress, PlacedTurret},
        troop::{Hit, Troop},
        turret::{Dark, Heading, Reloads, Target, Turret, Vision},
    },
};

/// Maximum number of stat changes that an upgrade's tooltip lists.
const MAX_LISTED_CHANGES: usize = 6;

pub(super) fn plugin(app: &mut App) {
    // A screenshot skips most of the hits, so its count would be wrong.
    app.init_resource::<DamageDealt>().add_systems(
        Update,
        count_damage
            .in_set(FrameSystems::React)
            .run_if(|clock: Res<Clock>| !clock.is_manually_stepped),
    );
}

/// The damage that each turret has dealt in the current wave or, between waves, in the last one.
#[derive(Resource, Default)]
pub struct DamageDealt(HashMap<TurretId, u64>);

/// Adds up each turret's damage, starting again when a wave starts or the battle is reset.
fn count_damage(
    mut dealt: ResMut<DamageDealt>,
    mut hits: MessageReader<Hit>,
    mut changes: MessageReader<PhaseChanged>,
) {
    if changes
        .read()
        .filter(|change| matches!(change, PhaseChanged::Reset | PhaseChanged::Started))
        .count()
        > 0
    {
        dealt.0.clear();
    }
    for hit in hits.read() {
        *dealt.0.entry(hit.turret).or_default() += u64::from(hit.health_lost);
    }
}

/// Query data for a turret on the field and what it is doing.
#[derive(QueryData)]
pub struct LiveTurret {
    turret: &'static Turret,
    heading: &'static Heading,
    target: &'static Target,
    /// Until when the turret is unable to see, after being dazzled, or built or aimed in a wave.
    dark: &'static Dark,
    /// When each of the turret's bands can next fire.
    reloads: &'static Reloads,
}

/// System parameter that builds the side panel's section on the selected turret or barricade.
#[derive(SystemParam)]
pub struct Inspector<'w, 's> {
    turrets: Query<'w, 's, LiveTurret>,
    troops: Query<'w, 's, (&'static Troop, &'static Position)>,
    drones: Query<'w, 's, &'static Drone>,
    battlefield: Res<'w, Battlefield>,
    progress: Res<'w, BattleProgress>,
    vision: Vision<'w, 's>,
    phase: Res<'w, Phase>,
    now: Res<'w, TickCount>,
    selection: Res<'w, Selection>,
    /// The preview of the order that the player is about to give.
    ghost: Res<'w, Ghost>,
    /// The damage that each turret has dealt in the current or last wave.
    dealt: Res<'w, DamageDealt>,
    layout: Res<'w, Layout>,
}

impl Inspector<'_, '_> {
    /// Builds the section for the turret being placed, or else the selected barricade or turret.
    /// None if there is nothing to show.
    pub fn describe(&self) -> Option<Element> {
        let panel = section();
        if let Some(turret) = self.ghost.turret().filter(|_| self.selection.tool.is_some()) {
            return Some(
                panel
                    .with(header(
                        Icon::from(&*turret.kind),
                        title(&turret.kind.title),
                        &turret.kind.description,
                    ))
                    .with(column().with_all(stat_lines(turret))),
            );
        }
        if let Some(barricade) =
            self.selection.barricade(&self.progress).and_then(|id| self.progress.barricade(id))
        {
            let sell =
                sell_button(barricade.receipt.refund()).available(*self.phase == Phase::Waiting);
            let (icon, name, description) = explain::barricade(barricade.material);
            return Some(panel.with(header(icon, space_between(title(name), sell), description)));
        }
        if *self.phase == Phase::Won && self.selection.selected.is_none() {
            return None;
        }
        let placed = self.progress.turret(self.selection.turret(&self.progress)?)?;
        let live = self.turrets.iter().find(|live| live.turret.id == placed.id)?;
        let turret = self.ghost.turret().unwrap_or(live.turret);
        let is_over = matches!(*self.phase, Phase::Won | Phase::Lost);
        let dealt = self.dealt.0.get(&turret.id).map(|&dealt| {
            stat_line(
                "Damage dealt",
                words::format_count(dealt),
                "In the current wave or, between waves, the last one.",
            )
        });
        let priority = row()
            .gap(8.0)
            .with(text(<&str>::from(turret.priority)).bold())
            .with(keycap(Action::NextPriority));
        let priority = (turret.loadout.is_armed() && !is_over).then(|| {
            card()
                .with(space_between(text("Target").dim(), priority).grow())
                .height(32.0)
                .tip(priority_tip(turret.priority))
                .on_press(Action::NextPriority)
        });
        // The sell button goes beside the name, where the bottom of a short panel cannot hide it.
        let sell = (Some(turret.id) != self.progress.home_turret() && !is_over)
            .then(|| sell_button(placed.receipt.refund()));
        // The leak report refers to the turret by this number.
        let number = text(turret.id.0.to_string()).dim();
        let name =
            row().gap(5.0).align(AlignItems::Baseline).with(title(&turret.kind.title)).with(number);
        let panel = panel
            .with(
                header(
                    Icon::from(&*turret.kind),
                    space_between(name, row().with_all(sell)),
                    &self.describe_activity(&live),
                )
                .tip(explain::turret(&turret.kind, &turret.loadout)),
            )
            .with(column().with_all(stat_lines(turret)).with_all(dealt))
            .with_all(priority)
            .with_all(lens_slots(
                turret,
                !is_over
                    && !self.battlefield.scenario.lenses_for_sale(&self.progress.picks).is_empty(),
            ));
        Some(if is_over { panel } else { panel.with_all(self.upgrade_cards(turret, placed)) })
    }

    /// Builds the list of lenses for the selected turret, which fills the side panel. None if it is
    /// closed.
    pub fn lens_list(&self) -> Option<Element> {
        let placed = self
            .selection
            .placed_turret(&self.progress)
            .filter(|_| self.selection.is_lens_list_open)?;
        Some(lens_list(placed, &self.battlefield.scenario, &self.progress))
    }

    /// Returns a line that says what the turret is doing now, or why it is not firing.
    fn describe_activity(&self, live: &LiveTurretItem) -> String {
        let &LiveTurretItem { turret, heading, target, dark, reloads } = live;
        let format_wait = |until: Ticks| format!("{:.1} s", until.since(self.now.0).seconds());
        let hunting_drones = self
            .drones
            .iter()
            .filter(|drone| drone.turret == turret.id && drone.target.is_some())
            .count();
        let chosen = target.chosen.and_then(|chosen| {
            Some((chosen.sightline, self.troops.get(chosen.troop.entity).ok()?.0))
        });
        match (*self.phase, chosen) {
            (Phase::Waiting, _) => "Waiting for the wave".into(),
            (Phase::Won | Phase::Lost, _) => "Standing down".into(),
            _ if dark.is_active(*self.now) => format!("Dark for {}", format_wait(dark.until)),
            _ if hunting_drones > 0 => {
                format!("{} hunting", words::plural(hunting_drones as u64, "drone"))
            }
            (_, Some((sightline, troop))) => {
                let (kind, band) = (self.battlefield.troop_kind(troop.kind), sightline.band);
                let name = match kind.is_boss() {
                    true => elide(&kind.title, 14),
                    false => words::with_article(&elide(&kind.title.to_lowercase(), 12)),
                };
                match turret.loadout.bands[band].act {
                    Act::Attack(weapon)
                        if weapon.reload.seconds() > 0.5 && reloads.ready_at(band) > self.now.0 =>
                    {
                        format!("Reloading: {}", format_wait(reloads.ready_at(band)))
                    }
                    Act::Attack(_) if sightline.path.bounce.is_some() => {
                        format!("Firing on {name}, by a mirror")
                    }
                    Act::Attack(_) => format!("Firing on {name}"),
                    _ if turret.loadout.is_armed() => format!("Sees {name}, out of reach"),
                    _ => format!("Watching {name}"),
                }
            }
            _ if heading.is_following_mark => "Turning to a mark".into(),
            _ => self.idle_reason(turret).into(),
        }
    }

    /// Returns why a turret has no target, judged by the nearest troop within its reach.
    fn idle_reason(&self, turret: &Turret) -> &'static str {
        let in_reach =
            self.troops.iter().map(|(_, at)| at.0).filter(|&at| turret.reachable_cone.contains(at));
        match in_reach.min_by_key(|at| at.distance_squared(turret.position).to_bits()) {
            None if turret.loadout.drones.is_some() => "Nothing seen for its drones",
            None => "Nothing in its sweep",
            Some(at) if turret.mortar_sightline(at).is_some() => "Waiting for a spotter",
            Some(at)
                if turret
                    .loadout
                    .visible_band_at(at.distance_squared(turret.position))
                    .is_none() =>
            {
                "A troop is too close to see"
            }
            Some(at)
                if self
                    .vision
                    .occluders()
                    .for_eye(&turret.reachable_cone)
                    .find_blocker(turret.position, at)
                    .is_some() =>
            {
                "A troop is in shadow"
            }
            Some(_) => "Looking the other way",
        }
    }

    /// Builds a card for each upgrade that the turret can buy, or a line naming the one that it
    /// has.
    fn upgrade_cards(&self, turret: &Turret, placed: &PlacedTurret) -> Vec<Element> {
        let (scenario, kind) = (&self.battlefield.scenario, &turret.kind);
        if let Some(name) = &placed.upgrade {
            return vec![stat_line("Upgrade", elide(name, 16), "A turret takes only one.")];
        }
        // On a level that never gives credits, upgrade cards would only be clutter.
        let has_income =
            scenario.level.credits > 0 || scenario.waves.iter().any(|wave| wave.pay > 0);
        let upgrade_card = |(index, upgrade): (usize, &Upgrade)| {
            let (action, cost) = (Action::Upgrade(index), words::format_count(upgrade.cost.into()));
            let changes = stat_changes(&kind.loadout, &kind.loadout.upgraded(&upgrade.effects));
            let listed = changes.iter().take(if self.layout.is_short() { 0 } else { 2 });
            let listed = listed
                .map(|(name, change)| text(elide(&format!("{name} {change}"), 30)).small().dim());
            let name = row()
                .gap(6.0)
                .with(text(elide(&upgrade.name, 16)).bold())
                .with(keycap(action.clone()));
            let lines = column()
                .grow()
                .clip()
                .with(space_between(name, text(&cost).bold().color(theme::SIGHT)));
            let card = card().with(lines.with_all(listed));
            let tip = Tip::new(&upgrade.name)
                .key_hint(action.clone())
                .paragraph("A turret takes one upgrade, for good.")
                .facts(changes.into_iter().take(MAX_LISTED_CHANGES))
                .fact("Credits", cost);
            card.available(self.progress.credits(scenario) >= upgrade.cost.into())
                .tip(tip)
                .on_press(action)
        };
        if has_income {
            kind.upgrades.iter().enumerate().map(upgrade_card).collect()
        } else {
            Vec::new()
        }
    }
}

/// Builds the tooltip that explains a targeting priority.
fn priority_tip(priority: Priority) -> Tip {
    let description = match priority {
        Priority::Closest => "the nearest",
        Priority::First => "the one nearest the end of its route",
        Priority::Strongest => "the one with the most health",
        Priority::Weakest => "the one with the least health",
        Priority::Fastest => "the fastest",
    };
    let tip = Tip::new("Target").key_hint(Action::NextPriority);
    tip.paragraph(format!("Of the troops that it sees, it takes {description}. Click to change."))
}

/// Builds the inspector's heading from `name`, capitalised and shortened to fit.
fn title(name: &str) -> Element {
    text(elide(&words::capitalised(name), 16)).font_size(18.0).bold()
}

/// Builds the top of the inspector: an icon, beside a heading with a line of text under it.
fn header(icon: Icon, heading: Element, subtitle: &str) -> Element {
    let labels = column()
        .grow()
        .with(heading)
        .with(text(elide(subtitle, 80)).small().color(theme::SIGHT).wrap());
    row().no_shrink().gap(8.0).with(icon.sized(40.0, 40.0)).with(labels)
}

/// Builds the Sell button, which shows the `refund` in credits.
fn sell_button(refund: u64) -> Element {
    let tip = Tip::new("Sell").key_hint(Action::Sell);
    let tip = tip.paragraph(
        "Returns all that you paid until it has served in a wave, and most of it after.",
    );
    let button = bare_button(format!("Sell {}", words::format_count(refund))).small();
    button.height(24.0).pad(6.0, 0.0).tip(tip).on_press(Action::Sell)
}
