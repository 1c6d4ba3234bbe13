//! Keeps the night in step with its battle: adds each wave, starts the scout, and applies its
//! choice.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Night, ScoutReport,
    candidates::generate_candidates,
    market,
    scout::{Scout, ScoutChoice, ScoutJob},
    wave::NightWave,
};
use crate::{
    level::limits,
    sim::{
        core::{Battlefield, Phase, Pick, Scenario},
        flow::{Playback, ResettingField, reset_field},
        orders::{BattleProgress, History, Order},
        troop::SpawnQueue,
    },
};

/// Blocks until the scout has chosen the next wave, and then resets the field to show it. Does
/// nothing unless a wave is being scouted.
pub fn wait_for_scout(world: &mut World) {
    if let Some(mut night) = world.get_resource_mut::<Night>().filter(|night| night.is_scouting()) {
        night.apply_scouted_wave();
        reset_field(world);
    }
}

/// Continues a night that has reached dawn. Does nothing in any other battle.
pub fn continue_after_dawn(world: &mut World) {
    if *world.resource::<Phase>() == Phase::Won
        && let Some(mut night) = world.get_resource_mut::<Night>()
    {
        night.continues_after_dawn = true;
        reset_field(world);
    }
}

/// Returns how many more troops must die or leak before half of the current wave is gone.
fn troops_until_half(
    scenario: &Scenario,
    progress: &BattleProgress,
    spawn_queue: &SpawnQueue,
) -> u64 {
    let troops_left = progress.tally.on_field() + spawn_queue.waiting_count() as u64;
    let total = scenario.waves.get(progress.wave).map_or(0, |wave| wave.troop_count());
    troops_left.saturating_sub((total / 2).into())
}

/// Takes a snapshot of the defence once half of the current wave has died or leaked, and starts the
/// scout on the next wave.
pub(super) fn scout_at_half_wave(
    mut night: ResMut<Night>,
    battlefield: Res<Battlefield>,
    progress: Res<BattleProgress>,
    spawn_queue: Res<SpawnQueue>,
    history: Res<History>,
    playback: Option<Res<Playback>>,
) {
    let next_wave = progress.wave + 1;
    if night.defence_snapshot.is_none()
        && troops_until_half(&battlefield.scenario, &progress, &spawn_queue) == 0
    {
        night.snapshot_defence(&progress, next_wave);
        let is_planned =
            night.planned_waves.get(next_wave).is_some_and(|wave| !wave.groups.is_empty());
        if next_wave < night.wave_count() && !(is_planned && playback.is_some()) {
            night.start_scout(&progress.picks, &history);
        }
    }
}

/// Brings the night forward or back to the battle's current wave, and updates the scenario that the
/// battle plays.
pub(super) fn update_scenario(
    _: On<ResettingField>,
    night: Option<ResMut<Night>>,
    mut battlefield: ResMut<Battlefield>,
    progress: Res<BattleProgress>,
    history: Res<History>,
    playback: Option<Res<Playback>>,
) {
    let Some(mut night) = night else { return };
    let (wave, picks) = (progress.wave, &progress.picks);
    if playback.is_none() {
        night.planned_waves.clear();
    }
    night.discard_waves_after(wave);
    while night.waves.len() < night.wave_count().min(wave + 1) {
        night.add_next_wave(&progress);
    }
    night.add_rerolls(&progress);
    let last_order = history.log.orders.last();
    let is_starting = last_order.is_some_and(|timed_order| {
        timed_order.order == Order::Start && timed_order.wave as usize == wave + 1
    });
    night.has_latest_wave_begun = is_starting || wave >= night.waves.len();
    if night.is_scouting() {
        let has_played_previous_wave =
            history.wave_starts().any(|start| start.progress.wave + 1 == wave);
        // A wave can end before `scout_at_half_wave` has taken its snapshot.
        if night.defence_snapshot.is_none() && has_played_previous_wave {
            night.snapshot_defence(&progress, wave);
        }
        night.start_scout(picks, &history);
        if is_starting || !night.is_scout_running() {
            night.apply_scouted_wave();
        }
    }
    if night.waves.get(wave).is_some_and(|wave| !wave.groups.is_empty()) {
        (night.defence_snapshot, night.scout) = (None, None);
    }
    battlefield.scenario = Arc::new(night.scenario(picks));
}

impl Night {
    /// During a wave, returns how many more troops must die or leak before the scout takes its
    /// look. It is 0 once it has, and `None` if the next wave will not be scouted.
    pub fn troops_until_look(
        &self,
        scenario: &Scenario,
        progress: &BattleProgress,
        spawn_queue: &SpawnQueue,
    ) -> Option<u64> {
        let next_wave = progress.wave + 1;
        (next_wave < self.wave_count() && self.opening_in(next_wave).is_none()).then(|| match self
            .defence_snapshot
        {
            Some(_) => 0,
            None => troops_until_half(scenario, progress, spawn_queue),
        })
    }

    /// Discards the waves after `wave`, for a rewind, so that they are generated again. `wave`
    /// itself keeps its troops and offers.
    fn discard_waves_after(&mut self, wave: usize) {
        self.waves.truncate(wave + 1);
        self.damage_by_wave.truncate(wave);
        if self.defence_snapshot.take_if(|snapshot| snapshot.wave != wave).is_some() {
            self.scout = None;
        }
    }

