//! What the build bar offers, and what taking a card does.

use bevy::prelude::*;

use super::selection::{Selection, Tool};
use crate::{
    game::{core::Screen, input::Action, session::order},
    level::Level,
    sim::{
        core::{Battlefield, Phase},
        orders::{BattleProgress, Order, PlacedTurret},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(use_card.run_if(in_state(Screen::Play)));
}

/// One of the build bar's cards.
#[derive(Clone)]
pub enum Card {
    Tool(Tool),
    /// By kind, in a sandbox.
    AddTroop(String),
    AddDrone,
}

impl Card {
    /// In the order of their number keys.
    pub fn all(level: &Level) -> Vec<Self> {
        let turrets = level.shop.iter().map(|kind| Tool::Turret(kind.name.clone()));
        let mut cards: Vec<_> = turrets
            .chain((level.barricades > 0).then_some(Tool::Barricade))
            .map(Self::Tool)
            .collect();
        if level.sandbox {
            let mut kinds: Vec<_> =
                level.waves.iter().flat_map(|wave| &wave.groups).map(|group| group.troop).collect();
            kinds.sort_unstable();
            kinds.dedup();
            let names = kinds.into_iter().map(|kind| &level.units.troop(kind).name).take(8);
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

fn use_card(
    action: On<Action>,
    mut commands: Commands,
    mut selection: ResMut<Selection>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
) {
    let Action::UseCard(index) = *action else { return };
    let level = &battlefield.level;
    match Card::all(level).into_iter().nth(index) {
        Some(Card::Tool(tool)) => {
            let tool = Some(tool).filter(|tool| selection.tool.as_ref() != Some(tool));
            *selection = Selection { tool, selected: selection.selected, ..default() };
        }
        Some(Card::AddTroop(kind)) => {
            if *phase == Phase::Waiting {
                commands.trigger(Action::StartWave);
            }
            commands.queue(order(Order::AddTroop { kind, at: None }));
        }
        Some(Card::AddDrone) => {
            // To the selected turret if it has drones, or else to one that has, or else to it anyway.
            let has_drones = |turret: &&PlacedTurret| {
                turret.loadout(level).is_some_and(|loadout| loadout.drones.is_some())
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
