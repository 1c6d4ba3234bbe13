//! Checks orders, charges for them and applies them to `BattleProgress`.

use std::collections::HashSet;

use bevy::prelude::*;

use super::{
    order::Order,
    progress::{Barricade, BattleProgress, PlacedTurret, Receipt},
    refusal::Refusal,
    undo::UndoRecord,
};
use crate::{
    geometry::Segment,
    level::{ClosedLeg, Level, Material, TurretPlacement, Units, limits},
    sim::core::{BarricadeId, Phase, Scenario, TurretId},
};

/// Minimum distance between two turrets' centres.
pub const MIN_TURRET_SPACING: f32 = 48.0;
/// Minimum distance from a turret's centre to a wall, rock or barricade.
const MIN_TURRET_CLEARANCE: f32 = 10.0;
/// Minimum distance from a flare to an obstacle. A flare any nearer would be on the obstacle, and
/// see nothing.
const MIN_FLARE_CLEARANCE: f32 = 0.01;

/// Checks that a barricade of `material` along `line` leaves enough room for a turret at `at`.
pub fn check_turret_distance(
    units: &Units,
    material: Material,
    line: Segment,
    at: Vec2,
) -> Result<(), Refusal> {
    let required = units.barricade_of(material).turret_distance;
    match line.distance(at) {
        distance if distance < required => Err(Refusal::MirrorTooClose(required.ceil() as u32)),
        distance if distance < MIN_TURRET_CLEARANCE => Err(Refusal::TurretInTheWay),
        _ => Ok(()),
    }
}

impl BattleProgress {
    /// Returns a copy of this progress with `order` applied, or the reason that the order is
    /// refused.
    pub fn with_order(
        &self,
        order: &Order,
        scenario: &Scenario,
        phase: Phase,
    ) -> Result<Self, Refusal> {
        let mut next = self.clone();
        next.apply_order(order, scenario, phase).map(|_| next)
    }