    /// Adds the next wave, with its pay and offers. A wave before that of `progress` was skipped,
    /// so it gets its troops at once, without scouting.
    fn add_next_wave(&mut self, progress: &BattleProgress) {
        let wave = self.waves.len();
        let mut new_wave = self.planned_waves.get(wave).cloned().unwrap_or_else(|| NightWave {
            pay: self.rules.wave(wave).pay,
            earned_before: progress.earned,
            boss_health_multiplier: self.boss_health_multiplier(wave),
            toughness: self.toughness(wave),
            offers: vec![market::draw_offers(self, progress, wave, 0)],
            darkened_at: self.terrace_to_put_out(progress, wave),
            ..default()
        });
        new_wave.offers.truncate(1);
        self.waves.push(new_wave);
        if wave < progress.wave && self.is_scouting() {
            self.apply_scouted_wave();
        }
    }

    /// Adds the offers of each reroll that the player has paid for, and that has not been drawn
    /// yet.
    fn add_rerolls(&mut self, progress: &BattleProgress) {
        let (wave, Some(current)) = (progress.wave, self.waves.get(progress.wave)) else { return };
        for roll in current.offers.len()..=progress.reroll_count().min(limits::MAX_REROLLS) {
            let planned = self.planned_waves.get(wave).and_then(|planned| planned.offers.get(roll));
            let offers =
                planned.cloned().unwrap_or_else(|| market::draw_offers(self, progress, wave, roll));
            self.waves[wave].offers.push(offers);
        }
    }

    /// Records the turrets and barricades in `progress` as the defence that `wave` is scouted
    /// against.
    fn snapshot_defence(&mut self, progress: &BattleProgress, wave: usize) {
        self.defence_snapshot = Some(defence_for(progress, wave));
    }

    /// Starts the scout's search, unless it has already started, there is no snapshot of the
    /// defence, or the wave is the first from a new gate.
    fn start_scout(&mut self, picks: &[Pick], history: &History) {
        let should_scout = |snapshot: &BattleProgress| {
            self.scout.is_none() && self.opening_in(snapshot.wave).is_none()
        };
        let Some(defence) = self.defence_snapshot.clone().filter(should_scout) else { return };
        let wave = defence.wave;
        // The scout ignores any pick made after its snapshot was taken.
        let picks = Vec::from_iter(picks.iter().copied().filter(|pick| pick.wave < wave));
        let with_scenarios = generate_candidates(self, wave, self.rules.candidate_count)
            .into_iter()
            .map(|candidate| {
                let scenario = Arc::new(self.trial_scenario(&picks, wave, &candidate));
                (candidate, scenario)
            });
        let scenario = self.trial_scenario(&picks, wave, &default());
        let last_start = history
            .wave_starts()
            .find(|start| start.progress.wave + 1 == wave)
            .filter(|_| self.rank_rules().rules.scout_remembers);
        self.scout = Some(Scout::start(ScoutJob {
            candidates: with_scenarios.collect(),
            defence: without_hidden_turrets(defence, &scenario),
            remembered: last_start
                .map(|start| without_hidden_turrets(defence_for(&start.progress, wave), &scenario)),
            seed: self.seed,
            candidate_percentile: self.rank_rules().candidate_percentile,
        }));
    }

    /// Gives the latest wave its troops: the scout's choice, or the first candidate if no scout was
    /// started. Blocks while the scout is running.
    fn apply_scouted_wave(&mut self) {
        let wave = self.waves.len() - 1;
        let ScoutChoice { troops, replay, report } =
            self.scout.take().and_then(Scout::join).unwrap_or_else(|| {
                let report = match self.opening_in(wave) {
                    _ if wave == 0 => ScoutReport::FirstWave,
                    Some(opening) => ScoutReport::NewGate(opening.entrance.from.name.to_string()),
                    None => ScoutReport::NotScouted,
                };
                ScoutChoice {
                    troops: generate_candidates(self, wave, 1).pop().unwrap_or_default(),
                    replay: None,
                    report,
                }
            });
        let wave = &mut self.waves[wave];
        (wave.groups, wave.hidden) = (troops.groups, troops.hidden);
        (wave.report, wave.replay) = (Some(report), replay.map(Arc::new));
    }
}

/// Returns the turrets, barricades and counters of `progress`, as a defence that is about to meet
/// `wave`.
fn defence_for(progress: &BattleProgress, wave: usize) -> BattleProgress {
    let BattleProgress { turrets, barricades, level_turrets, turrets_built, giver_records, .. } =
        progress.clone();
    BattleProgress {
        wave,
        turrets,
        barricades,
        level_turrets,
        turrets_built,
        giver_records,
        ..default()
    }
}

/// Returns `defence` without the turrets that the scout cannot see.
fn without_hidden_turrets(mut defence: BattleProgress, scenario: &Scenario) -> BattleProgress {
    let neighbours = defence.neighbourhood(scenario);
    defence.turrets.retain(|turret| {
        neighbours.loadout_of(scenario, turret).is_none_or(|loadout| !loadout.is_hidden_from_scout)
    });
    defence
}
