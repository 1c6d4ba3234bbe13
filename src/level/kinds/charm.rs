//! Kinds of charm. A charm changes the whole defence for as long as the player has it.

use std::sync::Arc;

use super::{Armament, Family, GivenEffects};
pub use crate::level::format::Stroke;

/// What each upgrade adds to a charm's benefits, as a share of what they first were.
const STRENGTH_PER_UPGRADE: f32 = 0.5;

/// A kind of charm: its look, its price and what it does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CharmKind {
    /// The name that files and orders use.
    pub name: String,
    /// The name that players see.
    pub title: String,
    pub description: String,
    /// The families that the charm belongs to. The first gives it its frame and colour.
    pub families: Vec<Family>,
    /// The price in credits.
    pub cost: u32,
    pub picture: Arc<[Stroke]>,
    pub effects: GivenEffects,
    /// What buying the charm gives. The player keeps it even if the charm is sold.
    pub gifts: Gifts,
    /// The charm is offered only if a turret that uses one of these is on sale, or if this is
    /// empty.
    pub needs: Vec<Armament>,
    /// Whether the charm is offered only to a player who may lay mirrors.
    pub needs_mirrors: bool,
    /// The charm is offered only while at least this many waves are still to come.
    pub needs_waves: usize,
    /// The charm is offered only to a player who has this many others of its first family. It is
    /// then offered at once.
    pub needs_family: usize,
    /// How many re-aims the charm adds to each wave. It may be negative.
    pub reaims: i32,
}

impl CharmKind {
    /// Returns what a charm's benefits are multiplied by after this many `upgrades`.
    pub fn strength_after(upgrades: u8) -> f32 {
        1.0 + STRENGTH_PER_UPGRADE * f32::from(upgrades)
    }

    /// Returns the charm's effects after this many `upgrades`.
    pub fn effects_after(&self, upgrades: u8) -> GivenEffects {
        match upgrades {
            0 => self.effects.clone(),
            _ => self.effects.strengthened(Self::strength_after(upgrades)),
        }
    }
}

/// What a charm or a keeper gives the player for good.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gifts {
    /// The names of the kinds of turret that go on sale.
    pub turrets: Vec<String>,
    /// How many more of the player's mirrors may stand at once.
    pub mirrors: u32,
    /// How many more barricades may stand at once.
    pub barricades: u32,
    /// How many more flares may be lit in each wave.
    pub flares: u32,
    pub credits: u32,
}
