//! Shows the player's keeper and charms: what each has earned, and a flash whenever one fires.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::charm_buttons::{sell_button, upgrade_button};
use crate::{
    game::{
        core::{
            FrameSystems, Screen, theme,
            words::{self, elide},
        },
        session::CurrentBattle,
        ui::{Element, Icon, Tip, column, explain, row, text},
    },
    level::{CharmKind, text::sanitise},
    sim::{
        core::{Battlefield, Giver, GiverRecord, Offer, Phase},
        orders::BattleProgress,
        troop::ActiveEffects,
        turret::{Turret, lit_share},
    },
};

/// Real seconds for which a charm glows after it fires.
const FLASH_SECONDS: f32 = 0.35;
/// The side of a charm's picture, in UI pixels.
pub(super) const PICTURE_SIZE: f32 = 40.0;
/// In the row of slots, the pictures shrink as far as this to fit on one line.
const MIN_PICTURE_SIZE: f32 = 24.0;
/// The width that the pictures in the row of slots share, in UI pixels.
const SLOTS_WIDTH: f32 = 203.0;
const EMPTY_SLOT_HELP: &str =
    "A charm changes your whole defence for the rest of the night. The market sells them.";

pub(super) fn plugin(app: &mut App) {
    let select = |event: On<SelectCharm>, mut selected: ResMut<SelectedCharm>| {
        selected.0 = (selected.0.as_ref() != Some(&event.0)).then(|| event.0.clone())
    };
    let has_changed = resource_exists_and_changed::<Battlefield>
        .or_eager(resource_exists_and_changed::<BattleProgress>);
    let measure =
        measure_light.run_if(has_changed.and_then(resource_exists_and_equals(Phase::Waiting)));
    app.init_resource::<SelectedCharm>()
        .init_resource::<LitShare>()
        .add_observer(select.run_if(in_state(Screen::Play)))
        .add_systems(Update, measure.in_set(FrameSystems::React));
}

/// The share of the field that the turrets light, as they were last aimed between waves.
#[derive(Resource, Default)]
pub(super) struct LitShare(pub f32);

/// Updates the `LitShare`, if a charm that is owned or on offer depends on it.
fn measure_light(mut lit: ResMut<LitShare>, turrets: Query<&Turret>, battle: CurrentBattle) {
    let Battlefield { scenario, terrain, level, .. } = &*battle.battlefield;
    let offered =
        battle.progress.open_offers(scenario).into_iter().filter_map(|(_, offer)| match offer {
            Offer::Charm(name) => scenario.units.charms.get(name),
            _ => None,
        });
    let owned = scenario.charms(&battle.progress.picks);
    if offered
        .map(|charm| &charm.effects)
        .chain(owned.iter().map(|charm| &charm.effects))
        .any(|effects| effects.asks_about_light())
    {
        lit.0 = lit_share(turrets, terrain.scenery.occluders(), level.map.size);
    }
}

/// Selects the charm with this name, or deselects it if it is selected.
#[derive(Event, Clone)]
struct SelectCharm(String);

/// The name of the charm whose earnings and Sell button are shown above the market.
#[derive(Resource, Default)]
pub(super) struct SelectedCharm(Option<String>);

/// System parameter that builds the elements for the player's charms.
#[derive(SystemParam)]
pub(super) struct CharmDisplay<'w, 's> {
    effects: Res<'w, ActiveEffects>,
    selected: Res<'w, SelectedCharm>,
    lit: Res<'w, LitShare>,
    time: Res<'w, Time<Real>>,
    /// For each charm, how many times it had fired when last seen, and the real time in seconds at
    /// which that last rose.
    flashes: Local<'s, BTreeMap<String, (u64, f32)>>,
}

