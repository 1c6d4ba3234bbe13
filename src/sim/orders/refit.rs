//! Refits a checkpoint to a level that has been edited since.

use super::{
    history::OrderLog,
    progress::{BattleProgress, PlacedTurret},
    validate::check_aim,
};
use crate::{
    level::limits,
    sim::core::{Scenario, TurretId},
};

/// A checkpoint that has been refitted to an edited level.
pub struct RefittedCheckpoint {
    pub progress: BattleProgress,
    /// The orders so far, with their turret ids renumbered for the edited level.
    pub log: OrderLog,
    /// How many of the player's turrets and barricades no longer fit. They are refunded in full.
    pub dropped_count: usize,
}

/// Refits the checkpoint `old` to the edited level in `scenario`.
///
/// The level's own turrets come from the new file, but keep the player's changes if their entry is
/// unchanged. What the player built is kept wherever it could still be built.
pub fn refit_checkpoint(
    old: &BattleProgress,
    mut log: OrderLog,
    scenario: &Scenario,
) -> RefittedCheckpoint {
    let (level, lenses_for_sale) = (&*scenario.level, scenario.lenses_for_sale(&old.picks));
    let last_wave = scenario.waves.len().saturating_sub(1);
    let mut new = BattleProgress {
        turrets: Vec::new(),
        barricades: Vec::new(),
        level_turrets: level.turrets.clone(),
        ..old.clone()
    };
    new.wave = old.wave.min(last_wave);
    new.lives_lost = scenario
        .supplies(&old.picks)
        .lives
        .map_or(old.lives_lost, |lives| old.lives_lost.min(lives - 1));
    log.first_wave = log.first_wave.min(last_wave);

    let (old_listed_count, new_listed_count) =
        (old.level_turrets.len() as u32, level.turrets.len() as u32);
    let renumber = |id: TurretId| {
        if id.0 >= old_listed_count {
            TurretId((id.0 - old_listed_count).saturating_add(new_listed_count))
        } else {
            id
        }
    };
    let is_lens_available = |turret: &PlacedTurret, lens: &String| {
        // Where lenses are loose, one may have been moved from any of the level's turrets.
        let listed = level.turrets.iter().zip((0..).map(TurretId)).filter(|&(_, id)| {
            scenario.market.has_loose_lenses || id == turret.id && id.0 < old_listed_count
        });
        lenses_for_sale.iter().any(|kind| &kind.name == lens)
            || listed.into_iter().any(|(placement, _)| placement.lenses.contains(lens))
    };
    let is_still_valid = |turret: &&PlacedTurret| {
        let has_upgrade = |name| {
            turret
                .kind(scenario)
                .is_some_and(|kind| kind.upgrades.iter().any(|upgrade| &upgrade.name == name))
        };
        check_aim(turret.placement.facing, turret.placement.sweep).is_ok()
            && turret.upgrade.as_ref().is_none_or(has_upgrade)
            && turret.placement.lenses.len() <= limits::MAX_LENSES_PER_TURRET
            && turret.placement.lenses.iter().all(|name| is_lens_available(turret, name))
    };
    for (placement, id) in level.turrets.iter().zip((0..).map(TurretId)) {
        let from_level = PlacedTurret::new(id, placement.clone());
        match old.turret(id) {
            _ if old.level_turrets.get(id.0 as usize) != Some(placement) => {
                new.turrets.push(from_level)
            }
            Some(kept) => new.turrets.push(
                Some(kept)
                    .filter(is_still_valid)
                    .filter(|kept| kept.placement.at == placement.at)
                    .cloned()
                    .unwrap_or(from_level),
            ),
            // The player sold it.
            None => {}
        }
    }
    let mut dropped_count = 0;
    for turret in old.turrets.iter().filter(|turret| turret.id.0 >= old_listed_count) {
        match is_still_valid(&turret) && new.check_placement(scenario, &turret.placement).is_ok() {
            true => new.turrets.push(PlacedTurret { id: renumber(turret.id), ..turret.clone() }),
            false => dropped_count += 1,
        }
    }
    for barricade in &old.barricades {
        match new.check_barricade(scenario, barricade) {
            Ok(()) => new.barricades.push(barricade.clone()),
            Err(_) => dropped_count += 1,
        }
    }
    new.spent = old.spent.saturating_sub(total_paid(old).saturating_sub(total_paid(&new)));

    for timed_order in &mut log.orders {
        if let Some(turret) = timed_order.order.turret_mut() {
            *turret = renumber(*turret);
        }
    }
    RefittedCheckpoint { progress: new, log, dropped_count }
}

/// Returns the total paid for every turret and barricade on the field.
fn total_paid(progress: &BattleProgress) -> u64 {
    progress.receipts().fold(0, |sum, receipt| sum.saturating_add(receipt.paid))
}
