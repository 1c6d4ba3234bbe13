//! The scenario that a night's waves, keeper, rank and picks add up to.

use super::{
    bosses::{adjust_bosses, toughen_troops},
    offer::apply_bargains,
    state::Night,
    wave::{Candidate, NightWave},
};
use crate::{
    geometry::Area,
    level::{Wave, night::MarketRules},
    sim::core::{Giver, Pick, Scenario},
};

impl Night {
    /// Returns the scenario for the waves generated so far, with the charms and bargains among
    /// `picks`.
    pub fn scenario(&self, picks: &[Pick]) -> Scenario {
        // Bosses keep their health until the next one comes, because the leak report still refers
        // to the last one.
        let latest_boss = self.waves.iter().rfind(|wave| wave.has_boss(&self.level.units));
        let latest = self.waves.last();
        let mut scenario = self.base_scenario(
            picks,
            latest_boss.map_or(1.0, |wave| wave.boss_health_multiplier),
            latest.map_or(1.0, |wave| wave.toughness),
        );
        let begun_count = self.waves.len().saturating_sub(usize::from(!self.has_latest_wave_begun));
        for (wave, NightWave { hidden, .. }) in
            scenario.waves.iter_mut().zip(&self.waves[..begun_count])
        {
            wave.groups.extend_from_slice(hidden);
        }
        scenario.darkened_terrace = latest.and_then(|wave| wave.darkened_at).map(|point| {
            let terrace =
                self.level.map.terraces.iter().find(|(terrace, ())| terrace.contains(point));
            terrace.map_or_else(
                || Area::new(&[point - 1.0, point + 1.0]),
                |(terrace, ())| terrace.clone(),
            )
        });
        apply_bargains(&mut scenario, picks);
        scenario
    }

    /// Returns the scenario in which the scout tries `candidate` as the troops of `wave`.
    pub(super) fn trial_scenario(
        &self,
        picks: &[Pick],
        wave: usize,
        candidate: &Candidate,
    ) -> Scenario {
        let (boss_health_multiplier, toughness) = self.waves.get(wave).map_or_else(
            || (self.boss_health_multiplier(wave), self.toughness(wave)),
            |wave| (wave.boss_health_multiplier, wave.toughness),
        );
        let mut scenario = self.base_scenario(picks, boss_health_multiplier, toughness);
        scenario.waves[wave].groups = [&candidate.groups[..], &candidate.hidden].concat();
        apply_bargains(&mut scenario, picks);
        scenario
    }

    /// Returns the scenario without hidden groups or bargains. Every boss's health is multiplied by
    /// `boss_health_multiplier`, and every other troop's by `toughness`.
    fn base_scenario(
        &self,
        picks: &[Pick],
        boss_health_multiplier: f32,
        toughness: f32,
    ) -> Scenario {
        let wave = |index: usize| match self.waves.get(index) {
            Some(night_wave) => Wave {
                pay: night_wave.pay,
                hint: night_wave.hint.clone(),
                groups: night_wave.groups.clone(),
            },
            None => Wave { pay: self.rules.wave(index).pay, ..Wave::default() },
        };
        let (rank, market, mut gifts) =
            (self.rank_rules(), self.rules.market, self.keeper.gifts.clone());
        if self.keeper.chooses_second_kind() {
            gifts.turrets = vec![self.rules.first_kind.name.clone(), self.second_kind.name.clone()];
        }
        let mut scenario = Scenario {
            waves: (0..self.wave_count()).map(wave).collect(),
            offers: self.waves.iter().map(|wave| wave.offers.clone()).collect(),
            market: MarketRules {
                price_multiplier: market.price_multiplier * rank.rules.price_multiplier,
                ..market
            },
            base_reaims: rank.max_reaims,
            gifts,
            ..Scenario::without_givers(self.level.clone())
        };
        adjust_bosses(&mut scenario.units, boss_health_multiplier);
        toughen_troops(&mut scenario.units, toughness);
        scenario.add_giver(Giver::Keeper, &self.keeper.effects);
        scenario.add_giver(Giver::Rank, &rank.rules.effects);
        scenario.add_charms(picks);
        scenario
    }
}