impl CharmDisplay<'_, '_> {
    /// Builds one row with the keeper and every charm slot.
    pub fn slots(&mut self, battle: &CurrentBattle) -> Element {
        let scenario = &battle.battlefield.scenario;
        let keeper = battle.night.as_ref().map(|night| {
            Icon::from(&*night.keeper).sized(34.0, 34.0).tip(explain::keeper(&night.keeper))
        });
        let (owned, free_count) =
            (scenario.charms(&battle.progress.picks), battle.progress.free_charm_slots(scenario));
        let side = (SLOTS_WIDTH / (owned.len() + free_count) as f32)
            .floor()
            .clamp(MIN_PICTURE_SIZE, PICTURE_SIZE);
        let charms = Vec::from_iter(owned.iter().map(|charm| {
            let picture = self.picture(charm, battle, side);
            let picture = if self.selected.0.as_ref() == Some(&charm.name) {
                picture.fill(theme::BORDER)
            } else {
                picture
            };
            picture.tip(self.tip(charm, battle)).on_press(SelectCharm(charm.name.clone()))
        }));
        let empty = (0..free_count)
            .map(|_| empty_slot(side).tip(Tip::new("An empty slot").paragraph(EMPTY_SLOT_HELP)));
        row().no_shrink().flex_wrap().gap(2.0).with_all(keeper).with_all(charms).with_all(empty)
    }

    /// Builds the selected charm's lines or, if none is selected, a hint that one can be.
    pub fn selected(&self, battle: &CurrentBattle) -> Option<Element> {
        let charms = battle.battlefield.scenario.charms(&battle.progress.picks);
        let selected = charms.iter().find(|charm| self.selected.0.as_ref() == Some(&charm.name));
        let hint = || {
            (!charms.is_empty()).then(|| text("Click a charm to upgrade or sell it.").small().dim())
        };
        selected.map(|charm| self.summary(charm, battle)).or_else(hint).map(Element::no_shrink)
    }

    /// Builds a line for the keeper, and one for each charm.
    pub fn list(&mut self, battle: &CurrentBattle) -> Vec<Element> {
        let line = |picture: Element, lines: Element| {
            row().no_shrink().gap(7.0).with(picture).with(lines.grow())
        };
        let keeper =
            battle.night.as_ref().filter(|night| !night.has_format_2_tables).map(|night| {
                let lines = column()
                    .with(text(elide(&night.keeper.title, 24)).bold())
                    .with(text(format!("Rank {}", night.rank)).small().dim());
                let rules = night.rank_rules().rules.descriptions.iter().map(|(_, rule)| rule);
                line(Icon::from(&*night.keeper).sized(PICTURE_SIZE, PICTURE_SIZE), lines)
                    .tip(rules.fold(explain::keeper(&night.keeper), Tip::paragraph))
            });
        let charms = battle.battlefield.scenario.charms(&battle.progress.picks);
        let charms = charms.iter().map(|charm| {
            line(
                self.picture(charm, battle, PICTURE_SIZE).tip(self.tip(charm, battle)),
                self.summary(charm, battle),
            )
        });
        keeper.into_iter().chain(charms).collect()
    }

    /// Builds a charm's name with what it has earned and, between waves, its buttons.
    fn summary(&self, charm: &CharmKind, battle: &CurrentBattle) -> Element {
        let buttons = (*battle.phase == Phase::Waiting).then(|| {
            row()
                .no_shrink()
                .gap(4.0)
                .with_all(upgrade_button(charm, battle))
                .with_all(sell_button(charm, battle))
        });
        column().gap(3.0).with(self.name_and_earnings(charm, battle)).with_all(buttons)
    }

    /// Builds a charm's name and level, with what it has earned in the latest wave beneath.
    pub fn name_and_earnings(&self, charm: &CharmKind, battle: &CurrentBattle) -> Element {
        let latest = battle.history.wave_starts().last().map(|start| &start.progress);
        let has_played = |before: &&BattleProgress| {
            battle
                .battlefield
                .scenario
                .charms(&before.picks)
                .iter()
                .any(|other| other.name == charm.name)
        };
        let earned = latest.filter(has_played).map_or("Not tried yet".into(), |before| {
            let before = before
                .giver_records
                .get(&Giver::Charm(charm.name.clone()))
                .cloned()
                .unwrap_or_default();
            let earned = explain::earnings(&self.record(charm, battle).since(&before));
            let when = if *battle.phase == Phase::Waiting { "Last wave" } else { "This wave" };
            match earned {
                None if charm.is_passive() => "Always in effect".into(),
                earned => format!("{when}: {}", earned.unwrap_or("no damage".into())),
            }
        });
        let name = explain::charm_name(
            charm,
            battle.progress.charm_upgrades(&battle.battlefield.scenario, &charm.name),
        );
        column().clip().with(text(name).bold()).with(text(earned).small().dim().wrap())
    }

