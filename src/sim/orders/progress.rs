//! The state that carries over from one wave to the next. A copy taken between waves is a
//! checkpoint.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{MarketState, Neighbourhood};
use crate::{
    geometry::Segment,
    level::{
        Drones, LensKind, Level, Loadout, Material, Terrain, TurretKind, TurretPlacement,
        format::is_default, limits,
    },
    sim::core::{BarricadeId, Counters, GiverRecords, Pick, Scenario, TurretId},
};

/// The percentage of its price that is refunded for a turret or barricade that has been used in a
/// wave.
const USED_REFUND_PERCENT: u64 = 70;

/// The state that carries over between waves: what the player has built, spent and lost.
///
/// It stores the lives lost and credits spent rather than what remains, so that it stays valid when
/// the level is edited.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Standing")]
pub struct BattleProgress {
    /// The current wave, or the next one between waves, counting from 0. It is past the last wave
    /// once the level is won.
    pub wave: usize,
    /// The lives lost over all waves so far.
    pub lives_lost: u64,
    /// The credits spent, minus refunds.
    pub spent: u64,
    /// The credits that effects, interest and unused re-aims have paid, minus any that have been
    /// taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earned: i64,
    /// The highest value of `spent` during any wave. This is what is compared with the level's par.
    pub peak_spent: u64,
    pub tally: Tally,
    /// The turrets on the field, in order of id.
    pub turrets: Vec<PlacedTurret>,
    /// The player's walls and mirrors that are standing.
    pub barricades: Vec<Barricade>,
    /// The turrets that the level's file listed. They have the lowest ids.
    #[serde(rename = "listed")]
    pub level_turrets: Vec<TurretPlacement>,
    /// How many turrets the player has built, including any since sold.
    pub turrets_built: u32,
    /// How many walls and mirrors the player has built, including any since dismantled.
    pub barricades_built: u32,
    /// How many flares have been lit in the current wave. It is always 0 in a checkpoint, so it is
    /// not saved.
    #[serde(skip)]
    pub flares_used: u32,
    /// The offers that have been taken, earliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub picks: Vec<Pick>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub market: MarketState,
    /// How many turrets have been re-aimed for the current wave, where that is limited.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reaims_used: u32,
    /// What the charms, the keeper and the rank had done when the last wave ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub giver_records: GiverRecords,
}

/// Running totals of ticks and troops, across all the waves of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tally {
    /// How many ticks of waves have been played.
    pub ticks: u64,
    /// How many troops have entered the field, including offspring. It is also the next troop's id.
    pub spawned: u64,
    pub killed: u64,
    /// How many troops have reached their exit, whether or not they cost a life.
    pub leaked: u64,
    /// How many of the leaked troops cost no lives.
    #[serde(default)]
    pub let_pass: u64,
}

impl Tally {
    /// Returns how many troops are on the field now.
    pub fn on_field(self) -> u64 {
        self.spawned.saturating_sub(self.killed).saturating_sub(self.leaked)
    }
}

/// The saved state of one turret: its placement, upgrade and cost. The `Turret` component is built
/// from this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Emplacement")]
pub struct PlacedTurret {
    pub id: TurretId,
    /// The turret's kind, position, aim, priority and lenses.
    #[serde(rename = "post")]
    pub placement: TurretPlacement,
    /// The name of the turret's upgrade, if it has one.
    pub upgrade: Option<String>,
    /// How many drones have been added to the turret in a sandbox.
    pub extra_drones: u32,
    /// The turret's counters, as they were when the last wave ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: Counters,
    /// The wave in or before which the turret was built or last re-aimed, counting from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aimed_in_wave: usize,
    /// What the player paid for the turret, which determines its refund.
    pub receipt: Receipt,
}

/// A wall or a mirror that the player has put up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Barricade {
    pub id: BarricadeId,
    #[serde(default)]
    pub material: Material,
    /// The positions of its two ends on the field.
    pub ends: [Vec2; 2],
    /// What the player paid for it, which determines its refund.
    pub receipt: Receipt,
}

impl Barricade {
    /// Returns the segment between its two ends.
    pub fn line(&self) -> Segment {
        Segment::new(self.ends[0], self.ends[1])
    }
}

