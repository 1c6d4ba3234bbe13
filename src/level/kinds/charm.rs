//! Kinds of charm. A charm changes the whole defence for as long as the player has it.

use std::{collections::BTreeMap, sync::Arc};

use super::{Armament, Circumstances, Family, GivenEffects, GiverId, Per, Stat, TurretFacts};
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
    /// then offered at once, and again every few markets.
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

    /// Returns what the charm multiplies damage by, now that its `counters` have these values.
    /// `None` if its damage does not grow with a counter.
    pub fn grown_damage(&self, upgrades: u8, counters: &BTreeMap<Arc<str>, u32>) -> Option<f32> {
        let modifiers = self.effects_after(upgrades).turrets.modifiers.into_iter();
        let growing = modifiers.filter(|modifier| {
            modifier.stat == Stat::Damage
                && modifier
                    .scaling
                    .as_ref()
                    .is_some_and(|scaling| matches!(scaling.per, Per::Counter(_)))
        });
        growing
            .map(|modifier| modifier.change_in(&CountersOnly(counters)).times)
            .reduce(|a, b| a * b)
    }

    /// Returns whether the charm only changes numbers other than damage, so that it never fires and
    /// is credited with nothing.
    pub fn is_passive(&self) -> bool {
        [&self.effects.turrets, &self.effects.troops].iter().all(|effects| {
            effects.triggered.is_empty()
                && effects
                    .modifiers
                    .iter()
                    .all(|modifier| !matches!(modifier.stat, Stat::Damage | Stat::DamageTaken))
        })
    }
}

/// The circumstances of a charm that is considered apart from any turret.
struct CountersOnly<'a>(&'a BTreeMap<Arc<str>, u32>);

impl Circumstances for CountersOnly<'_> {
    fn counter(&self, name: &str, _: Option<GiverId>) -> u32 {
        self.0.get(name).copied().unwrap_or_default()
    }

    fn turret_facts(&self) -> TurretFacts {
        TurretFacts::default()
    }

    fn turrets_within(&self, _: f32) -> usize {
        0
    }

    fn waves_cleared(&self) -> usize {
        0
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
