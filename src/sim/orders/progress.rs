//! All that carries over from one wave to the next. A copy taken between waves is a checkpoint.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    geometry::Segment,
    level::{Drones, Level, Loadout, TurretKind, TurretPlacement},
    sim::core::{BarricadeId, TurretId},
};

/// What is paid back for something that has served in a wave, in percent.
const USED_REFUND: u64 = 70;

/// Lives and credits are kept as what was lost and spent, so that they follow an edited level.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Standing")]
pub struct BattleProgress {
    /// The wave in hand or waiting, from 0. Past the last once the level is won.
    pub wave: usize,
    pub lives_lost: u64,
    /// Paid, less refunded.
    pub spent: u64,
    /// The most that `spent` has been during a wave: what par is measured against.
    pub peak_spent: u64,
    pub tally: Tally,
    /// In the order of their ids.
    pub turrets: Vec<PlacedTurret>,
    pub barricades: Vec<Barricade>,
    /// The turrets that the level listed. They have the first ids.
    pub listed: Vec<TurretPlacement>,
    pub turrets_built: u32,
    pub barricades_built: u32,
}

/// Counted across waves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tally {
    pub ticks: u64,
    pub spawned: u64,
    pub killed: u64,
    pub leaked: u64,
    /// Of those leaked, the ones that cost no life.
    #[serde(default)]
    pub let_pass: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Emplacement")]
pub struct PlacedTurret {
    pub id: TurretId,
    #[serde(rename = "post")]
    pub placement: TurretPlacement,
    /// By name.
    pub upgrade: Option<String>,
    /// Added in a sandbox.
    pub extra_drones: u32,
    pub receipt: Receipt,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Barricade {
    pub id: BarricadeId,
    pub ends: [Vec2; 2],
    pub receipt: Receipt,
}

impl Barricade {
    pub fn line(&self) -> Segment {
        Segment::new(self.ends[0], self.ends[1])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    pub paid: u64,
    pub has_served: bool,
}

impl Receipt {
    pub fn refund(self) -> u64 {
        if self.has_served { self.paid.saturating_mul(USED_REFUND) / 100 } else { self.paid }
    }
}

impl BattleProgress {
    /// The level as its file describes it, before `wave` and with the pay of those before.
    pub fn new(level: &Level, wave: usize) -> Self {
        let turrets = level
            .turrets
            .iter()
            .zip(0..)
            .map(|(placement, id)| PlacedTurret::new(TurretId(id), placement.clone()))
            .collect();
        Self { wave, turrets, listed: level.turrets.clone(), ..default() }
    }

    /// None where they are unlimited.
    pub fn lives(&self, level: &Level) -> Option<u64> {
        level.lives.map(|lives| u64::from(lives).saturating_sub(self.lives_lost))
    }

    pub fn credits(&self, level: &Level) -> u64 {
        let pay: u64 = level.waves.iter().take(self.wave).map(|wave| u64::from(wave.pay)).sum();
        (u64::from(level.credits) + pay).saturating_sub(self.spent)
    }

    /// What a win from here would earn: one for it, one for no life lost, and one for that within par.
    pub fn medals(&self, level: &Level) -> u8 {
        let is_clean = self.lives_lost == 0;
        1 + u8::from(is_clean)
            + u8::from(is_clean && level.par.is_none_or(|par| self.peak_spent <= par.into()))
    }

    /// The first that the level lists. It starts waves, and cannot be sold.
    pub fn home(&self) -> Option<TurretId> {
        (!self.listed.is_empty()).then_some(TurretId(0))
    }

    pub fn next_turret(&self) -> TurretId {
        TurretId(self.listed.len() as u32 + self.turrets_built)
    }

    pub fn turret(&self, id: TurretId) -> Option<&PlacedTurret> {
        self.turrets.iter().find(|turret| turret.id == id)
    }

    pub fn barricade(&self, id: BarricadeId) -> Option<&Barricade> {
        self.barricades.iter().find(|barricade| barricade.id == id)
    }

    pub fn barricade_lines(&self) -> Vec<Segment> {
        self.barricades.iter().map(Barricade::line).collect()
    }

    /// Notes that all which stands is in a wave.
    pub(super) fn serve(&mut self) {
        self.peak_spent = self.peak_spent.max(self.spent);
        let receipts = self.turrets.iter_mut().map(|turret| &mut turret.receipt);
        for receipt in
            receipts.chain(self.barricades.iter_mut().map(|barricade| &mut barricade.receipt))
        {
            receipt.has_served = true;
        }
    }
}

impl PlacedTurret {
    pub fn new(id: TurretId, placement: TurretPlacement) -> Self {
        Self { id, placement, upgrade: None, extra_drones: 0, receipt: Receipt::default() }
    }

    pub fn kind<'a>(&self, level: &'a Level) -> Option<&'a Arc<TurretKind>> {
        level.units.turrets.get(&self.placement.kind)
    }

    /// With its upgrade and extra drones. A kind that has no drones borrows those of one that has.
    pub fn loadout(&self, level: &Level) -> Option<Arc<Loadout>> {
        let kind = self.kind(level)?;
        let upgrade =
            kind.upgrades.iter().find(|upgrade| Some(&upgrade.name) == self.upgrade.as_ref());
        let loadout = upgrade.map_or(&kind.loadout, |upgrade| &upgrade.loadout);
        if self.extra_drones == 0 {
            return Some(loadout.clone());
        }
        let model = loadout
            .drones
            .or_else(|| level.units.turrets.values().find_map(|kind| kind.loadout.drones));
        let drones = model.map(|model| Drones {
            count: loadout.drone_count() as u32 + self.extra_drones,
            ..model
        });
        Some(Arc::new(Loadout { drones, ..Loadout::clone(loadout) }))
    }
}