/// What the player paid for a turret or barricade, which determines its refund.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    /// The credits paid, including any upgrade and lenses.
    pub paid: u64,
    /// Whether the item has been on the field during a wave, which reduces its refund.
    pub has_served: bool,
}

impl Receipt {
    /// Returns the credits refunded on selling the item: the full price, or less once it has been
    /// used in a wave.
    pub fn refund(self) -> u64 {
        if self.has_served {
            self.paid.saturating_mul(USED_REFUND_PERCENT) / 100
        } else {
            self.paid
        }
    }
}

impl BattleProgress {
    /// Returns the progress of a new battle that starts at `wave`, with only the level's own
    /// turrets. The player gets the pay of all earlier waves.
    pub fn new(level: &Level, wave: usize) -> Self {
        let turrets = level
            .turrets
            .iter()
            .zip(0..)
            .map(|(placement, id)| PlacedTurret::new(TurretId(id), placement.clone()))
            .collect();
        Self { wave, turrets, level_turrets: level.turrets.clone(), ..default() }
    }

    /// Returns the lives that remain, or `None` if lives are unlimited.
    pub fn lives(&self, scenario: &Scenario) -> Option<u64> {
        scenario.supplies(&self.picks).lives.map(|lives| lives.saturating_sub(self.lives_lost))
    }

    /// Returns the credits that the player can spend now.
    pub fn credits(&self, scenario: &Scenario) -> u64 {
        let pay: u64 = scenario.waves.iter().take(self.wave).map(|wave| u64::from(wave.pay)).sum();
        let income =
            (scenario.supplies(&self.picks).credits + pay).saturating_add_signed(self.earned);
        income.saturating_sub(self.spent)
    }

    /// Adds the `credits` that an effect pays. If they are negative, it takes no more than the
    /// player has.
    pub fn earn(&mut self, scenario: &Scenario, credits: i64) {
        let credits =
            if credits < 0 { credits.max(-(self.credits(scenario) as i64)) } else { credits };
        self.earned = self.earned.saturating_add(credits).min(limits::MAX_EARNINGS);
    }

    /// Settles the accounts of a wave that has been cleared, and moves on to the next.
    pub fn finish_wave(&mut self, scenario: &Scenario) {
        let income =
            scenario.market.income(self.credits(scenario), self.reaims_left(scenario).unwrap_or(0));
        let debt = std::mem::take(&mut self.market.debt);
        (self.wave, self.flares_used, self.reaims_used) = (self.wave + 1, 0, 0);
        self.earn(scenario, (income as i64).saturating_sub_unsigned(debt));
    }

    /// Returns how many medals a win would earn: one for winning, a second for losing no lives, and
    /// a third for also staying within par.
    pub fn medals(&self, level: &Level) -> u8 {
        let is_flawless = self.lives_lost == 0;
        1 + u8::from(is_flawless)
            + u8::from(is_flawless && level.par.is_none_or(|par| self.peak_spent <= par.into()))
    }

    /// Returns the home turret, which is the first that the level lists. It starts waves, and
    /// cannot be sold.
    pub fn home_turret(&self) -> Option<TurretId> {
        (!self.level_turrets.is_empty()).then_some(TurretId(0))
    }

    /// Returns the id that the next turret to be built will have.
    pub fn next_turret_id(&self) -> TurretId {
        TurretId(self.level_turrets.len() as u32 + self.turrets_built)
    }

    pub fn turret(&self, id: TurretId) -> Option<&PlacedTurret> {
        self.turrets.iter().find(|turret| turret.id == id)
    }

    pub fn barricade(&self, id: BarricadeId) -> Option<&Barricade> {
        self.barricades.iter().find(|barricade| barricade.id == id)
    }

    /// Returns the material and line segment of each of the player's walls and mirrors.
    pub fn barricade_lines(&self) -> Vec<(Material, Segment)> {
        self.barricades.iter().map(|barricade| (barricade.material, barricade.line())).collect()
    }

    /// Returns the terrain of the current wave: the map, its timed walls and the player's own.
    pub fn terrain(&self, level: &Level) -> Arc<Terrain> {
        level.map.terrain(self.wave, &self.barricade_lines())
    }