    /// Returns a copy of this progress with all of `orders` applied between waves, or the first
    /// refusal.
    pub fn with_orders<'a>(
        &self,
        orders: impl IntoIterator<Item = &'a Order>,
        scenario: &Scenario,
    ) -> Result<Self, Refusal> {
        let mut next = self.clone();
        orders
            .into_iter()
            .try_for_each(|order| next.apply_order(order, scenario, Phase::Waiting).map(drop))?;
        Ok(next)
    }

    /// Applies `order`, and returns the record that undoes it. A refused order changes nothing.
    pub fn apply_order(
        &mut self,
        order: &Order,
        scenario: &Scenario,
        phase: Phase,
    ) -> Result<UndoRecord, Refusal> {
        let undo_record = UndoRecord::capture(order, self);
        if let Err(refusal) = self.apply_without_rollback(order, scenario, phase) {
            undo_record.restore(self);
            return Err(refusal);
        }
        if phase == Phase::Running || *order == Order::Start {
            self.mark_all_used();
        }
        Ok(undo_record)
    }

    /// Applies `order` without rolling back, so a refused order may be left half applied.
    fn apply_without_rollback(
        &mut self,
        order: &Order,
        scenario: &Scenario,
        phase: Phase,
    ) -> Result<(), Refusal> {
        use Order::*;

        match (order, phase) {
            (_, Phase::Won | Phase::Lost) => return Err(Refusal::BattleOver),
            (
                Start
                | Undo
                | Barricade { .. }
                | Mirror { .. }
                | Dismantle { .. }
                | Unfit { .. }
                | Pick { .. }
                | Reroll
                | Hold { .. }
                | SellCharm { .. }
                | UpgradeCharm { .. }
                | BuySlot
                | Forfeit { .. },
                Phase::Running,
            ) => {
                return Err(Refusal::OnlyBetweenWaves);
            }
            (AddTroop { .. } | AddDrone { .. }, _) if !scenario.level.sandbox => {
                return Err(Refusal::OnlyInSandbox);
            }
            (AddTroop { .. } | Flare { .. } | Steer { .. } | Release { .. }, Phase::Waiting) => {
                return Err(Refusal::OnlyDuringWaves);
            }
            _ => {}
        }
        match *order {
            AddTroop { at: Some(at), .. } if !scenario.level.map.contains(at) => {
                return Err(Refusal::OffField);
            }
            Pick { offer } => self.buy_offer(scenario, offer)?,
            Reroll => self.reroll(scenario)?,
            Hold { offer } => self.toggle_hold(scenario, offer)?,
            SellCharm { ref charm } => self.sell_charm(scenario, charm)?,
            UpgradeCharm { ref charm } => self.upgrade_charm(scenario, charm)?,
            BuySlot => self.buy_slot(scenario)?,
            Forfeit { credits } => self.forfeit(credits),
            Start | Undo | AddTroop { .. } => {}
            Build { ref kind, at, facing, sweep } => {
                self.build_turret(scenario, TurretPlacement::new(kind, at, facing, sweep))?
            }
            Aim { turret, facing, sweep } => self.aim_turret(scenario, turret, facing, sweep)?,
            Steer { turret, facing } => {
                check_aim(facing, 0.0)?;
                let loadout = self.turret_mut(turret)?.loadout(scenario);
                loadout
                    .filter(|loadout| loadout.can_be_steered())
                    .ok_or(Refusal::CannotBeSteered)?;
            }
            Release { turret } => self.turret_mut(turret).map(drop)?,
            Priority { turret, priority } => self.turret_mut(turret)?.placement.priority = priority,
            Upgrade { turret, ref upgrade } => self.upgrade_turret(scenario, turret, upgrade)?,
            Fit { turret, ref lens } => self.fit_lens(scenario, turret, lens)?,
            Unfit { turret, ref lens } => self.unfit_lens(scenario, turret, lens)?,
            Flare { at } => self.light_flare(scenario, at)?,
            Sell { turret } if Some(turret) == self.home_turret() => {
                return Err(Refusal::CannotSellHome);
            }
            Sell { turret } => {
                let sold = self.turret_mut(turret)?.clone();
                self.spent = self.spent.saturating_sub(sold.receipt.refund());
                if scenario.market.has_loose_lenses {
                    self.market.spare_lenses.extend(sold.placement.lenses);
                }
                self.turrets.retain(|other| other.id != turret);
            }
            Barricade { at, angle } => self.place_barricade(scenario, Material::Wall, at, angle)?,
            Mirror { at, angle } => self.place_barricade(scenario, Material::Mirror, at, angle)?,
            Dismantle { barricade } => {
                let sold =
                    self.barricade(barricade).ok_or(Refusal::NoSuchBarricade(barricade.0))?;
                self.spent = self.spent.saturating_sub(sold.receipt.refund());
                self.barricades.retain(|other| other.id != barricade);
            }
            AddDrone { turret } => {
                let turret = self.turret_mut(turret)?;
                turret.extra_drones += 1;
                turret
                    .loadout(scenario)
                    .and_then(|loadout| loadout.drones)
                    .ok_or(Refusal::NoDrones)?;
            }
        }
        if matches!(order, Build { .. } | Upgrade { .. } | AddDrone { .. })
            && self.drone_count(scenario) > limits::MAX_DRONES
        {
            return Err(Refusal::TooManyDrones);
        }
        Ok(())
    }

    /// Returns the total number of drones of all turrets.
    pub(super) fn drone_count(&self, scenario: &Scenario) -> usize {
        self.turrets
            .iter()
            .filter_map(|turret| turret.loadout(scenario))
            .map(|loadout| loadout.drone_count())
            .sum()
    }

    pub(super) fn turret_mut(&mut self, id: TurretId) -> Result<&mut PlacedTurret, Refusal> {
        self.turrets.iter_mut().find(|turret| turret.id == id).ok_or(Refusal::NoSuchTurret(id.0))
    }

    /// Spends `cost` credits and returns the amount paid. Fails if the player cannot afford it.
    pub(super) fn pay(&mut self, scenario: &Scenario, cost: u32) -> Result<u64, Refusal> {
        let (cost, credits) = (u64::from(cost), self.credits(scenario));
        if cost > credits {
            return Err(Refusal::NotEnoughCredits(cost - credits));
        }
        self.spent += cost;
        Ok(cost)
    }

    /// Checks, pays for and adds a new turret.
    fn build_turret(
        &mut self,
        scenario: &Scenario,
        placement: TurretPlacement,
    ) -> Result<(), Refusal> {
        let cost = self.check_placement(scenario, &placement)?;
        let receipt = Receipt { paid: self.pay(scenario, cost)?, has_served: false };
        self.turrets.push(PlacedTurret {
            receipt,
            aimed_in_wave: self.wave,
            ..PlacedTurret::new(self.next_turret_id(), placement)
        });
        self.turrets_built += 1;
        Ok(())
    }

    /// Checks that the turret in `placement` is for sale, validly aimed and on a free site, and
    /// returns its cost.
    pub(super) fn check_placement(
        &self,
        scenario: &Scenario,
        placement: &TurretPlacement,
    ) -> Result<u32, Refusal> {
        let kind = scenario
            .turrets_for_sale(&self.picks)
            .into_iter()
            .find(|kind| kind.name == placement.kind)
            .ok_or_else(|| Refusal::NotForSale(placement.kind.clone()))?;
        check_aim(placement.facing, placement.sweep)?;
        self.check_site(&scenario.level, placement.at)?;
        Ok(self.neighbourhood(scenario).cost_of(scenario, placement).unwrap_or(kind.cost))
    }

    /// Checks that there is room for another turret at `at`.
    pub fn check_site(&self, level: &Level, at: Vec2) -> Result<(), Refusal> {
        let map = &level.map;
        if !map.contains(at) {
            Err(Refusal::OffField)
        } else if !map.terraces.is_empty() && !map.terraces.contains(at) {
            Err(Refusal::NotOnTerrace)
        } else if self.terrain(level).clearance(at, MIN_TURRET_CLEARANCE) < MIN_TURRET_CLEARANCE
            || map.distance_to_timed_walls(at) < MIN_TURRET_CLEARANCE
        {
            Err(Refusal::Obstructed)
        } else if self
            .turrets
            .iter()
            .any(|turret| turret.placement.at.distance(at) < MIN_TURRET_SPACING)
        {
            Err(Refusal::TooCloseToTurret)
        } else if self.turrets.len() >= limits::MAX_TURRETS {
            Err(Refusal::TooManyTurrets)
        } else {
            self.barricades.iter().try_for_each(|barricade| {
                check_turret_distance(&level.units, barricade.material, barricade.line(), at)
            })
        }
    }

    /// Buys the upgrade `name` for a turret that has none yet.
    fn upgrade_turret(
        &mut self,
        scenario: &Scenario,
        id: TurretId,
        name: &str,
    ) -> Result<(), Refusal> {
        let turret = self.turret_mut(id)?;
        if turret.upgrade.replace(name.into()).is_some() {
            return Err(Refusal::AlreadyUpgraded);
        }
        let upgrade = turret
            .kind(scenario)
            .and_then(|kind| kind.upgrades.iter().find(|upgrade| upgrade.name == name));
        let paid =
            self.pay(scenario, upgrade.ok_or_else(|| Refusal::NoSuchUpgrade(name.into()))?.cost)?;
        self.turret_mut(id)?.receipt.paid += paid;
        Ok(())
    }

    /// Checks that a flare may be lit at `at`, and uses up one of this wave's flares.
    fn light_flare(&mut self, scenario: &Scenario, at: Vec2) -> Result<(), Refusal> {
        if self.flares_left(scenario) == 0 {
            return Err(Refusal::NoFlares);
        } else if !scenario.level.map.contains(at) {
            return Err(Refusal::OffField);
        }
        let terrain = self.terrain(&scenario.level);
        if terrain.scenery.obstacles().clearance(at, MIN_FLARE_CLEARANCE) < MIN_FLARE_CLEARANCE {
            return Err(Refusal::Obstructed);
        }
        self.flares_used += 1;
        Ok(())
    }

    /// Checks, pays for and adds a wall or mirror with its middle at `at`.
    fn place_barricade(
        &mut self,
        scenario: &Scenario,
        material: Material,
        at: Vec2,
        degrees: f32,
    ) -> Result<(), Refusal> {
        let kind = scenario.units.barricade_of(material);
        check_aim(degrees, 0.0)?;
        let line = kind.line(at, degrees);
        let receipt = Receipt { paid: self.pay(scenario, kind.cost)?, has_served: false };
        let barricade = Barricade {
            id: BarricadeId(self.barricades_built),
            material,
            ends: [line.a, line.b],
            receipt,
        };
        self.check_barricade(scenario, &barricade)?;
        self.barricades.push(barricade);
        self.barricades_built += 1;
        Ok(())
    }

    /// Checks that `barricade` may be built. The player must have one left, and it must be on the
    /// field, clear of turrets, and leave a route open for every troop still to come.
    pub fn check_barricade(
        &self,
        scenario: &Scenario,
        barricade: &Barricade,
    ) -> Result<(), Refusal> {
        let (material, line) = (barricade.material, barricade.line());
        if self.barricades_left(scenario, material) == 0 {
            let is_mirror = material == Material::Mirror;
            return Err(if is_mirror { Refusal::NoMirrors } else { Refusal::NoBarricades });
        } else if !scenario.level.map.contains(line.point_at(0.5)) {
            return Err(Refusal::OffField);
        }
        for turret in &self.turrets {
            check_turret_distance(&scenario.units, material, line, turret.placement.at)?;
        }
        let (level, units) = (&scenario.level, &scenario.units);
        let lines = [self.barricade_lines(), vec![(material, line)]].concat();
        let wave_count =
            if level.night.is_some() { limits::MAX_NIGHT_WAVES } else { scenario.waves.len() };
        for layout in level.map.layouts(self.wave..wave_count.max(self.wave)) {
            let (terrain, mut checked) = (level.map.terrain(layout.start, &lines), HashSet::new());
            let groups = scenario.groups_in(layout).flat_map(|group| group.with_offspring(units));
            for group in
                groups.filter(|group| checked.insert(group.route_key(units.troop(group.troop))))
            {
                if let Some(ClosedLeg { from, to, .. }) =
                    terrain.find_closed_leg(&group, units.troop(group.troop))
                {
                    return Err(Refusal::BlocksLastRoute(
                        from.name.to_string(),
                        to.name.to_string(),
                    ));
                }
            }
        }
        Ok(())
    }
}

/// Checks that `facing` is finite and that `sweep` is from 0 to 360 degrees.
pub(super) fn check_aim(facing: f32, sweep: f32) -> Result<(), Refusal> {
    (facing.is_finite() && limits::SWEEP.contains(&sweep.into()))
        .then_some(())
        .ok_or(Refusal::BadAngle)
}
