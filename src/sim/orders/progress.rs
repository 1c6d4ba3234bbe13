//! All that carries over from one wave to the next. A copy taken between waves is a checkpoint.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Order, TimedOrder};
use crate::{
    geometry::Segment,
    level::{Drones, LensKind, Level, Loadout, Material, TurretKind, TurretPlacement},
    sim::core::{BarricadeId, Offer, Pick, Scenario, TurretId},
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
    /// In the wave in hand, so a checkpoint has none.
    #[serde(skip)]
    pub flares_used: u32,
    /// The offers that have been taken, at most one before each wave. A save holds them as orders, and
    /// [`Self::restore_picks`] reads them back.
    #[serde(skip)]
    pub picks: Vec<Pick>,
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

impl Tally {
    pub fn on_field(self) -> u64 {
        self.spawned.saturating_sub(self.killed).saturating_sub(self.leaked)
    }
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

/// A wall or a mirror that the player has put up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Barricade {
    pub id: BarricadeId,
    #[serde(default)]
    pub material: Material,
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
    pub fn lives(&self, scenario: &Scenario) -> Option<u64> {
        scenario.supplies(&self.picks).lives.map(|lives| lives.saturating_sub(self.lives_lost))
    }

    pub fn credits(&self, scenario: &Scenario) -> u64 {
        let pay: u64 = scenario.waves.iter().take(self.wave).map(|wave| u64::from(wave.pay)).sum();
        (scenario.supplies(&self.picks).credits + pay).saturating_sub(self.spent)
    }

    /// Returns the offers that can be picked now. A wave's offers close once one of them is taken.
    pub fn open_offers<'a>(&self, scenario: &'a Scenario) -> &'a [Offer] {
        let has_picked = self.picks.iter().any(|pick| pick.wave == self.wave);
        if has_picked { &[] } else { scenario.offers_before(self.wave) }
    }

    /// Fills in the picks of a checkpoint that was read from a save, from the battle's `orders`.
    pub fn restore_picks(&mut self, orders: &[TimedOrder]) {
        self.picks = Vec::from_iter(orders.iter().filter_map(|timed| match timed.order {
            Order::Pick { offer } => {
                let wave = (timed.wave as usize).checked_sub(1)?;
                (wave <= self.wave).then_some(Pick { wave, offer })
            }
            _ => None,
        }));
        self.picks.sort_by_key(|pick| pick.wave);
        self.picks.dedup_by_key(|pick| pick.wave);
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

    pub fn barricade_lines(&self) -> Vec<(Material, Segment)> {
        self.barricades.iter().map(|barricade| (barricade.material, barricade.line())).collect()
    }

    /// The receipts of all that stands.
    pub fn receipts(&self) -> impl Iterator<Item = Receipt> {
        self.turrets.iter().map(|it| it.receipt).chain(self.barricades.iter().map(|it| it.receipt))
    }

    /// What all that stands would sell for.
    pub fn worth(&self) -> u64 {
        self.receipts().map(Receipt::refund).fold(0, u64::saturating_add)
    }

    /// How many more of `material` may be put up.
    pub fn spare(&self, scenario: &Scenario, material: Material) -> u32 {
        let standing = self.barricades.iter().filter(|it| it.material == material).count();
        scenario.supplies(&self.picks).max_standing(material).saturating_sub(standing as u32)
    }

    pub fn flares_left(&self, scenario: &Scenario) -> u32 {
        scenario.supplies(&self.picks).flares.saturating_sub(self.flares_used)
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

    /// An index into its kind's upgrades.
    pub fn upgrade_index(&self, level: &Level) -> Option<usize> {
        let name = self.upgrade.as_ref()?;
        self.kind(level)?.upgrades.iter().position(|upgrade| &upgrade.name == name)
    }

    /// In the order of their names, so that it cannot matter which was fitted first.
    pub fn lenses(&self, level: &Level) -> Vec<Arc<LensKind>> {
        let known = self.placement.lenses.iter().filter_map(|name| level.units.lenses.get(name));
        let mut lenses: Vec<_> = known.cloned().collect();
        lenses.sort_by(|a, b| a.name.cmp(&b.name));
        lenses
    }

    /// Returns the turret's numbers. This is the one place where they are worked out, in this order: its
    /// kind, its upgrade, its lenses, and then any drones added in a sandbox. A kind that has no drones
    /// borrows the model of a kind that has.
    pub fn loadout(&self, level: &Level) -> Option<Arc<Loadout>> {
        let kind = self.kind(level)?;
        let mut loadout = match self.upgrade_index(level) {
            Some(index) => Arc::new(kind.loadout.upgraded(&kind.upgrades[index].effects)),
            None => kind.loadout.clone(),
        };
        for lens in self.lenses(level) {
            lens.apply(Arc::make_mut(&mut loadout));
        }
        if self.extra_drones > 0 {
            let borrowed = || level.units.turrets.values().find_map(|kind| kind.loadout.drones);
            let count = loadout.drone_count() as u32 + self.extra_drones;
            Arc::make_mut(&mut loadout).drones =
                loadout.drones.or_else(borrowed).map(|model| Drones { count, ..model });
        }
        Some(loadout)
    }
}