    /// Returns the receipt of every turret and barricade on the field.
    pub fn receipts(&self) -> impl Iterator<Item = Receipt> {
        self.turrets
            .iter()
            .map(|turret| turret.receipt)
            .chain(self.barricades.iter().map(|barricade| barricade.receipt))
    }

    /// Returns the total refund for selling every turret and barricade.
    pub fn total_refund(&self) -> u64 {
        self.receipts().map(Receipt::refund).fold(0, u64::saturating_add)
    }

    /// Returns how many more barricades of `material` the player may build.
    pub fn barricades_left(&self, scenario: &Scenario, material: Material) -> u32 {
        let standing_count =
            self.barricades.iter().filter(|barricade| barricade.material == material).count();
        scenario.supplies(&self.picks).max_standing(material).saturating_sub(standing_count as u32)
    }

    /// Returns how many more flares the player may light in the current wave.
    pub fn flares_left(&self, scenario: &Scenario) -> u32 {
        scenario.supplies(&self.picks).flares.saturating_sub(self.flares_used)
    }

    /// Marks every turret and barricade as used in a wave, and updates `peak_spent`.
    pub(super) fn mark_all_used(&mut self) {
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
    /// Returns a turret with no upgrade, for which nothing has been paid.
    pub fn new(id: TurretId, placement: TurretPlacement) -> Self {
        Self {
            id,
            placement,
            upgrade: None,
            extra_drones: 0,
            counters: Counters::new(),
            aimed_in_wave: 0,
            receipt: Receipt::default(),
        }
    }

    /// Returns the turret's kind, or `None` if the battle has no kind of that name.
    pub fn kind<'a>(&self, scenario: &'a Scenario) -> Option<&'a Arc<TurretKind>> {
        scenario.units.turrets.get(&self.placement.kind)
    }

    /// Returns the index of the turret's upgrade among its kind's upgrades, if it has one.
    pub fn upgrade_index(&self, scenario: &Scenario) -> Option<usize> {
        let name = self.upgrade.as_ref()?;
        self.kind(scenario)?.upgrades.iter().position(|upgrade| &upgrade.name == name)
    }

    /// Returns the turret's lenses, sorted by name so that the order of fitting cannot matter.
    pub fn lenses(&self, scenario: &Scenario) -> Vec<Arc<LensKind>> {
        let known = self.placement.lenses.iter().filter_map(|name| scenario.units.lenses.get(name));
        let mut lenses: Vec<_> = known.cloned().collect();
        lenses.sort_by(|a, b| a.name.cmp(&b.name));
        lenses
    }

    /// Returns the turret's stats as they would be with no neighbours, or `None` if its kind is
    /// unknown.
    pub fn loadout(&self, scenario: &Scenario) -> Option<Arc<Loadout>> {
        Neighbourhood::default().loadout_of(scenario, self)
    }

    /// Returns the turret's stats before any modifier. They are computed in this order: kind,
    /// upgrade, lenses, given effects, and then any drones added in a sandbox. A kind without
    /// drones borrows the drone stats of a kind that has them.
    pub(super) fn own_loadout(&self, scenario: &Scenario) -> Option<Arc<Loadout>> {
        let kind = self.kind(scenario)?;
        let mut loadout = match self.upgrade_index(scenario) {
            Some(index) => Arc::new(kind.loadout.upgraded(&kind.upgrades[index].effects)),
            None => kind.loadout.clone(),
        };
        for lens in self.lenses(scenario) {
            lens.apply(Arc::make_mut(&mut loadout));
        }
        if !scenario.turret_effects.is_empty() {
            Arc::make_mut(&mut loadout).effects.extend(&scenario.turret_effects);
        }
        if self.extra_drones > 0 {
            let fallback_drones =
                || scenario.units.turrets.values().find_map(|kind| kind.loadout.drones);
            let count = loadout.drone_count() as u32 + self.extra_drones;
            Arc::make_mut(&mut loadout).drones =
                loadout.drones.or_else(fallback_drones).map(|stats| Drones { count, ..stats });
        }
        Some(loadout)
    }
}