    /// Builds a charm's picture, which glows for a moment each time that the charm fires.
    pub fn picture(&mut self, charm: &CharmKind, battle: &CurrentBattle, size: f32) -> Element {
        let (firings, now) = (self.record(charm, battle).firings, self.time.elapsed_secs());
        let (last_firings, fired_at) =
            self.flashes.entry(charm.name.clone()).or_insert((firings, f32::NEG_INFINITY));
        // One flash ends before the next begins, so that a charm that fires all the time pulses.
        if std::mem::replace(last_firings, firings) < firings && now - *fired_at > FLASH_SECONDS {
            *fired_at = now;
        }
        let glow = if *battle.phase == Phase::Running {
            (1.0 - (now - *fired_at) / FLASH_SECONDS).max(0.0)
        } else {
            0.0
        };
        let color = theme::family_color(charm.families.first().copied()).with_alpha(0.8 * glow);
        let side = size - 4.0 * (1.0 - glow);
        let upgrades = battle.progress.charm_upgrades(&battle.battlefield.scenario, &charm.name);
        let badge = (upgrades > 0).then(|| {
            let badge = row().absolute().pad(2.0, 0.0).rounded(5.0).fill(theme::BACKDROP);
            badge
                .with(text(format!("+{upgrades}")).small().bold().color(theme::SIGHT))
                .style(|node| (node.right, node.bottom) = (px(0), px(0)))
        });
        row()
            .no_shrink()
            .size(size, size)
            .centred()
            .rounded(size)
            .fill(color)
            .with(Icon::from(charm).sized(side, side))
            .with_all(badge)
    }

    /// Builds a charm's tooltip, with what it has earned and counted.
    pub fn tip(&self, charm: &CharmKind, battle: &CurrentBattle) -> Tip {
        let record = self.record(charm, battle);
        let counters = record.counters.iter().map(|(name, &value)| {
            (elide(&words::capitalised(&sanitise(name)), 22), words::format_count(value.into()))
        });
        let lit = (charm.effects.asks_about_light() && *battle.phase == Phase::Waiting)
            .then(|| ("Lit now".into(), words::format_percent(self.lit.0)));
        let upgrades = battle.progress.charm_upgrades(&battle.battlefield.scenario, &charm.name);
        let strength = (upgrades > 0).then(|| {
            let strength = words::format_percent(CharmKind::strength_after(upgrades));
            format!("It has been upgraded, so its bonuses are {strength} of those above.")
        });
        let growth = charm
            .grown_damage(upgrades, &record.counters)
            .map(|times| ("Grown to".into(), format!("{} damage", words::format_change(times))));
        explain::charm(charm)
            .paragraphs(strength)
            .facts(growth)
            .facts(
                explain::earnings(&record)
                    .map(|earned| ("In all".into(), words::capitalised(&earned))),
            )
            .facts(counters)
            .facts(lit)
    }

    /// Returns what a charm has done so far, in the current wave too.
    fn record(&self, charm: &CharmKind, battle: &CurrentBattle) -> GiverRecord {
        self.effects.record_of_charm(&battle.battlefield.scenario, &charm.name)
    }
}

/// Builds the ring that stands for a slot with no charm.
pub(super) fn empty_slot(size: f32) -> Element {
    let ring = row().size(size - 8.0, size - 8.0).rounded(size).outline(theme::BORDER);
    row().no_shrink().size(size, size).centred().with(ring)
}
