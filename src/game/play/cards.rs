//! What the build bar offers, and what taking a card does.

use bevy::prelude::*;

use super::{
    Hand, Tool,
    commands::{order, selected, start},
};
use crate::{
    level::Level,
    sim::{Order, Phase, Stage, Standing, standing::Emplacement},
};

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

pub fn use_card(world: &mut World, index: usize) {
    let level = world.resource::<Stage>().level.clone();
    match Card::all(&level).into_iter().nth(index) {
        Some(Card::Tool(tool)) => {
            let mut hand = world.resource_mut::<Hand>();
            *hand = Hand {
                tool: Some(tool).filter(|tool| hand.tool.as_ref() != Some(tool)),
                selected: hand.selected,
                ..default()
            };
        }
        Some(Card::AddTroop(kind)) => {
            if *world.resource::<Phase>() == Phase::Waiting {
                start(world);
            }
            order(world, Order::AddTroop { kind, at: None });
        }
        Some(Card::AddDrone) => {
            // To the selected turret if it has drones, or else to one that has, or else to it anyway.
            let has_drones = |turret: &Emplacement| {
                turret.loadout(&level).is_some_and(|loadout| loadout.drones.is_some())
            };
            let hive = selected(world)
                .into_iter()
                .chain(world.resource::<Standing>().turrets.iter().cloned())
                .find(has_drones);
            if let Some(hive) = hive.or(selected(world)) {
                order(world, Order::AddDrone { turret: hive.id });
            }
        }
        None => {}
    }
}
