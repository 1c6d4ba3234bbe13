//! The cards that the build bar offers, and what happens when one is chosen.

use std::{collections::BTreeMap, ops::Range};

use bevy::prelude::*;

use super::selection::{Selection, Tool};
use crate::{
    game::{core::Screen, input::Action, session::order},
    level::Material,
    sim::{
        core::{Battlefield, Phase, Pick, Scenario},
        orders::{BattleProgress, Order, PlacedTurret},
    },
};

/// The build bar slots of the built-in turret kinds, in the order that the campaign introduces
/// them. Level hints refer to these slots' keys.
const BUILT_IN_SLOTS: [(&str, usize); 4] =
    [("sentry", 0), ("beacon", 1), ("lance", 2), ("hive", 4)];
/// The barricade's slot in the build bar, counting from 0.
const BARRICADE_SLOT: usize = 3;
/// The mortar's kind name and slot. The slot is reserved only on a level that sells mortars.
const MORTAR_SLOT: (&str, usize) = ("mortar", 5);
/// The mirror's slot, which is reserved only on a level that sells mirrors.
const MIRROR_SLOT: usize = 6;
/// The slots available to turret kinds that a player adds, except any that the mortar or mirror
/// uses.
const SPARE_SLOTS: Range<usize> = 5..9;
/// The flare's slot. It sorts last, and has its own key instead of a number key.
const FLARE_SLOT: usize = usize::MAX;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(use_card.run_if(in_state(Screen::Play)));
}

/// One of the build bar's cards.
#[derive(Clone)]
pub enum BuildCard {
    /// Picks up a turret, barricade, mirror or flare, to place on the field.
    Tool(Tool),
    /// Adds a troop of the named kind. Offered only in a sandbox level.
    AddTroop(String),
    /// Gives a turret one more drone. Offered only in a sandbox level.
    AddDrone,
}

impl BuildCard {
    /// Returns every card on offer with its slot, sorted by slot. A slot past the number
    /// keys has no key.
    pub fn all(scenario: &Scenario, picks: &[Pick]) -> Vec<(usize, Self)> {
        let (mut placed, mut unplaced) = (BTreeMap::new(), Vec::new());
        for card in Self::offered(scenario, picks) {
            match card.fixed_slot(scenario, picks) {
                Some(slot) => drop(placed.insert(slot, card)),
                None => unplaced.push(card),
            }
        }
        let free_slots: Vec<usize> =
            (0..).filter(|slot| !placed.contains_key(slot)).take(unplaced.len()).collect();
        placed.extend(free_slots.into_iter().zip(unplaced));
        placed.into_iter().collect()
    }

    /// Returns the action that chooses the card in `slot`.
    pub fn action(slot: usize) -> Action {
        if slot == FLARE_SLOT { Action::TakeFlare } else { Action::UseCard(slot) }
    }

    /// Returns the slot that this card keeps from level to level, or None if it takes any free
    /// slot. Kinds that a player adds follow the built-in ones, in order of name.
    fn fixed_slot(&self, scenario: &Scenario, picks: &[Pick]) -> Option<usize> {
        let Self::Tool(tool) = self else { return None };
        let name = match tool {
            Tool::Turret(name) => name,
            Tool::Barricade(Material::Mirror) => return Some(MIRROR_SLOT),
            Tool::Barricade(_) => return Some(BARRICADE_SLOT),
            Tool::Flare => return Some(FLARE_SLOT),
        };
        let has_mirrors = scenario.supplies(picks).mirrors > 0;
        let for_sale = scenario.turrets_for_sale(picks);
        let is_for_sale = |name: &str| for_sale.iter().any(|kind| kind.name == name);
        let has_mortar = is_for_sale(MORTAR_SLOT.0);
        let is_taken =
            |slot| slot == MORTAR_SLOT.1 && has_mortar || slot == MIRROR_SLOT && has_mirrors;
        let built_in = BUILT_IN_SLOTS.into_iter().chain([MORTAR_SLOT]);
        // The built-in relay takes one of the spare slots, but only where it is for sale.
        let kinds = scenario
            .units
            .turrets
            .keys()
            .map(String::as_str)
            .filter(|&kind| kind != "relay" || is_for_sale(kind));
        let custom =
            kinds.filter(|&kind| built_in.clone().all(|(built_in_kind, _)| built_in_kind != kind));
        let mut slots =
            built_in.clone().chain(custom.zip(SPARE_SLOTS.filter(|&slot| !is_taken(slot))));
        slots.find(|(kind, _)| kind == name).map(|(_, slot)| slot)
    }

    /// Returns the cards on offer, without their slots.
    fn offered(scenario: &Scenario, picks: &[Pick]) -> Vec<Self> {
        let (level, supplies) = (&scenario.level, scenario.supplies(picks));
        let turrets = scenario
            .turrets_for_sale(picks)
            .into_iter()
            .map(|kind| Tool::Turret(kind.name.clone()));
        let mut cards: Vec<_> = turrets
            .chain(
                Material::ALL
                    .into_iter()
                    .filter(|&material| supplies.max_standing(material) > 0)
                    .map(Tool::Barricade),
            )
            .chain((supplies.flares > 0).then_some(Tool::Flare))
            .map(Self::Tool)
            .collect();
        if level.sandbox {
            let mut kinds: Vec<_> = scenario
                .waves
                .iter()
                .flat_map(|wave| &wave.groups)
                .map(|group| group.troop)
                .collect();
            kinds.sort_unstable();
            kinds.dedup();
            let names = kinds.into_iter().map(|kind| &scenario.units.troop(kind).name).take(8);
            cards.extend(
                names
                    .cloned()
                    .map(Self::AddTroop)
                    .chain((!level.turrets.is_empty()).then_some(Self::AddDrone)),
            );
        }
        cards
    }
}

/// Handles a chosen card: picks up its tool (or puts it down if already held), or adds a sandbox
/// troop or drone.
fn use_card(
    action: On<Action>,
    mut commands: Commands,
    mut selection: ResMut<Selection>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
) {
    if !matches!(*action, Action::UseCard(_) | Action::TakeFlare) {
        return;
    }
    let scenario = &battlefield.scenario;
    match BuildCard::all(&battlefield.scenario, &progress.picks)
        .into_iter()
        .find(|&(slot, _)| BuildCard::action(slot) == *action)
        .map(|(_, card)| card)
    {
        Some(BuildCard::Tool(tool)) => {
            let tool = Some(tool).filter(|tool| selection.tool.as_ref() != Some(tool));
            *selection = Selection { tool, selected: selection.selected, ..default() };
        }
        Some(BuildCard::AddTroop(kind)) => {
            if *phase == Phase::Waiting {
                commands.trigger(Action::StartWave);
            }
            commands.queue(order(Order::AddTroop { kind, at: None }));
        }
        Some(BuildCard::AddDrone) => {
            // Prefer the selected turret if it has drones, then any turret with drones, then the
            // selected turret anyway.
            let has_drones = |turret: &&PlacedTurret| {
                turret.loadout(scenario).is_some_and(|loadout| loadout.drones.is_some())
            };
            let selected = selection.placed_turret(&progress);
            if let Some(hive) =
                selected.into_iter().chain(&progress.turrets).find(has_drones).or(selected)
            {
                commands.queue(order(Order::AddDrone { turret: hive.id }));
            }
        }
        None => {}
    }
}
